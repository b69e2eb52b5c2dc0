"""The instructor's own questions, each made from its declaration and one draw of its variables."""

import math
import re
from contextlib import nullcontext
from dataclasses import replace
from fractions import Fraction
from html import unescape
from string import ascii_lowercase

from grader import course
from grader.apps.page.pages import inline_markdown
from grader.classroom.assign.following import follow_conditions, follow_formula
from grader.classroom.assign.formulas import Values, is_true, value_of
from grader.classroom.assign.placeholders import PLACEHOLDER, filled
from grader.classroom.assign.spec import Own, OwnChoice, OwnNumber, OwnParts, OwnSlip, OwnWritten
from grader.classroom.assign.variables import Draw, values_of
from grader.classroom.toml_file import place
from grader.files.errors import UserError
from grader.marking import Choice, Number, Option, Part, Question, Selection, Slip, Written
from grader.marking.names import normalize_name
from grader.marking.soundness import faults

UNITS = {"dollars": 1, "hundreds": 100, "thousands": 1000, "millions": 1_000_000}
PART = "answer"
# The B of "Model B" or "plan b", but not the A that starts "A lower RMSE".
_LABEL = re.compile(r"(?<![\w'’.-])(?!^A (?!(?:is|and|or|has)\b))([A-Z](?![\w-])|[a-z]$)")


def own_question(asked: Own, draw: Draw) -> Question:
    question = composed(asked, draw)
    for fault in faults(question):
        raise UserError(f"this cannot be graded as it stands ({fault}).")
    return question


def parts_of(asked: Own) -> dict[str, Own]:
    return asked.part if isinstance(asked, OwnParts) else {PART: asked}


def composed(asked: Own, draw: Draw, *, handed_out: bool = False) -> Question:
    """The question, before any check that its mistakes can be told from its answers."""
    variables = values_of(asked, draw)
    values, numbers, parts = dict(variables), dict[str, Number](), []
    several = isinstance(asked, OwnParts)
    for name, each in parts_of(asked).items():
        with place(f"part {name}") if several else nullcontext():
            part: Part
            if isinstance(each, OwnNumber):
                part, values[name] = _number(name, each, values, numbers)
                numbers[name] = part
            elif isinstance(each, OwnChoice):
                part = _choice(name, each, variables, values, numbers, handed_out)
            else:
                assert isinstance(each, OwnWritten)
                part = _written(name, each, values)
        parts.append(replace(part, points=each.points or 1) if several else part)
    task = ""
    if isinstance(asked, OwnParts):
        parts, task = _with_prompts(parts, asked, variables)
    with place("prompt"):
        story = filled(asked.prompt, variables, given=True)
    with place("solution"):
        solution = filled(asked.solution, values if several or variables else {})
    topic = "" if asked.chapter is None else course.chapter(str(asked.chapter)).topic
    return Question(
        id="own",
        topic=topic,
        title="",
        story=story,
        task=task,
        parts=tuple(parts),
        solution=solution,
    )


def _with_prompts(parts: list[Part], asked: OwnParts, variables: Values) -> tuple[list[Part], str]:
    """An answer block is plain text, and the same for everyone. Other prompts go above it."""
    prompts = [each.prompt for each in asked.part.values()]
    pairs = list(zip(parts, prompts, strict=True))
    if all(map(_is_plain, prompts)):
        return [replace(part, prompt=prompt) for part, prompt in pairs], ""
    lines = []
    for part, prompt in pairs:
        with place(f"part {part.id}: prompt"):
            lines.append(f"**({part.id})** {filled(prompt, variables, given=True)}")
    labeled: list[Part] = [replace(part, prompt=f"Your answer to ({part.id})") for part in parts]
    return labeled, "\n\n".join(lines)


def _is_plain(text: str) -> bool:
    as_shown = unescape(str(inline_markdown(text)))
    return as_shown == text and "\n" not in text and not PLACEHOLDER.search(text)


def _number(
    name: str, asked: OwnNumber, values: Values, earlier_parts: dict[str, Number]
) -> tuple[Number, Fraction]:
    """The part, and its exact value for later formulas."""
    usual = 3 if asked.form == "rate" else 2
    decimals = usual if asked.decimals is None else asked.decimals
    with place("answer"):
        exact = value_of(asked.answer, values)
    answer = float(exact)
    if asked.tolerance and answer:  # enough for the key to be shown well within the tolerance
        decimals = min(10, max(2, 1 - math.floor(math.log10(abs(answer) * asked.tolerance))))
    if asked.form == "rate" and not 0 <= answer <= 1:
        raise UserError(f"answer is {answer:g}, but a rate lies from 0 to 1: 75% is 0.75.")
    if asked.form == "count" and (answer < 0 or answer % 1):
        raise UserError(f"answer is {answer:g}, but a count is a whole number, 0 or more.")
    if 0 < abs(answer) < 10**-decimals:
        raise UserError(f"to {decimals} decimals, 0 would pass for this answer. Raise decimals.")
    if asked.unit and asked.form != "plain":
        raise UserError(f'unit is for money, and cannot go with form = "{asked.form}".')
    slips = []
    for slip in asked.slip:
        with place(f"slip {slip.id}"):
            wrong = value_of(slip.answer, values)
            if abs(wrong) >= 1e15:
                raise UserError("answer is too large.")
            slips.append(_slip(slip, float(wrong), values))
    with place("accept"):
        also = tuple(float(value_of(each, values)) for each in asked.accept)
        if asked.form == "rate" and not all(0 <= each <= 1 for each in also):
            raise UserError("a rate lies from 0 to 1: 75% is 0.75.")
    part = Number(
        name,
        "Your answer",
        answer,
        form=asked.form,
        decimals=decimals,
        unit=UNITS.get(asked.unit or ""),
        slips=tuple(slips),
        also=also,
        tolerance=asked.tolerance,
        follow=follow_formula(str(asked.answer), values, earlier_parts),
    )
    return part, exact


