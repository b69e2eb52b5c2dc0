"""Filling in the instructor's own sheet."""

import pytest

from tests.classroom.handing_in import DRAWN, grade, homework

CANVAS = """\
Student,ID,SIS User ID,SIS Login ID,Section,Quiz (7),Homework 1 (20417),Final Score
,,,,,,Manual Posting,
    Points Possible,,,,,5.00,15.00,(read only)
"Lee, Sam",4821,004217,slee,A,4.50,{},90.00
"Roe, Kim",4822,004218,kroe,A,=1+1,{},
"Doe, Jo",4823,004219,jdoe,B,,{},
"Poe, Al",4824,004220,apoe,B,,{},
"Loe, Di",4825,004221,dloe,B,,{},
"Moe, Ed",4826,004222,emoe,B,,{},
"Noe, Fi",4827,004223,fnoe,B,,{},
""".replace("\n", "\r\n")

MOODLE = """\
ID;Vollständiger Name;E-Mail-Adresse;Status;Bewertung;Bestwertung;Zuletzt geändert (Bewertung)
Teilnehmer/in123;Zoë Müller;zoe@example.org;Zur Bewertung abgegeben;{};25,00;-
Teilnehmer/in124;Kim Roe;kim@example.org;Keine Abgabe;;25,00;-
"""


def upload(tmp_path):
    return (tmp_path / "out" / "upload.csv").read_bytes()


def cells(text):
    return text.replace('"', "")


def report(tmp_path):
    return (tmp_path / "out" / "report.html").read_text(encoding="utf-8")


def test_canvas_gets_final_grades_only_scaled_and_no_other_assignment(tmp_path):
    handed_in = {
        "leesam_4821_901_hw.ipynb": homework("slee"),  # 2 of 4
        "roekim_4822_902_hw.ipynb": homework("kroe", rmse="1000"),
        "doejo_4823_903_hw.ipynb": homework("jdoe", why="It has one case."),
        "poeal_4824_904_hw.ipynb": homework("apoe", rmse="2 or 3"),
        "loedi_4825_905_hw.ipynb": b"",
        "moeed_4826_906_hw.ipynb": homework("emoe"),
    }
    roster = CANVAS.format("3.00", "", "", "9", "", "EX", "").encode("utf-8-sig")
    grade(
        tmp_path, handed_in, DRAWN, roster=roster, column="homework 1", zipped=True, overwrite=True
    )
    assert upload(tmp_path) == (
        "Student,ID,SIS User ID,SIS Login ID,Section,Homework 1 (20417)\r\n"
        ",,,,,Manual Posting\r\n"
        "    Points Possible,,,,,15.00\r\n"
        '"Lee, Sam",4821,004217,slee,A,7.5\r\n'
        '"Roe, Kim",4822,004218,kroe,A,0\r\n'
    ).encode("utf-8-sig")
    assert "scaled from 4 to the sheet&#39;s 15 points" in report(tmp_path)
    assert "1 different grade in the sheet will be replaced" in report(tmp_path)
    assert "Replaces the sheet's 3.00" in report(tmp_path)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "cp1252"])
def test_a_translated_moodle_worksheet_with_decimal_commas(tmp_path, encoding):
    handed_in = {"Zoë Müller_123_assignsubmission_file/hw.ipynb": homework("zoe@example.org")}
    roster = MOODLE.format("").encode(encoding)
    rows = grade(tmp_path, handed_in, DRAWN, roster=roster, column="Bewertung")
    assert upload(tmp_path) == MOODLE.format("12,5").encode(encoding)
    assert (rows["123"]["notes"], rows["124"]["status"]) == ("", "missing")


@pytest.mark.parametrize(
    ("sheet", "column", "mark"),
    [
        ("Identifier,Full name,Grade,Maximum Grade\nParticipant 7,sam,{},100.00\n", "Grade", "50"),
        ("Username,HW [Total Pts: 5 Score] |12\nsam,{}\n", "HW", "2.5"),
        ("Marks for week 5,\nid,HW\nsam,{}\n", "hw", "2"),
    ],
)
def test_other_sheets(tmp_path, sheet, column, mark):
    grade(tmp_path, {"sam.ipynb": homework("sam")}, DRAWN, roster=sheet.format(""), column=column)
    assert cells(upload(tmp_path).decode()) == cells(sheet.format(mark))


def test_a_sheet_without_a_maximum_says_so(tmp_path):
    grade(tmp_path, {"sam.ipynb": homework("sam")}, DRAWN, roster="id,HW\nsam\n", column="HW")
    assert upload(tmp_path) == b"id,HW\nsam,2\n"
    assert "No maximum was read from the sheet, so grades are out of 4" in report(tmp_path)


