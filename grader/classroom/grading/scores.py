"""What a grade is made of: the points for each part and each question, and their one rounding."""

import re
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import Literal

from grader.apps.page.points import points_text, rounded, rounded_shares
from grader.classroom.grading.adjustments import Adjustment
from grader.classroom.grading.papers import Paper
from grader.classroom.grading.students import Student
from grader.classroom.record.decisions import Mark
from grader.classroom.record.facts import Settings
from grader.marking import Part, PartResult, Question, Written
from grader.marking.names import normalize_name

GradeStatus = Literal["graded", "review", "unreadable", "missing"]
Awaits = Literal["", "written", "unreadable", "changed", "disputed"]

# With points for completion, a person decides whether these were an attempt.
_NO_ATTEMPT = re.compile(r"\d*|.{,3}|todo|skip|dunno|noidea|notsure|i?do?n?o?tknow|(.)\1+")
# An answer is pasted if it has this share of the model answer's runs of so many words.
PASTED_SHARE, RUN_OF_WORDS, FEWEST_RUNS = 0.6, 4, 6


@dataclass(frozen=True, slots=True)
class PartScore:
    """`awaits` says why a person still has to grade it; `mark` is the manual grade in force.

    Where an amendment leaves a manual grade in doubt, `doubt` says why and `doubted` holds it.
    `disputed` holds the grades that disagree.
    """

    part: Part
    automatic: PartResult
    score: float
    awaits: Awaits = ""
    mark: Mark | None = None
    doubt: str = ""
    doubted: Mark | None = None
    disputed: tuple[Mark, ...] = ()

    @property
    def accepted(self) -> bool:
        """Whether a person gave it full points, so that it is no longer a mistake."""
        return self.mark is not None and rounded(self.mark.score) >= rounded(self.part.points)

    @property
    def pasted(self) -> bool:
        """Whether this is mostly the model answer, which for a chapter anyone can read."""
        if not isinstance(self.part, Written) or not self.automatic.typed:
            return False
        return _is_pasted(self.automatic.typed, self.part.model_answer)


@dataclass(frozen=True, slots=True, eq=False)
class QuestionScore:
    question: Question
    parts: tuple[PartScore, ...]
    score: float
    out_of: float
    pending: float
    waiting: tuple[PartScore, ...]


@dataclass(frozen=True, slots=True)
class Grade:
    """`score` is None where there is nothing to grade, or a zero could be a false one.

    It is already rounded, as are its questions and parts, which add up to what was `earned`.
    The `adjustments` lead from that to the score.
    """

    who: Student
    paper: Paper
    status: GradeStatus
    out_of: float
    score: float | None = None
    pending: float = 0.0
    questions: tuple[QuestionScore, ...] = ()
    problems: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    earned: float = 0.0
    adjustments: tuple[Adjustment, ...] = ()

    @property
    def has_total(self) -> bool:
        """Whether the instructor set the score, so that the answers no longer count."""
        return any(each.is_total for each in self.adjustments)

    @property
    def student(self) -> str:
        return self.who.id

    @property
    def final(self) -> bool:
        return self.status == "graded" and not self.pending

    def scaled(self, maximum: float | None) -> float:
        """The score for a gradebook column with that maximum, if it has one."""
        assert self.score is not None
        return rounded(self.score * maximum / self.out_of) if maximum else self.score


def automatic(part: Part, got: PartResult, settings: Settings) -> PartScore:
    if got.status == "unreadable":
        return PartScore(part, got, 0.0, "unreadable")
    if got.status == "pending":
        waiting = PartScore(part, got, 0.0, "written")
        if settings.prose != "completion" or waiting.pasted:
            return waiting
        is_attempt = not _NO_ATTEMPT.fullmatch(normalize_name(got.typed[:80]))
        return PartScore(part, got, part.points) if is_attempt else waiting
    attempted = settings.completion and got.status != "blank"
    return PartScore(part, got, part.points if attempted else got.score)


@lru_cache(maxsize=1024)
def _is_pasted(typed: str, model_answer: str) -> bool:
    model = _runs(model_answer)
    return len(model) >= FEWEST_RUNS and len(model & _runs(typed)) >= PASTED_SHARE * len(model)


@lru_cache(maxsize=256)
def _runs(text: str) -> frozenset[tuple[str, ...]]:
    words = re.findall(r"[^\W_]+", text.casefold())
    return frozenset(zip(*(words[n:] for n in range(RUN_OF_WORDS)), strict=False))


def summed(question: Question, parts: list[PartScore]) -> QuestionScore:
    waiting = tuple(each for each in parts if each.awaits)
    return QuestionScore(
        question,
        tuple(parts),
        score=round(sum(each.score for each in parts), 6),
        out_of=round(sum(each.part.points for each in parts), 6),
        pending=round(sum(each.part.points - each.score for each in waiting), 6),
        waiting=waiting,
    )


def rounded_once(questions: list[QuestionScore]) -> tuple[QuestionScore, ...]:
    """The total is rounded once, and the parts are then made to add up to it."""
    uneven = [
        part for each in questions for part in each.parts if part.score != rounded(part.score)
    ]
    if not uneven:
        return tuple(questions)
    shares = dict(zip(map(id, uneven), rounded_shares([p.score for p in uneven]), strict=True))
    return tuple(
        summed(each.question, [replace(p, score=shares.get(id(p), p.score)) for p in each.parts])
        if any(id(part) in shares for part in each.parts)
        else each
        for each in questions
    )


def who_gave(mark: Mark) -> str:
    grader = mark.by or "An unnamed grader"
    if mark.withdrawn:
        return f"{grader} took the grade back"
    return f"{grader} gave {points_text(mark.score)} of {points_text(mark.out_of)}"


def why_waiting(question: Question, scored: PartScore) -> str:
    place = f"{question.id}: {scored.part.id}"
    if scored.disputed:
        return f"{place}: the graders disagree ({'; '.join(map(who_gave, scored.disputed))})."
    if scored.doubt:
        return f"{place}: {scored.doubt} since it was graded manually."
    if scored.awaits == "changed":
        return f"{place} has changed since it was graded manually."
    typed = " ".join(scored.automatic.typed[:60].split())
    return f'{place} is unreadable: "{typed}".'
