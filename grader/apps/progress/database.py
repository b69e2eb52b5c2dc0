"""The progress file: an SQLite table for each kind of record."""

import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing
from dataclasses import fields
from datetime import datetime
from pathlib import Path
from typing import Any, TypeVar

from grader.apps.progress.attempts import PartAttempt
from grader.apps.progress.records import ExamAnswer, ExamRecord, ProgressRecord, SelfScore
from grader.files.errors import UserError

VERSION = 2
APPLICATION = int.from_bytes(b"L4LP")
PATIENCE = 2  # seconds to wait for another writer
TABLES = {
    PartAttempt: "attempts",
    SelfScore: "self_scores",
    ExamRecord: "exams",
    ExamAnswer: "exam_answers",
}
# Version 1 had only the first table, so these also migrate it.
SCHEMA = (
    """CREATE TABLE IF NOT EXISTS attempts (
        id INTEGER PRIMARY KEY, at TEXT NOT NULL, source TEXT NOT NULL, topic TEXT NOT NULL,
        question TEXT NOT NULL, seed TEXT NOT NULL, part TEXT NOT NULL, typed TEXT NOT NULL,
        score REAL NOT NULL, out_of REAL NOT NULL, help TEXT NOT NULL, slips TEXT NOT NULL,
        tested TEXT NOT NULL, UNIQUE (question, seed, part, typed))""",
    """CREATE TABLE self_scores (
        id INTEGER PRIMARY KEY, at TEXT NOT NULL, source TEXT NOT NULL, topic TEXT NOT NULL,
        question TEXT NOT NULL, seed TEXT NOT NULL, part TEXT NOT NULL, typed TEXT NOT NULL,
        lines TEXT NOT NULL, out_of REAL NOT NULL, UNIQUE (question, seed, part))""",
    """CREATE TABLE exams (
        id INTEGER PRIMARY KEY, at TEXT NOT NULL, exam TEXT NOT NULL UNIQUE, plan TEXT NOT NULL,
        minutes REAL NOT NULL, questions TEXT NOT NULL, state TEXT NOT NULL,
        seconds_used REAL NOT NULL, score REAL NOT NULL, out_of REAL NOT NULL)""",
    """CREATE TABLE exam_answers (
        id INTEGER PRIMARY KEY, exam TEXT NOT NULL, place INTEGER NOT NULL, part TEXT NOT NULL,
        typed TEXT NOT NULL, UNIQUE (exam, place, part))""",
    f"PRAGMA application_id = {APPLICATION}",
    f"PRAGMA user_version = {VERSION}",
)

R = TypeVar("R", bound=ProgressRecord)


def columns(record_type: type) -> list[str]:
    return [field.name for field in fields(record_type)]


def as_row(record: ProgressRecord) -> dict[str, object]:
    row = dict(vars(record))
    for name, value in row.items():
        if isinstance(value, datetime):
            row[name] = value.isoformat(timespec="seconds")
        elif isinstance(value, tuple):
            row[name] = " ".join(value)
    return row


def read(path: Path, record_type: type[R]) -> Iterator[R]:
    """The records in order. Damage raises, but only after every row that can be read."""
    if not path.exists():
        return
    with _connect(path) as connection:
        if _version(connection) < (1 if record_type is PartAttempt else 2):
            return
        names = columns(record_type)
        rows = connection.execute(
            f"SELECT {', '.join(names)} FROM {TABLES[record_type]} ORDER BY id"
        )
        damaged = False
        for row in rows:
            try:
                yield _from_row(record_type, dict(zip(names, row, strict=True)))
            except (TypeError, ValueError):
                damaged = True
        if damaged:
            raise UserError("it is damaged")


def _from_row(record_type: type[R], row: dict[str, Any]) -> R:
    if not 0 <= row.get("score", 0) <= row.get("out_of", 0):
        raise UserError("impossible points")
    if "at" in row:
        row["at"] = datetime.fromisoformat(row["at"])
    for name in row.keys() & {"slips", "tested"}:
        row[name] = tuple(str.split(row[name]))
    return record_type(**row)


def append(path: Path, records: Iterable[ProgressRecord], *, check: bool) -> None:
    """Add all the records or none. `check` first reads the whole file for damage.

    An attempt that is there already stands. Any other record replaces its earlier self.
    """
    path.parent.mkdir(parents=True, exist_ok=True)
    with _connect(path) as connection:
        connection.execute("BEGIN IMMEDIATE")
        version = _version(connection)
        if check and connection.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
            raise UserError("it is damaged")
        for statement in SCHEMA if version < VERSION else ():
            connection.execute(statement)
        for record in records:
            row = as_row(record)
            connection.execute(
                f"INSERT OR {'IGNORE' if isinstance(record, PartAttempt) else 'REPLACE'} "
                f"INTO {TABLES[type(record)]} ({', '.join(row)}) VALUES (:{', :'.join(row)})",
                row,
            )
        connection.execute("COMMIT")


def _connect(path: Path) -> closing[sqlite3.Connection]:
    # A connection for each use: no kernel holds a lock, or a file that another has set aside.
    return closing(sqlite3.connect(path, timeout=PATIENCE, isolation_level=None))


def _version(connection: sqlite3.Connection) -> int:
    """0 for an empty file. Raises for one that this release must leave alone."""
    application, version, objects = connection.execute(
        "SELECT *, (SELECT count(*) FROM sqlite_master)"
        " FROM pragma_application_id, pragma_user_version"
    ).fetchone()
    if not objects:
        return 0
    if application != APPLICATION:
        raise UserError("it belongs to another program")
    if version > VERSION:
        raise UserError("a newer release wrote it, so update Like for Like")
    return int(version)
