"""What is typed into the quiz: the newest wins, on any host, and nothing is lost."""

import sqlite3
from contextlib import closing
from dataclasses import replace
from itertools import permutations
from pathlib import Path

import pytest

from grader.apps.progress import database
from grader.apps.progress.records import DraftEdit, ExamRecord, SelfScore
from grader.apps.progress.store import Store
from grader.apps.quiz.app import QuizApp, screen_of
from grader.apps.quiz.drafts import Drafts
from grader.apps.quiz.quiz import Quiz
from tests.apps.quiz.driving import another_tab, asking, keyed
from tests.apps.quiz.made_up import NOON, attempt, self_score, slipped


def typing(quiz, sheet=None, action="draft", **parts):
    """As the page sends it."""
    form = {part: [text] for part, text in parts.items()}
    edits = {"sheet": sheet or quiz.sheet, "form": form, "at": quiz.clock().timestamp() * 1000}
    return {"action": action, "edits": [edits | {"at": round(edits["at"])}]}


def restored(quiz, sample):
    with closing(sqlite3.connect(quiz.store.path)) as connection:
        connection.executescript(Path(__file__).with_name(sample).read_text("utf-8"))


@pytest.mark.parametrize("exam", [True, False])
def test_one_box_typed_in_two_tabs_has_the_newest_text_and_the_other_comes_back(quiz, exam):
    part = "critique" if exam else "why"
    quiz.act("mock", "case") if exam else (asking(quiz, "mae-and-rmse"), quiz.act("draft"))
    for text in ("An", "An essay"):
        quiz.act("draft", form={part: [text]})
    other = another_tab(quiz, quiz.route)
    quiz.clock.move(seconds=1)
    reply = QuizApp(other).reply(typing(other, **{part: "todo"}))
    assert [edit["text"] for edit in reply["history"][part]] == ["todo", "An essay"]
    quiz.act("show")
    assert ">todo</textarea>" in screen_of(quiz)
    quiz.act("restore", f"{part} An essay")
    for tab in (quiz, another_tab(quiz, quiz.route)):
        assert ">An essay</textarea>" in screen_of(tab)
    assert "todo" in [e.text for e in Drafts(quiz.store, quiz.clock).history(quiz.sheet)[part]]


def test_a_practice_answer_outlives_another_topic_and_a_reload_until_it_is_left(quiz):
    question = asking(quiz, "mae-and-rmse")
    quiz.act("submit", form={"mae": ["12.5"]})
    quiz.act("hint", form={"why": ["Half a thought"]})
    before = screen_of(quiz)
    quiz.act("topic", "leakage")
    later = another_tab(quiz, quiz.route)
    assert screen_of(later) == screen_of(quiz)
    later.act("topic", "errors")
    assert screen_of(later) == before
    in_a_chapter = Quiz(Store(quiz.store.path), "errors", quiz.clock)
    in_a_chapter.act("show")
    assert "Half a thought" in screen_of(in_a_chapter)
    later.act("next")
    assert another_tab(quiz, "topic errors").practice.turn.item.question != question


def test_a_finished_question_comes_back_on_a_reload_but_not_on_a_new_start(quiz):
    question = asking(quiz, "one-large-miss")
    quiz.act("submit", form=keyed(question))
    assert screen_of(another_tab(quiz, quiz.route)) == screen_of(quiz)
    later = another_tab(quiz)
    later.act("topic", "errors")
    assert later.practice.turn.typed == {}


def test_exam_answers_that_arrive_late_count_only_if_they_were_typed_in_time(quiz):
    quiz.act("mock", "case")
    quiz.act("go", "3")
    key = quiz.mock.items[3].question.key
    in_time = typing(quiz, sensitivity_glm=key["sensitivity_glm"])
    quiz.clock.move(hours=3)
    too_late = typing(quiz, precision_glm=key["precision_glm"])
    assert another_tab(quiz).mock.record.score == 0  # it was submitted when time ran out
    for message in (in_time, too_late):
        QuizApp(another_tab(quiz)).reply(message)
    assert [each.score for each in another_tab(quiz).past_exams] == [1]
    assert [each.part for each in quiz.store.attempts()] == ["sensitivity_glm"]


def test_typing_that_cannot_be_written_is_not_called_saved_and_is_tried_again(quiz, monkeypatch):
    monkeypatch.setattr(database, "PATIENCE", 0.01)
    quiz.act("mock", "case")
    with closing(sqlite3.connect(quiz.store.path)) as other:
        other.execute("BEGIN IMMEDIATE")
        assert "not being saved" in QuizApp(quiz).reply(typing(quiz, critique="Mine"))["trouble"]
    assert QuizApp(quiz).reply(typing(quiz, critique="Mine"))["trouble"] == ""
    assert "Mine" in screen_of(another_tab(quiz))


def test_records_from_three_devices_give_the_same_progress_in_any_order(tmp_path):
    begun = ExamRecord(NOON, "one", "short", 25, "[]")
    submitted = replace(begun, state="submitted", seconds_used=60)
    avoided = attempt(2, day=1, tested=("no-square-root",))
    scores = [self_score("yy", day=1), self_score("nn", day=2, typed="Reworded.")]
    devices = [
        [slipped(1, day=5), begun, scores[0], DraftEdit("one 0", "mae", "1", 5, "a.5")],
        [avoided, submitted, self_score("yn"), DraftEdit("one 0", "mae", "12", 6, "a.5")],
        [
            replace(avoided, at=NOON.replace(year=2027)),
            replace(begun, state="discarded"),
            scores[1],
        ],
    ]
    for number, order in enumerate(permutations(devices)):
        store = Store(tmp_path / f"{number}.sqlite")
        for records in order:
            store.add(records)
        assert store.attempts() == [avoided, slipped(1, day=5)]
        assert (store.records(ExamRecord), store.records(SelfScore)) == ([submitted], scores)
        assert [each.typed for each in store.records(DraftEdit)] == ["12"]


def test_a_version_2_store_is_the_same_after_its_first_write(quiz):
    restored(quiz, "version-2.sql")
    before = [quiz.store.records(kind) for kind in database.TABLES]
    assert "The two AUCs are not like for like." in [d.typed for d in quiz.store.records(DraftEdit)]
    quiz.store.add(quiz.store.attempts())
    assert [quiz.store.records(kind) for kind in database.TABLES] == before
    assert quiz.store.trouble == ""


def test_a_version_3_store_opens_with_its_drafts_and_its_practice_question(quiz):
    restored(quiz, "version-3.sql")
    reply = QuizApp(quiz).reply({"action": "show"})
    assert [edit["text"] for edit in reply["history"]["critique"]] == ["Second.", "First."]
    page = screen_of(another_tab(quiz, "topic errors"))
    assert 'value="12.5"' in page and "Half a thought" in page and "lfl-hint" in page
    assert [each.lines for each in quiz.store.records(SelfScore)] == ["yn"]
