"""Part three's follow-through, its worked examples, and the R output that it shows."""

import re

import nbformat
import pytest

from grader import course
from grader.course import drawing
from grader.course.parts import r_output
from grader.course.workbook import NOTEBOOKS
from tests.course import worked_likelihood, worked_validation
from tests.course.drawn import draws

TOPICS = ("validation", "likelihood", "writing")


@pytest.mark.parametrize(
    ("question", "mistaken", "followed"),
    [
        ("five-folds", {"mse_a": 36, "mse_b": 38}, {"better": "A"}),
        ("pruning-table", {"splits": 18}, {"error_rate": 0.292, "limit": 0.942}),
        ("two-criteria", {"bic_a": 1048.8, "bic_b": 1043.8}, {"by_bic": "B"}),
        ("same-order", {"log_loss_a": 2.043, "log_loss_b": 0.996}, {"better": "B"}),
    ],
)
def test_later_parts_follow_from_an_earlier_mistake(question, mistaken, followed):
    parts = course.question(question).check(**mistaken, **followed).parts
    assert {parts[name].status for name in followed} == {"follow-through"}


@pytest.mark.parametrize(
    ("question", "part", "typed", "formula"),
    [
        ("five-folds", "mse_a", "7.16", "√((the sum of the folds' MSEs) / the number of folds)"),
        ("pruning-table", "limit", "0.293", "(the lowest xerror + xstd) × the root node error"),
        ("two-criteria", "aic_a", "1046.8", "−2 × loglikelihood + 2 × (p − 1)"),
        ("two-criteria", "bic_a", "1074.2", "−2 × loglikelihood + ln(n) × (p + 1)"),
        ("same-order", "log_loss_a", "0.737", "(the sum of the losses in base-2 logs) / n"),
        ("four-fleets", "pearson", "1.72", "the sum of (y − μ)² / μ²"),
    ],
)
def test_a_mistake_that_no_question_lists_is_explained(question, part, typed, formula):
    got = course.question(question).check(**{part: typed}).parts[part]
    assert got.score == 0
    assert got.message.startswith(f"This is {formula}. ")


@pytest.mark.parametrize("topic", TOPICS)
def test_the_prose_of_a_worked_example_has_every_figure_that_its_folded_code_prints(topic):
    cells = nbformat.read(NOTEBOOKS / f"{course.chapter(topic).name}.ipynb", 4).cells
    checked = [n for n, cell in enumerate(cells) if "nbval-check-output" in str(cell.metadata)]
    assert len(checked) >= 2
    for place in checked:
        printed = "".join(output.text for output in cells[place].outputs)
        figures = set(re.findall(r"\d+\.\d+", printed))
        assert figures and figures <= set(re.findall(r"\d+\.\d+", cells[place - 1].source))
        assert cells[place].metadata.jupyter.source_hidden


@pytest.mark.parametrize(
    ("values", "as_r_prints_them"),
    [
        ([1, 0.9277, 0.91524], ["1.00000", "0.92770", "0.91524"]),
        ([0.0230601, 0.002], ["0.02306", "0.00200"]),
        ([0.0230601, 0.0031162], ["0.0230601", "0.0031162"]),
        ([127641.3], ["127641"]),
        ([0, 3, 10], ["0", "3", "10"]),
    ],
)
def test_a_column_has_the_decimals_that_r_gives_it(values, as_r_prints_them):
    assert r_output.column(values) == as_r_prints_them


def test_a_drawn_complexity_table_can_be_answered_from_what_is_printed():
    for question in draws.questions("reading-a-cp-table"):
        answers = worked_validation.printed_cp_table(question.task)
        assert question.check(**{name: f"{v:g}" for name, v in answers.items()}).score == 4


def test_a_drawn_drop1_table_can_be_answered_from_what_is_printed():
    for question, givens in draws.with_givens("reading-drop1"):
        answers = worked_likelihood.printed_deletions(question.task, givens["cases"], "region")
        assert question.check(**answers).score == 2


@pytest.mark.parametrize(
    ("question", "by_hand"),
    [
        ("five-folds", {"mse_a": "256/5", "mse_b": "48.2", "better": "B"}),
        ("pruning-table", {"splits": 5, "error_rate": "28.8%", "limit": 0.929, "leaves": 4}),
        ("staged-accidents", {"share": "1200/6000", "probability": "10%"}),
        ("two-criteria", {"aic_a": 1048.8, "aic_b": 1043.8, "bic_a": 1067.5, "bic_b": 1076.6}),
        ("drop-one", {"drop": "income", "bic_change": "4.6 - ln(2853)"}),
        ("log-target", {"verdict": "convert first", "aic_b": "185,798"}),
        ("same-order", {"log_loss_a": 0.511, "log_loss_b": 0.996}),
        ("four-fleets", {"pearson": 5.65, "deviance": 7.20}),
        ("one-prediction", {"for_mae": "$400", "for_rmse": "$2,000", "from_logs": 559}),
    ],
)
def test_answers_worked_out_apart_from_any_code_earn_their_points(question, by_hand):
    assert course.question(question).check(**by_hand).score == len(by_hand)


@pytest.mark.parametrize("typed", ["none", "<none>", "None", "nothing"])
def test_dropping_no_variable_can_be_typed_as_r_prints_it(typed):
    givens = {"cases": 1000, "region_df": 3, "deviances": [900.1, 910, 905, 920, 903]}
    assert drawing.build("reading-drop1", givens).check(drop=typed).score == 1


def test_the_pruned_tree_follows_from_the_row_that_was_taken_as_best():
    table = {
        "splits": [0, 1, 2, 6, 11],
        "rel_error": [1, 0.8, 0.68, 0.56, 0.51],
        "xerror": [1, 0.83, 0.76, 0.73, 0.78],
        "xstd": [0.063, 0.059, 0.057, 0.056, 0.057],
    }
    question = drawing.build("reading-a-cp-table", {"errors": 200, "cases": 1000, **table})
    # From the last row, the limit is 0.837, which admits the tree with one split.
    assert question.check(splits=11, leaves=2).parts["leaves"].status == "follow-through"
    assert question.check(splits=6, leaves=2).parts["leaves"].status == "wrong"


def test_the_syllabus_example_of_carets_positive_class():
    shown = drawing.build("reading-caret", {"tp": 30, "fp": 20, "fn": 10, "tn": 140}).task
    assert "Sensitivity : 0.8750" in shown
    assert "'Positive' Class : 0" in shown
