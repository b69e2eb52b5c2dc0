"""Distort a set of predictions in different ways, and see which measure and which plot notices."""

from dataclasses import dataclass
from functools import partial

import numpy as np

from grader import metrics
from grader.course.labs.charts import (
    MOST_POINTS,
    Plot,
    form_for,
    models_of,
    number,
    round_ticks,
    table,
)
from grader.course.labs.classifiers import normal_quantiles
from grader.course.labs.lab import (
    OWN,
    Control,
    Lab,
    OwnCases,
    OwnData,
    Preset,
    Selector,
    Slider,
    steps,
)
from grader.course.labs.scene import Color, Label, Scene, Shape, columns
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
UNITS = {1e9: " (billions)", 1e6: " (millions)", 1e3: " (thousands)", 1: ""}
PANELS = columns(306, 588)


@dataclass(frozen=True)
class Scale:
    """The axes count in a `unit`. The residuals run to `reach`, either way."""

    unit: float
    unit_name: str
    ticks: list[float]
    reach: float
    form: str  # of a figure

    def written(self, value: float, signed: bool = False) -> str:
        return number(value, self.form.replace(":", ":+") if signed else self.form)


def claims(shift: float, scatter: float, pull: float, large: str) -> tuple[Floats, Floats]:
    """The actual and the predicted costs."""
    actual = EXPECTED + scatter * LUCK
    if large == "One":
        actual[CLAIMS // 2] = LARGE_CLAIM
    return actual, _distorted(EXPECTED, shift, pull)


def _distorted(predicted: Floats, shift: float, pull: float) -> Floats:
    distorted: Floats = predicted + pull * (predicted.mean() - predicted) + shift
    return distorted


def view(shift: float, scatter: float, pull: float, large: str, sign: str) -> Scene:
    actual, predicted = claims(shift, scatter, pull, large)
    reach = next(size for size in (4, 8, 16) if 1000 * size >= np.abs(actual - predicted).max())
    scale = Scale(1000, " ($ thousands)", [0, 5, 10, 15], reach, "${:,.0f}")
    said = [_bias(actual, predicted, sign, scale)]
    if large == "One":
        said.append("The large claim affects RMSE the most and barely affects the medians.")
    if round(metrics.r_squared(actual, predicted) or 0, 3) < 0:
        said.append("R² is negative, so predicting the mean for every claim would do better.")
    elif pull >= 0.3:
        said.append("The predictions vary too little, so the residuals show a pattern.")
    shapes = _shapes(actual, predicted, sign, scale, f"{CLAIMS} made-up claims", "a")
    return Scene(shapes, " ".join(said), PANELS)


def _shapes(
    actual: Floats, predicted: Floats, sign: str, scale: Scale, title: str, color: Color
) -> list[Shape]:
    convention = CONVENTIONS[sign]
    errors = actual - predicted if convention == "actual - predicted" else predicted - actual
    bias = metrics.mean_error(actual, predicted, convention=convention)
    median = metrics.median_error(actual, predicted, convention=convention)
    unit, units, span = scale.unit, scale.unit_name, (scale.ticks[0], scale.ticks[-1])
    fit = Plot(60, 40, 230, 290, span, span)
    residuals = Plot(362, 40, 210, 290, span, (-scale.reach, scale.reach))
    rows = [
        ("Mean error (bias)", scale.written(bias, signed=True)),
        ("Median error", scale.written(median, signed=True)),
        ("MAE", scale.written(metrics.mae(actual, predicted))),
        ("Median absolute", scale.written(metrics.median_absolute_error(actual, predicted))),
        ("RMSE", scale.written(metrics.rmse(actual, predicted))),
        ("R²", number(metrics.r_squared(actual, predicted))),
    ]
    return [
        fit.title("Actual versus predicted"),
        *fit.x_axis(scale.ticks, label=f"Predicted{units}"),
        *fit.y_axis(scale.ticks, label=f"Actual{units}"),
        fit.line(fit.xlim, fit.ylim, "muted", 1.5),
        Label(fit.right - 22, fit.top + 12, "perfect", "muted", "end", 11),
        *fit.cloud(predicted / unit, actual / unit, color),
        residuals.title("Residuals"),
        *residuals.x_axis(scale.ticks, label=f"Predicted{units}"),
        *residuals.y_axis([scale.reach * i / 2 for i in range(-2, 3)], "{:+g}", f"{sign}{units}"),
        residuals.line(residuals.xlim, [0, 0], "muted", 1.5),
        *residuals.cloud(predicted / unit, errors / unit, color),
        residuals.line(residuals.xlim, [bias / unit] * 2, "accent", dashed=True),
        Label(
            residuals.right, residuals.y(bias / unit) - 10, "mean", "accent", "end", 11, bold=True
        ),
        Label(600, 24, title, size=13, bold=True),
        *table(600, 40, [(788, "ink")], rows, pitch=48),
    ]


def _bias(actual: Floats, predicted: Floats, sign: str, scale: Scale) -> str:
    bias = scale.written(metrics.mean_error(actual, predicted, convention=CONVENTIONS[sign]), True)
    if bias == scale.written(0):
        return (
            f"The mean error is {bias}. Errors can cancel, so this says nothing about their size."
        )
    direction = "high" if predicted.mean() > actual.mean() else "low"
    return (
        f"On average, the predictions are too {direction}. With error as {sign.lower()}, "
        f"the mean error is {bias}."
    )


def own(cases: OwnCases) -> Preset:
    names = tuple(models_of(cases.predictions))
    size = min(metrics.rmse(cases.actual, predicted) for predicted in cases.predictions)
    step = round_ticks(0, size, 20)[1]
    controls: tuple[Control, ...] = (
        Slider("shift", SHIFT, 0, tuple(step * i for i in range(-20, 21)), "{:+,.10g}"),
        PULL,
        *([Selector("model", "Model", "A", names)] if len(names) > 1 else []),
        SIGN,
    )
    return Preset(OWN, cases.caption, controls, partial(_own_view, cases, form_for(size, 5)))


def _own_view(
    cases: OwnCases, form: str, shift: float, pull: float, sign: str, model: str = "A"
) -> Scene:
    actual, names = cases.actual, models_of(cases.predictions)
    predicted = _distorted(cases.predictions[list(names).index(model)], shift, pull)
    low, high = min(actual.min(), predicted.min()), max(actual.max(), predicted.max())
    unit = next((unit for unit in UNITS if max(-low, high) >= unit), 1)
    reach = round_ticks(0, np.abs(actual - predicted).max() / unit, 2)[-1]
    scale = Scale(unit, UNITS[unit], round_ticks(low / unit, high / unit, 5), reach, form)
    title = f"Model {model}{', distorted' if shift or pull else ''}"
    shapes = _shapes(actual, predicted, sign, scale, title, names[model])
    said = [cases.caption, _bias(actual, predicted, sign, scale)]
    if len(actual) > MOST_POINTS:
        said.append("A dot with a stronger color stands for more cases.")
    return Scene(shapes, " ".join(said), PANELS)


SHIFT = "Shift every prediction"
PULL = Slider("pull", "Pull toward the average", 0, steps(0, 1, 0.1), "{:.0%}")
SIGN = Selector("sign", "Error is", "Actual − predicted", tuple(CONVENTIONS))
CONTROLS = (
    Slider("shift", SHIFT, 0, steps(-2500, 2500, 250), "${:,.0f}"),
    Slider("scatter", "Scatter", 800, steps(0, 1200, 100), "${:,.0f}"),
    PULL,
    Selector("large", "Very large claim", "None", ("None", "One")),
    SIGN,
)

LAB = Lab(
    "estimates",
    "Estimates lab",
    (Preset("claims", "Claims", CONTROLS, view),),
    OwnData("rmse", own),
)
