"""The record on the disk: a line each for its head, its questions, its people and every file.

The folder keeps a hidden copy, named after its contents. All copies are read as one, so an older
folder that is copied over this one takes nothing away.
"""

import json
import os
import shutil
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import fields, replace
from functools import reduce
from pathlib import Path
from sys import intern
from typing import Any, BinaryIO

from grader.classroom.assignment import Assignment
from grader.classroom.doubts import Doubt
from grader.classroom.folder.manifest import FORMAT, RECORD, STATE, checksum, record_copies
from grader.classroom.lms.interface import FileLabel
from grader.classroom.record import migration
from grader.classroom.record.facts import LatePolicy, People, Record, Settings, Told
from grader.classroom.record.work import Work
from grader.classroom.submissions.reading import FileContents
from grader.course.serialize import from_data
from grader.files.errors import UserError
from grader.files.writing import whole_file

VERSION = 3
_FILES = ("key", "roster", "late")
_FIELDS = {kind: [each.name for each in fields(kind)] for kind in (Work, FileLabel, FileContents)}


class _Damaged(UserError):
    pass


def load_record(folder: Path, known: Assignment | None = None) -> Record:
    """If its questions are those of `known`, they are not read again."""
    if not (path := folder / RECORD).is_file():
        raise UserError(f"{folder} holds no graded class. Name the --out folder of grader grade.")
    records, same = [], _copy_of(path)
    for copy in (each for each in record_copies(folder) if each != same):
        with suppress(_Damaged):
            records.append(_load(copy, folder, known))
    try:
        record = _load(path, folder, known)
    except _Damaged:
        if not records:
            raise
        record = records.pop()
    identity = record.assignment.identity
    others = (each for each in records if each.assignment.identity == identity)
    return reduce(lambda merged, other: other.union(merged), others, record)


def write_record(record: Record, folder: Path, file: BinaryIO) -> None:
    file.writelines(f"{line}\n".encode() for line in _lines(record, folder))


def keep_record(folder: Path) -> None:
    """Make the hidden copy of the record that a run has just put in place, which holds the rest."""
    copy = _copy_of(folder / RECORD)
    with (folder / RECORD).open("rb") as new, whole_file(copy, private=True) as file:
        shutil.copyfileobj(new, file)
    for older in set(record_copies(folder)) - {copy}:
        older.unlink()


def adopt_record(folder: Path, record: Record) -> None:
    """Make a hidden copy where there is none, since a record may rest on outputs that will go."""
    if not record_copies(folder):
        with whole_file(folder / STATE / "results-adopted.jsonl", private=True) as copy:
            write_record(record, folder, copy)


def _copy_of(record: Path) -> Path:
    return record.parent / STATE / f"results-{checksum(record)[:16]}.jsonl"


def _lines(record: Record, folder: Path) -> Iterator[str]:
    settings = dict(vars(record.settings))
    for name in filter(settings.get, _FILES):
        settings[name] = _places(settings[name], folder)
    head = {"format": FORMAT, "version": VERSION, "name": record.assignment.identity}
    head |= {"changed_at": record.changed_at, "files": len(record.work), "settings": settings}
    head |= {"policy": record.policy and vars(record.policy), "timed": record.timed}
    yield json.dumps({**head, "downloads": record.downloads})
    yield record.assignment.as_json
    people = record.people and {f.name: getattr(record.people, f.name) for f in fields(People)}
    yield json.dumps(people)
    yield json.dumps(vars(record.told))
    yield from map(json.JSONEncoder(default=_given_fields).encode, record.work)


def _given_fields(value: Work | FileLabel | FileContents) -> dict[str, Any]:
    return {name: fact for name in _FIELDS[type(value)] if (fact := getattr(value, name))}


def _places(path: Path, folder: Path) -> list[str]:
    """From the folder, for when both are moved together; and then from the root."""
    with suppress(ValueError):  # another drive
        return [Path(os.path.relpath(path, folder.resolve())).as_posix(), str(path)]
    return [str(path)]


def _found(places: list[str], folder: Path) -> Path:
    paths = [(folder / each).resolve() for each in places]
    return next(filter(Path.exists, paths), paths[0])


def _load(path: Path, folder: Path, known: Assignment | None) -> Record:
    try:
        with path.open("rb") as file:
            head = json.loads(file.readline())
            if head["format"] != FORMAT:
                raise KeyError(FORMAT)
            lines = filter(bytes.strip, file)
            if head["version"] == VERSION:
                return _record(head, lines, folder, known)
            return migration.record_from(head, map(json.loads, lines), path)
    except migration.TooNew:
        raise
    except (ValueError, TypeError, LookupError, AttributeError, StopIteration):
        raise _Damaged(
            f"{path} is damaged. Delete it, and grade every download again. Manual grades are kept."
        ) from None


def _record(
    head: dict[str, Any], lines: Iterator[bytes], folder: Path, known: Assignment | None
) -> Record:
    questions = next(lines).strip().decode()
    if known is None or known.as_json != questions:
        known = from_data(Assignment, json.loads(questions))
    people, told = json.loads(next(lines)), json.loads(next(lines))
    work = tuple(_work(json.loads(line)) for line in lines)
    if len(work) != head["files"]:
        raise ValueError("It is cut off.")
    settings = head["settings"]
    settings |= {name: _found(settings[name], folder) for name in _FILES if settings[name]}
    return Record(
        assignment=known,
        settings=Settings(**settings),
        people=people and People(**people),
        policy=head["policy"] and LatePolicy(**head["policy"]),
        timed=head["timed"],
        downloads=head["downloads"],
        work=work,
        told=Told(**told),
        changed_at=head["changed_at"],
    )


def _work(data: dict[str, Any]) -> Work:
    # Each line has its own copies of the same ids, and of answers that much of the class gave.
    data["reading"]["typed"] = {
        intern(question): {intern(part): intern(text) for part, text in parts.items()}
        for question, parts in data["reading"].get("typed", {}).items()
    }
    label, reading = (
        _with_tuples(data.pop("label")),
        FileContents(**_with_tuples(data.pop("reading"))),
    )
    if reading.doubts:
        reading = replace(reading, doubts=tuple(map(Doubt.from_json, reading.doubts)))
    facts = {"file": "", "lms": "", **_with_tuples(data)}
    return Work(label=FileLabel(**{"top": "", **label}), reading=reading, **facts)


def _with_tuples(data: dict[str, Any]) -> dict[str, Any]:
    return {name: tuple(fact) if type(fact) is list else fact for name, fact in data.items()}
