"""What each measure rewards: which model among many, and which single prediction."""

from collections.abc import Mapping
from functools import cache, lru_cache

import numpy as np

from grader import data, metrics
from grader.course.labs.charts import Plot, legend, number, round_ticks, table
from grader.course.labs.lab import Button, Lab, Preset, Slider, steps
from grader.course.labs.scene import Color, Label, Scene, Shape
from grader.metrics.inputs import Floats

EFFECTS = (0.4, 0.25, 0.15, 0.08)  # on the log of the claim rate; later predictors have none
PREDICTORS = tuple(range(13))
SIZES = (100, 200, 500, 1000, 2000, 5000)
TEST_CASES = 5000
NEWTON_STEPS = 8
TOP = 40  # of the axis that shows how far a measure is above its lowest value
CONSTANTS = steps(0.8, 6, 0.1)
COLORS: tuple[Color, ...] = ("a", "b", "muted")


def policies(draw: int) -> tuple[Floats, Floats]:
    """An intercept and predictors, and claim counts. The last TEST_CASES are the test set."""
    random, count = np.random.RandomState(draw), SIZES[-1] + TEST_CASES
    x = np.column_stack([np.ones(count), random.normal(size=(count, PREDICTORS[-1]))])
    return x, random.poisson(np.exp(x[:, : len(EFFECTS) + 1] @ (-0.3, *EFFECTS))).astype(float)


def poisson_fit(x: Floats, y: Floats) -> Floats:
    """The coefficients of a Poisson GLM with a log link, by Newton's method."""
    coefficients = np.zeros(x.shape[1])
    for _ in range(NEWTON_STEPS):
        mu = np.exp(x @ coefficients)
        coefficients += np.linalg.solve((x.T * mu) @ x, x.T @ (y - mu))
    return coefficients


@lru_cache(maxsize=8)
def measures(size: int, draw: int) -> dict[str, Floats]:
    """Each measure, for each number of predictors."""
    x, y = policies(draw)
    log_factorials = np.log(np.arange(y.max() + 1).clip(1)).cumsum()[y[:size].astype(int)]
    rows = []
    for parameters in np.add(PREDICTORS, 1):
        mu = np.exp(x[:, :parameters] @ poisson_fit(x[:size, :parameters], y[:size]))
        fit = -2 * np.sum(y[:size] * np.log(mu[:size]) - mu[:size] - log_factorials)
        rows.append(
            (
                fit + 2 * parameters,
                fit + np.log(size) * parameters,
                size * metrics.poisson_deviance(y[:size], mu[:size]),
                metrics.poisson_deviance(y[-TEST_CASES:], mu[-TEST_CASES:]),
            )
        )
    names = ("AIC", "BIC", "Training deviance", "Mean test deviance")
    return dict(zip(names, np.transpose(rows), strict=True))


def _three_curves(
    plot: Plot, setting: str, stops: tuple[float, ...], now: float, curves: Mapping[str, Floats]
) -> list[Shape]:
    """Each with a marker at its lowest point."""
    shapes = legend(plot.right, plot.top - 16, dict(zip(curves, COLORS, strict=True)))
    for place, (values, color) in enumerate(zip(curves.values(), COLORS, strict=True)):
        shapes.append(plot.line(stops, values, color, 2.5, dashed=place == 1))
    shapes += plot.cursor(setting, now)
    for place, (values, color) in enumerate(zip(curves.values(), COLORS, strict=True)):
        # Ever smaller, so that two at one point can both be seen.
        shapes.append(plot.dots(stops[values.argmin()], values.min(), color, 8 - 2 * place))
    return shapes


