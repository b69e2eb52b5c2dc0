"""From Brightspace's download and export to an upload, under the import rules in its help pages."""

import re

import pytest

from tests.classroom.lms.made_up import Run, full, half, zero

EXPORT = """\
OrgDefinedId,Username,Last Name,First Name,Quiz Points Grade <Numeric MaxPoints:5>,\
HW Points Grade <Numeric MaxPoints:30 Weight:10>,Calculated Final Grade Numerator,\
End-of-Line Indicator
#004217,#jdoe,Doe,Jane,4,,4,#
#101,#koroe,O'Roe,Kim,,,,#
#004219,#slee1,Lee,Sam,3,,3,#
#004220,#slee2,Lee,Sam,2,,2,#
"""


def import_grades(rows, live):
    header, *rows = rows
    assert header[0] == "OrgDefinedId" and header[-1] == "End-of-Line Indicator"
    grades = dict(live)
    for row in rows:
        assert len(row) == len(header) and row[-1] == "#"
        for title, text in zip(header[4:-1], row[4:-1], strict=True):
            item, most = re.match(r"(.+) Points Grade <Numeric MaxPoints:(\d+)", title).groups()
            if text:  # a grade above the maximum is capped
                grades[row[0].removeprefix("#"), item] = min(float(text), float(most))
    return grades


@pytest.mark.parametrize("joint", ["/", " - "])
def test_a_class_reaches_the_gradebook_and_nothing_else_changes(tmp_path, joint):
    folders = {
        "101-2557369 - Jane Doe - Sep 30, 2026 1126 AM": zero("jdoe"),  # 101 is also Kim's id
        "101-2557369 - Jane Doe - Oct 1, 2026 1205 AM": half("jdoe"),
        "101-2557369 - Jane Doe - Oct 1, 2026 111 PM": full("004217"),
        "102-2557369 - ORoe, Kim - Sep 24, 2026 926 PM": half("101"),
        "103-2557369 - Sam Lee - Sep 24, 2026 926 PM": zero("slee2"),
    }
    handed_in = {f"{name}{joint}hw - 2026 v1.ipynb": work for name, work in folders.items()}
    run = Run(tmp_path, handed_in | {"index.html": b"<html>"}, EXPORT, "HW")
    assert import_grades(run.upload(), {("004217", "Quiz"): 5}) == {
        ("004217", "Quiz"): 5,  # regraded since the export
        ("004217", "HW"): 30,
        ("101", "HW"): 15,
        ("004220", "HW"): 0,
    }
    assert len(run.rows) == 4 and run.statuses["004219"] == "missing"
    assert run.times()["101"] == "2026-10-01T13:11:00"
    assert (run.notices, run.outcome.remarks) == ("", [])


@pytest.mark.parametrize(
    ("name", "typed_id"), [("Sam Lee", "x"), ("Jane Doe", "koroe"), ("Jane Smith", "jdoe")]
)
def test_a_name_that_does_not_settle_whose_it_is_goes_to_review(tmp_path, name, typed_id):
    handed_in = {f"7-2557369 - {name} - Sep 24, 2026 926 PM/hw.ipynb": full(typed_id)}
    run = Run(tmp_path, handed_in, EXPORT, "HW")
    assert import_grades(run.upload(), {}) == {} and "review" in run.statuses.values()


def test_attempts_are_not_ranked_by_a_date_that_cannot_be_read(tmp_path):
    handed_in = {
        "7-2557369 - Jane Doe - 30 sept. 2026 2126/hw.ipynb": half("jdoe"),
        "7-2557369 - Jane Doe - 01.12.2026 0900/hw.ipynb": full("jdoe"),
    }
    assert Run(tmp_path, handed_in).statuses == {"7": "review"}


def test_an_export_without_names_says_what_to_select(tmp_path):
    handed_in = {"7-2557369 - Jane Doe - Sep 24, 2026 926 PM/hw.ipynb": full("")}
    run = Run(tmp_path, handed_in, "OrgDefinedId,End-of-Line Indicator\n#7,#\n")
    assert run.statuses["7"] == "missing" and "Last Name and First Name" in run.notices


@pytest.mark.parametrize("group", ["Group 1", "Falcons"])
def test_a_group_download_says_why_the_other_members_are_missing(tmp_path, group):
    handed_in = {f"7-2557369 - {group} - Jane Doe - Sep 24, 2026 926 PM/hw.ipynb": full("jdoe")}
    run = Run(tmp_path, handed_in, EXPORT)
    assert run.statuses["004217"] == "graded" and "group assignment" in run.notices
