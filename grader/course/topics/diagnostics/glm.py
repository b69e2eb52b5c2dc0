"""A small GLM, so that each graph shows the residuals of a real fit. It agrees with R's `glm`."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from statistics import NormalDist
from typing import TYPE_CHECKING, Literal

import numpy as np

if TYPE_CHECKING:
    from grader.metrics.inputs import Floats

Family = Literal["normal", "gamma", "Poisson", "binomial"]
Link = Literal["identity", "log", "logit"]

MOST_ROUNDS = 50  # of reweighted least squares; most fits settle in about six
SMOOTHED_AT = 25


def mean_of(link: Link, linear: Floats) -> Floats:
    """The prediction, from the linear predictor."""
    if link == "identity":
        return linear
    return np.exp(linear) if link == "log" else 1 / (1 + np.exp(-linear))


def variance_of(family: Family, mean: Floats) -> Floats:
    """Up to a constant."""
    ones = np.ones_like(mean)
    return {"normal": ones, "gamma": mean**2, "Poisson": mean, "binomial": mean * (1 - mean)}[
        family
    ]


@dataclass(frozen=True, eq=False)
class Glm:
    """`y` on a polynomial in `x`. A degree of 2 adds a squared term."""

    x: Floats
    y: Floats
    family: Family = "normal"
    link: Link = "identity"
    degree: int = 1

    @cached_property
    def _solved(self) -> tuple[Floats, Floats]:
        """The linear predictor, and each case's leverage."""
        terms = np.vander(self.x, self.degree + 1)
        # A gamma fit starts from the data, as in R. Otherwise a line can step below 0.
        mean = self.y if self.family == "gamma" else (self.y + self.y.mean()) / 2
        odds = mean / (1 - mean) if self.link == "logit" else mean
        linear = mean if self.link == "identity" else np.log(odds)
        for _ in range(MOST_ROUNDS):
            slope = {"identity": 1, "log": mean, "logit": mean * (1 - mean)}[self.link]
            weighted = terms.T * slope**2 / variance_of(self.family, mean)
            projection = np.linalg.solve(weighted @ terms, weighted)
            linear = terms @ (projection @ (linear + (self.y - mean) / slope))
            mean, before = mean_of(self.link, linear), mean
            if np.abs(mean - before).max() < 1e-9 * mean.max():
                break
        return linear, np.sum(terms * projection.T, axis=1)

    @property
    def linear(self) -> Floats:
        return self._solved[0]

    @property
    def mean(self) -> Floats:
        return mean_of(self.link, self.linear)

    @property
    def pearson(self) -> Floats:
        """For a normal model, these are simply actual minus predicted."""
        return (self.y - self.mean) / np.sqrt(variance_of(self.family, self.mean))

    @property
    def standardized(self) -> Floats:
        """Deviance residuals, each divided by its standard error, as R's `rstandard` gives them."""
        y, mean = self.y, self.mean
        if self.family == "normal":
            deviance = (y - mean) ** 2
        elif self.family == "gamma":
            deviance = 2 * (y / mean - 1 - np.log(y / mean))
        elif self.family == "Poisson":
            deviance = 2 * (y * np.log(np.where(y > 0, y / mean, 1)) - (y - mean))
        else:
            deviance = -2 * np.log(np.where(y > 0, mean, 1 - mean))
        dispersion = 1.0
        if self.family in ("normal", "gamma"):
            dispersion = np.sum(self.pearson**2) / (len(y) - self.degree - 1)
        size = np.sqrt(np.abs(deviance) / (dispersion * (1 - self._solved[1])))
        signed: Floats = np.sign(y - mean) * size
        return signed


def lowess(x: Floats, y: Floats, robust_rounds: int) -> tuple[Floats, Floats]:
    """The red line of R's residual plots: local lines through the nearest two-thirds of cases."""
    at = np.linspace(x.min(), x.max(), SMOOTHED_AT)
    apart = x - at[:, None]
    reach = np.sort(np.abs(apart))[:, len(x) * 2 // 3 - 1, None]
    near, trust = np.clip(1 - np.abs(apart / reach) ** 3, 0, 1) ** 3, np.ones_like(x)
    for _ in range(robust_rounds + 1):
        weights = near * trust
        total, first, second = (np.sum(weights * apart**power, axis=1) for power in range(3))
        line = (second * (weights @ y) - first * ((weights * apart) @ y)) / (
            total * second - first**2
        )
        misses = np.abs(y - np.interp(x, at, line))
        trust = np.clip(1 - (misses / (6 * np.median(misses))) ** 2, 0, 1) ** 2
    return at, line


def normal_quantiles(shares: Floats) -> Floats:
    return np.array(list(map(NormalDist().inv_cdf, shares)))


@dataclass(frozen=True, eq=False)
class QuantilePairs:
    """The points of a Q-Q plot, and the line through their quartiles, as `qqline` draws it."""

    theoretical: Floats
    observed: Floats
    intercept: float
    slope: float

    @classmethod
    def of(cls, residuals: Floats, *, half: bool = False) -> QuantilePairs:
        """A half-normal plot drops the signs."""
        shares = np.r_[0.25, 0.75, (np.arange(len(residuals)) + 0.5) / len(residuals)]
        normal = normal_quantiles((1 + shares) / 2 if half else shares)
        observed = np.sort(np.abs(residuals) if half else residuals)
        low, high = np.quantile(observed, [0.25, 0.75])
        slope = (high - low) / (normal[1] - normal[0])
        return cls(normal[2:], observed, low - slope * normal[0], slope)

    @property
    def above_line(self) -> Floats:
        return self.observed - self.intercept - self.slope * self.theoretical
