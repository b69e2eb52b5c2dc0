"""The variants of an instructor's own question: draws of its variables, or a table's rows."""

import re
from collections import defaultdict
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from random import Random

from grader.classroom.assign.formulas import check_formula, is_true, value_of
from grader.classroom.assign.own import composed, own_question, parts_of
from grader.classroom.assign.placeholders import refuse_hidden
from grader.classroom.assign.shown import (
    formulas_in,
    refuse_unshown,
    refuse_unshown_rounding,
    shown_formulas,
    shown_texts,
    unshown,
)
from grader.classroom.assign.spec import Own
from grader.classroom.assign.variables import Draw, described, draws, values_of
from grader.classroom.assign.variant_table import read_rows
from grader.classroom.key import Pool
from grader.classroom.record.decisions import accepted_answers
from grader.classroom.toml_file import place
from grader.course.parts import without_hidden_slips
from grader.files.errors import UserError
from grader.marking import Number, Question, Written

MAX_REASONS = 3
OwnVariant = tuple[Question, dict[str, object]]


def own_pool(asked: Own, size: int, dice: Random) -> Pool:
    in_text, calculated = formulas_in(asked)
    # Before any draw, so that a misspelled name is not blamed on the numbers.
    known = None if isinstance(asked.variables, Path) else [*asked.variables, *parts_of(asked)]
    for formula in [*calculated, *in_text] if asked.variables else ():
        check_formula(formula, known)
    for text in shown_texts(asked) if asked.variables else ():
        refuse_hidden(text)
    if isinstance(asked.variables, Path):
        variants = from_table(asked, asked.variables, _fit)
    else:
        variants = _drawn(asked, size, dice)
    questions, givens = zip(*variants, strict=True)
    return Pool("", questions, givens=givens if givens[0] else (), topic=asked.topic or "")


def from_table(asked: Own, path: Path, make: Callable[[Own, Draw], Question]) -> list[OwnVariant]:
    """The instructor made each row, so one that does not work is an error."""
    variants: dict[str, OwnVariant] = {}
    first_rows: dict[str, int] = {}
    for number, row in read_rows(asked, path).items():
        with place(f"{path.name}, row {number}"):
            if _unmet(asked, row):
                continue
            question = make(asked, row)
            twin, _ = variants.setdefault(question.prompt, (question, row))
            first = first_rows.setdefault(question.prompt, number)
            if _answers(twin) != _answers(question):
                raise UserError(
                    f"this looks the same to students as row {first}, but has a different answer. "
                    "Make the two agree, or show more of the columns."
                )
    if not variants:
        raise UserError(f"no row of {path.name} meets the conditions in require.")
    return list(variants.values())


def _drawn(asked: Own, size: int, dice: Random) -> list[OwnVariant]:
    """A draw that does not work is drawn again."""
    variants: dict[str, OwnVariant] = {}
    failures: dict[str, list[tuple[Draw, str]]] = defaultdict(list)
    tried = list(draws(asked, dice))
    for draw in tried:
        try:
            if condition := _unmet(asked, draw):
                raise UserError(f'require: "{condition[:60]}" is false.')
            question = _fit(asked, draw)
            refuse_unshown_rounding(asked, draw, question)
        except ValueError as reason:
            if not draw:
                raise
            # Reasons that differ only in their numbers are one reason.
            failures[re.sub(r"-?\b\d[\d.e+-]*", "", str(reason))].append((draw, str(reason)))
            continue
        refuse_unshown(asked, draw)
        variants.setdefault(question.prompt, (question, draw))
        if len(variants) == size:
            break
    if not variants:
        raise UserError(_why_none(list(failures.values())))
    if unshown(asked):
        _refuse_lookalikes(asked, tried)
    return list(variants.values())


def _refuse_lookalikes(asked: Own, tried: Sequence[Draw]) -> None:
    """What is shown may leave two answers open, as a square leaves the sign of its root."""
    shown = shown_formulas(asked)
    alike: dict[object, list[Draw]] = defaultdict(list)
    for draw in tried:
        with suppress(UserError):
            values = values_of(asked, draw)
            alike[tuple(values.get(f) or value_of(f, values) for f in shown)].append(draw)
    for group in (each for each in alike.values() if each[1:]):
        by_answers: dict[object, Draw] = {}
        for draw in group:
            with suppress(UserError):
                if not _unmet(asked, draw):
                    by_answers.setdefault(_answers(composed(asked, draw)), draw)
        if len(by_answers) > 1:
            one, other, *_ = map(described, by_answers.values())
            raise UserError(
                f"the draws ({one}) and ({other}) look the same to students, but have different "
                "answers. Show more of the variables."
            )


def _unmet(asked: Own, draw: Draw) -> str | None:
    values = values_of(asked, draw)
    with place("require"):
        return next((each for each in asked.require if not is_true(each, values)), None)


def _fit(asked: Own, draw: Draw) -> Question:
    question = own_question(asked, draw)
    # Where another draw can be had, a mistake must stay clear of the answer even when rounded.
    for part in question.parts if draw else ():
        if isinstance(part, Number) and isinstance(clear := without_hidden_slips(part), Number):
            for slip in (slip for slip in part.slips if slip not in clear.slips):
                raise UserError(f"the mistake {slip.id} comes too close to the correct answer.")
    return question


def _answers(question: Question) -> tuple[object, ...]:
    return tuple(accepted_answers(part) for part in question.parts if not isinstance(part, Written))


def _why_none(failures: list[list[tuple[Draw, str]]]) -> str:
    lines = [f"no draw of its variables works, out of {sum(map(len, failures)):,} tried."]
    for alike in sorted(failures, key=len, reverse=True)[:MAX_REASONS]:
        draw, reason = alike[0]
        lines.append(f"  In {len(alike):,} of them, such as {described(draw)}: {reason}")
    return "\n".join(lines)
