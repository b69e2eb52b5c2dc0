import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn import metrics as sk

from grader import metrics

money = st.integers(-(10**7), 10**7).map(lambda cents: cents / 100)


@given(st.lists(st.tuples(money, money), min_size=2))
def test_errors_agree_with_scikit_learn(pairs):
    actual, predicted = zip(*pairs, strict=True)
    peers = {
        metrics.mae: sk.mean_absolute_error,
        metrics.mse: sk.mean_squared_error,
        metrics.rmse: sk.root_mean_squared_error,
        metrics.median_absolute_error: sk.median_absolute_error,
    }
    if len(set(actual)) > 1:
        peers[metrics.r_squared] = sk.r2_score
    for ours, theirs in peers.items():
        assert ours(actual, predicted) == pytest.approx(theirs(actual, predicted))


@pytest.mark.parametrize(
    ("convention", "sign"), [("actual - predicted", 1), ("predicted - actual", -1)]
)
def test_the_convention_sets_the_sign(convention, sign):
    actual, predicted = [10, 20, 30, 40, 50], [12, 19, 34, 33, 42]
    assert metrics.mean_error(actual, predicted, convention=convention) == 2 * sign
    assert metrics.median_error(actual, predicted, convention=convention) == sign


def test_an_unknown_convention_is_refused():
    with pytest.raises(ValueError, match="convention must be"):
        metrics.mean_error([1], [2], convention="residual")


def test_r_squared_is_undefined_when_the_outcome_never_varies():
    assert metrics.r_squared([0.1, 0.1, 0.1], [0.1, 0.2, 0.3]) is None


def test_unsigned_integers_do_not_wrap_round():
    assert metrics.mae(np.array([5], "uint8"), np.array([3], "uint8")) == 2


@pytest.mark.parametrize(
    ("predicted", "message"),
    [
        ([1], "lengths differ"),
        ([1, None], "missing value, at case 2"),
        (pd.Series([1, pd.NA], dtype="Int64"), "missing value, at case 2"),
        ([1, np.inf], "infinite"),
        ([1, "two"], "numbers only"),
    ],
)
def test_bad_estimates_get_a_clear_error(predicted, message):
    with pytest.raises(ValueError, match=message):
        metrics.rmse([1, 2], predicted)


def test_the_metrics_load_without_scipy_or_pandas():
    code = "import sys, grader.metrics; print({'scipy', 'pandas'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"
