"""From Blackboard's download and sheet to an upload, under the import rules in its help pages."""

import re

from tests.classroom.lms.made_up import Run, full, half, zero

SHEET = """\
"Last Name"\t"First Name"\t"Username"\t"Student ID"\t"Total [Total Pts: up to 1,005 Score] |10"\t\
"Quiz [Total Pts: 5 Score] |11"\t"HW_1 [Total Pts: 1,000 Score] |12"
"Lee"\t"Sam"\t"s_lee"\t"7001"\t"4.00"\t"4.00"\t"Needs Grading"
"Roe"\t"Kim"\t"7001"\t"7002"\t""\t""\t"Needs Grading"
"Doe"\t"Jo"\t"jdoe"\t"7003"\t"3.00"\t"3.00"\t""
"""


def import_sheet(rows, live):
    """A student is their user name, and a column is its id. Any other column would be added."""
    header, *rows = rows
    grades = dict(live)
    for row in (dict(zip(header, row, strict=True)) for row in rows):
        for title in row.keys() - {"Last Name", "First Name", "Username", "Student ID"}:
            if row[title]:
                grades[row["Username"], re.fullmatch(r".*\|(\d+)", title)[1]] = float(row[title])
    return grades


def test_a_class_reaches_the_grade_center_and_nothing_else_changes(tmp_path):
    handed_in = {
        "HW_1_s_lee_attempt_2026-10-01-09-00-00_hw1.ipynb": zero("s_lee"),
        "HW_1_s_lee_attempt_2026-10-02-21-05-09_hw1.ipynb": full("s_lee"),
        "HW_1_s_lee_attempt_2026-10-02-21-05-09.txt": b"Name: Sam Lee (s_lee)\n",
        "HW_1_7001_attempt_2026-10-01-09-00-00_hw1.ipynb": half("7002"),  # also Sam's student id
    }
    run = Run(tmp_path, handed_in, SHEET.encode("utf-16"), "HW_1")
    assert import_sheet(run.upload("utf-16", "\t"), {("s_lee", "11"): 5}) == {
        ("s_lee", "11"): 5,  # regraded since the sheet was downloaded
        ("s_lee", "12"): 1000,
        ("7001", "12"): 500,
    }
    assert run.times()["s_lee"] == "2026-10-02T21:05:09"
