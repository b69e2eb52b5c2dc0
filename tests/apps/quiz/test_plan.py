"""The diagnostic, the plan up to exam day, and readiness."""

import json
import sqlite3
from contextlib import closing
from dataclasses import replace
from datetime import timedelta
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from grader.apps.progress.progress import TOPICS, StudyProgress
from grader.apps.progress.records import ExamRecord, StudyGoal
from grader.apps.progress.store import Store
from grader.apps.quiz.app import screen_of
from grader.apps.quiz.mock import WRITTEN_EXAMS
from grader.apps.quiz.plan import StudyTask, hours_needed, make_plan
from grader.apps.quiz.quiz import Quiz
from tests.apps.quiz.driving import another_tab, keyed
from tests.apps.quiz.made_up import NOON, attempt, self_score

TODAY = NOON.date()


def goal(days, hours):
    return StudyGoal(NOON, (TODAY + timedelta(days)).isoformat(), hours)


def planned(days, hours, attempts=(), exams=(), later=0):
    return make_plan(goal(days, hours), StudyProgress(attempts, TODAY + timedelta(later)), exams)


def tasks_in(plan):
    return [task for tasks in plan.days.values() for task in tasks]


def answers(topic, count, score=1, day=-1):
    return [attempt(f"{topic}{n}", topic=topic, score=score, day=day) for n in range(count)]


def set_goal(quiz, day, hours):
    quiz.act("visit", "plan")
    quiz.act("goal", json.dumps({"exam_day": str(day), "hours": hours}))
    return screen_of(quiz)


@settings(max_examples=40)
@given(st.integers(1, 200), st.sampled_from([0.5, 1, 2, 3.5, 6, 12, 40]))
def test_every_plan_fits_the_time_and_accounts_for_every_topic_and_exam(days, hours):
    plan = planned(days, hours)
    tasks = tasks_in(plan)
    assert all(TODAY <= day < TODAY + timedelta(days) for day in plan.days)
    # Even with no time at all, the last day has the sheet's ten minutes.
    assert sum(task.minutes for task in tasks) <= max(10, days * hours * 60 / 7) + 1e-6
    for kind, names in (("learn", TOPICS), ("mock", WRITTEN_EXAMS)):
        named = [task.name for task in (*tasks, *plan.left_out) if task.kind == kind]
        assert sorted(named) == sorted(names)
    for index, task in enumerate(tasks):
        assert task.kind != "review" or StudyTask("learn", task.name) in tasks[:index]


def test_with_time_enough_topics_come_in_order_then_exams_and_a_last_look_at_each():
    plan = planned(70, 6)
    tasks, exam_day = tasks_in(plan), TODAY + timedelta(70)
    assert (plan.left_out, tasks[0].kind) == ([], "diagnostic")
    assert [task.name for task in tasks if task.kind == "learn"] == list(TOPICS)
    days_of = {kind: [] for kind in ("learn", "mock")}
    last_seen = {}
    for day, todo in plan.days.items():
        for task in todo:
            days_of.get(task.kind, []).append(day)
            if task.kind != "mock":
                last_seen[task.name] = day
    assert max(days_of["learn"]) < min(days_of["mock"])
    assert max(days_of["mock"]) == exam_day - timedelta(3)
    assert min(last_seen[topic] for topic in TOPICS) >= exam_day - timedelta(14)


def test_it_follows_results():
    work = [*answers("match", 8), *answers("samples", 8, score=0), *answers("leakage", 2)]
    taken = ExamRecord(NOON - timedelta(1), "x", WRITTEN_EXAMS[0], 105, "[]", "submitted")
    tasks = tasks_in(planned(70, 6, work, [taken]))
    first = {task.name: task.kind for task in reversed(tasks)}
    kinds = [first[name] for name in ("match", "samples", "leakage", "errors")]
    assert kinds == ["review", "practice", "practice", "learn"]
    assert StudyTask("mock", WRITTEN_EXAMS[0]) not in tasks
    assert StudyTask("diagnostic") not in tasks


