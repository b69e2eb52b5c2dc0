"""What a metric declares about itself, so that nothing else needs to know its name."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Literal

from numpy.typing import NDArray

from grader.comparison.difference import Codes, Difference, ShowStep
from grader.metrics.inputs import Floats

DEFAULT_THRESHOLD = 0.5
DEFAULT_DEPTH = 0.1


@dataclass(frozen=True)
class PairedSample:
    """Checked outcomes, and two models' predictions of them: booleans, if classes are judged."""

    actual: Floats
    a: NDArray[Any]
    b: NDArray[Any]
    names: tuple[str, str]
    groups: Codes | None
    depth: float
    progress: ShowStep


@dataclass(frozen=True, kw_only=True)
class PairedMetric:
    """A metric on which two models can be compared."""

    id: str
    name: str
    meaning: str
    judges: Literal["order", "classes", "estimates"]
    higher_is_better: bool
    figure: Callable[..., float | None]  # of (actual, predicted), and the depth if it uses one
    paired: Callable[[PairedSample], Difference]
    baseline: Callable[[Floats], tuple[float, str]]
    baseline_note: str | None = None
    takes_amounts: bool = False  # every metric takes outcomes of 0 and 1
    uses_depth: bool = False
    warning_on_classes: str | None = None
    other_metrics_row: int | None = None  # its place in reports on other metrics, if it has one

    @property
    def uses_threshold(self) -> bool:
        """A threshold turns scores into classes."""
        return self.judges == "classes"

    def value(self, actual: Floats, predicted: NDArray[Any], depth: float) -> float | None:
        """One model's figure, or None if it is 0/0."""
        return self.figure(actual, predicted, *([depth] if self.uses_depth else []))

    def label(self, threshold: float | None, depth: float) -> str:
        """The name, with the setting on which the figure depends."""
        if self.uses_depth:
            return f"{self.name} in the top {depth * 100:g}%"
        if self.uses_threshold and threshold is not None:
            return f"{self.name} at threshold {threshold:g}"
        return self.name
