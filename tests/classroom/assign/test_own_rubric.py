"""Weighted rubric lines. Weights of 3, 1 and 1 share 2 points as 1.2, 0.4 and 0.4."""

import pytest

from grader.apps.card.rubric import Rubric
from grader.classroom.run import Options
from tests.browser import served
from tests.classroom.assign.amending import Course
from tests.classroom.assign.setting import set_assignment

SPEC = """title = "T"
[[question]]
type = "written"
prompt = "Why?"
rubric = [{ line = "Names the cost", weight = 3 }, "Names the model", { line = "Concludes" }]
points = 2
"""


@pytest.mark.parametrize(("lines", "score"), [("ynn", 1.2), ("nyy", 0.8), ("yyy", 2), ("nn?", 0)])
def test_a_self_score(tmp_path, lines, score):
    (question,) = set_assignment(tmp_path, SPEC).key.pools[0].variants
    rubric = Rubric(question, question.parts[0], "It costs more.", lines)
    assert rubric.score == pytest.approx(score)
    assert "1. Names the cost (1.2 points)\n2. Names the model (0.4 points)" in rubric.text()
    assert "equally" not in rubric.text()


def graded(folder):
    course = Course(folder, SPEC)
    course.hand_in("sam", q1_answer="It costs more.")
    course.grade()
    return course


def test_the_feedback_shows_each_lines_points_and_a_grade_follows_new_weights(tmp_path):
    course = graded(tmp_path)
    course.give("sam", "q1 · answer", "1.2", ticks=[0])
    assert course.grade(Options(solutions=True)) == {"sam": 1.2}
    feedback = (course.out / "feedback" / "sam.html").read_text(encoding="utf-8")
    assert "✓ Met:</strong> Names the cost (1.2 points)" in feedback
    course.amend("weight = 3", "weight = 2")
    assert course.grade() == {"sam": 1}


@pytest.mark.browser
def test_the_review_page_adds_up_the_checked_lines(tmp_path, page):
    with served("review", graded(tmp_path).out) as link:
        page.goto(link)
        page.get_by_label("Names the cost (1.2 points)").check()
        page.get_by_label("Concludes (0.4 points)").check()
        assert page.locator("[name=score]").input_value() == "1.6"
