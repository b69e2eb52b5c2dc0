"""A made-up unit, from its assignments to its report. The figures are worked out by hand."""

import csv
import os
import shutil
from pathlib import Path

import pytest
from bs4 import BeautifulSoup

from grader.classroom.assignment import load_assignment
from grader.classroom.run import Options, grade_class
from grader.classroom.unit.report import write_report
from grader.course import chapter
from grader.course.workbook import NOTEBOOKS
from tests.classroom.assign.amending import Course
from tests.classroom.assign.setting import filled, read, save
from tests.classroom.review.classes import act, opened

# 2 points on chapter 5, 3 on the instructor's own topic, and 5 for prose on chapter 6.
SPEC = """title = "Homework {n}"
[[question]]
type = "number"
prompt = "The MSE is 6.25. What is the RMSE?"
answer = 2.5
points = 2
chapter = 5
slip = [{{ id = "no-square-root", answer = 6.25, message = "One more step is needed." }}]

[[question]]
type = "choice"
prompt = "Which link suits counts?"
options = ["Log", "Logit"]
answer = "Log"
points = 3
topic = "{topic}"

[[question]]
type = "written"
prompt = "What is leakage?"
rubric = ["Says what it is"]
points = 5
topic = "leakage"
"""
ROSTER = "id,name,section\nana,Ana Lima,A\nben,Ben Okoro,A\ncy,=Cy <b>Dunn,B\ndee,Dee Park,B\n"
ERRORS, LINKS, LEAKAGE = "MAE versus RMSE", "GLM links", "Leakage"


def homework(folder, n, topic=LINKS):
    (folder / f"hw{n}").mkdir()
    return Course(folder / f"hw{n}", SPEC.format(n=n, topic=topic))


def with_roster(course, text=ROSTER, **options):
    (course.folder / "roster.csv").write_text(text)
    course.grade(Options(roster=course.folder / "roster.csv", **options))


def reported(out, *folders):
    write_report(folders, out)
    with (out / "unit.csv").open(encoding="utf-8-sig", newline="") as sheet:
        return {row["student"]: row for row in csv.DictReader(sheet)}


def cells(row, *names):
    return [row[name] for name in names]


def topic(row, name):
    return cells(row, f"{name}: percent", f"{name}: answers")


@pytest.fixture(scope="module")
def unit(tmp_path_factory):
    folder = tmp_path_factory.mktemp("unit")
    one, two, three = homework(folder, 1), homework(folder, 2), homework(folder, 10, "glm links")
    one.hand_in("ana", q1="2.5", q2="a", q3_answer="Using the future.")
    one.hand_in("ben", q1="6.25", q2="a", q3_answer="A flaw.")
    one.hand_in("cy", q1="2.5", q2="b")
    with_roster(one)
    one.give("ana", "q3 · answer", "5")
    one.give("ben", "q3 · answer", "4")
    act(opened(one, "Penalty", False, "ana"), "save", score="3", comment="Late")
    act(opened(one, "Total or zero", False, "dee"), "save", score="0", comment="Nothing came")
    two.hand_in("ana", q1="2.5", q2="b", q3_answer="Not yet graded.")
    two.hand_in("ben", q1="6.25", q2="b")
    two.hand_in("cy", q1="2.5 or 3", q2="a")
    with_roster(two)
    three.hand_in("ana", q1="2.5", q2="a", q3_answer="Using the future.")
    three.hand_in("ben", q1="6.25", q2="b")
    three.hand_in("dee", q1="2.5", q2="a")
    three.grade(Options(completion=True))
    folders = sorted((each.out for each in (one, two, three)), key=str)  # as hw*/results gives them
    before = {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}
    rows = reported(folder / "unit", *folders)
    assert {path: path.read_bytes() for path in before} == before
    return (
        rows,
        BeautifulSoup((folder / "unit/unit.html").read_text("utf-8"), "html.parser"),
        folder,
    )


def test_each_students_figures(unit):
    rows, scores = (
        unit[0],
        ("Homework 1", "Homework 2", "Homework 10", "overall", "answers", "trend"),
    )
    assert list(rows) == ["cy", "ana", "ben", "dee"]
    # Ana: 10 of 10 before her penalty, then 2 of 5 and 5 of 5, since nobody has read that prose.
    assert cells(rows["ana"], *scores) == ["100", "40", "100", "85", "7", "0"]
    assert [topic(rows["ana"], each) for each in (ERRORS, LINKS, LEAKAGE)] == [
        ["100", "3"],
        ["66.7", "3"],
        ["100", "1"],
    ]
    # Ben: 7 of 10, then 0 of 5 twice. Points for completion are not points for being right.
    assert cells(rows["ben"], *scores) == ["70", "0", "0", "35", "7", "-70"]
    assert [topic(rows["ben"], each)[0] for each in (ERRORS, LINKS, LEAKAGE)] == [
        "0",
        "33.3",
        "80",
    ]
    # Cy's second is in review. Dee's zero for missing work says nothing of what she knows.
    assert cells(rows["cy"], *scores) == ["20", "", "", "20", "3", ""]
    assert cells(rows["dee"], *scores) == ["", "", "100", "100", "2", ""]


