"""Mock exams, without a browser."""

import re
import sqlite3
from contextlib import closing
from html import unescape
from pathlib import Path
from random import Random

import pytest

from grader.apps.progress.store import Store
from grader.apps.quiz.app import screen_of
from grader.apps.quiz.mock import MockExam, new_exam
from grader.course import mocks
from grader.marking import Number, Written
from tests.apps.quiz.driving import another_tab, keyed
from tests.apps.quiz.made_up import NOON, Clock


@pytest.mark.parametrize("seed", range(5))
@pytest.mark.parametrize(("plan", "size", "prose"), [("short", 5, 1), ("full", 12, 3)])
def test_a_drill_spreads_over_the_syllabus_and_has_written_tasks(plan, size, prose, seed):
    exam = MockExam(new_exam(plan, Random(seed), NOON), Store(None), Clock())
    questions = [item.question for item in exam.items]
    written = [part for each in questions for part in each.parts if isinstance(part, Written)]
    assert (len(questions), len(written)) == (size, prose)
    assert len({each.topic for each in questions}) == size
    assert all(part.rubric and part.model_answer for part in written)


def test_a_mock_gives_no_feedback_until_it_is_submitted(quiz):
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
    graded = [p for a in quiz.mock.items for p in a.question.parts if not isinstance(p, Written)]
    assert [each.part for each in quiz.store.attempts()] == [part.id for part in graded]


def test_when_time_is_up_what_was_typed_in_time_is_graded_and_no_more(quiz):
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


def test_the_written_exam_has_one_problem_and_numbered_subtasks_with_points(quiz):
    quiz.act("mock", "case")
    parts = [part for item in quiz.mock.items for part in item.question.parts]
    prose = sum(part.points for part in parts if isinstance(part, Written))
    assert prose / sum(part.points for part in parts) >= 0.8
    for number, item in enumerate(quiz.mock.items, 1):
        page = unescape(screen_of(quiz))
        assert "The business problem" in page and f"{number}(a)" in page and f"{number}(b)" in page
        for part in item.question.parts:
            assert not any(line in page for line in getattr(part, "rubric", ()))
        quiz.act("submit", form=keyed(item.question))
    quiz.act("hand-in")
    assert ">7 of 7<" in screen_of(quiz)


def test_a_reload_keeps_the_answers_the_place_and_the_clock(quiz):
    quiz.act("mock", "case")
    quiz.act("go", "3", {"critique": ["Not the same claims."]})
    quiz.act("draft", form={"sensitivity_glm": ["0.5"], "reply": ["Dear"]})
    quiz.clock.move(minutes=5)
    again = another_tab(quiz, quiz.route)
    assert screen_of(again) == screen_of(quiz)
    assert (again.mock.place, again.mock.seconds_left) == (3, 100 * 60)
    assert "Not the same claims." in screen_of(another_tab(quiz))


def test_results_and_self_scores_survive_a_reload_and_past_exams_reopen(quiz):
    quiz.act("mock", "case")
    quiz.act("hand-in", form={"critique": ["My <own> words"]})
    for scored in ("0.critique 0 y", "0.critique 1 y", "0.critique 2 n", "0.fair_test 0 y"):
        quiz.act("score", scored)
    page, route = screen_of(quiz), quiz.route
    assert "My &lt;own&gt; words" in page and 'lfl-self">2 of 29<' in page and ">0 of 7<" in page
    assert (
        "The business problem" in page and "auto insurer" in quiz.mock.rubrics["0.critique"].text()
    )
    assert screen_of(another_tab(quiz, route)) == page
    quiz.clock.move(days=1)
    quiz.act("mock", "short")
    quiz.act("hand-in")
    later = another_tab(quiz)
    newest, oldest = re.findall('data-action="visit" value="(exam .*?)"', screen_of(later))
    later.act("visit", oldest)
    assert screen_of(later) == page and newest != oldest


@pytest.mark.parametrize("days", [1, -365])
def test_an_exam_that_was_left_open_is_graded_once_its_time_has_passed(quiz, days):
    quiz.act("mock", "short")
    question = quiz.mock.items[0].question
    quiz.act("draft", form=keyed(question))
    quiz.clock.move(days=days)
    later = another_tab(quiz)
    assert (later.screen, later.mock.record.score) == ("results", question.points)
    assert "Time is up" in screen_of(later)
    assert len(later.store.attempts()) == len(question.parts)


