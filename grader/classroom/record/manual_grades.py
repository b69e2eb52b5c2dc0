"""Manual grades: files of JSON lines, one for each grader, that are only ever added to.

So a crash can cost no more than the line being written, two open pages cannot undo each other's
work, and grading never writes here. All the files in a folder are read as one.
"""

import json
import os
import re
import secrets
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import asdict, dataclass, field, replace
from datetime import UTC, datetime
from pathlib import Path

from grader.classroom.doubts import identified
from grader.classroom.record.mark import Mark
from grader.classroom.record.merging import agreed, id_of, latest
from grader.files.errors import UserError

__all__ = ["Mark"]

FILE_NAME = "marks.jsonl"
VERSION = 2  # it added the lines for EVERYONE
EVERYONE = ""  # in place of a student: whoever gives this answer, now or later

AnswerKey = tuple[str, str, str, str, str]  # student, paper, question, part, and the text typed


def same_text(text: str) -> str:
    """An answer without the differences that saving a file again can make."""
    return " ".join(text.split())


def _key(mark: Mark) -> AnswerKey:
    return mark.student, mark.paper, mark.question, mark.part, same_text(mark.answer)


@dataclass
class Marks:
    """The marks in force, by student, question and part, then by paper and answer.

    `latest` holds each answer's grades that nothing replaces. If they disagree, none is in force.
    """

    given: dict[tuple[str, str, str], dict[tuple[str, str], Mark]] = field(default_factory=dict)
    latest: dict[AnswerKey, list[Mark]] = field(default_factory=dict)

    @property
    def students(self) -> set[str]:
        """Whose work has been graded, even if every grade was later taken back."""
        return {student for student, _, _ in self.given} - {EVERYONE}

    def add(self, key: AnswerKey, lines: list[Mark]) -> None:
        student, paper, question, part, answer = key
        answers = self.given.setdefault((student, question, part), {})
        self.latest[key] = lines
        if (mark := agreed(lines)) and mark.score is not None:
            answers[paper, answer] = mark

    def lines(self, key: AnswerKey) -> list[Mark]:
        """The grades for this answer that nothing replaces."""
        return self.latest.get((*key[:4], same_text(key[4])), [])

    def dispute(self, key: AnswerKey) -> list[Mark]:
        """Those grades, if they disagree."""
        return lines if (lines := self.lines(key)) and agreed(lines) is None else []

    def signed(self, marks: Iterable[Mark], grader: str) -> list[Mark]:
        """New grades, each with who gave it, when, and which grades it replaces."""
        at, id = datetime.now(UTC).isoformat(timespec="seconds"), secrets.token_hex(8)
        signed = []
        for mark in marks:
            replaced = tuple(map(id_of, self.latest.get(_key(mark), ())))
            signed.append(replace(mark, by=grader, at=at, id=id, replaces=replaced))
        return signed

    def find(self, student: str, paper: str, question: str, part: str, answer: str) -> Mark | None:
        """The mark for exactly this answer. Its score is never None."""
        answers = self.given.get((student, question, part))
        return answers.get((paper, same_text(answer))) if answers else None

    def inherits(self, own: AnswerKey) -> bool:
        """Whether a mark for everyone reaches this answer: not if it ever had its own."""
        return not (self.lines(own) or self.outdated(*own))

    def outdated(self, student: str, paper: str, question: str, part: str, answer: str) -> bool:
        """Whether this part was marked by hand, but the answer or the paper has since changed."""
        answers = self.given.get((student, question, part))
        return bool(answers) and self.find(student, paper, question, part, answer) is None

    def settled(self, student: str, paper: str, doubts: Iterable[str]) -> bool:
        """Whether a person has looked into exactly these doubts."""
        return self.find(student, paper, "", "", identified("\n".join(doubts))) is not None


def file_name(grader: str) -> str:
    name = re.sub(r"[\W_]+", "-", grader.lower()).strip("-")[:40]
    return f"marks-{name}.jsonl" if name else FILE_NAME


def files_in(folder: Path) -> list[Path]:
    """A browser's `marks (1).jsonl` counts too."""
    return sorted(folder.glob("marks*.jsonl"))


def load_marks(folder: Path) -> Marks:
    """The marks in a results folder; none, if there is no file."""
    found: dict[AnswerKey, dict[Path, list[Mark]]] = defaultdict(dict)
    for path in files_in(folder):
        for mark in _read(path):
            found[_key(mark)].setdefault(path, []).append(mark)
    marks = Marks()
    for key, files in found.items():
        marks.add(key, latest(list(files.values())))
    return marks


def _read(path: Path) -> Iterator[Mark]:
    from pydantic import TypeAdapter, ValidationError  # slow to import

    adapter = TypeAdapter(Mark)
    for number, line in enumerate(path.read_bytes().split(b"\n"), start=1):
        try:
            data = json.loads(line)
        except ValueError:
            if b"\0}" in line:
                raise UserError(f"{path} is not UTF-8 text. Save it again as UTF-8.") from None
            if line.rstrip().endswith(b"}"):
                raise UserError(f"{path}, line {number}, is damaged. Fix or delete it.") from None
            continue  # empty, or cut short by a crash before the page said it was saved
        if isinstance(data, dict) and data.get("version", VERSION) not in (1, VERSION):
            raise UserError(
                f"{path}, line {number}, is a version {data['version']} grade, and this release "
                f"reads up to version {VERSION}. Upgrade like-for-like."
            )
        try:
            mark = adapter.validate_python(data)
        except ValidationError:
            raise UserError(f"{path}, line {number}, is not a grade. Fix or delete it.") from None
        if mark.score is not None and not 0 <= mark.score < float("inf"):
            raise UserError(f"{path}, line {number}: a score cannot be {mark.score:g}.")
        if len(mark.rubric) != len(mark.line_points) or (mark.out_of or 0) < 0:
            raise UserError(f"{path}, line {number}, is not a grade. Fix or delete it.")
        yield mark if mark.question else replace(mark, answer=identified(mark.answer))


def save_marks(folder: Path, marks: Iterable[Mark], name: str = FILE_NAME) -> None:
    """Add marks in one write, and return only when they are on the disk."""
    lines = [_line(mark) for mark in marks]
    with (folder / name).open("a+b", buffering=0) as file:
        if file.seek(0, os.SEEK_END):
            file.seek(-1, os.SEEK_END)
        start = b"" if file.read(1) in (b"", b"\n") else b"\n"
        text = start + "".join(lines).encode("utf-8", "backslashreplace")
        if file.write(text) != len(text):
            raise OSError(f"{folder / name} could not be written in full. Is the disk full?")
        os.fsync(file.fileno())


def _line(mark: Mark) -> str:
    text = json.dumps({"version": VERSION, **asdict(mark)}, ensure_ascii=False)
    # With the braces in its text escaped, only a whole line ends in one.
    return text[:-1].replace("}", r"\u007d") + "}\n"
