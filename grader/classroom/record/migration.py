"""Results and manual grades of versions 1 and 2, as facts. No other code knows those versions.

They stored each student's conclusions, and no files. So each student's work becomes one piece
with no file behind it, in a download that is older than any other.
"""

import csv
import hashlib
import json
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from typing import Any

from grader.apps.page.points import points_text
from grader.classroom.assignment import Amendments, Assignment
from grader.classroom.doubts import ANOTHER_ASSIGNMENT, WORDINGS, Doubt, doubt, several_attempts
from grader.classroom.folder.manifest import GRADES, UPLOAD
from grader.classroom.lms import BY_NAME, NO_LMS
from grader.classroom.lms.interface import FileLabel
from grader.classroom.lms.maximum import read_maximum
from grader.classroom.record import decisions
from grader.classroom.record.decisions import (
    Decision,
    Extra,
    Mark,
    Settlement,
    Total,
    Who,
    given_under,
)
from grader.classroom.record.facts import LatePolicy, People, Record, Settings, Told
from grader.classroom.record.work import ELSEWHERE, NO_FILE, Work
from grader.classroom.roster import read_roster
from grader.classroom.submissions.reading import UNREADABLE, FileContents, same_text
from grader.course.serialize import from_data
from grader.files.errors import UserError

EARLIER, ADDED = "earlier", "earlier+"  # the downloads
OldLine = dict[str, Any]

_ID_COLUMNS = ["id", "username", "userid", "login", "loginid", "netid", "idnumber", "studentnumber"]
# How 23bdc26 put what is now in WORDINGS. Letter case is not compared.
_REWORDED = {
    "has none of the answer blocks for": "has no answer block of",
    "). The last one determines": "); the last picks",
    "accepts the grade for": "accepts the marks for",
    "used for grading": "used for marking",
    "was graded;": "was marked;",
    "was not graded.": "was not marked.",
    "a written part ({part})": "{part}",
    "lists this student under a different name": "gives this student another name",
}
# These follow from the facts, and are worked out again.
_DERIVED = ("id-changed", "time-unknown", "shared-id")
_DERIVED_NOTE = re.compile(
    r"Late\.|Not on the roster|Matched to the|The ID typed, |Submitted as part|Every number typed"
    r"|This file was added",
    re.IGNORECASE,
)


class TooNew(UserError):
    pass


def _check_version(version: object, what: str) -> None:
    if version not in (1, 2):
        raise TooNew(f"{what} is version {version}, which needs a newer like-for-like. Upgrade it.")


def record_from(head: OldLine, lines: Iterator[Any], path: Path) -> Record:
    _check_version(head["version"], str(path))
    amendments = from_data(Amendments, head.get("amendments", {}))
    assignment = from_data(Assignment, {**head, "amendments": amendments, "pools": next(lines)})
    work, students = [], []
    for line in lines:
        results = line.pop("results")
        students.append(line)
        if line["found"] != "missing" or "Only other" in "".join(line["notes"]):
            work.append(_work(line, results, head.get("lms") or "", assignment))
    ids = {each["student"]: each["roster_id"] or each["student"] for each in students}
    if head["version"] == 1:
        told = _told_in_sheets(path.parent)
    else:
        exported = {
            ids.get(student, student): cells for student, cells in head.get("exported", {}).items()
        }
        reported = {ids[each["student"]]: each.get("reported", {}) for each in students}
        told = Told(reported=reported, exported=exported)
    people = _people(students)
    is_default = head["written"] == ("completion" if head["completion"] else "pending")
    policy = from_data(LatePolicy, head["late_policy"]) if head.get("late_policy") else None
    return Record(
        assignment=assignment,
        settings=Settings(
            completion=head["completion"] or None, written=None if is_default else head["written"]
        ),
        people=people,
        policy=policy,
        timed={f"{who} {when}": 2 for who, when in policy.submitted.items()} if policy else {},
        downloads={EARLIER: 0, ADDED: 1},
        work=tuple(replace(w, unmatched=bool(people and not w.label.ids)) for w in work),
        told=told,
    )


