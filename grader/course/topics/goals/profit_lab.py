"""Profit as more and more cases are treated, under costs that the student sets."""

from collections.abc import Sequence
from functools import lru_cache, partial

import numpy as np

from grader import metrics
from grader.course.labs.charts import (
    MODELS,
    Plot,
    dollars,
    legend,
    lower,
    models_of,
    number,
    round_ticks,
    table,
    tally,
)
from grader.course.labs.classifiers import Scored, made_up, scored
from grader.course.labs.lab import (
    OWN,
    Control,
    Lab,
    NumberBox,
    OwnCases,
    OwnData,
    Preset,
    Slider,
    steps,
)
from grader.course.labs.scene import Label, Scene, Shape, columns
from grader.metrics.inputs import Floats
from grader.metrics.inputs import ratio as quotient

PROSPECTS = (made_up(400, 9600, apart=1.2), made_up(400, 9600, apart=0.7))
# A ranks nearly every fraud high and none at the very top. B is sure of some and blind to others.
INVOICES = (made_up(100, 99_900, apart=2.2, spread=0.3), made_up(100, 99_900, 3.2, spread=2.4))
MOST_OPENED = 150
ALERT_GAIN = 1000
MOST_DOLLARS = 1_000_000  # in a box
PANELS = columns(440)


@lru_cache(maxsize=8)
def net_revenues(model: Scored, cost: float, value: float) -> Floats:
    """Net revenue from treating the top 0, 1, 2... cases."""
    curve = metrics.revenue_curve(model.actual, model.scores, cost=cost, value=value)
    return np.interp(np.linspace(0, 1, len(model.scores) + 1), curve.depth, curve.net_revenue)


def found(model: Scored, treated: int) -> float:
    """The events among the top cases: the revenue if each is worth 1 and treatment is free."""
    return round(float(net_revenues(model, 0, 1)[treated]), 1)


def mailing(sent: int, cost: float, value: float, fixed: float) -> Scene:
    words = "Letters sent", "Customers", "Of 10,000 made-up prospects, 400 would buy."
    curves, shapes = _campaign(PROSPECTS, words, sent, cost, value, fixed)
    return Scene(shapes, _mailing_sentence(curves, sent, cost / value), PANELS)


def _campaign(
    models: Sequence[Scored],
    words: tuple[str, str, str],
    sent: int,
    cost: float,
    value: float,
    fixed: float,
) -> tuple[list[Floats], list[Shape]]:
    """The profit curves and their picture. Each case treated costs, and each event found pays."""
    (treated, events, note), names = words, models_of(models)
    curves = [net_revenues(model, cost, value) - fixed for model in models]
    rows = [
        [f"Top {sent:,}", *names],
        [events, *(tally(found(model, sent)) for model in models)],
        ["Profit", *(dollars(curve[sent]) for curve in curves)],
        [
            "ROI",
            *(number(quotient(curve[sent], cost * sent + fixed), "{:.0%}") for curve in curves),
        ],
        *_peaks(curves),
    ]
    edges = list(zip((684, 788)[-len(names) :], names.values(), strict=True))
    return curves, [
        *_chart(curves, "sent", sent, treated, min(curve.min() for curve in curves)),
        *table(456, 30, edges, rows, pitch=44),
        Label(456, 358, note, "muted", size=11),
    ]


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
    frauds = [round(found(model, opened)) for model in INVOICES]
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
    left = max(92, 20 + 6.5 * max(len(dollars(tick)) for tick in ticks))
    plot = Plot(left, 40, 414 - left, 296, (0, most), (ticks[0], ticks[-1]))
    shown = [np.flatnonzero(curve >= ticks[0]) for curve in curves]
    counts = [count for count in round_ticks(0, most, 5) if count <= most and count.is_integer()]
    shapes: list[Shape] = [
        plot.title("Profit"),
        *legend(plot.right, plot.top - 16, models_of(curves)),
        *plot.x_axis(counts, label=f"{label}, highest scores first"),
        *plot.y_axis(ticks, "${:,.0f}"),
        plot.line(plot.xlim, [0, 0], "muted", 1.5),
        *plot.pair([(x, curve[x]) for x, curve in zip(shown, curves, strict=True)]),
        *plot.cursor(setting, treated),
    ]
    for curve, color in zip(curves, models_of(curves).values(), strict=True):
        if curve.argmax():
            x, y = plot.x(int(curve.argmax())), plot.y(curve.max())
            shapes.append(Label(x, y - 8, "▼", color, "middle", 11))
        if curve[treated] >= ticks[0]:
            shapes += plot.marker(treated, curve[treated], color)
    return shapes


def own(cases: OwnCases) -> Preset:
    """It opens where treating everyone about breaks even, so that the curves have a peak."""
    most, box = len(cases.actual), partial(NumberBox, low=0, high=MOST_DOLLARS, step=1)
    step = max(int(round_ticks(0, most, 200)[1]), 1)
    stops = (*range(step, most, step), most)
    value = int(float(f"{10 / cases.actual.mean():.2g}"))
    boxes = (
        ("cost", "Cost per case treated ($)", 10),
        ("value", "Value of an event found ($)", value),
        ("fixed", "Fixed cost ($)", 0),
    )
    controls: tuple[Control, ...] = (
        Slider("sent", "Cases treated", stops[(len(stops) - 1) // 4], stops),
        *(box(name, label, opening, group=label) for name, label, opening in boxes),
    )
    return Preset(OWN, cases.caption, controls, partial(_own_view, scored(cases), cases.caption))


def _own_view(
    models: Sequence[Scored], caption: str, sent: int, cost: float, value: float, fixed: float
) -> Scene:
    words = "Cases treated", "Events", caption
    curves, shapes = _campaign(models, words, sent, cost, value, fixed)
    named = dict(zip(models_of(curves), curves, strict=True))
    now = " and ".join(f"{dollars(curve[sent])} with {name}" for name, curve in named.items())
    best = max(curves, key=np.max)
    lesson = (
        f"The maximum is {dollars(best.max())}, from the top {best.argmax():,}. A case is worth "
        f"treating if its probability is above {cost / value:.1%}, the cost divided by the value."
        if best.max() > 0
        else "At these costs, no selection is profitable."
    )
    return Scene(shapes, f"Treating the top {sent:,} gives a profit of {now}. {lesson}", PANELS)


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
    OwnData("auc", own),
)
