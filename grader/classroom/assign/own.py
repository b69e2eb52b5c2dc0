"""The instructor's own number, choice and written questions."""

import re
from string import ascii_lowercase

from grader import bank
from grader.classroom.assign.spec import Own, OwnChoice, OwnNumber, OwnSlip, OwnWritten
from grader.marking import Choice, Number, Option, Part, Question, Selection, Slip, Written
from grader.marking.names import normalize_name
from grader.marking.soundness import faults

UNITS = {"dollars": 1, "hundreds": 100, "thousands": 1000, "millions": 1_000_000}
PART = "answer"
# The B of "Model B" or "plan b", but not the A that starts "A lower RMSE".
_LABEL = re.compile(r"(?<![\w'’.-])(?!^A (?!(?:is|and|or|has)\b))([A-Z](?![\w-])|[a-z]$)")


def own_question(asked: Own) -> Question:
    question = Question(
        id="own",
        topic=bank.chapter(asked.chapter).topic if asked.chapter else "",
        title="",
        story=asked.prompt,
        parts=(_part(asked),),
        solution=asked.solution,
    )
    for fault in faults(question):
        raise ValueError(f"this cannot be graded as it stands ({fault}).")
    return question


def _part(asked: Own) -> Part:
    if isinstance(asked, OwnNumber):
        return _number(asked)
    if isinstance(asked, OwnChoice):
        return _choice(asked)
    assert isinstance(asked, OwnWritten)
    return Written(PART, "Answer the question above.", tuple(asked.rubric), asked.answer)


def _number(asked: OwnNumber) -> Number:
    usual = 3 if asked.form == "rate" else 2
    decimals = usual if asked.decimals is None else asked.decimals
    if asked.form == "rate" and not 0 <= asked.answer <= 1:
        raise ValueError(f"answer is {asked.answer:g}, but a rate lies from 0 to 1: 75% is 0.75.")
    if asked.form == "count" and (asked.answer < 0 or asked.answer % 1):
        raise ValueError(f"answer is {asked.answer:g}, but a count is a whole number, 0 or more.")
    if 0 < abs(asked.answer) < 10**-decimals:
        raise ValueError(f"to {decimals} decimals, 0 would pass for this answer. Raise decimals.")
    if asked.unit and asked.form != "plain":
        raise ValueError(f'unit is for money, and cannot go with form = "{asked.form}".')
    for slip in asked.slip:
        if isinstance(slip.answer, str) or abs(slip.answer) >= 1e15:
            raise ValueError(
                f"the answer for the mistake {slip.id} should be a number, without quotes."
            )
    return Number(
        PART,
        "Your answer",
        asked.answer,
        form=asked.form,
        decimals=decimals,
        unit=UNITS.get(asked.unit or ""),
        slips=tuple(_slip(slip, slip.answer) for slip in asked.slip),
    )


def _choice(asked: OwnChoice) -> Choice | Selection:
    """Options are lettered in the order given. A list of answers asks for all that apply."""
    options = tuple(map(Option, ascii_lowercase, asked.options))
    if len({option.text.casefold() for option in options}) < len(options):
        raise ValueError("two of the options are the same.")
    for option in options:
        if normalize_name(option.text) in {other.id for other in options if other != option}:
            raise ValueError(
                f'option {option.id} reads "{option.text}", which is another option\'s letter. '
                'Spell it out, as in "Model A".'
            )
    slips = tuple(_slip(slip, _letter(options, str(slip.answer))) for slip in asked.slip)
    if isinstance(asked.answer, str):
        return Choice(PART, "Choose one", options, (_letter(options, asked.answer),), slips)
    required = tuple((letter,) for letter in sorted({_letter(options, a) for a in asked.answer}))
    return Selection(PART, "Choose all that apply", options, required, slips=slips)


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
        raise ValueError(
            f'answer "{typed}" is ambiguous: it could mean option {pair[0].id}, "{pair[0].text}", '
            f'or "{pair[1].text}". Give the option\'s whole text.'
        )
    for option in options:
        if typed.casefold() in (option.id, option.text.casefold()):
            return option.id
    raise ValueError(
        f'answer "{typed[:60]}" is not an option. Give its letter, a to {options[-1].id}, '
        "or its whole text."
    )


def _slip(slip: OwnSlip, value: float | str) -> Slip:
    return Slip(re.sub(r"\s+", "-", slip.id.lower()), value, slip.message)