def _is_matched(line: OldLine) -> bool:
    return bool(line["roster_id"]) and not line["roster_id"].endswith(" (unmatched)")


def _ids(line: OldLine) -> list[str]:
    names = (line["name"], " ".join(reversed(line["name"].split(", "))))
    others = (each for each in line.get("identities", ()) if each not in names)
    return list(dict.fromkeys([line["roster_id"] or line["student"], *others]))


def _people(students: list[OldLine]) -> People | None:
    rows = [
        [each["name"], each.get("section", ""), *_ids(each)[: len(_ID_COLUMNS)]]
        for each in students
        if _is_matched(each) or (each["found"] == "missing" and "Only" not in each["notes"][-1])
    ]
    header = ["name", "section", *_ID_COLUMNS]
    people = People("the earlier roster", [header, *rows])
    with suppress(UserError):  # no rows, or IDs that would merge two students
        return people if people.roster.people else None
    return None


def _work(line: OldLine, results: list[OldLine], lms: str, assignment: Assignment) -> Work:
    added, feedback_type = line.get("added", False), line.get("feedback_type", "")
    page, when = line.get("page", ""), line.get("submitted", "")
    in_sheet = BY_NAME.get(lms, NO_LMS).times_in_sheet
    label = FileLabel(
        "",
        line["student"],
        name=line["name"],
        ids=tuple(_ids(line)) if _is_matched(line) else (),
        group=line.get("group", ""),
        when="" if in_sheet else when,
        late=line.get("late", "Late." in line["notes"]),
        prefix=page.removesuffix("feedback") if page.endswith("_feedback") else "",
        feedback_type=feedback_type,
    )
    reading = _reading(line, results, assignment) if line["found"] == "read" else NO_FILE
    if line["found"] == "unreadable":
        fault = re.split(" In Jupyter,| On the assignment's page,", line["doubts"][0])[0]
        reading = FileContents(fault=fault.removesuffix("."))
    return Work(
        fingerprint=ELSEWHERE if line["found"] == "missing" else reading.fingerprint(),
        file="",
        lms="" if added and not feedback_type else lms,
        label=label,
        reading=reading,
        sheet_times=(when,) if when and in_sheet else (),
        downloads=(ADDED if added else EARLIER,),
        added=ADDED * added,
        replaces=line.get("replaces", ""),
    )


def backdated(work: tuple[Work, ...], assignment: Assignment) -> tuple[Work, ...]:
    """Work that an added file had replaced is older than that file, whenever it is read again."""
    if not (replaced := {each.replaces for each in work} - {""}):
        return work

    def was_replaced(each: Work) -> bool:
        reading, found = each.reading, "unreadable" if each.reading.fault else "read"
        typed = [
            reading.typed.get(question.id, {}).get(part.id, "")
            for question in assignment.layout.values()
            for part in question.parts
        ]
        facts = (
            ascii((found, reading.typed_id, when, [] if reading.fault else typed)).encode()
            for when in ("", each.label.when, *each.sheet_times)
        )
        return any(hashlib.sha256(text).hexdigest()[:16] in replaced for text in facts)

    return tuple(
        replace(each, downloads=tuple(sorted({EARLIER, *each.downloads})))
        if each.label.top and was_replaced(each)
        else each
        for each in work
    )


