"""From Gradescope's export to its own sheet, and to the gradebook of the LMS behind it."""

import json

import pytest

from tests.classroom.handing_in import DRAWN
from tests.classroom.lms.canvas_rules import import_gradebook
from tests.classroom.lms.made_up import Run, full, half

METADATA = """\
---
submission_901:
  :submitters:
  - :name: Sam Lee
    :sid: '004217'
    :email: sam@u.test
  :created_at: 2026-09-24 21:26:07.123456000 -07:00
  :results: !ruby/hash:ActiveSupport::HashWithIndifferentAccess
    score: 0.0
submission_902:
  :submitters:
  - :name: Kim Roe
    :sid: 004218
    :email: kim@u.test
  - :name: Zoë Müller
    :sid:
    :email: ZOE@u.test
  :created_at: 2026-09-25 04:00:00.000000000 Z
"""
SHEET = """\
First Name,Last Name,SID,Email,HW,HW - Max Points,HW - Submission Time,HW - Lateness (H:M:S)
Sam,Lee,004217,sam@u.test,{},30.0,2026-09-24 21:26:07 -0700,00:00:00
Kim,Roe,004218,kim@u.test,{},30.0,2026-09-24 21:00:00 -0700,00:00:00
Zoë,Müller,,zoe@u.test,{},30.0,2026-09-24 21:00:00 -0700,00:00:00
Sam,Doe,901,doe@u.test,,30.0,,00:00:00
"""


def export(sams_id="004217", metadata=METADATA):
    files = {"submission_901/hw1.ipynb": full(sams_id), "submission_902/hw1.ipynb": half("004218")}
    if metadata:
        files["submission_metadata.yml"] = metadata.encode()
    return {f"assignment_55_export/{name}": content for name, content in files.items()}


def test_a_class_reaches_gradescopes_sheet(tmp_path):
    run = Run(tmp_path, export(), SHEET.format("", "", ""), "HW")
    assert (run.out / "upload.csv").read_text(encoding="utf-8") == SHEET.format(30, 15, 15)
    assert sorted(run.statuses.values()) == ["graded"] * 3 + ["missing"]
    assert run.times()["004217"] == "2026-09-24T21:26:07-07:00"
    assert run.times()["004218"] == "2026-09-25T04:00:00+00:00"


def test_work_that_the_sheet_shows_and_the_export_lacks_is_waited_for(tmp_path):
    sheet = SHEET.format("", "", "").replace("24 21:26", "26 21:26")
    run = Run(tmp_path, export(), sheet.replace("30.0,,", "30.0,2026-09-26 21:00:00 -0700,"), "HW")
    assert run.statuses["004217"] == "review" and "no download has it" in run.rows["901"]["notes"]


def test_a_class_reaches_the_lms_behind_gradescope(tmp_path):
    gradebook = """\
Student,ID,SIS User ID,SIS Login ID,Section,HW (12)
Points Possible,,,,,10.00
"Lee, Sam",4821,004217,slee,A,
"Roe, Kim",4822,,kim@u.test,A,
"Müller, Zoë",4823,,zm,A,
"Doe, Sam",901,,sdoe,A,
"""
    run = Run(tmp_path, export(), gradebook, "HW")
    expected = {("4821", "12"): 10, ("4822", "12"): 5, ("4823", "12"): 5}
    assert import_gradebook(run.upload(), {}) == expected


def test_a_classmates_id_does_not_give_the_classmate_the_grade(tmp_path):
    run = Run(tmp_path, export(sams_id="901"), SHEET.format("", "", ""), "HW")
    assert (run.statuses["004217"], run.statuses["901"]) == ("review", "missing")
    assert [row[4] for row in run.upload()[1:]] == ["", "15", "15", ""]


def test_a_classmates_id_is_noticed_without_a_roster(tmp_path):
    run = Run(tmp_path, export(sams_id="kim@u.test"))
    assert run.statuses == {"004217": "review", "004218": "graded", "ZOE@u.test": "graded"}


def test_two_students_with_one_sid_stay_apart(tmp_path):
    files = export("sam@u.test", METADATA.replace("004218", "004217"))
    rows = Run(tmp_path, files).rows
    assert (rows["sam@u.test"]["score"], rows["kim@u.test"]["score"]) == ("4", "2")


def test_damaged_metadata_stops_the_run(tmp_path):
    with pytest.raises(ValueError, match="cannot be read, and only it says whose"):
        Run(tmp_path, export(metadata="a: [b"))


@pytest.mark.parametrize("metadata", ["", METADATA.replace("submission_901", "submission_7")])
def test_work_that_the_metadata_gives_to_nobody_is_not_exported(tmp_path, metadata):
    run = Run(tmp_path, export("901", metadata), SHEET.format("", "", ""), "HW")
    assert run.upload()[4][4] == "" and "submission_metadata.yml is missing" in run.notices


def test_manual_grades_from_before_the_layout_was_known_still_count(tmp_path):
    paper = f"{DRAWN.stamp} {Run(tmp_path, export()).outcome.grades[0].paper.variants}"
    mark = {"version": 1, "student": "submission_901", "paper": paper, "question": "q1"}
    mark |= {"part": "why", "answer": "There is only one error.", "score": 1}
    (tmp_path / "out" / "marks.jsonl").write_text(json.dumps(mark) + "\n", encoding="utf-8")
    assert Run(tmp_path, export(), SHEET.format("", "", ""), "HW").upload()[1][4] == "22.5"
