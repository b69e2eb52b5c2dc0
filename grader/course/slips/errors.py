"""Error measures: take a quantity for each case, size it, summarize it, and finish."""

from collections.abc import Callable, Sequence
from operator import truediv
from statistics import fmean, median, pvariance, variance
from typing import NamedTuple

from grader.course.slips.steps import (
    ONE,
    FormulaStep,
    Term,
    Variants,
    constant,
    instead,
    phrase,
    root,
    square,
    vary,
)

Numbers = Sequence[float]


class Column(NamedTuple):
    """A value for each case, with a plural noun for them."""

    name: str
    values: Numbers

    def total(self) -> Term:
        return phrase(f"the sum of the {self.name}", sum(self.values))

    def median(self) -> Term:
        return phrase(f"the median of the {self.name}", median(self.values))

    def signed(self) -> "Column":
        return self

    def negated(self) -> "Column":
        """Subtracted the other way, which is as good where no convention is stated."""
        return Column(self.name, [-x for x in self.values])

    def absolute(self) -> "Column":
        return Column(f"absolute {self.name}", [abs(x) for x in self.values])

    def squared(self) -> "Column":
        return Column(f"squared {self.name}", [x * x for x in self.values])


# For each measure: its name, and how it sizes, summarizes and finishes.
MEASURES = {
    "mae": ("MAE", "absolute", "mean", "plain"),
    "mse": ("MSE", "squared", "mean", "plain"),
    "rmse": ("RMSE", "squared", "mean", "root"),
    "sse": ("SSE", "squared", "sum", "plain"),
    "mean_error": ("The mean error", "signed", "mean", "plain"),
    "median_error": ("The median error", "signed", "median", "plain"),
    "median_absolute_error": ("The median absolute error", "absolute", "median", "plain"),
}


def measure(name: str, actual: Numbers, predicted: Numbers, sign: float = 1) -> Variants:
    """An error is `sign` × (predicted − actual)."""
    title, size, summary, finish = MEASURES[name]
    pairs = list(zip(actual, predicted, strict=True))
    errors = Column("errors", [sign * (p - a) for a, p in pairs])
    first, second = _sizing(size), summarizing(title, summary, len(pairs))
    last = finishing(title, finish)
    yield from vary(lambda sized, summed, end: end(*summed(sized(errors))), first, second, last)

    if summary == "mean" and not all(errors.values):
        missed = phrase("the number of nonzero errors", sum(map(bool, errors.values)))
        advice = f"{title} divides by the number of cases, including any with an error of 0."
        total = first.right(errors).total()
        yield from instead("wrong-denominator", advice, last.right(total, missed))
    if title in ("MSE", "RMSE") and len(pairs) > 1 and abs(fmean(errors.values)) > 1e-9:
        yield from _spreads(title, errors.values)
    if not (any(actual) and any(predicted)):  # the question gives only the errors
        return
    advice = f"{title} is based on the errors, the differences between predicted and actual values."
    for column in _other_columns(actual, predicted):
        yield from instead("wrong-quantity", advice, last.right(*second.right(first.right(column))))
    if size == "squared":
        early = Column("differences between the squares", [p * p - a * a for a, p in pairs])
        advice = "Subtract first, and then square the difference."
        for column in (early, early.negated(), early.absolute()):
            yield from instead("steps-out-of-order", advice, last.right(*second.right(column)))


def _spreads(title: str, errors: Numbers) -> Variants:
    """A spreadsheet's STDEV and VAR subtract the mean error first, and so hide any bias."""
    noun, power = ("standard deviation", 0.5) if title == "RMSE" else ("variance", 1)
    return instead(
        "spread-of-the-errors",
        f"{title} squares the errors as they are, without subtracting their mean first.",
        phrase(f"the {noun} of the errors", pvariance(errors) ** power),
        phrase(f"the sample {noun} of the errors", variance(errors) ** power),
    )


