"""`grader.compare`: what it concludes, and when it declines to."""

import json

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import grader
from grader.comparison.paired_metrics import METRICS

RANDOM = np.random.default_rng(0)
RISK = RANDOM.normal(size=400)
EVENT = (RISK + RANDOM.normal(size=400) > 0.3).astype(int)
GOOD, POOR = (1 / (1 + np.exp(-RISK - RANDOM.normal(scale=s, size=400))) for s in (0.1, 2))
COST = 1000 * np.exp(RISK / 2)
CLOSE, LOOSE = (COST * RANDOM.uniform(1 - s, 1 + s, 400) for s in (0.1, 0.4))


def compare(y, a, b, metric, **options):
    table = {"y": y, "a": a, "b": b}
    return grader.compare(table, actual="y", models=["a", "b"], metric=metric, **options)


def said(result):
    return " ".join(finding.message for finding in result.findings)


@pytest.mark.parametrize("metric", METRICS)
def test_the_better_model_wins_in_either_position(metric):
    amounts = metric in ("mae", "rmse", "r2", "poisson-deviance", "gamma-deviance")
    y, good, poor = (COST, CLOSE, LOOSE) if amounts else (EVENT, GOOD, POOR)
    assert compare(y, good, poor, metric).better == "a"
    assert compare(y, poor, good, metric).better == "b"


def test_a_clear_gap_gets_a_scoped_conclusion():
    conclusion = compare(COST, LOOSE, CLOSE, "mae").conclusion
    assert conclusion.startswith(
        "On these 400 cases, b does better than a in predicting y: its MAE is"
    )
    assert conclusion.endswith("these cases, this target and this metric.")


def test_example3_reverses_and_is_too_small_to_settle():
    result = compare([10] * 5, [10, 10, 10, 10, 6], [9] * 5, "mae")
    assert (result.a, result.b, result.better, result.evidence) == (0.8, 1, "a", "too few")
    assert "The ranking reverses on RMSE" in result.conclusion
    assert [(other.metric, other.better) for other in result.other_metrics] == [("rmse", "b")]


def test_example1_ties_on_predicted_classes():
    y, a, b = ([int(digit) for digit in row] for row in ("11100010", "11001010", "10100011"))
    result = compare(y, a, b, "accuracy")
    assert (result.a, result.b, result.better) == (0.75, 0.75, None)
    assert "does not show that they are equally good" in result.conclusion


def test_an_interval_and_a_test_that_disagree_name_no_winner():
    y = np.arange(60) % 2
    result = compare(y, y, np.where(np.arange(60) < 5, 1 - y, y), "accuracy")
    assert result.p_value == 2 / 32 and result.interval[0] > 0
    assert "Neither model is shown to be better" in result.conclusion


def test_only_common_cases_are_compared_and_every_other_row_is_accounted_for():
    y = [10, 20, None, 40, 50, 60, 70]
    result = compare(y, [11, 22, 30, None, 99, None, 73], [12, 24, 30, 41, None, None, 76], "mae")
    assert (result.n, result.a, result.b) == (3, 2, 4)
    for row, why in enumerate(
        ("no outcome", "only b scored", "only a scored", "neither model scored"), 3
    ):
        assert f"{why} was left out (row {row})" in said(result)
    assert "3 of 7" in said(result)


@pytest.mark.parametrize("b", [CLOSE / 1000, CLOSE * 100, CLOSE / 12, CLOSE * 10, np.log(CLOSE)])
def test_estimates_in_other_units_are_not_ranked(b):
    result = compare(COST, LOOSE, b, "rmse")
    assert (result.verdict, result.better) == ("convert first", None)
    assert "cannot be ranked" in result.conclusion and "scales clearly differ" in result.conclusion


def test_small_logarithms_are_caught_because_they_miss_the_outcomes_range():
    y = np.linspace(8, 12, 40)
    assert compare(y, y + 1, np.log(y), "mae").verdict == "convert first"


