"""What a penalty does to the coefficients, and to bias and variance. Each model is a real fit."""

from dataclasses import dataclass
from functools import cache, lru_cache

import numpy as np

from grader.course.labs.charts import Plot, legend, number, table
from grader.course.labs.lab import Button, Lab, Preset, Selector, Slider
from grader.course.labs.scene import Box, Label, Line, Scene, Shape
from grader.metrics.inputs import Floats

# The predictors are independent, with mean 0 and variance 1, and there is no intercept.
TRUTHS = {
    "3 strong predictors": (2.0, -1.5, 1.0, 0, 0, 0, 0, 0, 0, 0),
    "10 weak predictors": (0.7, -0.7, 0.6, -0.6, 0.6, 0.5, -0.5, 0.5, -0.4, 0.4),
}
PREDICTORS, ROWS, SAMPLES = 10, 30, 60
NOISE = 2.0  # its standard deviation
ALPHAS = {"Lasso": 1.0, "Elastic net": 0.5, "Ridge": 0.0}
LAMBDAS = (0.01, 0.02, 0.03, 0.05, 0.1, 0.15, 0.2, 0.3, 0.5, 0.7, 1, 1.5, 2, 3, 5, 10)
SWEEPS = 60
TOP = 12  # of the error axis
NEARLY_BEST = 1.02


@cache
def samples(truth: str) -> tuple[Floats, Floats]:
    """The predictors and the target of each training set."""
    random = np.random.RandomState(0)
    x = random.normal(size=(SAMPLES, ROWS, PREDICTORS))
    return x, x @ TRUTHS[truth] + random.normal(0, NOISE, (SAMPLES, ROWS))


@dataclass(frozen=True)
class Refits:
    """`coefficients` is by training set, lambda and predictor. The errors are by lambda."""

    coefficients: Floats
    squared_bias: Floats
    variance: Floats

    @property
    def expected(self) -> Floats:
        return self.squared_bias + self.variance + NOISE**2


@lru_cache(maxsize=6)
def refits(truth: str, alpha: float) -> Refits:
    """glmnet's objective, by coordinate descent on every training set and lambda at once."""
    x, y = samples(truth)
    gram, reach = x.transpose(0, 2, 1) @ x / ROWS, (y[:, None] @ x)[:, 0] / ROWS
    lasso, ridge = alpha * np.array(LAMBDAS), (1 - alpha) * np.array(LAMBDAS)
    found = np.zeros((SAMPLES, len(LAMBDAS), PREDICTORS))
    for at in list(range(PREDICTORS)) * SWEEPS:
        found[..., at] = 0
        pull = reach[:, at, None] - (found @ gram[:, at, :, None])[..., 0]
        found[..., at] = (pull - pull.clip(-lasso, lasso)) / (gram[:, at, at, None] + ridge)
    # With such predictors, an error in the coefficients adds its square to the expected error.
    squared_bias = ((found.mean(axis=0) - TRUTHS[truth]) ** 2).sum(axis=1)
    return Refits(found, squared_bias, found.var(axis=0).sum(axis=1))


def view(penalty: float, method: str, truth: str, draw: int) -> Scene:
    fits, at = refits(truth, ALPHAS[method]), LAMBDAS.index(penalty)
    shown, best = fits.coefficients[draw % SAMPLES, at], int(fits.expected.argmin())
    if fits.expected[at] <= NEARLY_BEST * fits.expected[best]:
        lesson = "This lambda is at or near the best."
    else:
        lesson = f"This lambda {'leaves too much variance' if at < best else 'adds too much bias'}."
    return Scene(
        [*_coefficients(shown, TRUTHS[truth]), *_errors(fits, at)],
        f"With a lambda of {penalty:g}, {np.count_nonzero(shown == 0)} of the {PREDICTORS} "
        f"coefficients equal zero here. Over {SAMPLES} training sets, expected squared error is "
        f"lowest, at {fits.expected[best]:.2f}, when lambda is {LAMBDAS[best]:g}. {lesson}",
    )


def _coefficients(fitted: Floats, true: tuple[float, ...]) -> list[Shape]:
    plot = Plot(66, 40, 314, 290, (0.4, PREDICTORS + 0.6), (-3, 3))
    shapes: list[Shape] = [
        *legend(plot.right, plot.top - 16, {"Fitted": "a", "True": "ink"}),
        *plot.x_axis(range(1, PREDICTORS + 1), label="Predictor"),
        *plot.y_axis(range(-3, 4), label="Coefficient"),
    ]
    for place, (value, aim) in enumerate(zip(fitted, true, strict=True), start=1):
        x, (top, bottom) = plot.x(place), sorted((plot.y(0), plot.y(value)))
        shapes.append(Box(x - 8, top, 16, bottom - top, "a"))
        shapes.append(Line([x - 13, x + 13], [plot.y(aim)] * 2, "ink", 2, dashed=True))
        if value == 0:
            shapes.append(Label(x, plot.y(0) + 13, "0", "a", "middle", bold=True))
    return shapes


def _errors(fits: Refits, at: int) -> list[Shape]:
    plot = Plot(470, 40, 310, 200, (LAMBDAS[0], LAMBDAS[-1]), (0, TOP), log_x=True)
    rows = [
        ("Bias squared", number(fits.squared_bias[at], "{:.2f}")),
        ("+ Variance", number(fits.variance[at], "{:.2f}")),
        ("+ Irreducible error", number(NOISE**2, "{:.2f}")),
        ("= Expected squared error", number(fits.expected[at], "{:.2f}")),
    ]
    return [
        *legend(plot.right, plot.top - 16, {"Bias²": "a", "Variance": "b", "Total": "ink"}),
        *plot.x_axis((0.01, 0.1, 1, 10), label="Lambda (log scale)"),
        *plot.y_axis(range(0, TOP + 1, 4), label="Squared error"),
        *plot.pair([(LAMBDAS, fits.squared_bias), (LAMBDAS, fits.variance)]),
        plot.line(LAMBDAS, fits.expected, "ink", 2.5),
        *plot.cursor("penalty", LAMBDAS[at]),
        *plot.marker(LAMBDAS[at], fits.expected[at], "ink"),
        *table(470, 284, [(780, "ink")], rows, pitch=23),
    ]


CONTROLS = (
    Slider("penalty", "Lambda", 0.02, LAMBDAS),
    Selector("method", "Method", "Lasso", tuple(ALPHAS)),
    Selector("truth", "The truth", next(iter(TRUTHS)), tuple(TRUTHS)),
    Button("draw", "Draw another sample"),
)

LAB = Lab("choosing", "Penalty lab", (Preset("coefficients", "Coefficients", CONTROLS, view),))
