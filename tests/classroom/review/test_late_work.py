"""Manual grades, when more work comes in. An RMSE of 6.25 loses 2 of the 6 automatic points."""

import shutil
from pathlib import Path
from types import SimpleNamespace

import pytest

from grader.classroom.grading.gradebook import open_gradebook
from tests.classroom.handing_in import DRAWN, grade, homework, shown_to
from tests.classroom.review.classes import SHORT, Class, act, opened


@pytest.fixture
def graded(tmp_path):
    return Class(tmp_path)


def override(graded, student=""):
    return opened(graded, "q1 · answer", due=False, student=student, typed="6.25")


def feedback(graded, student):
    return (graded.out / "feedback" / f"{student}.html").read_text(encoding="utf-8")


def test_an_override_for_everyone_reaches_a_late_student_until_it_is_taken_back(graded):
    app = override(graded)
    assert "submits the same answer later" in app.html()
    act(app, "save", score="1.5", comment="That is the MSE.")
    graded.hand_in("late", "6.25", "")
    graded.hand_in("other", "6.5", "")
    grades = graded.grade()
    assert (grades["late"], grades["other"]) == (("graded", 5.5, 0), ("graded", 4, 0))
    assert "That is the MSE." in feedback(graded, "late")

    app = override(graded)
    assert "✓ Saved" in app.html()
    act(app, "withdraw")
    graded.hand_in("later", "6.25", "")
    assert [graded.grade()[each][1] for each in ("student-02", "late", "later")] == [4, 4, 4]


def test_an_unreadable_answer_is_graded_once_for_everyone(graded):
    act(opened(graded, "q1 · answer"), "save", score="1")
    graded.hand_in("late", "2.5 or 3", "")
    assert graded.grade()["late"] == ("graded", 5, 0)


def test_an_override_for_one_student_reaches_nobody_else(graded):
    app = override(graded, "student-02")
    assert "submits the same answer later" not in app.html()
    act(app, "save", score="2")
    graded.hand_in("late", "6.25", "")
    assert [graded.grade()[each][1] for each in ("student-02", "late")] == [6, 4]


@pytest.mark.parametrize(("action", "score", "total"), [("withdraw", None, 4), ("save", "1", 5)])
def test_one_student_can_be_excepted_from_an_override(graded, action, score, total):
    act(override(graded), "save", score="2")
    graded.hand_in("late", "6.25", "")
    graded.grade()
    act(override(graded, "late"), action, score=score)
    assert [graded.grade()[each][1] for each in ("student-02", "late")] == [6, total]


def test_grading_a_changed_answer_leaves_classmates_who_were_not_shown_alone(graded):
    act(opened(graded, "q1 · answer"), "save", score="1")
    graded.hand_in("student-03", "6.25", "")
    assert graded.grade()["student-03"][0] == "review"
    act(opened(graded, "q1 · answer"), "save", score="2")
    assert [graded.grade()[each][1] for each in ("student-02", "student-03")] == [4, 6]


def test_an_override_does_not_reach_the_same_text_for_other_numbers(tmp_path):
    assert shown_to("s0") != shown_to("s1")
    grade(tmp_path, {"s0.ipynb": homework("s0", "1")}, DRAWN)
    app = opened(SimpleNamespace(out=tmp_path / "out"), "q1 · rmse", due=False)
    act(app, "save", score="2")
    rows = grade(tmp_path, {"s1/hw1.ipynb": homework("s1", "1")}, DRAWN)
    assert {student: row["score"] for student, row in rows.items()} == {"s0": "2", "s1": "0"}


def test_late_prose_waits_and_shows_the_grade_and_comment_that_its_group_has(graded):
    act(opened(graded), "save", score="2", ticks=[1], comment="Say what squaring does.")
    graded.hand_in("late", "2.5", SHORT)
    assert graded.grade()["late"] == ("graded", 6, 4)
    page = opened(graded, typed=SHORT).html()
    assert "Only 2 of these 3 students have the grade" in page and "✓ Saved" not in page
    assert ">Say what squaring does.</textarea>" in page and 'value="2"' in page


def test_differing_comments_are_all_shown_and_each_is_kept(graded):
    comments = {"student-01": "First note.", "student-02": "Second note."}
    for student, comment in comments.items():
        act(opened(graded, student=student), "save", score="1", comment=comment)
    graded.hand_in("late", "2.5", SHORT)
    graded.grade()
    app = opened(graded, typed=SHORT)
    assert all(comment in app.html() for comment in comments.values())
    act(app, "save", score="3")
    assert graded.grade()["late"] == ("graded", 9, 0)
    for student in (*comments, "late"):
        shown = [each for each in comments.values() if each in feedback(graded, student)]
        assert shown == [comments[student]] if student in comments else not shown


def test_version_2_stays_readable(tmp_path):
    """Never edit the sample. In it 6.25 got 1.5 for everyone, which student-02 had taken back."""
    folder = shutil.copytree(Path(__file__).with_name("version-2"), tmp_path / "out")
    grades = {g.paper.piece.reading.typed_id: g for g in open_gradebook(folder).grades()}
    assert (grades["student-02"].score, grades["late"].score) == (4, 5.5)
    assert "00907" in grades["late"].who.ids
