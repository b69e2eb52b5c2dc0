"""A made-up assignment, and the files in which each LMS would hand over a class's work."""

import csv
import io
import json
import os
import re
import tempfile
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import cache
from pathlib import Path

from grader.classroom.assignment import load_assignment
from tests.classroom.assign.amending import amend, edited
from tests.classroom.assign.setting import filled, read, set_assignment
from tests.classroom.semesters.model import Work

SPEC = """\
title = "Homework 1"
variants = 4

[[question]]
type = "number"
prompt = "What is twice {{x}}?"
answer = "2 * x"
decimals = 0
points = 3 # q1
variables = { x = [11, 12, 13, 14] }

[[question]]
type = "number"
prompt = "What is the square root of 25?"
answer = 5
decimals = 0
points = 3 # q2

[[question]]
type = "written"
prompt = "Why take the root?"
answer = "To return to the units of the target."
rubric = ["Names the units"]
points = 4 # q3
"""
AMENDMENTS = {
    "accept": ("answer = 5", "answer = 5\naccept = [7]"),
    "drop q2": ("# q2", "# q2\ndrop = true"),
    "credit q1": ("# q1", "# q1\nfull_credit = true"),
    "double q2": ("3 # q2", "6 # q2"),
    "double q3": ("4 # q3", "8 # q3"),
}
STUDENTS = {"ana": ("Ana", "Lima"), "bo": ("Bo", "Chen"), "cy": ("Cy", "Okafor")}
DEADLINE = datetime(2025, 10, 1, 23, 59)
MAXIMUM = 25
COLUMNS = {"folder": "HW", "canvas": "HW", "moodle": "Grade", "blackboard": "HW"}


@dataclass(frozen=True)
class Sent:
    student: str
    work: Work
    at: int
    is_draft: bool = False


@cache
def _handed_out():
    folder = tempfile.TemporaryDirectory()  # it lasts as long as this cache does
    files = set_assignment(Path(folder.name), SPEC)
    return folder, files, files.key_file.read_bytes(), load_assignment(files.key_file)


@cache
def key_bytes(amended):
    folder, files, original, _ = _handed_out()
    files.key_file.write_bytes(original)
    if amended:
        pairs = (text for name in sorted(amended, reverse=True) for text in AMENDMENTS[name])
        amend(Path(folder.name), edited(SPEC, *pairs))
    return files.key_file.read_bytes()


@cache
def shown_to(typed_id):
    return int(re.search(r"twice (\d+)", _handed_out()[3].questions_for(typed_id)[0].prompt)[1])


@cache
def notebook(work):
    if work.damaged:
        return b"%PDF-1.7"
    typed = {
        "student": {"id": work.typed_id},
        "q1": {"answer": work.q1},
        "q2": {"answer": work.q2},
        "q3.answer": work.q3,
    }
    return json.dumps(filled(read(_handed_out()[1].handout), typed)).encode()


def clock(hours):
    return DEADLINE + timedelta(hours=hours)


def listed_as(lms, student):
    """Their ID in grades.csv."""
    number = list(STUDENTS).index(student)
    return {"canvas": f"{4821 + number}", "moodle": f"{11 + number}"}.get(lms, student)


def write_file(path, work, at):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(notebook(work))
    os.utime(path, (clock(at).timestamp(),) * 2)


def write_download(folder, lms, sent, copy):
    """`copy` is what a browser or a student has added to the files' names."""
    for each in sent:
        (first, last), id = STUDENTS[each.student], listed_as(lms, each.student)
        name = {
            "folder": f"{id}{copy}",
            "canvas": f"{last}{first}".lower()
            + f"{'_LATE' * (each.at > 0)}_{id}_{900000 + each.at}_hw1{copy}",
            "moodle": f"{first} {last}_{id}_assignsubmission_file/hw1{copy}",
            "blackboard": f"HW_{id}_attempt_{clock(each.at):%Y-%m-%d-%H-%M-%S}_hw1{copy}",
        }[lms]
        write_file(folder / f"{name}.ipynb", each.work, each.at)


def sheet_text(lms, standing):
    """`standing` has each student's latest time, extension and draft, which only Moodle tells."""
    rows = {
        "folder": [["id", "name", "HW"]],
        "canvas": [
            ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", "HW (1)"],
            ["Points Possible", "", "", "", "", MAXIMUM],
        ],
        "moodle": [
            ["Identifier", "Full name", "Username", "Status", "Grade", "Maximum Grade"]
            + ["Last modified (submission)", "Last modified (grade)"]  # noqa: RUF005
        ],
        "blackboard": [
            ["Last Name", "First Name", "Username", f"HW [Total Pts: {MAXIMUM} Score] |1"]
        ],
    }[lms]
    for student, (first, last) in STUDENTS.items():
        id, name = listed_as(lms, student), f"{first} {last}"
        status, modified = _status(*standing.get(student, (None, None, False)))
        rows.append(
            {
                "folder": [id, name, ""],
                "canvas": [f"{last}, {first}", id, "", student, "A", ""],
                "moodle": [f"Participant {id}", name, student, status, "", MAXIMUM, modified, "-"],
                "blackboard": [last, first, id, ""],
            }[lms]
        )
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(rows)
    return text.getvalue()


def _status(at, extension, is_draft):
    def in_words(hours):
        return f"{clock(hours):%A, %d %B %Y, %I:%M %p}"

    said = ["Draft (not submitted)" if is_draft else "Submitted for grading"]
    if at is None:
        said = ["No submission"]
    elif at > (extension or 0):
        said.append(f"{at - (extension or 0)} hours late")
    if extension:
        said.append(f"Extension granted until: {in_words(extension)}")
    return " - ".join(said), "-" if at is None else in_words(at)


def policy_text(rules, lms):
    lines = [f'deadline = "{DEADLINE}"', 'time_zone = "America/New_York"', "lms_deducts = false"]
    lines += (
        ["percent = 20"] if rules.policy == "once" else ["percent_per_day = 10", "max_percent = 50"]
    )
    for table, times in (("extensions", rules.extensions), ("submitted", rules.submitted)):
        lines += [
            f"[{table}]",
            *(f'{listed_as(lms, who)} = "{clock(at)}"' for who, at, *_ in times),
        ]
    return "\n".join(lines)


def uploaded(lms, path):
    """The grades that an import would take."""
    rows = list(csv.reader(io.StringIO(path.read_text(encoding="utf-8-sig"))))
    column = next(n for n, title in enumerate(rows[0]) if title.startswith(COLUMNS[lms]))
    return {s: row[column] for s in STUDENTS for row in rows if s in row and row[column]}
