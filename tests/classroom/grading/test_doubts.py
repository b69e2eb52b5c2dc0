"""Settlements outlive a change of wording. Never edit the sample: the first release wrote it."""

import zipfile
from pathlib import Path

import pytest

from grader.classroom.assignment import load_assignment
from grader.classroom.grading.gradebook import open_gradebook
from grader.classroom.run import grade_class

HERE = Path(__file__).parent


@pytest.fixture
def settled(tmp_path):
    with zipfile.ZipFile(HERE / "version-1-settled.zip") as archive:
        archive.extractall(tmp_path)
    return tmp_path


def regraded(folder):
    assignment = load_assignment(HERE.parent / "assign/version1/hw1.key.json")
    return {g.student: g for g in grade_class(assignment, folder / "in", folder / "out").grades}


def test_what_the_first_release_settled_stays_settled(settled):
    before = open_gradebook(settled / "out").grades()
    after = regraded(settled)
    assert len(before) == 8
    for grade in before:
        assert after[grade.student].paper.doubts
        assert (grade.status, after[grade.student].status) == ("graded", "graded")
    assert "was not graded" in str(after["cut-off"].paper.doubts[0])


@pytest.mark.parametrize(
    ("file", "old", "new"), [("below", '"2.5"', '"2.6"'), ("two-files/b", "# 3", "# 4")]
)
def test_other_evidence_opens_a_doubt_again(settled, file, old, new):
    path = settled / f"in/{file}.ipynb"
    path.write_text(path.read_text().replace(old, new))
    assert regraded(settled)[file.partition("/")[0]].status == "review"
