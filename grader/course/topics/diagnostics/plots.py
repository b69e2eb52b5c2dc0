"""R's diagnostic graphs of a fit, and what the eye sees in them, measured from the plotted values.

Each measure has a gap between "absent" and "present". A graph that falls in a gap is not plain.
"""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np

from grader.course.graphs import Axis, Curve, Diagonal, Graph, Rule, Scatter
from grader.course.topics.diagnostics.glm import Glm, QuantilePairs, lowess

if TYPE_CHECKING:
    from grader.metrics.inputs import Floats

MOST_BANDS = 7
TAIL = 5  # points at each end of a Q-Q plot


@dataclass(frozen=True, eq=False)
class ResidualPlot:
    """The first graph of R's `plot`. A `glm` has other labels than an `lm`, and another smooth."""

    fit: Glm
    is_lm: bool = False

    @cached_property
    def smooth(self) -> tuple[Floats, Floats]:
        return lowess(self.fit.linear, self.fit.pearson, robust_rounds=3 * self.is_lm)

    def graph(self, caption: str = "") -> Graph:
        x, y = self.fit.linear.tolist(), self.fit.pearson.tolist()
        at, line = self.smooth
        return Graph(
            Axis.over("Fitted values" if self.is_lm else "Predicted values", x),
            Axis.over("Residuals" if self.is_lm else "Pearson Residuals", y),
            [
                Rule(h=0, color="gray"),
                *self._points(),
                Curve(at.tolist(), line.tolist(), color="red"),
            ],
            title="Residuals vs Fitted",
            caption=caption,
        )

    def _points(self) -> list[Curve]:
        """A target with few values makes bands, which the text alternative should follow too."""
        x, y, values = self.fit.linear, self.fit.pearson, np.unique(self.fit.y)
        if len(values) > MOST_BANDS:
            return [Scatter(x.tolist(), y.tolist())]
        order = np.argsort(x)
        bands = (order[self.fit.y[order] == value] for value in values)
        return [Curve(x[b].tolist(), y[b].tolist(), dash="none", marker="circle") for b in bands]

    @property
    def bend(self) -> float:
        """How far the red line rises and falls, as a share of the graph's height."""
        return float(np.ptp(self.smooth[1]) / np.ptp(self.fit.pearson))

    @property
    def widening(self) -> float:
        """The spread around the red line in the last third of cases, over that in the first."""
        around = self.fit.pearson - np.interp(self.fit.linear, *self.smooth)
        first, _, last = np.array_split(around[np.argsort(self.fit.linear)], 3)
        return float(last.std() / first.std())

    @property
    def trend(self) -> str | None:
        return "level" if self.bend < 0.06 else "curved" if self.bend > 0.24 else None

    @property
    def spread(self) -> str | None:
        ratio = self.widening
        if 1 / 1.15 < ratio < 1.15:
            return "even"
        return "widens" if ratio > 3.2 else "narrows" if ratio < 1 / 3.2 else None

    @property
    def beyond_two(self) -> float:
        """The share of residuals outside -2 to 2. For a Poisson model it should be about 5%."""
        return float(np.mean(np.abs(self.fit.pearson) > 2))


def qq_plot(
    pairs: QuantilePairs, label: str, caption: str = "", title: str = "Q-Q Residuals"
) -> Graph:
    x, y = pairs.theoretical.tolist(), pairs.observed.tolist()
    points = Curve(x, y, dash="none", marker="circle")
    return Graph(
        Axis.over("Theoretical Quantiles", x),
        Axis.over(label, y),
        [Diagonal(pairs.intercept, pairs.slope, dash="dotted", color="black"), points],
        title=title,
        caption=caption,
    )


def ends(pairs: QuantilePairs) -> tuple[str | None, str | None]:
    """Whether the left and the right end lie on the line, above it or below it."""

    def place(gaps: Floats) -> str | None:
        if np.abs(gaps).max() < 0.25:
            return "on"
        return "above" if gaps.min() > 0.45 else "below" if gaps.max() < -0.45 else None

    return place(pairs.above_line[:TAIL]), place(pairs.above_line[-TAIL:])
