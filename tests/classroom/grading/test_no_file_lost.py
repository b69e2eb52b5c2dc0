"""We replace only what we wrote, never touch an input, and always leave one whole run."""

import os
import shutil
from itertools import count
from pathlib import Path

import pytest

from grader.classroom.assignment import load_assignment
from grader.classroom.folder.publishing import repair
from grader.classroom.run import Options, grade_class
from tests.classroom.handing_in import (
    DRAWN,
    grade,
    grades_in,
    homework,
    write_folder,
    write_zip,
)

HERE = Path(__file__).parent
SET = HERE.parent / "assign" / "version1"
CLASS = {"ann.ipynb": homework("ann"), "bob.ipynb": homework("bob")}


def visible(folder):
    paths = {path.relative_to(folder).as_posix(): path for path in folder.rglob("*")}
    return {name: p.read_bytes() for name, p in paths.items() if p.is_file() and name[0] != "."}


@pytest.mark.parametrize("out", ["p", "class/bob", "class"])
def test_a_student_whose_folder_also_holds_results_is_graded(tmp_path, out):
    write_folder(tmp_path / "class", {f"{name[:3]}/hw.ipynb": CLASS[name] for name in CLASS})
    grade_class(DRAWN, tmp_path / "class/bob/hw.ipynb", tmp_path / "class/bob")
    for _ in range(2):
        assert "anyone" not in str(grade_class(DRAWN, tmp_path / "class", tmp_path / out).remarks)
        rows = grades_in(tmp_path / out).values()
        assert [(row["student"], row["score"], row["notes"]) for row in rows] == [
            ("ann", "2", ""),
            ("bob", "2", ""),
        ]


@pytest.mark.parametrize("graded_before", [False, True])
def test_the_instructors_files_stay_where_they_are(tmp_path, graded_before):
    if graded_before:
        grade(tmp_path, CLASS, DRAWN)
    names = ["feedback.zip", "upload.csv", ".unfinished-notes/a.txt", "feedback/old.html"]
    own = dict.fromkeys(names, b'<header class="lfl-feedback">Mine')
    write_folder(tmp_path / "out", own)
    for _ in range(2):
        grade(tmp_path, CLASS, DRAWN)
    assert {name: (tmp_path / "out" / name).read_bytes() for name in own} == own


@pytest.mark.parametrize("name", ["feedback/ann.html", "upload.csv", "report.html", "feedback"])
def test_an_instructors_file_in_the_way_stops_the_run(tmp_path, name):
    write_folder(tmp_path / "out", {name: b"Mine"})
    with pytest.raises(ValueError, match="Nothing was changed"):
        grade(tmp_path, CLASS, DRAWN, roster="id,HW\nann,\n", column="HW")
    assert visible(tmp_path / "out") == {name: b"Mine"}


def test_a_file_of_ours_that_was_edited_is_backed_up(tmp_path):
    grade(tmp_path, CLASS, DRAWN, roster="id,HW\nann,\n", column="HW")
    edited = dict.fromkeys(["grades.csv", "upload.csv", "feedback/ann.html"], b"Edited")
    write_folder(tmp_path / "out", edited)
    outcome = grade_class(DRAWN, tmp_path / "in", tmp_path / "out", Options(forget=("roster",)))
    assert visible(tmp_path / "out" / "backup-1") == edited
    assert "backup-1: grades.csv" in outcome.remarks[-1]
    assert list(grades_in(tmp_path / "out")) == ["ann", "bob"]
    assert not (tmp_path / "out" / "upload.csv").exists()


@pytest.mark.parametrize("name", ["feedback.zip", "feedback"])
def test_submissions_under_the_name_of_an_output_are_refused(tmp_path, name):
    (write_zip if name.endswith(".zip") else write_folder)(tmp_path / name, CLASS)
    before = visible(tmp_path)
    with pytest.raises(ValueError, match="would be overwritten"):
        grade_class(DRAWN, tmp_path / name, tmp_path)
    assert visible(tmp_path) == before