def test_who_needs_help_and_with_what(unit):
    rows, names = unit[0], ("needs_help", "missing", "waiting", "repeated_mistakes", "study")
    assert cells(rows["ana"], *names) == ["", "", "Homework 2", "", ""]
    assert cells(rows["ben"], *names) == [
        "low scores, falling scores",
        "",
        "",
        "no square root (3)",
        "Chapter 5, MAE versus RMSE | Homework 1, question 2",
    ]
    assert cells(rows["cy"], *names[:3]) == [
        "low scores, missing work",
        "Homework 10",
        "Homework 2",
    ]
    assert cells(rows["dee"], "missing", "section") == ["Homework 1 | Homework 2", "B"]


def test_the_page_puts_the_weakest_topic_first_and_text_stays_text(unit):
    rows, page, folder = unit
    topics, mistakes, _ = page.select("table.wide")
    # Links: 12 of 24. Leakage: 9 of 15. Errors: 10 of 16.
    assert [list(row.stripped_strings)[::2] for row in topics.select("tr")[1:]] == [
        [LINKS, "50%", "2 of 4"],
        [LEAKAGE, "60%", "1 of 3"],
        [ERRORS, "63%", "1 of 4"],
    ]
    assert [cell.text for cell in mistakes.select("td.figure")] == ["1", "1"]
    ana = page.select(".map tr")[3].select(".heat")
    assert [(*cell.stripped_strings, "few" in cell["class"]) for cell in ana[:2]] == [
        ("85", "(7)", False),
        ("100", "(3)", True),
    ]
    assert "=Cy <b>Dunn" in page.text and rows["cy"]["name"] == "'=Cy <b>Dunn"
    assert os.name == "nt" or {p.stat().st_mode & 0o777 for p in (folder / "unit").iterdir()} == {
        0o600
    }


def test_a_doubtful_join_is_shown_and_not_made(tmp_path):
    one, two = homework(tmp_path, 1), homework(tmp_path, 2)
    for student in ("ana", "ben", "cy"):
        one.hand_in(student, q1="2.5")
    with_roster(one)
    two.hand_in("ana", q1="6.25").rename(two.folder / "in/hw1-ana.ipynb")  # as a page saves itself
    two.hand_in("ben", q1="6.25").rename(two.folder / "in/final version.ipynb")
    two.grade()
    rows = reported(tmp_path / "unit", one.out, two.out)
    assert cells(rows["ana"], "Homework 1", "Homework 2", "may_be") == ["20", "0", ""]
    assert cells(rows["ben"], "Homework 2", "missing", "may_be") == ["", "", "final version"]
    assert cells(rows["final version"], "missing", "may_be") == ["", "Ben Okoro (ben)"]
    assert cells(rows["cy"], "missing", "may_be") == ["Homework 2", ""]


def test_one_number_for_two_people_joins_nobody_and_namesakes_stay_apart(tmp_path):
    one, two = homework(tmp_path, 1), homework(tmp_path, 2)
    one.hand_in("11", q1="2.5")
    two.hand_in("11", q1="6.25")
    with_roster(one, "id,name\n11,Ana Lima\n12,Lee Kim\n13,Lee Kim\n")
    with_roster(two, "id,name\n11,Ben Okoro\n12,Lee Kim\n13,Lee Kim\n")
    unit = write_report([one.out, two.out], tmp_path / "unit")
    assert [(row.person.who.name, row.percents, len(row.person.may_be)) for row in unit.rows] == [
        ("Ana Lima", [20, None], 1),
        ("Ben Okoro", [None, 0], 1),
        ("Lee Kim", [None, None], 0),
        ("Lee Kim", [None, None], 0),
    ]


def test_sections_of_one_assignment_are_one_column(tmp_path):
    course = homework(tmp_path, 1)
    for student in ("ana", "ben"):
        course.hand_in(student, into=student, q1="2.5")
        grade_class(
            load_assignment(course.files.key_file), course.folder / student, tmp_path / student
        )
    folders = [tmp_path / name for name in ("ana", "ben", "ana")]
    rows = reported(tmp_path / "unit", *folders)
    assert [cells(row, "Homework 1", "answers", "missing") for row in rows.values()] == [
        ["20", "3", ""]
    ] * 2
    assert reported(tmp_path / "unit", *folders, tmp_path / "unit") == rows
    (tmp_path / "unit/unit.csv").write_text("my,notes")
    with pytest.raises(ValueError, match="is not an earlier report"):
        write_report(folders, tmp_path / "unit")
    with pytest.raises(ValueError, match="holds no graded class"):
        write_report([course.folder], tmp_path / "other")


