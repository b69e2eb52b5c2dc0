"""The results folder, run after run."""

import shutil
from pathlib import Path

import pytest

from grader.classroom.assignment import from_key
from grader.classroom.record.results import load_results
from grader.classroom.run import Options, grade_class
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
    assert (files_in(tmp_path / "in"), files_in(tmp_path / "out")) == (handed_in, first)


def test_nothing_stale_is_left_and_nothing_else_is_removed(tmp_path):
    handed_in = {"a_11_901_hw.ipynb": chapter(), "b_12_902_hw.ipynb": chapter()}
    grade(tmp_path, handed_in, zipped=True, roster="id,HW\n11,\n", column="HW", solutions=True)
    write_folder(tmp_path / "out", {"feedback/mine.html": b"<p>Mine", "notes.txt": b"Mine"})
    grade(tmp_path, {"sam.ipynb": chapter()})
    assert {path.name for path in files_in(tmp_path / "out")} == {
        *("grades.csv", "report.html", "results.jsonl", "sam.html", "mine.html", "notes.txt"),
        *("manifest.json", "lock"),
    }


@pytest.mark.parametrize("out", ["results", "."])
def test_out_inside_the_submissions(tmp_path, out):
    write_folder(tmp_path, {"sam.ipynb": chapter()})
    grade_class(ERRORS, tmp_path, tmp_path / "earlier")
    for _ in range(2):
        assert not grade_class(ERRORS, tmp_path, tmp_path / out).ignored
    assert list(grades_in(tmp_path / out)) == ["sam"]


def test_another_assignment_needs_its_own_folder(tmp_path):
    grade_one(tmp_path, chapter())
    with pytest.raises(ValueError, match="holds the results of 05-mae-against-rmse"):
        grade_one(tmp_path, homework("sam"), DRAWN)
    assert grades_in(tmp_path / "out")["sam"]["score"] == SCORE


def test_the_wrong_issue_of_a_key_can_be_put_right_until_there_are_hand_marks(tmp_path):
    other = from_key(drawn_key("ffff0000"))
    grade_one(tmp_path, homework("sam"), other)
    assert grade_one(tmp_path, homework("sam"), DRAWN)["score"] == "2"
    (tmp_path / "out" / "marks.jsonl").touch()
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


def test_results_are_read_back_as_they_were_written(tmp_path):
    write_folder(tmp_path / "in", {"a.ipynb": homework("a", "½", "Zoë"), "b.ipynb": b""})
    outcome = grade_class(DRAWN, tmp_path / "in", tmp_path / "out")
    assert load_results(tmp_path / "out") == outcome.results


def test_version_1_stays_readable():
    results = load_results(VERSION_1)
    kim, sam = results.records
    part = sam.results[0].parts["rmse"]
    assert (results.stamp, kim.found, sam.typed_id) == ("hw1/0123abcd", "unreadable", "s1")
    assert (part.status, part.mistake) == ("wrong", "no-square-root")
    assert float(part.typed) == sam.results[0].question.parts[0].value ** 2


def test_a_newer_version_is_refused_and_kept(tmp_path):
    path = shutil.copytree(VERSION_1, tmp_path / "out") / "results.jsonl"
    path.write_bytes(newer := path.read_bytes().replace(b'"version": 1', b'"version": 3'))
    with pytest.raises(ValueError, match="version 3"):
        grade_one(tmp_path, homework("sam"), DRAWN)
    assert path.read_bytes() == newer


def test_a_run_that_drops_students_or_options_says_so_first(tmp_path):
    whole = write_folder(tmp_path / "whole", {"sam.ipynb": chapter(), "kim.ipynb": chapter()})
    late = write_folder(tmp_path / "late", {"jo.ipynb": chapter()})

    def notices(source, **options):
        return grade_class(ERRORS, source, tmp_path / "out", Options(**options)).notices

    assert notices(whole, completion=True) == notices(whole, completion=True) == ()
    (notice,) = notices(whole, written="skip")
    assert "used --completion, but this one uses --written skip" in notice
    (notice,) = notices(late, written="skip")
    assert "2 students in the earlier run is not in this one: kim, sam" in notice
