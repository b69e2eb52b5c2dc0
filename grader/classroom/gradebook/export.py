"""Filling one column of the instructor's own sheet, and leaving every other cell as it was."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from decimal import Decimal

from grader.classroom.gradebook.roster import Person, Roster, maximum_column
from grader.classroom.scores import Grade
from grader.marking.parts import fixed
from grader.tables import fold
from grader.tables.sheet import find_column

_NUMBER = re.compile(r"\d+([.,]\d+)?")
_THOUSANDS = re.compile(r"\d{1,3}(,\d{3}\.|[.\s]\d{3},)\d\d")  # 1,000.00
_CANVAS_ID = re.compile(r"\s*\(\d+\)\s*$")  # Homework 1 (20417)
_BLACKBOARD = re.compile(r"\s*\[Total Pts: (?P<points>[\d.,]+)[^]]*\].*")  # HW [Total Pts: 10] |7
_EXCUSED = ("ex", "excused")


@dataclass(frozen=True)
class Column:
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
    column: Column
    filled: int
    replaced: list[tuple[Grade, str]]
    held: list[tuple[Grade, str]]


def find_grade_column(roster: Roster, name: str) -> Column:
    sheet = roster.sheet
    sheet.to_bytes([])  # a workbook is refused now, before any grading
    if roster.header < 0:
        raise ValueError(f"{sheet.name} has no header row, so it has no column {name!r}.")
    header = sheet.rows[roster.header]
    short = [_BLACKBOARD.sub("", _CANVAS_ID.sub("", title)) for title in header]
    index = find_column(short if fold(name) in map(fold, short) else header, name, sheet.name)
    title = header[index].strip()
    if index in roster.fixed:
        raise ValueError(f"{title!r} says who each student is. Name the column for the marks.")
    maximum = _maximum(_stated_maximum(roster, index, title), title)
    return Column(index, title, maximum or None, _uses_decimal_comma(roster))


def _maximum(stated: str, title: str) -> float | None:
    """A maximum that cannot be read is refused, for the marks would go in on the wrong scale."""
    if _THOUSANDS.fullmatch(stated):
        return float(re.sub(r"\D", "", stated)) / 100
    if stated and not _NUMBER.fullmatch(stated):
        raise ValueError(f"The maximum for {title!r} is {stated!r}. Make it a plain number.")
    return float(_value(stated)) if stated else None


def _stated_maximum(roster: Roster, index: int, title: str) -> str:
    if roster.system == "Moodle":
        return _moodle_maximum(roster, index, title)
    students = {row for person in roster.people for row in person.rows}
    below = range(roster.header + 1, min(students) if roster.system == "Canvas" else 0)
    stated = [roster.cell(row, index) for row in below]
    if "(read only)" in map(fold, stated):
        raise ValueError(f"Canvas works out {title!r} itself. Name an assignment's column.")
    blackboard = _BLACKBOARD.search(title)
    with_digits = (text for text in stated if re.search(r"\d", text))  # not "Manual Posting"
    return next(with_digits, blackboard["points"] if blackboard else "")


def _moodle_maximum(roster: Roster, index: int, title: str) -> str:
    rows = [roster.sheet.rows[person.rows[0]] for person in roster.people]
    names = [fold(name) for name in roster.sheet.rows[roster.header]]
    if "grade" in names and "maximum grade" in names:
        grade, maximum = names.index("grade"), names.index("maximum grade")
    else:  # the grade stands just before its maximum, whatever the language calls them
        maximum = maximum_column(rows) or index + 1
        grade = maximum - 1
    if index != grade:
        right = roster.cell(roster.header, grade)
        raise ValueError(f"Moodle reads marks from the column {right!r}, not {title!r}.")
    stated = {roster.cell(person.rows[0], maximum) for person in roster.people}
    if len(stated) > 1 or not re.match(r"\d", min(stated)):
        raise ValueError(
            f"{roster.sheet.name} does not give every student one maximum for {title!r}. Set the "
            "assignment to be graded in points, and download the worksheet again."
        )
    return stated.pop()


def _uses_decimal_comma(roster: Roster) -> bool:
    """As the sheet's own numbers do; with none to go by, semicolons imply decimal commas."""
    marks = [
        match[1][0]
        for row in roster.sheet.rows[roster.header + 1 :]
        for index, cell in enumerate(row)
        if index not in roster.fixed and (match := re.fullmatch(r"\d+([.,]\d\d?)", cell.strip()))
    ]
    return marks.count(",") > marks.count(".") if marks else roster.sheet.delimiter == ";"


def fill_column(roster: Roster, column: Column, grades: Mapping[Person, Grade]) -> Export:
    """Only final marks are written. Any other student's cell keeps what it had."""
    rows = [list(row) for row in roster.sheet.rows]
    filled, replaced, held = 0, [], []
    for person, grade in grades.items():
        before = roster.cell(person.rows[0], column.index)
        if reason := _reason_to_hold(grade, before):
            held.append((grade, reason + (f'; the sheet keeps its "{before}"' if before else "")))
            continue
        mark = _spelt(grade, column)
        for row in (rows[index] for index in person.rows):
            row += [""] * (column.index + 1 - len(row))
            row[column.index] = mark
        filled += 1
        if _NUMBER.fullmatch(before) and _value(before) != _value(mark):
            replaced.append((grade, before))
    return Export(roster.sheet.to_bytes(rows), column, filled, replaced, held)


def _reason_to_hold(grade: Grade, before: str) -> str:
    if fold(before) in _EXCUSED:
        return "excused"
    if grade.final:
        return ""
    reasons = {"graded": "with written answers to mark", "review": "in review"}
    return reasons.get(grade.status, grade.status)


def _spelt(grade: Grade, column: Column) -> str:
    assert grade.score is not None
    scale = column.maximum / grade.out_of if column.maximum else 1
    text = plain_number(grade.score * scale)
    return text.replace(".", ",") if column.decimal_comma else text


def plain_number(value: float, decimals: int = 2) -> str:
    """Rounded as by hand, without trailing zeros."""
    return fixed(value, decimals, commas=False).rstrip("0").rstrip(".")


def _value(text: str) -> Decimal:
    return Decimal(text.replace(",", "."))
