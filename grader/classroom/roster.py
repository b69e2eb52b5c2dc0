"""Who is in the class, from a plain roster or from an LMS's exported sheet."""

import re
from dataclasses import replace
from pathlib import Path

from grader.classroom.lms import NO_LMS, SYSTEMS
from grader.classroom.lms.interface import Lms, Person, Roster, RosterTable
from grader.files.errors import UserError
from grader.files.tables import Sheet, read_sheet
from grader.marking.names import normalize_name

# Headers, without case or spaces. Of the ids, the earliest that a sheet has names its students.
_IDS = (
    *("id", "studentid", "identifier", "username", "userid", "login", "loginid", "netid"),
    *("idnumber", "studentnumber", "sisuserid", "sisloginid", "integrationid"),
    *("student", "email", "emailaddress"),
    *(header for lms in SYSTEMS for header in lms.id_headers),
)
_NAMES = ("name", "fullname", "studentname", "student")
_FIRST, _LAST = ("firstname", "givenname"), ("lastname", "surname", "familyname")
_KNOWN = {*_IDS, *_NAMES, *_FIRST, *_LAST, "section"}

_MARK = re.compile(r"-?\d{0,3}([.,]\d+)?\s?%?")
# What an instructor adds below the students.
_SUMMARY = re.compile(
    r"((grand|class|sub) ?)?(totals?|average|mean|median)( students| score| points)?"
    r"([\s:=(][\s\d:=().,]*)?|points possible",
    re.IGNORECASE,
)
# pandas saves a column of ids that has a gap in it as 4821.0.
_WHOLE = re.compile(r"^(\d+)\.0$")


def read_roster(path: Path) -> Roster:
    table = _table(read_sheet(path))
    lms, students = _students(table)
    columns = _identity_columns(table, list(students), lms)
    if not columns:
        raise UserError(f"{table.sheet.name} lists no students. Give it a column headed id.")
    people: dict[tuple[str, ...], Person] = {}
    for row, own_id in students.items():
        identities = [as_id(table.cell(row, column), lms) for column in columns]
        name = f"{table.under(row, *_FIRST)} {table.under(row, *_LAST)}".strip()
        name = name or table.under(row, *_NAMES)
        if not name and lms.name_column in columns:
            name = table.cell(row, lms.name_column)
        flipped = " ".join(reversed(name.split(", ")))
        known = tuple(dict.fromkeys(filter(None, [*identities, name, flipped])))
        if known:
            # A student in two sections may have two rows; but two students may have one name.
            is_id = known[0] != name and " " not in known[0]
            key = known if is_id else (*known, str(row))
            rows_above = people[key].rows if key in people else ()
            people[key] = Person(own_id or known[0], name, known, (*rows_above, row))
    fixed = {columns[0], *(index for index, name in enumerate(table.names) if name in _KNOWN)}
    return Roster(table, lms, frozenset(fixed), tuple(people.values()))


def as_id(cell: str, lms: Lms) -> str:
    return _WHOLE.sub(r"\1", cell.removeprefix(lms.id_prefix))


def _table(sheet: Sheet) -> RosterTable:
    header = _header_row(sheet)
    names = [normalize_name(cell) for cell in sheet.rows[header]] if header >= 0 else []
    body = [
        index
        for index, row in enumerate(sheet.rows)
        if index > header and any(cells := [normalize_name(c) for c in row]) and cells != names
    ]
    return RosterTable(sheet, header, names, body)


def _students(table: RosterTable) -> tuple[Lms, dict[int, str]]:
    rows = [row for row in table.body if not _is_summary(table.sheet.rows[row])]
    table = replace(table, body=rows)
    for lms in SYSTEMS:
        if (students := lms.students(table)) is not None:
            return lms, students
    return NO_LMS, dict.fromkeys(rows, "")


def _is_summary(row: list[str]) -> bool:
    """A word such as Total, with only figures after it. A student called Mean has more."""
    first, *rest = filter(None, map(str.strip, row))
    figures = (cell.startswith("=") or not any(map(str.isalpha, cell)) for cell in rest)
    return bool(_SUMMARY.fullmatch(first)) and all(figures)


def _header_row(sheet: Sheet) -> int:
    known = [sum(normalize_name(cell) in _KNOWN for cell in row) for row in sheet.top]
    if max(known, default=0):
        return known.index(max(known))
    first = sheet.find_header()
    # A bare list has no header: it starts with an id or an address.
    starts_with = next(cell for cell in sheet.rows[first] if cell.strip())
    return -1 if re.search(r"[\d@]", starts_with) and not first else first


def _identity_columns(table: RosterTable, rows: list[int], lms: Lms) -> list[int]:
    """The columns that name a student, the best id first."""
    names, width = table.names, max((len(table.sheet.rows[row]) for row in rows), default=0)
    values = [[text for row in rows if (text := table.cell(row, c))] for c in range(width)]
    headed = [
        names.index(name) for name in dict.fromkeys(lms.id_headers + _IDS) if name in names[:width]
    ]
    named = [names.index(name) for name in _NAMES + _LAST if name in names[:width]]
    known = {text for column in headed + named for text in values[column]}
    unheaded = [
        column
        for column, texts in enumerate(values)
        if not lms.fixed_headers
        and (column >= len(names) or names[column] not in _KNOWN)
        and len(set(texts)) * 10 > len(rows) * 9
        and 2 * len(known.intersection(texts)) <= len(texts)  # or it lists each student's partner
        and not (all(map(_MARK.fullmatch, texts)) and (headed or column))
    ]
    unheaded.sort(key=lambda column: not any(re.search(r"[\d@]", text) for text in values[column]))
    return [column for column in [*headed, *unheaded] or named if values[column]]
