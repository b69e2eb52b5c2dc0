"""This topic's answers, worked out apart from its code. Only the tests read them."""

from types import SimpleNamespace

import numpy as np
from sklearn.metrics import mean_squared_error

from tests.course.drawn.judged import Says, higher, lower
from tests.course.worked import Worked

CALIBRATION = {
    (0, 0): "about right",
    (1, 1): "too high in every",
    (-1, -1): "too low in every",
    (-1, 1): "low ones are too low",
    (1, -1): "low ones are too high",
}
MANY_LEVELS = ("state", "agency", "county", "occupation")
EVENT_COMES_FIRST = {"lapse": True, "claim": True, "upgrade": False, "late": False}


def height(curve, at):
    return np.interp(at, np.linspace(0, 1, len(curve)), curve)


def roc(g):
    def sensitivity(own, other):
        return Worked(
            height(own, g.limit),
            reads_the_other_curve=height(other, g.limit),
            specificity_axis_misread=height(own, 1 - g.limit),
        )

    a, b, signs = sensitivity(g.a, g.b), sensitivity(g.b, g.a), set(np.sign(np.subtract(g.a, g.b)))
    always = "neither" if {-1, 1} <= signs else "A" if 1 in signs else "B"
    return {"sensitivity_a": a, "sensitivity_b": b, "better": higher(a, b), "always": always}


def gain(g):
    a, b = height(g.a, g.depth), height(g.b, g.depth)
    return {
        "gain": Worked(a, reads_the_other_curve=b, gives_lift=a / g.depth),
        "lift": Worked(a / g.depth, gives_gain=a),
        "better": higher(a, b),
    }


def lift(g):
    a, b = height(g.a, g.depth), height(g.b, g.depth)
    found, selected = 1000 * g.rate * b, 1000 * g.depth
    return {
        "lift": Worked(found / selected / g.rate, reads_the_other_curve=a / g.depth),
        "rate": Worked(found / selected, gives_gain=b),
        "better": higher(a, b),
    }


def calibration(g):
    too_high = np.subtract(g.predicted, g.observed)[[0, -1]]
    ends = tuple(np.sign(too_high) * (abs(too_high) > 0.025))
    observed = Worked(g.observed[-1], predicted_read_as_actual=g.predicted[-1])
    return {"observed": observed, "pattern": Says(CALIBRATION[ends])}


def quantiles(g):
    misses = (
        mean_squared_error(g.actual_a, g.predicted_a),
        mean_squared_error(g.actual_b, g.predicted_b),
    )
    return {"separates": higher(np.var(g.actual_a), np.var(g.actual_b)), "tracks": lower(*misses)}


def double_lift(g):
    top = higher(g.a[-1] / g.b[-1], g.a[0] / g.b[0])
    better = lower(mean_squared_error(g.actual, g.a), mean_squared_error(g.actual, g.b))
    return {"last_group": Says(f"Model {top} predicts"), "better": better}


def importance(g):
    factors = [n for n, name in enumerate(g.predictors) if name in MANY_LEVELS]
    return {
        "top": "abcdefgh"[np.argmax(g.accuracy)],
        "overrated": "abcdefgh"[min(factors, key=lambda n: g.accuracy[n])],
        "supported": Says(f"Shuffling {g.predictors[np.argsort(g.accuracy)[-2]]} hurts"),
    }


def dependence(g):
    first_class_rises = g.heights[g.end] > g.heights[g.start]
    direction = "rises" if first_class_rises == EVENT_COMES_FIRST[g.outcome] else "falls"
    return {"direction": direction, "supported": Says("model's output")}


# The chapter's graphs, as read from the page.
FRAUD = SimpleNamespace(
    a=[round(1 - (1 - n / 10) ** 3.5, 3) for n in range(11)],
    b=[round((n / 10) ** (1 / 3.3), 3) for n in range(11)],
    limit=0.1,
)
QUESTIONS = {
    "fraud-roc-curves": roc(FRAUD),
    "flood-gain-chart": {
        "gain": Worked(0.8, reads_the_other_curve=0.7, gives_lift=2),
        "lift": Worked(2, gives_gain=0.8),
        "better": "A",
    },
    "readmission-calibration": {
        "observed": Worked(0.4, predicted_read_as_actual=0.55),
        "pattern": "d",
    },
    "reserving-double-lift": {"last_group": "d", "better": "A"},
    "lapse-importance": {"top": "e", "overrated": "b", "supported": "c"},
    "coverage-by-age": {"direction": "rises", "supported": "d"},
}
TYPES = {
    "two-roc-curves": roc,
    "two-gain-curves": gain,
    "two-lift-curves": lift,
    "reading-a-calibration-plot": calibration,
    "two-quantile-plots": quantiles,
    "reading-a-double-lift-chart": double_lift,
    "reading-importance-plots": importance,
    "reading-partial-dependence": dependence,
}
_PLOTTED = "a b actual predicted observed actual_a actual_b predicted_a predicted_b accuracy gini"
NOT_SHOWN = dict.fromkeys(
    TYPES, (*_PLOTTED.split(), "heights", "start", "end", "limit", "depth", "rate", "proc")
)
