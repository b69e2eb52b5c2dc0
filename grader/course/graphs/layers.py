"""What can be drawn in a graph. Each layer draws itself, and says in words what it drew."""

from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass
from itertools import pairwise
from statistics import median

from grader.course.graphs.axis import Axis
from grader.course.graphs.canvas import Dash, Frame, Ink, Symbol, markers, stroke, through

MOST_LISTED = 21  # more points than this are described by their outline
SLICES = 6


@dataclass(frozen=True)
class Curve:
    """Points in order, joined unless `dash` is "none". One with a `name` is in the legend."""

    x: Sequence[float]
    y: Sequence[float]
    name: str = ""
    _: KW_ONLY
    color: Ink = "black"
    dash: Dash = "solid"
    marker: Symbol = "none"

    def svg(self, frame: Frame) -> str:
        return self.drawn_at(frame.spots(self.x, self.y))

    def drawn_at(self, spots: Sequence[tuple[int, int]]) -> str:
        line = stroke(through(spots), self.color, self.dash, 3)
        return line + markers(spots, self.marker, self.color)

    def height_at(self, x: float) -> float:
        """The height of the drawn line, from which a key can be derived."""
        for (x0, y0), (x1, y1) in pairwise(zip(self.x, self.y, strict=True)):
            if x0 != x1 and min(x0, x1) <= x <= max(x0, x1):
                return y0 + (y1 - y0) * (x - x0) / (x1 - x0)
        raise ValueError(f"the line does not reach {x}")

    def in_words(self, x: Axis, y: Axis) -> str:
        points = list(zip(self.x, self.y, strict=True))
        if len(points) > MOST_LISTED:
            stops = x.divided(1 if x.labels else 2)
            inside = [(at, self.height_at(at)) for at in stops if min(self.x) < at < max(self.x)]
            turns = [min(points, key=lambda p: p[1]), max(points, key=lambda p: p[1])]
            points = sorted({points[0], *inside, *turns, points[-1]}, key=lambda p: x.share(p[0]))
        look = "row of points" if self.dash == "none" else f"{self.dash} line"
        look = look if self.color == "black" else f"{self.color} {look}"
        subject = f"{self.name}, a {look}," if self.name else f"A {look}"
        pairs = dict.fromkeys(f"({x.read(a)}, {y.read(b)})" for a, b in points)
        return f"{subject} passes through {', '.join(pairs)}."


@dataclass(frozen=True)
class Scatter(Curve):
    """A scatter of points, in no order."""

    _: KW_ONLY
    dash: Dash = "none"
    marker: Symbol = "circle"

    def svg(self, frame: Frame) -> str:
        return self.drawn_at(sorted(frame.spots(self.x, self.y)))

    def in_words(self, x: Axis, y: Axis) -> str:
        points = sorted(zip(self.x, self.y, strict=True))
        subject = f"{self.name} has" if self.name else "There are"
        if len(points) <= MOST_LISTED:
            pairs = ", ".join(f"({x.read(a)}, {y.read(b)})" for a, b in points)
            return f"{subject} points at {pairs}."
        cuts = [len(points) * n // SLICES for n in range(SLICES + 1)]
        slices = (zip(*points[start:end], strict=True) for start, end in pairwise(cuts))
        described = "; ".join(
            f"from {x.read(across[0])} to {x.read(across[-1])} they lie between "
            f"{y.read(min(up))} and {y.read(max(up))}, centered on {y.read(median(up))}"
            for across, up in slices
        )
        return f"{subject} {len(points)} points. Along the horizontal axis, {described}."


@dataclass(frozen=True)
class ErrorBars:
    x: Sequence[float]
    low: Sequence[float]
    high: Sequence[float]
    _: KW_ONLY
    color: Ink = "black"
    caps: bool = False

    def svg(self, frame: Frame) -> str:
        cap = "m-6 0h12m-6 0" if self.caps else ""
        bars = zip(frame.spots(self.x, self.low), map(frame.down, self.high), strict=True)
        return stroke("".join(f"M{x} {y}{cap}V{top}{cap}" for (x, y), top in bars), self.color)

    def in_words(self, x: Axis, y: Axis) -> str:
        bars = list(zip(self.x, self.low, self.high, strict=True))
        shown = bars if len(bars) <= MOST_LISTED else bars[:: len(bars) // SLICES]
        spans = (f"from {y.read(low)} to {y.read(high)} at {x.read(at)}" for at, low, high in shown)
        return f"Each point has an error bar. The bars run {'; '.join(spans)}."


@dataclass(frozen=True, kw_only=True)
class Rule:
    """A line across the frame, at the height `h` or the position `v`, as in R's `abline`."""

    h: float | None = None
    v: float | None = None
    color: Ink = "black"
    dash: Dash = "dotted"

    def svg(self, frame: Frame) -> str:
        level = "" if self.h is None else f"M{frame.left} {frame.down(self.h)}H{frame.right}"
        upright = "" if self.v is None else f"M{frame.across(self.v)} {frame.top}V{frame.bottom}"
        return stroke(level + upright, self.color, self.dash)

    def in_words(self, x: Axis, y: Axis) -> str:
        lines = (("horizontal", y, self.h), ("vertical", x, self.v))
        return " ".join(
            f"A {self.dash} {way} line is at {axis.read(at)}."
            for way, axis, at in lines
            if at is not None
        )


@dataclass(frozen=True)
class Diagonal:
    """A sloping reference line across the frame."""

    intercept: float = 0
    slope: float = 1
    _: KW_ONLY
    color: Ink = "gray"
    dash: Dash = "solid"

    def _line(self, ends: Sequence[float]) -> Curve:
        heights = [self.intercept + self.slope * x for x in ends]
        return Curve(ends, heights, color=self.color, dash=self.dash)

    def svg(self, frame: Frame) -> str:
        start, end = frame.x.start, frame.x.end
        line = self._line((start - (end - start) / 20, end + (end - start) / 20))
        return stroke(through(frame.spots(line.x, line.y)), self.color, self.dash)

    def in_words(self, x: Axis, y: Axis) -> str:
        words = self._line(list(x.ticks)).in_words(x, y)
        return words.replace(" line ", " straight reference line ")


@dataclass(frozen=True)
class Bars:
    """Gray bars from 0, at 1, 2, 3 and so on. `Axis.of_names` labels them."""

    lengths: Sequence[float]
    _: KW_ONLY
    horizontal: bool = False

    def svg(self, frame: Frame) -> str:
        boxes = []
        for at, length in enumerate(self.lengths, start=1):
            sides = (at - 0.4, at + 0.4), (0, length)
            (x0, y0), (x1, y1) = frame.spots(*(sides[::-1] if self.horizontal else sides))
            boxes.append(f"M{x0} {y0}H{x1}V{y1}H{x0}z")
        return f'<path fill="#BEBEBE" stroke="#000" stroke-width="2" d="{"".join(boxes)}"/>'

    def in_words(self, x: Axis, y: Axis) -> str:
        names, scale = (y, x) if self.horizontal else (x, y)
        bars = (f"{scale.read(n)} for {names.read(at)}" for at, n in enumerate(self.lengths, 1))
        return f"The bars reach {', '.join(bars)}."


Layer = Curve | ErrorBars | Rule | Diagonal | Bars
