"""The progress file: an SQLite table for each kind of record, with a column for each field."""

import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing
from dataclasses import fields
from datetime import datetime
from pathlib import Path
from typing import Any, TypeVar

from grader.apps.progress.attempts import PartAttempt
from grader.apps.progress.records import (
    DraftEdit,
    ExamRecord,
    PracticeQuestion,
    ProgressRecord,
    SelfScore,
    StudyGoal,
    standing,
)
from grader.files.errors import UserError

VERSION = 3
APPLICATION = int.from_bytes(b"L4LP")
PATIENCE = 2  # seconds to wait for another writer
TABLES: dict[type[Any], str] = {
    PartAttempt: "attempts",
    SelfScore: "self_scores",
    ExamRecord: "exams",
    DraftEdit: "drafts",
    PracticeQuestion: "practice_questions",
    StudyGoal: "goals",
}
_SQL_TYPES: dict[object, str] = {int: "INTEGER", float: "REAL"}  # all else is text
# Version 2 kept no time with an exam's answers. Those that were submitted date from that moment.
_DRAFTS_OF_2 = """(
    SELECT answer.id, exam || ' ' || place AS sheet, part, typed, '0 ' || typed AS run,
        CASE WHEN state = 'submitted' AND typed != ''
            THEN CAST(1000 * (strftime('%s', at) + seconds_used) AS INTEGER) ELSE 0 END AS edited
    FROM exam_answers AS answer LEFT JOIN exams USING (exam))"""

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


def read(path: Path, record_type: type[R], **having: object) -> Iterator[R]:
    """In the order written. Damage raises, but only after every row that can be read."""
    if not path.exists():
        return
    with _connect(path) as connection:
        table = TABLES[record_type]
        if _version(connection) == 2 and record_type is DraftEdit:
            table = _DRAFTS_OF_2
        elif not connection.execute(
            "SELECT 1 FROM sqlite_master WHERE name = ?", [table]
        ).fetchone():
            return
        damaged = False
        for row in _select(connection, record_type, table, having):
            try:
                yield _from_row(record_type, row)
            except (TypeError, ValueError):
                damaged = True
        if damaged:
            raise UserError("it is damaged")


def _select(
    connection: sqlite3.Connection, record_type: type, table: str, having: dict[str, object]
) -> Iterator[dict[str, Any]]:
    names, where = columns(record_type), " AND ".join(f"{name} = :{name}" for name in having)
    query = f"SELECT {', '.join(names)} FROM {table} WHERE {where or 1} ORDER BY id"
    return (dict(zip(names, row, strict=True)) for row in connection.execute(query, having))


def _from_row(record_type: type[R], row: dict[str, Any]) -> R:
    if not 0 <= row.get("score", 0) <= row.get("out_of", 0):
        raise UserError("impossible points")
    for field in fields(record_type):
        if field.type is datetime:
            row[field.name] = datetime.fromisoformat(row[field.name])
        elif field.type == tuple[str, ...]:
            row[field.name] = tuple(str.split(row[field.name]))
        elif field.type in (int, str) and not isinstance(row[field.name], field.type):
            raise TypeError(field.name)
    return record_type(**row)


def append(path: Path, records: Iterable[ProgressRecord], *, check: bool) -> None:
    """Add all the records or none. `check` first reads the whole file for damage."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with _connect(path) as connection:
        connection.execute("BEGIN IMMEDIATE")
        version = _version(connection)
        if check and connection.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
            raise UserError("it is damaged")
        for statement in _schema(version):
            connection.execute(statement)
        for record in records:
            _put(connection, record)
        connection.execute("COMMIT")


def _put(connection: sqlite3.Connection, record: ProgressRecord) -> None:
    kind, row = type(record), as_row(record)
    for known in list(_select(connection, kind, TABLES[kind], {n: row[n] for n in record.KEY})):
        if standing(_from_row(kind, known), record) is not record:
            return
    names, values = ", ".join(row), ", :".join(row)
    connection.execute(f"INSERT OR REPLACE INTO {TABLES[kind]} ({names}) VALUES (:{values})", row)


def _schema(version: int) -> Iterator[str]:
    """What brings a file of this version up to date. Version 1 had only the attempts."""
    if version == 2:
        yield "ALTER TABLE self_scores RENAME TO self_scores_2"  # one for each part, not each text
    for kind, table in TABLES.items():
        listed = (f"{f.name} {_SQL_TYPES.get(f.type, 'TEXT')} NOT NULL" for f in fields(kind))
        yield (
            f"CREATE TABLE IF NOT EXISTS {table} "
            f"(id INTEGER PRIMARY KEY, {', '.join(listed)}, UNIQUE ({', '.join(kind.KEY)}))"
        )
    if version == 2:
        names = ", ".join(columns(DraftEdit))
        yield f"INSERT INTO drafts ({names}) SELECT {names} FROM {_DRAFTS_OF_2}"
        yield "INSERT INTO self_scores SELECT * FROM self_scores_2"
        yield from ("DROP TABLE exam_answers", "DROP TABLE self_scores_2")
    if version < VERSION:
        yield from (f"PRAGMA application_id = {APPLICATION}", f"PRAGMA user_version = {VERSION}")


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