def test_two_tabs_on_one_exam_do_not_undo_each_other(quiz):
    quiz.act("mock", "case")
    other = another_tab(quiz)
    quiz.act("draft", form={"critique": ["One"]})
    for text in ("T", "Two"):
        other.act("draft", form={"fair_test": [text]})
    quiz.act("hand-in")
    other.act("draft", form={"critique": ["Too late"]})
    assert other.screen == "results"
    assert other.mock.typed[0] == quiz.mock.typed[0] == {"critique": "One", "fair_test": "Two"}


def test_leaving_asks_first_and_going_back_loses_nothing(quiz):
    quiz.act("mock", "case")
    quiz.act("visit", "home", {"critique": ["Mine"]})
    assert "Continue the exam" in screen_of(quiz)
    quiz.act("mock", "short")
    assert "still in progress" in screen_of(quiz) and "Mine" in screen_of(quiz)
    quiz.act("go", "99")
    quiz.act("leave")
    assert "Discard this exam?" in screen_of(quiz) and another_tab(quiz).screen == "exam"
    quiz.act("discard")
    assert (quiz.screen, another_tab(quiz).screen, quiz.past_exams) == ("home", "home", [])


def numbers_in(text):
    return [float(each.replace(",", "")) for each in re.findall(r"\d[\d,]*(?:\.\d+)?", text)]


@pytest.mark.parametrize("seed", range(25))
def test_the_written_exams_keys_follow_from_what_is_printed(seed):
    tasks = {name[5:]: mocks.task(name, seed) for name in mocks.EXAMS["case"].tasks}
    _, review, miss, claims, large = numbers_in(mocks.EXAMS["case"].problem(seed))
    tn, fn, fp, tp = numbers_in(tasks["accuracy"].tables[0].tsv)
    assert (tp + fn, tn + fn + fp + tp) == (large, claims)
    assert fp + fn > large  # or the manager would be wrong that referring none is more accurate
    counts = numbers_in(tasks["costs"].tables[0].tsv)
    assert counts[::2] == [tp, fn, fp, tn]
    glm, boosted = (review * (c[0] + c[2]) + miss * c[1] for c in (counts[::2], counts[1::2]))
    found = numbers_in(tasks["capacity"].story)[-1]
    _, mean = numbers_in(tasks["reserves"].story)
    _, saving, error = numbers_in(tasks["summary"].story)
    low = saving - 1.96 * error
    by_hand = {
        "accuracy": {"sensitivity_glm": tp / large, "precision_glm": tp / (tp + fp)},
        "costs": {"cost_glm": glm, "cost_boosted": boosted},
        "capacity": {"lift": found / 100 / (large / claims)},
        "reserves": {"shortfall": claims * (mean - numbers_in(tasks["reserves"].tables[0].tsv)[3])},
        "summary": {"low": round(low, 2)},
    }
    for name, answers in by_hand.items():
        assert tasks[name].check(**answers).score == len(answers), name
    assert (
        f"recommend the {'GLM' if glm < boosted else 'boosted'}" in tasks["costs"].key["recommend"]
    )
    assert ("start using" in tasks["summary"].key["memo"]) == (low > 0)
    rows = [numbers_in(" ".join(row)) for row in tasks["complexity"].tables[0].rows]
    assert [row[1] for row in rows] == sorted(row[1] for row in rows)
    assert all(training > held_out for _, training, held_out in rows)
    depth = max(rows, key=lambda row: row[2])[0]
    assert f"recommend a depth of {depth:g}," in tasks["complexity"].key["depth"]


def test_a_version_2_store_opens_with_its_exams_and_self_scores(quiz):
    script = Path(__file__).with_name("version-2.sql").read_text(encoding="utf-8")
    with closing(sqlite3.connect(quiz.store.path)) as connection:
        connection.executescript(script)
    quiz.act("show")
    assert (quiz.screen, quiz.mock.plan.minutes, quiz.mock.seconds_left) == ("exam", 25, 20 * 60)
    [past] = quiz.past_exams
    quiz.act("visit", f"exam {past.exam}")
    # The stored answers are right only as long as the seed draws the same numbers.
    assert ">7 of 7<" in screen_of(quiz) and 'lfl-self">1 of 29<' in screen_of(quiz)
    assert [(each.part, each.lines) for each in quiz.progress.weak_writing] == [("critique", "ynn")]
    assert (len(quiz.store.attempts()), quiz.store.trouble) == (7, "")
