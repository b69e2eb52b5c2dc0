"""What more trees do to a boosted model, and to a random forest. Both are really fitted."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from grader.course.labs.charts import Plot, dollars, legend, table
from grader.course.labs.lab import Button, Lab, Preset, Slider
from grader.course.labs.scene import Color, Scene, Shape
from grader.marking.names import count
from grader.metrics.inputs import Floats

AGES = (18, 82)
GRID = np.linspace(*AGES, 257)
CASES, TEST_CASES, FOLDS = 80, 1000, 5
NOISE = 400
RATES = (0.01, 0.03, 0.1, 0.3, 1.0)
TREES = (1, 2, 3, 5, 7, 10, 15, 20, 30, 50, 70, 100, 150, 200, 300, 500, 700, 1000)
COUNTS = np.arange(1, TREES[-1] + 1)
STOPS = np.array(TREES) - 1
ERRORS = (0, 800)  # the range of the error axis
NEARLY_BEST = 1.02
SHOWN = np.unique(np.geomspace(1, TREES[-1], 150).round().astype(int))
COLORS: dict[str, Color] = {
    "Cross-validation": "b",
    "Out-of-bag": "b",
    "Test": "a",
    "Training": "muted",
}


def claims(draw: int) -> tuple[Floats, Floats, Floats, Floats]:
    """The training claims' ages, in order, and their costs. Then the same for the test claims."""
    random = np.random.RandomState(draw)
    ages = random.uniform(*AGES, CASES + TEST_CASES)
    ages[:CASES].sort()
    mean = 1500 + 2000 * np.exp((AGES[0] - ages) / 9) + 900 * ((ages - 40) / 42) ** 2
    costs = mean + random.normal(0, NOISE, len(ages))
    return ages[:CASES], costs[:CASES], ages[CASES:], costs[CASES:]


@dataclass(frozen=True)
class Growth:
    """A model as trees are added.

    `curves` holds the predictions along GRID for each number in TREES. `errors` holds each kind of
    RMSE with 1 tree, 2 trees, and so on.
    """

    curves: Floats
    errors: dict[str, Floats]


def _rmse(errors: Floats) -> Floats:
    """Of each row, leaving out the claims that have no prediction yet."""
    found: Floats = np.sqrt(np.nanmean(errors**2, axis=-1))
    return found


def _nearest(known: Floats, ages: Floats) -> np.ndarray:
    """A tree splits halfway between two known ages, so a new age goes with the nearest one."""
    return np.searchsorted((known[1:] + known[:-1]) / 2, ages)


@lru_cache(maxsize=16)
def boosted(rate: float, draw: int) -> Growth:
    """Trees of one split, each fitted to the residuals. The folds' squared errors are pooled."""
    ages, costs, _, _ = claims(draw)
    fold = np.arange(CASES) % FOLDS
    # The six fits run side by side: one without each fold, and the last with every claim.
    used = fold != np.arange(FOLDS + 1)[:, None]
    left, total = used.cumsum(axis=1), used.sum(axis=1, keepdims=True)
    allowed = used & (left < total)
    weight = allowed * total / np.maximum(left * (total - left), 1)
    now = np.tile((used @ costs)[:, None] / total, CASES)
    fits, places, history = np.arange(FOLDS + 1), np.arange(CASES), []
    for _ in range(TREES[-1]):
        # The residuals add up to 0, so the sum on the left of a split decides its gain.
        sums = ((costs - now) * used).cumsum(axis=1)
        split = (sums**2 * weight).argmax(axis=1)
        gained, size = sums[fits, split, None], left[fits, split, None]
        now = now + rate * gained / np.where(places <= split[:, None], size, size - total)
        history.append(now)
    stages, twin = np.array(history), np.empty(CASES, dtype=int)
    for each in range(FOLDS):
        twin[fold == each] = places[used[each]][_nearest(ages[used[each]], ages[fold == each])]
    fitted, held_out = stages[:, -1], stages[:, fold, twin]
    errors = {"Cross-validation": _rmse(held_out - costs), "Training": _rmse(fitted - costs)}
    return Growth(fitted[STOPS][:, _nearest(ages, GRID)], errors)


def bootstrap_samples(draw: int) -> np.ndarray:
    return np.random.RandomState([1, draw]).randint(CASES, size=(TREES[-1], CASES))


