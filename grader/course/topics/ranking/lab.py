"""A depth is a threshold, a point on the ROC curve, a gain and a lift, all at once."""

from dataclasses import dataclass

import numpy as np

from grader import metrics
from grader.course.labs import classifiers
from grader.course.labs.charts import MODELS, Plot, legend, lower, number, table
from grader.course.labs.classifiers import Scored, made_up
from grader.course.labs.lab import Lab, Preset, Slider, steps
from grader.course.labs.scene import Label, Line, Panel, Scene, Shape
from grader.metrics.inputs import Floats

FRAUDS, CLAIMS = 200, 2000
DEPTHS = steps(0.01, 1, 0.01)
SHARES = (0, 0.5, 1)
# The table and the plots that can be dragged come first, so that they stay near the slider.
PANELS = (
    Panel(542, 800, 0, 164),
    Panel(274, 542, 166),
    Panel(542, 800, 166),
    Panel(4, 274, 166),
    Panel(4, 274, 0, 164),
    Panel(274, 542, 0, 164),
)


@dataclass(frozen=True)
class Ranked:
    """A model's figures at each of DEPTHS."""

    model: Scored
    threshold: Floats
    false_alarm_rate: Floats
    gain: Floats
    lift: Floats


def rank(model: Scored) -> Ranked:
    roc = metrics.roc_curve(model.actual, model.scores)
    assert roc is not None
    selected = [round(depth * CLAIMS) for depth in DEPTHS]  # no scores tie
    return Ranked(
        model,
        roc.threshold[selected],
        roc.false_positive_rate[selected],
        np.array([metrics.gain(model.actual, model.scores, depth) for depth in DEPTHS]),
        np.array([metrics.lift(model.actual, model.scores, depth) for depth in DEPTHS]),
    )


RANKED = (
    rank(made_up(FRAUDS, CLAIMS - FRAUDS, apart=1.4, spread=0.7)),
    rank(made_up(FRAUDS, CLAIMS - FRAUDS, apart=1.4, spread=1.7)),
)


def view(depth: float) -> Scene:
    at = DEPTHS.index(depth)
    roc, gain = Plot(62, 196, 196, 144), Plot(330, 196, 196, 144)
    lift = Plot(594, 196, 188, 144, ylim=(0, 10))
    shapes: list[Shape] = [
        *_scores(at),
        *table(550, 12, [(736, "a"), (788, "b")], _figures(at), pitch=22),
        *(plot.title(name) for plot, name in ((roc, "ROC"), (gain, "Gain"), (lift, "Lift"))),
        *legend(lift.right, lift.top - 16, MODELS),
        *roc.x_axis(SHARES, "{:.0%}", "False positive rate"),
        *roc.y_axis(SHARES, "{:.0%}", "Sensitivity"),
        *gain.y_axis(SHARES, "{:.0%}", "Fraud found"),
        *lift.y_axis((1, 5, 10), "{:g}×", "Versus random"),
        *(plot.line([0, 1], [0, 1], "muted", 1) for plot in (roc, gain)),
        lift.line([0, 1], [1, 1], "muted", 1),
    ]
    for plot in (gain, lift):
        shapes += [*plot.x_axis(SHARES, "{:.0%}", "Depth"), *plot.cursor("depth", depth)]
    shapes += roc.pair([(np.append(0, r.false_alarm_rate), np.append(0, r.gain)) for r in RANKED])
    shapes += gain.pair([((0, *DEPTHS), np.append(0, r.gain)) for r in RANKED])
    shapes += lift.pair([(DEPTHS, r.lift) for r in RANKED])
    for ranked, color in zip(RANKED, MODELS.values(), strict=True):
        shapes += roc.marker(ranked.false_alarm_rate[at], ranked.gain[at], color)
        shapes += gain.marker(depth, ranked.gain[at], color)
        shapes += lift.marker(depth, ranked.lift[at], color)
    return Scene(shapes, _sentence(at), PANELS)


def _scores(at: int) -> list[Shape]:
    shapes: list[Shape] = []
    for column, (ranked, (name, color)) in enumerate(zip(RANKED, MODELS.items(), strict=True)):
        plot, threshold = Plot(62 + 268 * column, 34, 196, 104), ranked.threshold[at]
        shapes += [
            plot.title(f"Model {name}'s scores", color),
            *classifiers.lanes(plot, ("Fraud", "Valid"), threshold),
            *classifiers.histograms(plot, ranked.model, color),
            *plot.x_axis(SHARES),
            Line([plot.x(threshold)] * 2, [plot.top, plot.bottom], "accent", 2),
            Label(plot.right - 5, plot.bottom - 11, "selected", "accent", "end", 11),
        ]
    return shapes


def _figures(at: int) -> list[list[str]]:
    return [
        [f"At depth {DEPTHS[at]:.0%}", *MODELS],
        ["Threshold", *(number(r.threshold[at]) for r in RANKED)],
        ["False positive rate", *(number(r.false_alarm_rate[at], "{:.1%}") for r in RANKED)],
        ["Gain (sensitivity)", *(number(r.gain[at], "{:.1%}") for r in RANKED)],
        ["Lift", *(number(r.lift[at], "{:.2f}") for r in RANKED)],
        ["AUC (all depths)", *(number(r.model.auc) for r in RANKED)],
    ]


def _sentence(at: int) -> str:
    a, b = (round(ranked.gain[at] * FRAUDS) for ranked in RANKED)
    lesson = {
        "A": "A is better at this depth and has the higher AUC.",
        "B": "B is better at this depth, although A has the higher AUC.",
        None: "They tie at this depth, although A has the higher AUC.",
    }[lower(-a, -b)]
    return (
        f"If you investigate the top {DEPTHS[at]:.0%} of {CLAIMS:,} made-up claims "
        f"({DEPTHS[at] * CLAIMS:,.0f} claims), A finds {a} of the {FRAUDS} fraudulent ones and B "
        f"finds {b}. A random selection would find about {DEPTHS[at] * FRAUDS:.0f}. {lesson}"
    )


CONTROLS = (Slider("depth", "Depth", 0.05, DEPTHS, "{:.0%}"),)

LAB = Lab("ranking", "Ranking lab", (Preset("fraud", "Fraud", CONTROLS, view),))
