"""Measures from a likelihood: log loss and deviance. Each is a mean, and lower is better.

R's residual deviance is a sum: multiply by the number of cases (and log loss by 2 as well).
"""

import numpy as np
from numpy.typing import ArrayLike

from grader.metrics.inputs import Floats, paired_numbers, require, scored_events


def logloss(actual: ArrayLike, probabilities: ArrayLike, positive: object = None) -> float:
    """The mean of -ln(the probability given to what happened). Nothing is clipped."""
    return float(np.mean(log_losses(actual, probabilities, positive)))


def poisson_deviance(actual: ArrayLike, predicted: ArrayLike) -> float:
    """Mean Poisson deviance. `predicted` is the expected count: the rate times the exposure."""
    return float(np.mean(poisson_deviances(actual, predicted)))


def gamma_deviance(actual: ArrayLike, predicted: ArrayLike) -> float:
    """Mean gamma deviance, which depends only on the ratio of actual to predicted."""
    return float(np.mean(gamma_deviances(actual, predicted)))


def log_losses(actual: ArrayLike, probabilities: ArrayLike, positive: object = None) -> Floats:
    """Each case's log loss."""
    is_event, p = scored_events(actual, probabilities, positive)
    require((p >= 0) & (p <= 1), p, "predicted", "log loss needs probabilities from 0 to 1")
    of_outcome = np.where(is_event, p, 1 - p)
    rule = "log loss is infinite when a prediction rules out what actually happened"
    require(of_outcome > 0, p, "predicted", rule)
    return np.abs(np.log(of_outcome))


def poisson_deviances(actual: ArrayLike, predicted: ArrayLike) -> Floats:
    """Each case's 2 (y ln(y / mu) - (y - mu)), where 0 ln 0 is 0."""
    y, mu = paired_numbers(actual, predicted)
    require(y >= 0, y, "actual", "Poisson deviance needs actual values of 0 or more")
    require(mu > 0, mu, "predicted", "Poisson deviance needs predictions above 0")
    log_ratio = np.log(np.where(y > 0, y, mu)) - np.log(mu)
    deviances: Floats = np.maximum(2 * (y * log_ratio - (y - mu)), 0)
    return deviances


def gamma_deviances(actual: ArrayLike, predicted: ArrayLike) -> Floats:
    """Each case's 2 ((y - mu) / mu - ln(y / mu))."""
    y, mu = paired_numbers(actual, predicted)
    require(y > 0, y, "actual", "gamma deviance needs actual values above 0")
    require(mu > 0, mu, "predicted", "gamma deviance needs predictions above 0")
    deviances: Floats = np.maximum(2 * ((y - mu) / mu - (np.log(y) - np.log(mu))), 0)
    return deviances
