"""Made-up data. The same sample number gives the same cases on every platform."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from grader.course.drawing.dice import Dice
from grader.course.topics.diagnostics.glm import mean_of, normal_quantiles

if TYPE_CHECKING:
    from grader.metrics.inputs import Floats

GAMMA_SHAPE = 12
MOST_CLAIMS = 200


class Sampler:
    """Each case has one predictor, `x`, from 0 to 1."""

    def __init__(self, number: int, cases: int) -> None:
        self._dice, self._cases = Dice(f"residuals {number}"), cases
        self.x = self.uniform()

    def uniform(self) -> Floats:
        return np.array([n / 10_000 for n in self._dice.integers(self._cases, 1, 9999)])

    def normal(self) -> Floats:
        return normal_quantiles(self.uniform())

    def steady_normal(self) -> Floats:
        """Normal draws with half the usual wobble in the tails, so that a Q-Q plot is plain."""
        draws = self.uniform()
        ranks = draws.argsort(kind="stable").argsort()
        return (normal_quantiles(draws) + normal_quantiles((ranks + 0.5) / self._cases)) / 2

    def gamma(self, mean: Floats, shape: int = GAMMA_SHAPE) -> Floats:
        """Wilson and Hilferty's cube of a normal, which the eye cannot tell from a gamma."""
        cube_root = 1 - 1 / (9 * shape) + self.normal() / (3 * shape**0.5)
        draws: Floats = mean * cube_root**3
        return draws

    def poisson(self, mean: Floats) -> Floats:
        ratios = mean[:, None] / np.arange(1, MOST_CLAIMS)
        masses = np.cumprod(np.column_stack([np.exp(-mean), ratios]), axis=1)
        counts: Floats = np.sum(masses.cumsum(axis=1) < self.uniform()[:, None], axis=1) * 1.0
        return counts

    def events(self, log_odds: Floats) -> Floats:
        return np.where(self.uniform() < mean_of("logit", log_odds), 1.0, 0.0)
