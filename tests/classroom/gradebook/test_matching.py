"""Rosters as people save them, and who each submission belongs to."""

import os

import openpyxl
import pytest

from grader.classroom.roster import read_roster
from grader.classroom.run import Options, grade_class
from tests.classroom.handing_in import (
    DRAWN,
    ERRORS,
    SCORE,
    chapter,
    grade,
    homework,
    shown_to,
    standing,
    write_folder,
)

CANVAS = """\
Student,ID,SIS User ID,SIS Login ID,Section,Homework 1 (20417)
,,,,,Manual Posting
    Points Possible,,,,,10.00
"Lee, Sam",4821,004217,slee,A,
"Roe, Kim",4822,4821,kroe,A,
"Doe, Jo",4823,004219,jdoe,B,
"""


@pytest.mark.parametrize(
    "data",
    [
        b"id,name\n004217,Sam Lee\n4217,Kim Roe\n",
        "ID;Name\r\n004217;Sam Lee\r\n\r\n4217;Kim Roe\r\n".encode("utf-8-sig"),
        b"Statistics 301,\n,\nStudent ID,Full name\n004217,Sam Lee\n 4217 ,Kim Roe\n",
        "Last Name\tFirst Name\tUsername\nLee\tSam\t004217\nRoe\tKim\t4217\n".encode("utf-16"),
        b"Student,ID,Section\n    Points Possible,,\nSam Lee,004217,A\nKim Roe,4217,A\n",
        b"Nom,Matricule,Note\nSam Lee,004217,7\nKim Roe,4217,8\n",
        b"004217\n4217\n",
        b"id,name\n004217,Sam Lee\n4217.0,Kim Roe\n",
    ],
)
def test_every_form_of_a_roster_lists_the_same_students(tmp_path, data):
    (tmp_path / "roster.csv").write_bytes(data)
    assert [each.id for each in read_roster(tmp_path / "roster.csv").people] == ["004217", "4217"]


def test_a_workbook(tmp_path):
    book = openpyxl.Workbook()
    for row in (["id", "name"], ["004217", "Sam Lee"], [4217, "Kim Roe"]):
        book.active.append(row)
    book.save(tmp_path / "roster.xlsx")
    assert [each.id for each in read_roster(tmp_path / "roster.xlsx").people] == ["004217", "4217"]


@pytest.mark.skipif(os.name == "nt", reason="Windows allows no backslash in a file's name")
def test_ids_are_opaque_text_and_safe_as_file_names(tmp_path):
    ids = [
        "004217",
        "4217",
        "CAMPUS\\sam",
        "CAMPUS_sam",
        "sam lee",
        "Sam Lee",
        "李明",
        "con",
        "1e5",
    ]
    roster = "\n".join(["id", *ids])
    rows = grade(tmp_path, {f"{each}.ipynb": chapter() for each in ids}, roster=roster, zipped=True)
    assert {who: standing(row) for who, row in rows.items()} == dict.fromkeys(
        ids, ("graded", SCORE)
    )
    pages = {page.name.lower() for page in (tmp_path / "out" / "feedback").iterdir()}
    assert len(pages) == len(ids) and {"004217.html", "李明.html"} < pages
    assert "con.html" not in pages and not any("\\" in name for name in pages)


def test_missing_and_unmatched(tmp_path):
    rows = grade(tmp_path, {"SAM.ipynb": chapter(), "jo.ipynb": chapter()}, roster="id\nsam\nkim\n")
    assert {who: standing(row) for who, row in rows.items()} == {
        "sam": ("graded", SCORE),
        "jo": ("graded", SCORE),
        "kim": ("missing", ""),
    }
    assert rows["jo"]["notes"] == "Not on the roster."


@pytest.mark.parametrize("typed_id", ["004217", "SLEE", "Sam Lee"])
def test_the_typed_id_may_be_in_any_identity_column(tmp_path, typed_id):
    handed_in = {"leesam_4821_901_hw.ipynb": homework(typed_id)}
    row = grade(tmp_path, handed_in, DRAWN, roster=CANVAS)["4821"]
    assert (standing(row), row["notes"]) == (("graded", "2"), "")


def test_a_mistyped_id_is_marked_against_the_numbers_that_it_showed(tmp_path):
    assert shown_to("sle") != shown_to("slee")
    row = grade(tmp_path, {"leesam_4821_901_hw.ipynb": homework("sle")}, DRAWN, roster=CANVAS)[
        "4821"
    ]
    assert standing(row) == ("graded", "2")
    assert "not on the roster" in row["notes"]


def test_someone_elses_id_is_flagged(tmp_path):
    rows = grade(tmp_path, {"leesam_4821_901_hw.ipynb": homework("jdoe")}, DRAWN, roster=CANVAS)
    assert (standing(rows["4821"]), rows["4823"]["status"]) == (("review", "2"), "missing")


