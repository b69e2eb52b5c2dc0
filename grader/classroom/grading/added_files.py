"""Adding files to a class that is already graded, and keeping them through later runs."""

import hashlib
from collections.abc import Collection, Iterator
from dataclasses import replace
from pathlib import Path

from grader.apps.handout.identity import folded
from grader.classroom.assignment import Assignment
from grader.classroom.doubts import worded
from grader.classroom.grading.autograde import ClassRow
from grader.classroom.grading.marker import Marker
from grader.classroom.lms.interface import Person, Roster
from grader.classroom.record.results import Record, stream_results
from grader.classroom.submissions.answers import Answers
from grader.classroom.submissions.loose_text import quoted
from grader.files.errors import UserError


def with_earlier_class(
    rows: list[ClassRow],
    out: Path,
    assignment: Assignment,
    roster: Roster | None,
    excused: Collection[Person],
) -> list[ClassRow]:
    """The class in `out`, where each of `rows` takes the place of that student's earlier work."""
    was_rostered = any(each.roster_id or each.unmatched for each in stream_results(out)[1])
    if was_rostered != bool(roster):
        raise UserError(
            f"The class in {out} was graded {'with' if was_rostered else 'without'} --roster, so "
            "do the same with --add."
        )
    class_rows = list(_regraded(out, assignment, roster))
    owners = {folded(row.record.typed_id): row for row in class_rows if row.record.typed_id}
    places = _places(class_rows)
    for row in rows:
        place = _place(row, places)
        old = None if place is None else class_rows[place]
        if row.record.found != "missing":
            if old and _is_unchanged(row.record, old.record):
                continue
            if old and not row.person:
                _refuse_namesake(row.record, old.record)
            _take_over(row.record, old.record if old else None)
            owner = owners.get(folded(row.record.typed_id), old)
            if owner is not old and not row.record.doubts:
                typed = quoted(row.record.typed_id, 60)
                row.record.doubts.append(worded("shared-id", typed=typed))
        if place is None:
            class_rows.append(row)
        elif row.record.found != "missing":
            class_rows[place] = row
    return [
        row
        for row in class_rows
        if row.record.found != "missing" or not roster or (row.person and row.person not in excused)
    ]


def with_added_files(
    rows: list[ClassRow],
    out: Path,
    added: Collection[str],
    assignment: Assignment,
    roster: Roster | None,
) -> list[ClassRow]:
    """A whole download, with the files added earlier, unless it now has other work from them."""
    rows, places = list(rows), _places(rows)
    for kept in _regraded(out, assignment, roster, added):
        if (place := _place(kept, places)) is None:
            rows.append(kept)
            continue
        downloaded = rows[place].record
        if not any(_typed(downloaded)) or _fingerprint(downloaded) == kept.record.replaces:
            rows[place] = kept
    return rows


def _places(rows: list[ClassRow]) -> dict[object, int]:
    return {key: n for n, row in enumerate(rows) for key in (row.person, row.record.student) if key}


def _place(row: ClassRow, places: dict[object, int]) -> int | None:
    return places.get(row.person, places.get(row.record.student))


def _is_unchanged(new: Record, old: Record) -> bool:
    """Only a file from the LMS, which takes feedback, can say that the work is no longer late."""
    same_flag = new.late == old.late or not new.feedback_type
    return same_flag and _fingerprint(new) == _fingerprint(old)


def _refuse_namesake(new: Record, old: Record) -> None:
    """Two students may each send a file with the handout's name."""
    if old.added and old.typed_id and new.typed_id and folded(old.typed_id) != folded(new.typed_id):
        raise UserError(
            f"A file named {new.student} was already added, with the ID "
            f"{quoted(old.typed_id, 60)}, and this one has {quoted(new.typed_id, 60)}. Name each "
            "file after its student."
        )


def _take_over(new: Record, old: Record | None) -> None:
    """The earlier id stays, since manual grades are stored under it."""
    new.added = True
    if old is None:
        return
    if old.found == "read" and new.found != "read":
        raise UserError(f"{new.fault} The earlier work of {old.name or old.student} is kept.")
    if new.roster_id != old.roster_id and old.roster_id and not new.unmatched:
        raise UserError(
            f"{new.student} is already the ID of {old.name or old.roster_id} in this class. Name "
            "the file after the student's email address or another ID on the roster."
        )
    new.replaces = old.replaces if old.added else _fingerprint(old)
    if old.found != "missing":
        new.student = old.student
        new.notes.append("This file was added later, and replaces an earlier submission.")
        if not new.feedback_type:
            new.page, new.feedback_type = old.page, old.feedback_type
    elif not new.feedback_type:
        new.student = old.student


def _typed(record: Record) -> list[str]:
    return [got.typed for result in record.results for got in result.parts.values()]


def _fingerprint(record: Record) -> str:
    """Without the late flag, which an extension in the LMS removes from the same old work."""
    facts = (record.found, record.typed_id, record.submitted, _typed(record))
    return hashlib.sha256(ascii(facts).encode()).hexdigest()[:16]


def _regraded(
    out: Path,
    assignment: Assignment,
    roster: Roster | None,
    students: Collection[str] | None = None,
) -> Iterator[ClassRow]:
    """What was typed is stored, so it is graded again, with a key that may have been amended."""
    marker = Marker(assignment)
    for record in stream_results(out, students)[1]:
        if record.results:
            typed: dict[str, dict[str, str]] = {name: {} for name in assignment.layout}
            for result in record.results:
                typed[result.question.id] = {name: got.typed for name, got in result.parts.items()}
            if len(record.variants) != len(typed):
                raise UserError(
                    f"The questions have changed since {out} was graded. Delete results.jsonl "
                    "there, and grade every file again. Manual grades are kept."
                )
            record.results = marker.results(Answers((), typed), record.variants)
        person = _person(record, roster) if roster else None
        if person:
            record = replace(record, roster_id=person.id, identities=list(person.identities))
        elif roster and not record.unmatched:
            record.unmatched = "not on the roster"
        yield ClassRow(record, person)


def _person(record: Record, roster: Roster) -> Person | None:
    """The sheet may be a fresh one, or even another system's, where ids mean other people."""
    if record.unmatched:
        return None
    known = set(record.identities) or {record.student}
    listed = record.student if record.found == "missing" else ""
    people = roster.with_id(record.roster_id or listed) or roster.find(
        record.roster_id or record.student
    )
    people = [
        person
        for person in people
        if not person.contradicts(record.name) and not known.isdisjoint(person.identities)
    ]
    return people[0] if len(people) == 1 else None
