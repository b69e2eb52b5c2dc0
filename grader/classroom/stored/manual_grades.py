"""Marks given by hand: a file of JSON lines that is only ever added to.

So a crash can cost no more than the line being written, two open pages cannot undo each other's
work, and grading never writes here. For one answer, the last line counts.
"""

import json
import os
from collections.abc import Iterable
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path

from grader.classroom.stored.doubts import identified

FILE_NAME = "marks.jsonl"
VERSION = 2  # it added the lines for EVERYONE
EVERYONE = ""  # in place of a student: whoever gives this answer, now or later

AnswerKey = tuple[str, str, str, str, str]  # student, paper, question, part, and the text typed


@dataclass(frozen=True, kw_only=True)
class Mark:
    """A person's mark for the text `answer`. A `score` of None takes an earlier mark back.

    `paper` is what the student was answering: a chapter's name, or a handout with the variants
    that their id picked. `ticks` are the rubric's lines that were met, counted from 0.

    For `EVERYONE`, `paper` names the one question's variant and the answer's automatic status.
    With no question and part, it settles the doubts about a submission, whose ids `answer` holds.

    `out_of`, `rubric`, `line_points` and `accepted` are what the key said when it was given, so
    that it can follow an amendment. Version 1 has none of them.
    """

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


def same_text(text: str) -> str:
    """An answer without the differences that saving a file again can make."""
    return " ".join(text.split())


@dataclass
class Marks:
    """The marks in force, by student, question and part, then by paper and answer."""

    given: dict[tuple[str, str, str], dict[tuple[str, str], Mark]] = field(default_factory=dict)
    taken_back: set[AnswerKey] = field(default_factory=set)

    @property
    def students(self) -> set[str]:
        """Whose work has been graded, even if every grade was later taken back."""
        return {student for student, _, _ in self.given} - {EVERYONE}

    def add(self, mark: Mark) -> None:
        answers = self.given.setdefault((mark.student, mark.question, mark.part), {})
        answers[mark.paper, same_text(mark.answer)] = mark
        if mark.score is None:
            del answers[mark.paper, same_text(mark.answer)]
            where = (mark.student, mark.paper, mark.question, mark.part)
            self.taken_back.add((*where, same_text(mark.answer)))

    def find(self, student: str, paper: str, question: str, part: str, answer: str) -> Mark | None:
        """The mark for exactly this answer. Its score is never None."""
        answers = self.given.get((student, question, part))
        return answers.get((paper, same_text(answer))) if answers else None

    def inherits(self, own: AnswerKey) -> bool:
        """Whether a mark for everyone reaches this answer: not if its own was taken back."""
        return not self.outdated(*own) and (*own[:4], same_text(own[4])) not in self.taken_back

    def outdated(self, student: str, paper: str, question: str, part: str, answer: str) -> bool:
        """Whether this part was marked by hand, but the answer or the paper has since changed."""
        answers = self.given.get((student, question, part))
        return bool(answers) and self.find(student, paper, question, part, answer) is None

    def settled(self, student: str, paper: str, doubts: Iterable[str]) -> bool:
        """Whether a person has looked into exactly these doubts."""
        return self.find(student, paper, "", "", identified("\n".join(doubts))) is not None


def load_marks(folder: Path) -> Marks:
    """The marks in a results folder; none, if there is no file."""
    marks, path = Marks(), folder / FILE_NAME
    if not path.exists():
        return marks
    from pydantic import TypeAdapter, ValidationError  # slow to import

    adapter = TypeAdapter(Mark)
    for number, line in enumerate(path.read_bytes().split(b"\n"), start=1):
        try:
            data = json.loads(line)
        except ValueError:
            if line.rstrip().endswith(b"}"):
                raise ValueError(f"{path}, line {number}, is damaged. Fix or delete it.") from None
            continue  # empty, or cut short by a crash before the page said it was saved
        if isinstance(data, dict) and data.get("version", VERSION) not in (1, VERSION):
            raise ValueError(
                f"{path}, line {number}, is a version {data['version']} grade, and this release "
                f"reads up to version {VERSION}. Upgrade like-for-like."
            )
        try:
            mark = adapter.validate_python(data)
        except ValidationError:
            raise ValueError(f"{path}, line {number}, is not a grade. Fix or delete it.") from None
        if mark.score is not None and not 0 <= mark.score < float("inf"):
            raise ValueError(f"{path}, line {number}: a score cannot be {mark.score:g}.")
        if len(mark.rubric) != len(mark.line_points) or (mark.out_of or 0) < 0:
            raise ValueError(f"{path}, line {number}, is not a grade. Fix or delete it.")
        marks.add(mark if mark.question else replace(mark, answer=identified(mark.answer)))
    return marks


def save_marks(folder: Path, marks: Iterable[Mark]) -> None:
    """Add marks in one write, and return only when they are on the disk."""
    lines = [_line(mark) for mark in marks]
    with (folder / FILE_NAME).open("a+b", buffering=0) as file:
        if file.seek(0, os.SEEK_END):
            file.seek(-1, os.SEEK_END)
        start = b"" if file.read(1) in (b"", b"\n") else b"\n"
        text = start + "".join(lines).encode("utf-8", "backslashreplace")
        if file.write(text) != len(text):
            raise OSError(f"{folder / FILE_NAME} could not be written in full. Is the disk full?")
        os.fsync(file.fileno())


def _line(mark: Mark) -> str:
    text = json.dumps({"version": VERSION, **asdict(mark)}, ensure_ascii=False)
    # With the braces in its text escaped, only a whole line ends in one.
    return text[:-1].replace("}", r"\u007d") + "}\n"
