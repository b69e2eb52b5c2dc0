"""Comparisons with model-labelled verdicts. All that a row does not change is stated to match."""

from dataclasses import replace

import pytest

from grader import Evidence, Step, audit

BASE = Evidence(
    cases="2024 holdout",
    split="holdout",
    exclusions=[],
    resampling=[],
    target="lapse",
    horizon="one year",
    unit=None,
    scale="original",
    steps=[Step("scaling", "training")],
    evaluation_rules=[],
    late_predictors=[],
    metric="AUC",
    threshold=0.5,
    positive="lapse",
)
RMSE = {"metric": "RMSE", "unit": "dollars"}
ACCURACY = {"metric": "accuracy"}
RECALL = {"metric": "recall"}
LEAK = {"steps": [Step("scaling", "all")]}
RULE = {**ACCURACY, "threshold_rule": "lowest cost", "threshold_chosen_on": "validation"}
CV = {"split": "cross-validation", "folds": "ten folds by person"}
AIC = {"metric": "AIC", "split": "training", "constants": "included", "unit": "dollars"}
DEVIANCE = {"metric": "deviance", "distribution": "Poisson", "aggregate": "sum"}
GAMMA = {**DEVIANCE, "distribution": "gamma", "unit": "dollars"}
LOG_LOSS = {"metric": "log loss", "aggregate": "mean"}
FOUR = {"cases": [1, 2, 3, 4]}


def audited(a, b):
    return audit(replace(BASE, **a), replace(BASE, **b))


@pytest.mark.parametrize(
    ("a", "b", "dimension", "also"),
    [
        ({**ACCURACY, "cases": "5% events"}, {**ACCURACY, "cases": "30% events"}, "sample", None),
        ({"cases": "training rows", "split": "training"}, {}, "sample", None),
        ({"exclusions": ["rows with missing values"]}, {}, "sample", "preprocessing"),
        ({}, {"resampling": ["oversampled to 50% events"]}, "sample", None),
        ({}, {"cases": "a paper's own data"}, "sample", None),
        ({"period": "May"}, {"period": "June"}, "sample", None),
        ({"cases": [1, 2, 3]}, {"cases": [1, 2, 4]}, "sample", None),
        ({**RMSE, "scale": "log"}, RMSE, "target", None),
        ({**RMSE, "scale": "capped at 50,000"}, RMSE, "target", None),
        ({"horizon": "90 days"}, {}, "target", None),
        ({}, {"steps": [Step("feature selection", "all")]}, "preprocessing", None),
        ({}, {"late_predictors": ["closing date"]}, "preprocessing", None),
        (LEAK, LEAK, "preprocessing", None),
        ({"evaluation_rules": ["outliers trimmed"]}, {}, "preprocessing", None),
        ({**RMSE, "metric": "MAE"}, RMSE, "metric", None),
        ({}, {**ACCURACY, "threshold": 0.3}, "metric", None),
        (
            {"metric": "lift", "depth": 0.1},
            {"metric": "lift", "depth": 0.2},
            "metric",
            "decision_rule",
        ),
        ({"depth": 0.7}, {}, "metric", None),
        (RECALL, {**RECALL, "threshold": 0.2}, "decision_rule", None),
        (RECALL, {**RECALL, "positive": "renewal"}, "decision_rule", None),
        (RULE, {**RULE, "threshold_chosen_on": "evaluation"}, "decision_rule", None),
        ({"tuned_on": "evaluation"}, {}, "sample", "preprocessing"),
        (CV, {}, "sample", None),
        (CV, {"split": "training"}, "sample", None),
        (CV, {**CV, "folds": "ten folds by row"}, "sample", None),
        (CV, {**CV, **LEAK}, "preprocessing", None),
        (AIC, {**AIC, "exclusions": ["rows with missing values"]}, "sample", None),
        (AIC, {**AIC, "cases": "other half", "matched_to": "2024 holdout"}, "sample", None),
        (AIC, {**AIC, "scale": "log"}, "target", "metric"),
        (AIC, {**AIC, "unit": "thousands of dollars"}, "target", None),
        (AIC, {**AIC, "late_predictors": ["closing date"]}, "preprocessing", None),
        (AIC, {**AIC, "metric": "BIC"}, "metric", None),
        (AIC, {**AIC, "constants": "omitted"}, "metric", None),
        ({**AIC, "distribution": "Poisson"}, {**AIC, "distribution": "Gaussian"}, "metric", None),
        (DEVIANCE, GAMMA, "metric", None),
        (DEVIANCE, LOG_LOSS, "metric", None),
        ({**DEVIANCE, "split": "training"}, {**DEVIANCE, "split": "training"}, "sample", None),
    ],
)
def test_cannot_rank(a, b, dimension, also):
    for result in (audited(a, b), audited(b, a)):
        assert (result.verdict, result.better) == ("cannot rank", None)
        assert {finding.dimension for finding in result.findings} == {dimension}
        assert also is None or also in result.findings[0].also
        assert all(finding.repair for finding in result.findings)


@pytest.mark.parametrize(
    ("a", "b", "dimension"),
    [
        ({"cases": None}, {"cases": None}, "sample"),
        (ACCURACY, {**ACCURACY, "threshold": None}, "decision_rule"),
        ({"steps": [Step("imputation")]}, {}, "preprocessing"),
        ({"metric": None}, {}, "metric"),
        ({**RMSE, "unit": None}, RMSE, "target"),
        (CV, {**CV, "folds": None}, "sample"),
        (AIC, {**AIC, "constants": None}, "metric"),
        (DEVIANCE, {**DEVIANCE, "distribution": None}, "metric"),
        (DEVIANCE, {**DEVIANCE, "aggregate": None}, "metric"),
    ],
)
def test_not_enough_stated(a, b, dimension):
    result = audited(a, b)
    assert result.verdict == "not enough stated"
    assert [finding.dimension for finding in result.findings] == [dimension]


