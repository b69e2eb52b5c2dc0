"""Each written task of a chapter has three graded answers, which only a student who wrote sees."""

from dataclasses import replace

import pytest
from markupsafe import escape

from grader import course
from grader.apps.card.card import Card
from grader.apps.handout.prompts import blind
from grader.course import mocks
from grader.course.sample_answers import sample_answers, stored
from grader.course.serialize import to_json
from grader.marking import Written

# The exam "case" is drawn afresh each time, so no stored answer would fit it.
IN_EXAMS = [
    mocks.task(name, 0) for name, exam in mocks.TASKS.items() if exam != mocks.EXAMS["case"]
]
TASKS = {
    (question.id, part.id): (question, part)
    for question in (*course.questions().values(), *IN_EXAMS)
    for part in question.parts
    if isinstance(part, Written)
}
each_task = pytest.mark.parametrize(("question", "part"), TASKS.values(), ids=map(".".join, TASKS))


def shown(question, part, html):
    """How many of the task's sample answers and comments a page has."""
    samples = stored()[question.id, part.id]
    return sum(escape(text) in html for each in samples for text in (each.answer, each.comment))


@each_task
def test_a_written_task_has_a_weak_a_partial_and_a_full_answer(question, part):
    samples = sample_answers(question, part)
    levels = [each.level for each in samples]
    assert levels == ["weak", "partial", "full"], "add them to the topic's sample_answers.toml"
    weak, partial, full = (set(each.meets) for each in samples)
    assert len(weak) < len(partial) < len(full)
    assert weak | partial <= full == set(range(1, len(part.rubric) + 1))
    assert len({part.model_answer, *(each.answer for each in samples)}) == 4
    assert all(each.answer and each.comment for each in samples)


def test_no_sample_answer_has_lost_its_task():
    assert stored().keys() - TASKS.keys() == set()


@each_task
def test_the_card_shows_them_only_after_the_student_has_written(question, part):
    written = question.check(**{part.id: "My own answer."})
    assert shown(question, part, Card(written).html()) == 6
    assert "made up" in Card(written).html()
    assert shown(question, part, Card(written, solution=False).html()) == 0
    assert shown(question, part, Card(question.check(**question.key | {part.id: " "})).html()) == 0


def test_a_sample_shows_its_points_and_the_lines_that_it_meets():
    question, part = TASKS["board-paper", "why"]
    partial = Card(question.check(why="My own answer.")).html().split("lfl-sample")[2]
    assert "2 of 3" in partial
    for verdict, line in zip(("✓ Met", "✗ Not met", "✓ Met"), part.rubric, strict=True):
        assert f"{verdict}:</strong> {escape(line)}" in partial


@each_task
def test_neither_a_key_nor_a_handout_can_carry_them(question, part):
    for each in sample_answers(question, part):
        assert to_json(each.answer) not in to_json(question)
        assert to_json(each.comment) not in to_json(question)
    handed_out = blind(question, "Question 1")
    assert sample_answers(handed_out, handed_out.parts[question.parts.index(part)]) == ()


def test_an_instructors_task_with_the_same_ids_has_none():
    question, part = TASKS["lapse-memo", "why"]
    assert sample_answers(question, replace(part, prompt="Why do policies lapse?")) == ()