def test_missed_days_move_the_work_on_until_it_no_longer_fits():
    on_time, late, too_late = (planned(60, 6, later=days) for days in (0, 10, 55))
    assert late.days[TODAY + timedelta(10)] == on_time.days[TODAY]
    assert (late.left_out, StudyTask("learn", "writing") in too_late.left_out) == ([], True)
    assert planned(60, 6, later=61).days == {}


def test_a_days_work_finishes_the_day():
    assert TODAY in planned(60, 3, answers("match", 1, day=0)).days
    assert TODAY not in planned(60, 3, answers("match", 9, day=0)).days


def test_the_hours_that_it_asks_for_are_enough():
    short, nothing = goal(21, 2), StudyProgress((), TODAY)
    needed = hours_needed(short, nothing, ())
    assert make_plan(replace(short, hours=needed), nothing, ()).left_out == []
    assert make_plan(replace(short, hours=needed - 1), nothing, ()).left_out != []


def test_the_goal_is_kept_and_the_latest_counts(quiz):
    for days, hours in ((60, "6"), (10, "1,5"), (60, "6"), (10, "1.5 hours")):
        screen = set_goal(quiz, TODAY + timedelta(days), hours)
    assert "Thursday, March 12, 2026, in 10 days" in screen
    assert "leaves out the following" in screen
    assert screen_of(another_tab(quiz, "plan")) == screen
    assert "From your plan for today" in screen_of(another_tab(quiz))
    assert "leaves out" not in set_goal(quiz, TODAY + timedelta(60), "6")
    quiz.clock.move(days=61)
    assert "has passed" in screen_of(quiz)


def test_a_goal_stored_in_version_3_opens(quiz):
    with closing(sqlite3.connect(quiz.store.path)) as connection:
        connection.executescript(Path(__file__).with_name("version-3-goal.sql").read_text("utf-8"))
    assert (quiz.goal.exam_day, quiz.goal.hours) == ("2026-04-14", 4.5)


@pytest.mark.parametrize(
    ("day", "hours", "cause"),
    [
        ("", "5", "Choose the date"),
        (TODAY, "5", "after today"),
        ("2126-03-02", "5", "within two years"),
        *(("2026-04-14", hours, "from 0.5 to 60") for hours in ("", "0", "61", "lots", "nan")),
    ],
)
def test_an_unusable_goal_is_refused_and_stays_in_its_boxes(quiz, day, hours, cause):
    screen = set_goal(quiz, day, hours)
    assert (cause in screen, quiz.goal) == (True, None)
    assert f'name="exam_day" value="{day}"' in screen


@pytest.mark.parametrize(("right", "begin"), [(0, "match"), (3, "leakage"), (99, "thresholds")])
def test_the_diagnostic_says_where_to_begin_and_the_plan_begins_there(quiz, right, begin):
    assert "Start the diagnostic" in screen_of(quiz)
    quiz.act("mock", "diagnostic")
    for item in quiz.mock.items[:right]:
        quiz.act("submit", form=keyed(item.question))
    quiz.act("hand-in")
    advice = screen_of(quiz).partition("lfl-begin")[2].partition("</div>")[0]
    assert TOPICS[begin].title in advice
    quiz.clock.move(days=1)
    set_goal(quiz, TODAY + timedelta(60), "6")
    learned = [task for task in tasks_in(quiz.study_plan(quiz.progress)) if task.kind == "learn"]
    assert learned[0].name == begin


def test_one_perfect_answer_is_not_weak_and_an_exams_writing_counts_apart():
    store = Store(None)
    store.add([attempt(), *answers("gap", 3, score=0), *answers("match", 8)])
    store.add([self_score("yyn", "exam-vendor", topic="audit", source="mock")])
    quiz = Quiz(store, clock=lambda: NOON)
    standings = {name: each.standing for name, each in quiz.progress.topics.items()}
    assert [standings[name] for name in ("errors", "gap", "match", "audit")] == [
        *("good so far", "weak", "strong", "not tried")
    ]
    quiz.act("progress")
    screen = screen_of(quiz)
    row = screen.partition('data-topic="audit"')[2].partition("</li>")[0]
    assert ("writing only" in row, "as you scored it: 2 of 3" in row) == (True, True)
    assert "does not predict whether you will pass" in screen
    assert "principal components" in screen