def test_a_shared_id_is_flagged_in_both(tmp_path):
    rows = grade(tmp_path, {"a.ipynb": homework("s1"), "b.ipynb": homework(" S1")}, DRAWN)
    assert [standing(row) for row in rows.values()] == [("review", "2")] * 2


def test_no_id_has_no_score(tmp_path):
    row = grade(tmp_path, {"sam.ipynb": homework("", rmse=shown_to("sam"))}, DRAWN)["sam"]
    assert standing(row) == ("review", "")
    assert "No ID was typed" in row["notes"]


def test_a_student_who_left_canvas_is_not_given_anothers_row(tmp_path):
    rows = grade(tmp_path, {"gone_4219_901_hw.ipynb": homework("jdoe")}, DRAWN, roster=CANVAS)
    assert (rows["4219"]["status"], rows["4823"]["status"]) == ("review", "missing")


def test_a_renamed_or_anonymous_handout_is_matched_by_its_id(tmp_path):
    handed_in = {"hw1 (1).ipynb": homework("slee"), "anon_x7_902_hw.ipynb": homework("jdoe")}
    rows = grade(tmp_path, handed_in, DRAWN, roster=CANVAS)
    assert standing(rows["4821"]) == standing(rows["4823"]) == ("graded", "2")


def test_a_name_that_fits_two_students_is_never_guessed(tmp_path):
    roster = "id,name\n123,Kim Roe\ns1,Sam Lee\ns2,Sam Lee\n"
    rows = grade(tmp_path, {"Sam Lee_77_assignsubmission_file/hw.ipynb": chapter()}, roster=roster)
    assert [row["status"] for row in rows.values()] == ["missing", "review", "missing", "missing"]
    assert "may be this student's" in rows["s1"]["notes"]


def test_moodles_number_is_no_user_id(tmp_path):
    handed_in = {"Sam Lee_123_assignsubmission_file/hw.ipynb": chapter()}
    rows = grade(tmp_path, handed_in, roster="id,name\n123,Kim Roe\n7,Sam Lee\n")
    assert (rows["7"]["status"], rows["123"]["status"]) == ("graded", "missing")


def test_an_unmatched_id_does_not_clash_with_the_rosters(tmp_path):
    handed_in = {"Jo Doe_123_assignsubmission_file/hw.ipynb": chapter()}
    rows = grade(tmp_path, handed_in, roster="id,name\n123,Kim Roe\n")
    assert rows["123"]["status"] == "missing" and len(rows) == 2


def test_two_submissions_for_one_row(tmp_path):
    handed_in = {"slee.ipynb": chapter(), "004217.ipynb": chapter()}
    rows = grade(tmp_path, handed_in, roster=CANVAS)
    assert rows["4821"]["status"] == "review" and "Another submission" in rows["4821"]["notes"]


@pytest.mark.parametrize(
    ("name", "notebook"),
    [
        ("leesam_4821_901_hw.ipynb", homework("")),  # Canvas's number is Jo's student number
        ("leesam_77_901_hw.ipynb", homework("jdoe")),
        ("Sam Lee_77_assignsubmission_file/hw.ipynb", homework("jdoe")),
    ],
)
def test_the_name_in_the_download_must_not_contradict_the_match(tmp_path, name, notebook):
    roster = "id,login,name,HW\n4821,jdoe,Jo Doe,\n"
    row = grade(tmp_path, {name: notebook}, DRAWN, roster=roster, column="HW")["4821"]
    assert row["status"] == "review" and "a different name" in row["notes"]
    assert (tmp_path / "out" / "upload.csv").read_text(encoding="utf-8") == roster


@pytest.mark.parametrize("name", ["mullerzoe", "müllerzoë", "mllerzo", "smithzoe"])
def test_a_name_spelt_another_way_is_no_contradiction(tmp_path, name):
    handed_in = {f"{name}_77_901_hw.ipynb": homework("zm")}
    rows = grade(tmp_path, handed_in, DRAWN, roster="id,name\nzm,Zoë Müller\n")
    assert standing(rows["zm"]) == ("graded", "2")


@pytest.mark.parametrize("header", ["name", "student"])
def test_two_rows_with_one_name_and_no_id_are_two_students(tmp_path, header):
    roster = f"{header},HW\nSam Lee,\nSam Lee,\nKim Roe,\n"
    source = write_folder(tmp_path / "in", {"Sam Lee.ipynb": chapter()})
    (tmp_path / "roster.csv").write_text(roster, encoding="utf-8")
    options = Options(roster=tmp_path / "roster.csv", column="HW", written="skip")
    outcome = grade_class(ERRORS, source, tmp_path / "out", options)
    assert [grade.status for grade in outcome.grades] == [*["missing"] * 3, "review"]
    assert outcome.export.filled == 0


