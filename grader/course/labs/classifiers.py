"""Made-up classifiers, and the pictures of scores and confusion matrices that labs share."""

from dataclasses import dataclass, replace
from functools import cached_property
from statistics import NormalDist

import numpy as np
from numpy.typing import NDArray

from grader import metrics
from grader.course.labs.charts import Plot, number, round_ticks
from grader.course.labs.lab import OwnCases
from grader.course.labs.scene import Area, Box, Color, Label, Line, Shape
from grader.metrics.inputs import Floats

BINS = 50


@dataclass(frozen=True, eq=False)
class Scored:
    """One model's scores, beside whether each case had the event."""

    actual: NDArray[np.bool_]
    scores: Floats

    @cached_property
    def auc(self) -> float | None:
        return metrics.auc(self.actual, self.scores)

    def at(self, threshold: float, flipped: bool = False) -> metrics.Confusion:
        """Flipping the positive class renames the outcomes. It changes no prediction."""
        return metrics.confusion(self.actual, self.scores >= threshold, positive=not flipped)


def scored(cases: OwnCases) -> tuple[Scored, ...]:
    return tuple(Scored(cases.actual == 1, scores) for scores in cases.predictions)


def score_ticks(*models: Scored) -> list[float]:
    """From 0 to 1, unless the scores are not probabilities, or are all too small to be seen so."""
    low, high = min(m.scores.min() for m in models), max(m.scores.max() for m in models)
    return [0, 0.5, 1] if low >= 0 and 0.2 < high <= 1 else round_ticks(low, high, 3)


def normal_quantiles(count: int) -> Floats:
    """Evenly spread quantiles of the standard normal: a sample without luck in it."""
    return np.array([NormalDist().inv_cdf((i + 0.5) / count) for i in range(count)])


def logistic(log_odds: Floats) -> Floats:
    chances: Floats = 1 / (1 + np.exp(-log_odds))
    return chances


def made_up(events: int, non_events: int, apart: float, spread: float = 1) -> Scored:
    """A model whose events stand `apart` standard deviations above its other cases.

    A `spread` above 1 makes it very sure of some events and blind to others.
    """
    signal = np.concatenate(
        [apart + spread * normal_quantiles(events), normal_quantiles(non_events)]
    )
    log_odds = np.log(events / non_events) + apart * signal - apart**2 / 2
    return Scored(np.arange(events + non_events) < events, logistic(log_odds))


def lanes(plot: Plot, names: tuple[str, str], threshold: float) -> list[Shape]:
    """A lane for the events above one for the rest, shaded where a case is flagged."""
    middle, x = plot.top + plot.height / 2, plot.x(threshold)
    return [
        Box(plot.left, plot.top, plot.width, plot.height, "grid", 0.3),
        Box(x, plot.top, plot.right - x, plot.height, "accent", 0.13),
        Line([plot.left, plot.right], [middle, middle], "muted"),
        Label(plot.left - 8, middle - plot.height / 4, names[0], anchor="end"),
        Label(plot.left - 8, middle + plot.height / 4, names[1], anchor="end"),
    ]


def histograms(plot: Plot, model: Scored, color: Color) -> list[Shape]:
    """Each class's scores in its lane, on its own scale, or a rare event could not be seen."""
    shapes: list[Shape] = []
    middle, reach = plot.top + plot.height / 2, plot.height / 2 - 6
    for cases, up, opacity in ((model.actual, -1, 0.95), (~model.actual, 1, 0.5)):
        counts, edges = np.histogram(model.scores[cases].clip(*plot.xlim), BINS, plot.xlim)
        heights = np.where(counts, np.maximum(reach * counts / counts.max(), 2), 0)
        outline = middle + up * np.concatenate([[0], heights.repeat(2), [0]])
        shapes.append(Area(plot.x(edges.repeat(2)), outline, color, opacity))
    return shapes


def matrix_cell(plot: Plot, actual: bool, flagged: bool) -> Plot:
    """The cells lie as the four quarters of `lanes` do: events on top, flagged on the right."""
    width, height = plot.width / 2, plot.height / 2
    left, top = plot.left + width * flagged, plot.top + height * (not actual)
    return replace(plot, left=left + 1, top=top + 1, width=width - 2, height=height - 2)


def matrix(plot: Plot, counts: metrics.Confusion, flipped: bool = False) -> list[Shape]:
    """A confusion matrix, with the actual class in the rows."""
    shapes: list[Shape] = []
    for name, count, is_positive, called_positive in (
        ("True positive", counts.tp, True, True),
        ("False negative", counts.fn, True, False),
        ("False positive", counts.fp, False, True),
        ("True negative", counts.tn, False, False),
    ):
        cell = matrix_cell(plot, is_positive != flipped, called_positive != flipped)
        color: Color = "good" if is_positive == called_positive else "bad"
        shapes += [
            Box(cell.left, cell.top, cell.width, cell.height, color, 0.11, radius=5),
            Label(cell.left + 7, cell.top + 12, name, color, size=11),
            Label(cell.left + 7, cell.top + 31, f"{count:,}", size=17, bold=True),
        ]
    return shapes


def matrix_heading(plot: Plot, names: tuple[str, str]) -> list[Shape]:
    """`names` are the predicted classes, the event's first."""
    quarter = plot.width / 4
    return [
        Label(plot.left + 2 * quarter, plot.top - 26, "Predicted", "muted", "middle", 11),
        Label(plot.left + quarter, plot.top - 11, names[1], anchor="middle"),
        Label(plot.right - quarter, plot.top - 11, names[0], anchor="middle"),
    ]


def rates(counts: metrics.Confusion) -> list[tuple[str, str]]:
    names = ("Accuracy", "Sensitivity", "Specificity", "Precision")
    return [(name, number(getattr(counts, name.lower()))) for name in names]
