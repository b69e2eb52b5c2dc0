"""The plots of a comparison. Legends are HTML, since a name may be long, or in any script."""

import base64
import io
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from grader import metrics
from grader.apps.page.palette import DARK, LIGHT, Palette
from grader.comparison.cases import Model
from grader.comparison.paired_metrics import METRICS
from grader.comparison.result import Comparison
from grader.metrics.classes import count_flags
from grader.metrics.inputs import Floats

MAX_POINTS = 2000
MAX_DOTS = 400  # with more, one model's dots bury the other's

Plotter = Callable[[Axes, Comparison, Palette], None]


@dataclass(frozen=True)
class LegendEntry:
    """How a model is drawn, its color on a light and on a dark page, and its name."""

    symbol: str
    light: str
    dark: str
    text: str


@dataclass(frozen=True)
class ReportPlot:
    """A PNG as a data address, perhaps a second for a dark page, and what they show."""

    light: str
    dark: str | None
    caption: str
    legend: list[LegendEntry]


def pictures(result: Comparison, themed: bool) -> Iterator[ReportPlot]:
    """The plots that suit the metric."""
    colors = (LIGHT.a, DARK.a), (LIGHT.b, DARK.b)
    for draw, symbols, text, caption in _chosen(result):
        legend = [
            LegendEntry(symbol, *color, text.format(name))
            for symbol, color, name in zip(symbols, colors, result.cases.names, strict=True)
        ]
        dark = _png(draw, result, DARK) if themed else None
        yield ReportPlot(_png(draw, result, LIGHT), dark, caption, legend)


def _chosen(result: Comparison) -> Iterator[tuple[Plotter, tuple[str, str], str, str]]:
    """Each plot, with its legend's symbols and wording, and its caption."""
    metric, lines = METRICS[result.metric], ("Solid line:", "Dashed line:")
    if result.interval and result.verdict == "can rank":
        left, right = "Left of 0:", "Right of 0:"
        caption = "The difference, with its 95% confidence interval."
        sides = (right, left) if metric.higher_is_better else (left, right)
        yield _difference, sides, "{} is better", caption
    if metric.uses_depth:
        caption = "Cumulative gains. Lift is the height at the dotted line, divided by the depth."
        yield _gains, lines, "{}", caption
    elif result.cases.positive:
        points = " The points mark the classifications compared." if metric.uses_threshold else ""
        yield _roc, lines, "{}", f"ROC curves. Closer to the top left is better.{points}"
    else:
        some = f", for {MAX_DOTS} cases spread over the range" if result.n > MAX_DOTS else ""
        caption = f"Actual vs. predicted{some}. A perfect model would lie on the line."
        yield _estimates, ("○", "△"), "{}", caption


def _png(draw: Plotter, result: Comparison, palette: Palette) -> str:
    figure = Figure(figsize=(4.2, 3.2), facecolor=palette.paper, layout="constrained")
    axes = figure.add_subplot(facecolor=palette.paper)
    axes.spines[["top", "right"]].set_visible(False)
    axes.spines[:].set_color(palette.muted)
    axes.tick_params(colors=palette.muted, labelsize=9)
    draw(axes, result, palette)
    axes.xaxis.label.set_color(palette.ink)
    axes.yaxis.label.set_color(palette.ink)
    png = io.BytesIO()
    figure.savefig(png, format="png", dpi=150, metadata={"Software": None})
    return "data:image/png;base64," + base64.b64encode(png.getvalue()).decode("ascii")


def _difference(axes: Axes, result: Comparison, palette: Palette) -> None:
    low, high = result.interval or (0.0, 0.0)
    reach = 1.25 * max(abs(low), abs(high)) or 1
    axes.axvline(0, color=palette.muted, linestyle=":")
    axes.plot([low, high], [0, 0], color=palette.accent, linewidth=3, marker="|", markersize=16)
    axes.plot(result.difference, 0, "o", color=palette.accent, markersize=10)
    metric = METRICS[result.metric]
    colors = (palette.b, palette.a) if metric.higher_is_better else (palette.a, palette.b)
    for edge, color in zip((-reach, reach), colors, strict=True):
        axes.axvspan(0, edge, color=color, alpha=0.12, linewidth=0)
    axes.set(xlim=(-reach, reach), ylim=(-1, 1), yticks=[], xlabel=f"Difference in {metric.name}")
    axes.locator_params(axis="x", nbins=5)
    axes.spines["left"].set_visible(False)


def _roc(axes: Axes, result: Comparison, palette: Palette) -> None:
    actual = result.cases.actual
    for model, line, marker in _styles(result, palette):
        if curve := metrics.roc_curve(actual, model.values):
            axes.plot(*_thinned(curve.false_positive_rate, curve.sensitivity), **line)
        if METRICS[result.metric].uses_threshold:
            counts = count_flags(actual == 1, model.flags(result.threshold))
            point = np.array([counts.false_positive_rate, counts.sensitivity])
            axes.plot(*point, marker, color=line["color"], markersize=8)
    axes.axline((0, 0), slope=1, color=palette.grid, zorder=0)
    axes.set(xlabel="False positive rate", ylabel="Sensitivity")


def _gains(axes: Axes, result: Comparison, palette: Palette) -> None:
    for model, line, _ in _styles(result, palette):
        if curve := metrics.gain_curve(result.cases.actual, model.values):
            axes.plot(*_thinned(curve.depth, curve.gain), **line)
    axes.axvline(result.depth, color=palette.muted, linestyle=":")
    axes.axline((0, 0), slope=1, color=palette.grid, zorder=0)
    axes.set(xlabel="Proportion of cases selected", ylabel="Proportion captured")


def _estimates(axes: Axes, result: Comparison, palette: Palette) -> None:
    order = np.argsort(result.cases.actual)
    for model, line, marker in _styles(result, palette):
        points = _thinned(model.values[order], result.cases.actual[order], MAX_DOTS)
        axes.plot(*points, marker, color=line["color"], ms=4, fillstyle="none")
    center = float(result.cases.actual.mean())
    axes.axline((center, center), slope=1, color=palette.muted, linewidth=1)
    axes.locator_params(nbins=5)
    axes.set(xlabel="Predicted", ylabel="Actual")


def _styles(result: Comparison, palette: Palette) -> list[tuple[Model, dict[str, Any], str]]:
    """Each model, with its line and its marker."""
    return [
        (result.cases.a, {"color": palette.a, "linestyle": "-"}, "o"),
        (result.cases.b, {"color": palette.b, "linestyle": "--"}, "^"),
    ]


def _thinned(x: Floats, y: Floats, most: int = MAX_POINTS) -> tuple[Floats, Floats]:
    kept = np.linspace(0, len(x) - 1, min(len(x), most)).round().astype(int)
    return x[kept], y[kept]
