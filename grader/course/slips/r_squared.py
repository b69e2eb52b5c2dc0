"""SST and R², with other baselines and other forms."""

from statistics import fmean, median

from grader.course.slips.errors import Column, Numbers, about
from grader.course.slips.steps import ONE, FormulaStep, Term, Variants, instead, root, square, vary

BASELINE = "SST measures the actual values against their own mean."


def _spreads(actual: Numbers, predicted: Numbers) -> list[Column]:
    """The deviations that SST squares, and then those from a wrong baseline."""
    of_actual = "deviations of the actual values from"
    return [
        Column(f"{of_actual} their mean", about(actual, fmean(actual))),
        Column(f"{of_actual} their median", about(actual, median(actual))),
        Column(f"{of_actual} the mean prediction", about(actual, fmean(predicted))),
        Column("actual values", actual),
        Column("deviations of the predictions from their mean", about(predicted, fmean(predicted))),
        Column(
            "deviations of the predictions from the actual mean", about(predicted, fmean(actual))
        ),
    ]


def sst(actual: Numbers, predicted: Numbers) -> Variants:
    (right, *wrong), n = _spreads(actual, predicted), Term("n", len(actual))
    return vary(
        lambda column, sized, divisor: sized(column).total() / divisor,
        FormulaStep(BASELINE, right, {"wrong-baseline": wrong}),
        FormulaStep(
            "SST squares each deviation.", Column.squared, {"step-left-out": [Column.absolute]}
        ),
        FormulaStep("SST is a sum, not an average.", ONE, {"extra-step": [n, n - ONE]}),
    )


def r_squared(actual: Numbers, predicted: Numbers) -> Variants:
    errors = Column("errors", [p - a for a, p in zip(actual, predicted, strict=True)])
    (spread, *spreads), n = _spreads(actual, predicted), Term("n", len(actual))
    sse, total = Term("SSE", errors.squared().total().value), spread.squared().total().value
    sst, mse, sizes = (
        Term("SST", total),
        Term("MSE", sse.value / n.value),
        errors.absolute().total(),
    )
    yield from vary(
        lambda top, bottom, form: form(top, bottom),
        FormulaStep(
            "R² uses SSE itself.",
            sse,
            rare={"wrong-numerator": [mse, Term("RMSE", mse.value**0.5), sizes]},
        ),
        FormulaStep(
            f"R² divides by SST. {BASELINE}",
            sst,
            {
                "wrong-baseline": [column.squared().total() for column in spreads],
                "wrong-denominator": [sst / n, sst / (n - ONE), sst + sse],
            },
        ),
        FormulaStep(
            "R² is 1 − SSE / SST.",
            lambda top, bottom: ONE - top / bottom,
            rare={
                "steps-out-of-order": [lambda t, b: ONE - b / t, lambda t, b: t / b - ONE],
                "extra-step": [
                    lambda t, b: root(ONE - t / b),
                    lambda t, b: square(ONE - t / b),
                    lambda t, b: ONE - root(t / b),
                    lambda t, b: ONE - square(t / b),
                ],
            },
        ),
    )
    advice = "R² is 1 − SSE / SST."
    yield from instead("wrong-numerator", advice, spreads[-1].squared().total() / sst, sst / sse)
    yield from instead("step-left-out", advice, ONE - sizes / spread.absolute().total(), sst - sse)
