"""What an LMS declares: its file names, its sheet and its feedback, and the types that they use."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import product
from typing import Protocol

from grader.classroom.lms.times import read_time
from grader.files.tables import Sheet, fold
from grader.files.tables.columns import is_blank

_DEADLINE = re.compile(r"(?:new|exten(?:sions?|ded)|due|deadline|date|until|to)+")
_SHORT = re.compile("[a-z]{,3}")
_DATE = re.compile(r"\d[/-]\w|[a-z] \d|\d [a-z]", re.IGNORECASE)
_OUT_OF = re.compile(r"out of (\d[\d.,]*)|[(\[](\d[\d.,]*) ?(?:pts?|points)\b", re.IGNORECASE)


class DownloadedFile(Protocol):
    """`path` runs from the top of the download. `read` raises ValueError if it cannot be read."""

    @property
    def path(self) -> tuple[str, ...]: ...

    def read(self) -> bytes: ...


@dataclass(frozen=True, slots=True)
class FileLabel:
    """Whose one of a download's top-level files or folders is. A group's has a label a member."""

    top: str
    student: str  # the download's id for the student
    file: str = ""  # the name that the student gave a top-level file
    name: str = ""
    ids: tuple[str, ...] = ()  # what to look for in a roster, best first, if not `student`
    group: str = ""
    when: str = ""  # when it was submitted, from `read_time`
    unclear_time: str = ""  # when it was submitted, if that could not be read
    serial: int = 0  # a later upload has a higher one, where the download gives no times
    late: bool = False
    receipt: bool = False  # the LMS's own record of an attempt
    prefix: str = ""  # what the name of the feedback must start with
    feedback_type: str = ""  # ".html", ".ipynb" or ".zip", if the LMS takes the feedback in a zip
    doubt: str = ""  # the id of one that sends the work to review
    notice: str = ""  # for the instructor, once: a cause and its remedy
    absence: str = ""  # why others on the roster may seem to have submitted nothing


@dataclass(frozen=True, slots=True)
class Standing:
    """What a sheet says of a person now. Times are from `read_time`, and the rest is its words."""

    submitted: str = ""  # their latest submission, which an earlier download may not hold
    unclear_time: str = ""  # the same, if it could not be read
    late: bool = False
    due: str = ""  # their own deadline, with any extension
    unclear_due: str = ""  # what may move their deadline, but cannot be used for certain
    draft: bool = False
    odd_status: str = ""  # neither submitted nor a draft
    locked: bool = False  # an import would skip them
    optional: bool = False  # they owe no work


@dataclass(frozen=True, eq=False)
class RosterTable:
    """`header` is the header's row, or -1, and `names` are its cells, without case or spaces.

    A translated sheet has the English names. `body` lists the rows below it that are not empty.
    """

    sheet: Sheet
    header: int
    names: list[str]
    body: list[int]

    def cell(self, row: int, column: int) -> str:
        cells = self.sheet.rows[row]
        return cells[column].strip() if column < len(cells) else ""

    def title(self, column: int) -> str:
        return self.cell(self.header, column)

    @property
    def titles(self) -> list[str]:
        return [self.title(column) for column in range(len(self.names))]

    @cached_property
    def deadline_columns(self) -> list[int]:
        return [c for c, name in enumerate(self.names) if re.search("exten|due|deadline", name)]

    def column(self, column: int) -> list[str]:
        return [self.cell(row, column) for row in self.body]

    def under(self, row: int, *names: str) -> str:
        """The row's cell under the first of these headers that the sheet has."""
        return next((self.cell(row, self.names.index(n)) for n in names if n in self.names), "")


@dataclass(frozen=True)
class Person:
    """`rows` index the sheet's rows. `identities` are all the ways in which it names the person."""

    id: str
    name: str
    identities: tuple[str, ...]
    rows: tuple[int, ...]

    def contradicts(self, name: str) -> bool:
        """Whether a name has no word of this person's, even run together or without accents."""
        words = re.split(r"[\s,-]+", self.name)
        spellings = [_letters(w) for word in words for w in (word, re.sub(r"[^ -~]", "", word))]
        telling = [word for word in spellings if len(word) > 1 or not word.isascii()]  # no initials
        given, apart = _letters(name), [*map(_letters, re.split(r"[\s,_-]+", name))]
        # Where the words are apart, Li is not in Lima.
        is_in = (w in (apart if apart[1:] and _SHORT.fullmatch(w) else given) for w in telling)
        return bool(given and telling) and not any(is_in)


def _letters(text: str) -> str:
    return "".join(filter(str.isalpha, unicodedata.normalize("NFKD", text.casefold())))


def name_words(name: str) -> frozenset[str]:
    """The same for "Doe, Jane" as for "Jane Doe", and whatever punctuation a file name drops."""
    return frozenset(re.sub(r"[^\w\s]", "", re.sub("[,_]", " ", fold(name))).split())


