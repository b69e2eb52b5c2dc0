"""Distort a set of predictions in different ways, and see which measure and which plot notices."""

import numpy as np

from grader import metrics
from grader.course.labs.charts import Plot, dollars, number, table
from grader.course.labs.classifiers import normal_quantiles
from grader.course.labs.lab import Lab, Preset, Selector, Slider, steps
from grader.course.labs.scene import Label, Scene, Shape, columns
from grader.metrics.errors import Convention
from grader.metrics.inputs import Floats

CLAIMS = 60
LARGE_CLAIM = 14_500
CONVENTIONS: dict[str, Convention] = {
    "Actual − predicted": "actual - predicted",
    "Predicted − actual": "predicted - actual",
}
EXPECTED = np.linspace(3000, 11_000, CLAIMS)
LUCK = np.random.RandomState(8).permutation(normal_quantiles(CLAIMS))  # its mean and median are 0
THOUSANDS = (0, 5, 10, 15)


def claims(shift: float, scatter: float, pull: float, large: str) -> tuple[Floats, Floats]:
    """The actual and the predicted costs."""
    actual = EXPECTED + scatter * LUCK
    if large == "One":
        actual[CLAIMS // 2] = LARGE_CLAIM
    return actual, EXPECTED + pull * (EXPECTED.mean() - EXPECTED) + shift


def view(shift: float, scatter: float, pull: float, large: str, sign: str) -> Scene:
    actual, predicted = claims(shift, scatter, pull, large)
    convention = CONVENTIONS[sign]
    errors = actual - predicted if convention == "actual - predicted" else predicted - actual
    bias = metrics.mean_error(actual, predicted, convention=convention)
    reach = next(size for size in (4, 8, 16) if 1000 * size >= np.abs(errors).max())
    fit = Plot(60, 40, 230, 290, (0, 15), (0, 15))
    residuals = Plot(362, 40, 210, 290, (0, 15), (-reach, reach))
    rows = [
        ("Mean error (bias)", number(bias, "${:+,.0f}")),
        (
            "Median error",
            number(metrics.median_error(actual, predicted, convention=convention), "${:+,.0f}"),
        ),
        ("MAE", dollars(metrics.mae(actual, predicted))),
        ("Median absolute", dollars(metrics.median_absolute_error(actual, predicted))),
        ("RMSE", dollars(metrics.rmse(actual, predicted))),
        ("R²", number(metrics.r_squared(actual, predicted))),
    ]
    shapes: list[Shape] = [
        fit.title("Actual versus predicted"),
        *fit.x_axis(THOUSANDS, label="Predicted ($ thousands)"),
        *fit.y_axis(THOUSANDS, label="Actual ($ thousands)"),
        fit.line(fit.xlim, fit.ylim, "muted", 1.5),
        Label(fit.right - 22, fit.top + 12, "perfect", "muted", "end", 11),
        fit.dots(predicted / 1000, actual / 1000, "a", 3.5, 0.8),
        residuals.title("Residuals"),
        *residuals.x_axis(THOUSANDS, label="Predicted ($ thousands)"),
        *residuals.y_axis(range(-reach, reach + 1, reach // 2), "{:+g}", f"{sign} ($ thousands)"),
        residuals.line(residuals.xlim, [0, 0], "muted", 1.5),
        residuals.dots(predicted / 1000, errors / 1000, "a", 3.5, 0.8),
        residuals.line(residuals.xlim, [bias / 1000] * 2, "accent", dashed=True),
        Label(
            residuals.right, residuals.y(bias / 1000) - 10, "mean", "accent", "end", 11, bold=True
        ),
        Label(600, 24, f"{CLAIMS} made-up claims", size=13, bold=True),
        *table(600, 40, [(788, "ink")], rows, pitch=48),
    ]
    return Scene(shapes, _sentence(actual, predicted, sign, pull, large), columns(306, 588))


def _sentence(actual: Floats, predicted: Floats, sign: str, pull: float, large: str) -> str:
    bias = round(metrics.mean_error(actual, predicted, convention=CONVENTIONS[sign]))
    if bias:
        direction = "high" if predicted.mean() > actual.mean() else "low"
        said = [
            f"On average, the predictions are too {direction}. With error as {sign.lower()}, "
            f"the mean error is {number(bias, '${:+,.0f}')}."
        ]
    else:
        said = ["The mean error is $0. Errors can cancel, so this says nothing about their size."]
    if large == "One":
        said.append("The large claim affects RMSE the most and barely affects the medians.")
    if round(metrics.r_squared(actual, predicted) or 0, 3) < 0:
        said.append("R² is negative, so predicting the mean for every claim would do better.")
    elif pull >= 0.3:
        said.append("The predictions vary too little, so the residuals show a pattern.")
    return " ".join(said)


CONTROLS = (
    Slider("shift", "Shift every prediction", 0, steps(-2500, 2500, 250), "${:,.0f}"),
    Slider("scatter", "Scatter", 800, steps(0, 1200, 100), "${:,.0f}"),
    Slider("pull", "Pull toward the average", 0, steps(0, 1, 0.1), "{:.0%}"),
    Selector("large", "Very large claim", "None", ("None", "One")),
    Selector("sign", "Error is", "Actual − predicted", tuple(CONVENTIONS)),
)

LAB = Lab("estimates", "Estimates lab", (Preset("claims", "Claims", CONTROLS, view),))
