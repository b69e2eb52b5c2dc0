"""The givens of a few estimated amounts, which several topics start from."""

from collections.abc import Iterator
from dataclasses import dataclass
from statistics import fmean
from typing import Literal

from grader.course import parts as p
from grader.course.drawing.dice import Dice
from grader.course.drawing.settings import AmountGivens, amount_setting, cost_behind
from grader.course.parts.estimates import Estimates, from_errors
from grader.marking import Table
from grader.marking.parts import UNITS
from grader.metrics.errors import Convention


@dataclass(frozen=True, kw_only=True)
class Money(AmountGivens):
    """`unit` is the dollars in one unit. Draws keep to thousands, so that prompts never vary."""

    unit: Literal[1, 100, 1000, 1_000_000] = 1000

    @property
    def in_units(self) -> str:
        return f"Amounts are in {UNITS[self.unit]}."


@dataclass(frozen=True, kw_only=True)
class Predictions(Money):
    actual: tuple[float, ...]
    predicted: tuple[float, ...]

    def rules(self) -> Iterator[tuple[bool, str]]:
        yield self.same_length("actual", "predicted")

    @property
    def estimates(self) -> Estimates:
        return Estimates(self.actual, self.predicted, self.unit)

    @property
    def table(self) -> Table:
        rows = {"Actual": self.actual, "Predicted": self.predicted}
        return p.case_table(rows, self.scene.case.title(), self.in_units)

    @property
    def typical_amount(self) -> float:
        return fmean(self.actual) * self.unit


def first_errors(estimates: Estimates, convention: Convention = "predicted - actual") -> str:
    """A hint: how the row of errors begins."""
    said = convention.replace("-", "−")
    return (
        f"Start by finding each error, {said}. The first two are "
        f"{' and '.join(map(p.num, estimates.errors(convention)[:2]))}."
    )


def mixed_errors(dice: Dice, size: int, largest: int = 6) -> tuple[int, ...]:
    """Whole errors of both signs."""
    while True:
        errors = dice.integers(size, -largest, largest)
        if min(errors) < 0 < max(errors):
            return errors


def with_errors(dice: Dice, errors: tuple[int, ...]) -> Predictions:
    """Actual amounts, and predictions that miss them by these errors and stay above 0."""
    least = 4 - min(0, *errors)
    actual = dice.some(range(least, least + 40), len(errors))
    predicted = tuple(value + error for value, error in zip(actual, errors, strict=True))
    return Predictions(setting=amount_setting(dice), actual=actual, predicted=predicted)


def sample_predictions(dice: Dice) -> Predictions:
    return with_errors(dice, mixed_errors(dice, dice.integer(4, 5)))


@dataclass(frozen=True, kw_only=True)
class TwoErrors(Money):
    errors_a: tuple[float, ...]
    errors_b: tuple[float, ...]

    def rules(self) -> Iterator[tuple[bool, str]]:
        yield self.same_length("errors_a", "errors_b")

    @property
    def models(self) -> tuple[Estimates, Estimates]:
        return (
            from_errors(self.errors_a, self.unit, model="A"),
            from_errors(self.errors_b, self.unit, model="B"),
        )

    @property
    def table(self) -> Table:
        rows = {"Model A's error": self.errors_a, "Model B's error": self.errors_b}
        caption = f"Errors are predicted − actual. {self.in_units}"
        return p.case_table(rows, self.scene.case.title(), caption)

    @property
    def typical_amount(self) -> float:
        return cost_behind(*self.errors_a, *self.errors_b) * self.unit
