"""Student's t test with numpy alone, since SciPy cannot be had in a browser."""

import math
from dataclasses import dataclass
from functools import cache

import numpy as np


@dataclass(frozen=True)
class TTest:
    difference: float
    standard_error: float
    degrees: int

    @property
    def p_value(self) -> float:
        return _both_tails(abs(self.difference) / self.standard_error, self.degrees)

    @property
    def interval(self) -> tuple[float, float]:
        """The 95% confidence interval."""
        margin = _critical_value(self.degrees) * self.standard_error
        return self.difference - margin, self.difference + margin


def _both_tails(t: float, degrees: int) -> float:
    """For whole degrees of freedom, two or more, the area is a finite series in an angle."""
    angle, odd = math.atan(t / math.sqrt(degrees)), degrees % 2
    k = np.arange(1 + odd, degrees - 2, 2)
    series = math.sin(angle) * (1 + float(np.cumprod(k / (k + 1) * math.cos(angle) ** 2).sum()))
    return 1 - ((angle + math.cos(angle) * series) * 2 / math.pi if odd else series)


@cache
def _critical_value(degrees: int) -> float:
    low, high = 1.9, 4.4  # it falls from 4.30 toward 1.96 as the degrees grow
    while high - low > 1e-9:
        t = (low + high) / 2
        low, high = (t, high) if _both_tails(t, degrees) > 0.05 else (low, t)
    return high
