"""Well-known slips, with their values worked out apart from the bank; and what can be retested."""

import pytest

from grader import course
from grader.course import drawing
from grader.marking.soundness import slips_of
from tests.course.drawn import draws
from tests.course.expected import OF_ONE_STORY

C = {"tp": 30, "fp": 20, "fn": 10, "tn": 140}
R = {"actual": [10, 20, 30, 40, 50], "predicted": [12, 19, 34, 33, 42]}
S = {
    "scores": [0.9, 0.8, 0.7, 0.6, 0.5, 0.4, 0.4, 0.3, 0.2, 0.1],
    "actual": [1, 1, 0, 0, 1, 1, 0, 0, 0, 0],
}
L = {"events": [32, 18, 9, 6, 5, 3, 2, 2, 2, 1], "size": 100, "taken": 2}
COSTS = {"cases": 200, "events": 40, "tp": [30, 20], "fp": [20, 5], "flag": 2, "miss": 25}
# Accuracies of 94% and 91%.
D = {"sensitivity": 0.65, "specificity": 0.95, "cases": [600, 600], "events": [20, 80]}
MOVE = S | {"old": 0.5, "new": 0.85}
TABLE = ("counts-from-table", C | {"layout": "events last"})
RATES, ALARMS = ("rates-from-table", C), ("false-alarms-and-f1", C)
BASELINE = ("rare-event", {"cases": 200, "events": 40, "tp": 30, "fp": 20})
SILENT = ("rare-event", {"cases": 1000, "events": 50, "tp": 0, "fp": 0})
CAPPED = (
    "threshold-under-a-cap",
    {"positives": 50, "negatives": 1000, "cap": 0.03}
    | {"thresholds": [0.8, 0.6, 0.4], "tp": [10, 30, 40], "fp": [5, 30, 90]},
)
# The bands bring in 200, 50 and -80 net.
MAILING = ("how-deep", {"events": [30, 15, 2], "size": 100, "cost": 1, "value": 10})

# fmt: off
# The question, the part, its right answer, and what each slip gives.
KNOWN = [
    (TABLE, "tp", 30, {140: "other-class-positive", 50: "total-for-a-cell"}),
    (TABLE, "tp", 30, {140: "cells-read-by-position", 40: "total-for-a-cell"}),
    (TABLE, "fp", 20, {10: "table-transposed"}),
    (TABLE, "fp", 20, {10: "other-class-positive"}),
    (TABLE, "fn", 10, {20: "table-transposed"}),
    (TABLE, "fn", 10, {20: "other-class-positive"}),
    (TABLE, "tn", 140, {30: "other-class-positive"}),
    (TABLE, "tn", 140, {30: "cells-read-by-position"}),
    (RATES, "sensitivity", 0.75, {
        0.6: "gives-precision", 0.875: "other-class-positive", 0.15: "divides-by-all-cases",
        0.25: "gives-miss-rate", 3: "gives-odds"}),
    (RATES, "specificity", 0.875, {
        0.9333: "gives-npv", 0.125: "gives-false-positive-rate", 0.25: "one-minus-sensitivity"}),
    (RATES, "precision", 0.6, {
        0.75: "gives-sensitivity", 0.4: "gives-false-alarm-share", 0.25: "gives-flagged-share"}),
    (RATES, "accuracy", 0.85, {
        0.15: "gives-error-rate", 0.8125: "averages-the-two-rates", 170: "gives-a-count"}),
    (ALARMS, "false_positive_rate", 0.125, {
        0.4: "gives-false-alarm-share", 0.1: "divides-by-all-cases"}),
    (ALARMS, "f1", 0.6667, {0.675: "f1-arithmetic-mean", 0.3333: "f1-without-the-two"}),
    (BASELINE, "baseline", 0.8, {0.2: "gives-prevalence", 0.5: "assumes-a-coin-flip"}),
    (("cost-of-errors", COSTS), "cost_a", 350, {
        290: "charges-only-false-alarms", 580: "fp-and-fn-swapped"}),
    (SILENT, "sensitivity", 0, {0.95: "gives-accuracy", 1: "other-class-positive"}),
    (SILENT, "precision", "undefined", {0: "overlooks-the-denominator"}),
    (("mae-and-rmse", R), "mae", 4.4, {
        2: "signed-errors-cancel", 22: "sum-not-mean", 4: "median-not-mean",
        5.5: "divides-by-n-minus-1", 26.8: "gives-mse", 0.1437: "gives-mape"}),
    (("mae-and-rmse", R), "rmse", 5.1769, {
        26.8: "no-square-root", 11.5758: "root-of-the-sum", 134: "gives-sse",
        5.7879: "divides-by-n-minus-1", 6.6833: "divides-by-n-minus-2", 4.4: "gives-mae",
        2.0976: "root-of-mae"}),
    (("off-the-log-scale", R), "rmse", 5.1769, {0.1542: "stays-on-log-scale"}),
    (("rmse-in-dollars", R), "dollars", 5176.8716, {
        5.1769: "unit-not-converted", 163.7071: "converts-before-the-root"}),
    (("bias", R), "mean_error", 2, {-2: "opposite-sign", 10: "sum-not-mean"}),
    (("bias", R), "direction", "under-predicts", {"over-predicts": "bias-read-backwards"}),
    (("r-squared", R), "r_squared", 0.866, {
        0.9219: "squared-correlation", 0.134: "gives-unexplained-share"}),
    (("pooled-rmse", {"sizes": [10, 30], "rmses": [2, 6]}), "rmse", 5.2915, {4: "averages-rmses"}),
    (("auc-by-pairs", S), "auc", 0.8125, {
        0.1875: "auc-reversed", 0.5833: "auc-from-classes", 0.7917: "tie-as-loss",
        0.8333: "tie-as-win", 0.4333: "divides-by-all-pairs", 0.625: "gives-gini",
        0.6: "gives-accuracy"}),
    (("counts-from-scores", S | {"threshold": 0.5}), "sensitivity", 0.75, {
        0.5: "strict-threshold", 0.25: "flags-low-scores"}),
    (("moving-the-threshold", MOVE), "sensitivity_new", 0.25, {0.75: "flags-low-scores"}),
    (("moving-the-threshold", MOVE | {"measure": "sensitivity"}), "change", "falls", {
        "rises": "stricter-means-more-sensitive"}),
    (("moving-the-threshold", MOVE | {"measure": "AUC"}), "change", "unchanged", {
        "rises": "auc-depends-on-threshold", "falls": "auc-depends-on-threshold"}),
    (("gain-and-lift", L), "lift", 3.125, {
        0.625: "gives-gain", 0.25: "gives-response-rate", 2.25: "not-cumulative",
        2.125: "lift-minus-one", 0.1875: "sorted-ascending", 6.25: "adds-band-lifts",
        0.32: "ratio-inverted"}),
    (("gain-and-lift", L), "gain", 0.625, {0.05: "divides-by-all-cases", 0.225: "not-cumulative"}),
    (("one-model-two-samples", D), "gap", 3, {3.2967: "relative-change"}),
    # The differences are 1, -1 and 3: their variance is 4, and those of the rows are 7 and 3.
    (("standard-error-by-hand", {"errors_a": [3, -4, 8], "errors_b": [2, 5, -5]}),
     "standard_error", 1.1547, {
        2: "gives-standard-deviation", 0.6667: "forgets-the-root-of-n",
        0.9428: "population-deviation", 1.8257: "ignores-the-pairing"}),
    (("break-even", {"false_alarm": 100, "miss": 400, "chance": 0.3}), "break_even", 0.2, {
        0.8: "break-even-costs-swapped", 0.25: "break-even-as-odds", 0.5: "weighs-errors-alike"}),
    (("profit-and-roi", {"selected": 100, "found": 10, "cost": 5, "value": 200, "fixed": 300}),
     "roi", 1.5, {2.5: "gross-return", 0.6: "divides-by-revenue", 150: "percent-sign-missing"}),
    (CAPPED, "threshold", 0.6, {0.8: "stops-short-of-the-cap", 0.4: "breaks-the-cap"}),
    (MAILING, "bands", 2, {1: "best-roi-for-best-profit", 3: "past-the-peak"}),
]
# fmt: on


