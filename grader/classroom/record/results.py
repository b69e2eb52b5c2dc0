"""The results file: what was typed and how it was marked automatically, before any hand marks.

It is JSON lines, so that neither writing it nor reading its head needs the whole class in memory.
The first line describes the run, the second holds the questions, and each later one a student.
"""

import json
import re
from collections.abc import Container, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, replace
from itertools import islice
from pathlib import Path
from typing import Any, BinaryIO, Literal

from grader.course.serialize import from_data, to_json
from grader.files.errors import UserError
from grader.marking import Part, PartResult, Question, Result

FILE_NAME = "results.jsonl"
FORMAT = "like-for-like results"
VERSION = 2  # it added a record's `identities` and `for_student`

WrittenMode = Literal["pending", "completion", "skip"]


@dataclass(kw_only=True)
class Record:
    """One student. `results` is empty unless `found` is "read".

    `student` is the id that the download gives, so that hand marks outlive a change of roster;
    `roster_id` replaces it in grades.csv. `paper` names what was answered, and `variants` which
    numbers. If `withheld`, there is no score until the doubts are settled. `identities` are all
    the roster's ids for the student. `notes` and `doubts` are written for the instructor, and the
    student reads only `for_student`. `reported` has the figures that the run put in grades.csv.

    `submitted` and `late` are what the download says. `extension`, `late_percent` and the sentence
    `lateness` come from the late policy. `page` names the feedback, which the LMS takes as a
    `feedback_type`. A file that was `added` later `replaces` the work with that fingerprint.
    """

    student: str
    name: str = ""
    roster_id: str = ""
    identities: list[str] = field(default_factory=list)
    typed_id: str = ""
    found: Literal["read", "unreadable", "missing"] = "read"
    paper: str = ""
    variants: tuple[int, ...] = ()
    withheld: bool = False
    notes: list[str] = field(default_factory=list)
    doubts: list[str] = field(default_factory=list)
    for_student: list[str] = field(default_factory=list)
    reported: dict[str, float] = field(default_factory=dict)
    section: str = ""
    group: str = ""
    unmatched: str = ""
    page: str = ""
    feedback_type: str = ""
    submitted: str = ""
    late: bool = False
    extension: str = ""
    late_percent: float = 0
    lateness: str = ""
    added: bool = False
    replaces: str = ""
    results: tuple[Result, ...] = ()

    @property
    def fault(self) -> str:
        """Why it is unreadable, without the advice to the student that follows."""
        return re.split(" In Jupyter,| On the assignment's page,", " ".join(self.doubts[:1]))[0]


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
class Amendments:
    """How the key differs from the handout. A part is named as in `q3.answer`.

    `original` has each amended question's variants as they were handed out.
    """

    original: dict[str, tuple[Question, ...]] = field(default_factory=dict)
    dropped: tuple[str, ...] = ()
    credited: tuple[str, ...] = ()

    def drops(self, question: Question, part: Part) -> bool:
        return f"{question.id}.{part.id}" in self.dropped

    def credits(self, question: Question, part: Part) -> bool:
        return f"{question.id}.{part.id}" in self.credited


@dataclass(frozen=True, kw_only=True)
class Results:
    """A graded class. `pools` holds each question's variants, as the students saw them.

    `added` are the students whose file came by --add. `exported` holds the grades that we wrote
    into a sheet for each student and that it may still hold, oldest first.
    """

    name: str
    title: str
    stamp: str = ""
    written: WrittenMode = "pending"
    completion: bool = False
    amendments: Amendments = field(default_factory=Amendments)
    pictures: dict[str, str] = field(default_factory=dict)
    lms: str | None = None  # None in version 1
    late_policy: LatePolicy | None = None
    added: list[str] = field(default_factory=list)
    exported: dict[str, list[str]] = field(default_factory=dict)
    pools: tuple[tuple[Question, ...], ...]
    records: list[Record]


def result_lines(results: Results) -> Iterator[str]:
    head = {"format": FORMAT, "version": VERSION, **vars(results)}
    del head["pools"], head["records"]
    yield to_json(head) + "\n"
    yield to_json(results.pools) + "\n"
    for record in results.records:
        parts = [{name: vars(got) for name, got in each.parts.items()} for each in record.results]
        yield json.dumps({**vars(record), "results": parts}) + "\n"


def read_head(folder: Path) -> dict[str, Any]:
    """The first line: which assignment was graded into this folder, and how."""
    path = folder / FILE_NAME
    if not path.is_file():
        raise UserError(f"{folder} holds no graded class. Name the --out folder of grader grade.")
    damaged = ValueError(f"{path} is damaged. Delete it and grade again. Manual grades are kept.")
    try:
        with path.open("rb") as file:
            head = json.loads(file.readline())
    except ValueError:
        head = None
    if not isinstance(head, dict) or head.pop("format", None) != FORMAT:
        raise damaged
    if (version := head.pop("version", None)) not in (1, VERSION):
        raise UserError(
            f"{path} is version {version}, and this release reads up to version {VERSION}. "
            "Upgrade like-for-like."
        )
    if policy := head.get("late_policy"):
        try:
            head["late_policy"] = from_data(LatePolicy, policy)
        except ValueError:
            raise damaged from None
    return head


def students_read(folder: Path) -> list[str]:
    """Whose notebooks were read in the run that this folder holds, as far as can be told."""
    return [student for student, found in _field(folder, "found").items() if found == "read"]


def reported_scores(folder: Path) -> dict[str, dict[str, float]]:
    """Each record's `reported`. Version 1 has none."""
    return _field(folder, "reported")


def _field(folder: Path, name: str) -> dict[str, Any]:
    values = {}
    with (folder / FILE_NAME).open("rb") as file:
        for line in islice(file, 2, None):
            with suppress(ValueError, LookupError):  # grading again is what fixes a damaged file
                facts = json.loads(line)
                values[facts["student"]] = facts[name]
    return values


def load_results(folder: Path) -> Results:
    results, records = stream_results(folder)
    return replace(results, records=list(records))


def stream_results(
    folder: Path, students: Container[str] | None = None
) -> tuple[Results, Iterator[Record]]:
    """The run without its records, and then those of all or some students, one at a time."""
    head, path = read_head(folder), folder / FILE_NAME
    with _reading(path) as file:
        file.readline()
        head["amendments"] = from_data(Amendments, head.get("amendments", {}))
        pools = from_data(tuple[tuple[Question, ...], ...], json.loads(file.readline()))
        results = Results(**head, pools=pools, records=[])

    def records() -> Iterator[Record]:
        with _reading(path) as file:
            for data in (json.loads(line) for line in islice(file, 2, None) if line.strip()):
                if students is None or data["student"] in students:
                    yield _record(data, pools)

    return results, records()


@contextmanager
def _reading(path: Path) -> Iterator[BinaryIO]:
    try:
        with path.open("rb") as file:
            yield file
    except (ValueError, TypeError, LookupError):
        raise UserError(f"{path} is damaged. Grade again; manual grades are kept.") from None


def _record(data: dict[str, Any], pools: tuple[tuple[Question, ...], ...]) -> Record:
    variants = tuple(data["variants"])
    results = tuple(
        Result(pool[variant], {name: _part(part) for name, part in parts.items()})
        for pool, variant, parts in zip(pools, variants, data["results"], strict=False)
    )
    return Record(**{**data, "variants": variants, "results": results})


def _part(data: dict[str, Any]) -> PartResult:
    return PartResult(**{**data, "mistakes": tuple(data["mistakes"])})
