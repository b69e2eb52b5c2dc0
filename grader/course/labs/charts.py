"""Axes, tables and wording that the labs' pictures share."""

import math
from collections.abc import Sequence, Sized
from dataclasses import dataclass
from typing import overload

import numpy as np
from numpy.typing import ArrayLike

from grader.course.labs.scene import Box, Color, Dots, Drag, Label, Line, Shape
from grader.metrics.inputs import Floats

MODELS: dict[str, Color] = {"A": "a", "B": "b"}
MOST_POINTS = 400  # more than this on one curve cannot be seen, and only slow the lab down
SQUARE = 8  # the side of the squares in which many cases are counted


def models_of(each: Sized) -> dict[str, Color]:
    """The names and colors of as many models as there are of these: one or two."""
    return dict(list(MODELS.items())[: len(each)])


@dataclass(frozen=True)
class Plot:
    """A rectangle of the canvas, with the data's range left to right and bottom to top."""

    left: float
    top: float
    width: float
    height: float
    xlim: tuple[float, float] = (0, 1)
    ylim: tuple[float, float] = (0, 1)
    log_x: bool = False

    @property
    def right(self) -> float:
        return self.left + self.width

    @property
    def bottom(self) -> float:
        return self.top + self.height

    @overload
    def x(self, value: float) -> float: ...
    @overload
    def x(self, value: ArrayLike) -> Floats: ...
    def x(self, value: ArrayLike) -> float | Floats:
        """Where values lie on the canvas. One beyond the range lies on the edge."""
        scale = np.log if self.log_x else np.asarray
        return self.left + self.width * _share(scale(value), scale(self.xlim))

    @overload
    def y(self, value: float) -> float: ...
    @overload
    def y(self, value: ArrayLike) -> Floats: ...
    def y(self, value: ArrayLike) -> float | Floats:
        return self.bottom - self.height * _share(value, self.ylim)

    def line(
        self, x: ArrayLike, y: ArrayLike, color: Color, width: float = 2, dashed: bool = False
    ) -> Line:
        xs, ys = np.asarray(x), np.asarray(y)
        kept = np.linspace(0, len(xs) - 1, min(len(xs), MOST_POINTS)).round().astype(int)
        return Line(self.x(xs[kept]), self.y(ys[kept]), color, width, dashed)

    def pair(self, curves: Sequence[tuple[ArrayLike, ArrayLike]]) -> list[Shape]:
        """A curve for each of one or two models, told apart by dashes as well as color."""
        return [
            self.line(x, y, color, 2.5, dashed=color == "b")
            for (x, y), color in zip(curves, models_of(curves).values(), strict=True)
        ]

    def dots(
        self, x: ArrayLike, y: ArrayLike, color: Color, radius: float = 3, opacity: float = 1
    ) -> Dots:
        return Dots(self.x(np.ravel(x)), self.y(np.ravel(y)), color, radius, opacity)

    def cloud(self, x: Floats, y: Floats, color: Color) -> list[Shape]:
        """A dot for each case, or if they are many, for each small square: darker if it has more.

        Unlike a sample of the cases, that hides no outlier.
        """
        if len(x) <= MOST_POINTS:
            return [self.dots(x, y, color, 3.5, 0.8)]
        across, up = int(self.width // SQUARE), int(self.height // SQUARE)
        column = (_share(x, self.xlim) * across).round().astype(int)
        row = (_share(y, self.ylim) * up).round().astype(int)
        counts = np.bincount(column * (up + 1) + row)
        shades = np.ceil(3 * np.log1p(counts) / np.log1p(counts.max()) - 1e-9)
        shapes: list[Shape] = []
        for shade, opacity in enumerate((0.35, 0.65, 1), start=1):
            column, row = np.divmod(np.flatnonzero(shades == shade), up + 1)
            xs, ys = self.left + self.width * column / across, self.bottom - self.height * row / up
            shapes.append(Dots(xs, ys, color, SQUARE / 2, opacity))
        return shapes

    def marker(self, x: float, y: float, color: Color) -> list[Shape]:
        """A large dot that stands clear of the lines under it."""
        return [self.dots(x, y, "paper", 7), self.dots(x, y, color, 5)]

    def title(self, text: str, color: Color = "ink") -> Label:
        return Label(self.left, self.top - 16, text, color, size=13, bold=True)

    def x_axis(self, ticks: Sequence[float], form: str = "{:,g}", label: str = "") -> list[Shape]:
        shapes: list[Shape] = []
        for tick in ticks:
            x = self.x(tick)
            shapes.append(Line([x, x], [self.top, self.bottom], "grid"))
            shapes.append(Label(x, self.bottom + 12, number(tick, form), "muted", "middle", 11))
        middle = self.left + self.width / 2
        return [*shapes, Label(middle, self.bottom + 29, label, "muted", "middle")]

    def y_axis(self, ticks: Sequence[float], form: str = "{:,g}", label: str = "") -> list[Shape]:
        shapes: list[Shape] = []
        for tick in ticks:
            y = self.y(tick)
            shapes.append(Line([self.left, self.right], [y, y], "grid"))
            shapes.append(Label(self.left - 6, y, number(tick, form), "muted", "end", 11))
        x = self.left - 18 - 6.5 * max(len(number(tick, form)) for tick in ticks)
        return [
            *shapes,
            Label(x, self.top + self.height / 2, label, "muted", "middle", upright=True),
        ]

    def cursor(self, setting: str, value: float) -> list[Shape]:
        """An upright line with a grip, which sets `setting` when dragged across the plot."""
        x, middle = self.x(value), self.top + 11
        return [
            Line([x, x], [self.top, self.bottom], "accent", 2),
            Box(x - 5, middle - 11, 10, 22, "accent", radius=4),
            *(Line([x + dx] * 2, [middle - 6, middle + 6], "paper") for dx in (-1.5, 1.5)),
            Drag(
                setting, self.left, self.top, self.width, self.height, "x", *self.xlim, self.log_x
            ),
        ]


def _share(value: ArrayLike, limits: ArrayLike) -> Floats:
    low, high = np.asarray(limits, dtype=float)
    share: Floats = np.clip((np.asarray(value) - low) / (high - low), 0, 1)
    return share


def round_ticks(low: float, high: float, most: int = 6) -> list[float]:
    """Round numbers that enclose the range, in about `most` steps or fewer."""
    rough = (high - low or 1) / most
    power = 10.0 ** math.floor(math.log10(rough))
    step = next(size * power for size in (1, 2, 5, 10) if size * power >= rough)
    first = math.floor(low / step)
    last = max(math.ceil(high / step), first + 1)
    return [float(f"{i * step:.14g}") for i in range(first, last + 1)]


def table(
    left: float,
    top: float,
    columns: Sequence[tuple[float, Color]],
    rows: Sequence[Sequence[str]],
    pitch: float = 25,
) -> list[Shape]:
    """Rows of a label and its figures. A column is its right edge and its color."""
    shapes: list[Shape] = []
    for index, (label, *figures) in enumerate(rows):
        y = top + (index + 0.5) * pitch
        if index:
            shapes.append(Line([left, columns[-1][0]], [y - pitch / 2] * 2, "grid"))
        shapes.append(Label(left, y, label, "muted"))
        for (right, color), figure in zip(columns, figures, strict=True):
            shapes.append(Label(right, y, figure, color, "end", bold=True))
    return shapes


def legend(right: float, y: float, names: dict[str, Color]) -> list[Shape]:
    """A key that ends at `right`. The second line is dashed, as `Plot.pair` draws it."""
    shapes: list[Shape] = []
    for index, (name, color) in reversed(list(enumerate(names.items()))):
        left = right - 7.5 * len(name)
        shapes.append(Label(left, y, name, color, bold=True))
        shapes.append(Line([left - 28, left - 5], [y, y], color, 2.5, dashed=index == 1))
        right = left - 42
    return shapes


def number(value: float | None, form: str = "{:.3f}") -> str:
    """A figure as a reader expects it: a true minus, ahead of any $, and never minus zero."""
    if value is None:
        return "undefined"
    size = form.replace("+", "").format(abs(value))
    if not any(digit in size for digit in "123456789"):
        return size
    return ("−" if value < 0 else "+" if "+" in form else "") + size


def form_for(size: float, digits: int = 4) -> str:
    """A format that shows at least so many digits of a figure of about this size."""
    power = math.floor(math.log10(size or 1))
    return f"{{:,.{max(digits - 1 - power, 0)}f}}" if -6 < power < 10 else f"{{:.{digits}g}}"


def tally(count: float) -> str:
    """A number of cases, which has a fraction where a share of tied cases is taken."""
    return number(count, "{:,.1f}").removesuffix(".0")


def dollars(value: float) -> str:
    return number(value, "${:,.0f}")


def lower(a: float, b: float) -> str | None:
    """Which of models A and B has the lower figure. None for a tie."""
    if math.isclose(a, b, abs_tol=1e-12):
        return None
    return "A" if a < b else "B"
