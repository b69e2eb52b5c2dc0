"""The difference between two models on the same cases, with its confidence interval."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray

from grader.metrics.inputs import Floats

Codes = NDArray[np.intp]
ShowStep = Callable[[str], None]

ALPHA = 0.05
MIN_CASES = 30
MIN_GROUPS = 30
# Relative to the figures compared, anything smaller than this is rounding in the arithmetic.
ROUNDING = 1e-11


@dataclass(frozen=True)
class Difference:
    """Each model's figure, and a - b with its 95% interval and two-sided p-value.

    The interval and p-value are None where the cases show no variation from which to find them.
    `caution` says why the interval should not be relied on, if it should not.
    """

    a: float
    b: float
    difference: float
    standard_error: float | None
    interval: tuple[float, float] | None
    p_value: float | None
    method: str
    caution: str | None = None


def subtract(a: float, b: float) -> float:
    """a - b, which is exactly 0 if they differ by rounding alone."""
    return 0.0 if abs(a - b) <= ROUNDING * max(abs(a), abs(b)) else a - b


def from_standard_error(
    a: float, b: float, error: float, degrees: float, method: str, caution: str | None
) -> Difference:
    """A t interval and its matching test. With infinite degrees of freedom they are normal."""
    from scipy import special  # slow to import, and every command lists the metrics

    difference = subtract(a, b)
    if error > ROUNDING * max(abs(a), abs(b)):
        margin = float(special.stdtrit(degrees, 1 - ALPHA / 2)) * error
        p_value = 2 * float(special.stdtr(degrees, -abs(difference) / error))
        interval = (difference - margin, difference + margin)
        return Difference(a, b, difference, error, interval, p_value, method, caution)
    if difference == 0 and error >= 0:
        return Difference(a, b, 0.0, 0.0, (0.0, 0.0), 1.0, method, caution)
    caution = (
        caution or "The difference is the same in every case, so there is no confidence interval."
    )
    return Difference(a, b, difference, None, None, None, method, caution)


def from_influence(
    a: float, b: float, influence: Floats, groups: Codes | None, method: str, caution: str | None
) -> Difference:
    """The interval for a difference that moves as the sum of each case's `influence` does.

    Cases of one group rise and fall together, so their influence is added up before squaring.
    """
    totals = influence - influence.mean()
    if groups is not None:
        totals = np.bincount(groups, weights=totals).astype(float)
        method += ", with a cluster-robust standard error"
    units = len(totals)
    error = float(np.sqrt(np.sum(totals**2) * units / (units - 1))) if units > 1 else np.nan
    caution = too_few_groups(groups) or caution
    caution = caution or (_one_dominates(totals, groups) if error > ROUNDING * abs(a) else None)
    return from_standard_error(a, b, error, units - 1, method, caution)


def from_losses(a: Floats, b: Floats, groups: Codes | None) -> Difference:
    """A paired t test, for a metric that is the mean of a loss on each case."""
    caution = too_few(len(a), MIN_CASES, "cases")
    means = float(a.mean()), float(b.mean())
    return from_influence(*means, (a - b) / len(a), groups, "a paired t test", caution)


def number_groups(groups: ArrayLike) -> Codes:
    """Each case's group, numbered from 0 with no number left out."""
    return np.unique(np.asarray(groups), return_inverse=True)[1]


def too_few_groups(groups: Codes | None) -> str | None:
    """A caution, if there are groups, but not enough of them."""
    return None if groups is None else too_few(int(groups.max()) + 1, MIN_GROUPS, "groups")


def too_few(count: float, needed: int, what: str) -> str | None:
    """A caution, if a count is below what the method needs."""
    if count >= needed:
        return None
    return (
        f"The sample is too small to trust the confidence interval: "
        f"the number of {what} is {count:.0f}, and the method needs at least {needed}."
    )


def _one_dominates(totals: Floats, groups: Codes | None) -> str | None:
    """Claim costs have so long a tail that even thousands of cases can be too small a sample."""
    share = np.max(totals**2) / np.sum(totals**2)
    if share < 2 / 3:
        return None
    unit = "case" if groups is None else "group"
    return (
        f"The sample is too small to trust the confidence interval: "
        f"one extreme {unit} accounts for {share:.0%} of the variance."
    )
