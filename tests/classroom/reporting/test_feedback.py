"""Feedback is written for the student who reads it."""

import html
import re
from dataclasses import replace
from types import SimpleNamespace

import pytest

from grader.classroom.assign.handout import handout
from grader.classroom.assignment import from_key
from grader.classroom.key import Key, Pool
from grader.classroom.reporting import statistics
from grader.classroom.run import grade_class
from grader.marking import Choice, Option, Question, Selection
from tests.classroom.handing_in import (
    DRAWN,
    KEY,
    filled,
    grade,
    grade_one,
    homework,
    page,
    shown_to,
)
from tests.classroom.review.classes import act, opened


def words(tmp_path, student="sam"):
    body = page(tmp_path, student).partition("<main>")[2].replace("<li>", " ")
    return " ".join(html.unescape(re.sub(r"<[^>]+>", "", body)).split())


def review(tmp_path, label, due=True, **where):
    return opened(SimpleNamespace(out=tmp_path / "out"), label, due, **where)


def test_letters_come_with_the_text_of_their_options(tmp_path):
    options = (Option("a", "Accuracy"), Option("b", "AUC"), Option("c", "Precision"))
    parts = (
        Choice("one", "Which needs no cutoff?", options, ("b",)),
        Selection("many", "Which need one?", options, (("a",), ("c",))),
    )
    question = Question(id="q1", topic="ranking", title="Cutoffs", story="Pick.", parts=parts)
    key = Key(name="hw", issue="0123abcd", title="HW", pools=(Pool("Question 1", (question,)),))
    work = filled(handout(key), {"student": {"id": "sam"}, "q1": {"one": "c", "many": "a, b"}})
    grade_one(tmp_path, work, from_key(key))
    assert "You answered c c: Precision" in words(tmp_path)
    assert "You answered a, b a: Accuracy b: AUC" in words(tmp_path)
    assert "correct answer" not in words(tmp_path)
    grade_one(tmp_path, work, from_key(key), solutions=True)
    assert "correct answer is b b: AUC" in words(tmp_path)
    assert "correct answer is a, c a: Accuracy c: Precision" in words(tmp_path)


@pytest.mark.parametrize(
    ("prose", "score", "ticks", "lines"),
    [
        ("Because.", "0", [], "✗ Not met: Names the root ✗ Not met: Names the mean"),
        ("", None, [], "✗ Not met: Names the root ✗ Not met: Names the mean"),
        ("Because.", "1", [1], "✗ Not met: Names the root ✓ Met: Names the mean"),
        ("Because.", "2", [], "✓ Met: Names the root ✓ Met: Names the mean"),
        ("Because.", "1", [0, 1], "Names the root Names the mean"),
        ("Because.", "0.5", [], "Names the root Names the mean"),
        ("Because.", None, [], "Names the root Names the mean"),
    ],
)
def test_a_rubric_line_never_reads_as_unearned_praise(tmp_path, prose, score, ticks, lines):
    grade_one(tmp_path, homework("sam", why=prose), DRAWN)
    if score:
        act(review(tmp_path, "q1 · why"), "save", score=score, ticks=ticks)
    grade_one(tmp_path, homework("sam", why=prose), DRAWN, solutions=True)
    assert f"A complete answer does the following: {lines}" in words(tmp_path)


@pytest.mark.parametrize(("maximum", "said"), [(25, "scaled to 12.5 of 25."), (4, None)])
def test_a_scaled_score_is_given_as_the_gradebook_has_it(tmp_path, maximum, said):
    roster = f"Student,ID,SIS Login ID,Section,HW (1)\nPoints Possible,,,,{maximum}\nS,7,sam,A,\n"
    rows = grade(tmp_path, {"sam.ipynb": homework("sam")}, DRAWN, roster=roster, column="HW")
    text = words(tmp_path, *rows)
    assert "2 of 4 points" in text
    assert said in text if said else "scaled" not in text


def test_questions_are_named_as_in_the_handout_and_a_dropped_one_has_no_score(tmp_path):
    first = KEY.pools[0]
    second = Pool("Question 2", (replace(first.variants[0], id="q2"),), dropped=("rmse", "why"))
    key = replace(KEY, pools=(first, second))
    row = grade_one(tmp_path, homework("sam", key=key), from_key(key))
    assert "Question 1: One error 2 of 4" in words(tmp_path) and "q1" not in words(tmp_path)
    assert "Question 2: One error Not counted" in words(tmp_path)
    assert (row["q1"], row["q2"]) == ("2", "")


def test_doubts_stay_with_the_instructor_before_and_after_they_are_settled(tmp_path):
    handed_in = {"sam.ipynb": homework("sam"), "kim.ipynb": homework("sam")}
    for status in ("review", "graded"):
        rows = grade(tmp_path, handed_in, DRAWN)
        for student in ("sam", "kim"):
            assert rows[student]["status"] == status and "another" in rows[student]["notes"]
            text = words(tmp_path, student)
            assert "another" not in text and "Settled" not in text
            assert ("still needs to review" in text) == (status == "review")
        assert "sam" not in words(tmp_path, "kim")
        for student in ("sam", "kim"):
            act(review(tmp_path, "Submissions to check", student=student), "settle")


def test_a_student_is_told_what_was_wrong_with_their_own_file(tmp_path):
    grade(tmp_path, {"sam.ipynb": b"%PDF-1.7", "kim.ipynb": homework("kim", rmse="")}, DRAWN)
    assert "could not be read" in words(tmp_path) and "PDF" in words(tmp_path)
    assert "Nothing was filled in" in words(tmp_path, "kim")


@pytest.mark.parametrize(("score", "students"), [("2", []), ("1.5", [1])])
def test_a_mistake_overridden_to_full_points_is_not_one_to_teach_again(tmp_path, score, students):
    grade_one(tmp_path, homework("sam", int(shown_to("sam")) ** 2), DRAWN)
    act(review(tmp_path, "q1 · rmse", due=False), "save", score=score)
    slips, chapters = statistics.slips(grade_class(DRAWN, tmp_path / "in", tmp_path / "out").grades)
    assert [each.students for each in slips] == [count for _, count in chapters] == students
    assert ("Root it." in words(tmp_path)) == bool(students)
