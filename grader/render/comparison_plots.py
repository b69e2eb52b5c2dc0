"""The pictures of a comparison. They say A and B, since a column's name may be in any script."""

import base64
import io
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from grader import metrics
from grader.comparison.cases import Model
from grader.comparison.paired_metrics import METRICS
from grader.comparison.result import Comparison
from grader.metrics.classes import count_flags
from grader.metrics.inputs import Floats
from grader.render.palette import Palette

MAX_POINTS = 2000
MAX_DOTS = 400  # with more, one model's dots bury the other's

Draw = Callable[[Axes, Comparison, Palette], None]


@dataclass(frozen=True)
class ReportPlot:
    """A PNG as a data address, perhaps a second for a dark page, and what they show."""

    light: str
    dark: str | None
    caption: str


def pictures(result: Comparison, light: Palette, dark: Palette | None) -> list[ReportPlot]:
    """The plots that suit the metric."""
    return [
        ReportPlot(_png(draw, result, light), _png(draw, result, dark) if dark else None, caption)
        for draw, caption in _chosen(result)
    ]


def _chosen(result: Comparison) -> Iterator[tuple[Draw, str]]:
    if result.interval and result.verdict == "can rank":
        yield _gap, "The gap and its 95% interval. One that crosses 0 leaves the order in doubt."
    if METRICS[result.metric].uses_depth:
        yield _gains, "Cumulative gains. Lift is the height at the dotted line, divided by depth."
    elif result.cases.positive:
        marks = " The marks show the classes compared." if _by_class(result) else ""
        yield _roc, f"ROC curves. Nearer the top left is better.{marks}"
    else:
        some = f", for {MAX_DOTS} cases spread over the range" if result.n > MAX_DOTS else ""
        yield _estimates, f"Actual against predicted{some}. A perfect model lies on the line."


def _png(draw: Draw, result: Comparison, palette: Palette) -> str:
    figure = Figure(figsize=(4.2, 3.2), facecolor=palette.paper, layout="constrained")
    axes = figure.add_subplot(facecolor=palette.paper)
    axes.spines[["top", "right"]].set_visible(False)
    axes.spines[:].set_color(palette.muted)
    axes.tick_params(colors=palette.muted, labelsize=9)
    draw(axes, result, palette)
    axes.xaxis.label.set_color(palette.ink)
    axes.yaxis.label.set_color(palette.ink)
    if axes.get_legend_handles_labels()[0]:
        figure.legend(frameon=False, labelcolor=palette.ink, loc="outside upper center", ncols=2)
    png = io.BytesIO()
    figure.savefig(png, format="png", dpi=150, metadata={"Software": None})
    return "data:image/png;base64," + base64.b64encode(png.getvalue()).decode("ascii")


def _gap(axes: Axes, result: Comparison, palette: Palette) -> None:
    low, high = result.interval or (0.0, 0.0)
    reach = 1.25 * max(abs(low), abs(high)) or 1
    axes.axvline(0, color=palette.muted, linestyle=":")
    axes.plot([low, high], [0, 0], color=palette.accent, linewidth=3, marker="|", markersize=16)
    axes.plot(result.difference, 0, "o", color=palette.accent, markersize=10)
    metric = METRICS[result.metric]
    sides = [("B", palette.b), ("A", palette.a)][:: 1 if metric.higher_is_better else -1]
    for x, (letter, colour) in zip((-reach / 2, reach / 2), sides, strict=True):
        axes.text(x, 0.6, f"{letter} is better", color=colour, ha="center")
    axes.set(xlim=(-reach, reach), ylim=(-1, 1), yticks=[], xlabel=f"Gap in {metric.name}, A − B")
    axes.locator_params(axis="x", nbins=5)
    axes.spines["left"].set_visible(False)


def _roc(axes: Axes, result: Comparison, palette: Palette) -> None:
    actual = result.cases.actual
    for model, line, marker in _styles(result, palette):
        if curve := metrics.roc_curve(actual, model.values):
            axes.plot(*_thinned(curve.false_positive_rate, curve.sensitivity), **line)
        if _by_class(result):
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
    axes.set(xlabel="Share of cases selected", ylabel="Share captured")


def _estimates(axes: Axes, result: Comparison, palette: Palette) -> None:
    order = np.argsort(result.cases.actual)
    for model, line, marker in _styles(result, palette):
        points = _thinned(model.values[order], result.cases.actual[order], MAX_DOTS)
        axes.plot(*points, marker, color=line["color"], label=line["label"], ms=4, fillstyle="none")
    centre = float(result.cases.actual.mean())
    axes.axline((centre, centre), slope=1, color=palette.muted, linewidth=1)
    axes.locator_params(nbins=5)
    axes.set(xlabel="Predicted", ylabel="Actual")


def _by_class(result: Comparison) -> bool:
    return METRICS[result.metric].uses_threshold


def _styles(result: Comparison, palette: Palette) -> list[tuple[Model, dict[str, Any], str]]:
    """Each model, with its line and its marker."""
    return [
        (result.cases.a, {"color": palette.a, "label": "A", "linestyle": "-"}, "o"),
        (result.cases.b, {"color": palette.b, "label": "B", "linestyle": "--"}, "^"),
    ]


def _thinned(x: Floats, y: Floats, most: int = MAX_POINTS) -> tuple[Floats, Floats]:
    kept = np.linspace(0, len(x) - 1, min(len(x), most)).round().astype(int)
    return x[kept], y[kept]
