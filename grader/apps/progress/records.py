"""What is stored besides attempts: self-scores for writing, exams, and the quiz's forms."""

from dataclasses import dataclass
from datetime import date, datetime
from typing import TypeVar

from grader.apps.card.rubric import MET, UNSCORED
from grader.apps.progress.attempts import PartAttempt, Stored
from grader.marking import Question, Written


@dataclass(frozen=True)
class SelfScore(Stored):
    """One written answer. `lines` has a character for each line of its rubric: y, n or ?."""

    KEY = ("question", "seed", "part", "typed")  # so a score stays with the text that earned it

    at: datetime
    source: str
    topic: str
    question: str
    seed: str
    part: str
    typed: str
    lines: str
    out_of: float

    @property
    def rank(self) -> tuple[object, ...]:
        return int(self.at.timestamp()), -self.lines.count(UNSCORED)

    @property
    def complete(self) -> bool:
        return bool(self.lines) and UNSCORED not in self.lines

    @property
    def score(self) -> float:
        return self.out_of * self.share if self.lines else 0.0

    @property
    def share(self) -> float:
        return self.lines.count(MET) / len(self.lines)


def unscored(
    question: Question, part: Written, typed: str, at: datetime, source: str, seed: int | str = ""
) -> SelfScore:
    lines = UNSCORED * len(part.rubric)
    place = question.topic, question.id, str(seed), part.id
    return SelfScore(at, source, *place, typed.strip(), lines, part.points)


@dataclass(frozen=True)
class ExamRecord(Stored):
    """One mock exam. `questions` is JSON: each one's type, seed, and whether it asks for prose."""

    KEY = ("exam",)

    at: datetime
    exam: str
    plan: str
    minutes: float
    questions: str
    state: str = "open"  # or submitted, or discarded
    seconds_used: float = 0.0
    score: float = 0.0
    out_of: float = 0.0

    @property
    def rank(self) -> tuple[object, ...]:
        """An exam that has ended never reopens, and it ended when it was first submitted."""
        return self.state == "submitted", self.state != "open", -self.seconds_used


@dataclass(frozen=True)
class DraftEdit(Stored):
    """A run of keystrokes in one box of the quiz: see `grader.apps.form.newest`."""

    KEY = ("sheet", "part", "run")

    sheet: str
    part: str
    typed: str
    edited: int  # milliseconds since 1970, or 0 if that is not known
    run: str

    @property
    def rank(self) -> tuple[object, ...]:
        return self.edited, self.typed


@dataclass(frozen=True)
class PracticeQuestion(Stored):
    """A question that was asked on the screen `route`. `turn` is JSON: how far it has gotten."""

    KEY = ("route", "question", "seed")

    at: datetime
    route: str
    question: str
    seed: str
    turn: str
    state: str = "open"  # or left

    @property
    def rank(self) -> tuple[object, ...]:
        return (int(self.at.timestamp()),)


@dataclass(frozen=True)
class StudyGoal(Stored):
    """The exam's date, in ISO 8601, and the hours a week. The latest goal is the one in force."""

    KEY = ("exam_day", "hours")

    at: datetime
    exam_day: str
    hours: float

    def __post_init__(self) -> None:
        if not (self.day and self.hours > 0):
            raise ValueError("impossible hours")

    @property
    def day(self) -> date:
        return date.fromisoformat(self.exam_day)

    @property
    def rank(self) -> tuple[object, ...]:
        return (int(self.at.timestamp()),)


ProgressRecord = PartAttempt | SelfScore | ExamRecord | DraftEdit | PracticeQuestion | StudyGoal
S = TypeVar("S", bound=Stored)


def standing(known: S, arriving: S) -> S:
    """Which of two records with one identity is kept."""
    return known if known.rank > arriving.rank else arriving