def _other_columns(actual: Numbers, predicted: Numbers) -> list[Column]:
    columns = [
        Column("actual values", actual),
        Column("predictions", predicted),
        Column("deviations of the actual values from their mean", about(actual, fmean(actual))),
    ]
    if all(actual):
        shares = [(p - a) / a for a, p in zip(actual, predicted, strict=True)]
        columns.append(Column("relative errors", shares))
        columns.append(Column("percentage errors", [100 * share for share in shares]))
    return columns


def about(values: Numbers, center: float) -> list[float]:
    return [value - center for value in values]


def _sizing(size: str) -> FormulaStep:
    if size == "signed":
        return FormulaStep(
            "Keep each error's sign, and subtract in the order that the question gives.",
            Column.signed,
            {"extra-step": [Column.absolute], "wrong-sign": [_reversed]},
            {"extra-step": [Column.squared]},
        )
    unsized = [Column.signed, Column.negated]
    if size == "absolute":
        wrong = {"step-left-out": unsized, "wrong-operation": [Column.squared]}
        return FormulaStep("Take the absolute value of each error first.", Column.absolute, wrong)
    return FormulaStep(
        "Square each error first. A square is never negative.",
        Column.squared,
        {"step-left-out": [Column.absolute, *unsized]},
        {
            "wrong-sign": [_signed_squares, lambda errors: _signed_squares(errors.negated())],
            "wrong-operation": [_doubled],
        },
    )


def _reversed(errors: Column) -> Column:
    return Column("errors with their signs reversed", errors.negated().values)


def _signed_squares(errors: Column) -> Column:
    return Column("squared errors with their signs kept", [x * abs(x) for x in errors.values])


def _doubled(errors: Column) -> Column:
    return Column("doubled absolute errors", [2 * abs(x) for x in errors.values])


def summarizing(title: str, summary: str, cases: int) -> FormulaStep:
    """Each way turns a column into a numerator and a denominator."""
    n = Term("n", cases)

    def over(divisor: Term) -> Callable[[Column], tuple[Term, Term]]:
        return lambda column: (column.total(), divisor)

    def middle(column: Column) -> tuple[Term, Term]:
        return column.median(), ONE

    def largest(column: Column) -> tuple[Term, Term]:
        return phrase(f"the largest of the {column.name}", max(column.values)), ONE

    if summary == "median":
        wrong = {"wrong-operation": [over(n), over(ONE)]}
        return FormulaStep(f"{title} is the middle value after sorting.", middle, wrong)
    if summary == "sum":
        wrong = {"extra-step": [over(n), over(n - ONE)]}
        return FormulaStep(f"{title} is a sum, with no division.", over(ONE), wrong)
    return FormulaStep(
        f"{title} divides the sum by n, the number of values.",
        over(n),
        {"step-left-out": [over(ONE)], "wrong-denominator": [over(n - ONE)]},
        {"wrong-operation": [middle, largest], "wrong-denominator": [over(n + ONE)]},
    )


def finishing(title: str, finish: str) -> FormulaStep:
    """Each way turns a numerator and a denominator into the result."""
    if finish == "root":
        return FormulaStep(
            "Take the square root last, after dividing.",
            lambda top, bottom: root(top / bottom),
            {"step-left-out": [truediv]},
            {
                "steps-out-of-order": [lambda t, b: root(t) / b, lambda t, b: t / root(b)],
                "wrong-operation": [lambda t, b: square(t / b), lambda t, b: t / b / constant(2)],
            },
        )
    roots = [lambda t, b: root(t / b), lambda t, b: root(t) / b]
    squares = [lambda t, b: square(t / b), lambda t, b: square(t) / b]
    if title in ("MSE", "SSE"):
        advice = f"{title} takes no square root, and does not square the total."
        return FormulaStep(advice, truediv, {"extra-step": squares}, {"extra-step": roots})
    advice = f"{title} involves no squares or square roots."
    return FormulaStep(advice, truediv, rare={"extra-step": roots + squares})
