"""What is stored besides attempts: the student's scores for their own writing, and mock exams."""

from dataclasses import dataclass
from datetime import datetime

from grader.apps.card.rubric import MET, UNSCORED
from grader.apps.progress.attempts import PartAttempt
from grader.marking import Question, Written


@dataclass(frozen=True)
class SelfScore:
    """One written answer. `lines` has a character for each line of its rubric: y, n or ?."""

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
    def identity(self) -> tuple[str, str, str]:
        return self.question, self.seed, self.part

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
class ExamRecord:
    """One mock exam. `questions` is JSON: each one's type, seed, and whether it asks for prose."""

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
    def identity(self) -> tuple[str]:
        return (self.exam,)


@dataclass(frozen=True)
class ExamAnswer:
    """What one box of a mock exam holds. A row each, so that two tabs cannot undo each other."""

    exam: str
    place: int
    part: str
    typed: str

    @property
    def identity(self) -> tuple[str, int, str]:
        return self.exam, self.place, self.part


ProgressRecord = PartAttempt | SelfScore | ExamRecord | ExamAnswer
