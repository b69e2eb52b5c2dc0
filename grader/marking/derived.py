"""Explain a wrong number from the steps of its calculation, where no listed slip gives it."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple, Protocol

# Where more of the numbers around the key have an explanation, a match says too little.
MAX_COINCIDENCE = 0.1
# The kinds of change. A card says what the number is; these sum it up in reports and progress.
DERIVED = {
    "wrong-numerator": "The wrong quantity was used in the numerator.",
    "wrong-denominator": "The wrong quantity was used in the denominator.",
    "wrong-quantity": "The right steps were applied to the wrong quantity.",
    "wrong-operation": "One step of the calculation uses the wrong operation.",
    "step-left-out": "One step of the calculation was left out.",
    "extra-step": "The calculation has a step that does not belong.",
    "steps-out-of-order": "The steps of the calculation were done in the wrong order.",
    "wrong-sign": "A sign was dropped, reversed, or kept when it should have been removed.",
    "wrong-weights": "The groups were combined with the wrong weights.",
    "wrong-baseline": "The model was compared with the wrong baseline.",
    "wrong-multiplier": "The calculation uses the wrong multiplier.",
    "wrong-depth": "The calculation goes too far down the list, or not far enough.",
    "ties-miscounted": "Tied pairs were not counted as half a win.",
    "one-kind-of-error": "Only one of the two kinds of error was counted.",
    "spread-of-the-errors": "The errors were measured from their own mean, and not from 0.",
}


class WorkedValue(Protocol):
    """A value whose text is the formula that gives it."""

    value: float


@dataclass(eq=False, slots=True)
class Change:
    """The step at `position`, taken in one wrong `way`."""

    slip: str
    advice: str
    position: int
    way: object


class Variant(NamedTuple):
    """What a calculation gives after these changes. With none, it gives the right answer."""

    term: WorkedValue
    changes: tuple[Change, ...]


Argument = float | tuple[float, ...]
WorkOut = Callable[[str, tuple[Argument, ...]], Iterable[Variant]]


@dataclass(frozen=True)
class Calculation:
    """How a number is worked out. A key stores `name` and `givens`; the course adds `work_out`."""

    name: str
    givens: tuple[Argument, ...]
    work_out: WorkOut | None = field(default=None, compare=False, repr=False)


def variants(calculation: Calculation) -> tuple[Variant, ...]:
    """The right way first."""
    work_out = calculation.work_out
    return _variants(work_out, calculation.name, calculation.givens) if work_out else ()


@lru_cache(maxsize=2048)
def _variants(work_out: WorkOut, name: str, givens: tuple[Argument, ...]) -> tuple[Variant, ...]:
    return tuple(work_out(name, givens))


def slip_ids(calculation: Calculation) -> set[str]:
    return {each.changes[0].slip for each in variants(calculation) if each.changes}


def explain(
    calculation: Calculation, typed: Mapping[float, float], most_changes: int
) -> tuple[str, str] | None:
    """The slip's id and its message, if one variant rounds to what was typed.

    `typed` holds each value that the text may stand for, with the size of its last decimal place.
    """
    every = variants(calculation)
    found = [
        (each, place)
        for value, place in typed.items()
        for each in every
        if abs(each.term.value - value) <= place * 0.500001
    ]
    if not found:
        return None
    simplest, place = min(found, key=lambda pair: len(pair[0].changes))
    rivals = [each for each, _ in found if not any(_extends(each, other) for other, _ in found)]
    formulas = list(dict.fromkeys(str(each.term) for each in rivals))
    if not 0 < len(simplest.changes) <= most_changes:
        return None
    if not (len(formulas) == 1 or _two_ways_of_one_step(rivals)):
        return None
    if _coincidence(simplest, every, place) > MAX_COINCIDENCE:
        return None
    advice = " ".join(dict.fromkeys(change.advice for change in simplest.changes))
    return simplest.changes[0].slip, f"This is {', or '.join(formulas)}. {advice}"


def _extends(longer: Variant, shorter: Variant) -> bool:
    """The same changes and one more, which makes no difference with these numbers."""
    return set(shorter.changes) < set(longer.changes)


def _two_ways_of_one_step(rivals: list[Variant]) -> bool:
    """Such as two denominators that happen to be equal. The slip and the advice fit both."""
    diagnoses = {(change.slip, change.advice) for each in rivals for change in each.changes}
    return len(rivals) == 2 and len(diagnoses) == 1


def _coincidence(found: Variant, every: tuple[Variant, ...], place: float) -> float:
    """Of the numbers this close to the right answer, the share with as simple an explanation."""
    right = every[0].term.value
    distance = abs(found.term.value - right)
    taken = {
        round(each.term.value / place)
        for each in every
        if 0 < len(each.changes) <= len(found.changes)
        and place <= abs(each.term.value - right) <= distance
    }
    return len(taken) * place / (2 * distance) if taken else 1
