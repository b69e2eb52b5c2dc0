"""What an LMS declares: its file names, its sheet and its feedback, and the types that they use."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Protocol

from grader.tables import Sheet, fold


class DownloadedFile(Protocol):
    """`path` runs from the top of the download. `read` raises ValueError if it cannot be read."""

    @property
    def path(self) -> tuple[str, ...]: ...

    def read(self) -> bytes: ...


@dataclass(frozen=True, slots=True)
class FileLabel:
    """What a download says about one of its top-level files or folders.

    `file` is the name that the student gave it, and `prefix` is what the name of their feedback
    must keep. `when` sorts attempts, where the download dates them. A `receipt` is the LMS's file.
    """

    student: str
    file: str
    name: str = ""
    prefix: str = ""
    late: bool = False
    when: str = ""
    receipt: bool = False


@dataclass(frozen=True)
class RosterTable:
    """`header` is the header's row, or -1, and `names` are its cells, without case or spaces.

    `body` lists the rows below it that are not empty.
    """

    sheet: Sheet
    header: int
    names: list[str]
    body: list[int]

    def cell(self, row: int, column: int) -> str:
        cells = self.sheet.rows[row]
        return cells[column].strip() if column < len(cells) else ""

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


@dataclass(frozen=True)
class Roster:
    """`fixed` are the columns that say who a row is."""

    table: RosterTable
    lms: "Lms"
    fixed: frozenset[int]
    people: tuple[Person, ...]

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


class Lms:
    """An LMS overrides what it does differently. As it stands, this is a class that has no LMS."""

    name = ""
    tried_last = False  # its file names are loose enough to fit another system's
    private_ids = False  # its downloads number the students in a way that no student would type
    fixed_headers = False  # no column identifies students unless its header says so
    name_column: int | None = None  # where its sheet has the names, whatever their header
    takes_feedback = False  # as one zip, under each label's prefix

    def labels(
        self, files: Sequence[DownloadedFile], roster: Roster | None
    ) -> dict[str, FileLabel]:
        """The label of each top-level name that has one; none if this is not its download."""
        return {}

    def students(self, table: RosterTable) -> dict[int, str] | None:
        """If this is its sheet, each student's row, with the id that it gives them, if any."""
        return None

    def owners(self, label: FileLabel, roster: Roster) -> list[Person] | None:
        """Whom its own sheet gives this work to, or None if the sheet cannot tell."""
        return None

    def sought(self, label: FileLabel) -> str:
        """What to look for in any other roster."""
        return label.student

    def assignment_name(self, title: str) -> str:
        """A column's title, without what the LMS adds to it."""
        return title

    def maximum(self, roster: Roster, column: int) -> str:
        """The column's points possible, as written. Raises ValueError if it takes no grades."""
        return ""
