"""The quiz and its screens, without a browser."""

import re
from html import unescape
from random import Random

import pytest

from grader import bank
from grader.bank import drawn
from grader.marking import Number, Written
from grader.render.form import Grid, fields_of
from grader.study.app import screen_of
from grader.study.mock import EXAM_PLANS, draw_exam
from grader.study.picker import QuizItem
from grader.study.practice import Turn
from grader.study.quiz import Quiz
from grader.study.store import Store
from grader.workbook import NOTEBOOKS
from tests.study.made_up import Clock


@pytest.fixture
def quiz(tmp_path):
    return Quiz(Store(tmp_path / "progress.sqlite"), clock=Clock(), random=Random(5))


def keyed(question):
    """The form with every right answer entered."""
    return {
        part.id: part.key.split(", ") if part.kind == "selection" else [part.key]
        for part in question.parts
    }


def asking(quiz, name, seed=1):
    quiz.act("topic", drawn.TYPES[name].topic)
    quiz.practice.turn = Turn(QuizItem(name, seed, drawn.draw(name, seed)), 1)
    return quiz.practice.turn.item.question


@pytest.mark.parametrize("name", drawn.TYPES)
def test_every_type_can_be_answered_with_its_fields_and_keeps_its_help_back(quiz, name):
    question = asking(quiz, name)
    html = unescape(screen_of(quiz))
    for part in question.parts:
        assert f'name="{part.id}"' in html
        if not isinstance(part, Number):
            for value in keyed(question)[part.id]:
                assert re.search(f'name="{part.id}" +value="{re.escape(value)}"', html)
    assert not re.search("Worked solution|lfl-hint| checked", html)
    quiz.act("submit", form=keyed(question))
    assert quiz.practice.turn.clean
    quiz.act("solution", form=keyed(question))
    assert "Worked solution" in screen_of(quiz)


def test_four_counts_are_one_grid_with_the_actual_class_in_rows():
    fields = fields_of(bank.question("example1"))
    grids = [[part.id for part in field.cells] for field in fields if isinstance(field, Grid)]
    assert grids == [["tp_a", "fn_a", "fp_a", "tn_a"], ["tp_b", "fn_b", "fp_b", "tn_b"]]
    assert len(fields) == len(bank.question("example1").parts) - 6


def test_typed_text_stays_text_and_costs_no_attempt(quiz):
    quiz.act("topic", "errors")
    parts = quiz.practice.turn.item.question.parts
    quiz.act("submit", form={part.id: ['"><b id=x>'] for part in parts})
    assert "<b id=x>" not in screen_of(quiz)
    assert "Unreadable" in screen_of(quiz)
    assert quiz.store.attempts() == []


@pytest.mark.parametrize("notebook", sorted(path.name for path in NOTEBOOKS.glob("*.ipynb")))
def test_every_chapter_can_be_read_and_left(quiz, notebook):
    quiz.act("topic", "errors")
    before = screen_of(quiz)
    quiz.act("read", notebook)
    assert "<h1>" in screen_of(quiz)
    assert "For the gradebook" not in screen_of(quiz)
    quiz.act("back")
    assert screen_of(quiz) == before


@pytest.mark.parametrize("seed", range(5))
@pytest.mark.parametrize("plan", EXAM_PLANS.values())
def test_a_paper_spreads_over_the_syllabus_and_has_written_tasks(plan, seed):
    questions = [item.question for item in draw_exam(plan, Random(seed))]
    written = [part for each in questions for part in each.parts if isinstance(part, Written)]
    assert (len(questions), len(written)) == (plan.questions, plan.written)
    assert len({each.topic for each in questions}) == plan.questions
    assert all(part.rubric and part.model_answer for part in written)


def test_a_mock_gives_no_feedback_until_it_is_handed_in(quiz):
    quiz.act("mock", "short")
    for item in quiz.mock.items:
        for barred in ("hint", "solution", "progress", "results"):
            quiz.act(barred)
            assert not re.search("lfl-card|Hint|olution|class=.mark", screen_of(quiz))
        quiz.act("submit", form=keyed(item.question))
    assert "Every part has an answer" in screen_of(quiz)
    assert quiz.store.attempts() == []
    quiz.clock.move(minutes=7)
    quiz.act("hand-in")
    assert all(row.score == row.out_of for row in quiz.mock.breakdown)
    assert "7 of 25" in screen_of(quiz)
    marked = [p for a in quiz.mock.items for p in a.question.parts if not isinstance(p, Written)]
    assert [each.part for each in quiz.store.attempts()] == [part.id for part in marked]


def test_when_time_is_up_what_was_typed_in_time_is_marked_and_no_more(quiz):
    quiz.act("mock", "short")
    first, second = (item.question for item in quiz.mock.items[:2])
    quiz.act("go", "1", keyed(first))
    one_part = dict(list(keyed(second).items())[:1])
    quiz.clock.move(minutes=24, seconds=59)
    quiz.act("draft", form=one_part)
    quiz.clock.move(seconds=10)
    quiz.act("submit", form={part.id: ["1"] for part in second.parts})
    assert "Time is up" in screen_of(quiz)
    scores = [result.score for result in quiz.mock.results]
    assert scores == [first.points, second.parts[0].points, 0, 0, 0]
    assert quiz.mock.breakdown[0].score == 0
    assert len(quiz.store.attempts()) == len(first.parts) + 1


def test_a_mock_says_what_it_cannot_read(quiz):
    quiz.act("mock", "full")
    place, part = next(
        (place, part)
        for place, item in enumerate(quiz.mock.items)
        for part in item.question.parts
        if isinstance(part, Number)
    )
    quiz.act("go", str(place))
    quiz.act("submit", form={part.id: ["2 or 3"]})
    assert (quiz.mock.place, "Unreadable" in screen_of(quiz)) == (place, True)


def test_the_student_marks_their_own_prose_and_it_is_not_stored(quiz):
    quiz.act("mock", "short")
    [(place, part)] = quiz.mock.written
    quiz.act("go", str(place))
    quiz.act("hand-in", form={part.id: ["My <own> words"]})
    assert "My &lt;own&gt; words" in screen_of(quiz)
    assert part.rubric[0] in unescape(screen_of(quiz))
    for line in (0, 1, 1):
        quiz.act("tick", f"{place} {part.id} {line}")
    assert quiz.mock.self_marked == pytest.approx(part.points / len(part.rubric))
    assert quiz.store.attempts() == []


def test_a_damaged_store_is_named_on_the_page_and_reset_mends_it(quiz):
    quiz.store.path.write_text("not a database " * 99)
    assert "it is damaged" in screen_of(quiz)
    quiz.act("topic", "errors")
    quiz.act("submit", form=keyed(quiz.practice.turn.item.question))
    assert "Correct" in screen_of(quiz)
    quiz.act("progress")
    quiz.act("reset")
    assert "backup-1" in screen_of(quiz)
    assert "damaged" not in quiz.store.trouble
