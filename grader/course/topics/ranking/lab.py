"""A depth is a threshold, a point on the ROC curve, a gain and a lift, all at once."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np

from grader import metrics
from grader.course.labs import classifiers
from grader.course.labs.charts import (
    Plot,
    form_for,
    legend,
    lower,
    models_of,
    number,
    round_ticks,
    table,
    tally,
)
from grader.course.labs.classifiers import Scored, made_up
from grader.course.labs.lab import OWN, Lab, OwnCases, OwnData, Preset, Slider, steps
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
    """A depth that ends among tied scores takes an even share of them."""
    cases, events = len(model.scores), model.actual.sum()
    curve = metrics.gain_curve(model.actual, model.scores)
    assert curve is not None
    gain, selected = np.interp(DEPTHS, curve.depth, curve.gain), np.multiply(DEPTHS, cases)
    threshold = np.sort(model.scores)[cases - np.ceil(selected.round(6)).astype(int)]
    false_alarms = selected - gain * events
    return Ranked(model, threshold, false_alarms / (cases - events), gain, gain / DEPTHS)


RANKED = (
    rank(made_up(FRAUDS, CLAIMS - FRAUDS, apart=1.4, spread=0.7)),
    rank(made_up(FRAUDS, CLAIMS - FRAUDS, apart=1.4, spread=1.7)),
)


def fraud(depth: float) -> Scene:
    at = DEPTHS.index(depth)
    shapes = _shapes(RANKED, at, ("Fraud", "Valid"), "Fraud found", (1, 5, 10))
    return Scene(shapes, _sentence(at), PANELS)


def _shapes(
    models: Sequence[Ranked], at: int, classes: tuple[str, str], found: str, lifts: Sequence[float]
) -> list[Shape]:
    depth, names = DEPTHS[at], models_of(models)
    roc, gain = Plot(62, 196, 196, 144), Plot(330, 196, 196, 144)
    lift = Plot(594, 196, 188, 144, ylim=(0, lifts[-1]))
    shapes: list[Shape] = [
        *_scores(models, at, classes),
        *table(
            550,
            12,
            list(zip((736, 788)[-len(names) :], names.values(), strict=True)),
            _figures(models, at),
            pitch=22,
        ),
        *(plot.title(name) for plot, name in ((roc, "ROC"), (gain, "Gain"), (lift, "Lift"))),
        *legend(lift.right, lift.top - 16, names),
        *roc.x_axis(SHARES, "{:.0%}", "False positive rate"),
        *roc.y_axis(SHARES, "{:.0%}", "Sensitivity"),
        *gain.y_axis(SHARES, "{:.0%}", found),
        *lift.y_axis(lifts, "{:g}×", "Versus random"),
        *(plot.line([0, 1], [0, 1], "muted", 1) for plot in (roc, gain)),
        lift.line([0, 1], [1, 1], "muted", 1),
    ]
    for plot in (gain, lift):
        shapes += [*plot.x_axis(SHARES, "{:.0%}", "Depth"), *plot.cursor("depth", depth)]
    shapes += roc.pair([(np.append(0, r.false_alarm_rate), np.append(0, r.gain)) for r in models])
    shapes += gain.pair([((0, *DEPTHS), np.append(0, r.gain)) for r in models])
    shapes += lift.pair([(DEPTHS, r.lift) for r in models])
    for ranked, color in zip(models, names.values(), strict=True):
        shapes += roc.marker(ranked.false_alarm_rate[at], ranked.gain[at], color)
        shapes += gain.marker(depth, ranked.gain[at], color)
        shapes += lift.marker(depth, ranked.lift[at], color)
    return shapes


def _scores(models: Sequence[Ranked], at: int, classes: tuple[str, str]) -> list[Shape]:
    shapes: list[Shape] = []
    for column, (name, color) in enumerate(models_of(models).items()):
        ranked = models[column]
        ticks, threshold = classifiers.score_ticks(ranked.model), ranked.threshold[at]
        plot = Plot(62 + 268 * column, 34, 196, 104, (ticks[0], ticks[-1]))
        shapes += [
            plot.title(f"Model {name}'s scores", color),
            *classifiers.lanes(plot, classes, threshold),
            *classifiers.histograms(plot, ranked.model, color),
            *plot.x_axis(ticks),
            Line([plot.x(threshold)] * 2, [plot.top, plot.bottom], "accent", 2),
            Label(plot.right - 5, plot.bottom - 11, "selected", "accent", "end", 11),
        ]
    return shapes


def _figures(models: Sequence[Ranked], at: int) -> list[list[str]]:
    forms = [form_for(np.abs(r.model.scores).max(), 3) for r in models]
    return [
        [f"At depth {DEPTHS[at]:.0%}", *models_of(models)],
        [
            "Threshold",
            *(number(r.threshold[at], form) for r, form in zip(models, forms, strict=True)),
        ],
        ["False positive rate", *(number(r.false_alarm_rate[at], "{:.1%}") for r in models)],
        ["Gain (sensitivity)", *(number(r.gain[at], "{:.1%}") for r in models)],
        ["Lift", *(number(r.lift[at], "{:.2f}") for r in models)],
        ["AUC (all depths)", *(number(r.model.auc) for r in models)],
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


def own(cases: OwnCases) -> Preset:
    models = [rank(model) for model in classifiers.scored(cases)]
    lifts = round_ticks(0, max(ranked.lift.max() for ranked in models), 3)
    slider = Slider("depth", "Depth", 0.1, DEPTHS, "{:.0%}")
    return Preset(OWN, cases.caption, (slider,), partial(_own_view, cases, models, lifts))


def _own_view(cases: OwnCases, models: list[Ranked], lifts: list[float], depth: float) -> Scene:
    at, events = DEPTHS.index(depth), cases.actual.sum()
    a, *others = (tally(ranked.gain[at] * events) for ranked in models)
    sentence = (
        f"{cases.caption} In the top {depth:.0%} ({tally(depth * len(cases.actual))} cases), A "
        f"finds {a} of the {events:,.0f} events{''.join(f' and B finds {b}' for b in others)}. "
        f"A random selection would find about {tally(depth * events)}."
    )
    return Scene(_shapes(models, at, ("Event", "Other"), "Events found", lifts), sentence, PANELS)


CONTROLS = (Slider("depth", "Depth", 0.05, DEPTHS, "{:.0%}"),)

LAB = Lab(
    "ranking", "Ranking lab", (Preset("fraud", "Fraud", CONTROLS, fraud),), OwnData("auc", own)
)
