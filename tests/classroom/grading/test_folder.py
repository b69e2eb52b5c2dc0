"""The results folder, run after run."""

import os
import shutil
from pathlib import Path

import pytest

from grader.classroom.assignment import from_key
from grader.classroom.grading.gradebook import open_gradebook
from grader.classroom.record.record_file import load_record
from grader.classroom.run import Options, grade_class
from tests.classroom.grading.test_scores import mark_by_hand
from tests.classroom.handing_in import (
    DRAWN,
    ERRORS,
    SCORE,
    chapter,
    drawn_key,
    grade,
    grade_one,
    grades_in,
    homework,
    write_folder,
)
from tests.folders import files_in

VERSION_1 = Path(__file__).with_name("version-1")


def test_submissions_are_untouched_and_a_second_run_is_the_same(tmp_path):
    handed_in = files_in(write_folder(tmp_path / "in", {"sam.ipynb": chapter(), "kim.ipynb": b"{"}))
    grade(tmp_path, {})
    first = files_in(tmp_path / "out")
    grade(tmp_path, {})
    changed = {p.name for p, data in files_in(tmp_path / "out").items() if first[p] != data}
    assert (files_in(tmp_path / "in"), changed) == (handed_in, {"report.html", "manifest.json"})
    assert "no new work" in (tmp_path / "out/report.html").read_text(encoding="utf-8")


def test_a_decision_leaves_nothing_stale_and_removes_nothing_else(tmp_path):
    handed_in = {"a_11_901_hw.ipynb": chapter()}
    grade(tmp_path, handed_in, zipped=True, roster="id,HW\n11,\n", column="HW", solutions=True)
    write_folder(tmp_path / "out", {"feedback/mine.html": b"<p>Mine", "notes.txt": b"Mine"})
    mark_by_hand(tmp_path, "mae_a", 0, question="example3")
    left = {path.name for path in files_in(tmp_path / "out") if ".grader" not in path.parts}
    assert {name for name in left if "marks" not in name} == {
        "results.jsonl",
        "mine.html",
        "notes.txt",
    }


@pytest.mark.parametrize("out", ["results", "."])
def test_out_inside_the_submissions(tmp_path, out):
    write_folder(tmp_path, {"sam.ipynb": chapter()})
    grade_class(ERRORS, tmp_path, tmp_path / "earlier")
    for _ in range(2):
        assert "anyone" not in str(grade_class(ERRORS, tmp_path, tmp_path / out).remarks)
    assert list(grades_in(tmp_path / out)) == ["sam"]


def test_another_assignment_needs_its_own_folder(tmp_path):
    grade_one(tmp_path, chapter())
    with pytest.raises(ValueError, match="holds the results of 05-mae-against-rmse"):
        grade_one(tmp_path, homework("sam"), DRAWN)
    assert grades_in(tmp_path / "out")["sam"]["score"] == SCORE


def test_the_wrong_issue_of_a_key_can_be_put_right_until_it_holds_work(tmp_path):
    other = from_key(drawn_key("ffff0000"))
    grade_one(tmp_path, homework("sam"), other)
    assert grade_one(tmp_path, homework("sam"), DRAWN)["score"] == "2"
    with pytest.raises(ValueError, match="holds the results of hw1/0123abcd"):
        grade_one(tmp_path, homework("sam"), other)


def test_the_instructors_own_files_are_not_overwritten(tmp_path):
    write_folder(tmp_path, {"in/sam.ipynb": chapter(), "out/grades.csv": b"id\nsam\n"})
    for options in (Options(), Options(roster=tmp_path / "out" / "grades.csv")):
        with pytest.raises(ValueError, match="would be overwritten"):
            grade_class(ERRORS, tmp_path / "in", tmp_path / "out", options)


def test_a_file_open_in_excel(tmp_path, monkeypatch):
    grade_one(tmp_path, chapter())
    before, really_open = files_in(tmp_path / "out"), Path.open

    def locked(path, mode="r", *arguments, **options):
        if path == tmp_path / "out" / "grades.csv" and mode != "rb":
            raise PermissionError(13, "Permission denied")
        return really_open(path, mode, *arguments, **options)

    monkeypatch.setattr(Path, "open", locked)
    with pytest.raises(
        ValueError, match=r"grades.csv cannot be replaced.*Excel.*Nothing was changed"
    ):
        grade_one(tmp_path, chapter({}))
    assert files_in(tmp_path / "out") == before


def test_the_record_is_read_back_as_it_was_written(tmp_path):
    write_folder(tmp_path / "in", {"a.ipynb": homework("a", "½\nor?", "Zoë"), "b.ipynb": b""})
    outcome = grade_class(DRAWN, tmp_path / "in", tmp_path / "out")
    assert load_record(tmp_path / "out", DRAWN) == outcome.book.record


def test_version_1_stays_readable():
    book = open_gradebook(VERSION_1)
    kim, sam = (each.paper for each in book.grades())
    part = sam.results[0].parts["rmse"]
    assert (book.assignment.stamp, kim.found) == ("hw1/0123abcd", "unreadable")
    assert (part.status, part.mistake) == ("wrong", "no-square-root")
    assert float(part.typed) == sam.results[0].question.parts[0].value ** 2


def test_a_newer_version_is_refused_and_kept(tmp_path):
    path = shutil.copytree(VERSION_1, tmp_path / "out") / "results.jsonl"
    path.write_bytes(newer := path.read_bytes().replace(b'"version": 1', b'"version": 4'))
    with pytest.raises(ValueError, match="version 4"):
        grade_one(tmp_path, homework("sam"), DRAWN)
    assert path.read_bytes() == newer


@pytest.mark.skipif(os.name == "nt", reason="Windows has no such permissions")
def test_only_the_owner_can_read_the_results(tmp_path):
    usual = os.umask(0o022)
    try:
        grade(
            tmp_path,
            {"a_11_901_hw.ipynb": homework("a")},
            DRAWN,
            roster="id,HW\n11,\n",
            column="HW",
        )
        (tmp_path / "out/grades.csv").write_text("Edited")
        mark_by_hand(tmp_path, "rmse", 1)
        grade_class(None, None, tmp_path / "out")
    finally:
        os.umask(usual)
    paths = [tmp_path / "out", *(tmp_path / "out").rglob("*")]
    assert [
        path for path in paths if path.stat().st_mode & 0o077 and "backup" not in path.parent.name
    ] == []


def test_a_damaged_record_is_restored_from_its_copy(tmp_path):
    grade_one(tmp_path, homework("sam"), DRAWN)
    path = tmp_path / "out/results.jsonl"
    path.write_bytes(b"".join(path.read_bytes().splitlines(keepends=True)[:-1]))
    assert [each.score for each in grade_class(None, None, tmp_path / "out").grades] == [2]
