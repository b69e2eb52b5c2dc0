"""The gap between two models' MAE or RMSE."""

import numpy as np

from grader import metrics
from grader.comparison.difference import Codes, Difference, from_influence, too_few
from grader.metrics.inputs import Floats

MIN_CASES = 30
# A small sample usually lacks the largest errors, on which RMSE depends, and looks too certain.
MIN_LONG_TAILED_CASES = 500
LONG_TAILED_KURTOSIS = 4.5  # a normal distribution's is 3


def mae_difference(actual: Floats, a: Floats, b: Floats, groups: Codes | None) -> Difference:
    """The gap in MAE is the mean of each case's gap in absolute error: a paired t test."""
    influence = (np.abs(a - actual) - np.abs(b - actual)) / len(actual)
    caution = too_few(len(actual), MIN_CASES, "cases")
    mae_a, mae_b = metrics.mae(actual, a), metrics.mae(actual, b)
    return from_influence(mae_a, mae_b, influence, groups, "a paired t test", caution)


def rmse_difference(actual: Floats, a: Floats, b: Floats, groups: Codes | None) -> Difference:
    """A small change in MSE moves RMSE by that change over twice the RMSE: the delta method."""
    rmse_a, rmse_b = metrics.rmse(actual, a), metrics.rmse(actual, b)
    # A model whose RMSE is 0 has no errors to divide.
    moves = (a - actual) ** 2 / (2 * rmse_a or 1) - (b - actual) ** 2 / (2 * rmse_b or 1)
    caution = too_few(len(actual), MIN_CASES, "cases")
    if not caution and (_long_tailed(a - actual) or _long_tailed(b - actual)):
        caution = too_few(
            len(actual), MIN_LONG_TAILED_CASES, "cases, whose errors are long-tailed,"
        )
    return from_influence(rmse_a, rmse_b, moves / len(actual), groups, "the delta method", caution)


def _long_tailed(errors: Floats) -> bool:
    squares = (errors / (np.abs(errors).max() or 1)) ** 2
    return bool(np.mean(squares**2) > LONG_TAILED_KURTOSIS * np.mean(squares) ** 2)
