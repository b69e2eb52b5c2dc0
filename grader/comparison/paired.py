"""Check two models' predictions, and hand them to the metric's paired method."""

import numpy as np
from numpy.typing import ArrayLike

from grader.comparison.difference import Difference, ShowStep, number_groups
from grader.comparison.metric import DEFAULT_DEPTH, DEFAULT_THRESHOLD, PairedSample
from grader.comparison.paired_metrics import find_metric
from grader.files.errors import UserError
from grader.metrics.inputs import check_depth, numbers, same_length


def paired_difference(
    actual: ArrayLike,
    a: ArrayLike,
    b: ArrayLike,
    metric: str,
    *,
    threshold: float = DEFAULT_THRESHOLD,
    depth: float = DEFAULT_DEPTH,
    groups: ArrayLike | None = None,
    names: tuple[str, str] = ("a", "b"),
    progress: ShowStep = lambda message: None,
) -> Difference:
    """Compare two models' predictions of the same cases, taking them as they are.

    `actual` holds amounts, or 1 for an event and 0 otherwise. Cases with the same label in
    `groups` belong together.
    """
    chosen = find_metric(metric)
    check_depth(depth)
    actual, a, b = numbers(actual, "actual"), numbers(a, "a"), numbers(b, "b")
    same_length(actual=actual, a=a, b=b)
    codes = None if groups is None else number_groups(groups)
    if codes is not None:
        same_length(actual=actual, groups=codes)
    if not chosen.takes_amounts and not np.all((actual == 0) | (actual == 1)):
        raise UserError(f"{chosen.name} needs outcomes of 0 and 1")
    if chosen.uses_threshold:
        a, b = a >= threshold, b >= threshold
    return chosen.paired(PairedSample(actual, a, b, names, codes, depth, progress))
