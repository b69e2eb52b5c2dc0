"""From what a grader does on the page to the decisions that are saved."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction

from grader.apps.page.points import points_text, rounded
from grader.classroom.amend.carry_over import REWORDED
from grader.classroom.grading.adjustments import adjustment
from grader.classroom.grading.gradebook import Gradebook
from grader.classroom.grading.pieces import Piece
from grader.classroom.grading.students import Student
from grader.classroom.record.decisions import (
    Decision,
    Mark,
    Pick,
    Placement,
    Settlement,
    Total,
    Who,
    given_under,
)
from grader.classroom.review.piles import Answer, Matter, Pile
from grader.classroom.review.search import NoSuchStudent, find_student
from grader.files.errors import UserError
from grader.marking import Number, Written
from grader.marking.result import Unreadable
from grader.marking.typed_number import read_number

MAX_COMMENT = 5000
NO_WORK = "No work was submitted."


def read_score(typed: str, out_of: float) -> float:
    """Points as an instructor types them: `1.5`, `1,5` or `3/2`."""
    problem = f"Enter points from 0 to {points_text(out_of)}, or press Esc to discard your edit."
    try:
        value = read_number(Number("points", "", None), typed)[0].value
    except Unreadable:
        raise UserError(problem) from None
    if value is None or "%" in typed or not 0 <= value <= Fraction(out_of) + Fraction(1, 200):
        raise UserError(problem)
    return min(out_of, round(float(value), 6))


def read_comment(typed: str) -> str:
    if len(typed) > MAX_COMMENT:
        raise UserError(f"A comment can have at most {MAX_COMMENT:,} characters.")
    return typed.strip()


def marks(
    book: Gradebook, answer: Answer, score: float, ticks: Sequence[int], comment: str | None
) -> list[Mark]:
    """A grade for all who gave this answer. With no comment, each keeps the one that they have."""
    part = answer.scored.part
    lines = len(part.rubric) if isinstance(part, Written) else 0
    if len(ticks) == lines and rounded(score) < rounded(part.points):
        ticks = ()  # every line was checked for full points, which were then lowered
    before = [
        (answer.mark(book, s), got.mark)
        for s, got in zip(answer.students, answer.graded(book), strict=True)
    ]
    if answer.for_everyone:
        before.append((answer.mark(book, answer.students[0], everyone=True), None))
    kept = [
        (mark, old.comment if old and comment is None else comment or "") for mark, old in before
    ]
    return [
        given_under(replace(mark, score=score, ticks=tuple(ticks), comment=text), part)
        for mark, text in kept
    ]


def withdrawn(book: Gradebook, about: Answer | Matter) -> list[Decision]:
    blanks = [about.topic] if isinstance(about, Matter) else marks(book, about, 0, (), "")
    return [replace(each, withdrawn=True) for each in blanks]


def reworded(book: Gradebook, pile: Pile) -> list[Mark]:
    """The grades in this pile that only a rewording leaves in doubt, under the new words."""
    return [
        replace(each.doubted, who=student.who)
        for answer in pile.answers
        if isinstance(answer, Answer)
        for student, each in zip(answer.students, answer.graded(book), strict=True)
        if each.doubted and each.doubt.startswith(REWORDED)
    ]


def adjusting(book: Gradebook, student: Student, kind: str, score: float, why: str) -> Decision:
    if not why:
        raise UserError("Enter a reason. The student will see it in the feedback.")
    decision = replace(adjustment(kind, student.who), score=score, comment=why)
    if isinstance(decision, Total):
        return replace(decision, out_of=book.out_of, work=book.work_of(student))
    return decision


def settlement(book: Gradebook, student: Student) -> Settlement:
    doubts = tuple(each.identity for each in book.paper(student).doubts)
    return Settlement(who=student.who, doubts=doubts, work=book.work_of(student))


def why_no_zero(book: Gradebook, student: Student) -> str:
    """Why a student with no work is passed over when all missing work is given a zero."""
    paper = book.paper(student)
    if any(not each.withdrawn for each in book.ledger.latest(student, Total(who=student.who))):
        return "has a total"
    if paper.may_exist:
        return "may have submitted work"
    if book.has_strays:
        return "may be the owner of a file that is not matched to the roster"
    return "is not past the deadline" if book.deadlines.is_open(student) else ""


def zeros(book: Gradebook, missing: Sequence[Student]) -> list[Decision]:
    owing = (each for each in missing if not why_no_zero(book, each))
    return [Total(who=each.who, out_of=book.out_of, comment=NO_WORK) for each in owing]


def zeros_undone(book: Gradebook, students: Sequence[Student]) -> list[Decision]:
    totals = ((each, book.ledger.in_force(each, Total(who=each.who))) for each in students)
    given = (each for each, total in totals if total and total.comment == NO_WORK)
    return [Total(who=each.who, withdrawn=True) for each in given]


def about_file(book: Gradebook, student: Student, action: str, value: str) -> Decision:
    """`value` is a piece's fingerprint, and for a move the new owner's name or ID after it."""
    if action == "unchoose":
        return Pick(who=student.who, withdrawn=True)
    fingerprint, _, owner = value.partition(" ")
    pieces = [*student.pieces, *student.aside * (action in ("restore", "move"))]
    if (piece := next((each for each in pieces if each.fingerprint == fingerprint), None)) is None:
        raise UserError("This student no longer has that file. Reload this page.")
    if action == "choose":
        others = (each.fingerprint for each in student.pieces if each is not piece)
        return Pick(who=student.who, work=(fingerprint, *others), comment=piece.file)
    return Placement(
        who=piece.origin,
        fingerprint=fingerprint,
        to=_owner(book, piece, owner.strip()) if action == "move" else None,
        withdrawn=action == "restore",
        comment=piece.file,
    )


def _owner(book: Gradebook, piece: Piece, typed: str) -> Who:
    """With no roster, an ID that nobody has is a student who has no other work."""
    if not typed:
        raise UserError("Type the name or ID of the student whose work this is.")
    origin = book.directory.find(piece.origin)
    others = [each for each in book.directory.students if each is not origin and not each.is_stray]
    try:
        return find_student(others, typed, exactly=book.record.people is None).who
    except NoSuchStudent:
        if book.record.people:
            raise
        return Who(typed, (typed,))