@pytest.mark.parametrize(
    ("sheet", "column", "cause"),
    [
        (CANVAS, "Homework 2", "names are 'Homework 1"),
        (CANVAS, "SIS User ID", "says who each student is"),
        (CANVAS, "Final Score", "Canvas calculates"),
        (MOODLE, "Bestwertung", "from the column 'Bewertung'"),
        ("id,HW (1),HW (2)\nsam,,\n", "HW", "more than one column"),
        ("Username,All [Total Pts: up to 90 Score] |3\nsam,\n", "All", "Blackboard calculates"),
        (
            "Username,HW Weighted Grade <Numeric MaxPoints:9>\n#sam,\n",
            "HW Weighted Grade",
            "numeric",
        ),
        ("SID,HW,HW - Max Points\nsam,,9\n", "HW - Max Points", "does not hold scores"),
        (None, "HW", "--column needs --roster"),
    ],
    ids=range(9),
)
def test_a_column_that_cannot_take_marks_is_refused(tmp_path, sheet, column, cause):
    with pytest.raises(ValueError, match=cause):
        grade(tmp_path, {"sam.ipynb": homework("sam")}, DRAWN, roster=sheet, column=column)
    assert not (tmp_path / "out").exists()


WORKSHEET = """\
Identifier,Full name,Grade,Maximum Grade
Participant 7,Sam Lee,{},100.00
Participant 8,Kim Roe,,100.00
"""


@pytest.mark.parametrize(
    "sheet",
    [
        WORKSHEET + "Total,,0,200\n",
        MOODLE.replace("25,00", "100,00").replace("123;Zoë Müller", "7;Sam Lee")
        + "Summe;;;;;200,00;\n",
        "Maximum Grade,Full name,Identifier,Grade\n100.00,Sam Lee,Participant 7,{}\n",
    ],
)
def test_a_worksheet_that_was_edited_keeps_its_scale(tmp_path, sheet):
    handed_in = {"Sam Lee_7_assignsubmission_file/hw.ipynb": homework("x")}
    column = "Grade" if "Grade" in sheet else "Bewertung"
    grade(tmp_path, handed_in, DRAWN, roster=sheet.format(""), column=column)
    assert upload(tmp_path).decode() == sheet.format(50)


@pytest.mark.parametrize(
    ("sheet", "half"),
    [
        ('Student,ID,HW (1)\nPoints Possible,,"1,000.00"\nSam Lee,7,{}\n', "500"),
        ('Student,ID,HW (1)\nPoints Possible,,"1,000"\nSam Lee,7,{}\n', "500"),
        ("Student;ID;HW (1)\nPoints Possible;;1.001,00\nSam Lee;7;{}\n", "500,5"),
        ('Username,"HW [Total Pts: 1,000 Score] |123"\n7,{}\n', "500"),
        ("Username;HW [Total Pts: 1,000 Score] |123\n7;{}\n", "500"),
        ("Username\tHW [Total Pts: 12.5 Complete/Incomplete] |123\n7\t{}\n", "6.25"),
        ("Username;HW [Gesamtpunktzahl: 1.000 Punktzahl] |123\n7;{}\n", "500"),
        ("Username,HW Points Grade <Numeric MaxPoints:30>\n#7,{}\n", "15"),
        ("Username,HW <Numeric MaxPoints:30 Weight:10 Category:Week 2>\n#7,{}\n", "15"),
        ("USERNAME, HW POINTS GRADE <NUMERIC MAXPOINTS:30> \n#7,{}\n", "15"),
        ("Sid,Hw,Hw Max Points\n7,{},30\n", "15"),
        ("SID,Quiz,Quiz - Max Points,HW,HW - Max Points\n7,1,5.0,{},30.0\n", "15"),
    ],
)
def test_each_way_of_stating_a_maximum(tmp_path, sheet, half):
    grade(tmp_path, {"7.ipynb": homework("7")}, DRAWN, roster=sheet.format(""), column="HW")
    assert cells(upload(tmp_path).decode()) == cells(sheet.format(half))


@pytest.mark.parametrize("word", ["EX", "Excused", "exempt"])
def test_an_excused_student_is_not_missing(tmp_path, word):
    sheet = f"id,HW\nsam,{{}}\nkim,{word}\njo,\n"
    rows = grade(
        tmp_path, {"sam.ipynb": homework("sam")}, DRAWN, roster=sheet.format(""), column="HW"
    )
    assert {who: row["status"] for who, row in rows.items()} == {"sam": "graded", "jo": "missing"}
    assert upload(tmp_path).decode() == sheet.format(2)
    assert "The sheet excuses 1 student" in report(tmp_path)


@pytest.mark.parametrize(
    "sheet",
    [
        WORKSHEET.replace("100.00", "n/a", 1),
        WORKSHEET.replace("100.00", "", 1),
        WORKSHEET.replace("100.00", "1E+02"),
        WORKSHEET.replace("Maximum Grade", "Scale").replace("100.00", "Fail Pass"),
        "Student,ID,Grade\nPoints Possible,,10 pts\nSam Lee,7,{}\n",
        "Username,Grade [Total Pts: 1.000 Score] |12\n7,\n",
        "Student;ID;Grade\nPoints Possible;;1,000\nSam Lee;7;\n",
        "Username,Grade [Total Pts: ten Score] |12\n7,\n",
        "Username,Grade Points Grade <Numeric MaxPoints:ten>\n#7,\n",
        "SID,Grade,Grade - Max Points\n7,,10\n8,,20\n",
        "SID,Grade,Grade - Max Points\n7,,\n",
    ],
)
def test_marks_never_go_in_on_a_scale_that_could_not_be_read(tmp_path, sheet):
    with pytest.raises(ValueError, match="maximum for 'Grade"):
        grade(tmp_path, {"7.ipynb": homework("7")}, DRAWN, roster=sheet.format(""), column="Grade")
