"""The figures that part two's labs show, against SciPy, scikit-learn and plain counting."""

import numpy as np
import pytest
from scipy import stats
from sklearn import metrics as reference

from grader import data
from grader.course.topics.estimates import lab as estimates
from grader.course.topics.gap import lab as gap
from grader.course.topics.goals import profit_lab as profit
from grader.course.topics.ranking import lab as ranking
from tests.apps.lab.reading import after, figures, look


def top(model, count):
    return model.actual[np.argsort(-model.scores)[:count]]


@pytest.mark.parametrize("cases", [10, 100, 2000])
def test_the_gap_lab_agrees_with_scipy(cases):
    a, b = (errors[:cases] for errors in gap.absolute_errors(80, 0.9, draw=0))
    picture = look("gap", cases=cases)
    for kind, test in (("Paired", stats.ttest_rel), ("Unpaired", stats.ttest_ind)):
        (shown,) = after(picture, kind)
        ends = [float(end) for end in shown.replace("−", "-").replace("$", "").split(" to ")]
        assert ends == pytest.approx(test(a, b).confidence_interval(), abs=0.51)


def test_the_gap_lab_draws_what_its_controls_say():
    a, b = np.hstack([gap.absolute_errors(120, 0.6, draw) for draw in range(20)])
    assert np.mean(a - b) == pytest.approx(120, abs=8)
    assert np.corrcoef(a, b)[0, 1] == pytest.approx(0.6, abs=0.02)


@pytest.mark.parametrize(("depth", "better"), [(0.05, "B"), (0.33, "A")])
def test_the_ranking_lab_counts_the_top_cases(depth, better):
    picture, count = look("ranking", depth=depth), round(depth * 2000)
    for column, ranked in enumerate(ranking.RANKED):
        model, found = ranked.model, top(ranked.model, count).sum()
        for label, expected, within in (
            ("Threshold", np.sort(model.scores)[-count], 6e-4),
            ("False positive rate", 100 * (count - found) / 1800, 0.06),
            ("Gain (sensitivity)", 100 * found / 200, 0.06),
            ("AUC (all depths)", reference.roc_auc_score(model.actual, model.scores), 6e-4),
        ):
            assert figures(picture, label, 2)[column] == pytest.approx(expected, abs=within)
        assert f"{found / count / 0.1:.2f}" in after(picture, "Lift", 2)
    assert f"{better} is better at this depth" in picture.sentence


def test_the_estimates_lab_agrees_with_scikit_learn():
    settings = {"shift": 500, "scatter": 1000, "pull": 0.3, "large": "One"}
    actual, predicted = estimates.claims(**settings)
    picture = look("estimates", **settings)
    for label, expected, within in (
        ("MAE", reference.mean_absolute_error, 0.51),
        ("Median absolute", reference.median_absolute_error, 0.51),
        ("RMSE", reference.root_mean_squared_error, 0.51),
        ("R²", reference.r2_score, 6e-4),
    ):
        assert figures(picture, label) == pytest.approx([expected(actual, predicted)], abs=within)


@pytest.mark.parametrize(
    ("sign", "error"), [("Actual − predicted", -750), ("Predicted − actual", 750)]
)
def test_predicting_too_high_has_either_sign(sign, error):
    picture = look("estimates", shift=750, sign=sign)
    assert figures(picture, "Mean error (bias)") == figures(picture, "Median error") == [error]
    assert "too high" in picture.sentence


def test_the_mailing_adds_up():
    picture = look("profit", sent=3000, cost=1.5, value=60, fixed=2000)
    spent = 3000 * 1.5 + 2000
    profits = [60 * top(model, 3000).sum() - spent for model in profit.PROSPECTS]
    peaks = [np.max(np.cumsum(60 * top(m, 10_000) - 1.5)) - 2000 for m in profit.PROSPECTS]
    assert after(picture, "Profit", 2)[-2:] == [f"${amount:,.0f}" for amount in profits]
    assert figures(picture, "ROI", 2) == pytest.approx(100 * np.array(profits) / spent, abs=0.51)
    assert figures(picture, "Peak profit", 2) == pytest.approx(peaks, abs=0.51)


def test_the_higher_auc_has_no_fraud_in_its_top_100():
    a, b = profit.INVOICES
    assert (len(a.actual), a.actual.sum()) == (100_000, 100)
    assert reference.roc_auc_score(a.actual, a.scores) > reference.roc_auc_score(b.actual, b.scores)
    picture, found = look("profit", "invoices"), top(b, 100).sum()
    assert figures(picture, "Frauds", 2) == [top(a, 100).sum(), found] == [0, 49]
    assert after(picture, "Profit", 2)[-2:] == ["−$1,000,000", "−$461,000"]  # 49 − 10 × 51


@pytest.mark.parametrize(("up", "column", "sign"), [("RMSE", "rmse", -1), ("AUC", "auc", 1)])
def test_the_rank_correlation_is_spearmans(up, column, sign):
    models = data.models()
    expected = stats.spearmanr(models["auc_70"], sign * models[column]).statistic
    shown = figures(look("disagree", up=up), "Rank correlation")
    assert shown == pytest.approx([expected], abs=0.006)


def test_the_case_lab_prices_the_validation_errors():
    stored, picture = data.predictions("validation"), look("case", threshold=0.15, missed=1200)
    for row, column in enumerate(("glm_admission", "forest_admission")):
        counts = reference.confusion_matrix(stored["admitted"], stored[column] >= 0.15)
        (_, alarms), (missed, _) = counts
        assert figures(picture, "False negative")[row] == missed
        assert figures(picture, "False positive")[row] == alarms
        assert f"${1200 * missed + 100 * alarms:,}" in after(picture, "True negative", 2)
