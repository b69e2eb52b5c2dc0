"""An axis, with the range and the ticks that R would give it, and a number read off one."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain

from grader.marking import Number

PADDING = 0.04  # R extends the data's range by this much at each end


@dataclass(frozen=True)
class Axis:
    """From `start` (left or bottom) to `end`. It runs backward if `start` is the larger.

    `at` replaces R's ticks, and `labels` replaces their numbers with text.
    """

    label: str
    start: float
    end: float
    at: Sequence[float] = ()
    labels: Sequence[str] = ()
    tick_marks: bool = True

    def __post_init__(self) -> None:
        if self.start == self.end or not math.isfinite(self.end - self.start):
            raise ValueError(f"the axis for {self.label} needs two different, finite ends")

    @classmethod
    def over(cls, label: str, *columns: Iterable[float]) -> "Axis":
        """The axis that just holds these values."""
        values = list(chain(*columns))
        return cls(label, min(values), max(values))

    @classmethod
    def of_names(cls, label: str, names: Sequence[str]) -> "Axis":
        """Categories, at 1, 2, 3 and so on."""
        return cls(label, 0.6, len(names) + 0.4, range(1, len(names) + 1), names)

    def share(self, value: float) -> float:
        """How far along the frame a value lies, from 0 to 1."""
        return ((value - self.start) / (self.end - self.start) + PADDING) / (1 + 2 * PADDING)

    @cached_property
    def step(self) -> float:
        """1, 2 or 5 times a power of ten, chosen as R's `GEPretty` does."""
        cell = abs(self.end - self.start) * (1 + 2 * PADDING) / 5
        step = base = 10.0 ** math.floor(math.log10(cell))
        for size, bias in ((2, 0.8), (5, 1.7), (10, 0.8)):
            if size * base - cell < bias * (cell - step):
                step = size * base
        return step

    @cached_property
    def ticks(self) -> dict[float, str]:
        """Each tick's value and text, from the start of the axis to its end."""
        low, high = sorted((self.start / self.step, self.end / self.step))
        rounds = (round(n * self.step, 10) for n in range(math.floor(low), math.ceil(high) + 1))
        at = self.at or [value for value in rounds if 0 <= self.share(value) <= 1]
        places = max(len(f"{value:.6f}".rstrip("0").partition(".")[2]) for value in at)
        labels = self.labels or [f"{value:.{places}f}" for value in at]
        return dict(sorted(zip(at, labels, strict=True), key=lambda tick: self.share(tick[0])))

    def divided(self, parts: int) -> list[float]:
        """The ticks, with each gap cut into so many parts, as far as the frame reaches."""
        first, second, *_ = self.ticks
        gap = (second - first) / parts
        values = (round(first + n * gap, 10) for n in range(-parts, parts * len(self.ticks)))
        return [value for value in values if 0 <= self.share(value) <= 1]

    def read(self, value: float) -> str:
        """A value as closely as the eye can read it, which is about a tenth of a step."""
        if self.labels:
            nearest = min(self.ticks, key=lambda tick: abs(tick - value))
            return ("" if math.isclose(nearest, value) else "about ") + self.ticks[nearest]
        places = math.ceil(round(-math.log10(self.step / 10), 6))
        text = f"{round(value, places) + 0.0:.{max(places, 0)}f}"
        return text.rstrip("0").rstrip(".") if "." in text else text

    @property
    def in_words(self) -> str:
        first, *_, last = texts = list(self.ticks.values())
        marks = f"marked {', '.join(texts)}" if self.labels else f"marked from {first} to {last}"
        return f"{self.label}, {marks}" if self.label else marks


def reading(part: Number, within: float) -> Number:
    """The part, accepting any value up to `within` from its key, as its prompt then says.

    Take `within` from the axis: a quarter of the gap between grid lines is easy to read.
    """
    return replace(part, prompt=f"{part.prompt}, to within {within:g}", within=within)
