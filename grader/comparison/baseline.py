"""Trivial baselines: the same prediction for every case, which a useful model must beat.

Each rule takes the outcomes, and gives its prediction and a description of it.
"""

from dataclasses import dataclass

import numpy as np

from grader.metrics.inputs import Floats


@dataclass(frozen=True)
class Baseline:
    """The baseline's figure (None if undefined), and the models that do no better."""

    description: str
    value: float | None
    not_beaten_by: tuple[str, ...]


def predict_mean(actual: Floats) -> tuple[float, str]:
    """The best constant for squared error, log loss and deviance."""
    return _predict("mean", float(actual.mean()))


def predict_median(actual: Floats) -> tuple[float, str]:
    """The best constant for absolute error."""
    return _predict("median", float(np.median(actual)))


def flag_nobody(actual: Floats) -> tuple[float, str]:
    """Call every case negative."""
    return 0, "flagging nobody"


def flag_everybody(actual: Floats) -> tuple[float, str]:
    """For metrics on which flagging nobody is 0/0, or is not the best trivial rule."""
    return 1, "flagging everybody"


def predict_majority(actual: Floats) -> tuple[float, str]:
    """Give every case the more common class."""
    return flag_everybody(actual) if actual.mean() > 0.5 else flag_nobody(actual)


def same_score(actual: Floats) -> tuple[float, str]:
    """No ordering at all, which is as good as a random one."""
    return 0, "giving every case the same score"


def _predict(center: str, value: float) -> tuple[float, str]:
    shown = f"{value:,.0f}" if abs(value) >= 1e5 else f"{value:,.5g}"
    return value, f"predicting the {center} ({shown}) for every case"
