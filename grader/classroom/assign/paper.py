"""Forms to print, and a key for each. They depend on the key alone, so they can be made again."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from random import Random
from string import ascii_uppercase

from grader.apps.form.form import fields_of
from grader.apps.handout.prompts import blind
from grader.apps.page import render
from grader.apps.page.pictures import embedded
from grader.apps.page.points import with_unit
from grader.classroom.key import Key, Pool, write_private
from grader.files.writing import write_whole
from grader.marking import Choice, Option, Question, Selection
from grader.marking.names import count
from grader.marking.soundness import slip_answer

_CATCH_ALL = re.compile(r"\W*(?:none|all|both|neither) of th|.*\b(?:the above|of these)\b", re.I)
_LETTER = re.compile(r"\([a-h]\)|`[a-h]`|\b(?i:options? [a-h]|[a-h],? (?:and|or) [b-h])\b")


@dataclass(frozen=True)
class Printed:
    """A question on one form. `options` has each part's in that form's order.

    Options are printed without their letters, unless the question refers to them.
    """

    pool: Pool
    variant: int
    options: dict[str, tuple[Option, ...]]
    lettered: set[str]


def write_forms(key: Key, folder: Path, forms: int = 0) -> list[Path]:
    """Any further forms that `folder` already has are written again, so that no key is stale."""
    had = [n for n, each in enumerate(ascii_uppercase, 1) if _any_file(key.name, folder, each)]
    forms = max([forms, *had])
    notes = list(shared_questions(key, forms)) if forms else []
    written = []
    for number, letter in enumerate(ascii_uppercase[:forms]):
        form_file, key_file = form_files(key.name, folder, letter)
        context = {"letter": letter, "questions": form_of(key, number), "worth": with_unit}
        form = render(
            "classroom/assign/form.html", key=key, blind=blind, fields_of=fields_of, **context
        )
        answers = render(
            "classroom/assign/form_key.html", key=key, notes=notes, typed=slip_answer, **context
        )
        write_private(key_file, embedded(answers, key.pictures))
        form_file.parent.mkdir(exist_ok=True)
        write_whole(form_file, embedded(form, key.pictures))
        written.append(form_file)
    return written


def form_files(name: str, folder: Path, letter: str) -> tuple[Path, Path]:
    """The form, which stays out of the folder that may be published, and its key."""
    stem = f"{name}-form-{letter}"
    return folder / "paper" / f"{stem}.html", folder / "private" / f"{stem}-key.html"


def form_of(key: Key, number: int) -> list[Printed]:
    """A form is the same however many others there are, and whatever is amended."""
    form = []
    for pool in key.pools:
        order = _variant_order(key, pool)
        question = pool.handed_out[variant := order[number % len(order)]]
        choices = [part for part in question.parts if isinstance(part, Choice | Selection)]
        lettered = {part.id for part in choices if _refers_to_letters(question, part)}
        options = {
            part.id: part.options
            if part.id in lettered
            else _in_order(part.options, f"{key.issue} {pool.id} {part.id}", number)
            for part in choices
        }
        form.append(Printed(pool, variant, options, lettered))
    return form


def shared_questions(key: Key, forms: int) -> Iterator[str]:
    """A sentence for each question on which two forms agree."""
    for number, pool in enumerate(key.pools if forms > 1 else (), 1):
        used = [pool.handed_out[n] for n in _variant_order(key, pool)[:forms]]
        if len(used) == 1:
            yield f"Question {number} is the same on every form."
        elif (different := len(set(map(_numbers, used)))) == 1:
            yield f"Question {number} has the same numbers on every form."
        elif different < forms:
            yield f"Question {number} has only {count(different, 'variant')}, so forms share them."


def _any_file(name: str, folder: Path, letter: str) -> bool:
    return any(path.exists() for path in form_files(name, folder, letter))


def _variant_order(key: Key, pool: Pool) -> list[int]:
    """Shuffled. A variant that only retells another's numbers in other words comes last."""
    order = Random(f"{key.issue} {pool.id}").sample(range(len(pool.variants)), len(pool.variants))
    firsts: dict[object, int] = {}
    for variant in order:
        firsts.setdefault(_numbers(pool.handed_out[variant]), variant)
    return list(dict.fromkeys([*firsts.values(), *order]))


def _numbers(question: Question) -> object:
    """What a neighbor could copy from. With no number to calculate, any other wording will do."""
    if any(part.kind == "number" for part in question.parts):
        return tuple(re.findall(r"!\[.*?\]\(.*?\)|[-−]?\d[\d.,]*\d|[-−]?\d", question.prompt))
    return question.prompt


def _refers_to_letters(question: Question, part: Choice | Selection) -> bool:
    """As "Both a and c" does, but not "Models A and B tie" beside "Model A"."""
    texts = [option.text for option in part.options]
    labels = set(re.findall(r"\b[B-H]\b", " ".join(t for t in texts if not _LETTER.search(t))))
    is_named = re.search(r"\b(?:option|choice) \(?[a-h]\b", question.prompt, re.IGNORECASE)
    return bool(is_named) or (not labels and any(map(_LETTER.search, texts)))


def _in_order(options: tuple[Option, ...], seed: str, form: int) -> tuple[Option, ...]:
    """Rotated, so that an option takes each place once before it takes any twice."""
    last = [option for option in options if _CATCH_ALL.match(option.text)]
    # Sorted first, since a type's variants may already differ in the order of the same options.
    if not (moving := sorted(set(options) - set(last), key=lambda each: (each.text, each.id))):
        return options
    rounds, turn = divmod(form, len(moving))
    Random(f"{seed} {rounds // 2}").shuffle(moving)
    moving = moving[turn:] + moving[:turn]
    return (*(reversed(moving) if rounds % 2 else moving), *last)
