"""The grades that the first release wrote into a sheet. It kept no record of them but the sheet."""

import csv
from contextlib import suppress
from pathlib import Path

from grader.apps.page.points import points_text
from grader.classroom.export.upload import read_maximum
from grader.classroom.folder.manifest import GRADES, UPLOAD
from grader.classroom.record.results import stream_results
from grader.classroom.roster import read_roster


def exported_by_first_release(out: Path) -> dict[str, list[str]]:
    """A cell is ours if it holds the student's final score, since the others were only copied.

    The column is the one with the most such cells. A damaged file vouches for nothing.
    """
    try:
        sheet = read_roster(out / UPLOAD)
        students = {each.roster_id: each.student for each in stream_results(out)[1]}
        with (out / GRADES).open(encoding="utf-8-sig", newline="") as file:
            final = [
                (students[person.id], person.rows[0], float(row["score"]), float(row["out_of"]))
                for row in csv.DictReader(file)
                if (row["status"], row["pending"]) == ("graded", "0") and row["student"] in students
                for person in sheet.with_id(row["student"])
            ]
    except (OSError, ValueError, LookupError, TypeError, csv.Error):
        return {}
    best: dict[str, list[str]] = {}
    for column in sorted(set(range(len(sheet.table.names))) - sheet.fixed):
        try:
            maximum = read_maximum(sheet, column)
        except ValueError:  # such as a column that the LMS takes no grades from
            continue
        ours = {}
        for student, row, score, out_of in final:
            with suppress(ValueError):
                cell = _number(sheet.table.cell(row, column))
                if abs(cell - score * (maximum or out_of) / out_of) < 0.0051:
                    ours[student] = [points_text(cell)]
        best = max(best, ours, key=len)
    return best


def _number(text: str) -> float:
    return float(text.replace(",", "."))
