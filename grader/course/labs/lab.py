"""What a lab is: controls, and a pure function from their settings to a picture."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from grader.course.labs.scene import Scene
from grader.metrics.inputs import Floats

OWN = "own"  # the name of the preset that shows a user's cases


@dataclass(frozen=True)
class Slider:
    """A choice among ascending numbers, which need not be evenly spaced."""

    name: str
    label: str
    value: float
    stops: tuple[float, ...]
    format: str = "{:,g}"


@dataclass(frozen=True)
class NumberBox:
    """A box to type in. Boxes of one `group` stand in a row under its name."""

    name: str
    label: str
    value: float
    low: float
    high: float
    step: float
    group: str


@dataclass(frozen=True)
class Selector:
    name: str
    label: str
    value: str
    options: tuple[str, ...]


@dataclass(frozen=True)
class Button:
    """Its setting is the number of times that it has been pressed."""

    name: str
    label: str
    value: int = 0


Control = Slider | NumberBox | Selector | Button


@dataclass(frozen=True)
class Preset:
    """`view` takes each control's setting as a keyword argument."""

    name: str
    label: str
    controls: tuple[Control, ...]
    view: Callable[..., Scene]

    def look(self, **changes: Any) -> Scene:
        """The picture at the opening settings, apart from `changes`."""
        return self.view(**{control.name: control.value for control in self.controls} | changes)


@dataclass(frozen=True, eq=False)
class OwnCases:
    """A user's complete cases, with one or two models. Of two classes, the positive one is 1."""

    actual: Floats
    predictions: tuple[Floats, ...]
    caption: str  # how many cases there are, and which column each model is
    comparable: bool  # whether the checks of `grader compare` let a winner be named


@dataclass(frozen=True)
class OwnData:
    """How a lab takes a user's cases. They are read and checked as for this metric."""

    metric: str
    preset: Callable[[OwnCases], Preset]


@dataclass(frozen=True)
class Lab:
    """It opens on its first preset."""

    name: str
    title: str
    presets: tuple[Preset, ...]
    own: OwnData | None = None

    def preset(self, name: str | None = None) -> Preset:
        presets = {preset.name: preset for preset in self.presets}
        return self.presets[0] if name is None else presets[name]


def steps(low: float, high: float, step: float) -> tuple[float, ...]:
    """Even stops, rounded so that a stop of 0.3 equals a score of 0.3."""
    return tuple(round(low + i * step, 10) for i in range(round((high - low) / step) + 1))
