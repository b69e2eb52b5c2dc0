"""Writing first, scoring it, and meeting it again."""

import re
from html import unescape
from random import Random

import pytest

from grader import course
from grader.apps.notebook.open_notebook import record, reply
from grader.apps.notebook.session import Session
from grader.apps.progress.progress import StudyProgress
from grader.apps.quiz.app import screen_of
from grader.apps.quiz.mock import EXAM_PLANS
from grader.apps.quiz.picker import REWRITE, Picker, question_named
from grader.course import drawing
from grader.marking.blocks import Block
from tests.apps.quiz.driving import another_tab, asking, keyed
from tests.apps.quiz.made_up import NOON, self_score


def test_no_rubric_that_a_student_scores_has_weights():
    """A stored self-score shares the points equally. Only an instructor's rubric may not."""
    questions = [*course.questions().values(), *(drawing.draw(name, 1) for name in drawing.TYPES)]
    questions += [
        question_named(name, seed) for name, seed, _ in EXAM_PLANS["case"].draw(Random(1))
    ]
    tasks = [part for question in questions for part in question.parts if part.kind == "written"]
    assert tasks and not [task.prompt for task in tasks if task.weights]


@pytest.mark.parametrize(
    "name", [name for name in drawing.TYPES if drawing.draw(name, 1).discussion]
)
def test_no_option_rubric_or_model_answer_is_sent_before_the_student_has_written(quiz, name):
    question = asking(quiz, name)
    task = question.parts[-1]
    for action in ("show", "submit", "hint", "solution"):
        quiz.act(action, form=keyed(question) | {task.id: [" \n"]})
        page = unescape(screen_of(quiz))
        assert task.prompt in page and "Write your answer first" in page
        assert not re.search('type="(radio|checkbox)"|lfl-rubric|lfl-model|lfl-solution', page)
    for _ in range(2):
        quiz.act("submit", form=keyed(question) | {task.id: ["Mine."]})
    assert all(line in unescape(screen_of(quiz)) for line in task.rubric)


def test_the_rubric_waits_for_the_other_parts_and_then_the_answer_is_fixed(quiz):
    asking(quiz, "mae-against-rmse")
    quiz.act("submit", form={"why": ["Mine."]})
    assert 'type="radio"' in screen_of(quiz) and "lfl-rubric" not in screen_of(quiz)
    quiz.act("score", "why 0 y")
    quiz.act("solution", form={"why": ["Mine."]})
    quiz.act("submit", form={"why": ["Copied from the model."]})
    [rubric] = quiz.practice.rubrics
    assert (rubric.typed, rubric.lines) == ("Mine.", "???")


def test_a_self_score_is_stored_apart_from_the_automatic_points(quiz):
    question = asking(quiz, "mae-and-rmse")
    quiz.act("submit", form=keyed(question) | {"why": ["Mine <b>."]})
    mastery = quiz.progress.topics["errors"].mastery
    quiz.act("score", "why 0 y")
    assert "1 line left to score" in screen_of(quiz) and quiz.progress.writing == []
    quiz.act("score", "why 1 n")
    assert "Your self-score is 1 of 2" in screen_of(quiz) and ">2 of 2<" in screen_of(quiz)
    later = another_tab(quiz, "progress")
    assert later.progress.topics["errors"].mastery == mastery == 2 / 8
    assert "needs practice" in screen_of(later) and "Mine &lt;b&gt;." in screen_of(later)


def test_the_copy_holds_the_question_the_rubric_and_the_answer_but_no_model(quiz):
    question = asking(quiz, "mae-and-rmse")
    quiz.act("submit", form=keyed(question) | {"why": ["Mine </pre>."]})
    copy = unescape(re.search("<pre hidden>(.*?)</pre>", screen_of(quiz), re.DOTALL)[1])
    task = question.parts[-1]
    assert all(
        each in copy for each in (question.givens, task.prompt, *task.rubric, "Mine </pre>.")
    )
    assert task.model_answer not in copy


def reviewed(*scores, topic=None):
    picker, progress = Picker(topic, Random(1)), StudyProgress((), NOON.date(), scores)
    items = [picker.next(progress) for _ in range(5)]
    return [item for item in items if item.reason == REWRITE]


@pytest.mark.parametrize(
    ("name", "part"),
    [("mae-and-rmse", "why"), ("fleet-budget", "why"), ("exam-costs", "recommend")],
)
def test_weak_writing_comes_back_in_review_until_it_is_strong(name, part):
    weak = self_score("yn", name, part=part)
    [item] = reviewed(weak)
    assert (item.type, item.question.parts[-1].id) == (name, part) and item.seed != 1
    assert ("You are an actuary" in item.question.story) == name.startswith("exam")
    assert reviewed(weak, self_score("yy", name, 2, part=part)) == []
    assert reviewed(weak, topic="errors") == []


@pytest.mark.parametrize(
    "score",
    [self_score("n?"), self_score("yyyn"), self_score("nn", day=365), self_score("n", "gone")],
)
def test_other_self_scores_bring_nothing_back(score):
    assert reviewed(score) == []


@pytest.mark.parametrize(("typed", "shown"), [("", False), (" \n", False), ("Mine.", True)])
def test_a_chapters_card_and_form_hold_the_rubric_and_model_back_until_then(quiz, typed, shown):
    session, task = Session(store=quiz.store), course.question("practice2").parts[-1]
    card = session.card(Block("practice2", "why", typed)).html()
    sources = ["%%answer practice2\nhides = a", f"%%answer practice2.why\n{typed}"]
    cells = [{"id": str(n), "source": text, "solution": True} for n, text in enumerate(sources)]
    form = reply({"cells": cells, "draw": ["1"], "views": {}}, session, None)["forms"]["1"]
    for page in map(unescape, (card, "".join([*form["outcomes"].values(), form["slots"]["help"]]))):
        assert (task.rubric[0] in page, "A model answer" in page) == (shown, shown)


def test_writing_that_is_scored_low_in_a_chapter_comes_back_in_review(quiz):
    session = Session(store=quiz.store, clock=quiz.clock)
    for score in ("n?", "ny"):
        newest = {"why": {"id": "", "score": score, "reworded": False}}
        cells = [{"id": "0", "source": "%%answer practice2.why\nMine.", "newest": newest}]
        message = {"cells": cells, "draw": ["0"], "views": {}, "check": "0"}
        reply(message, session, None)
        record(message, session)
    assert "self-score for writing: 0.5 of 1" in session.score("thresholds").footnote
    assert session.points("practice2") == 0
    quiz.act("review")
    assert (quiz.practice.turn.item.type, quiz.practice.turn.must_write) == ("practice2", True)
