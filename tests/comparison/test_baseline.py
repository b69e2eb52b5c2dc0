"""Every report sets the models beside the trivial baseline."""

import numpy as np
import pytest
from sklearn import metrics as sk

from tests.comparison.test_conclusions import CLOSE, COST, EVENT, GOOD, LOOSE, POOR, compare

COSTS = [1, 2, 3, 4, 10]
EVENTS = [1, 0, 0, 0, 0]


@pytest.mark.parametrize(
    ("metric", "y", "value", "description"),
    [
        ("mae", COSTS, (2 + 1 + 0 + 1 + 7) / 5, "the median (3)"),
        ("rmse", COSTS, ((9 + 4 + 1 + 0 + 36) / 5) ** 0.5, "the mean (4)"),
        ("r2", COSTS, 0, "the mean (4)"),
        ("poisson-deviance", COSTS, sk.mean_poisson_deviance(COSTS, [4] * 5), "the mean (4)"),
        ("gamma-deviance", COSTS, sk.mean_gamma_deviance(COSTS, [4] * 5), "the mean (4)"),
        ("logloss", EVENTS, sk.log_loss(EVENTS, [0.2] * 5), "the mean (0.2)"),
        ("accuracy", EVENTS, 4 / 5, "flagging nobody"),
        ("accuracy", [1, 1, 1, 0, 0], 3 / 5, "flagging everybody"),
        ("sensitivity", EVENTS, 0, "flagging nobody"),
        ("specificity", EVENTS, 1, "flagging nobody"),
        ("precision", EVENTS, 1 / 5, "flagging everybody"),
        ("f1", EVENTS, 2 / (2 + 4), "flagging everybody"),
        ("auc", EVENTS, 0.5, "the same score"),
        ("lift", EVENTS, 1, "the same score"),
    ],
)
def test_each_metric_has_its_baseline(metric, y, value, description):
    result = compare(y, [0.9, 0.2, 0.6, 0.4, 0.1], [0.7, 0.6, 0.3, 0.4, 0.2], metric)
    baseline = result.to_dict()["baseline"]
    assert baseline["value"] == pytest.approx(value) and description in baseline["description"]
    assert "Trivial baseline" in str(result)


def test_the_conclusion_names_a_model_that_does_not_beat_it():
    assert "baseline" not in compare(COST, CLOSE, LOOSE, "mae").conclusion
    assert "b does not beat the trivial" in compare(COST, CLOSE, CLOSE[::-1], "mae").conclusion
    assert "a does not beat the trivial" in compare(COST, CLOSE[::-1], CLOSE, "r2").conclusion
    result = compare(COST, LOOSE[::-1], CLOSE[::-1], "rmse")
    assert "Neither model beats the trivial baseline" in result.conclusion
    assert result.to_dict()["baseline"]["not_beaten_by"] == ["a", "b"]


def test_matching_the_baseline_is_not_beating_it():
    assert compare(EVENT, GOOD, POOR / 3, "accuracy").baseline.not_beaten_by == ("b",)
    assert compare(EVENT, GOOD, np.full(400, 0.3), "auc").baseline.not_beaten_by == ("b",)


def test_a_baseline_outside_the_domain_is_undefined():
    result = compare([0, 0, 0], [0.1, 0.2, 0.3], [0.2, 0.2, 0.4], "poisson-deviance")
    assert (result.baseline.value, result.baseline.not_beaten_by) == (None, ())