def model_view(predictors: int, size: int, draw: int) -> Scene:
    found, ends = measures(size, draw), (PREDICTORS[0], PREDICTORS[-1])
    best = {name: int(values.argmin()) for name, values in found.items()}
    *on_training, (_, test) = found.items()
    left, ticks = Plot(60, 40, 320, 270, ends, (0, TOP)), round_ticks(test.min(), test.max(), 4)
    right = Plot(470, 40, 310, 160, ends, (ticks[0], ticks[-1]))
    above = {name.replace("Training d", "D"): values - values.min() for name, values in on_training}
    rows = [
        (
            name,
            number(values[predictors], "{:.4f}" if values is test else "{:,.1f}"),
            str(best[name]),
        )
        for name, values in found.items()
    ]
    shapes = [
        *left.x_axis(PREDICTORS[::2], label="Predictors"),
        *left.y_axis(range(0, TOP + 1, 10), label="On training data: amount above the lowest"),
        *_three_curves(left, "predictors", PREDICTORS, predictors, above),
        right.title("Mean deviance on test data"),
        *right.x_axis(PREDICTORS[::2], label="Predictors"),
        *right.y_axis(ticks, "{:.2f}"),
        right.line(PREDICTORS, test, "ink", 2.5),
        *right.cursor("predictors", predictors),
        *right.marker(int(test.argmin()), test.min(), "ink"),
        *table(424, 248, [(690, "ink"), (780, "ink")], [("", "This model", "Lowest at"), *rows]),
    ]
    return Scene(shapes, _sentence(predictors, size, best))


def _sentence(predictors: int, size: int, best: Mapping[str, int]) -> str:
    extra = predictors - len(EFFECTS)
    if extra < 0:
        state = f"leaves out {-extra} of the {len(EFFECTS)} real predictors"
    else:
        state = f"has all the real predictors and {extra or 'none'} of the noise predictors"
    return (
        f"This model is fitted to {size:,} made-up policies, and {state}. Training deviance picks "
        f"{best['Training deviance']} predictors, AIC picks {best['AIC']}, and BIC picks "
        f"{best['BIC']}. Test deviance is lowest at {best['Mean test deviance']}. Amounts above "
        f"{TOP} are drawn at the top edge."
    )


@cache
def visits() -> Floats:
    members = data.members()
    return np.asarray(members["mdvis"][members["part"] == "test"], dtype=float)


@cache
def of_constants() -> dict[str, Floats]:
    y = visits()
    scores = {"MAE": metrics.mae, "RMSE": metrics.rmse, "Deviance": metrics.poisson_deviance}
    return {
        name: np.array([score(y, np.full(len(y), constant)) for constant in CONSTANTS])
        for name, score in scores.items()
    }


def constant_view(prediction: float) -> Scene:
    y, found, at = visits(), of_constants(), CONSTANTS.index(prediction)
    left, right = (
        Plot(60, 40, 320, 270, (0, 6), (2, 8)),
        Plot(470, 40, 310, 160, (-0.5, 10.5), (0, 0.4)),
    )
    shares = np.bincount(np.minimum(y, 10).astype(int)) / len(y)
    rows = [
        (name, number(values[at]), f"{CONSTANTS[values.argmin()]:.1f}")
        for name, values in found.items()
    ]
    shapes = [
        *left.x_axis(range(7), label="Visits predicted for everyone"),
        *left.y_axis(range(2, 9), label="Value of the metric"),
        *_three_curves(left, "prediction", CONSTANTS, prediction, found),
        right.title("Actual visits in a year"),
        *right.x_axis(range(0, 11, 2), label="Visits (the last bar is 10 or more)"),
        *right.y_axis((0, 0.2, 0.4), "{:.0%}"),
        *(right.line([count] * 2, [0, share], "muted", 18) for count, share in enumerate(shares)),
        Label(
            right.right - 4,
            right.top + 16,
            f"Median {np.median(y):g}, mean {y.mean():.2f}",
            anchor="end",
        ),
        *table(424, 248, [(690, "ink"), (780, "ink")], [("", "This value", "Lowest at"), *rows]),
    ]
    return Scene(
        shapes,
        f"A prediction of {prediction:.1f} for all {len(y):,} rows of the RAND test set adds up to "
        f"{prediction / y.mean():.0%} of the actual visits. MAE is lowest at the median, while "
        "RMSE and mean Poisson deviance are lowest at the mean.",
    )


MODEL_CONTROLS = (
    Slider("predictors", "Predictors", 2, PREDICTORS),
    Slider("size", "Training policies", 500, SIZES),
    Button("draw", "Draw another sample"),
)
CONSTANT_CONTROLS = (Slider("prediction", "Prediction", 4.5, CONSTANTS, "{:.1f}"),)

LAB = Lab(
    "likelihood",
    "Likelihood lab",
    (
        Preset("models", "Which model?", MODEL_CONTROLS, model_view),
        Preset("constant", "Which prediction?", CONSTANT_CONTROLS, constant_view),
    ),
)
