"""The results file: what was typed and how it was marked automatically, before any hand marks.

It is JSON lines, so that neither writing it nor reading its head needs the whole class in memory.
The first line describes the run, the second holds the questions, and each later one a student.
"""

import json
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path
from typing import Any, Literal

from grader.marking import Part, PartResult, Question, Result
from grader.serialize import from_data, to_json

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
    student reads only `for_student`.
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
    results: tuple[Result, ...] = ()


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
    """A graded class. `pools` holds each question's variants, as the students saw them."""

    name: str
    title: str
    stamp: str = ""
    written: WrittenMode = "pending"
    completion: bool = False
    amendments: Amendments = field(default_factory=Amendments)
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
        raise ValueError(f"{folder} holds no graded class. Name the --out folder of grader grade.")
    try:
        with path.open("rb") as file:
            head = json.loads(file.readline())
    except ValueError:
        head = None
    if not isinstance(head, dict) or head.pop("format", None) != FORMAT:
        raise ValueError(f"{path} is damaged. Delete it and grade again; hand marks are kept.")
    if (version := head.pop("version", None)) not in (1, VERSION):
        raise ValueError(
            f"{path} is version {version}, and this release reads up to version {VERSION}. "
            "Upgrade like-for-like."
        )
    return head


def students_read(folder: Path) -> list[str]:
    """Whose notebooks were read in the run that this folder holds, as far as can be told."""
    students = []
    with (folder / FILE_NAME).open("rb") as file:
        for line in islice(file, 2, None):
            with suppress(ValueError, LookupError):  # grading again is what mends a damaged file
                facts = json.loads(line)
                if facts["found"] == "read":
                    students.append(facts["student"])
    return students


def load_results(folder: Path) -> Results:
    head = read_head(folder)
    path = folder / FILE_NAME
    try:
        with path.open("rb") as file:
            file.readline()
            head["amendments"] = from_data(Amendments, head.get("amendments", {}))
            pools = from_data(tuple[tuple[Question, ...], ...], json.loads(file.readline()))
            records = [_record(json.loads(line), pools) for line in file if line.strip()]
        return Results(**head, pools=pools, records=records)
    except (ValueError, TypeError, LookupError):
        raise ValueError(f"{path} is damaged. Grade again; hand marks are kept.") from None


def _record(data: dict[str, Any], pools: tuple[tuple[Question, ...], ...]) -> Record:
    variants = tuple(data["variants"])
    results = tuple(
        Result(pool[variant], {name: _part(part) for name, part in parts.items()})
        for pool, variant, parts in zip(pools, variants, data["results"], strict=False)
    )
    return Record(**{**data, "variants": variants, "results": results})


def _part(data: dict[str, Any]) -> PartResult:
    return PartResult(**{**data, "mistakes": tuple(data["mistakes"])})
