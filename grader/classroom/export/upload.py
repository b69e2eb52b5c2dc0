"""Filling one column of the instructor's own sheet, so that an import changes nothing else."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from decimal import Decimal

from grader.apps.page.points import points_text
from grader.classroom.grading.scores import Grade
from grader.classroom.lms import SYSTEMS
from grader.classroom.lms.interface import Person, Roster
from grader.classroom.lms.maximum import read_maximum, uses_decimal_comma
from grader.files.errors import UserError
from grader.files.tables import fold
from grader.files.tables.sheet import find_column

_NUMBER = re.compile(r"\d+([.,]\d+)?")
_EXCUSED = ("ex", "excused", "exempt")
_SUBMITTED = ("needs grading", "needs marking")
_NO_GRADE = ("", "-", "--", "in progress", "ungraded", *_SUBMITTED)


@dataclass(frozen=True)
class GradeColumn:
    """`maximum` is the points possible, where the sheet states them."""

    index: int
    title: str
    maximum: float | None
    decimal_comma: bool
    excused: frozenset[Person]
    is_capped: bool

    def caps(self, grade: Grade) -> bool:
        """Whether extra credit has taken this grade past what the LMS will import."""
        return self.is_capped and (grade.score or 0) > grade.out_of

    def value(self, grade: Grade) -> float:
        return self.maximum if self.maximum and self.caps(grade) else grade.scaled(self.maximum)


@dataclass(frozen=True)
class Export:
    """The filled sheet. `held` are the students whose cell was left alone, each with the reason.

    `replaced` are those whose cell held another grade, each with that grade. `not_ours` are
    those whose cell holds a grade that we did not put there, and that it keeps.
    """

    data: bytes
    column: GradeColumn
    filled: int
    replaced: list[tuple[Grade, str]]
    held: list[tuple[Grade, str]]
    not_ours: list[tuple[Grade, str]]


def find_grade_column(roster: Roster, name: str) -> GradeColumn:
    sheet = roster.table.sheet
    sheet.to_bytes([])  # a workbook is refused now, before any grading
    if roster.table.header < 0:
        raise UserError(f"{sheet.name} has no header row, so it has no column {name!r}.")
    header = roster.table.titles
    shortened = ([lms.assignment_name(title) for title in header] for lms in SYSTEMS)
    titles = next((each for each in shortened if fold(name) in map(fold, each)), header)
    index = find_column(titles, name, sheet.name)
    title = header[index]
    if index in roster.fixed:
        raise UserError(f"{title!r} says who each student is. Name the column for the grades.")
    decimal_comma, maximum = uses_decimal_comma(roster), read_maximum(roster, index)
    excused = (p for p in roster.people if fold(roster.table.cell(p.rows[0], index)) in _EXCUSED)
    is_capped = bool(maximum) and roster.lms.caps_grades
    return GradeColumn(index, title, maximum, decimal_comma, frozenset(excused), is_capped)


def fill_column(
    roster: Roster,
    column: GradeColumn,
    grades: Mapping[Person, Grade],
    exported: dict[str, list[str]],
    overwrite: bool,
) -> Export:
    """Only final grades are written. Any other student's cell keeps what it had.

    `exported` says which grades are ours to replace, and is brought up to date.
    """
    rows = [list(row) for row in roster.table.sheet.rows]
    filled, replaced, held, not_ours = [], [], [], []
    for person, grade in grades.items():
        before = roster.table.cell(person.rows[0], column.index)
        if reason := _reason_to_hold(grade, person, roster, column):
            held.append((grade, reason + (f'; the sheet keeps its "{before}"' if before else "")))
            continue
        text, ours = _as_written(grade, column), exported.get(grade.student, [])
        old, new = _plain(before), _plain(text)
        if old in ours:  # the sheet has moved past the earlier ones
            ours = ours[ours.index(old) :]
        if old not in (*_NO_GRADE, new):
            if old not in ours and not overwrite:
                not_ours.append((grade, f'The sheet keeps its "{before}". Our grade is {text}.'))
                continue
            replaced.append((grade, before))
        exported[grade.student] = [new] if old == new else list(dict.fromkeys([*ours, new]))
        for row in (rows[index] for index in person.rows):
            row += [""] * (column.index + 1 - len(row))
            row[column.index] = text
        filled.append(person)
    sheet = roster.table.sheet
    quoted = roster.lms.quotes_values and sheet.delimiter == ","
    data = sheet.to_bytes(_to_import(rows, roster, column, filled), quoted=quoted)
    return Export(data, column, len(filled), replaced, held, not_ours)


def _to_import(
    rows: list[list[str]], roster: Roster, column: GradeColumn, filled: list[Person]
) -> list[list[str]]:
    """Only the cells that we filled in, since any other could undo a grade entered meanwhile."""
    grades = set(roster.lms.grade_columns(roster))
    if not grades:
        return rows
    first = min(person.rows[0] for person in roster.people)
    students = {row for person in filled for row in person.rows}
    kept = [c for c in range(len(roster.table.names)) if c == column.index or c not in grades]
    return [
        [rows[index][c] if c < len(rows[index]) else "" for c in kept]
        for index in [*range(roster.table.header, first), *sorted(students)]
    ]


def _reason_to_hold(grade: Grade, person: Person, roster: Roster, column: GradeColumn) -> str:
    if person in column.excused:
        return "excused"
    has_work = fold(roster.table.cell(person.rows[0], column.index)) in _SUBMITTED
    if has_work and not (grade.score or grade.who.senders or grade.paper.piece):
        return "with work that is in no download so far"
    if grade.final and roster.standing(person).locked:
        return f"locked in {roster.lms.name}"
    if grade.final:
        return ""
    reasons = {"graded": "with written answers to grade", "review": "in review"}
    return reasons.get(grade.status, grade.status)


def _as_written(grade: Grade, column: GradeColumn) -> str:
    text = points_text(column.value(grade))
    return text.replace(".", ",") if column.decimal_comma else text


def _plain(cell: str) -> str:
    """The same for 7.5 and 7,50."""
    is_number = _NUMBER.fullmatch(cell)
    return f"{Decimal(cell.replace(',', '.')).normalize():f}" if is_number else fold(cell)
