"""A whole graph: its frame, axes and legend, as an SVG and as a text alternative."""

import re
from base64 import b64encode
from collections.abc import Callable, Iterator, Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Literal

from grader.course.graphs.axis import Axis
from grader.course.graphs.canvas import (
    FONT,
    HEIGHT,
    WIDTH,
    Frame,
    marker_shape,
    stroke,
    text,
    width_of,
)
from grader.course.graphs.layers import Curve, Layer

ALONE, PAIRED = 480, 400  # pixels wide, where the screen allows
TICK, ROW = 12, 36
# Markdown or Jupyter would act on these, even in an image's description.
_SPELLED_OUT = str.maketrans(
    {"[": "(", "]": ")", "<": " less than ", "$": " dollars ", "`": "", "\\": "", "*": " times "}
)


@dataclass(frozen=True)
class Graph:
    """Layers are drawn in order. The text alternative is made from them, unless `alt` is given.

    `top` is a second horizontal axis, on the scale of `x`. `grid` is the number of grid lines for
    each tick, and `caption` stands under the graph, where R puts a model's call.
    """

    x: Axis
    y: Axis
    layers: Sequence[Layer]
    _: KW_ONLY
    title: str = ""
    caption: str = ""
    top: Axis | None = None
    grid: int = 0
    legend: Literal["topleft", "topright", "bottomleft", "bottomright"] = "topleft"
    alt: str = ""

    def __post_init__(self) -> None:
        if len({(line.dash, line.marker) for line in self._named}) < len(self._named):
            raise ValueError("Lines must differ in dash or marker, to print in black and white.")

    @property
    def markdown(self) -> str:
        return self.image(ALONE)

    def image(self, pixels: int) -> str:
        data = b64encode(self.svg(pixels).encode()).decode()
        return f"![{self.in_words}](data:image/svg+xml;base64,{data})"

    @property
    def in_words(self) -> str:
        """What a sighted student sees, to the precision that they can read it."""
        axes = {"Horizontal": self.x, "Vertical": self.y}
        sentences = [
            f"Graph titled {self.title}." if self.title else "Graph.",
            f"Its caption is {self.caption}." if self.caption else "",
            *(f"{name} axis: {axis.in_words}." for name, axis in axes.items()),
            self._top_in_words(self.top) if self.top else "",
            self.alt or " ".join(layer.in_words(self.x, self.y) for layer in self.layers),
        ]
        words = re.sub(r"\$([\d,.]*\d)", r"\1 dollars", " ".join(sentences))
        return " ".join(words.translate(_SPELLED_OUT).split())

    def _top_in_words(self, top: Axis) -> str:
        at = {self._frame.across(value): value for value in top.ticks}
        shown = _spaced(top, self._frame.across)
        marks = ", ".join(f"{words} above {self.x.read(at[x])}" for x, words in shown)
        return f"Top axis: {top.label}{', ' * bool(top.label)}marked {marks}."

    def svg(self, pixels: int = ALONE) -> str:
        """It has its own white paper, so it looks the same on a dark page."""
        frame = self._frame
        shapes = {(each.marker, each.color) for each in self.layers if isinstance(each, Curve)}
        elements = [
            f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {HEIGHT}" '
            f'width="{pixels}" height="{pixels * HEIGHT // WIDTH}" font-size="{FONT}" '
            'font-family="Helvetica,Arial,sans-serif" text-anchor="middle">',
            f'<path fill="#fff" d="M0 0H{WIDTH}V{HEIGHT}H0z"/>',
            *(marker_shape(*shape) for shape in sorted(shapes) if shape[0] != "none"),
            f'<clipPath id="frame"><path d="{frame.outline}"/></clipPath>',
            *self._titles(frame),
            *self._axes(frame),
            '<g clip-path="url(#frame)">',
            *(layer.svg(frame) for layer in self.layers),
            "</g>",
            *self._legend(frame),
            stroke(frame.outline),
            "</svg>",
        ]
        # Base64 works in threes. Padded, an element reads alike in each variant, and compresses.
        return "".join(each + " " * (-len(each.encode()) % 3) for each in elements)

    @property
    def _named(self) -> list[Curve]:
        return [each for each in self.layers if isinstance(each, Curve) and each.name]

    @property
    def _frame(self) -> Frame:
        names = max(map(width_of, self.y.labels), default=FONT)
        above = bool(self.title) + (1.3 + bool(self.top.label) if self.top else 0)
        left = names + 3 * TICK + (ROW + TICK) * bool(self.y.label)
        bottom = HEIGHT - 104 - ROW * bool(self.caption)
        # A number on the vertical axis is turned, so half of its length stands above its tick.
        *_, highest = self.y.ticks.values()
        top = max(24 + round(ROW * above), 0 if self.y.labels else width_of(highest) // 2 + 2)
        return Frame(self.x, self.y, left, top, WIDTH - 28, bottom)

    def _titles(self, frame: Frame) -> Iterator[str]:
        middle = (frame.left + frame.right) // 2
        yield text(self.title, middle, 40, 'font-weight="bold"')
        yield text(self.top.label if self.top else "", middle, frame.top - 24 - ROW)
        yield text(self.x.label, middle, frame.bottom + 86)
        yield text(self.caption, middle, frame.bottom + 86 + ROW)
        yield text(self.y.label, ROW, (frame.top + frame.bottom) // 2, turned=True)

    def _axes(self, frame: Frame) -> Iterator[str]:
        left, top, right, bottom = frame.left, frame.top, frame.right, frame.bottom
        if self.grid:
            lines = [f"M{frame.across(x)} {top}V{bottom}" for x in self.x.divided(self.grid)]
            lines += [f"M{left} {frame.down(y)}H{right}" for y in self.y.divided(self.grid)]
            yield f'<path stroke="#ccc" stroke-width="1.5" d="{"".join(lines)}"/>'
        for axis, edge, way, baseline in ((self.x, bottom, 1, 42), (self.top, top, -1, -22)):
            if axis:
                marks = "".join(f"M{frame.across(x)} {edge}v{way * TICK}" for x in axis.ticks)
                yield stroke(marks) if axis.tick_marks else ""
                for x, words in _spaced(axis, frame.across):
                    yield text(words, min(x, WIDTH - width_of(words) // 2), edge + baseline)
        yield stroke("".join(f"M{left} {frame.down(y)}h-{TICK}" for y in self.y.ticks))
        if self.y.labels:
            for y, name in self.y.ticks.items():
                yield text(name, left - 20, frame.down(y) + 9, 'text-anchor="end"')
        else:
            yield from (text(s, left - 22, y, turned=True) for y, s in _spaced(self.y, frame.down))

    def _legend(self, frame: Frame) -> Iterator[str]:
        if not self._named:
            return
        width = 104 + max(width_of(line.name) for line in self._named)
        height = ROW * len(self._named) + 14
        x = frame.left if self.legend.endswith("left") else frame.right - width
        y = frame.top if self.legend.startswith("top") else frame.bottom - height
        box = f"M{x} {y}h{width}v{height}H{x}z"
        yield f'<path fill="#fff" d="{box}"/>{stroke(box)}'
        for row, line in enumerate(self._named):
            level = y + 25 + ROW * row
            yield stroke(f"M{x + 12} {level}h62", line.color, line.dash, 3)
            yield line.drawn_at([(x + 43, level)])
            yield text(line.name, x + 86, level + 9, 'text-anchor="start"')


def _spaced(axis: Axis, place: Callable[[float], int]) -> Iterator[tuple[int, str]]:
    """Each tick's place and text. As in R, text that would touch the one before is left out."""
    last: tuple[int, str] | None = None
    for value, words in axis.ticks.items():
        at = place(value)
        if not last or abs(at - last[0]) >= (width_of(words) + width_of(last[1])) / 2 + 10:
            yield (last := (at, words))


def side_by_side(*graphs: Graph) -> str:
    """Graphs in a row, as Markdown. A narrow screen stacks them."""
    return " ".join(graph.image(PAIRED) for graph in graphs)
