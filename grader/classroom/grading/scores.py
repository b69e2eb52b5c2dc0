"""A student's standing: the automatic results, the instructor's options and the hand marks."""

import re
from dataclasses import dataclass, field, replace
from typing import Literal

from grader.apps.page.points import points_text, rounded, rounded_shares
from grader.classroom.amend.carry_over import carried_over, given_under
from grader.classroom.grading.adjustments import TOTAL, Adjustment, adjusted, entered, total_of
from grader.classroom.record.manual_grades import EVERYONE, AnswerKey, Mark, Marks
from grader.classroom.record.results import Record, Results
from grader.marking import Part, PartResult, Question, Written
from grader.marking.names import normalize_name

GradeStatus = Literal["graded", "review", "unreadable", "missing"]
Awaits = Literal["", "written", "unreadable", "changed", "disputed"]

# With marks for completion, a person decides whether these were an attempt.
_NO_ATTEMPT = re.compile(r"\d*|.{,3}|todo|skip|dunno|noidea|notsure|i?do?n?o?tknow|(.)\1+")


@dataclass(frozen=True, slots=True)
class PartScore:
    """`awaits` says why a person still has to mark it; `mark` is the hand mark in force.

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
        return self.mark is not None and rounded(self.mark.score or 0) >= rounded(self.part.points)


@dataclass(frozen=True, slots=True, eq=False)
class QuestionScore:
    question: Question
    parts: tuple[PartScore, ...]
    score: float
    out_of: float
    pending: float
    waiting: tuple[PartScore, ...]


@dataclass(frozen=True)
class Grade:
    """`score` is None where there is nothing to grade, or a zero could be a false one.

    It is already rounded, as are its questions and parts, which add up to what was `earned`.
    The `adjustments` lead from that to the score.
    """

    record: Record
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
        return self.record.roster_id or self.record.student

    @property
    def final(self) -> bool:
        return self.status == "graded" and not self.pending

    def scaled(self, maximum: float | None) -> float:
        """The score for a gradebook column with that maximum, if it has one."""
        assert self.score is not None
        return rounded(self.score * maximum / self.out_of) if maximum else self.score


def counted(question: Question, results: Results) -> list[Part]:
    """The parts that carry marks in this run."""
    skip = results.written == "skip"
    parts = [part for part in question.parts if not results.amendments.drops(question, part)]
    return [part for part in parts if not (skip and isinstance(part, Written))]


def total_points(results: Results) -> float:
    return rounded(sum(p.points for pool in results.pools for p in counted(pool[0], results)))


def score_class(results: Results, marks: Marks) -> list[Grade]:
    out_of = total_points(results)
    by_hand = {(student, question) for student, question, _ in marks.given}
    shared: dict[int, QuestionScore] = {}  # students who answered alike share one Result
    grades = []
    for record in results.records:
        questions = []
        for index, result in enumerate(record.results):
            if (record.student, result.question.id) in by_hand:
                questions.append(_question(record, index, results, marks))
                continue
            if id(result) not in shared:
                for_all = marks if (EVERYONE, result.question.id) in by_hand else None
                shared[id(result)] = _question(record, index, results, for_all)
            questions.append(shared[id(result)])
        grades.append(_adjusted(_grade(record, _rounded(questions), out_of, marks), results, marks))
    return grades


def _question(record: Record, index: int, results: Results, marks: Marks | None) -> QuestionScore:
    result = record.results[index]
    parts = []
    for part in counted(result.question, results):
        scored = _automatic(part, result.parts[part.id], results)
        if results.amendments.credits(result.question, part):
            scored = PartScore(part, scored.automatic, part.points)
        elif marks is not None:
            scored = graded_manually(scored, record, result.question, results, marks)
        parts.append(scored)
    return _summed(result.question, parts)


def _rounded(questions: list[QuestionScore]) -> tuple[QuestionScore, ...]:
    """The total is rounded once, and the parts are then made to add up to it."""
    uneven = [
        part for each in questions for part in each.parts if part.score != rounded(part.score)
    ]
    if not uneven:
        return tuple(questions)
    shares = dict(zip(map(id, uneven), rounded_shares([p.score for p in uneven]), strict=True))
    return tuple(
        _summed(each.question, [replace(p, score=shares.get(id(p), p.score)) for p in each.parts])
        if any(id(part) in shares for part in each.parts)
        else each
        for each in questions
    )


def _summed(question: Question, parts: list[PartScore]) -> QuestionScore:
    waiting = tuple(each for each in parts if each.awaits)
    return QuestionScore(
        question,
        tuple(parts),
        score=round(sum(each.score for each in parts), 6),
        out_of=round(sum(each.part.points for each in parts), 6),
        pending=round(sum(each.part.points - each.score for each in waiting), 6),
        waiting=waiting,
    )


def _automatic(part: Part, got: PartResult, results: Results) -> PartScore:
    if got.status == "unreadable":
        return PartScore(part, got, 0.0, "unreadable")
    if got.status == "pending":
        if results.written == "completion" and not _NO_ATTEMPT.fullmatch(
            normalize_name(got.typed[:80])
        ):
            return PartScore(part, got, part.points)
        return PartScore(part, got, 0.0, "written")
    attempted = results.completion and got.status != "blank"
    return PartScore(part, got, part.points if attempted else got.score)


def own_key(record: Record, question: Question, scored: PartScore) -> AnswerKey:
    """What a grade for this student alone is tied to."""
    typed = record.results[_place(record, question)].parts[scored.part.id].typed
    return record.student, record.paper, question.id, scored.part.id, typed


def class_key(results: Results, record: Record, question: Question, scored: PartScore) -> AnswerKey:
    """What a grade for everyone is tied to: the same text, numbers and automatic status."""
    variant, got = record.variants[_place(record, question)], scored.automatic
    paper = f"{results.stamp or results.name}, variant {variant}, {got.status}"
    return EVERYONE, paper, question.id, scored.part.id, got.typed


def _place(record: Record, question: Question) -> int:
    return next(n for n, each in enumerate(record.results) if each.question.id == question.id)


def graded_manually(
    scored: PartScore, record: Record, question: Question, results: Results, marks: Marks
) -> PartScore:
    """An automatic score after any manual grade. Prose that awaits a person inherits none."""
    part, got, own = scored.part, scored.automatic, own_key(record, question, scored)
    key = own
    if scored.awaits != "written" and marks.inherits(own):
        key = class_key(results, record, question, scored)
    if disputed := marks.dispute(key):
        return PartScore(part, got, 0.0, "disputed", disputed=tuple(disputed))
    if (mark := marks.find(*key)) is None:
        return PartScore(part, got, scored.score, "changed") if marks.outdated(*own) else scored

    def carried(mark: Mark) -> tuple[Mark, str]:
        if not mark.out_of:  # it is older than any amendment
            pool = results.amendments.original.get(question.id)
            first = pool[record.variants[_place(record, question)]] if pool else question
            mark = given_under(mark, next(each for each in first.parts if each.id == part.id))
        return carried_over(mark, part, got)

    # Equal points can part ways in an amendment, as when they were for different rubric lines.
    if len(lines := marks.lines(key)) > 1:
        now = tuple(carried(each)[0] for each in lines)
        if len({rounded(each.score or 0) for each in now}) > 1:
            return PartScore(part, got, 0.0, "disputed", disputed=now)
    mark, doubt = carried(mark)
    if doubt:
        return PartScore(part, got, scored.score, "changed", doubt=doubt, doubted=mark)
    return PartScore(part, got, mark.score or 0.0, mark=mark)


def _grade(
    record: Record, questions: tuple[QuestionScore, ...], out_of: float, marks: Marks
) -> Grade:
    if record.found != "read":
        return Grade(record, record.found, out_of, problems=record.doubts, notes=record.notes)
    notes, doubts = list(record.notes), record.doubts
    if doubts and marks.settled(record.student, record.paper, doubts):
        notes, doubts = [*notes, *(f"Settled in review: {doubt}" for doubt in doubts)], []
    problems = list(doubts)
    for each in questions:
        problems += [_why(each.question, p) for p in each.waiting if p.awaits != "written"]
    score = rounded(sum(each.score for each in questions))
    unsure = bool(doubts) and (record.withheld or not score)
    return Grade(
        record,
        "review" if problems else "graded",
        out_of,
        score=None if unsure else score,
        pending=rounded(sum(each.pending for each in questions)),
        questions=questions,
        problems=problems,
        notes=notes,
        earned=score,
    )


def _adjusted(grade: Grade, results: Results, marks: Marks) -> Grade:
    """A total needs no readable work, and leaves nothing about the answers to decide."""
    record = grade.record
    given, problems = entered(results, record, marks)
    if not (given or problems or record.lateness):
        return grade
    score: float | None
    steps: tuple[Adjustment, ...]
    if TOTAL in given:
        steps = (total_of(given[TOTAL], grade.out_of),)
        score, notes = (
            steps[0].points,
            [*grade.notes, *[record.fault] * (record.found == "unreadable")],
        )
        shown = grade.questions if grade.score is not None else ()
        grade = replace(
            grade, status="graded", pending=0.0, problems=[], notes=notes, questions=shown
        )
    else:
        score, steps = adjusted(grade.score, grade.out_of, record, given)
    unpenalized = [record.lateness] if record.lateness and not record.late_percent else []
    return replace(
        grade,
        status="review" if problems else grade.status,
        score=score,
        problems=grade.problems + problems,
        notes=[*map(str, steps), *grade.notes, *unpenalized],
        adjustments=steps,
    )


def who_gave(mark: Mark) -> str:
    grader = mark.by or "An unnamed grader"
    if mark.score is None:
        return f"{grader} took the grade back"
    out_of = f" of {points_text(mark.out_of)}" if mark.out_of else ""
    return f"{grader} gave {points_text(mark.score)}{out_of}"


def _why(question: Question, scored: PartScore) -> str:
    if scored.disputed:
        grades = "; ".join(map(who_gave, scored.disputed))
        return f"{question.id}: {scored.part.id}: the graders disagree ({grades})."
    if scored.doubt:
        return f"{question.id}: {scored.part.id}: {scored.doubt} since it was graded manually."
    if scored.awaits == "changed":
        return f"{question.id}: {scored.part.id} has changed since it was graded manually."
    typed = " ".join(scored.automatic.typed[:60].split())
    return f'{question.id}: {scored.part.id} is unreadable: "{typed}".'
