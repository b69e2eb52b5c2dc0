"""Wrong numbers that no question lists. Every typed value here was worked out by hand."""

import csv
import math
from dataclasses import replace
from datetime import UTC, datetime
from random import Random

import pytest

import grader
from grader import course
from grader.apps.progress.attempts import attempts_in
from grader.apps.progress.progress import StudyProgress
from grader.apps.quiz.picker import advice_on
from grader.classroom.assignment import load_assignment
from grader.classroom.run import grade_class
from grader.course import drawing
from grader.course.slips import CALCULATIONS, calculation
from grader.marking import Number
from grader.marking.derived import DERIVED, slip_ids, variants
from grader.marking.rounding import fixed
from tests.classroom.assign.setting import filled, read, save, set_assignment


@pytest.fixture(scope="module")
def questions():
    return [*course.questions().values(), *(grader.draw(name, 0) for name in drawing.TYPES)]


def calculated(question):
    return [part for part in question.parts if isinstance(part, Number) and part.calculation]


def graded(question, part, typed):
    return grader.check(question, **{part: typed}).parts[part]


# fraud-matrix: TP 30, FN 10, FP 20, TN 140. hail-damage: errors 2, -1, 4, -7, -8, so SSE is 134.
# branch-offices: RMSE 2 on 10 cases, and 6 on 30. lapse-pairs: of 24 pairs, 19 are won and 1 tied.
# decile-table: 32, 18, 9, ... of 80. hand-interval: a gap of 3, with a standard error of 0.4472.
@pytest.mark.parametrize(
    ("question", "part", "typed", "slip", "formula"),
    [
        ("fraud-matrix", "sensitivity", "0.176", "wrong-denominator", "TP / (TP + TN)"),
        ("fraud-matrix", "sensitivity", "17.6%", "wrong-denominator", "TP / (TP + TN)"),
        ("fraud-matrix", "sensitivity", "17.65", "wrong-denominator", "TP / (TP + TN)"),
        ("fraud-matrix", "sensitivity", "30/170", "wrong-denominator", "TP / (TP + TN)"),
        ("fraud-matrix", "specificity", "0.313", "wrong-numerator", "(TP + FP) / (TN + FP)"),
        ("fraud-matrix", "precision", "0.933", "wrong-numerator", "TN / (TN + FN)"),
        (
            "fraud-matrix",
            "accuracy",
            "5.667",
            "wrong-denominator",
            "(TP + TN) / TP, or (TP + TN) / (FP + FN)",
        ),
        (
            "hail-damage",
            "rmse",
            "2.32",
            "steps-out-of-order",
            "√(the sum of the squared errors) / n",
        ),
        ("hail-damage", "mae", "8", "wrong-operation", "the largest of the absolute errors"),
        (
            "hail-damage",
            "mae",
            "3.67",
            "wrong-denominator",
            "(the sum of the absolute errors) / (n + 1)",
        ),
        (
            "hail-damage",
            "mse",
            "1100",
            "wrong-quantity",
            "(the sum of the squared actual values) / n",
        ),
        ("hail-damage", "dollars", "518", "wrong-multiplier", "RMSE × 100"),
        (
            "variation-explained",
            "sst",
            "5500",
            "wrong-baseline",
            "the sum of the squared actual values",
        ),
        ("variation-explained", "r_squared", "-6.463", "steps-out-of-order", "1 − SST / SSE"),
        (
            "branch-offices",
            "rmse",
            "2.24",
            "step-left-out",
            "√((the sum of group size × RMSE) / n)",
        ),
        ("branch-offices", "rmse", "6.32", "wrong-weights", "√(the sum of the squared RMSEs)"),
        ("lapse-pairs", "auc", "0.826", "ties-miscounted", "pairs won / (pairs − pairs tied)"),
        ("decile-table", "lift", "2.46", "wrong-depth", "the lift at 30% depth"),
        ("decile-table", "lift", "0.78", "wrong-denominator", "gain / (1 − depth)"),
        ("hand-interval", "low", "2.12", "wrong-multiplier", "difference − 1.96 × standard error"),
        (
            "priced-errors",
            "cost",
            "310",
            "wrong-quantity",
            "2 × TP + 25 × FN, or 2 × (FP + FN) + 25 × FN",
        ),
    ],
)
def test_a_wrong_number_is_told_what_it_is(question, part, typed, slip, formula):
    got = graded(question, part, typed)
    assert (got.status, got.score, got.mistakes) == ("wrong", 0, (slip,))
    assert got.message.startswith(f"This is {formula}. ")


def test_the_message_goes_on_to_the_step_that_went_wrong():
    assert graded("fraud-matrix", "sensitivity", "0.176").message == (
        "This is TP / (TP + TN). Sensitivity divides by the actual positives."
    )


@pytest.mark.parametrize(
    ("question", "part", "typed", "slip", "formula"),
    [
        ("fraud-matrix", "accuracy", "0.9", "one-kind-of-error", "1 − FP / n"),
        ("fraud-matrix", "accuracy", "95%", "one-kind-of-error", "1 − FN / n"),
        ("hail-damage", "rmse", "4.7749", "spread-of-the-errors", "the standard deviation"),
        ("hail-damage", "rmse", "5.34", "spread-of-the-errors", "the sample standard deviation"),
        ("hail-damage", "mse", "22.8", "spread-of-the-errors", "the variance"),
    ],
)
def test_counting_half_the_errors_or_taking_their_spread_is_named(
    question, part, typed, slip, formula
):
    got = graded(question, part, typed)
    assert (got.score, got.mistake) == (0, slip)
    assert got.message.startswith(f"This is {formula}")