@pytest.mark.parametrize(
    ("a", "b"),
    [
        ({"model": "GLM on 5 predictors"}, {"model": "forest on 40", "steps": []}),
        ({"threshold": 0.5}, {"threshold": 0.3}),
        ({**RULE, "threshold": 0.08}, {**RULE, "threshold": 0.11}),
        ({}, {"steps": [Step("oversampling", "training")]}),
        ({**RMSE, "model": "fitted on logs", "threshold": None}, RMSE),
        ({"cases": [1, 2, 3]}, {"cases": (3, 1, 2)}),
        ({"cases": "2024  Holdout"}, {}),
        ({"cases": "other half", "matched_to": "2024 holdout"}, {}),
        (ACCURACY, {**ACCURACY, "positive": "renewal"}),
        ({"tuned_on": "validation"}, {"tuned_on": "training"}),
        ({**CV, "model": "tree"}, {**CV, "model": "GLM"}),
        ({**AIC, **LEAK, "tuned_on": "all"}, {**AIC, "split": None}),
        ({**AIC, "distribution": "gamma"}, {**AIC, "distribution": "inverse Gaussian"}),
        ({**GAMMA, "distribution": "Gaussian"}, {**GAMMA, "distribution": "normal"}),
        (GAMMA, {**GAMMA, "unit": "thousands of dollars"}),
    ],
)
def test_can_rank_though_something_differs(a, b):
    assert (audited(a, b).verdict, audited(a, b).findings) == ("can rank", ())


@pytest.mark.parametrize(
    ("a", "b", "better"),
    [
        ({**RMSE, "value": 2550}, {**RMSE, "value": 1.58, "unit": "thousand dollars"}, "B"),
        ({**RMSE, "value": 1500}, {**RMSE, "value": 1.58, "unit": "thousands of dollars"}, "A"),
        ({**RMSE, "metric": "MSE", "value": 6.5}, {**RMSE, "value": 2.8}, "A"),
        ({**ACCURACY, "value": 0.85}, {"metric": "error rate", "value": 0.12}, "B"),
        ({"value": 0.8}, {"metric": "Gini", "value": 0.6}, "tie"),
        (
            {"metric": "gain", "depth": 0.2, "value": 0.7},
            {"metric": "lift", "depth": 0.2, "value": 3},
            "A",
        ),
        (
            {**DEVIANCE, **FOUR, "value": 6},
            {**DEVIANCE, **FOUR, "aggregate": "mean", "value": 2},
            "A",
        ),
        ({**DEVIANCE, "value": 6}, {**DEVIANCE, "aggregate": "mean", "value": 2}, None),
        (
            {**LOG_LOSS, **FOUR, "value": 0.5},
            {**DEVIANCE, **FOUR, "distribution": "binomial", "value": 4},
            "tie",
        ),
    ],
)
def test_convert_first(a, b, better):
    assert (audited(a, b).verdict, audited(a, b).better) == ("convert first", better)


@pytest.mark.parametrize(
    ("facts", "better"),
    [
        (AIC, "A"),
        ({**AIC, "metric": "BIC"}, "A"),
        (DEVIANCE, "A"),
        (LOG_LOSS, "A"),
        ({"metric": "Pearson", "aggregate": "sum"}, "A"),
        ({"metric": "log-likelihood", "aggregate": "sum", "constants": "included"}, "B"),
    ],
)
def test_lower_is_better_for_all_but_the_loglikelihood(facts, better):
    assert audited({**facts, "value": 10}, {**facts, "value": 12}).better == better


def test_two_equal_leaks_are_two_findings():
    assert [finding.kind for finding in audited(LEAK, LEAK).findings] == ["leakage", "leakage"]


def test_the_verdict_is_the_first_that_applies():
    convertible = {**RMSE, "metric": "MSE"}
    assert audited({**convertible, "cases": None}, RMSE).verdict == "not enough stated"
    assert audited({**convertible, "cases": None, **LEAK}, RMSE).verdict == "cannot rank"


def test_silence_is_no_match():
    assert audit(Evidence(), Evidence()).verdict == "not enough stated"


@pytest.mark.parametrize(
    "facts",
    [
        {"metric": "vibes"},
        {"split": "test"},
        {"depth": 10},
        {"tuned_on": "test"},
        {"aggregate": "total"},
        {"constants": "yes"},
        {"unit": "log dollars"},
        {"exclusions": "none"},
    ],
)
def test_a_fact_that_cannot_be_used_is_refused(facts):
    with pytest.raises(ValueError, match=next(iter(facts))):
        Evidence(**facts)


@pytest.mark.parametrize("fact", ["cases", "exclusions", "resampling", "evaluation_rules"])
@pytest.mark.parametrize("value", [["something else"], None])
def test_aics_are_never_said_to_come_from_a_test_set(fact, value):
    (finding,) = audited(AIC, {**AIC, fact: value}).findings
    assert "rows" in finding.detail and "test" not in finding.detail + finding.repair


@pytest.mark.parametrize("typed", ["inverse gaussian", "Inverse-Gaussian", "inverse.gaussian"])
def test_a_distribution_keeps_its_proper_name(typed):
    a, b = {**GAMMA, "distribution": "POISSON"}, {**GAMMA, "distribution": typed}
    assert "Poisson for A, but inverse Gaussian for B" in audited(a, b).findings[0].detail


def test_the_exams_name_for_the_error_rate_is_known():
    a, b = {"metric": "accuracy", "value": 0.85}, {"metric": "misclassification rate", "value": 0.1}
    assert (audited(a, b).verdict, audited(a, b).better) == ("convert first", "B")
