"""Explain a wrong number from the steps of its calculation, where no listed slip gives it."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache

from grader.course.slips.calculations import CALCULATIONS
from grader.course.slips.steps import Variant

# Where more of the numbers around the key have an explanation, a match says too little.
MAX_COINCIDENCE = 0.1


@dataclass(frozen=True)
class Calculation:
    """How a number is worked out: a name in `CALCULATIONS`, and that function's arguments.

    A key stores this and none of the wrong values, so neither a name nor its arguments may change.
    """

    name: str
    givens: tuple[float | tuple[float, ...], ...]


@lru_cache(maxsize=2048)
def variants(calculation: Calculation) -> tuple[Variant, ...]:
    """The right way first. A calculation that only a later release knows has no variants."""
    work_out = CALCULATIONS.get(calculation.name)
    return tuple(work_out(*calculation.givens)) if work_out else ()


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
