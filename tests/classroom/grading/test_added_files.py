"""`--add`. A correct RMSE earns 2 of the 4 points."""

import zipfile

import pytest

from grader.classroom.run import Options, grade_class
from tests.classroom.handing_in import (
    DRAWN,
    as_bytes,
    grade,
    grades_in,
    homework,
    standing,
)
from tests.classroom.late.test_policy import DAILY, policy

ROSTER = """\
Student,ID,SIS Login ID,Section,HW (1)
Points Possible,,,,4
"Lee, Sam",4821,sam,A,{}
"Roe, Kim",4822,kim,B,
"Doe, Jo",4823,jo,B,
"Poe, Al",4824,al,B,
"""
CLASS = {
    "leesam_4821_901_hw.ipynb": homework("sam"),
    "roekim_4822_902_hw.ipynb": homework("kim", "1000"),
}


def whole(tmp_path, files=CLASS, cell="", **options):
    return grade(tmp_path, files, DRAWN, roster=ROSTER.format(cell), column="HW", **options)


def add(tmp_path, name, content, **options):
    (tmp_path / name).write_bytes(as_bytes(content))
    options = {"roster": tmp_path / "roster.csv", "column": "HW", **options}
    grade_class(DRAWN, tmp_path / name, tmp_path / "out", Options(add=True, **options))
    return grades_in(tmp_path / "out")


def uploaded(tmp_path):
    rows = [line.split(",") for line in (tmp_path / "out/upload.csv").read_text().splitlines()]
    return {row[2]: row[-1] for row in rows[2:]}


def test_one_file_joins_the_class_and_stays_through_a_regrade(tmp_path):
    before = whole(tmp_path)
    after = add(tmp_path, "jo.ipynb", homework("jo"))
    assert standing(after["4823"]) == ("graded", "2")
    assert after == {**before, "4823": after["4823"]}
    assert uploaded(tmp_path) == {"4821": "2", "4822": "0", "4823": "2"}
    with zipfile.ZipFile(tmp_path / "out/feedback.zip") as archive:
        assert len(archive.namelist()) == 2
    assert add(tmp_path, "jo.ipynb", homework("jo")) == after == whole(tmp_path)


def test_a_resubmission_counts_and_new_answers_in_the_download_go_to_review(tmp_path):
    whole(tmp_path)
    assert add(tmp_path, "kim.ipynb", homework("kim"))["4822"]["score"] == "2"
    assert whole(tmp_path)["4822"]["score"] == "2"
    newer = {**CLASS, "roekim_4822_902_hw.ipynb": homework("kim", "2000")}
    row = whole(tmp_path, newer)["4822"]
    assert row["status"] == "review" and "Several attempts" in row["notes"]


def test_an_added_file_needs_its_time_under_a_late_policy(tmp_path):
    settings = DAILY + "lms_deducts = false\n"
    whole(tmp_path, late=policy(tmp_path, settings))
    assert standing(add(tmp_path, "jo.ipynb", homework("jo"))["4823"]) == ("review", "2")
    late = policy(tmp_path, settings + '[submitted]\njo = "2026-11-02 10:00"')
    assert standing(add(tmp_path, "jo.ipynb", homework("jo"), late=late)["4823"]) == (
        "graded",
        "1.2",
    )


def test_the_earlier_options_carry_over(tmp_path):
    whole(tmp_path, completion=True)
    assert add(tmp_path, "jo.ipynb", homework("jo", "1000"))["4823"]["score"] == "2"


def test_without_a_roster_a_classmates_id_is_noticed(tmp_path):
    grade(tmp_path, CLASS, DRAWN)
    rows = add(tmp_path, "jo.ipynb", homework("sam"), roster=None, column=None)
    assert (len(rows), rows["jo"]["status"]) == (3, "review")


def test_an_added_file_that_cannot_be_read_loses_no_work(tmp_path):
    whole(tmp_path)
    assert standing(add(tmp_path, "sam.ipynb", b"%PDF")["4821"]) == ("review", "2")


def test_there_must_be_a_class_to_add_to(tmp_path):
    with pytest.raises(ValueError, match="holds no graded class"):
        add(tmp_path, "jo.ipynb", homework("jo"), roster=None, column=None)


@pytest.mark.parametrize(
    ("cell", "overwrite", "expected"),
    [("2.00", False, "0"), ("1.5", False, "1.5"), ("1.5", True, "0"), ("B+", False, "B+")]
    + [("Needs Grading", False, "0"), ("EX", True, "EX")],
)
def test_only_our_own_grade_in_the_sheet_is_replaced(tmp_path, cell, overwrite, expected):
    whole(tmp_path)
    grade(tmp_path, CLASS, DRAWN, forget=("roster",))  # which grades were ours is not forgotten
    whole(tmp_path, {"leesam_4821_901_hw.ipynb": homework("sam", "1")}, cell, overwrite=overwrite)
    assert uploaded(tmp_path).get("4821", cell) == expected


def test_a_grade_that_the_instructor_put_back_is_theirs(tmp_path):
    wrong = {"leesam_4821_901_hw.ipynb": homework("sam", "1")}
    whole(tmp_path)
    for cell, expected in [("2", "0"), ("0", "0"), ("2", "2")]:
        whole(tmp_path, wrong, cell)
        assert uploaded(tmp_path).get("4821", cell) == expected


@pytest.mark.parametrize("later", [b"%PDF", homework("jo", "")])
def test_a_later_file_with_no_answers_does_not_displace_added_work(tmp_path, later):
    whole(tmp_path)
    add(tmp_path, "jo.ipynb", homework("jo"))
    rows = whole(tmp_path, {**CLASS, "doejo_4823_903_hw.ipynb": later})
    assert standing(rows["4823"]) == ("review", "2")


def test_an_extension_in_canvas_does_not_bring_back_the_replaced_work(tmp_path):
    whole(tmp_path, {"roekim_LATE_4822_902_hw.ipynb": homework("kim", "1000")}, zipped=True)
    add(tmp_path, "kim.ipynb", homework("kim"))
    assert standing(whole(tmp_path, zipped=True)["4822"]) == ("graded", "2")


@pytest.mark.parametrize("roster", [None, ROSTER.format("")])
def test_two_students_files_of_one_name_are_never_merged_unseen(tmp_path, roster):
    grade(tmp_path, CLASS, DRAWN, roster=roster)
    add(tmp_path, "hw1.ipynb", homework("jo"), roster=None, column=None)
    rows = add(tmp_path, "hw1.ipynb", homework("al"), roster=None, column=None)
    if roster:
        assert standing(rows["4823"]) == standing(rows["4824"]) == ("graded", "2")
    else:
        assert rows["hw1"]["status"] == "review" and "different IDs" in rows["hw1"]["notes"]


def test_the_report_gives_the_true_reason_for_what_is_left_out(tmp_path):
    whole(tmp_path, {**CLASS, "poeal_4824_904_hw.ipynb": b"%PDF"})
    add(tmp_path, "jo.ipynb", homework("jo"))
    report = (tmp_path / "out/report.html").read_text(encoding="utf-8")
    assert "The download has no file to attach it to." in report
    assert "is a PDF" in report and "Save my work" not in report