@dataclass(frozen=True)
class Roster:
    """`fixed` are the columns that say who a row is."""

    table: RosterTable
    lms: "Lms"
    fixed: frozenset[int]
    people: tuple[Person, ...]

    @property
    def notes(self) -> list[str]:
        """How the file was read, where that took an assumption."""
        return self.table.sheet.notes

    def standing(self, person: Person, column: int | None = None) -> Standing:
        """`column` is the assignment's, since a sheet may speak of several."""
        return self.lms.standing(self, person, column)

    def find(self, text: str, *, exactly: bool = False) -> list[Person]:
        """Everyone whom this text names in any identity column."""
        people = self._index.get(fold(text), [])
        return [each for each in people if text in each.identities] if exactly else people

    def named(self, name: str) -> list[Person]:
        """Everyone whose name has just these words, in any order."""
        return self._index.get(name_words(name), [])

    def with_id(self, id: str) -> list[Person]:
        return self._index.get(("id", id), [])

    def listed_as(self, header: str, text: str) -> list[Person]:
        """Everyone who has this text in that one identity column."""
        found = self.find(text)
        return [each for each in found if fold(self.under(each, header)) == fold(text)]

    def under(self, person: Person, *names: str) -> str:
        return self.table.under(person.rows[0], *names)

    @cached_property
    def _index(self) -> dict[object, list[Person]]:
        index: dict[object, list[Person]] = defaultdict(list)
        for person in self.people:
            keys = {*map(fold, person.identities), name_words(person.name), ("id", person.id)}
            for key in filter(None, keys):
                index[key].append(person)
        return dict(index)


class Lms:
    """An LMS overrides what it does differently. As it stands, this is a class that has no LMS."""

    name = ""

    # Its file names
    tried_last = False  # they are loose enough to fit another system's
    private_ids = False  # they number the students in a way that only this system knows
    own_files: tuple[str, ...] = ()  # what it adds to every download
    times_in_sheet = False  # they give no times, but its sheet does
    flags_late = False  # they give no times, but say which work is late

    def labels(self, files: Sequence[DownloadedFile], roster: Roster | None) -> list[FileLabel]:
        """Whose each top-level file or folder is; nothing if this is not its download."""
        return []

    # Its sheet
    sheet_advice = ""  # how to get it
    import_advice = ""  # what to know before importing upload.csv
    id_headers: tuple[str, ...] = ()  # without case or spaces, best first
    id_prefix = ""  # what it writes before every id
    fixed_headers = False  # no column identifies students unless its header says so
    name_column: int | None = None  # where the names are, whatever their header
    caps_grades = False  # it silently skips an imported grade that is above the maximum
    quotes_values = False  # a comma-separated import must have every value in quotation marks
    may_deduct = False  # it can take its own late penalty off an imported grade

    def students(self, table: RosterTable) -> dict[int, str] | None:
        """If this is its sheet, each student's row, with any id that holds in this sheet only."""
        return None

    def translated(self, table: RosterTable) -> dict[int, str]:
        """The English names of its sheet's columns, going by their places and what they hold."""
        return {}

    def standing(self, roster: Roster, person: Person, column: int | None) -> Standing:
        """The latest date in any of their rows. "HW2 extension" may be another assignment's."""
        table, dues, unclear = roster.table, [""], [""]
        for index, row in product(table.deadline_columns, person.rows):
            said = table.cell(row, index).removesuffix(" 00:00:00")  # a workbook's date alone
            due = read_time(said if ":" in said else f"{said} 23:59")
            is_sure = _DEADLINE.fullmatch(table.names[index])
            if is_sure and due:
                dues.append(due)
            elif (is_sure and not is_blank(said) and said != "-") or _DATE.search(said):
                unclear.append(said if is_sure else f"{table.title(index)}: {said}")
        return Standing(due=max(dues), unclear_due=max(unclear))

    def owners(self, label: FileLabel, roster: Roster) -> list[Person] | None:
        """Whom its own sheet gives this work to, or None if the sheet cannot tell."""
        return None

    def assignment_name(self, title: str) -> str:
        """A column's title, without what the LMS adds to it."""
        return title

    def maximum(self, roster: Roster, column: int) -> str:
        """The column's points possible, as written. Raises ValueError if it takes no grades."""
        table = roster.table
        for row in range(table.header + 1, len(table.sheet.rows)):
            if "points possible" in map(fold, table.sheet.rows[row][:column]):
                return table.cell(row, column)
        return (stated[1] or stated[2]) if (stated := _OUT_OF.search(table.title(column))) else ""

    def grade_columns(self, roster: Roster) -> list[int]:
        """The columns that an import would overwrite, even with an old or an empty cell.

        If there are any, upload.csv has only our column, and only the rows that we filled in.
        """
        return []

    # Its feedback
    feedback_limits = ""  # why a label may have no `feedback_type`, if it takes feedback in a zip
