"""Measures of an ordering: ROC, AUC, gain and lift.

Each walks down the cases from the highest score. Tied cases are taken in one step, and a depth
that ends inside a tie takes an even share of it.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from grader.metrics.inputs import Floats, check_depth, numbers, same_length, scored_events


class RocCurve(NamedTuple):
    """A point for each distinct score, after a first point at which nothing is flagged."""

    false_positive_rate: Floats
    sensitivity: Floats
    threshold: Floats


class GainCurve(NamedTuple):
    """The share of the total captured at each depth; straight lines join the points."""

    depth: Floats
    gain: Floats


def roc_curve(actual: ArrayLike, scores: ArrayLike, positive: object = None) -> RocCurve | None:
    """The ROC curve. None unless both classes occur."""
    is_event, values = scored_events(actual, scores, positive)
    thresholds, selected, tp = running_totals(values, is_event)
    fp = selected - tp
    return RocCurve(fp / fp[-1], tp / tp[-1], thresholds) if tp[-1] and fp[-1] else None


def auc(
    actual: ArrayLike, scores: ArrayLike, positive: object = None, depth: float = 1.0
) -> float | None:
    """The share of (positive, negative) pairs in which the positive scores higher; ties count half.

    With a depth, the ROC curve is followed that far and held level from there, so positives
    below the depth earn nothing. (Cutting the area off instead would give a perfect list 0.)
    None unless both classes occur.
    """
    check_depth(depth)
    is_event, values = scored_events(actual, scores, positive)
    positives, negatives = np.sort(values[is_event]), np.sort(values[~is_event])
    pairs = len(positives) * len(negatives)
    if not pairs:
        return None
    if depth == 1:
        beaten = np.searchsorted(negatives, positives, side="left")
        beaten_or_tied = np.searchsorted(negatives, positives, side="right")
        return float(np.sum(beaten + beaten_or_tied) / 2 / pairs)
    _, selected, tp = running_totals(values, is_event)
    reached = np.minimum(selected, depth * len(values))
    tp = np.interp(reached, selected, tp)
    fp = reached - tp
    return float((np.trapezoid(tp, fp) + tp[-1] * (len(negatives) - fp[-1])) / pairs)


def gain_curve(actual: ArrayLike, scores: ArrayLike, positive: object = None) -> GainCurve | None:
    """The cumulative gains chart. None if the total is 0.

    Without `positive`, the outcomes are amounts, such as claim costs; 0 and 1 then count events.
    """
    amounts, values = _scored_amounts(actual, scores, positive)
    _, selected, captured = running_totals(values, amounts)
    return GainCurve(selected / len(values), captured / captured[-1]) if captured[-1] else None


def gain(
    actual: ArrayLike, scores: ArrayLike, depth: float, positive: object = None
) -> float | None:
    """The share of all events, or of the total amount, that the top `depth` of cases holds."""
    check_depth(depth)
    curve = gain_curve(actual, scores, positive)
    return None if curve is None else float(np.interp(depth, curve.depth, curve.gain))


def lift(
    actual: ArrayLike, scores: ArrayLike, depth: float, positive: object = None
) -> float | None:
    """Cumulative lift: the gain, as a multiple of what picking at random would capture."""
    captured = gain(actual, scores, depth, positive)
    return None if captured is None else captured / depth


def running_totals(scores: Floats, *columns: NDArray[Any]) -> list[Floats]:
    """The thresholds from infinity down, the cases selected at each, and each column's total."""
    order = np.argsort(-scores)
    ranked = scores[order]
    last_of_tie = np.flatnonzero(np.append(ranked[1:] != ranked[:-1], True))
    totals = [last_of_tie + 1, *(np.cumsum(column[order])[last_of_tie] for column in columns)]
    return [np.append(np.inf, ranked[last_of_tie]), *(np.append(0.0, total) for total in totals)]


def _scored_amounts(
    actual: ArrayLike, scores: ArrayLike, positive: object
) -> tuple[NDArray[Any], Floats]:
    if positive is not None or any(isinstance(first, str) for first in np.ravel(actual)[:1]):
        return scored_events(actual, scores, positive)
    amounts, values = numbers(actual, "actual"), numbers(scores, "scores")
    same_length(actual=amounts, scores=values)
    return amounts, values