def _reading(line: OldLine, results: list[OldLine], assignment: Assignment) -> FileContents:
    doubts = list(map(_doubt, line["doubts"]))
    best = next((dict(d.facts)["best"][1:-1] for d in doubts if "best" in dict(d.facts)), "")
    doubts = [doubt("no-id") if each.id == "no-id-best-fit" else each for each in doubts]
    typed = {
        question: {part: got["typed"] for part, got in parts.items() if got["typed"]}
        for question, parts in zip(assignment.layout, results, strict=True)
    }
    return FileContents(
        typed={question: parts for question, parts in typed.items() if parts},
        typed_id=line["typed_id"],
        shown=dict.fromkeys(assignment.layout, best) if best else {},
        notes=tuple(note for note in line["notes"] if not _DERIVED_NOTE.match(note)),
        doubts=tuple(each for each in doubts if each.id not in _DERIVED),
        withheld=line["withheld"],
        foreign=any(each.id in ANOTHER_ASSIGNMENT for each in doubts),
    )


def _doubt(text: str) -> Doubt:
    """A doubt was stored as its words, or in a settlement as `#id {facts}`."""
    if text.startswith("#"):
        id, _, listed = text[1:].partition(" ")
        facts = json.loads(listed)
        facts = {"quoted": facts["differences"]} if id == "several-attempts" else facts
        facts.pop("fault", None)
        return doubt(id, facts.pop("about", ""), **facts)
    for id, pattern in _patterns():
        if match := pattern.fullmatch(text):
            facts = match.groupdict("")
            about = facts.pop("about")
            return (
                several_attempts(**facts) if id == "several-attempts" else doubt(id, about, **facts)
            )
    return doubt("other", text=text)


@cache
def _patterns() -> list[tuple[str, re.Pattern[str]]]:
    """Wordings that start with a fact fit the most, so they come last."""
    wordings = [
        (id, each)
        for id, wording in WORDINGS.items()
        for each in dict.fromkeys([wording, *(wording.replace(*p) for p in _REWORDED.items())])
        if id != "other"
    ]
    patterns = []
    for id, wording in sorted(wordings, key=lambda pair: pair[1].startswith("{")):
        body = re.sub(r"\\\{(\w+)\\\}", r"(?P<\1>.+?)", re.escape(wording))
        patterns.append((id, re.compile(rf"(?:(?P<about>[\w-]+): )?{body}", re.IGNORECASE)))
    return patterns


def _told_in_sheets(folder: Path) -> Told:
    """Version 1 kept its scores only in grades.csv. A damaged file vouches for nothing."""
    told = Told()
    with suppress(OSError, ValueError, LookupError, TypeError, csv.Error):
        with (folder / GRADES).open(encoding="utf-8-sig", newline="") as file:
            rows = [row for row in csv.DictReader(file) if row["score"]]
        for row in rows:
            figures = row.keys() - {"student", "status", "pending", "notes"}
            told.reported[row["student"]] = {name: float(row[name]) for name in figures}
        final = [r["student"] for r in rows if (r["status"], r["pending"]) == ("graded", "0")]
        told.exported.update(_exported(folder, {each: told.reported[each] for each in final}))
    return told


def _exported(folder: Path, final: dict[str, dict[str, float]]) -> dict[str, list[str]]:
    """Our column of upload.csv is the one in which most cells hold a student's final score."""
    sheet, best = read_roster(folder / UPLOAD), dict[str, list[str]]()
    for column in sorted(set(range(len(sheet.table.names))) - sheet.fixed):
        try:
            ours, maximum = {}, read_maximum(sheet, column)
        except UserError:  # a column that takes no grades
            continue
        for person in (each for each in sheet.people if each.id in final):
            score, out_of = final[person.id]["score"], final[person.id]["out_of"]
            with suppress(ValueError):  # no number
                cell = float(sheet.table.cell(person.rows[0], column).replace(",", "."))
                if abs(cell - score * (maximum or out_of) / out_of) < 0.0051:
                    ours[person.id] = [points_text(cell)]
        best = max(best, ours, key=len)
    return best


