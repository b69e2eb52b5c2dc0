"""The frozen folder has final scores of 12 and 11.33 of 16 for students 1 and 2, and none for 5."""

import shutil
from pathlib import Path

import pytest

from grader.classroom.record.record_file import load_record

MOODLE = (
    "Identifier;Full name;Status;Grade;Maximum Grade;Grade can be changed;"
    "Last modified (submission);Last modified (grade)\n"
    "Participant 1;Ana A;Submitted;75;100,00;Yes;-;-\n"
    "Participant 2;Ben B;Submitted;70,81;100,00;Yes;-;-\n"
)


@pytest.mark.parametrize(
    ("sheet", "ours"),
    [
        (MOODLE, {"1": ["75"], "2": ["70.81"]}),
        ("id,Quiz,HW\n1,12,12\n2,3,11.33\n5,1,8.33\n", {"1": ["12"], "2": ["11.33"]}),
        ("id,HW\n1,12\n2,13\n", {"1": ["12"]}),
        ("", {}),
    ],
    ids=["Moodle", "plain", "edited", "empty"],
)
def test_only_a_final_score_in_the_old_sheet_is_ours(tmp_path, sheet, ours):
    shutil.unpack_archive(Path(__file__).with_name("version-1-semester.zip"), tmp_path)
    (tmp_path / "results/upload.csv").write_text(sheet, encoding="utf-8")
    assert load_record(tmp_path / "results").told.exported == ours
