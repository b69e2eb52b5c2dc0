"""Models fitted to real data, ranked by two metrics. How far do the rankings agree?"""

import numpy as np

from grader import data
from grader.course.labs.charts import Plot, number, table
from grader.course.labs.lab import Lab, Preset, Selector
from grader.course.labs.scene import Color, Label, Scene, Shape, Token, columns
from grader.metrics.inputs import Floats

FITTED = data.models()
COUNT = len(FITTED["model"])
COLUMNS = {measure.label: column for column, measure in data.MEASURES.items()}
TOP = 20
ABBOTT = 0.1  # Applied Predictive Analytics: AUC at 70% depth against RMSE, on his own 200 models


def ranks(label: str) -> Floats:
    """1 is best. Tied models share the mean of their places."""
    sign = -1 if data.MEASURES[COLUMNS[label]].higher_is_better else 1
    _, place, tied = np.unique(
        sign * FITTED[COLUMNS[label]], return_inverse=True, return_counts=True
    )
    return np.asarray(np.cumsum(tied) - (tied - 1) / 2)[place]


def view(across: str, up: str) -> Scene:
    x, y = ranks(across), ranks(up)
    correlation = float(np.corrcoef(x, y)[0, 1])  # of ranks, so Spearman's
    plot = Plot(64, 24, 340, 312, (COUNT + 6, -5), (COUNT + 6, -5))
    places = (1, 50, 100, 150, COUNT)
    shapes: list[Shape] = [
        *plot.x_axis(places, label=f"Rank by {across} (1 is best)"),
        *plot.y_axis(places, label=f"Rank by {up} (1 is best)"),
        plot.line([1, COUNT], [1, COUNT], "muted", 1, dashed=True),
        plot.dots(x, y, "muted", 3.5, 0.6),
        Label(440, 32, "Rank correlation", "muted", size=13),
        Label(440, 64, number(correlation, "{:.2f}"), size=32, bold=True),
        Label(556, 56, "At 1, every model is on the dashed", "muted", size=11),
        Label(556, 72, "line. At 0, there is no relationship.", "muted", size=11),
        Label(
            440, 100, f"Abbott found {ABBOTT} for AUC to 70% depth versus RMSE.", "muted", size=11
        ),
    ]
    colors: tuple[Color, Color] = ("a", "b")
    for row, (label, own, color) in enumerate(zip((across, up), (x, y), colors, strict=True)):
        best, top = int(own.argmin()), 140 + 116 * row
        ties = int(np.sum(own == own[best]))
        rows = [
            ("Model", f"{FITTED['model'][best]}: {FITTED['family'][best]}"),
            (f"Rank by {across}", _place(x, best)),
            (f"Rank by {up}", _place(y, best)),
        ]
        title = f"Best by {label}" + (f" (one of {ties})" if ties > 1 else "")
        shapes += [
            Token(plot.x(x[best]), plot.y(y[best]), str(row + 1), color, key=color),
            Token(449, top, str(row + 1), color),
            Label(466, top, title, color, size=13, bold=True),
            *table(440, top + 14, [(788, "ink")], rows),
        ]
    return Scene(shapes, _sentence(across, up, correlation), columns(426))


def _place(all_ranks: Floats, model: int) -> str:
    first = 1 + np.sum(all_ranks < all_ranks[model])
    last = np.sum(all_ranks <= all_ranks[model])
    return f"{first}" if first == last else f"tied, {first} to {last}"


def _sentence(across: str, up: str, correlation: float) -> str:
    if across == up:
        return "A metric always agrees with itself. Pick two different ones."
    x, y = ranks(across), ranks(up)
    winners = x == x.min(), y == y.min()
    if np.array_equal(x, y):
        lesson = "On the same cases, these two metrics always rank models the same way."
    elif np.any(winners[0] & winners[1]):
        lesson = "The same model ranks first on both."
    else:
        lesson = "They pick different winners, so choose your metric before you choose a model."
    return (
        f"Across {COUNT} models of hospital admission, the ranks by "
        f"{across} and by {up} have a correlation of {number(correlation, '{:.2f}')}. "
        f"The two top-{TOP} lists overlap by {np.sum((x <= TOP) & (y <= TOP))}. {lesson}"
    )


CONTROLS = (
    Selector("across", "First metric", data.MEASURES["auc_70"].label, tuple(COLUMNS)),
    Selector("up", "Second metric", data.MEASURES["rmse"].label, tuple(COLUMNS)),
)

LAB = Lab("disagree", "Disagreement lab", (Preset("admissions", "Admissions", CONTROLS, view),))