def _written(name: str, asked: OwnWritten, values: Values) -> Written:
    lines = tuple(filled(each.line, values) for each in asked.rubric)
    weights = tuple(each.weight for each in asked.rubric)
    return Written(
        name,
        "Answer the question above.",
        lines,
        filled(asked.answer, values),
        weights=weights if len(set(weights)) > 1 else (),
    )


def _choice(
    name: str,
    asked: OwnChoice,
    variables: Values,
    values: Values,
    earlier_parts: dict[str, Number],
    handed_out: bool,
) -> Choice | Selection:
    """Options are lettered in the order given. A list of answers asks for all that apply."""
    texts = [filled(text, variables, given=True) for text in asked.options]
    options = tuple(map(Option, ascii_lowercase, texts))
    if len({option.text.casefold() for option in options}) < len(options):
        raise UserError("two of the options are the same.")
    for option in options:
        if normalize_name(option.text) in {other.id for other in options if other != option}:
            raise UserError(
                f'option {option.id} reads "{option.text}", which is another option\'s letter. '
                'Spell it out, as in "Model A".'
            )

    def letter(typed: float | str) -> str:
        return _letter(options, filled(str(typed), variables, given=True))

    slips = tuple(_slip(slip, letter(slip.answer), values) for slip in asked.slip)
    with place("accept"):
        accepted = tuple(dict.fromkeys(map(letter, asked.accept)))
    if asked.answer is None:
        right = _options_that_hold(asked, options, values, handed_out)
        follow = follow_conditions(asked.correct_if, options, values, earlier_parts)
        slips = tuple(slip for slip in slips if slip.value not in right)
        return Choice(name, "Choose one", options, (*right, *accepted), slips, follow)
    if asked.correct_if:
        raise UserError("give either answer or correct_if, but not both.")
    if isinstance(asked.answer, str):
        return Choice(name, "Choose one", options, (letter(asked.answer), *accepted), slips)
    required = tuple((each,) for each in sorted(set(map(letter, asked.answer))))
    tolerated = tuple(each for each in accepted if (each,) not in required)
    return Selection(name, "Choose all that apply", options, required, tolerated, slips=slips)


def _options_that_hold(
    asked: OwnChoice, options: tuple[Option, ...], values: Values, handed_out: bool
) -> list[str]:
    """One; or, for a tie that students have and that no option stands for, those on each side."""
    if not asked.correct_if:
        raise UserError("answer is missing.")
    if len(asked.correct_if) != len(options):
        raise UserError(f"correct_if needs a condition for each of the {len(options)} options.")
    with place("correct_if"):
        pairs = list(zip(options, asked.correct_if, strict=True))
        holding = [option.id for option, condition in pairs if is_true(condition, values)]
        if handed_out and not holding:
            loose = [(option, re.sub("[<>](?!=)", r"\g<0>=", each)) for option, each in pairs]
            if tied := [option.id for option, condition in loose if is_true(condition, values)]:
                return tied
        if len(holding) != 1:
            raise UserError(f"exactly one condition must be true, but {len(holding)} are.")
    return holding


def confusable(options: tuple[Option, ...]) -> dict[str, tuple[Option, Option]]:
    """Each letter that is one option's own and a label in another's text, with the two options."""
    labels = {o: {letter.lower() for letter in _LABEL.findall(o.text)} for o in options}
    return {
        own.id: (own, other)
        for own in options
        for other in options
        if own.id in labels[other] - labels[own]
    }


def _letter(options: tuple[Option, ...], typed: str) -> str:
    if pair := confusable(options).get(typed.casefold()):
        raise UserError(
            f'answer "{typed}" is ambiguous: it could mean option {pair[0].id}, "{pair[0].text}", '
            f'or "{pair[1].text}". Give the option\'s whole text.'
        )
    for option in options:
        if typed.casefold() in (option.id, option.text.casefold()):
            return option.id
    raise UserError(
        f'answer "{typed[:60]}" is not an option. Give its letter, a to {options[-1].id}, '
        "or its whole text."
    )


def _slip(slip: OwnSlip, value: float | str, values: Values) -> Slip:
    return Slip(re.sub(r"\s+", "-", slip.id.lower()), value, filled(slip.message, values))