def test_a_student_in_two_sections_has_both_rows_filled(tmp_path):
    roster = "id,name,section,HW\ns1,Sam Lee,A,{0}\ns1,Sam Lee,B,{0}\n"
    grade(tmp_path, {"s1.ipynb": homework("s1")}, DRAWN, roster=roster.format(""), column="HW")
    assert (tmp_path / "out" / "upload.csv").read_text(encoding="utf-8") == roster.format(2)


@pytest.mark.parametrize("again", ["sam (1)", "sam(2)", "sam copy", "sam - Copy", "sam-Copy1"])
def test_a_second_download_of_a_file_holds_back_the_first(tmp_path, again):
    handed_in = {
        "sam.ipynb": chapter({"branch-offices": {"mse": "28"}}),
        f"{again}.ipynb": chapter(),
    }
    assert grade(tmp_path, handed_in, roster="id\nsam\n")["sam"]["status"] == "review"


@pytest.mark.parametrize(
    "added",
    ["Total,,17", ",Class average,8.5", "TOTAL: 2,,", "---,---,---", "Mean,,=AVERAGE(C2:C3)"],
)
def test_a_row_of_totals_is_no_student(tmp_path, added):
    roster = f"id,name,HW\nmean,Max Mean,9\ntotal1,Al Total,8\n{added}\n"
    (tmp_path / "roster.csv").write_text(roster, encoding="utf-8")
    assert [each.id for each in read_roster(tmp_path / "roster.csv").people] == ["mean", "total1"]


def test_an_lmss_number_alone_on_another_roster_may_be_a_coincidence(tmp_path):
    handed_in = {"leesam_4821_901_hw.ipynb": chapter()}
    row = grade(tmp_path, handed_in, roster="id\n4821\n4822\n")["4821"]
    assert row["status"] == "review" and "coincidence" in row["notes"]


def test_a_whole_class_of_such_numbers_is_none(tmp_path):
    handed_in = {f"s_{number}_9{number}_hw.ipynb": chapter() for number in (4821, 4822, 4823)}
    rows = grade(tmp_path, handed_in, roster="id\n4821\n4822\n4823\n")
    assert [row["status"] for row in rows.values()] == ["graded"] * 3


SAT = "id,name,SAT\na1,Ann A,1350\nb2,Bob B,1410\nc3,Cy C,1290\n"


def test_a_short_number_in_some_other_column_may_be_a_coincidence(tmp_path):
    rows = grade(tmp_path, {"a1.ipynb": chapter(), "1410.ipynb": chapter()}, roster=SAT)
    assert (rows["a1"]["status"], rows["b2"]["status"]) == ("graded", "review")
    assert "coincidence" in rows["b2"]["notes"]


def test_a_column_that_fits_the_whole_class_holds_ids_whatever_its_header(tmp_path):
    handed_in = {f"{number}.ipynb": chapter() for number in (1350, 1410, 1290)}
    rows = grade(tmp_path, handed_in, roster=SAT.replace("SAT", "Clicker"))
    assert [standing(rows[each]) for each in ("a1", "b2", "c3")] == [("graded", SCORE)] * 3


def test_a_name_and_a_typed_id_outweigh_a_number_that_happens_to_fit(tmp_path):
    roster = "id,login,name\n4821,jdoe,Jo Doe\n7,slee,Sam Lee\n"
    rows = grade(tmp_path, {"leesam_4821_901_hw.ipynb": homework("slee")}, DRAWN, roster=roster)
    assert (standing(rows["7"]), rows["4821"]["status"]) == (("graded", "2"), "missing")


def test_an_unknown_layout_is_said_to_be_unknown(tmp_path):
    handed_in = {"Lee, Sam(x1)/Attachments/hw.ipynb": homework("slee"), "x2/hw.ipynb": homework("")}
    grade(tmp_path, handed_in, DRAWN, roster=CANVAS)
    report = (tmp_path / "out" / "report.html").read_text(encoding="utf-8")
    assert "The layout of this download is not recognized" in report


def test_a_column_of_partners_names_nobody(tmp_path):
    """z9 has dropped the course, and is left only as Cy's partner."""
    roster = "id,name,partner\na1,Ann A,b2\nb2,Bob B,a1\nc3,Cy C,z9\n"
    rows = grade(tmp_path, {"a1.ipynb": chapter(), "z9.ipynb": chapter()}, roster=roster)
    assert (standing(rows["a1"]), rows["c3"]["status"]) == (("graded", SCORE), "missing")
    assert "Not on the roster" in rows["z9"]["notes"]
