"""Who is in the class, from a plain roster or from an LMS's exported sheet."""

import re
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from grader.classroom.lms import NO_LMS, SYSTEMS
from grader.classroom.lms.interface import FileLabel, Lms, Person, Roster, RosterTable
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
# pandas saves a column of ids that has a gap in it as 4821.0. '0041 and ="0041" guard their zeros.
_WHOLE = re.compile(r"""^(?:'|=")?(\d+)(?:\.0|")?$""")
# What a spreadsheet makes of an id that it takes for a number, a date or a formula.
_DAMAGE = {
    r"\d([.,]\d+e\+?|e\+)(0?[6-9]|[1-9]\d)": "scientific notation, which loses its last digits",
    r"\d{1,3}(,\d{3})+": "a number with thousands separators",
    r"\d\d?-(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)": "a date",
    r"#{3,}|#(name\?|ref!|value!|num!)": "an error",
}
_REMEDY = (
    "Download the sheet again, and use it without saving it in a spreadsheet. To edit it, import "
    "its ID columns as text."
)
_TIME = re.compile(r".*\d:\d\d.*|\d{1,4}[-/.]\d\d?[-/.]\d{2,4}")


def read_roster(path: Path) -> Roster:
    return roster_of(read_sheet(path))


def roster_of(sheet: Sheet) -> Roster:
    table = _table(sheet)
    lms, students = _students(table)
    english = lms.translated(replace(table, body=list(students)))
    table = replace(table, names=[english.get(c, name) for c, name in enumerate(table.names)])
    columns = _identity_columns(table, list(students), lms)
    if not columns:
        raise UserError(f"{table.sheet.name} lists no students. Give it a column headed id.")
    _refuse_damage(replace(table, body=list(students)), columns, lms)
    owners: dict[str, Person] = {}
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
            first = owners.setdefault(people[key].id, people[key]) if is_id or own_id else None
            if first and first.identities != known:
                raise UserError(
                    f'{sheet.name}, rows {first.rows[0] + 1} and {row + 1}: the ID "{first.id}" is '
                    f"given to two students. Give each their own. If a spreadsheet has rounded "
                    "the IDs, download the sheet again."
                )
    fixed = {columns[0], *(index for index, name in enumerate(table.names) if name in _KNOWN)}
    return Roster(table, lms, frozenset(fixed), tuple(people.values()))


def as_id(cell: str, lms: Lms) -> str:
    return _WHOLE.sub(r"\1", cell.removeprefix(lms.id_prefix))


def refuse_lost_zeros(roster: Roster, labels: Iterable[FileLabel]) -> None:
    """Only a download shows that 4217 was 004217. One file may just be misnamed by its student."""
    if any(text.startswith("0") for person in roster.people for text in person.identities):
        return
    ids = {text for label in labels for text in label.ids or (label.student,)}
    lost = sorted(
        text for text in ids if re.match(r"0\d+$", text) and roster.find(text.lstrip("0"))
    )
    if len(lost) > 1:
        raise UserError(
            f"{roster.table.sheet.name} has lost the zeros at the start of its IDs: it has "
            f'"{lost[0].lstrip("0")}" where the submissions have "{lost[0]}". {_REMEDY}'
        )


def _refuse_damage(table: RosterTable, columns: list[int], lms: Lms) -> None:
    """Ids that a spreadsheet has rewritten could merge students, and no LMS would know them."""
    # A column of damaged ids may no longer be varied enough to be taken for one.
    others = [c for c in range(len(table.names)) if c not in columns and not lms.fixed_headers]
    for column in columns + others:
        ids = [as_id(text, lms) for text in table.column(column)]
        for pattern, what in list(_DAMAGE.items())[: None if column in columns else 1]:
            damaged = re.compile(pattern, re.IGNORECASE).fullmatch
            for row, text in zip(table.body, ids, strict=True):
                if damaged(text):
                    raise UserError(
                        f"{table.sheet.name}, row {row + 1}: a spreadsheet has turned an ID into "
                        f'{what}: "{text}". {_REMEDY}'
                    )
        long = [text for text in ids if text.isdigit() and len(text) > 15]
        if len(long) > 1 and not any(text[15:].strip("0") for text in long):
            raise UserError(
                f"{table.sheet.name}: a spreadsheet has rounded long IDs to 15 digits, as in "
                f'"{long[0]}". {_REMEDY}'
            )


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
        and not any(map(_TIME.fullmatch, texts))
        and not (all(map(_MARK.fullmatch, texts)) and (headed or column))
    ]
    unheaded.sort(key=lambda column: not any(re.search(r"[\d@]", text) for text in values[column]))
    return [column for column in [*headed, *unheaded] or named if values[column]]