@pytest.mark.parametrize(
    ("y", "b"),
    [
        (COST, np.zeros(400)),
        (COST, np.append(CLOSE[:-1], 1e8)),
        (RISK, RISK / 50),
        (EVENT * (RISK > 1.5), np.full(400, 0.5)),
    ],
    ids=["a baseline of zero", "one wild estimate", "gains and losses", "a rare event"],
)
def test_a_poor_model_is_not_mistaken_for_another_scale(y, b):
    assert compare(y, y * 0.9, b, "rmse").better == "a"


def test_a_percentage_beside_a_probability_matters_only_to_a_threshold():
    assert compare(EVENT, GOOD, POOR * 100, "accuracy").verdict == "convert first"
    assert compare(EVENT, GOOD, POOR * 100, "auc").better == "a"
    assert compare(EVENT, GOOD * 100, POOR * 100, "accuracy", threshold=50).better == "a"


@pytest.mark.parametrize("metric", ["auc", "accuracy", "lift", "rmse"])
def test_scores_for_the_other_class_are_not_ranked(metric):
    for result in (compare(EVENT, 1 - GOOD, POOR, metric), compare(1 - EVENT, GOOD, POOR, metric)):
        assert result.better is None and "wrong way" in result.conclusion


def test_classes_are_not_ranked_against_scores_on_auc():
    assert compare(EVENT, GOOD >= 0.5, POOR, "auc").verdict == "cannot rank"
    assert "threshold behind them is unknown" in said(compare(EVENT, GOOD >= 0.5, POOR, "accuracy"))


@pytest.mark.parametrize(
    ("outcomes", "predictions", "positive"),
    [
        (("No", "Yes"), (" no", "YES"), None),
        (("No", "Yes"), ("FALSE", "TRUE"), None),
        (("No", "Yes"), (0, 1), None),
        (("Yes", "No"), (1, 0), "no"),
        ((False, True), (False, True), 1),
        (("Good", "Poor"), ("Good", "Poor"), "poor"),
        (("Good", "Poor"), (0, 1), "Poor"),
        ((1, 2), (1, 2), "2"),
        ((2, 1), (2.0, 1.0), 1),
        ((1, 0), (1, 0), 0),
        ((-1, 1), (-1, 1), 1),
    ],
)
def test_classes_however_spelt(outcomes, predictions, positive):
    y = [outcomes[i] for i in (1, 1, 1, 1, 0, 0)]
    a, b = ([predictions[i] for i in row] for row in ((1, 1, 1, 0, 0, 0), (1, 1, 0, 0, 0, 1)))
    result = compare(y, a, b, "sensitivity", positive=positive)
    assert (result.a, result.b) == (0.75, 0.5)


def test_a_totals_row_without_a_label_is_left_out():
    result = compare(*(np.append(c, c.sum()) for c in (COST, CLOSE, LOOSE)), "rmse")
    assert result.n == 400 and "Row 401 holds the totals" in said(result)


def test_a_copy_of_the_outcome_or_of_the_other_model_is_pointed_out():
    assert "Look for leakage" in said(compare(COST, COST, CLOSE, "mae"))
    assert "identical" in said(compare(COST, CLOSE, CLOSE, "mae"))


def test_lift_of_amounts():
    result = compare([100, 600, 0, 300], [1, 4, 2, 3], [4, 1, 2, 3], "lift", depth=0.5)
    assert (result.a, result.b) == (1.8, 0.8)


def test_a_setting_that_the_metric_does_not_use_is_pointed_out():
    assert "depth is ignored" in said(compare(EVENT, GOOD, POOR, "auc", depth=0.2))


