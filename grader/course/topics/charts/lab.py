"""Crossing ROC curves, quantile and double lift charts, and what partial dependence hides."""

from collections.abc import Sequence

import numpy as np

from grader.course.labs.charts import Plot, dollars, legend, lower, round_ticks
from grader.course.labs.lab import Button, Lab, Preset, Slider, steps
from grader.course.labs.scene import Color, Scene, Shape
from grader.course.topics.charts.examples import AGES, CITY, RURAL
from grader.course.topics.charts.rankings import roc_height
from grader.course.topics.charts.tracking import GROUPS, distance
from grader.metrics.inputs import Floats

LEFT, RIGHT, TOP, SIZE = 70, 470, 40, (310, 285)
AUC_OF_A = 0.76
EVENT_RATE = 0.1
POLICIES = 5000


def curves(limit: float, auc: float) -> Scene:
    rates, fifths = np.linspace(0, 1, 81) ** 2, steps(0, 1, 0.2)
    models = [(AUC_OF_A / (1 - AUC_OF_A), 1), (auc / (1 - auc), 0)]
    heights = [np.array([roc_height(rate, *model) for rate in rates]) for model in models]
    a, b = (roc_height(limit, *model) for model in models)
    roc, gain = Plot(LEFT, TOP, *SIZE), Plot(RIGHT, TOP, *SIZE)
    shapes: list[Shape] = []
    for plot, title, across, up, rate in (
        (roc, "ROC curves", "False positive rate", "Sensitivity", 0),
        (
            gain,
            "Gain chart",
            "Proportion of all cases selected",
            "Proportion of events captured",
            EVENT_RATE,
        ),
    ):
        shapes += [
            plot.title(title),
            *legend(plot.right, plot.top - 16, {"A": "a", "B": "b"}),
            *plot.x_axis(fifths, label=across),
            *plot.y_axis(fifths, label=up),
            plot.line((0, 1), (0, 1), "muted", 1),
            *plot.pair([(rate * each + (1 - rate) * rates, each) for each in heights]),
            *(roc.cursor("limit", limit) if plot is roc else ()),
            *plot.marker(rate * a + (1 - rate) * limit, a, "a"),
            *plot.marker(rate * b + (1 - rate) * limit, b, "b"),
        ]
    ahead = lower(-round(a, 2), -round(b, 2))
    return Scene(
        shapes,
        f"These made-up models have AUCs of {AUC_OF_A:.2f} (A) and {auc:.2f} (B). At a false "
        f"positive rate of {limit:.0%}, A finds {a:.0%} of the events and B finds {b:.0%}, so "
        f"{f'{ahead} is better there' if ahead else 'they are about equal there'}. The gain chart "
        f"assumes an event rate of {EVENT_RATE:.0%}.",
    )


def _by_fifths(order: Floats, *columns: Floats) -> list[list[float]]:
    """Each column's mean in five groups, as a multiple of its overall mean."""
    rows = np.argsort(order)
    return [(each[rows].reshape(5, -1).mean(axis=1) / each.mean()).tolist() for each in columns]


def _fifths(left: int, across: str, lines: dict[str, Sequence[float]]) -> list[Shape]:
    ticks = round_ticks(0, max(map(max, lines.values())))
    plot = Plot(left, TOP, *SIZE, (0.7, 5.3), (0, ticks[-1]))
    colors: dict[str, Color] = {"Actual": "ink", "Model B": "b", "Model A": "a"}
    shapes = [
        *legend(plot.right, plot.top - 16, {name: colors[name] for name in lines}),
        *plot.x_axis(GROUPS, label=across),
        *plot.y_axis(ticks, label="Cost relative to the average"),
    ]
    for name, values in lines.items():
        shapes.append(plot.line(GROUPS, values, colors[name], 2.5, dashed=name == "Model B"))
    return [*shapes, plot.dots(GROUPS, lines["Actual"], "ink", 5)]


def lift(weight: float, draw: int) -> Scene:
    """Model A has the first predictor only. Model B adds the second, at a weight of its own."""
    random = np.random.RandomState(draw)
    first, second = random.normal(0, [[0.45], [0.2]], (2, POLICIES))
    actual = np.exp(first + second) * random.gamma(2, 0.5, POLICIES)
    a, b = np.exp(first), np.exp(first + weight * second)
    seen, said = _by_fifths(b, actual, b)
    both, of_b, of_a = _by_fifths(b / a, actual, b, a)
    misses = [round(distance(both, each), 2) for each in (of_a, of_b)]
    closer = lower(*misses)
    return Scene(
        [
            *_fifths(
                LEFT, "Quantile plot: quintile of B's prediction", {"Actual": seen, "Model B": said}
            ),
            *_fifths(
                RIGHT,
                "Double lift chart: quintile of B / A",
                {"Actual": both, "Model B": of_b, "Model A": of_a},
            ),
        ],
        f"For {POLICIES:,} made-up policies, Model B adds a predictor that A lacks, and gives it "
        f"{weight:.0%} of its true effect. In the double lift chart, A's line is {misses[0]:.2f} "
        f"from the actual costs on average, and B's is {misses[1]:.2f}, so "
        f"{f'{closer} tracks them better' if closer else 'neither tracks them better'}.",
    )


def dependence(city: float) -> Scene:
    average = city * np.array(CITY) + (1 - city) * np.array(RURAL)
    groups, overall = (
        Plot(left + 10, TOP, 300, SIZE[1], (AGES[0], AGES[-1]), (0, 1000)) for left in (LEFT, RIGHT)
    )
    shapes = [groups.title("The model"), overall.title("Partial dependence on age")]
    change = average[-1] - average[0]
    moves = (
        f"{'rises' if change > 0 else 'falls'} by {dollars(abs(change))}"
        if round(change)
        else "is flat"
    )
    return Scene(
        [
            *shapes,
            *(
                each
                for plot in (groups, overall)
                for each in plot.x_axis(range(20, 61, 10), label="Age")
            ),
            *(
                each
                for plot in (groups, overall)
                for each in plot.y_axis(range(0, 1001, 250), "${:,.0f}", "Predicted cost")
            ),
            *legend(groups.right, groups.top - 16, {"City": "a", "Rural": "b"}),
            *groups.pair([(AGES, CITY), (AGES, RURAL)]),
            overall.line(AGES, average, "ink", 2.5),
        ],
        "In this made-up model, cost falls with age for city drivers and rises for rural ones. "
        f"With {city:.0%} of the drivers in the city, the partial dependence {moves} from age "
        f"{AGES[0]} to {AGES[-1]}.",
    )


LAB = Lab(
    "charts",
    "Comparison graph lab",
    (
        Preset(
            "roc",
            "ROC curves",
            (
                Slider("limit", "False positive rate", 0.1, steps(0.02, 0.9, 0.02), "{:.0%}"),
                Slider("auc", "AUC of Model B", 0.78, steps(0.66, 0.9, 0.02), "{:.2f}"),
            ),
            curves,
        ),
        Preset(
            "lift",
            "Double lift",
            (
                Slider("weight", "Effect in Model B", 1, steps(0.25, 3, 0.25), "{:.0%}"),
                Button("draw", "Draw another sample"),
            ),
            lift,
        ),
        Preset(
            "dependence",
            "Partial dependence",
            (Slider("city", "City drivers", 0.8, steps(0, 1, 0.1), "{:.0%}"),),
            dependence,
        ),
    ),
)
