"""Filling one column of the instructor's own sheet, and leaving every other cell as it was."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from decimal import Decimal

from grader.classroom.lms import SYSTEMS
from grader.classroom.lms.interface import Person, Roster
from grader.classroom.scores import Grade
from grader.render.points import points_text
from grader.tables import fold
from grader.tables.sheet import find_column

_NUMBER = re.compile(r"\d+([.,]\d+)?")
_THOUSANDS = re.compile(r"\d{1,3}(,\d{3}\.|[.\s]\d{3},)\d\d")  # 1,000.00
_EXCUSED = ("ex", "excused")


@dataclass(frozen=True)
class GradeColumn:
    """`maximum` is the points possible, where the sheet states them."""

    index: int
    title: str
    maximum: float | None
    decimal_comma: bool


@dataclass(frozen=True)
class Export:
    """The filled sheet. `held` are the students whose cell was left alone, each with the reason.

    `replaced` are those whose cell held another mark, each with that mark.
    """

    data: bytes
    column: GradeColumn
    filled: int
    replaced: list[tuple[Grade, str]]
    held: list[tuple[Grade, str]]


def find_grade_column(roster: Roster, name: str) -> GradeColumn:
    sheet = roster.table.sheet
    sheet.to_bytes([])  # a workbook is refused now, before any grading
    if roster.table.header < 0:
        raise ValueError(f"{sheet.name} has no header row, so it has no column {name!r}.")
    header = sheet.rows[roster.table.header]
    shortened = ([lms.assignment_name(title) for title in header] for lms in SYSTEMS)
    titles = next((each for each in shortened if fold(name) in map(fold, each)), header)
    index = find_column(titles, name, sheet.name)
    title = header[index].strip()
    if index in roster.fixed:
        raise ValueError(f"{title!r} says who each student is. Name the column for the marks.")
    maximum = _maximum(roster.lms.maximum(roster, index), title)
    return GradeColumn(index, title, maximum or None, _uses_decimal_comma(roster))


def _maximum(stated: str, title: str) -> float | None:
    """A maximum that cannot be read is refused, for the marks would go in on the wrong scale."""
    if _THOUSANDS.fullmatch(stated):
        return float(re.sub(r"\D", "", stated)) / 100
    if stated and not _NUMBER.fullmatch(stated):
        raise ValueError(f"The maximum for {title!r} is {stated!r}. Make it a plain number.")
    return float(_value(stated)) if stated else None


def _uses_decimal_comma(roster: Roster) -> bool:
    """As the sheet's own numbers do; with none to go by, semicolons imply decimal commas."""
    marks = [
        match[1][0]
        for row in roster.table.sheet.rows[roster.table.header + 1 :]
        for index, cell in enumerate(row)
        if index not in roster.fixed and (match := re.fullmatch(r"\d+([.,]\d\d?)", cell.strip()))
    ]
    return marks.count(",") > marks.count(".") if marks else roster.table.sheet.delimiter == ";"


def fill_column(roster: Roster, column: GradeColumn, grades: Mapping[Person, Grade]) -> Export:
    """Only final marks are written. Any other student's cell keeps what it had."""
    rows = [list(row) for row in roster.table.sheet.rows]
    filled, replaced, held = 0, [], []
    for person, grade in grades.items():
        before = roster.table.cell(person.rows[0], column.index)
        if reason := _reason_to_hold(grade, before):
            held.append((grade, reason + (f'; the sheet keeps its "{before}"' if before else "")))
            continue
        mark = _as_written(grade, column)
        for row in (rows[index] for index in person.rows):
            row += [""] * (column.index + 1 - len(row))
            row[column.index] = mark
        filled += 1
        if _NUMBER.fullmatch(before) and _value(before) != _value(mark):
            replaced.append((grade, before))
    return Export(roster.table.sheet.to_bytes(rows), column, filled, replaced, held)


def _reason_to_hold(grade: Grade, before: str) -> str:
    if fold(before) in _EXCUSED:
        return "excused"
    if grade.final:
        return ""
    reasons = {"graded": "with written answers to mark", "review": "in review"}
    return reasons.get(grade.status, grade.status)


def _as_written(grade: Grade, column: GradeColumn) -> str:
    text = points_text(grade.scaled(column.maximum))
    return text.replace(".", ",") if column.decimal_comma else text


def _value(text: str) -> Decimal:
    return Decimal(text.replace(",", "."))
