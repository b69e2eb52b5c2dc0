"""How prose and completion count, and how hand marks last."""

import re
from dataclasses import replace
from decimal import Decimal

import pytest

from grader.classroom.record.decisions import given_under
from grader.classroom.review.deciding import settlement
from grader.classroom.review.graded_class import load_class
from grader.classroom.run import Options, grade_class
from tests.classroom.handing_in import (
    DRAWN,
    ERRORS,
    chapter,
    grade,
    grade_one,
    grades_in,
    homework,
    page,
    shown_to,
    standing,
    write_folder,
)

WHY = "There is only one case."


def figures(row):
    return row["status"], row["score"], row["out_of"], row["pending"]


@pytest.mark.parametrize(
    ("options", "rmse", "why", "expected"),
    [
        ({}, None, WHY, ("graded", "2", "4", "2")),
        ({}, None, "", ("graded", "2", "4", "0")),
        ({"written": "skip"}, None, WHY, ("graded", "2", "2", "0")),
        ({"written": "completion"}, "1000", WHY, ("graded", "2", "4", "0")),
        ({"written": "completion"}, None, "I don't know.", ("graded", "2", "4", "2")),
        ({"completion": True}, "1000", WHY, ("graded", "4", "4", "0")),
        ({"completion": True}, "", "", ("graded", "0", "4", "0")),
        ({"completion": True}, "no idea", "...", ("review", "0", "4", "4")),
        ({"completion": True, "written": "pending"}, "1000", WHY, ("graded", "2", "4", "2")),
    ],
)
def test_options(tmp_path, options, rmse, why, expected):
    assert figures(grade_one(tmp_path, homework("sam", rmse, why), DRAWN, **options)) == expected


def mark_by_hand(tmp_path, part, score, comment="", question="q1"):
    """With no part, it settles the doubts."""
    graded = load_class(tmp_path / "out")
    book, (student,) = graded.book, graded.students
    if not part:
        return graded.save([settlement(book, student)])
    asked = next(r.question for r in book.paper(student).results if r.question.id == question)
    part = next(each for each in asked.parts if each.id == part)
    mark = replace(book.blank_mark(student, asked, part), score=score, comment=comment)
    return graded.save([given_under(mark, part)])


def test_hand_marks_stay_until_the_answer_changes(tmp_path):
    notebook = homework("sam", "2 or 3", WHY)
    grade_one(tmp_path, notebook, DRAWN)
    mark_by_hand(tmp_path, "why", 1.5, "Name the <mean> too.")
    mark_by_hand(tmp_path, "rmse", 1)
    assert figures(grade_one(tmp_path, notebook, DRAWN)) == ("graded", "2.5", "4", "0")
    assert "Name the &lt;mean&gt; too." in page(tmp_path)

    row = grade_one(tmp_path, homework("sam", "2 or 3", "A new answer."), DRAWN)
    assert figures(row) == ("review", "1", "4", "2")
    assert "why has changed since it was graded" in row["notes"]
    write_folder(tmp_path, {"sam.ipynb": notebook})
    grade_class(None, tmp_path / "sam.ipynb", tmp_path / "out", Options(add=True))
    assert figures(grades_in(tmp_path / "out")["sam"]) == ("graded", "2.5", "4", "0")


def test_hand_marks_outlive_a_roster_that_renames_the_student(tmp_path):
    handed_in = {"hw (1).ipynb": homework("s1", why=WHY)}
    grade(tmp_path, handed_in, DRAWN)
    mark_by_hand(tmp_path, "why", 2)
    assert standing(grade(tmp_path, handed_in, DRAWN, roster="id\ns1\n")["s1"]) == ("graded", "4")


@pytest.mark.parametrize(("score", "expected"), [(0, ("graded", "0")), (3, ("review", "2"))])
def test_an_override_counts_unless_it_is_past_the_parts_points(tmp_path, score, expected):
    grade_one(tmp_path, homework("sam"), DRAWN)
    mark_by_hand(tmp_path, "rmse", score)
    assert standing(grade_one(tmp_path, homework("sam"), DRAWN)) == expected


def test_settling_a_missing_id_accepts_the_numbers_that_fit(tmp_path):
    handed_in = {"sam.ipynb": homework("", rmse=shown_to("004217"))}
    roster = "id,SIS User ID\nsam,004217\n"
    assert standing(grade(tmp_path, handed_in, DRAWN, roster=roster)["sam"]) == ("review", "")
    mark_by_hand(tmp_path, "", 0)
    assert standing(grade(tmp_path, handed_in, DRAWN, roster=roster)["sam"]) == ("graded", "2")


@pytest.mark.parametrize(
    ("given", "total"),
    [
        ((1, 0.075), "1.08"),  # a binary float would round it down
        ((0.005, 0.005), "0.01"),
        ((0.333333, 0.333333), "0.67"),
        ((1.666667, 1.666667), "3.33"),
        ((1.125, 1), "2.13"),  # rounding to even would give 2.12
    ],
)
def test_one_rounding_in_every_output_and_it_adds_up(tmp_path, given, total):
    notebook = homework("sam", why=WHY)
    grade_one(tmp_path, notebook, DRAWN)
    mark_by_hand(tmp_path, "rmse", given[0])
    mark_by_hand(tmp_path, "why", given[1])
    row = grade_one(tmp_path, notebook, DRAWN, roster="id,HW\nsam,\n", column="HW")
    out = tmp_path / "out"
    assert row["score"] == row["q1"] == (out / "upload.csv").read_text().split(",")[-1].strip()
    assert row["score"] == total
    assert f"<strong>{total}</strong> of 4" in page(tmp_path)
    assert f">{total}<" in (out / "report.html").read_text(encoding="utf-8")
    assert sum(map(Decimal, re.findall(r">([\d.]+) / 2<", page(tmp_path)))) == Decimal(total)


def test_questions_add_up_to_the_total(tmp_path):
    grade_one(tmp_path, chapter())
    for question in ("example3", "practice3"):
        mark_by_hand(tmp_path, "mae_b", 1 / 3, question=question)
    row = grade_one(tmp_path, chapter())
    assert row["score"] == "9.67"  # 11, less two thirds twice
    assert sum(Decimal(row[question]) for question in ERRORS.layout) == Decimal("9.67")


def test_an_unreadable_copy_is_the_same_student_as_the_file_that_replaces_it(tmp_path):
    grade(tmp_path, {"sam (1).ipynb": b"%PDF-1.7"}, DRAWN)
    assert list(grade(tmp_path, {"sam.ipynb": homework("sam")}, DRAWN, zipped=True)) == ["sam"]
