"""The figures that part one's labs show, against the syllabus and scikit-learn."""

import numpy as np
import pytest
from sklearn import metrics as reference

from grader import data
from grader.course.labs.scene import Token
from grader.course.topics.leakage import lab as leakage
from grader.course.topics.samples import sample_lab as sample
from grader.course.topics.thresholds import threshold_lab as threshold
from scripts import make_leakage_results
from tests.apps.lab.reading import after, figures, look, texts

CELLS = ("True positive", "False negative", "False positive", "True negative")


def test_example1_scores_give_the_syllabus_classes():
    a, b = threshold.EXAMPLE1
    assert a.actual.tolist() == b.actual.tolist() == [1, 1, 1, 0, 0, 0, 1, 0]
    assert (a.scores >= 0.5).tolist() == [1, 1, 0, 0, 1, 0, 1, 0]
    assert (b.scores >= 0.5).tolist() == [1, 0, 1, 0, 0, 0, 1, 1]


def test_example1_has_one_matrix_and_two_aucs():
    picture = look("threshold")
    assert [figures(picture, cell) for cell in CELLS] == [[3, 3], [1, 1], [1, 1], [3, 3]]
    assert figures(picture, "Accuracy") == [0.75, 0.75]
    assert figures(picture, "AUC") == pytest.approx([15 / 16, 11 / 16], abs=6e-4)
    assert any("illustrative" in text for text in texts(picture))


def test_a_case_changes_cell_only_once_the_threshold_is_above_its_score():
    def place(at):
        shapes = look("threshold", threshold=at).shapes
        return next(s.x for s in shapes if isinstance(s, Token) and s.key == "a5")

    assert place(0.57) == place(0.58) > place(0.59)  # case 5 scores 0.58


@pytest.mark.parametrize("at", [0.02, 0.1, 0.5])
@pytest.mark.parametrize(("positive", "label"), [("Event", True), ("No event", False)])
def test_the_portfolio_agrees_with_scikit_learn(at, positive, label):
    picture = look("threshold", "portfolio", threshold=at, positive=positive)
    for row, model in enumerate(threshold.PORTFOLIO):
        truth, called = model.actual, model.scores >= at
        counts = reference.confusion_matrix(truth, called, labels=[label, not label])
        assert [figures(picture, cell)[row] for cell in CELLS] == counts.ravel().tolist()
        for name, expected in {
            "Sensitivity": reference.recall_score(truth, called, pos_label=label),
            "Specificity": reference.recall_score(truth, called, pos_label=not label),
            "Precision": reference.precision_score(truth, called, pos_label=label),
            "AUC": reference.roc_auc_score(truth, model.scores),
        }.items():
            assert figures(picture, name)[row] == pytest.approx(expected, abs=6e-4)


def test_precision_is_undefined_when_nobody_is_flagged():
    assert after(look("threshold", threshold=1), "Precision") == ["undefined", "undefined"]


@pytest.mark.parametrize(
    ("preset", "settings", "said"),
    [
        ("example2", {}, "RMSE picks B (A 2.5495, B 1.5811). The two metrics agree"),
        ("example2", {"units": "Dollars"}, "RMSE picks B (A $2,549.51, B $1,581.14)"),
        ("example2", {"units": "Dollars for B only"}, "In the same units, RMSE picks B"),
        ("example3", {}, "MAE picks A (A 0.8, B 1) and RMSE picks B (A 1.7889, B 1). The ranking"),
        ("practice3", {}, "MAE picks A (A 1.25, B 2) and RMSE picks B (A 2.5, B 2). The ranking"),
        ("practice3", {"a4": 4}, "RMSE is tied (A 2, B 2)"),
        # A: 10/5 and sqrt(26/5). B: (6 + 9)/5 and sqrt((10 + 81)/5).
        ("example2", {"outlier": "For B"}, "(A 2, B 3) and RMSE picks A (A 2.2804, B 4.2661)"),
    ],
)
def test_the_error_lab(preset, settings, said):
    assert said in look("error", preset, **settings).sentence


def test_the_error_lab_shows_each_squared_error():
    assert after(look("error"), "MSE = 6.5, so RMSE = 2.5495", 4) == ["4", "4", "9", "9"]


@pytest.mark.parametrize("amount", [0, 35, 300])
def test_the_median_lab_agrees_with_scikit_learn(amount):
    test, picture = data.predictions("test"), look("median", amount=amount)
    compared = (np.full(len(test["cost"]), amount), test["glm_cost"], test["forest_cost"])
    for name, metric in (
        ("MAE", reference.mean_absolute_error),
        ("RMSE", reference.root_mean_squared_error),
    ):
        expected = [f"${metric(test['cost'], each):.2f}" for each in compared]
        assert " ".join(expected) in " ".join(after(picture, name, 3))


def test_predicting_nothing_beats_both_models_on_mae_alone():
    assert "beats both models on MAE and loses to both models on RMSE" in look("median").sentence


def measured(prevalence, difficulty):
    return sample.measure(sample.draw_sample(prevalence, difficulty, 100_000, seed=1))


def test_prevalence_moves_accuracy_and_precision_but_not_auc():
    rare, common = measured(0.05, "As usual"), measured(0.3, "As usual")
    # Sensitivity 0.60 and specificity 0.95, at each prevalence.
    assert rare[:3] == pytest.approx([0.9325, 0.03 / 0.0775, 0.6], abs=0.015)
    assert common[:3] == pytest.approx([0.845, 0.18 / 0.215, 0.6], abs=0.015)
    assert rare[3] == pytest.approx(common[3], abs=0.005)


def test_difficulty_moves_auc():
    easy, usual, hard = (measured(0.1, difficulty)[3] for difficulty in sample.DIFFICULTIES)
    assert easy - 0.05 > usual > hard + 0.05


@pytest.mark.parametrize("records", leakage.RECORDS)
def test_some_leaks_matter_far_more_than_others(records):
    imputation, scaling, selection, late = (
        leakage.inflation(leak, records) for leak in leakage.LEAKS.values()
    )
    assert max(abs(imputation), abs(scaling)) < 0.005
    assert min(selection, late) > 0.03


@pytest.mark.parametrize("leak", leakage.LEAKS.values(), ids=leakage.LEAKS)
def test_the_stored_leakage_results_are_what_the_script_fits(leak):
    fitted = make_leakage_results.trial(leak.key, 120, seed=3)
    assert np.allclose(leakage.results(leak, 120)[3], fitted, atol=0.005)


@pytest.mark.parametrize(
    ("settings", "verdict"),
    [
        ({}, "can rank"),
        ({"algorithm": "Different"}, "can rank"),
        ({"sample": "Other month"}, "cannot rank"),
        ({"target": "Other horizon"}, "cannot rank"),
        ({"preprocessing": "Both leak"}, "cannot rank"),
        ({"metric": "Accuracy and AUC"}, "cannot rank"),
        ({"metric": "Accuracy and error rate"}, "convert first"),
        ({"decision_rule": "Other threshold"}, "cannot rank"),
        ({"decision_rule": "Other threshold", "metric": "Both AUC"}, "can rank"),
        ({"decision_rule": "Other positive class", "metric": "Both sensitivity"}, "cannot rank"),
        ({"decision_rule": "Not stated"}, "not enough stated"),
        ({"sample": "Not stated", "preprocessing": "B leaks"}, "cannot rank"),
    ],
)
def test_the_audit_lab(settings, verdict):
    assert f"Verdict: {verdict}" in texts(look("audit", **settings))
