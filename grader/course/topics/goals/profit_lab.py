"""Profit as more and more cases are treated, under costs that the student sets."""

from functools import lru_cache

import numpy as np

from grader import metrics
from grader.course.labs.charts import (
    MODELS,
    Plot,
    dollars,
    legend,
    lower,
    number,
    round_ticks,
    table,
)
from grader.course.labs.classifiers import Scored, made_up
from grader.course.labs.lab import Lab, Preset, Slider, steps
from grader.course.labs.scene import Label, Scene, Shape, columns
from grader.metrics.inputs import Floats

PROSPECTS = (made_up(400, 9600, apart=1.2), made_up(400, 9600, apart=0.7))
# A ranks nearly every fraud high and none at the very top. B is sure of some and blind to others.
INVOICES = (made_up(100, 99_900, apart=2.2, spread=0.3), made_up(100, 99_900, 3.2, spread=2.4))
MOST_OPENED = 150
ALERT_GAIN = 1000
PANELS = columns(440)


@lru_cache(maxsize=8)
def net_revenues(model: Scored, cost: float, value: float) -> Floats:
    """Net revenue from treating the top 0, 1, 2... cases."""
    curve = metrics.revenue_curve(model.actual, model.scores, cost=cost, value=value)
    return np.interp(np.linspace(0, 1, len(model.scores) + 1), curve.depth, curve.net_revenue)


def found(model: Scored, treated: int) -> int:
    """The events among the top cases: the revenue if each is worth 1 and treatment is free."""
    return round(float(net_revenues(model, 0, 1)[treated]))


def mailing(sent: int, cost: float, value: float, fixed: float) -> Scene:
    curves = [net_revenues(model, cost, value) - fixed for model in PROSPECTS]
    depth = sent / len(PROSPECTS[0].scores)
    returns = [
        metrics.roi(model.actual, model.scores, depth, cost=cost + fixed / sent, value=value)
        for model in PROSPECTS
    ]
    rows = [
        [f"Top {sent:,}", *MODELS],
        ["Customers", *(f"{found(model, sent):,}" for model in PROSPECTS)],
        ["Profit", *(dollars(curve[sent]) for curve in curves)],
        ["ROI", *(number(roi, "{:.0%}") for roi in returns)],
        *_peaks(curves),
    ]
    shapes = _chart(curves, "sent", sent, "Letters sent", min(curve.min() for curve in curves))
    shapes += table(456, 30, [(684, "a"), (788, "b")], rows, pitch=44)
    shapes.append(Label(456, 358, "Of 10,000 made-up prospects, 400 would buy.", "muted", size=11))
    return Scene(shapes, _mailing_sentence(curves, sent, cost / value), PANELS)


def _mailing_sentence(curves: list[Floats], sent: int, break_even: float) -> str:
    now = (
        f"Mailing the top {sent:,} gives a profit of {dollars(curves[0][sent])} with A and "
        f"{dollars(curves[1][sent])} with B."
    )
    best = max(curves, key=np.max)
    if best.max() <= 0:
        return f"{now} At these costs, no mailing is profitable."
    return (
        f"{now} The maximum is {dollars(best.max())}, with {best.argmax():,} letters. "
        f"A letter is worth sending if its probability of a sale is above {break_even:.1%}, "
        "which is its cost divided by the value of a customer."
    )


def invoices(opened: int, ratio: float) -> Scene:
    # Every invoice opened is charged as a false alarm, and a fraud earns that charge back.
    charge = ratio * ALERT_GAIN
    curves = [net_revenues(m, charge, charge + ALERT_GAIN)[: MOST_OPENED + 1] for m in INVOICES]
    frauds = [found(model, opened) for model in INVOICES]
    rows = [
        [f"Top {opened:,}", *MODELS],
        ["Frauds", *map(str, frauds)],
        ["False positives", *(str(opened - count) for count in frauds)],
        ["Profit", *(dollars(curve[opened]) for curve in curves)],
        *_peaks(curves),
        ["AUC (all)", *(number(model.auc) for model in INVOICES)],
    ]
    shapes = _chart(curves, "opened", opened, "Invoices investigated", max(c[-1] for c in curves))
    shapes += table(456, 30, [(684, "a"), (788, "b")], rows, pitch=42)
    shapes.append(
        Label(456, 350, "Of 100,000 made-up invoices, 100 are fraudulent.", "muted", size=11)
    )
    shapes.append(
        Label(456, 366, f"Each fraud that is caught saves {dollars(ALERT_GAIN)}.", "muted", size=11)
    )
    winner = lower(-curves[0].max(), -curves[1].max())
    peak = max(curves, key=np.max)
    sentence = (
        f"A has the higher AUC. Its top {opened} includes {frauds[0]} of the fraudulent invoices, "
        f"and B's includes {frauds[1]}. If a false positive costs {ratio:g} times what a true "
        f"positive saves, the best plan is to investigate {winner}'s top {peak.argmax()}, for a "
        f"profit of {dollars(peak.max())}."
    )
    return Scene(shapes, sentence, PANELS)


def _peaks(curves: list[Floats]) -> list[list[str]]:
    return [
        ["Peak profit", *(dollars(curve.max()) for curve in curves)],
        ["Peak is at", *(f"{curve.argmax():,}" for curve in curves)],
    ]


def _chart(curves: list[Floats], setting: str, treated: int, label: str, low: float) -> list[Shape]:
    """Both profit curves. One that falls below `low` runs off the chart."""
    most = len(curves[0]) - 1
    ticks = round_ticks(min(low, 0), max(0, *(curve.max() for curve in curves)), most=8)
    plot = Plot(92, 40, 322, 296, (0, most), (ticks[0], ticks[-1]))
    shown = [np.flatnonzero(curve >= ticks[0]) for curve in curves]
    shapes: list[Shape] = [
        plot.title("Profit"),
        *legend(plot.right, plot.top - 16, MODELS),
        *plot.x_axis(round_ticks(0, most, 5), label=f"{label}, highest scores first"),
        *plot.y_axis(ticks, "${:,.0f}"),
        plot.line(plot.xlim, [0, 0], "muted", 1.5),
        *plot.pair([(x, curve[x]) for x, curve in zip(shown, curves, strict=True)]),
        *plot.cursor(setting, treated),
    ]
    for curve, color in zip(curves, MODELS.values(), strict=True):
        if curve.argmax():
            x, y = plot.x(int(curve.argmax())), plot.y(curve.max())
            shapes.append(Label(x, y - 8, "▼", color, "middle", 11))
        if curve[treated] >= ticks[0]:
            shapes += plot.marker(treated, curve[treated], color)
    return shapes


MAILING = (
    Slider("sent", "Letters sent", 5000, steps(100, 10_000, 100)),
    Slider("cost", "Cost per letter", 2, steps(0.5, 10, 0.5), "${:.2f}"),
    Slider("value", "Value of a customer", 40, steps(10, 200, 10), "${:,.0f}"),
    Slider("fixed", "Fixed cost", 0, steps(0, 10_000, 500), "${:,.0f}"),
)
INVESTIGATION = (
    Slider("opened", "Invoices investigated", 100, steps(1, MOST_OPENED, 1)),
    Slider(
        "ratio", "Cost of a false positive", 10, (0.1, 0.2, 0.5, 1, 2, 3, 5, 10, 20), "{:g}× saving"
    ),
)

LAB = Lab(
    "profit",
    "Profit lab",
    (
        Preset("mailing", "A mailing", MAILING, mailing),
        Preset("invoices", "The top 100 invoices", INVESTIGATION, invoices),
    ),
)
