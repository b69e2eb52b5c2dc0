"""Who is in the class, from a plain roster or from an LMS's exported sheet."""

import re
from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from grader.classroom.submissions.lms import System
from grader.marking.names import normalize_name
from grader.tables import Sheet, fold, read_sheet

# Headers, without case or spaces. Of the ids, the earliest that a sheet has names its students.
_IDS = (
    *("id", "studentid", "identifier", "username", "userid", "login", "loginid", "netid"),
    *("idnumber", "studentnumber", "sisuserid", "sisloginid", "integrationid"),
    *("student", "email", "emailaddress"),
)
_NAMES = ("name", "fullname", "studentname", "student")
_FIRST, _LAST = ("firstname", "givenname"), ("lastname", "surname", "familyname")
_KNOWN = {*_IDS, *_NAMES, *_FIRST, *_LAST, "section"}

_MARK = re.compile(r"-?\d{0,3}([.,]\d+)?\s?%?")
# pandas saves a column of ids that has a gap in it as 4821.0.
_WHOLE = re.compile(r"^(\d+)\.0$")
# "Participant 123", in any language.
_PARTICIPANT = re.compile(r"(?P<word>[^\d@]{2,}?)\s*(?P<id>\d+)")


@dataclass(frozen=True)
class Person:
    """`rows` index the sheet's rows. `identities` are all the ways in which it names the person."""

    id: str
    name: str
    identities: tuple[str, ...]
    rows: tuple[int, ...]


@dataclass(frozen=True)
class Roster:
    """`header` is the header's row, or -1. `fixed` are the columns that say who a row is."""

    sheet: Sheet
    system: System
    header: int
    id_column: int
    fixed: frozenset[int]
    people: tuple[Person, ...]

    def cell(self, row: int, column: int) -> str:
        return _cell(self.sheet.rows[row], column)

    def find(self, text: str, *, exactly: bool = False) -> list[Person]:
        """Everyone whom this text names in any identity column."""
        people = self._index.get(fold(text), [])
        return [each for each in people if text in each.identities] if exactly else people

    @cached_property
    def _index(self) -> dict[str, list[Person]]:
        index = defaultdict(list)
        for person in self.people:
            for key in {fold(identity) for identity in person.identities}:
                index[key].append(person)
        return dict(index)


def read_roster(path: Path) -> Roster:
    sheet = read_sheet(path)
    header = _header_row(sheet)
    names = [normalize_name(cell) for cell in sheet.rows[header]] if header >= 0 else []
    body = {
        index: row
        for index, row in enumerate(sheet.rows)
        if index > header and any(map(str.strip, row)) and [normalize_name(c) for c in row] != names
    }
    is_canvas = "id" in names and any(name.startswith("sis") for name in names)
    is_canvas |= names[:2] == ["student", "id"] or names[:3] == ["lastname", "firstname", "id"]
    if is_canvas:  # its rows for points possible and manual posting have no id
        body = {index: row for index, row in body.items() if _cell(row, names.index("id"))}
    identifier = names.index("identifier") if "identifier" in names else 0
    participants = [] if is_canvas else _participants(names, body, identifier)
    body = {index: body[index] for index in participants} or body
    rows = list(body.values())
    columns = _identity_columns(names, rows, only_known=is_canvas)
    if not rows or not columns:
        raise ValueError(f"{sheet.name} lists no students. Give it a column headed id.")
    system: System = "Canvas" if is_canvas else "Moodle" if participants else ""
    id_column = identifier if system == "Moodle" else columns[0]
    people: dict[tuple[str, ...], Person] = {}
    for index, row in body.items():
        identities = [_WHOLE.sub(r"\1", _cell(row, column)) for column in (id_column, *columns)]
        if system == "Moodle":
            identities[0] = re.sub(r"\D", "", identities[0])
        name = _name(names, row)
        if system == "Moodle" and not name and 1 in columns:
            name = _cell(row, 1)
        flipped = " ".join(reversed(name.split(", ")))
        known = tuple(dict.fromkeys(filter(None, [*identities, name, flipped])))
        if known:
            # A student in two sections may have two rows; but two students may have one name.
            is_id = known[0] != name and " " not in known[0]
            key = known if is_id else (*known, str(index))
            earlier = people[key].rows if key in people else ()
            people[key] = Person(known[0], name, known, (*earlier, index))
    fixed = {id_column, *(index for index, name in enumerate(names) if name in _KNOWN)}
    return Roster(sheet, system, header, id_column, frozenset(fixed), tuple(people.values()))


def _cell(row: list[str], column: int) -> str:
    return row[column].strip() if column < len(row) else ""


def _header_row(sheet: Sheet) -> int:
    known = [sum(normalize_name(cell) in _KNOWN for cell in row) for row in sheet.top]
    if max(known, default=0):
        return known.index(max(known))
    first = sheet.find_header()
    # A bare list has no header: it starts with an id or an address.
    starts_with = next(cell for cell in sheet.rows[first] if cell.strip())
    return -1 if re.search(r"[\d@]", starts_with) and not first else first


def _identity_columns(names: list[str], rows: list[list[str]], *, only_known: bool) -> list[int]:
    """The columns that name a student, the best id first."""
    width = max(map(len, rows), default=0)
    values = [[text for row in rows if (text := _cell(row, c))] for c in range(width)]
    headed = [names.index(name) for name in _IDS if name in names[:width]]
    others = [
        column
        for column, texts in enumerate(values)
        if not only_known
        and (column >= len(names) or names[column] not in _KNOWN)
        and len(set(texts)) * 10 > len(rows) * 9
        and not (all(map(_MARK.fullmatch, texts)) and (headed or column))
    ]
    others.sort(key=lambda column: not any(re.search(r"[\d@]", text) for text in values[column]))
    named = [names.index(name) for name in _NAMES + _LAST if name in names[:width]]
    return [column for column in [*headed, *others] or named if values[column]]


def _participants(names: list[str], body: dict[int, list[str]], column: int) -> list[int]:
    """The students' rows, if this is Moodle's worksheet. Its headers are translated, not its shape.

    A row that the instructor added, such as a total, is nobody's.
    """
    matches = {i: m for i, row in body.items() if (m := _PARTICIPANT.fullmatch(_cell(row, column)))}
    words = {match["word"] for match in matches.values()}
    if len(words) != 1 or 2 * len(matches) < len(body):
        return []
    (word,) = words
    if "identifier" in names and word.lower() == "participant":
        return list(matches)
    # Unlike the letters before an ordinary id, such as s1234, this is a whole word.
    is_word = len(word) > 7 or not word.isascii() or " " in next(iter(matches.values()))[0]
    has_maximum = maximum_column([body[index] for index in matches]) is not None
    others_have_no_id = not any(re.search(r"\d", _cell(body[i], 0)) for i in body.keys() - matches)
    is_moodle = is_word and has_maximum and others_have_no_id and names[:1] != ["student"]
    return list(matches) if is_moodle else []


def maximum_column(rows: list[list[str]]) -> int | None:
    """Where a Moodle worksheet gives the maximum grade, which is the same number in every row."""
    for column in range(len(rows[0]) - 1, 1, -1):
        texts = {_cell(row, column) for row in rows}
        if len(texts) == 1 and re.fullmatch(r"\d+([.,]\d+)?", texts.pop()):
            return column
    return None


def _name(names: list[str], row: list[str]) -> str:
    def first_of(headers: tuple[str, ...]) -> str:
        return next((_cell(row, names.index(each)) for each in headers if each in names), "")

    return f"{first_of(_FIRST)} {first_of(_LAST)}".strip() or first_of(_NAMES)
