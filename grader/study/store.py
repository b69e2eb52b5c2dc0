"""Where progress is kept. Trouble with the file is reported, and never stops anyone studying."""

import csv
import io
import os
import sqlite3
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path

from platformdirs import user_data_path

from grader.study import database
from grader.study.attempts import PartAttempt

TROUBLE = (sqlite3.Error, OSError, ValueError)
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
    """Attempts that are not saved are held in memory, so that the quiz still follows them up.

    `trouble` says why the file could not be read or written, and is empty when all is well.
    """

    path: Path | None = field(default_factory=chosen_path)
    trouble: str = ""
    _unsaved: list[PartAttempt] = field(default_factory=list)  # tried again with the next
    _while_off: list[PartAttempt] = field(default_factory=list)  # never written
    _checked: bool = False

    @property
    def on(self) -> bool:
        return self.path is not None and not os.path.lexists(self._beside(".off"))

    def add(self, attempts: Iterable[PartAttempt]) -> None:
        if not self.on:
            self._while_off += attempts
            return
        self._unsaved += attempts
        if not self._unsaved:
            return
        try:
            database.append(self._file, self._unsaved, check=not self._checked)
        except TROUBLE as error:
            self.trouble = f"Your answers are not being saved to {self.path}: {_cause(error)}."
        else:
            self._unsaved, self._checked, self.trouble = [], True, ""

    def attempts(self) -> list[PartAttempt]:
        """All that is known, oldest first, each once."""
        known: dict[tuple[str, ...], PartAttempt] = {}
        for attempt in (*(self._saved() if self.on else ()), *self._unsaved, *self._while_off):
            known.setdefault(attempt.identity, attempt)
        return list(known.values())

    def export(self) -> str:
        """What the file holds, as CSV. Typed text stays text in a spreadsheet."""
        text = io.StringIO()
        writer = csv.DictWriter(text, ["version", *database.COLUMNS])
        writer.writeheader()
        for attempt in (*self._saved(), *self._unsaved):
            typed = "'" * attempt.typed.startswith(FORMULA_STARTS) + attempt.typed
            writer.writerow(
                database.as_row(attempt) | {"version": database.VERSION, "typed": typed}
            )
        return text.getvalue()

    def reset(self) -> Path | None:
        """Start afresh. The old file, if there is one, is kept under the name returned."""
        backup = None
        if self._file.is_file():
            self._saved()  # reading undoes a write that was cut short
            names = (self._beside(f".backup-{number}") for number in count(1))
            backup = self._file.rename(next(name for name in names if not name.exists()))
        self._unsaved, self._while_off, self._checked, self.trouble = [], [], False, ""
        return backup

    def turn(self, *, on: bool) -> None:
        """The switch is a file of its own, so that it works whatever state the store is in."""
        if on:
            self._beside(".off").unlink(missing_ok=True)
            self._while_off = []
        else:
            self._file.parent.mkdir(parents=True, exist_ok=True)
            self._beside(".off").touch()
            self.trouble = ""

    @property
    def _file(self) -> Path:
        if self.path is None:
            raise ValueError("Progress is turned off here by GRADER_PROGRESS. Unset it first.")
        return self.path

    def _beside(self, suffix: str) -> Path:
        return Path(f"{self._file}{suffix}")

    def _saved(self) -> list[PartAttempt]:
        path, saved = self._file, []
        try:
            for attempt in database.read(path):
                saved.append(attempt)  # one by one, to keep them if damage follows
        except TROUBLE as error:
            self.trouble = f"Not all of {self.path} can be read: {_cause(error)}."
        else:
            self.trouble = self.trouble if self._unsaved else ""
        return saved


def _cause(error: Exception) -> str:
    name = getattr(error, "sqlite_errorname", "")
    if name.startswith(("SQLITE_CORRUPT", "SQLITE_NOTADB")):
        return "it is damaged"
    if name.startswith("SQLITE_READONLY"):
        return "it is read-only"
    return "another program is using it" if name == "SQLITE_BUSY" else str(error)
