"""grades.csv: a row for each student."""

import csv
import io
import re
from collections.abc import Iterable

from grader.apps.page.points import points_text
from grader.classroom.export.printable import printable
from grader.classroom.folder.manifest import HEADER
from grader.classroom.grading.scores import Grade

MAX_NOTES = 2_000  # characters; the report has them whole
# Where commas are decimal, Excel starts a new cell at every semicolon, whatever the quotes say.
_FORMULA = re.compile(r"(^|;)(?=[\s\"]*[=+@-])")


def grades_csv(grades: list[Grade], questions: list[str]) -> bytes:
    rows = [[*HEADER, *questions, "name", "section"]]
    for grade in grades:
        notes = " ".join(" ".join([*grade.problems, *grade.notes]).split())[:MAX_NOTES]
        marks = [""] * len(questions)
        if grade.score is not None and grade.questions:
            marks = [_number(each.score if each.parts else None) for each in grade.questions]
        totals = map(_number, (grade.score, grade.out_of, grade.pending))
        first = [as_text(grade.student), grade.status, *totals, as_text(notes)]
        rows.append([*first, *marks, as_text(grade.who.name), as_text(grade.who.section)])
    return csv_bytes(rows)


def csv_bytes(rows: Iterable[list[str]]) -> bytes:
    text = io.StringIO()
    csv.writer(text).writerows(rows)
    # Excel needs the byte order mark to read anything but ASCII; other programs do better without.
    return text.getvalue().encode("utf-8" if text.getvalue().isascii() else "utf-8-sig", "replace")


def _number(value: float | None) -> str:
    return "" if value is None else points_text(value)


def as_text(text: str) -> str:
    """A leading apostrophe keeps a spreadsheet from running text as a formula."""
    return _FORMULA.sub(r"\1'", printable(text))
