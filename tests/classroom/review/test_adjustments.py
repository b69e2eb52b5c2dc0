"""Adjustments to a whole score. student-02 has 4 of 10 points, with 4 more to be graded."""

import pytest

from tests.classroom.review.classes import Class, act, opened, saved_in
from tests.classroom.review.test_late_work import feedback


@pytest.fixture
def graded(tmp_path):
    return Class(tmp_path)


def adjust(graded, label, points, student="student-02", reason="See <me> after class."):
    return act(opened(graded, label, False, student), "save", score=points, comment=reason)


@pytest.mark.parametrize(
    ("entries", "expected"),
    [
        ({"Penalty": "1.5"}, ("graded", 2.5, 4)),
        ({"Penalty": "9"}, ("graded", 0, 4)),
        ({"Extra credit": "7"}, ("graded", 11, 4)),
        ({"Penalty": "9", "Extra credit": "1/3"}, ("graded", 0.33, 4)),
        ({"Total or zero": "0"}, ("graded", 0, 0)),
        ({"Total or zero": "7", "Penalty": "1"}, ("graded", 7, 0)),
    ],
)
def test_an_adjustment_survives_regrades_and_shows_in_the_feedback(graded, entries, expected):
    for label, points in entries.items():
        adjust(graded, label, points)
    assert graded.grade()["student-02"] == expected
    graded.hand_in("student-02", "7.5", "Other words.")
    status = "review" if "Total or zero" in entries else "graded"  # a total was for the old work
    assert graded.grade()["student-02"] == (status, *expected[1:])
    assert "See &lt;me&gt; after class." in feedback(graded, "student-02")
    for label in entries:
        act(opened(graded, label, label == "Total or zero", "student-02"), "withdraw")
    assert graded.grade()["student-02"] == ("graded", 4, 4)


def test_a_reason_and_sensible_points_are_required(graded):
    assert "Enter a reason" in adjust(graded, "Penalty", "1", reason=" ")["problem"]
    assert "from 0 to 10" in adjust(graded, "Penalty", "-1")["problem"]
    assert "from 0 to 10" in adjust(graded, "Total or zero", "85")["problem"]
    assert not saved_in(graded.out)


def test_a_total_for_an_unreadable_file_returns_to_review_when_a_notebook_comes(graded):
    (graded.folder / "in/pdf.ipynb").write_bytes(b"%PDF")
    graded.grade()
    assert ">pdf.ipynb is a PDF, not a notebook.<" in opened(graded, "Penalty", False, "pdf").html()
    adjust(graded, "Penalty", "1", "pdf", "Wrong format.")
    assert graded.grade()["pdf"] == ("unreadable", None, 0)
    assert "Wrong format." in feedback(graded, "pdf")
    adjust(graded, "Unreadable submissions", "7", student="", reason="Graded from the PDF.")
    assert graded.grade()["pdf"] == ("graded", 7, 0)
    assert "Graded from the PDF." in feedback(graded, "pdf")
    graded.hand_in("pdf", "2.5", "")
    assert graded.grade()["pdf"] == ("review", 7, 0)
    act(opened(graded, "Adjustments to check"), "withdraw")
    assert graded.grade()["pdf"] == ("graded", 5, 0)


def test_a_zero_leaves_nothing_waiting_for_that_student(graded):
    adjust(graded, "Total or zero", "0", "student-04")
    assert graded.grade()["student-04"] == ("graded", 0, 0)
    assert "Submissions to check" not in opened(graded).html()
