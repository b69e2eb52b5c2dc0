import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn import metrics as sk

from grader import metrics

amount = st.integers(1, 10**7).map(lambda cents: cents / 100)
probability = st.integers(1, 999).map(lambda thousandths: thousandths / 1000)


@given(st.lists(st.tuples(st.integers(0, 30) | amount, amount), min_size=1))
def test_poisson_deviance_agrees_with_scikit_learn(pairs):
    columns = list(zip(*pairs, strict=True))
    expected = sk.mean_poisson_deviance(*columns)
    assert metrics.poisson_deviance(*columns) == pytest.approx(expected, abs=1e-8)


@given(st.lists(st.tuples(amount, amount), min_size=1))
def test_gamma_deviance_and_r2_agree_with_scikit_learn(pairs):
    columns = list(zip(*pairs, strict=True))
    assert metrics.gamma_deviance(*columns) == pytest.approx(sk.mean_gamma_deviance(*columns))
    if len(set(columns[0])) > 1:
        assert metrics.r2(*columns) == pytest.approx(sk.r2_score(*columns))


@given(st.lists(st.tuples(st.sampled_from(["claim", "none"]), probability), min_size=1))
def test_log_loss_and_f1_agree_with_scikit_learn(pairs):
    actual, p = zip(*pairs, strict=True)
    is_claim = [label == "claim" for label in actual]
    expected = sk.log_loss(is_claim, p, labels=[False, True])
    assert metrics.logloss(actual, p, positive="claim") == pytest.approx(expected)
    flagged = [each >= 0.5 for each in p]
    expected = sk.f1_score(is_claim, flagged) if any(is_claim + flagged) else None
    assert metrics.f1(is_claim, flagged) == pytest.approx(expected)


def test_being_certain_and_right_costs_nothing():
    assert str(metrics.logloss([1, 0], [1, 0])) == "0.0"


@pytest.mark.parametrize(
    ("metric", "actual", "predicted", "message"),
    [
        ("logloss", [1, 0], [0.5, 1.2], "predicted is 1.2 at case 2: .* from 0 to 1"),
        ("logloss", [1, 0], [0, 0.5], "predicted is 0 at case 1: log loss is infinite"),
        ("logloss", [1, 0], [0.5, 1], "predicted is 1 at case 2: log loss is infinite"),
        ("poisson_deviance", [1, -1], [1, 1], "actual is -1 at case 2: .* 0 or more"),
        ("poisson_deviance", [1, 0], [1, 0], "predicted is 0 at case 2: .* above 0"),
        ("gamma_deviance", [0, 1], [1, 1], "actual is 0 at case 1: .* above 0"),
        ("gamma_deviance", [1, 1], [1, -2], "predicted is -2 at case 2: .* above 0"),
    ],
)
def test_a_value_outside_the_domain_is_named(metric, actual, predicted, message):
    with pytest.raises(ValueError, match=message):
        getattr(metrics, metric)(actual, predicted)


def test_the_metrics_need_neither_scipy_nor_pandas():
    program = (
        "import sys; sys.modules.update(scipy=None, pandas=None, sklearn=None);"
        "from grader import metrics; print(metrics.poisson_deviance([0], [1]))"
    )
    assert subprocess.check_output([sys.executable, "-c", program], text=True).strip() == "2.0"
