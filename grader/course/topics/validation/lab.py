"""Training, cross-validation and test error, as a curve is given more freedom to bend."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from numpy.polynomial import Legendre

from grader import metrics
from grader.course.labs.charts import Plot, dollars, legend, table
from grader.course.labs.lab import Button, Lab, Preset, Selector, Slider
from grader.course.labs.scene import Label, Scene, Shape
from grader.metrics.inputs import Floats

AGES = (18, 82)
DEGREES = tuple(range(1, 13))
SIZES = (30, 40, 60, 100, 200, 500)
FOLDS = 5
TEST_CASES = 2000
NOISE = 400
FIRST_SEED = 67  # it overfits about as much as the median sample; the button gives unchosen ones
TOP = 1000  # of the error axis
NEARLY_BEST = 1.03
NO_FOLD = "No fold"


def claims(draw: int) -> tuple[Floats, Floats]:
    """Drivers' ages and claim costs. The test set is the last TEST_CASES, whatever the size."""
    random = np.random.RandomState(FIRST_SEED + draw)
    ages = random.uniform(*AGES, SIZES[-1] + TEST_CASES)
    mean = 1500 + 2000 * np.exp((AGES[0] - ages) / 9) + 900 * ((ages - 40) / 42) ** 2
    return ages, mean + random.normal(0, NOISE, len(ages))


def fitted(ages: Floats, costs: Floats, degree: int) -> Legendre:
    """Least squares. This basis keeps high degrees accurate, and gives the same polynomial."""
    curve: Legendre = Legendre.fit(ages, costs, degree, domain=AGES)
    return curve


@dataclass(frozen=True)
class FitErrors:
    """One model's RMSEs."""

    training: float
    test: float
    folds: tuple[float, ...]

    @property
    def cross_validation(self) -> float:
        return float(np.mean(self.folds))


@lru_cache(maxsize=8)
def errors(size: int, draw: int) -> dict[int, FitErrors]:
    every_age, every_cost = claims(draw)
    ages, costs, found = every_age[:size], every_cost[:size], {}
    held_out = [np.arange(size) % FOLDS == fold for fold in range(FOLDS)]
    for degree in DEGREES:
        curve = fitted(ages, costs, degree)
        found[degree] = FitErrors(
            metrics.rmse(costs, curve(ages)),
            metrics.rmse(every_cost[-TEST_CASES:], curve(every_age[-TEST_CASES:])),
            tuple(
                metrics.rmse(costs[out], fitted(ages[~out], costs[~out], degree)(ages[out]))
                for out in held_out
            ),
        )
    return found


def view(degree: int, size: int, fold: str, draw: int) -> Scene:
    found = errors(size, draw)
    shapes = [*_fit(degree, size, fold, draw), *_curves(found, degree)]
    now = found[degree]
    rows = [
        ("Training RMSE", _amount(now.training)),
        ("Cross-validation RMSE", _amount(now.cross_validation)),
        ("Test RMSE", _amount(now.test)),
    ]
    shapes += table(470, 300, [(780, "ink")], rows)
    shapes.append(Label(20, 312, "RMSE on each held-out fold", "muted"))
    for place, error in enumerate(now.folds):
        x, chosen = 50 + 76 * place, fold == str(place + 1)
        shapes.append(Label(x, 338, f"Fold {place + 1}", "b" if chosen else "muted", "middle"))
        shapes.append(Label(x, 360, _amount(error), "b" if chosen else "ink", "middle", bold=True))
    return Scene(shapes, _sentence(found, degree, size, fold))


def _amount(error: float) -> str:
    return dollars(error) if error < 100_000 else "$100,000+"


def _fit(degree: int, size: int, fold: str, draw: int) -> list[Shape]:
    ages, costs = (values[:size] for values in claims(draw))
    out = np.arange(size) % FOLDS == (-1 if fold == NO_FOLD else int(fold) - 1)
    plot, grid = Plot(76, 40, 304, 215, AGES, (0, 5000)), np.linspace(*AGES, 200)
    radius = 3 if size <= 100 else 2
    return [
        plot.title("The fitted curve" + ("" if fold == NO_FOLD else f", without fold {fold}")),
        *plot.x_axis((20, 40, 60, 80), label="Driver's age"),
        *plot.y_axis(range(0, 5001, 1000), "${:,.0f}", "Claim cost"),
        plot.dots(ages[~out], costs[~out], "muted", radius, 0.7),
        plot.line(grid, fitted(ages[~out], costs[~out], degree)(grid), "a", 2.5),
        plot.dots(ages[out], costs[out], "b", radius + 2),
    ]


def _curves(found: dict[int, FitErrors], degree: int) -> list[Shape]:
    plot, now = Plot(470, 40, 310, 215, (DEGREES[0], DEGREES[-1]), (0, TOP)), found[degree]
    each = found.values()
    return [
        *legend(
            plot.right, plot.top - 16, {"Test": "a", "Cross-validation": "b", "Training": "muted"}
        ),
        *plot.x_axis((1, 3, 5, 7, 9, 11), label="Complexity (degree of the polynomial)"),
        *plot.y_axis(range(0, TOP + 1, 250), "${:,.0f}", "RMSE"),
        plot.line(DEGREES, [one.training for one in each], "muted", 2.5),
        *plot.pair(
            [
                (DEGREES, [one.test for one in each]),
                (DEGREES, [one.cross_validation for one in each]),
            ]
        ),
        *plot.cursor("degree", degree),
        *plot.marker(degree, now.training, "muted"),
        *plot.marker(degree, now.cross_validation, "b"),
        *plot.marker(degree, now.test, "a"),
    ]


def _sentence(found: dict[int, FitErrors], degree: int, size: int, fold: str) -> str:
    best = min(found, key=lambda each: found[each].test)
    picked = min(found, key=lambda each: found[each].cross_validation)
    now = found[degree]
    if now.test <= NEARLY_BEST * found[best].test:
        lesson = "is at or near the lowest test error"
    else:
        lesson = "underfits" if degree < best else "overfits"
    held = "" if fold == NO_FOLD else f" The large dots are fold {fold}, which this fit never saw."
    off = f" Errors above {dollars(TOP)} are drawn at the top edge."
    return (
        f"Fitted to {size} made-up claims, degree {degree} {lesson}. Cross-validation picks degree "
        f"{picked}, and test error is lowest at degree {best}.{held}"
        f"{off if max(now.test, now.cross_validation) > TOP else ''}"
    )


CONTROLS = (
    Slider("degree", "Complexity", 2, DEGREES),
    Slider("size", "Training claims", 40, SIZES),
    Selector("fold", "Hold out", NO_FOLD, (NO_FOLD, *map(str, range(1, FOLDS + 1)))),
    Button("draw", "Draw another sample"),
)

LAB = Lab("validation", "Overfitting lab", (Preset("claims", "Claims", CONTROLS, view),))
