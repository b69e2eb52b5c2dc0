"""A correct conclusion earns its points under any label that can be defended, and no other does."""

import json

import pytest

from grader import course
from grader.apps.handout.prompts import blind
from grader.course import drawing
from grader.course.serialize import from_data, to_json
from grader.marking import Question

# The better model after converting, and the other one.
CONVERSIONS = [
    ("triage-tools", "B", "A"),  # 1 − 0.12 = 0.88 against 0.85
    ("marine-cargo", "A", "B"),  # $2,150 against $2,400
    ("dental-plans", "A", "B"),  # √6.5 = 2.55 against 2.8
    ("crop-losses", "B", "A"),  # $4,000 against $4,300
]


@pytest.mark.parametrize("name", ["vendor-notes", "credit-files", "pet-cover", "practice1"])
def test_both_verdicts_that_name_no_winner_earn_the_point(name):
    verdicts = ("cannot rank", "not enough stated", "can rank", "convert first")
    assert [course.question(name).check(verdict=each).score for each in verdicts] == [1, 1, 0, 0]


@pytest.mark.parametrize(("name", "better", "worse"), CONVERSIONS)
def test_converting_and_picking_the_better_model_earns_every_point(name, better, worse):
    question = course.question(name)
    result = question.check(verdict="yes", mismatches="none", better=better)
    assert result.score == 3
    assert "convert first" in result.parts["verdict"].message
    assert result.parts["verdict"].mistakes == result.parts["mismatches"].mistakes == ()
    assert question.check(verdict="can rank", mismatches="none", better=worse).score == 0
    assert question.check(verdict="can rank", mismatches="none").score == 0
    assert question.check(verdict="cannot rank", better="cannot say").score == 0
    assert question.check(mismatches="sample", better=better).score == 1


def test_a_drawn_conversion_can_be_ranked_by_one_who_sees_what_differs():
    givens = {"metric": "accuracy", "values": [0.8, 0.7], "measure": "error-rate"}
    question = drawing.build("two-reports", givens)
    assert question.check(verdict="can rank", mismatches="metric").score == 2
    assert question.check(verdict="can rank", mismatches="none").score == 0


def test_a_stated_mismatch_is_never_excused():
    result = course.question("severity-slide").check(verdict="can rank", mismatches="metric")
    assert result.parts["verdict"].status == "wrong"


def test_a_key_stores_the_allowance_and_a_handout_does_not():
    question = course.question("triage-tools")
    assert from_data(Question, json.loads(to_json(question))) == question
    assert "You picked" not in to_json(blind(question, "Question 1"))