@dataclass(frozen=True, kw_only=True)
class OldGrade:
    """With no question it is the adjustment that `part` names, or with no part a settlement."""

    student: str
    paper: str
    question: str
    part: str
    answer: str
    score: float | None
    ticks: tuple[int, ...] = ()
    comment: str = ""
    out_of: float | None = None
    rubric: tuple[str, ...] = ()
    line_points: tuple[float, ...] = ()
    accepted: tuple[str, ...] = ()
    found: str = ""
    by: str = ""
    at: str = ""
    id: str = ""
    replaces: tuple[str, ...] = ()


def checked_line(line: OldLine, place: str) -> OldGrade:
    _check_version(line.get("version", 2), place)
    with suppress(ValueError):
        old = from_data(OldGrade, line)
        if 0 <= (old.score or 0) < float("inf") and len(old.rubric) == len(old.line_points):
            return old
    raise UserError(f"{place} is not a grade. Fix or delete it.")


def decisions_from(files: list[list[OldGrade]], record: Record) -> Iterator[Decision]:
    earlier = (each for each in record.work if not each.label.top)
    work = {each.label.student: each for each in earlier} if any(files) else {}
    for old in _with_ids(files):
        if re.split("[ ,]", old.paper)[0] == record.assignment.identity:
            with suppress(LookupError, StopIteration):  # a part that the assignment does not have
                yield _decision(old, work.get(old.student), record.assignment)


def _with_ids(files: list[list[OldGrade]]) -> Iterable[OldGrade]:
    """Version 1 has no ids. A file's last grade counts, unless another file continues it."""
    histories: dict[object, dict[int, list[OldGrade]]] = defaultdict(lambda: defaultdict(list))
    for number, file in enumerate(files):
        for old in file:
            if old.id:
                yield old
            else:
                about = (old.student, old.paper, old.question, old.part, same_text(old.answer))
                histories[about][number].append(old)
    for by_file in histories.values():
        for history in by_file.values():
            if not any(o != history and o[: len(history)] == history for o in by_file.values()):
                said = ascii((history[-1].score, history[-1].ticks, history[-1].comment))
                yield replace(history[-1], id=hashlib.sha256(said.encode()).hexdigest()[:16])


def _decision(old: OldGrade, work: Work | None, assignment: Assignment) -> Decision:
    label = work.label if work else FileLabel("", old.student)
    ids = tuple(dict.fromkeys([*label.ids, old.student]))
    who = Who(ids[0], ids, label.name) if old.student else decisions.EVERYONE
    facts: OldLine = {"who": who, "withdrawn": old.score is None, "comment": old.comment}
    facts |= {"by": old.by, "at": old.at, "id": old.id, "replaces": old.replaces}
    score = old.score or 0
    then: tuple[str, ...] = (work.fingerprint if work else "", "")
    if old.part == "total" and not old.question:
        then = {"missing": (), "unreadable": (UNREADABLE,)}.get(old.found, then)
        return Total(**facts, score=score, out_of=old.out_of or 0, work=then)
    if old.part and not old.question:
        return Extra(**facts, kind="extra" if old.part == "extra" else "penalty", score=score)
    if not old.question:
        doubts = tuple(_doubt(each).identity for each in old.answer.split("\n"))
        return Settlement(**facts, doubts=doubts, work=then)
    numbers = [int(each) for each in re.findall(r"\d+", old.paper.partition(" ")[2])]
    place = {name: n for n, name in enumerate(assignment.layout)}[old.question]
    variant = numbers[place if old.student else 0] if numbers else 0
    mark = Mark(
        **facts,
        question=old.question,
        part=old.part,
        variant=variant,
        answer=old.answer,
        follows=old.paper.endswith("follow-through"),
        score=score,
        ticks=old.ticks,
    )
    if old.out_of:
        mark = replace(mark, rubric=old.rubric, line_points=old.line_points)
        return replace(mark, out_of=old.out_of, accepted=old.accepted)
    first = assignment.amendments.original.get(old.question, assignment.pools[place])[variant]
    return given_under(mark, next(each for each in first.parts if each.id == old.part))
