"""Answers as people type them, on the syllabus's own questions. The rows are model-written."""

import pytest

import grader

SLIP = "wrong, with a slip named"
ROWS = {
    ("example1", "tp_a"): {
        "3": "correct",
        "3.0": "correct",
        "4": "wrong",
        "3.4": "wrong",
    },
    ("example2", "lower_rmse"): {
        "B": "correct",
        "b": "correct",
        "Model B": "correct",
        "A or B": "unreadable",
    },
    ("example2", "mismatches"): {
        "target": "correct",
        "Target": "correct",
        "target variable": "correct",
        "sample, target, preprocessing, metric, decision_rule": "wrong",
        "target, sample": "correct",
        "sample and target": "correct",
        "target, metric, decision rule": "wrong",
    },
    ("example2", "rmse_a"): {
        "2.5495": "correct",
        "2.55": "correct",
        "2.54": "correct",
        "2.549509757": "correct",
        "$2,549.51": "correct",
        "2.55k": "correct",
        "2.55 thousand": "correct",
        "sqrt(6.5)": "correct",
        "sqrt(26/4) = 2.55": "correct",
        "6.5^0.5": "correct",
        "2,55": "correct",
        "6.5": SLIP,
        "26": SLIP,
        "2.94": SLIP,
        "2.5": SLIP,
        "2549.51": SLIP,
        "2.56": "wrong",
        "-2.55": "wrong",
        "$2.55": "correct",
        "=SQRT(26/4)": "correct",
        "2,549": "unreadable",
    },
    ("example2", "verdict"): {
        "cannot rank": "correct",
        "Cannot Rank": "correct",
        "can't rank": "correct",
        "A": SLIP,
    },
    ("example3", "mae_a"): {
        "0.8": "correct",
        "4/5": "correct",
        "$80": "correct",
        "−0.8": SLIP,
        "4": SLIP,
    },
    ("practice1", "verdict"): {
        "No": "correct",
        "no.": "correct",
        "yes": "wrong",
    },
    ("practice2", "accuracy"): {
        "0.95": "correct",
        ".95": "correct",
        "0.9500": "correct",
        "95%": "correct",
        "95 %": "correct",
        "95": "correct",
        "950/1000": "correct",
        "950/1,000": "correct",
        "0,95": "correct",
        "(0+950)/1000 = 0.95": "correct",
        "  0.95  ": "correct",
        "9.5e-1": "correct",
        "0.05": SLIP,
        "950": SLIP,
        "0.95%": SLIP,
        "0.949": "wrong",
        "0.96": "wrong",
        "0.95 or 0.05": "unreadable",
        "high": "unreadable",
        "1/0": "unreadable",
        "9**9**9**9": "unreadable",
        "": "blank",
        "   ": "blank",
    },
    ("practice2", "sensitivity"): {
        "0": "correct",
        "0%": "correct",
        "0/50": "correct",
        "0.0000": "correct",
        "0.95": SLIP,
        "1": SLIP,
        "undefined": "wrong",
    },
    ("practice2", "why"): {
        "It finds none of the 50 events (claim #3 = missed).\nAccuracy hides that.": "pending",
    },
    ("practice3", "mae_a"): {
        "1.3": SLIP,
        "1·25": "unreadable",
        "1 100/400": "unreadable",
    },
    ("example3", "lower_mae"): {
        "Ａ": "correct",
        "≠A": "unreadable",
        "A (not)": "unreadable",
    },
    ("example1", "mismatches"): {"evaluation sample": "correct"},
    ("practice1", "evidence"): {"same sample, same threshold": "correct"},
    ("hail-damage", "dollars"): {"5,177": "correct"},
    ("north-and-south", "accuracy_south"): {".3(.6)+.7(.95)": "correct"},
    ("north-and-south", "auc"): {
        "d) about the same": "correct",
        "d) higher in the North": "unreadable",
    },
    ("unknown-ages", "test"): {"38 (training mean)": "correct"},
    ("severity-slide", "verdict"): {"not comparable": "correct"},
    ("marine-cargo", "verdict"): {"yes, after converting": "correct"},
    ("task-colleague", "row_5"): {"target leakage": "correct"},
    ("four-departments", "marketing"): {"lift at 33% depth": "correct"},
    ("branch-offices", "mse"): {"28*0.99^300/0.99^300": "correct"},
}


@pytest.mark.parametrize(
    ("question", "part", "typed", "expected"),
    [(*place, typed, status) for place, rows in ROWS.items() for typed, status in rows.items()],
)
def test_typed_answer(question, part, typed, expected):
    result = grader.check(question, **{part: typed}).parts[part]
    assert result.status == ("wrong" if expected == SLIP else expected)
    assert result.mistake or expected != SLIP


@pytest.mark.parametrize(
    ("mse", "rmse", "status"),
    [
        ("8.67", "2.94", "follow-through"),
        ("1", "1", "wrong"),
        ("0", "0", "wrong"),
        ("", "2.94", "wrong"),
    ],
)
def test_follow_through_needs_an_earlier_value_that_is_not_trivial(mse, rmse, status):
    assert grader.check("example2", mse_a=mse, rmse_a=rmse).parts["rmse_a"].status == status


def test_a_rounded_rmse_in_dollars_follows_through_with_its_comma():
    result = grader.check("hail-damage", rmse="5.18", dollars="5,180")
    assert result.parts["dollars"].status == "follow-through"


def test_counts_that_do_not_add_up_earn_no_follow_through():
    counts = {"tp_a": 2, "fn_a": 2, "fp_a": 1, "tn_a": 3}
    assert (
        grader.check("example1", **counts, accuracy_a="5/8").parts["accuracy_a"].status
        == "follow-through"
    )
    counts["fn_a"] = 4
    for accuracy in ("5/8", "5/10"):
        assert (
            grader.check("example1", **counts, accuracy_a=accuracy).parts["accuracy_a"].status
            == "wrong"
        )


def test_two_slips_that_give_one_value_are_both_named():
    # 2.5 is A's MAE, and also 2.5495 to one decimal.
    assert len(grader.check("example2", rmse_a="2.5").parts["rmse_a"].mistakes) >= 2
