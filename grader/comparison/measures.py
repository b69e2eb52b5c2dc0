"""The metrics on which two models can be compared."""

from dataclasses import dataclass
from typing import Literal

DEFAULT_THRESHOLD = 0.5
DEFAULT_DEPTH = 0.1


@dataclass(frozen=True)
class PairedMetric:
    """A metric: what it judges, and how to say so to someone who has not met it."""

    id: str
    name: str
    judges: Literal["order", "classes", "estimates"]
    meaning: str

    @property
    def higher_is_better(self) -> bool:
        """Errors should be small, and everything else large."""
        return self.judges != "estimates"

    def label(self, threshold: float | None, depth: float) -> str:
        """The name, with the setting on which the figure depends."""
        if self.id == "lift":
            return f"lift in the top {depth * 100:g}%"
        if self.judges == "classes" and threshold is not None:
            return f"{self.name} at threshold {threshold:g}"
        return self.name


MEASURES = {
    measure.id: measure
    for measure in (
        PairedMetric("auc", "AUC", "order", "how often a positive case outscores a negative one"),
        PairedMetric("accuracy", "accuracy", "classes", "the share of cases classed correctly"),
        PairedMetric("sensitivity", "sensitivity", "classes", "the share of positives flagged"),
        PairedMetric("specificity", "specificity", "classes", "the share of negatives left alone"),
        PairedMetric(
            "precision", "precision", "classes", "the share of flagged cases that are positive"
        ),
        PairedMetric("mae", "MAE", "estimates", "the average size of an error"),
        PairedMetric("rmse", "RMSE", "estimates", "the size of errors, weighting large ones more"),
        PairedMetric(
            "lift", "lift", "order", "what the top cases hold, as a multiple of a random pick"
        ),
    )
}


def find_measure(metric: str) -> PairedMetric:
    """The metric of this name, in any letter case."""
    try:
        return MEASURES[metric.strip().lower()]
    except KeyError:
        raise ValueError(f"no metric {metric!r}; choose from {', '.join(MEASURES)}") from None