def test_released_folders_are_read_as_they_are(tmp_path):
    frozen = Path(__file__).parents[1] / "assign"
    shutil.copytree(frozen / "version1-graded", tmp_path / "first")
    shutil.copy(frozen / "version1/marks.jsonl", tmp_path / "first")
    shutil.copytree(frozen / "version2-amended/results", tmp_path / "second")
    rows = reported(tmp_path / "unit", tmp_path / "first", tmp_path / "second")
    # 12 of 16; and 8 of 10, without the question on which everyone was given full credit.
    assert {name: row["overall"] for name, row in rows.items()} == {
        "ana": "80",
        "student-014": "75",
    }


@pytest.mark.parametrize(
    "names",
    [
        ("limaana_4801_701_hw1.ipynb", "limaana_LATE_4801_902_hw1.ipynb"),
        ("Ana Lima_11_assignsubmission_file_a.ipynb", "Ana Lima_57_assignsubmission_file_a.ipynb"),
    ],
    ids=["Canvas", "Moodle, whose numbers change with the assignment"],
)
def test_downloads_are_joined_with_no_roster(tmp_path, names):
    courses = homework(tmp_path, 1), homework(tmp_path, 2)
    for course, name in zip(courses, names, strict=True):
        course.hand_in("alima", q1="2.5").rename(course.folder / "in" / name)
        course.grade()
    (row,) = write_report([course.out for course in courses], tmp_path / "unit").rows
    assert row.percents == [20, 20]


def test_a_chapter_that_was_not_handed_in_is_no_weak_topic(tmp_path):
    question = chapter("5").questions[0]
    right, wrong = [part for part in question.parts if part.kind == "number"][:2]
    answers = {question.id: {right.id: right.key, wrong.id: "987"}}
    save(filled(read(NOTEBOOKS / "05-mae-against-rmse.ipynb"), answers), tmp_path / "in/ana.ipynb")
    grade_class(
        load_assignment("4,5"), tmp_path / "in", tmp_path / "week", Options(completion=True)
    )
    (row,) = reported(tmp_path / "unit", tmp_path / "week").values()
    assert [name for name in row if name.endswith("percent")] == [f"{ERRORS}: percent"]
    assert topic(row, ERRORS) == ["50", "2"]


def test_deadlines_set_the_order_and_an_extension_is_not_missing_work(tmp_path):
    courses = homework(tmp_path, 1), homework(tmp_path, 2)
    for course, day, answer in zip(courses, (20, 10), ("2.5", "6.25"), strict=True):
        course.hand_in("ana", q1=answer)
        (late := course.folder / "late.toml").write_text(
            f'deadline = "2020-01-{day} 23:59"\ntime_zone = "America/Chicago"\n'
            '[extensions]\nben = "2099-01-01 23:59"'
        )
        with_roster(course, late=late)
    rows = reported(tmp_path / "unit", *(course.out for course in courses))
    assert rows["ana"]["trend"] == "20"
    assert (rows["ben"]["missing"], rows["cy"]["missing"]) == ("", "Homework 2 | Homework 1")


@pytest.mark.parametrize("name", ["hw{week} ({n})", "Untitled{n}", "like-for-like-work ({n})"])
def test_a_files_name_that_names_nobody_joins_nobody(tmp_path, name):
    weeks = [homework(tmp_path, 1), homework(tmp_path, 2)]
    for week, order in enumerate([("ana", "ben"), ("ben", "ana")], 1):
        for n, student in enumerate(order, 1):
            file = weeks[week - 1].hand_in(student, q1="2.5", q2="a" if student == "ana" else "b")
            file.rename(file.with_stem(name.format(week=week, n=n)))
        weeks[week - 1].grade()
    rows = reported(tmp_path / "unit", *(each.out for each in weeks))
    assert {who: cells(row, "Homework 1", "Homework 2") for who, row in rows.items()} == {
        "ana": ["50", "50"],
        "ben": ["20", "20"],
    }


def test_a_row_number_does_not_join_two_students_who_share_a_last_name(tmp_path):
    weeks = [homework(tmp_path, 1), homework(tmp_path, 2)]
    for week, name in zip(weeks, ("Ana Lima", "Hao Lima"), strict=True):
        week.hand_in(name, q1="2.5")
        with_roster(week, f"id,name\n1,{name}\n")
    write_report([each.out for each in weeks], tmp_path / "unit")
    _, *rows = (tmp_path / "unit/unit.csv").read_text("utf-8").splitlines()
    assert len(rows) == 2
