"""The progress file: one SQLite table of attempts, to which rows are only added."""

import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import closing
from dataclasses import fields
from datetime import datetime
from pathlib import Path
from typing import Any

from grader.study.attempts import PartAttempt

VERSION = 1
APPLICATION = int.from_bytes(b"L4LP")
PATIENCE = 2  # seconds to wait for another writer
COLUMNS = tuple(field.name for field in fields(PartAttempt))
SCHEMA = (
    """CREATE TABLE attempts (
        id INTEGER PRIMARY KEY, at TEXT NOT NULL, source TEXT NOT NULL, topic TEXT NOT NULL,
        question TEXT NOT NULL, seed TEXT NOT NULL, part TEXT NOT NULL, typed TEXT NOT NULL,
        score REAL NOT NULL, out_of REAL NOT NULL, help TEXT NOT NULL, slips TEXT NOT NULL,
        tested TEXT NOT NULL, UNIQUE (question, seed, part, typed))""",
    f"PRAGMA application_id = {APPLICATION}",
    f"PRAGMA user_version = {VERSION}",
)


def as_row(attempt: PartAttempt) -> dict[str, object]:
    return vars(attempt) | {
        "at": attempt.at.isoformat(timespec="seconds"),
        "slips": " ".join(attempt.slips),
        "tested": " ".join(attempt.tested),
    }


def read(path: Path) -> Iterator[PartAttempt]:
    """The attempts in order. Damage raises, but only after every row that can be read."""
    if not path.exists():
        return
    with _connect(path) as connection:
        if not _has_table(connection):
            return
        rows = connection.execute(f"SELECT {', '.join(COLUMNS)} FROM attempts ORDER BY id")
        damaged = False
        for row in rows:
            try:
                yield _from_row(dict(zip(COLUMNS, row, strict=True)))
            except (TypeError, ValueError):
                damaged = True
        if damaged:
            raise ValueError("it is damaged")


def _from_row(row: dict[str, Any]) -> PartAttempt:
    if not 0 <= row["score"] <= row["out_of"]:
        raise ValueError("impossible marks")
    row["at"] = datetime.fromisoformat(row["at"])
    row["slips"], row["tested"] = tuple(str.split(row["slips"])), tuple(str.split(row["tested"]))
    return PartAttempt(**row)


def append(path: Path, attempts: Sequence[PartAttempt], *, check: bool) -> None:
    """Add all the attempts or none. `check` first reads the whole file for damage."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with _connect(path) as connection:
        connection.execute("BEGIN IMMEDIATE")
        if not _has_table(connection):
            for statement in SCHEMA:
                connection.execute(statement)
        if check and connection.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
            raise ValueError("it is damaged")
        places = ", ".join(f":{name}" for name in COLUMNS)
        connection.executemany(
            f"INSERT OR IGNORE INTO attempts ({', '.join(COLUMNS)}) VALUES ({places})",
            map(as_row, attempts),
        )
        connection.execute("COMMIT")


def _connect(path: Path) -> closing[sqlite3.Connection]:
    # A connection for each use: no kernel holds a lock, or a file that another has set aside.
    return closing(sqlite3.connect(path, timeout=PATIENCE, isolation_level=None))


def _has_table(connection: sqlite3.Connection) -> bool:
    """False for an empty file. Raises for one that this release must leave alone."""
    application, version, objects = connection.execute(
        "SELECT *, (SELECT count(*) FROM sqlite_master)"
        " FROM pragma_application_id, pragma_user_version"
    ).fetchone()
    if not objects:
        return False
    if application != APPLICATION:
        raise ValueError("it belongs to another program")
    if version > VERSION:
        raise ValueError("a newer release wrote it, so update Like for Like")
    return True
