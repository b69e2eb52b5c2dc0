"""A graded class, laid out for manual grading: one part at a time, identical answers together."""

import hashlib
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from pathlib import Path

from grader.classroom import scores
from grader.classroom.carry_over import given_under
from grader.classroom.scores import Grade, PartScore, score_class
from grader.classroom.stored.doubts import identified
from grader.classroom.stored.manual_grades import (
    AnswerKey,
    Mark,
    Marks,
    load_marks,
    same_text,
    save_marks,
)
from grader.classroom.stored.results import FILE_NAME, Record, Results, load_results
from grader.marking import Number, Question
from grader.marking.result import Unreadable
from grader.marking.typed_number import read_number
from grader.render.points import points_text

MAX_COMMENT = 5000


@dataclass(frozen=True)
class Answer:
    """What one or more students typed for the same variant, with the same automatic outcome.

    Without a question it stands for one student's doubts, which can be settled but not scored.
    If it is `for_everyone`, its grade also goes to whoever submits the same answer later.
    """

    records: tuple[Record, ...]
    question: Question | None = None
    scored: PartScore | None = None
    for_everyone: bool = False

    def key(self, record: Record) -> AnswerKey:
        if self.question is None or self.scored is None:
            return record.student, record.paper, "", "", identified("\n".join(record.doubts))
        return scores.own_key(record, self.question, self.scored)

    @property
    def points(self) -> float:
        return self.scored.part.points if self.scored else 0.0


@dataclass(frozen=True)
class Pile:
    """The answers to one part. In a `due` pile every answer needs a person."""

    label: str
    answers: tuple[Answer, ...]
    due: bool


@dataclass
class GradedClass:
    folder: Path
    results: Results
    marks: Marks
    graded_at: int

    def piles(self, only: Record | None = None) -> list[Pile]:
        """What needs a person first, then every automatic grade. `only` is one student."""
        grades = [each for each in self._automatic() if only is None or each.record is only]
        doubtful = [g.record for g in grades if g.record.found == "read" and g.record.doubts]
        doubts = [Pile("Submissions to check", tuple(Answer((r,)) for r in doubtful), due=True)]
        alike: dict[tuple[bool, int, int], dict[object, list[Answer]]] = defaultdict(dict)
        for grade in grades:
            for number, each in enumerate(grade.questions):
                for order, scored in enumerate(each.parts):
                    if self.results.amendments.credits(each.question, scored.part):
                        continue
                    answer = Answer((grade.record,), each.question, scored)
                    # These stand apart from the rest of the class who gave the same answer.
                    apart = not scored.awaits and self.changed(answer) is not None
                    if only is None and scored.awaits != "written" and not apart:
                        answer = Answer(answer.records, each.question, scored, for_everyone=True)
                    got, due = scored.automatic, bool(scored.awaits) or apart
                    look = (id(each.question), same_text(got.typed), got.status)
                    alike[not due, number, order].setdefault(look, []).append(answer)
        parts = [_pile(list(alike[at].values()), due=not at[0]) for at in sorted(alike)]
        return [pile for pile in doubts if pile.answers] + parts

    def marks_of(self, answer: Answer) -> list[Mark | None]:
        """The manual grade in force for each student who gave this answer."""
        if answer.question is None or answer.scored is None:
            return [self.marks.find(*answer.key(record)) for record in answer.records]
        return [each.mark for each in self._graded(answer)]

    def changed(self, answer: Answer) -> PartScore | None:
        """A manual grade that was given to an earlier form of this answer, or of its key."""
        return next((each for each in self._graded(answer) if each.awaits == "changed"), None)

    def _graded(self, answer: Answer) -> list[PartScore]:
        assert answer.question is not None and answer.scored is not None
        return [
            scores.graded_manually(answer.scored, r, answer.question, self.results, self.marks)
            for r in answer.records
        ]

    def give(
        self,
        answer: Answer,
        score: float | None,
        ticks: Sequence[int] = (),
        comment: str | None = "",
    ) -> None:
        """Save a grade for all who gave this answer. A score of None takes their grades back.

        With a comment of None, each student keeps the comment that they have.
        """
        if (self.folder / FILE_NAME).stat().st_mtime_ns != self.graded_at:
            raise ValueError("The class has been graded again. Reload this page to continue.")
        if len(comment or "") > MAX_COMMENT:
            raise ValueError(f"A comment can have at most {MAX_COMMENT:,} characters.")
        before = dict(zip(map(answer.key, answer.records), self.marks_of(answer), strict=True))
        if answer.for_everyone and answer.question and answer.scored:
            first = answer.records[0]
            before[scores.class_key(self.results, first, answer.question, answer.scored)] = None
        marks = [
            Mark(
                student=student,
                paper=paper,
                question=question,
                part=part,
                answer=typed,
                score=score,
                ticks=tuple(ticks),
                comment=old.comment if old and comment is None else comment or "",
            )
            for (student, paper, question, part, typed), old in before.items()
        ]
        if answer.scored:
            marks = [given_under(mark, answer.scored.part) for mark in marks]
        save_marks(self.folder, marks)
        self.refresh()

    def refresh(self) -> None:
        """Take in what this page, or another, has saved."""
        self.marks = load_marks(self.folder)

    def standing(self, record: Record) -> Grade:
        """One student's grade as it would be with their doubts settled."""
        settled = replace(record, doubts=[])
        return score_class(replace(self.results, records=[settled]), self.marks)[0]

    def _automatic(self) -> list[Grade]:
        return score_class(self.results, Marks())


def load_class(folder: Path) -> GradedClass:
    results = load_results(folder)
    return GradedClass(folder, results, load_marks(folder), (folder / FILE_NAME).stat().st_mtime_ns)


def read_score(typed: str, out_of: float) -> float:
    """Points as an instructor types them: `1.5`, `1,5` or `3/2`."""
    problem = f"Enter points from 0 to {points_text(out_of)}, or press Esc to discard your edit."
    try:
        value = read_number(Number("points", "", None), typed)[0].value
    except Unreadable:
        raise ValueError(problem) from None
    if value is None or "%" in typed or not 0 <= value <= Fraction(out_of) + Fraction(1, 200):
        raise ValueError(problem)
    return min(out_of, round(float(value), 6))


def _pile(groups: list[list[Answer]], *, due: bool) -> Pile:
    answers = [
        replace(group[0], records=tuple(each.records[0] for each in group)) for group in groups
    ]
    first = answers[0]
    assert first.question is not None and first.scored is not None
    label = f"{first.question.id} · {first.scored.part.id}"
    return Pile(label, tuple(sorted(answers, key=_order)), due)


def _order(answer: Answer) -> tuple[int, bytes]:
    """The most common first; then shuffled, for the class list's order would give names away."""
    text = "\n".join(answer.key(answer.records[0]))
    return -len(answer.records), hashlib.sha256(text.encode("utf-8", "replace")).digest()