def test_a_rounded_value_that_no_mistake_gives_is_only_too_coarse():
    assert graded("hail-damage", "rmse", "5.2").mistakes == ("too-coarse",)


def test_a_listed_mistake_comes_first():
    assert graded("fraud-matrix", "sensitivity", "0.6").mistakes == ("gives-precision",)


def test_a_value_with_unrelated_explanations_gets_none():
    # 0.5 is FP / (TP + FN), and FN / FP as well.
    assert graded("fraud-matrix", "sensitivity", "0.5").mistakes == ()
    apart = drawing.build("rates-from-table", {"tp": 30, "fn": 10, "fp": 21, "tn": 140})
    assert "FP / (TP + FN)" in apart.check(sensitivity="0.525").parts["sensitivity"].message


def test_a_second_change_that_makes_no_difference_is_no_rival():
    # With FP equal to TP, FP / (TN + FN) is the same number.
    question = drawing.build("rates-from-table", {"tp": 30, "fn": 11, "fp": 30, "tn": 140})
    assert "TP / (TN + FN)" in question.check(sensitivity="30/151").parts["sensitivity"].message


@pytest.mark.parametrize("typed", ["0.1769", "0.177", "undefined", "0.18", "1e90"])
def test_a_value_that_only_comes_close_is_not_named(typed):
    assert graded("fraud-matrix", "sensitivity", typed).mistakes == ()


def test_two_mistakes_are_not_read_into_a_single_digit():
    # The errors add up to -10, and (-10 / 5)² is 4.
    assert graded("hail-damage", "mse", "4").mistakes == ()
    assert "((the sum of the errors) / n)²" in graded("hail-damage", "mse", "4.00").message


def test_each_calculation_leads_to_its_key_and_names_only_slips_of_the_catalog(questions):
    parts = [part for question in questions for part in calculated(question)]
    for part in parts:
        right, *wrong = variants(part.calculation)
        expected = math.nan if part.value is None else part.value
        assert right.term.value == pytest.approx(expected, nan_ok=True), part
        assert not right.changes and wrong and all(each.changes for each in wrong)
    assert set().union(*(slip_ids(part.calculation) for part in parts)) == DERIVED.keys()
    assert CALCULATIONS.keys() - {part.calculation.name for part in parts} <= {"npv", "error_rate"}


@pytest.mark.slow
def test_points_never_change(questions):
    random = Random(0)
    for question in questions:
        bare = [
            replace(p, calculation=None) if isinstance(p, Number) else p for p in question.parts
        ]
        for _ in range(5):
            values = {
                p: random.choice(variants(p.calculation)).term.value for p in calculated(question)
            }
            typed = {p.id: fixed(v, 3) for p, v in values.items() if not math.isnan(v)}
            results = question.check(**typed), replace(question, parts=tuple(bare)).check(**typed)
            now, before = (
                [(g.status, g.score, g.read_as) for g in r.parts.values()] for r in results
            )
            assert now == before


@pytest.mark.slow
def test_few_random_values_near_the_key_get_a_name(questions):
    random, wrong = Random(0), []
    for question in questions:
        for part in calculated(question):
            for _ in range(15):
                value = (part.value or 0) * random.uniform(0.5, 1.5)
                got = question.check(**{part.id: fixed(value, part.places, commas=False)})
                wrong += [each for each in got.parts.values() if each.status == "wrong"]
    assert 0 < sum(each.mistake in DERIVED for each in wrong) <= 0.05 * len(wrong)


def test_a_calculation_from_a_later_release_explains_nothing():
    question = course.question("branch-offices")
    part = replace(question.parts[1], calculation=calculation("not-yet-written", 1))
    got = replace(question, parts=(part,)).check(rmse="2.24").parts["rmse"]
    assert (got.status, got.mistakes) == ("wrong", ())


def test_study_keeps_the_slip_open_until_it_is_avoided():
    now = datetime(2026, 1, 5, tzinfo=UTC)
    attempts = attempts_in(grader.check("fraud-matrix", sensitivity="0.176"), now, "chapter")
    (record,) = StudyProgress(attempts, now.date()).slips
    assert (record.id, record.open) == ("wrong-denominator", True)
    assert advice_on(record) == DERIVED["wrong-denominator"]
    attempts += attempts_in(grader.check("hospital-grid", sensitivity="0.6"), now, "chapter")
    assert not StudyProgress(attempts, now.date()).slips[0].open


def test_a_class_graded_from_a_key_is_told_too(tmp_path):
    spec = 'title = "Rates"\n[[question]]\ntype = "rates-from-table"\n'
    made = set_assignment(tmp_path, spec + "givens = {tp = 30, fn = 10, fp = 20, tn = 140}")
    answers = {"student": {"id": "ann"}, "q1": {"sensitivity": "0.176", "accuracy": "0.85"}}
    notebook = save(filled(read(made.handout), answers), tmp_path / "in" / "ann.ipynb")
    out = tmp_path / "out"
    grade_class(load_assignment(made.key_file), notebook, out)
    assert "This is TP / (TP + TN)." in (out / "feedback" / "ann.html").read_text("utf-8")
    assert DERIVED["wrong-denominator"] in (out / "report.html").read_text("utf-8")
    with (out / "grades.csv").open(encoding="utf-8-sig", newline="") as file:
        assert [float(row["score"]) for row in csv.DictReader(file)] == [1]