def test_a_first_run_that_is_refused_leaves_no_folder(tmp_path):
    with pytest.raises(ValueError, match="There is no notebook"):
        grade_class(DRAWN, tmp_path / "nowhere", tmp_path / "out")
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize("frozen", ["version-1-no-manifest.zip", "version-1-manifest.zip"])
def test_a_folder_of_an_earlier_release_regrades(tmp_path, frozen):
    """The first release kept no manifest, so all that it wrote is in doubt, and is backed up."""
    shutil.unpack_archive(HERE / frozen, tmp_path)
    written = visible(tmp_path)
    kept = {"marks.jsonl": written.pop("marks.jsonl"), "feedback/mine.html": b"Mine"}
    write_folder(tmp_path, kept)
    for _ in range(2):
        grade_class(load_assignment(SET / "hw1.key.json"), SET / "student-014.ipynb", tmp_path)
    assert grades_in(tmp_path)["student-014"]["score"] == "12"
    assert kept.items() < visible(tmp_path).items()
    assert visible(tmp_path / "backup-1") == (written if "no-manifest" in frozen else {})
    assert not (tmp_path / "backup-2").exists()


def test_a_second_run_at_the_same_time_is_told_to_wait(tmp_path):
    write_folder(tmp_path / "in", CLASS)
    refusals = []

    def start_another(items, doing):
        with pytest.raises(ValueError, match="Another run is grading into") as refusal:
            grade_class(DRAWN, tmp_path / "in" / "ann.ipynb", tmp_path / "out")
        refusals.append(refusal)
        return items

    grade_class(DRAWN, tmp_path / "in", tmp_path / "out", track=start_another)
    assert (len(refusals), list(grades_in(tmp_path / "out"))) == (2, ["ann", "bob"])


def run_until(step, monkeypatch, source, out):
    """As after a kill, no change to a folder happens from that step on. True if it finished."""
    steps = count()

    def mortal(change):
        def call(*arguments, **options):
            if next(steps) >= step:
                raise KeyboardInterrupt
            return change(*arguments, **options)

        return call

    with monkeypatch.context() as patch:
        for name in ("mkdir", "rmdir", "unlink", "rename", "replace"):
            patch.setattr(os, name, mortal(getattr(os, name)))
        try:
            grade_class(DRAWN, source, out)
        except KeyboardInterrupt:
            return False
    return True


@pytest.mark.slow
@pytest.mark.parametrize("has_manifest", [True, False])
def test_a_kill_at_any_step_leaves_one_whole_run(tmp_path, monkeypatch, has_manifest):
    monkeypatch.setattr("time.time_ns", lambda: 1)  # the record says when it changed
    monkeypatch.setattr("os.fsync", lambda file: None)
    grade(tmp_path, CLASS, DRAWN, roster="id,HW\nann,\nbob,\n", column="HW")
    write_folder(tmp_path / "out", {"feedback/ann.html": b'class="lfl-feedback" Edited'})
    if not has_manifest:
        shutil.rmtree(tmp_path / "out" / ".grader")
    old = visible(tmp_path / "out")
    source = write_folder(tmp_path / "new", {"ann.ipynb": homework("ann", "0"), "bob.ipynb": b""})

    def run_in(out):
        return {name: data for name, data in visible(out).items() if "backup" not in name}

    # A report says what changed since the last run, so the second regrade differs from the first.
    unhurt, repairs = shutil.copytree(tmp_path / "out", tmp_path / "unhurt"), 0
    grade_class(DRAWN, source, unhurt)
    new = run_in(unhurt)
    grade_class(DRAWN, source, unhurt)
    again = run_in(unhurt)
    assert old["grades.csv"] != new["grades.csv"] == again["grades.csv"]

    for step in count():
        out = shutil.copytree(tmp_path / "out", tmp_path / f"killed-{step}")
        finished = run_until(step, monkeypatch, source, out)
        assert run_in(out) in (old, new) or not (out / "grades.csv").exists()
        assert (out / "results.jsonl").read_bytes() in (old["results.jsonl"], new["results.jsonl"])
        repairs += "was stopped partway" in " ".join(repair(out))
        assert run_in(out) in (old, new)
        expected = new if run_in(out) == old else again
        grade_class(DRAWN, source, out)
        assert run_in(out) == expected and old["feedback/ann.html"] in visible(out).values()
        if finished:
            break
    assert repairs > len(new)
