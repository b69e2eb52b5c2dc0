"""The manual's page on question types lists them all, and its example works."""

import re
from pathlib import Path

import grader
from grader import course
from grader.course import drawn
from tests.course.drawn import draws

PAGE = (Path(__file__).parents[3] / "docs" / "question-types.md").read_text(encoding="utf-8")


def row(question_type):
    star = "*" if draws.question(question_type.id, 0).discussion else ""
    chapter = int(course.chapter(question_type.topic).name[:2])
    return f"| `{question_type.id}`{star} | {chapter} | {question_type.summary} |"


def test_the_table_is_in_step_with_the_types():
    listed = [line for line in PAGE.splitlines() if line.startswith("| `")]
    assert listed == [row(question_type) for question_type in drawn.TYPES.values()]


def test_the_example_is_a_working_type(monkeypatch):
    (example,) = re.findall(r"```python\n(.*?)```", PAGE, re.DOTALL)
    scope = {"__name__": __name__}
    exec(example, scope)
    (question_type,) = scope["TYPES"]
    monkeypatch.setitem(drawn.TYPES, question_type.id, question_type)

    question = grader.draw("expected-alarms", 1)
    assert question.check(**question.key).score == 1
    assert drawn.build(question_type.id, drawn.draw_givens(question_type.id, 1)) == question
    own = drawn.build(question_type.id, {"negatives": 400, "specificity": 0.9})
    assert own.check(alarms=40).score == 1
    assert own.check(alarms=360).parts["alarms"].mistake == "gives-specificity"
