"""A class laid out for grading: one part at a time, with identical answers together."""

import hashlib
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from grader.classroom.grading.adjustments import ADJUSTMENTS, TOTAL, adjustment
from grader.classroom.grading.gradebook import Gradebook, under_marks
from grader.classroom.grading.scores import PartScore
from grader.classroom.grading.students import Student
from grader.classroom.record.decisions import Decision, Mark, Settlement
from grader.classroom.review.graded_class import GradedClass
from grader.classroom.submissions.reading import same_text
from grader.marking import Question


@dataclass(frozen=True)
class Answer:
    """What one or more students typed for the same variant, with the same automatic outcome.

    If it is `for_everyone`, its grade also goes to whoever submits the same answer later.
    """

    students: tuple[Student, ...]
    question: Question
    scored: PartScore
    for_everyone: bool = False
    kind: Literal["answer"] = "answer"

    def graded(self, book: Gradebook) -> list[PartScore]:
        return [book.graded(each, self.question, self.scored) for each in self.students]

    def mark(self, book: Gradebook, student: Student, *, everyone: bool = False) -> Mark:
        return book.blank_mark(student, self.question, self.scored.part, everyone=everyone)

    def waits(self, book: Gradebook) -> bool:
        return any(book.graded(each, self.question, self.scored).awaits for each in self.students)


@dataclass(frozen=True)
class Matter:
    """Something about a whole submission: its `doubts`, its `files`, or one of the adjustments.

    With the kind `missing`, it is about all the students who have no work.
    """

    students: tuple[Student, ...]
    kind: str

    @property
    def topic(self) -> Decision:
        who = self.students[0].who
        return adjustment(self.kind, who) if self.kind in ADJUSTMENTS else Settlement(who=who)

    def waits(self, book: Gradebook) -> bool:
        if self.kind == "doubts":
            return bool(book.open_doubts(self.students[0]))
        return self.kind in ADJUSTMENTS and self.kind in book.entered(self.students[0])[1]


@dataclass(frozen=True)
class Pile:
    """In a `due` pile every answer needs a person."""

    label: str
    answers: Sequence[Answer | Matter]
    due: bool


def piles(graded: GradedClass, only: Student | None = None) -> list[Pile]:
    """What needs a person first, then every automatic grade. `only` is one student."""
    book, students = graded.book, [only] if only else graded.students
    present = [each for each in students if not each.is_stray]
    entered = {each: book.entered(each) for each in present}
    # Under a total, nothing about the answers is waiting.
    counting = [s for s, (given, open) in entered.items() if only or TOTAL not in given or open]
    doubts = [Matter((each,), "doubts") for each in counting if book.paper(each).doubts]
    first = [Pile("Submissions to check", doubts, due=True)]
    if only:
        whole = [Matter((each,), kind) for each in present for kind in ADJUSTMENTS]
        last = [Pile(ADJUSTMENTS[each.kind], [each], each.waits(book)) for each in whole]
        last.append(Pile("Files", [Matter((only,), "files")], due=False))
    else:
        waiting = [Matter((s,), kind) for s, (_, open) in entered.items() for kind in open]
        last = [Pile("Adjustments to check", waiting, due=True), *_whole_class(book, students)]
    if graded.share.questions:  # these are left to whoever has the whole submission
        first, last = (first, last) if only else ([], [])
    found = [*first, *_parts(graded, counting, whole_class=only is None), *last]
    return [pile for pile in found if pile.answers]


def _whole_class(book: Gradebook, students: list[Student]) -> Iterator[Pile]:
    unreadable = [s for s in students if s.pieces and book.paper(s).found == "unreadable"]
    yield Pile("Unreadable submissions", [Matter((each,), TOTAL) for each in unreadable], False)
    missing = tuple(each for each in students if not (each.pieces or each.excused or each.is_stray))
    yield Pile("Missing work", [Matter(missing, "missing")] if missing else [], False)
    for label, owners in (
        ("Not matched to the roster", [s for s in students if s.unmatched and s.pieces]),
        ("Students with several files", [s for s in students if s.pieces[1:]]),
        ("Files moved or set aside", [s for s in students if s.aside]),
    ):
        yield Pile(label, [Matter((each,), "files") for each in owners], False)


def _parts(graded: GradedClass, students: list[Student], *, whole_class: bool) -> list[Pile]:
    book, share = graded.book, graded.share
    whole_class &= not share.sections  # a section's grader does not decide for the other sections
    alike: dict[tuple[bool, int, int], dict[object, list[Answer]]] = defaultdict(dict)
    for student in students:
        for number, each in enumerate(book.automatic(student)):
            for order, scored in enumerate(
                each.parts if share.has_question(each.question.id) else ()
            ):
                if book.assignment.amendments.credits(each.question, scored.part):
                    continue
                answer, got = Answer((student,), each.question, scored), scored.automatic
                # These stand apart from the rest of the class who gave the same answer.
                apart = not scored.awaits and answer.waits(book)
                if whole_class and scored.awaits != "written":
                    answer = replace(answer, for_everyone=not apart or _class_waits(book, answer))
                look = (id(each.question), same_text(got.typed), got.status)
                at = (not (scored.awaits or apart), number, order)
                alike[at].setdefault(look, []).append(answer)
    return [_pile(list(alike[at].values()), due=not at[0]) for at in sorted(alike)]


def _class_waits(book: Gradebook, answer: Answer) -> bool:
    """Whether the grade for everyone who gives this answer is itself to be looked at again."""
    marks = book.ledger.latest(None, answer.mark(book, answer.students[0], everyone=True))
    return bool(under_marks(answer.scored, marks).awaits)


def _pile(groups: list[list[Answer]], *, due: bool) -> Pile:
    answers = [
        replace(group[0], students=tuple(each.students[0] for each in group)) for group in groups
    ]
    label = f"{answers[0].question.id} · {answers[0].scored.part.id}"
    return Pile(label, sorted(answers, key=_order), due)


def _order(answer: Answer) -> tuple[int, bytes]:
    """The most common first; then shuffled, for the class list's order would give names away."""
    text = f"{answer.students[0].id}\n{answer.question.id}\n{answer.scored.automatic.typed}"
    return -len(answer.students), hashlib.sha256(text.encode("utf-8", "replace")).digest()
