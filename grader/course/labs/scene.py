"""The shapes that a lab's picture is made of.

Positions are pixels on a fixed canvas, from its top left corner. Colors are the names of a
palette's fields, so that one picture serves both themes. `svg` and `still` draw the same shapes.
"""

from dataclasses import dataclass
from itertools import pairwise
from typing import Literal

from numpy.typing import ArrayLike

WIDTH = 800
HEIGHT = 380

Color = Literal["paper", "ink", "muted", "grid", "a", "b", "good", "bad", "accent"]
Anchor = Literal["start", "middle", "end"]


@dataclass(frozen=True)
class Line:
    x: ArrayLike
    y: ArrayLike
    color: Color = "ink"
    width: float = 1
    dashed: bool = False


@dataclass(frozen=True)
class Area:
    """A filled polygon."""

    x: ArrayLike
    y: ArrayLike
    color: Color
    opacity: float = 1


@dataclass(frozen=True)
class Box:
    x: float
    y: float
    width: float
    height: float
    color: Color
    opacity: float = 1
    radius: float = 0


@dataclass(frozen=True)
class Dots:
    x: ArrayLike
    y: ArrayLike
    color: Color
    radius: float = 3
    opacity: float = 1


@dataclass(frozen=True)
class Label:
    """One line of text, centred vertically on `y`."""

    x: float
    y: float
    text: str
    color: Color = "ink"
    anchor: Anchor = "start"
    size: float = 12
    bold: bool = False
    upright: bool = False


@dataclass(frozen=True)
class Token:
    """A labelled disc. One with a `key` glides to its place in the next picture."""

    x: float
    y: float
    label: str
    color: Color
    filled: bool = True
    key: str = ""
    radius: float = 9


@dataclass(frozen=True)
class Drag:
    """An unseen zone in which the pointer sets `setting`.

    The value runs from `start` to `end`, left to right or top to bottom, by equal ratios if
    the zone is `geometric`.
    """

    setting: str
    x: float
    y: float
    width: float
    height: float
    axis: Literal["x", "y"]
    start: float
    end: float
    geometric: bool = False


Shape = Line | Area | Box | Dots | Label | Token | Drag


@dataclass(frozen=True)
class Panel:
    """A part of the canvas that makes sense alone. A narrow screen stacks the panels in order."""

    left: float
    right: float
    top: float = 0
    bottom: float = HEIGHT

    def holds(self, x: float, y: float) -> bool:
        return self.left <= x <= self.right and self.top <= y <= self.bottom


def columns(*cuts: float) -> tuple[Panel, ...]:
    return tuple(Panel(left, right) for left, right in pairwise((0, *cuts, WIDTH)))


@dataclass(frozen=True)
class Scene:
    """What a lab shows at one setting. The sentence also serves those who cannot see it.

    Each shape lies within one of the `panels`, which are the same at every setting of a lab.
    """

    shapes: list[Shape]
    sentence: str
    panels: tuple[Panel, ...] = columns(WIDTH / 2)
