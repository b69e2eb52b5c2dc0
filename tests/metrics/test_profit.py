import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

from grader import metrics

ACTUAL, SCORES = [1, 0, 1, 0, 0], [0.9, 0.8, 0.7, 0.2, 0.1]


def test_fixed_costs_and_returns():
    curve = metrics.revenue_curve(ACTUAL, SCORES, cost=2, value=10)
    assert curve.net_revenue.tolist() == [0, 8, 6, 14, 12, 10]
    assert metrics.net_revenue(ACTUAL, SCORES, 0.6, cost=2, value=10) == pytest.approx(14)
    assert metrics.roi(ACTUAL, SCORES, 0.6, cost=2, value=10) == pytest.approx(14 / 6)
    assert metrics.roi(ACTUAL, SCORES, 0.6, cost=0, value=10) is None


def test_per_case_costs_and_returns_follow_their_cases():
    money = {"cost": [1, 2, 4], "value": [50, 70, 90]}
    assert metrics.net_revenue([1, 1, 0], [1, 2, 3], 2 / 3, **money) == pytest.approx(70 - 6)


def test_a_depth_inside_a_tie_takes_an_even_share():
    assert metrics.net_revenue([1, 0], [5, 5], 0.5, cost=1, value=10) == 4


@given(
    st.lists(st.tuples(st.integers(0, 1), st.integers(0, 6)), min_size=1),
    st.fixed_dictionaries(
        {"tp": st.integers(-5, 5), "fn": st.integers(1, 9), "fp": st.integers(0, 9)}
    ),
)
def test_the_best_threshold_is_the_highest_of_the_cheapest(rows, costs):
    def total(threshold):
        flagged = sum(costs["tp" if y else "fp"] for y, score in rows if score >= threshold)
        return flagged + sum(costs["fn"] for y, score in rows if y and score < threshold)

    actual, scores = zip(*rows, strict=True)
    expected = min([math.inf, *sorted(scores, reverse=True)], key=total)
    tenths = {f"{cell}_cost": cost / 10 for cell, cost in costs.items()}
    assert metrics.best_threshold(actual, scores, **tenths) == expected


@pytest.mark.parametrize(("cap", "expected"), [(0, 0.9), (0.3, 0.9), (1 / 3, 0.7), (1, 0.7)])
def test_a_cap_on_false_alarms(cap, expected):
    assert metrics.best_threshold(ACTUAL, SCORES, max_false_positive_rate=cap) == expected


def test_bad_goals_get_a_clear_error():
    with pytest.raises(ValueError, match="give the costs"):
        metrics.best_threshold(ACTUAL, SCORES)
    with pytest.raises(ValueError, match="must be from 0 to 1"):
        metrics.best_threshold(ACTUAL, SCORES, max_false_positive_rate=5)
    with pytest.raises(ValueError, match="cost has 2, scores has 5"):
        metrics.revenue_curve(ACTUAL, SCORES, cost=[1, 2], value=3)
