"""The metrics that the workbook teaches, on lists, arrays and Series.

Conventions, throughout:

- The actual outcomes come first, and values are paired by position.
- `positive` names the event. It may be left out only when the labels are 0 and 1, or booleans.
- A case is flagged when its score is at or above the threshold (the cutoff).
- A depth is the proportion of cases selected, highest scores first: 0.1 is the top 10%.
- Tied scores share their outcomes evenly, so the order of the rows never matters.
- 0/0 is undefined, and is returned as None.
"""

from grader.metrics.classes import Confusion, confusion, confusion_at, f1
from grader.metrics.deviance import gamma_deviance, logloss, poisson_deviance
from grader.metrics.errors import (
    mae,
    mean_error,
    median_absolute_error,
    median_error,
    mse,
    r2,
    r_squared,
    rmse,
)
from grader.metrics.profit import best_threshold, net_revenue, revenue_curve, roi
from grader.metrics.ranking import auc, gain, gain_curve, lift, roc_curve

__all__ = [
    "Confusion",
    "auc",
    "best_threshold",
    "confusion",
    "confusion_at",
    "f1",
    "gain",
    "gain_curve",
    "gamma_deviance",
    "lift",
    "logloss",
    "mae",
    "mean_error",
    "median_absolute_error",
    "median_error",
    "mse",
    "net_revenue",
    "poisson_deviance",
    "r2",
    "r_squared",
    "revenue_curve",
    "rmse",
    "roc_curve",
    "roi",
]
