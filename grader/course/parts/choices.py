"""Choices: lettered statements, which of two models wins, and which way a measure moves."""

from collections.abc import Sequence
from dataclasses import dataclass
from string import ascii_lowercase
from typing import Literal

from grader.course.parts.mistakes import Mistake, slip, slips
from grader.files.errors import UserError
from grader.marking import Choice, Follow, Number, Option, Selection, Slip
from grader.marking.rounding import settled

OTHER_METRIC_DECIDES = Mistake(
    "other-metric-decides",
    "This is the model that the other metric prefers. The two metrics can disagree, so compare "
    "the models on the one that applies here.",
)


def _models(*claims: str) -> tuple[Option, ...]:
    """A, B or tie. A model may be named with a claim that fits the question, as in `B wins`."""
    ends = ("", " is better", " wins", *claims)
    return (
        *(
            Option(
                name, aliases=tuple(f"{n}{end}" for n in (name, f"Model {name}") for end in ends)
            )
            for name in "AB"
        ),
        Option("tie", aliases=("tied", "a tie", "equal", "same", "neither", "draw")),
    )


MODELS, _LOWER, _HIGHER = _models(), _models(" is lower"), _models(" is higher")
_UP = ("rise", "up", "go up", "goes up", "increase", "increases", "higher")
_DOWN = ("fall", "down", "go down", "goes down", "decrease", "decreases", "lower", "drop", "drops")
_LEVEL = (
    "same",
    "no change",
    "stays the same",
    "remains the same",
    "does not change",
    "unaffected",
)
CHANGES = (
    Option("rises", aliases=_UP),
    Option("falls", aliases=(*_DOWN, "declines")),
    Option("unchanged", aliases=_LEVEL),
)


@dataclass(frozen=True)
class Statement:
    """One option of a lettered part, before it has its letter."""

    text: str
    is_right: bool
    slip: Mistake | None = None


def right(text: str) -> Statement:
    return Statement(text, True)


def wrong(text: str, slip: Mistake | None = None) -> Statement:
    """A wrong option, with the mistake that leads to it."""
    return Statement(text, False, slip)


def lettered(id: str, prompt: str, statements: Sequence[Statement]) -> Choice:
    """Options a, b, c and so on, in the order given. Any right one earns the mark."""
    options, keys, declared = _lettered(statements)
    return Choice(id, prompt, options, keys, declared)


def lettered_set(id: str, prompt: str, statements: Sequence[Statement]) -> Selection:
    """Lettered options of which every right one must be named."""
    options, keys, declared = _lettered(statements)
    return Selection(id, prompt, options, tuple((key,) for key in keys), slips=declared)


def _lettered(
    statements: Sequence[Statement],
) -> tuple[tuple[Option, ...], tuple[str, ...], tuple[Slip, ...]]:
    pairs = list(zip(ascii_lowercase, statements, strict=False))
    return (
        tuple(Option(letter, each.text) for letter, each in pairs),
        tuple(letter for letter, each in pairs if each.is_right),
        tuple(slip(each.slip, letter) for letter, each in pairs if each.slip),
    )


def winner(a: float | None, b: float | None, best: Literal["lower", "higher"]) -> str:
    """A, B or tie."""
    if a is None or b is None:
        raise UserError("An undefined value cannot be compared.")
    if settled(a) == settled(b):
        return "tie"
    return "A" if (a < b) == (best == "lower") else "B"


def which_model(id: str, prompt: str, answer: str, *declared: Slip) -> Choice:
    """A, B or tie, with no follow-through. Slips that lead to the answer are left out."""
    return Choice(id, prompt, MODELS, (answer,), tuple(s for s in declared if s.value != answer))


def lower(id: str, prompt: str, a: Number, b: Number, *, rival: str = "") -> Choice:
    """Which of two errors or costs is lower. `rival` is the pick of another metric asked about."""
    answer = winner(a.value, b.value, "lower")
    follow = Follow(f"{a.id} - {b.id}", _possible(a, b), ("A", "tie", "B"))
    return Choice(id, prompt, _LOWER, (answer,), _rival(rival, answer), follow)


def higher(id: str, prompt: str, a: Number, b: Number, *, rival: str = "") -> Choice:
    """Which of two parts is higher."""
    answer = winner(a.value, b.value, "higher")
    follow = Follow(f"{a.id} - {b.id}", _possible(a, b), ("B", "tie", "A"))
    return Choice(id, prompt, _HIGHER, (answer,), _rival(rival, answer), follow)


def _rival(rival: str, answer: str) -> tuple[Slip, ...]:
    return slips((OTHER_METRIC_DECIDES, rival if rival not in ("", answer) else None))


def _possible(*parts: Number) -> tuple[str, ...]:
    floors = (f"{part.id} > 0" for part in parts)
    return (*floors, *(f"{part.id} <= 1" for part in parts if part.form == "rate"))


def change(
    id: str, prompt: str, before: float, after: float, backwards: Mistake | None = None
) -> Choice:
    """Rises, falls or unchanged. `backwards` is the slip behind the wrong directions."""
    answer = {"A": "rises", "B": "falls", "tie": "unchanged"}[winner(before, after, "lower")]
    wrong_ways = [way for way in ("rises", "falls") if way != answer]
    declared = tuple(slip(backwards, way) for way in wrong_ways) if backwards else ()
    return Choice(id, prompt, CHANGES, (answer,), declared)
