"""A calculation is a formula and its steps. Taking a step another way gives a wrong value.

A `Term` is arithmetic that can write itself out, so that a value and its formula never disagree.
"""

import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import combinations, product
from typing import Any

from grader.marking.derived import Change, Variant

# How tightly a term holds together. A looser one needs parentheses inside a tighter one.
SUM, PRODUCT, SYMBOL = range(3)


@dataclass(slots=True)
class Term:
    """`form` has a `{}` for each operand, which comes with the least binding that it needs.

    A calculation with no value, such as a division by zero, gives NaN, which matches no answer.
    """

    form: str
    value: float
    binding: int = SYMBOL
    operands: tuple[tuple["Term", int], ...] = ()

    def __str__(self) -> str:
        shown = (f"({term})" if term.binding < least else term for term, least in self.operands)
        return self.form.format(*shown)

    def __add__(self, other: "Term") -> "Term":
        if other is NOTHING or self is NOTHING:
            return self if other is NOTHING else other
        return Term("{} + {}", self.value + other.value, SUM, ((self, SUM), (other, SUM)))

    def __sub__(self, other: "Term") -> "Term":
        if other is NOTHING:
            return self
        return Term("{} − {}", self.value - other.value, SUM, ((self, SUM), (other, PRODUCT)))

    def __mul__(self, other: "Term") -> "Term":
        if other is ONE or self is ONE:
            return self if other is ONE else other
        operands = (self, PRODUCT), (other, PRODUCT)
        return Term("{} × {}", self.value * other.value, PRODUCT, operands)

    def __truediv__(self, other: "Term") -> "Term":
        if other is ONE:
            return self
        value = self.value / other.value if other.value else math.nan
        return Term("{} / {}", value, PRODUCT, ((self, PRODUCT), (other, SYMBOL)))


# These stand for a term or a factor that is left out, and are not written.
NOTHING, ONE = Term("0", 0), Term("1", 1)


def constant(value: float) -> Term:
    return Term(f"{value:,.10g}", value)


def phrase(words: str, value: float) -> Term:
    """A quantity in words, such as "the sum of the errors", which is set off inside a formula."""
    return Term(words, value, SUM)


def root(term: Term) -> Term:
    if term is ONE:
        return term
    value = math.sqrt(term.value) if term.value >= 0 else math.nan
    return Term("√{}", value, SYMBOL, ((term, SYMBOL),))


def square(term: Term) -> Term:
    return Term("{}²", term.value * term.value, SYMBOL, ((term, SYMBOL),))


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
