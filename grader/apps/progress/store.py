"""Where progress is kept. Trouble with the file is reported, and never stops anyone studying."""

import csv
import io
import os
import sqlite3
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from itertools import count
from pathlib import Path

from platformdirs import user_data_path

from grader.apps.card.rubric import MET, MISSED
from grader.apps.progress import database
from grader.apps.progress.attempts import PartAttempt
from grader.apps.progress.database import R
from grader.apps.progress.records import DraftEdit, ProgressRecord, SelfScore, standing
from grader.files.errors import UserError

TROUBLE = (sqlite3.Error, OSError, ValueError)
EXPORT = 1  # the version of the CSV format
FORMULA_STARTS = ("=", "+", "-", "@")


def chosen_path() -> Path | None:
    """The file that the environment allows, if any. Grading leaves no trace."""
    setting = os.environ.get("GRADER_PROGRESS", "").strip()
    if setting.casefold() == "off" or "NBGRADER_EXECUTION" in os.environ:
        return None
    if setting:
        return Path(setting).expanduser().resolve()
    return user_data_path("like-for-like", appauthor=False) / "progress.sqlite"


@dataclass
class Store:
    """Records that are not saved are held in memory, so that the quiz still follows them up."""

    path: Path | None = field(default_factory=chosen_path)
    _unsaved: list[ProgressRecord] = field(default_factory=list)  # tried again with the next
    _while_off: list[ProgressRecord] = field(default_factory=list)  # never written
    unwritable: str = ""
    _unreadable: dict[type, str] = field(default_factory=dict)
    _checked: bool = False
    _era: tuple[Path, int | None] | None = None

    @property
    def on(self) -> bool:
        return self.path is not None and not os.path.lexists(self._beside(".off"))

    @property
    def trouble(self) -> str:
        """Why the file could not be read or written. It is empty when all is well."""
        return self.unwritable or next(iter(self._unreadable.values()), "")

    def add(self, records: Iterable[ProgressRecord]) -> None:
        self._catch_up()
        if not self.on:
            self._while_off = _each_once([*self._while_off, *records])
            return
        self._unsaved = _each_once([*self._unsaved, *records])
        if not self._unsaved:
            return
        try:
            database.append(self._file, self._unsaved, check=not self._checked)
        except TROUBLE as error:
            self.unwritable = f"Your answers are not being saved to {self.path}: {_cause(error)}."
        else:
            self._unsaved, self._checked, self.unwritable, self._unreadable = [], True, "", {}

    def records(self, record_type: type[R], **having: object) -> list[R]:
        """Those of one kind that have these values, oldest first, each once."""
        self._catch_up()
        held = [
            each
            for each in (*self._unsaved, *self._while_off)
            if isinstance(each, record_type) and having.items() <= vars(each).items()
        ]
        saved = self._saved(record_type, **having) if self.on else []
        return _by_time(_each_once([*saved, *held]) if held else saved)

    def attempts(self) -> list[PartAttempt]:
        return self.records(PartAttempt)

    def scored(self, answer: SelfScore) -> SelfScore:
        """An answer with the scores given to it so far. A rewritten answer is scored afresh."""
        for known in self.records(SelfScore, question=answer.question, seed=answer.seed):
            if known.identity == answer.identity and len(known.lines) == len(answer.lines):
                # A change must outrank it, even if it came from a clock that is ahead.
                return replace(answer, lines=known.lines, at=_by_time([answer, known])[-1].at)
        return answer

    def score_line(self, answer: SelfScore, line: int, mark: str) -> None:
        """Record whether an answer meets one line of its rubric. A blank has nothing to score."""
        answer = self.scored(answer)
        lines = list(answer.lines)
        if answer.typed and mark in (MET, MISSED) and line in range(len(lines)):
            lines[line] = mark
            self.add([replace(answer, lines="".join(lines))])

    def export(self, record_type: type[PartAttempt | SelfScore] = PartAttempt) -> str:
        """What the file holds, as CSV. Typed text stays text in a spreadsheet."""
        text = io.StringIO()
        writer = csv.DictWriter(text, ["version", *database.columns(record_type)])
        writer.writeheader()
        for record in _by_time(_each_once([*self._saved(record_type), *self._unsaved])):
            if isinstance(record, record_type):
                typed = "'" * record.typed.startswith(FORMULA_STARTS) + record.typed
                writer.writerow(database.as_row(record) | {"version": EXPORT, "typed": typed})
        return text.getvalue()

    def reset(self) -> Path | None:
        """Start over. The old file, if there is one, is kept under the name returned."""
        backup = None
        if self._file.is_file():
            self._saved(PartAttempt)  # reading undoes a write that was cut short
            backup = self._file.rename(self._next_backup())
        if not self.on:
            self._beside(".off").touch()  # so that other tabs notice, even with no file to rename
        self._forget()
        return backup

    def turn(self, *, on: bool) -> None:
        """The switch is a file of its own, so that it works whatever state the store is in."""
        if on:
            self._beside(".off").unlink(missing_ok=True)
        else:
            self._file.parent.mkdir(parents=True, exist_ok=True)
            self._beside(".off").touch()
        self._catch_up()

    def _catch_up(self) -> None:
        """After a reset or a turn of the switch, in any tab, drop what only this one holds."""
        if self.path is None:
            return
        era = self._next_backup(), None if self.on else self._beside(".off").lstat().st_mtime_ns
        if era != self._era:
            self._forget()
        self._era = era

    def _forget(self) -> None:
        self._unsaved, self._while_off, self._checked = [], [], False
        self.unwritable, self._unreadable = "", {}

    def _next_backup(self) -> Path:
        names = (self._beside(f".backup-{number}") for number in count(1))
        return next(name for name in names if not os.path.lexists(name))

    @property
    def _file(self) -> Path:
        if self.path is None:
            raise UserError("Progress is turned off here by GRADER_PROGRESS. Unset it first.")
        return self.path

    def _beside(self, suffix: str) -> Path:
        return Path(f"{self._file}{suffix}")

    def _saved(self, record_type: type[R], **having: object) -> list[R]:
        path, saved = self._file, []
        self._unreadable.pop(record_type, None)
        try:
            for record in database.read(path, record_type, **having):
                saved.append(record)  # one by one, to keep them if damage follows
        except TROUBLE as error:
            self._unreadable[record_type] = f"Part of {self.path} cannot be read: {_cause(error)}."
        return saved


def _each_once(records: Iterable[R]) -> list[R]:
    known: dict[object, R] = {}
    for record in records:
        key = type(record), record.identity
        known[key] = standing(known.get(key, record), record)
    return list(known.values())


def _by_time(records: list[R]) -> list[R]:
    """Another device's records arrive late. Those of one second stay as they were written."""
    return sorted(
        records, key=lambda each: 0 if isinstance(each, DraftEdit) else each.at.timestamp()
    )


def _cause(error: Exception) -> str:
    name = getattr(error, "sqlite_errorname", "")
    if name.startswith(("SQLITE_CORRUPT", "SQLITE_NOTADB")):
        return "it is damaged"
    if name.startswith("SQLITE_READONLY"):
        return "it is read-only"
    return "another program is using it" if name == "SQLITE_BUSY" else str(error)
