"""Settlements outlive a change of wording. Never edit the sample: the first release wrote it."""

import re
import zipfile
from pathlib import Path

import pytest

from grader.classroom.assignment import load_assignment
from grader.classroom.doubts import WORDINGS, identified
from grader.classroom.grading.scores import score_class
from grader.classroom.record.manual_grades import load_marks
from grader.classroom.record.results import load_results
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
    before = score_class(load_results(settled / "out"), load_marks(settled / "out"))
    after = regraded(settled)
    assert len(before) == 8
    for grade in before:
        assert after[grade.student].record.doubts
        assert (grade.status, after[grade.student].status) == ("graded", "graded")
    assert "was not graded" in after["cut-off"].record.doubts[0]


@pytest.mark.parametrize(
    ("file", "old", "new"), [("below", '"2.5"', '"2.6"'), ("two-files/b", "# 3", "# 4")]
)
def test_other_evidence_opens_a_doubt_again(settled, file, old, new):
    path = settled / f"in/{file}.ipynb"
    path.write_text(path.read_text().replace(old, new))
    assert regraded(settled)[file.partition("/")[0]].status == "review"


@pytest.mark.parametrize("id", WORDINGS)
def test_every_wording_of_a_doubt_has_its_id(id):
    texts = ["q1: " + re.sub(r"\{(\w+)\}", r'"\1"', each) for each in WORDINGS[id]]
    (found,) = set(map(identified, texts))
    assert found.startswith(f"#{id} ") and identified(found) == found
