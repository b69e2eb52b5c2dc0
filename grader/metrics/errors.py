"""Measures of numerical estimates."""

import math
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike

from grader.metrics.inputs import Floats, numbers, paired_numbers

Convention = Literal["actual - predicted", "predicted - actual"]


def mae(actual: ArrayLike, predicted: ArrayLike) -> float:
    """Mean absolute error, in the target's units."""
    return float(np.mean(np.abs(_errors(actual, predicted))))


def mse(actual: ArrayLike, predicted: ArrayLike) -> float:
    """Mean squared error, in the target's units squared."""
    return float(np.mean(_errors(actual, predicted) ** 2))


def rmse(actual: ArrayLike, predicted: ArrayLike) -> float:
    """Root mean squared error, in the target's units."""
    return math.sqrt(mse(actual, predicted))


def median_absolute_error(actual: ArrayLike, predicted: ArrayLike) -> float:
    """The median of the absolute errors."""
    return float(np.median(np.abs(_errors(actual, predicted))))


def mean_error(actual: ArrayLike, predicted: ArrayLike, *, convention: Convention) -> float:
    """Bias. Under "actual - predicted", a positive value means that the model predicts too low."""
    return float(np.mean(_errors(actual, predicted, convention)))


def median_error(actual: ArrayLike, predicted: ArrayLike, *, convention: Convention) -> float:
    """The median of the signed errors, under the convention named."""
    return float(np.median(_errors(actual, predicted, convention)))


def r_squared(actual: ArrayLike, predicted: ArrayLike) -> float | None:
    """1 - SSE/SST, which is not the squared correlation. None if the outcomes never vary."""
    outcomes = numbers(actual, "actual")
    sse = np.sum(_errors(outcomes, predicted) ** 2)
    sst = np.sum((outcomes - outcomes.mean()) ** 2)
    # Rounding in the mean can leave SST just above 0 when all the outcomes are equal.
    return float(1 - sse / sst) if sst and np.ptp(outcomes) else None


r2 = r_squared


def _errors(
    actual: ArrayLike, predicted: ArrayLike, convention: str = "predicted - actual"
) -> Floats:
    outcomes, estimates = paired_numbers(actual, predicted)
    if convention == "predicted - actual":
        return estimates - outcomes
    if convention == "actual - predicted":
        return outcomes - estimates
    raise ValueError('convention must be "actual - predicted" or "predicted - actual"')