def test_a_data_frame_with_nullable_columns_and_groups():
    frame = pd.DataFrame({"Y": EVENT == 1, "A": GOOD, "B": POOR, "Who": np.arange(400) // 2})
    frame = frame.convert_dtypes().set_index(np.arange(400)[::-1])
    frame.iloc[0, 0] = frame.iloc[1, 1] = pd.NA
    result = grader.compare(frame, actual="y", models=("a", "b"), metric="AUC", group="who")
    assert (result.n, result.better) == (398, "A") and "cluster-robust" in result.method


@pytest.mark.parametrize(
    ("y", "a", "metric", "options", "message"),
    [
        (["Good", "Poor"] * 2, None, "auc", {}, "positive class is unclear.*'Good' or 'Poor'"),
        ([1, 2, 1, 2], None, "lift", {}, "positive class is unclear"),
        (["Good", "Poor"] * 2, None, "auc", {"positive": "Bad"}, "not 'Bad'"),
        ([1, 1, 1, 1], None, "auc", {}, "only one class"),
        ([1, 0, 0, 0], [None, 0.1, 0.2, 0.3], "auc", {}, "only one class"),
        (["Yes", "No", "No", "Yse"], None, "auc", {}, "column 'y', row 4: 'Yse' is a third"),
        (["Yes", "No"] * 2, ["Yes", "No", "Maybe", "No"], "accuracy", {}, "row 3: 'Maybe'"),
        ([1, 0, 1, 0], [0.1, 0.2, 0.3, 0.4], "precision", {}, "'a' flags no case"),
        ([1, 0, 1, 0], [None] * 4, "auc", {}, "'a' holds no values"),
        ([1, 0, 1, 0], [1, 0], "auc", {}, "differ in length"),
        ([1, 0, 1, 0], None, "f2", {}, "no metric 'f2'"),
        ([1, 0, 1, 0], [0.5, 0.5, 1.2, 0.5], "logloss", {}, "'a', row 3 holds 1.2.*from 0 to 1"),
        ([1, 0, 1, 0], [None, 0.5, 0, 0.5], "logloss", {}, "'a', row 3 holds 0.*infinite"),
        ([1, 2, 3, 3], None, "logloss", {}, "third outcome"),
        ([1, -2, 3, 3], None, "poisson-deviance", {}, "'y', row 2 holds -2.*0 or more"),
        ([1, 0, 3, 3], [1, 0, 1, 1], "poisson-deviance", {}, "'a', row 2 holds 0.*above 0"),
        ([1, 2, 0, 3], None, "gamma-deviance", {}, "'y', row 3 holds 0.*above 0"),
        ([3, 3, 3, 3], None, "r2", {}, "undefined, because every case has the same outcome"),
        ([1, 0, 1, 0], None, "lift", {"depth": 10}, "depth must be"),
        ([1, 0, 1, 0], None, "auc", {"group": "a"}, "named twice"),
    ],
)
def test_what_cannot_be_compared_says_why(y, a, metric, options, message):
    scores = [0.9, 0.2, 0.6, 0.4]
    with pytest.raises(ValueError, match=message):
        compare(y, a or scores, scores, metric, **options)


def test_a_value_outside_the_domain_is_traced_to_the_second_model():
    with pytest.raises(ValueError, match="column 'b', row 2 holds -1"):
        compare([1, 2, 3], [1, 2, 2], [1, -1, 2], "gamma-deviance")


@pytest.mark.parametrize(
    ("typed", "metric"),
    [("Log loss", "logloss"), ("poisson_deviance", "poisson-deviance"), ("R²", "r2")],
)
def test_a_metric_however_spelled(typed, metric):
    assert compare(EVENT, GOOD, POOR, typed).metric == metric


def test_models_scored_on_different_cases_cannot_be_ranked():
    with pytest.raises(ValueError, match="different cases cannot be ranked"):
        compare([1, 2], [1, None], [None, 2], "mae")


def test_scores_that_are_not_probabilities_need_a_threshold():
    with pytest.raises(ValueError, match="give one with --threshold"):
        compare(EVENT, GOOD * 100, POOR * 100, "accuracy")


value = st.sampled_from([0, 1, 0, 1, 0.5, 0.1, -3, 250, None])


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("metric", METRICS)
@given(st.lists(st.tuples(st.sampled_from([0, 1]) | value, value, value), min_size=1, max_size=6))
def test_any_small_table_gives_finite_figures_or_a_message_of_ours(metric, rows):
    try:
        result = compare(*zip(*rows, strict=True), metric)
    except ValueError as error:
        assert any(word in str(error) for word in ("'y'", "'a'", "'b'", "undefined"))
    else:
        assert json.loads(json.dumps(result.to_dict(), allow_nan=False))["evidence"] != "clear"
        assert "Conclusion" in str(result)
