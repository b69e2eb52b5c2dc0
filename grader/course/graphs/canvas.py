"""SVG elements, and where values fall on the canvas. A unit is about half a pixel."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from html import escape
from typing import Literal

from grader.course.graphs.axis import Axis

WIDTH, HEIGHT = 800, 640
FONT = 27  # still 10 pixels high on a phone

Ink = Literal["black", "red", "green", "blue", "gray"]
Dash = Literal["solid", "dashed", "dotted", "dotdash", "none"]
Symbol = Literal["circle", "dot", "triangle", "square", "cross", "none"]

# R's palette. Its green and blue are darker here, to show in black and white.
COLORS: dict[Ink, str] = {
    "black": "#000",
    "red": "#DF3550",
    "green": "#2E9420",
    "blue": "#1774C4",
    "gray": "#888",
}
DASHES: dict[Dash, str] = {"dashed": "14 10", "dotted": "3 7", "dotdash": "3 8 14 8"}
MARKERS: dict[Symbol, str] = {
    "circle": '<circle r="6" fill="none"/>',
    "dot": '<circle r="5"/>',
    "triangle": '<path d="M0-9 8 5H-8z" fill="none"/>',
    "square": '<path d="M-5-5H5V5H-5z"/>',
    "cross": '<path d="M-6-6 6 6M6-6-6 6"/>',
}

Spot = tuple[int, int]


@dataclass(frozen=True)
class Frame:
    """The box around the plotted values."""

    x: Axis
    y: Axis
    left: int
    top: int
    right: int
    bottom: int

    def across(self, value: float) -> int:
        return _whole(self.left + (self.right - self.left) * self.x.share(value))

    def down(self, value: float) -> int:
        return _whole(self.bottom - (self.bottom - self.top) * self.y.share(value))

    def spots(self, x: Iterable[float], y: Iterable[float]) -> list[Spot]:
        return list(zip(map(self.across, x), map(self.down, y), strict=True))

    @property
    def outline(self) -> str:
        return f"M{self.left} {self.top}H{self.right}V{self.bottom}H{self.left}z"


def _whole(position: float) -> int:
    """Platforms differ in a logarithm's last bit, which must not move a point."""
    return round(round(position, 6))


def stroke(path: str, color: Ink = "black", dash: Dash = "solid", width: int = 2) -> str:
    if dash == "none":
        return ""
    pattern = f' stroke-dasharray="{DASHES[dash]}"' if dash in DASHES else ""
    pen = f'stroke="{COLORS[color]}" stroke-width="{width}"{pattern}'
    return f'<path fill="none" {pen} d="{path}"/>'


def through(spots: Sequence[Spot]) -> str:
    return "M" + " ".join(f"{x} {y}" for x, y in spots)


def markers(spots: Sequence[Spot], marker: Symbol, color: Ink) -> str:
    """One unseen path holds them all, at 8 bytes each. Its end has no marker, so it repeats."""
    if marker == "none":
        return ""
    path = through([*spots, spots[-1]])
    shape = f"url(#{marker}-{color})"
    return f'<path fill="none" marker-start="{shape}" marker-mid="{shape}" d="{path}"/>'


def marker_shape(marker: Symbol, color: Ink) -> str:
    paint = f'fill="{COLORS[color]}" stroke="{COLORS[color]}" stroke-width="1.8"'
    return f'<marker id="{marker}-{color}" overflow="visible" {paint}>{MARKERS[marker]}</marker>'


def text(words: str, x: int, y: int, style: str = "", *, turned: bool = False) -> str:
    """Centered on `x` unless `style` says otherwise, with its baseline at `y`."""
    place = f'transform="translate({x} {y})rotate(-90)"' if turned else f'x="{x}" y="{y}"'
    return f"<text {place}{' ' * bool(style)}{style}>{escape(words)}</text>" if words else ""


def width_of(words: str) -> int:
    """About how wide Helvetica sets them."""
    ems = sum(0.3 if char in " .,-()fijlrt" else 0.7 if char.isupper() else 0.56 for char in words)
    return round(FONT * ems)