@lru_cache(maxsize=4)
def forest(draw: int) -> Growth:
    """With one predictor, a fully grown tree predicts the cost of the nearest claim that it saw."""
    ages, costs, test_ages, test_costs = claims(draw)
    seen = np.zeros((TREES[-1], CASES), dtype=bool)
    np.put_along_axis(seen, bootstrap_samples(draw), True, axis=1)
    # Each tree's prediction for the training claims, the test claims and the grid, side by side.
    wanted = np.concatenate([ages, test_ages, GRID])
    each = np.array([costs[bag][_nearest(ages[bag], wanted)] for bag in seen])
    fitted, new, curves = np.hsplit(each.cumsum(axis=0) / COUNTS[:, None], [CASES, -len(GRID)])
    unseen = (~seen).cumsum(axis=0)
    out_of_bag = (each[:, :CASES] * ~seen).cumsum(axis=0) / np.where(unseen, unseen, np.nan)
    errors = {
        "Out-of-bag": _rmse(out_of_bag - costs),
        "Test": _rmse(new - test_costs),
        "Training": _rmse(fitted - costs),
    }
    return Growth(curves[STOPS], errors)


def _picture(model: Growth, trees: int, draw: int) -> list[Shape]:
    ages, costs, _, _ = claims(draw)
    fit = Plot(76, 40, 304, 290, AGES, (0, 5000))
    plot = Plot(470, 40, 310, 215, (1, TREES[-1]), ERRORS, log_x=True)
    colors = {name: COLORS[name] for name in model.errors}
    shapes: list[Shape] = [
        fit.title(f"The model with {count(trees, 'tree')}"),
        *fit.x_axis((20, 40, 60, 80), label="Driver's age"),
        *fit.y_axis(range(0, 5001, 1000), "${:,.0f}", "Claim cost"),
        fit.dots(ages, costs, "muted", 3, 0.7),
        fit.line(GRID, model.curves[TREES.index(trees)], "a", 2.5),
        *legend(plot.right, plot.top - 16, colors),
        *plot.x_axis((1, 10, 100, 1000), label="Number of trees (log scale)"),
        *plot.y_axis(range(0, ERRORS[1] + 1, 200), "${:,.0f}", "RMSE"),
    ]
    for place, (name, errors) in enumerate(model.errors.items()):
        shapes.append(plot.line(SHOWN, errors[SHOWN - 1], colors[name], 2.5, dashed=place == 1))
    shapes += plot.cursor("trees", trees)
    for name, errors in model.errors.items():
        shapes += plot.marker(trees, errors[trees - 1], colors[name])
    rows = [(f"{name} RMSE", dollars(errors[trees - 1])) for name, errors in model.errors.items()]
    return shapes + table(470, 300, [(780, "ink")], rows)


def boosting_view(trees: int, rate: float, draw: int) -> Scene:
    model = boosted(rate, draw)
    errors = model.errors["Cross-validation"]
    best = int(errors.argmin()) + 1
    if errors[trees - 1] <= NEARLY_BEST * errors.min():
        lesson = "is at or near the lowest error"
    else:
        lesson = "underfits" if trees < best else "overfits"
    more = ", and may fall further with more" if best > 0.95 * TREES[-1] else ""
    return Scene(
        _picture(model, trees, draw),
        f"At a learning rate of {rate:g}, cross-validation RMSE is lowest, at "
        f"{dollars(errors.min())}, with {count(best, 'tree')}{more}. The model with "
        f"{count(trees, 'tree')} {lesson}.",
    )


def forest_view(trees: int, draw: int) -> Scene:
    model = forest(draw)
    out_of_bag, test, training = (errors[trees - 1] for errors in model.errors.values())
    return Scene(
        _picture(model, trees, draw),
        f"With {count(trees, 'tree')}, the forest's RMSE is {dollars(training)} on its own "
        f"training claims, {dollars(out_of_bag)} out-of-bag, and {dollars(test)} on "
        f"{TEST_CASES:,} new claims. With one predictor, every split has to use it.",
    )


ANOTHER = Button("draw", "Draw another sample")
BOOSTING = (Slider("trees", "Trees", 10, TREES), Slider("rate", "Learning rate", 0.1, RATES))
FOREST = (Slider("trees", "Trees", 2, TREES),)
LAB = Lab(
    "tuning",
    "More trees lab",
    (
        Preset("boosting", "Boosting", (*BOOSTING, ANOTHER), boosting_view),
        Preset("forest", "Random forest", (*FOREST, ANOTHER), forest_view),
    ),
)
