from itertools import permutations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn import metrics as sk

from grader import metrics

SCORES = [0.9, 0.8, 0.7, 0.6, 0.5, 0.4, 0.4, 0.3, 0.2, 0.1]
OUTCOMES = [1, 1, 0, 0, 1, 1, 0, 0, 0, 0]

case = st.tuples(st.integers(0, 1), st.integers(0, 5))
both_classes = st.lists(case, min_size=2).filter(lambda rows: len({y for y, _ in rows}) == 2)


@given(both_classes)
def test_roc_and_auc_agree_with_scikit_learn(rows):
    actual, scores = zip(*rows, strict=True)
    assert metrics.auc(actual, scores) == pytest.approx(sk.roc_auc_score(actual, scores))
    expected = sk.roc_curve(actual, scores, drop_intermediate=False)
    np.testing.assert_allclose(metrics.roc_curve(actual, scores), expected)


@pytest.mark.parametrize(("depth", "pairs_won"), [(0.1, 6), (0.4, 12), (0.5, 16), (1, 19.5)])
def test_auc_to_a_depth_counts_only_the_positives_reached(depth, pairs_won):
    assert metrics.auc(OUTCOMES, SCORES, depth=depth) == pytest.approx(pairs_won / 24)


def test_auc_to_a_depth_is_zero_with_no_event_at_the_top_and_one_for_a_perfect_list():
    assert metrics.auc([0, 1, 0, 0], [4, 3, 2, 1], depth=0.25) == 0
    assert metrics.auc([1, 0, 0, 0], [4, 3, 2, 1], depth=0.25) == 1


def test_gain_and_lift_from_deciles():
    events = [32, 18, 9, 6, 5, 3, 2, 2, 2, 1]
    actual = [label for n in events for label in ["fraud"] * n + ["fine"] * (100 - n)]
    scores = np.repeat(range(10, 0, -1), 100)
    assert metrics.gain(actual, scores, 0.2, positive="fraud") == 0.625
    assert metrics.lift(actual, scores, 0.2, positive="fraud") == 3.125
    with pytest.raises(ValueError, match="name the positive class"):
        metrics.lift(actual, scores, 0.2)


def test_gain_of_a_continuous_target():
    assert metrics.gain([100, 600, 0, 300], [1, 4, 2, 3], 0.5) == 0.9


@given(st.lists(st.tuples(st.integers(1, 9), st.integers(0, 2)), min_size=5, max_size=5))
def test_a_tie_gives_the_average_over_every_way_of_breaking_it(rows):
    amounts, scores = zip(*rows, strict=True)
    tops = [sorted(order, key=lambda row: -row[1])[:2] for order in permutations(rows)]
    expected = np.mean([first[0] + second[0] for first, second in tops]) / sum(amounts)
    assert metrics.gain(amounts, scores, 0.4) == pytest.approx(expected)


@given(both_classes, st.floats(0.01, 1))
def test_row_order_never_matters(rows, depth):
    forwards, backwards = zip(*rows, strict=True), zip(*rows[::-1], strict=True)
    assert metrics.auc(*forwards, depth=depth) == metrics.auc(*backwards, depth=depth)


def test_one_class_is_undefined():
    assert metrics.auc([1, 1], [1, 2]) is None
    assert metrics.roc_curve([0, 0], [1, 2]) is None
    assert metrics.lift([0, 0], [1, 2], 0.5) is None


@pytest.mark.parametrize("depth", [0, 10, float("nan")])
def test_depth_is_a_share(depth):
    with pytest.raises(ValueError, match="depth must be"):
        metrics.lift(OUTCOMES, SCORES, depth)


@given(both_classes)
def test_auc_to_nearly_full_depth_is_the_whole_auc(rows):
    actual, scores = zip(*rows, strict=True)
    expected = pytest.approx(sk.roc_auc_score(actual, scores), abs=1e-6)
    assert metrics.auc(actual, scores, depth=1 - 1e-9) == expected
