"""Choose the standard paired method for a metric."""

from dataclasses import replace

import numpy as np
from numpy.typing import ArrayLike

from grader.comparison.delong import auc_difference
from grader.comparison.difference import Codes, Difference, ShowStep, too_few
from grader.comparison.errors import mae_difference, rmse_difference
from grader.comparison.lift import lift_difference
from grader.comparison.measures import DEFAULT_DEPTH, DEFAULT_THRESHOLD, find_measure
from grader.comparison.rates import precision_difference, rate_difference
from grader.metrics.inputs import Flags, check_depth, numbers, same_length

MIN_GROUPS = 30


def paired_difference(
    actual: ArrayLike,
    a: ArrayLike,
    b: ArrayLike,
    metric: str,
    *,
    threshold: float = DEFAULT_THRESHOLD,
    depth: float = DEFAULT_DEPTH,
    groups: ArrayLike | None = None,
    progress: ShowStep = lambda message: None,
) -> Difference:
    """Compare two models' predictions of the same cases, taking them as they are.

    `actual` holds amounts, or 1 for an event and 0 otherwise. Cases with the same label in
    `groups` belong together.
    """
    metric = find_measure(metric).id
    actual, a, b = numbers(actual, "actual"), numbers(a, "a"), numbers(b, "b")
    same_length(actual=actual, a=a, b=b)
    codes = None
    if groups is not None:
        same_length(actual=actual, groups=np.asarray(groups))
        codes = _number_groups(groups)
    if metric in ("mae", "rmse"):
        result = (mae_difference if metric == "mae" else rmse_difference)(actual, a, b, codes)
    elif metric == "lift":
        check_depth(depth)
        result = lift_difference(actual, a, b, depth, codes, progress)
    elif not np.all((actual == 0) | (actual == 1)):
        raise ValueError(f"{metric} needs outcomes of 0 and 1")
    elif metric == "auc":
        result = auc_difference(actual == 1, a, b, codes)
    else:
        return _class_difference(metric, actual == 1, a >= threshold, b >= threshold, codes)
    return _mind_groups(result, codes)


def _class_difference(
    metric: str, is_event: Flags, a: Flags, b: Flags, groups: Codes | None
) -> Difference:
    if metric == "precision":
        return _mind_groups(precision_difference(is_event, a, b, groups), groups)
    if metric != "accuracy":
        counted = is_event if metric == "sensitivity" else ~is_event
        if not counted.any():
            raise ValueError(f"{metric} is undefined unless both classes occur")
        is_event, a, b = is_event[counted], a[counted], b[counted]
        groups = None if groups is None else _number_groups(groups[counted])
    return _mind_groups(rate_difference(a == is_event, b == is_event, groups), groups)


def _number_groups(groups: ArrayLike) -> Codes:
    return np.unique(np.asarray(groups), return_inverse=True)[1]


def _mind_groups(result: Difference, groups: Codes | None) -> Difference:
    if groups is None:
        return result
    caution = too_few(int(groups.max()) + 1, MIN_GROUPS, "groups")
    return replace(result, caution=caution or result.caution)
