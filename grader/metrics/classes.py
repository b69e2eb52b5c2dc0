"""Measures of predicted classes: the confusion counts and their rates."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from grader.metrics.inputs import Flags, events, ratio, same_length, scored_events


@dataclass(frozen=True)
class Confusion:
    """True positives, false negatives, false positives and true negatives. 0/0 is None."""

    tp: int
    fn: int
    fp: int
    tn: int

    def __post_init__(self) -> None:
        if min(self.tp, self.fn, self.fp, self.tn) < 0:
            raise ValueError("a count cannot be negative")

    @property
    def n(self) -> int:
        """The number of cases."""
        return self.tp + self.fn + self.fp + self.tn

    @property
    def accuracy(self) -> float | None:
        """The proportion of cases classified correctly (percent correct classification)."""
        return ratio(self.tp + self.tn, self.n)

    @property
    def error_rate(self) -> float | None:
        """The proportion of cases classified incorrectly: the misclassification rate."""
        return ratio(self.fp + self.fn, self.n)

    @property
    def sensitivity(self) -> float | None:
        """The proportion of actual positives that are flagged, also called recall."""
        return ratio(self.tp, self.tp + self.fn)

    @property
    def specificity(self) -> float | None:
        """The proportion of actual negatives that are not flagged."""
        return ratio(self.tn, self.tn + self.fp)

    @property
    def precision(self) -> float | None:
        """The proportion of flagged cases that are positive."""
        return ratio(self.tp, self.tp + self.fp)

    @property
    def npv(self) -> float | None:
        """Negative predictive value: the share of unflagged cases that are negative."""
        return ratio(self.tn, self.tn + self.fn)

    @property
    def false_positive_rate(self) -> float | None:
        """The proportion of actual negatives that are flagged: the false-alarm rate."""
        return ratio(self.fp, self.fp + self.tn)

    @property
    def prevalence(self) -> float | None:
        """The proportion of cases that are positive."""
        return ratio(self.tp + self.fn, self.n)

    @property
    def f1(self) -> float | None:
        """The harmonic mean of precision and sensitivity."""
        return ratio(2 * self.tp, 2 * self.tp + self.fp + self.fn)

    def cost(self, *, tp: float = 0, fn: float = 0, fp: float = 0, tn: float = 0) -> float:
        """The total cost, given the cost of one case in each cell. A gain is a negative cost."""
        return float(tp * self.tp + fn * self.fn + fp * self.fp + tn * self.tn)


def confusion(actual: ArrayLike, predicted: ArrayLike, positive: object = None) -> Confusion:
    """Count predicted classes against actual classes."""
    is_event, flagged = events(positive, actual=actual, predicted=predicted)
    same_length(actual=is_event, predicted=flagged)
    return count_flags(is_event, flagged)


def confusion_at(
    actual: ArrayLike, scores: ArrayLike, threshold: float, positive: object = None
) -> Confusion:
    """Count the outcomes of flagging every case whose score is at or above the threshold."""
    if math.isnan(threshold):
        raise ValueError("the threshold must be a number")
    is_event, values = scored_events(actual, scores, positive)
    return count_flags(is_event, values >= threshold)


def f1(actual: ArrayLike, predicted: ArrayLike, positive: object = None) -> float | None:
    """The F1 score of predicted classes. None if no case is positive and none is flagged."""
    return confusion(actual, predicted, positive).f1


def count_flags(is_event: Flags, flagged: Flags) -> Confusion:
    """The counts, from arrays of booleans that are already checked."""
    return Confusion(
        tp=int(np.count_nonzero(is_event & flagged)),
        fn=int(np.count_nonzero(is_event & ~flagged)),
        fp=int(np.count_nonzero(~is_event & flagged)),
        tn=int(np.count_nonzero(~is_event & ~flagged)),
    )
