"""The record of a class: the facts from which, with the graders' decisions, every grade follows."""

from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import Literal

from grader.classroom.assignment import Assignment
from grader.classroom.lms.interface import Person, Roster
from grader.classroom.record.work import Downloads, Work, united
from grader.classroom.roster import roster_of
from grader.files.tables import Sheet

WrittenMode = Literal["pending", "completion", "skip"]
Figures = dict[str, float]  # as in grades.csv: `score`, `out_of`, and each question's id


@dataclass(frozen=True, kw_only=True)
class Settings:
    """What the instructor asked for. The three files are read again on every run."""

    key: Path | None = None
    roster: Path | None = None
    late: Path | None = None
    column: str | None = None
    completion: bool | None = None
    written: WrittenMode | None = None
    solutions: bool | None = None

    @property
    def prose(self) -> WrittenMode:
        return self.written or ("completion" if self.completion else "pending")


@dataclass(frozen=True, kw_only=True)
class LatePolicy:
    """The instructor's file, with every time in ISO 8601 and its offset."""

    deadline: str
    time_zone: str
    percent: float
    percent_per_day: float
    max_percent: float
    grace_minutes: int
    lms_deducts: bool | None
    withhold_solutions: bool | None
    extensions: dict[str, str]
    submitted: dict[str, str]


@dataclass(frozen=True)
class People:
    """The roster's rows as they were last read, the assignment's column, and the excused rows."""

    name: str
    rows: list[list[str]]
    column: int | None = None
    excused: list[int] = field(default_factory=list)

    @classmethod
    def listed_in(cls, roster: Roster, column: int | None, excused: frozenset[Person]) -> "People":
        """Without the gradebook's grades, which a grader's copy of the folder should not hold."""
        grades = set(roster.lms.grade_columns(roster))
        students = {row for person in roster.people for row in person.rows}
        rows = [
            ["" if n in students and c in grades else cell for c, cell in enumerate(row)]
            for n, row in enumerate(roster.table.sheet.rows)
        ]
        return cls(roster.table.sheet.name, rows, column, sorted(p.rows[0] for p in excused))

    @cached_property
    def roster(self) -> Roster:
        return roster_of(Sheet(self.name, lambda: iter(self.rows)))


@dataclass(frozen=True, kw_only=True)
class Told:
    """What earlier runs gave out, by student. No grade rests on it.

    `exported` has the grades that we wrote into a sheet and that it may still hold, oldest first.
    """

    reported: dict[str, Figures] = field(default_factory=dict)
    exported: dict[str, list[str]] = field(default_factory=dict)


@dataclass(frozen=True, kw_only=True)
class Record:
    """`timed` says when each line under the policy's [submitted] was first read."""

    assignment: Assignment
    settings: Settings = field(default_factory=Settings)
    people: People | None = None
    policy: LatePolicy | None = None
    timed: dict[str, int] = field(default_factory=dict)
    downloads: Downloads = field(default_factory=dict)
    work: tuple[Work, ...] = ()
    told: Told = field(default_factory=Told)
    changed_at: int = 0

    def union(self, other: "Record") -> "Record":
        """All the work of both, with the settings of whichever changed last."""
        earlier, later = sorted((other, self), key=lambda each: each.changed_at)
        times = sorted([*earlier.downloads.items(), *later.downloads.items()], key=lambda d: -d[1])
        return replace(later, downloads=dict(times), work=united(earlier.work, later.work))
