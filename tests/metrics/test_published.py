"""The metrics against figures that others have published."""

import pytest

from grader import metrics
from tests.published import figure, table

pytestmark = pytest.mark.published


@pytest.mark.parametrize("marker", ["wfns", "ndka", "s100b"])
def test_proc_aucs(marker):
    asah = table("asah.csv")
    auc = metrics.auc(asah.outcome, asah[marker], positive="Poor")
    assert auc == figure("asah.csv", f"auc_{marker}")


def test_yardstick_classes():
    name = "two_class_example.csv"
    data = table(name)
    counts = metrics.confusion(data.truth, data.predicted, positive="Class1")
    for measure in ("tp", "fp", "fn", "tn", "accuracy", "f1"):
        assert getattr(counts, measure) == figure(name, measure)
    assert metrics.auc(data.truth, data.Class1, positive="Class1") == figure(name, "auc")


@pytest.mark.parametrize("measure", ["mae", "mse", "rmse"])
def test_yardstick_errors(measure):
    data = table("solubility_test.csv")
    value = getattr(metrics, measure)(data.solubility, data.prediction)
    assert value == figure("solubility_test.csv", measure)


def test_fawcett_roc_point():
    name = "fawcett2006.csv"
    data = table(name)
    best = metrics.best_threshold(data.label, data.score, fn_cost=1, fp_cost=1)
    counts = metrics.confusion_at(data.label, data.score, best)
    assert best == 0.54
    assert counts.false_positive_rate == figure(name, "fpr_at_0.54")
    assert counts.sensitivity == figure(name, "tpr_at_0.54")
    assert counts.accuracy == figure(name, "best_accuracy")
