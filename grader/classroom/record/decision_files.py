"""Decisions on the disk: files of JSON lines that are only added to, and are all read as one.

Each copy of a folder writes to a file of its own, so that two graders' files do not share a name.
Every decision is also in a hidden file that is named after its contents and never changes, so a
stale file that is copied over a newer one takes nothing away.
"""

import getpass
import hashlib
import json
import os
import platform
import re
from collections.abc import Collection, Iterator
from contextlib import suppress
from dataclasses import fields
from pathlib import Path
from typing import Any

from grader.classroom.folder.manifest import STATE, decision_files, private
from grader.classroom.record import migration
from grader.classroom.record.decisions import KINDS, Decision, Mark
from grader.classroom.record.facts import Record
from grader.course.serialize import from_data
from grader.files.errors import UserError
from grader.files.writing import write_whole

VERSION = 3


def login() -> str:
    with suppress(OSError, KeyError):  # a container's user may have no name
        return getpass.getuser()
    return ""


def own_file(folder: Path, grader: str) -> Path:
    name = re.sub(r"[\W_]+", "-", (grader or login()).lower()).strip("-")[:40]
    if grader and not name:
        raise UserError("--grader needs a name with a letter or a digit in it.")
    place = ascii((platform.node(), folder.resolve())).encode()
    tag = "" if grader else hashlib.sha256(place).hexdigest()[:6]
    return folder / f"{'-'.join(filter(None, ('marks', name, tag)))}.jsonl"


def _all_files(folder: Path) -> list[Path]:
    return decision_files(folder) + decision_files(folder / STATE)


def disk_state(folder: Path) -> list[tuple[str, int, int]]:
    """It changes whenever a decision is added."""
    return [(p.name, (s := p.stat()).st_size, s.st_mtime_ns) for p in decision_files(folder)]


def load_decisions(folder: Path, record: Record) -> set[Decision]:
    """Those about another assignment are passed over."""
    known: dict[bytes, Decision | None] = {}
    older = []
    for path in _all_files(folder):
        older.append(lines := list[migration.OldGrade]())
        for number, line in enumerate(path.read_bytes().split(b"\n"), start=1):
            place = f"{path}, line {number},"
            if line in known or (data := _parsed(line, path, place)) is None:
                continue
            if data.get("version") == VERSION:
                is_ours = data.get("assignment") == record.assignment.identity
                known[line] = _decision(data, place) if is_ours else None
            else:
                lines.append(migration.checked_line(data, place))
    return {*filter(None, known.values()), *migration.decisions_from(older, record)}


def misplaced_files(folder: Path, record: Record) -> Iterator[str]:
    """A grader's file has the same name for every assignment."""
    for path in decision_files(folder):
        first, is_whole, _ = (text := path.read_bytes()).partition(b"\n")
        if (
            is_whole
            and b'"assignment"' in first
            and record.assignment.identity.encode() not in text
        ):
            yield f"{path} holds another assignment's grades. Put it in that assignment's folder."


def _parsed(line: bytes, path: Path, place: str) -> dict[str, Any] | None:
    try:
        data = json.loads(line)
    except ValueError:
        if b"\0}" in line:
            raise UserError(f"{path} is not UTF-8 text. Save it again as UTF-8.") from None
        if line.rstrip().endswith(b"}"):
            raise UserError(f"{place} is damaged. Fix or delete it.") from None
        return None  # empty, or cut short by a crash before the page said it was saved
    if not isinstance(data, dict):
        raise UserError(f"{place} is not a grade. Fix or delete it.")
    return data


def _decision(data: dict[str, Any], place: str) -> Decision:
    try:
        decision: Decision = from_data(KINDS[data["type"]], data)
    except (ValueError, LookupError, TypeError):
        raise UserError(f"{place} is not a grade. Fix or delete it.") from None
    if not 0 <= (score := getattr(decision, "score", 0)) < float("inf"):
        raise UserError(f"{place} has a score that cannot be right: {score:g}.")
    if isinstance(decision, Mark) and not (
        decision.out_of >= 0 and len(decision.rubric) == len(decision.line_points)
    ):
        raise UserError(f"{place} is not a grade. Fix or delete it.")
    return decision


def save_decisions(folder: Path, record: Record, new: list[Decision], grader: str = "") -> None:
    """Add them in one write, and return only when they are on the disk."""
    path, lines = own_file(folder, grader), b"".join(_line(each, record) for each in new)
    with open(path, "a+b", buffering=0, opener=private) as file:
        if file.seek(0, os.SEEK_END):
            file.seek(-1, os.SEEK_END)
        text = (b"" if file.read(1) in (b"", b"\n") else b"\n") + lines
        if file.write(text) != len(text):
            raise OSError(f"{path} could not be written in full. Is the disk full?")
        os.fsync(file.fileno())
    with open(_hidden(folder, lines), "wb", opener=private) as copy:
        copy.write(lines)


def keep_decisions(folder: Path, record: Record, decisions: Collection[Decision]) -> None:
    """Gather all the decisions into one hidden file, which no grader's next file can replace."""
    lines = b"".join(sorted(_line(each, record) for each in decisions))
    if decisions and decision_files(folder / STATE) != [path := _hidden(folder, lines)]:
        write_whole(path, lines, private=True)
        for older in set(decision_files(folder / STATE)) - {path}:
            older.unlink()


def _hidden(folder: Path, lines: bytes) -> Path:
    return folder / STATE / f"marks-{hashlib.sha256(lines).hexdigest()[:16]}.jsonl"


def _line(decision: Decision, record: Record) -> bytes:
    """With the braces in its text escaped, only a whole line ends in one."""
    data = {field.name: getattr(decision, field.name) for field in fields(decision)}
    head = {"version": VERSION, "assignment": record.assignment.identity}
    text = json.dumps({**head, "type": type(decision).__name__, **data}, ensure_ascii=False)
    return (text[:-1].replace("}", r"\u007d") + "}\n").encode("utf-8", "backslashreplace")
