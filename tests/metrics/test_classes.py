import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn import metrics as sk

from grader import metrics
from grader.metrics import Confusion


def test_rates_of_a_lopsided_table():
    table = Confusion(tp=30, fn=10, fp=20, tn=140)
    assert (table.n, table.accuracy, table.error_rate, table.prevalence) == (200, 0.85, 0.15, 0.2)
    assert (table.sensitivity, table.specificity, table.precision) == (0.75, 0.875, 0.6)
    assert (table.false_positive_rate, table.npv, table.f1) == (0.125, 14 / 15, 2 / 3)
    assert table.cost(tp=2, fp=2, fn=25) == 350
    assert table.cost(tn=-1) == -140


def test_zero_over_zero_is_undefined():
    table = metrics.confusion([1] * 50 + [0] * 950, [0] * 1000)
    assert (table.accuracy, table.sensitivity, table.precision) == (0.95, 0, None)


@given(st.lists(st.tuples(*[st.sampled_from(["lapse", "stay"])] * 2), min_size=1))
def test_counts_agree_with_scikit_learn(pairs):
    actual, predicted = zip(*pairs, strict=True)
    expected = sk.confusion_matrix(actual, predicted, labels=["lapse", "stay"]).ravel()
    assert metrics.confusion(actual, predicted, positive="lapse") == Confusion(*expected)


@pytest.mark.parametrize(
    "kind", [list, np.array, pd.Series, lambda v: pd.Series(v, dtype="boolean")]
)
def test_lists_arrays_and_series_count_alike(kind):
    table = metrics.confusion(kind([1, 1, 1, 0]), kind([1, 0, 0, 0]))
    assert table == Confusion(tp=1, fn=2, fp=0, tn=1)
    assert type(table.tp) is int and type(table.accuracy) is float


def test_zero_can_be_the_positive_class():
    assert metrics.confusion([1, 1, 1, 0], [1, 0, 0, 0], positive=0) == Confusion(1, 0, 2, 1)


def test_a_score_at_the_threshold_is_flagged():
    assert metrics.confusion_at([1, 1, 0], [0.5, 0.49, 0.5], 0.5) == Confusion(1, 1, 1, 0)


@pytest.mark.parametrize(
    ("actual", "predicted", "positive", "message"),
    [
        ([1, 0], [1], None, "actual has 2, predicted has 1"),
        ([], [], None, "actual is empty"),
        ([1, None], [1, 0], None, "actual has a missing value, at case 2"),
        (["a", "b"], ["a", np.nan], "a", "predicted has a missing value, at case 2"),
        (pd.Series(["a", pd.NA], dtype="string"), ["a", "b"], "a", "missing value"),
        (["a", "b"], ["a", "b"], None, "name the positive class"),
        ([1, 2], [1, 2], None, "name the positive class"),
        (["Yes", "No"], ["No", "No"], "yes", "'yes' is not among the labels"),
        ([1, 0], [0.9, 0.2], None, "at most two labels"),
        ([[1, 0]], [[1, 0]], None, "single list or column"),
    ],
)
def test_bad_labels_get_a_clear_error(actual, predicted, positive, message):
    with pytest.raises(ValueError, match=message):
        metrics.confusion(actual, predicted, positive)
