"""Choose a threshold for the case study's two models, on its validation data."""

from functools import cache

import numpy as np

from grader import data
from grader.course.labs import classifiers
from grader.course.labs.charts import MODELS, Plot, dollars, legend, lower, number, round_ticks
from grader.course.labs.classifiers import Scored
from grader.course.labs.lab import Lab, Preset, Slider, steps
from grader.course.labs.scene import Label, Scene, Shape
from grader.metrics import Confusion
from grader.metrics.inputs import Floats

THRESHOLDS = steps(0.02, 0.5, 0.01)
NAMES = {"A": "GLM", "B": "Forest"}


@cache
def counts(name: str) -> list[Confusion]:
    """A model's confusion matrix at each of THRESHOLDS."""
    stored = data.predictions("validation")
    model = Scored(stored["admitted"] == 1, stored[f"{name.lower()}_admission"])
    return [model.at(threshold) for threshold in THRESHOLDS]


def view(threshold: float, missed: float, alarm: float) -> Scene:
    at = THRESHOLDS.index(threshold)
    costs = [
        np.array([c.cost(fn=missed, fp=alarm) for c in counts(name)]) for name in NAMES.values()
    ]
    ticks = round_ticks(np.min(costs), np.max(costs))
    plot = Plot(88, 40, 296, 296, (0, THRESHOLDS[-1]), (ticks[0], ticks[-1]))
    shapes: list[Shape] = [
        plot.title("Total cost"),
        *legend(plot.right, plot.top - 16, {NAMES[key]: color for key, color in MODELS.items()}),
        *plot.x_axis(steps(0, 0.5, 0.1), "{:.1f}", "Threshold (▲ shows the lowest cost)"),
        *plot.y_axis(ticks, "${:,.0f}"),
        *plot.pair([(THRESHOLDS, cost) for cost in costs]),
        *plot.cursor("threshold", threshold),
    ]
    for row, (key, color) in enumerate(MODELS.items()):
        cost, now, cells = costs[row], counts(NAMES[key])[at], Plot(478, 44 + 184 * row, 204, 112)
        cheapest = plot.x(THRESHOLDS[_cheapest(cost)]), plot.y(cost.min()) + 8
        shapes += [
            Label(*cheapest, "▲", color, "middle", 11),
            *plot.marker(threshold, cost[at], color),
            Label(410, cells.top - 24, NAMES[key], color, size=14, bold=True),
            Label(cells.left - 6, cells.y(0.75), "Admitted", anchor="end"),
            Label(cells.left - 6, cells.y(0.25), "Not", anchor="end"),
            *classifiers.matrix_heading(cells, ("Admitted", "Not")),
            *classifiers.matrix(cells, now),
            Label(788, cells.top - 11, dollars(cost[at]), color, "end", 14, bold=True),
        ]
        for line, (name, figure) in enumerate(classifiers.rates(now)):
            y = cells.top + 9 + 31 * line
            shapes.append(Label(788, y, name, "muted", "end", 11))
            shapes.append(Label(788, y + 13, figure, anchor="end", bold=True))
    return Scene(shapes, _sentence(at, costs))


def _cheapest(cost: Floats) -> int:
    """Of equally cheap thresholds, the highest, as `metrics.best_threshold` has it."""
    return int(np.flatnonzero(cost == cost.min())[-1])


def _sentence(at: int, costs: list[Floats]) -> str:
    glm, forest = (counts(name)[at] for name in NAMES.values())
    if glm.tp + glm.fp + forest.tp + forest.fp == 0:
        now = (
            f"neither model flags anyone. Accuracy is {number(glm.accuracy)}, but every admission "
            f"is missed, at a cost of {dollars(costs[0][at])}"
        )
    elif cheaper := lower(costs[0][at], costs[1][at]):
        name = "GLM" if cheaper == "A" else "forest"
        now = f"the {name} costs {dollars(abs(costs[0][at] - costs[1][at]))} less"
    else:
        now = f"both models cost {dollars(costs[0][at])}"
    best = [f"{THRESHOLDS[_cheapest(cost)]:.2f} ({dollars(cost.min())})" for cost in costs]
    return (
        f"On {glm.n:,} validation cases, at a threshold of {THRESHOLDS[at]:.2f}, {now}. "
        f"The GLM's cost is lowest at {best[0]}, and the forest's at {best[1]}."
    )


CONTROLS = (
    Slider("missed", "Cost of a missed admission", 900, steps(100, 3000, 100), "${:,.0f}"),
    Slider("alarm", "Cost of a false positive", 100, steps(25, 500, 25), "${:,.0f}"),
    Slider("threshold", "Threshold (cutoff)", 0.5, THRESHOLDS, "{:.2f}"),
)

LAB = Lab("case", "Case study lab", (Preset("validation", "Validation", CONTROLS, view),))
