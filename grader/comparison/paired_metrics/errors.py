"""MAE, RMSE and R²."""

import numpy as np

from grader import metrics
from grader.comparison import baseline
from grader.comparison.difference import (
    MIN_CASES,
    ROUNDING,
    Difference,
    from_influence,
    from_losses,
    too_few,
)
from grader.comparison.metric import PairedMetric, PairedSample
from grader.files.errors import UserError
from grader.metrics.inputs import Floats

# A small sample usually lacks the largest errors, on which RMSE depends, and looks too certain.
MIN_LONG_TAILED_CASES = 500
LONG_TAILED_KURTOSIS = 4.5  # a normal distribution's is 3


def mae_difference(sample: PairedSample) -> Difference:
    """MAE is the mean of each case's absolute error."""
    a, b = np.abs(sample.a - sample.actual), np.abs(sample.b - sample.actual)
    return from_losses(a, b, sample.groups)


def rmse_difference(sample: PairedSample) -> Difference:
    """A small change in MSE moves RMSE by that change over twice the RMSE: the delta method."""
    actual, a, b, groups = sample.actual, sample.a, sample.b, sample.groups
    rmse_a, rmse_b = metrics.rmse(actual, a), metrics.rmse(actual, b)
    # A model whose RMSE is 0 has no errors to divide.
    moves = (a - actual) ** 2 / (2 * rmse_a or 1) - (b - actual) ** 2 / (2 * rmse_b or 1)
    caution = _too_few_for_squares(sample)
    return from_influence(rmse_a, rmse_b, moves / len(actual), groups, "the delta method", caution)


def r2_difference(sample: PairedSample) -> Difference:
    """The difference is (B's SSE - A's SSE) / SST, and each case moves both the top and bottom."""
    actual, a, b, groups = sample.actual, sample.a, sample.b, sample.groups
    r2_a, r2_b = metrics.r2(actual, a), metrics.r2(actual, b)
    if r2_a is None or r2_b is None:
        raise UserError("R² is undefined, because every case has the same outcome")
    spread = (actual - actual.mean()) ** 2
    own = spread if groups is None else np.bincount(groups, weights=spread)[groups]
    # With long tails, one case can hold much of SST. Dividing by what is left without it, as the
    # jackknife does, keeps the confidence interval from being too narrow.
    left = np.where(own < spread.sum() * (1 - ROUNDING), spread.sum() - own, spread.sum())
    moves = ((b - actual) ** 2 - (a - actual) ** 2 - (r2_a - r2_b) * spread) / left
    caution = _too_few_for_squares(sample)
    return from_influence(r2_a, r2_b, moves, groups, "an approximate jackknife", caution)


def _too_few_for_squares(sample: PairedSample) -> str | None:
    n = len(sample.actual)
    caution = too_few(n, MIN_CASES, "cases")
    if not caution and any(_long_tailed(model - sample.actual) for model in (sample.a, sample.b)):
        return too_few(n, MIN_LONG_TAILED_CASES, "cases (with long-tailed errors)")
    return caution


def _long_tailed(errors: Floats) -> bool:
    squares = (errors / (np.abs(errors).max() or 1)) ** 2
    return bool(np.mean(squares**2) > LONG_TAILED_KURTOSIS * np.mean(squares) ** 2)


MAE = PairedMetric(
    id="mae",
    name="MAE",
    meaning="the average size of an error",
    judges="estimates",
    higher_is_better=False,
    figure=metrics.mae,
    paired=mae_difference,
    baseline=baseline.predict_median,
    takes_amounts=True,
    warning_on_classes="MAE on a yes-or-no outcome rewards overconfidence. "
    "Log loss, RMSE or AUC is a safer guide.",
    other_metrics_row=6,
)
RMSE = PairedMetric(
    id="rmse",
    name="RMSE",
    meaning="a measure of error size that gives the most weight to large errors",
    judges="estimates",
    higher_is_better=False,
    figure=metrics.rmse,
    paired=rmse_difference,
    baseline=baseline.predict_mean,
    takes_amounts=True,
    other_metrics_row=7,
)
R2 = PairedMetric(
    id="r2",
    name="R²",
    meaning="the share of the outcome's variance that the model explains, 1 - SSE/SST",
    judges="estimates",
    higher_is_better=True,
    figure=metrics.r2,
    paired=r2_difference,
    baseline=baseline.predict_mean,
    takes_amounts=True,
)
