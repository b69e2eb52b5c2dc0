"""A calculation is a formula and its steps. Taking a step another way gives a wrong value."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import combinations, product
from typing import Any, NamedTuple

from grader.course.slips.formulas import Term


@dataclass(frozen=True)
class FormulaStep:
    """One argument of a formula: a term, or a function that the formula applies.

    `wrong` holds the other ways to take the step, under the id of each slip. So does `rare`, for
    ways too unusual to suppose beside a second mistake. `advice` says what the step should do, and
    never gives the answer.
    """

    advice: str
    right: Any
    wrong: Mapping[str, Sequence[Any]] = field(default_factory=dict)
    rare: Mapping[str, Sequence[Any]] = field(default_factory=dict)


@dataclass(eq=False, slots=True)
class Change:
    """One step taken in one wrong way."""

    slip: str
    advice: str
    position: int
    way: Any


class Variant(NamedTuple):
    """What a calculation gives after these changes. With none, it gives the right answer."""

    term: Term
    changes: tuple[Change, ...]


Variants = Iterator[Variant]


def vary(formula: Callable[..., Term], *steps: FormulaStep) -> Variants:
    """The formula with no step wrong, with any one wrong, and with any two."""
    right = [step.right for step in steps]
    wrong = [_changes(at, step.advice, step.wrong) for at, step in enumerate(steps)]
    rare = [_changes(at, step.advice, step.rare) for at, step in enumerate(steps)]
    ones = ((change,) for changes in wrong + rare for change in changes)
    twos = (pair for both in combinations(wrong, 2) for pair in product(*both))
    for changes in ((), *ones, *twos):
        ways = right.copy()
        for change in changes:
            ways[change.position] = change.way
        yield Variant(formula(*ways), changes)


def _changes(position: int, advice: str, ways: Mapping[str, Sequence[Any]]) -> list[Change]:
    return [Change(slip, advice, position, way) for slip in ways for way in ways[slip]]


def instead(slip: str, advice: str, *terms: Term) -> Variants:
    """Wrong values that come from another formula altogether."""
    return (Variant(term, (Change(slip, advice, 0, term),)) for term in terms)