@pytest.mark.parametrize(
    ("built", "part", "right", "slips"), KNOWN, ids=[f"{row[0][0]}-{row[1]}" for row in KNOWN]
)
def test_a_known_slip_is_named_from_its_value(built, part, right, slips):
    question = drawing.build(*built)
    assert question.check(**{part: right}).parts[part].status == "correct"
    for typed, slip in slips.items():
        result = question.check(**{part: typed}).parts[part]
        assert (result.status, slip in result.mistakes) == ("wrong", True), (typed, slip)


@pytest.mark.slow
def test_a_slip_made_in_a_chapter_can_be_drawn_again():
    taught = set().union(*map(slips_of, course.questions().values()))
    for seed in range(draws.MANY):
        taught -= set().union(*(slips_of(draws.question(name, seed)) for name in drawing.TYPES))
        if taught <= OF_ONE_STORY and seed >= draws.DRAWS:
            break
    assert taught == OF_ONE_STORY


@pytest.mark.parametrize(
    ("built", "slipped", "followed"),
    [
        (TABLE, {"tp": 30, "fn": 20, "fp": 10, "tn": 140}, {"sensitivity": 0.6}),
        (("rmse-in-dollars", R), {"mse": 33.5}, {"rmse": 5.79, "dollars": 5790}),
        (("gain-and-lift", L), {"gain": 0.225}, {"lift": 1.125}),
        (CAPPED, {"threshold": 0.4}, {"sensitivity": 0.8}),
        (MAILING, {"bands": 1}, {"net": 200}),
        (MAILING, {"bands": 3}, {"net": 170}),
        (("bias", R), {"mean_error": -2}, {"direction": "too high"}),
        (
            ("break-even", {"false_alarm": 100, "miss": 400, "chance": 0.3}),
            {"break_even": 0.8},
            {"decision": "leave"},
        ),
    ],
)
def test_later_parts_follow_from_an_earlier_slip(built, slipped, followed):
    parts = drawing.build(*built).check(**slipped, **followed).parts
    assert {parts[name].status for name in followed} == {"follow-through"}


@pytest.mark.parametrize(
    ("built", "answers"),
    [
        (CAPPED, {"threshold": 0.5, "sensitivity": 0}),
        (CAPPED, {"threshold": 0.8, "sensitivity": 0.8}),
        (MAILING, {"bands": 0, "net": 0}),
        (MAILING, {"bands": 9, "net": 0}),
    ],
)
def test_nothing_follows_from_another_row_or_from_one_that_is_not_there(built, answers):
    assert drawing.build(*built).check(**answers).score == 0
