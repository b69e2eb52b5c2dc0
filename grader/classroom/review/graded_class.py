"""A graded class, laid out for marking by hand: one part at a time, identical answers together."""

import hashlib
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from pathlib import Path

from grader.classroom.scores import Grade, PartScore, score_class
from grader.classroom.stored.manual_grades import Mark, Marks, load_marks, same_text, save_marks
from grader.classroom.stored.results import FILE_NAME, Record, Results, load_results
from grader.marking import Number, Question
from grader.marking.result import Unreadable
from grader.marking.typed_number import read_number

MAX_COMMENT = 5000


@dataclass(frozen=True)
class Answer:
    """What one or more students typed for the same variant, with the same automatic outcome.

    Without a question it stands for one student's doubts, which can be settled but not scored.
    """

    records: tuple[Record, ...]
    question: Question | None = None
    scored: PartScore | None = None

    def asked(self, record: Record) -> tuple[str, str, str, str, str]:
        """What a mark for this student is tied to."""
        if self.question is None or self.scored is None:
            return record.student, record.paper, "", "", "\n".join(record.doubts)
        part = self.scored.part.id
        result = next(each for each in record.results if each.question.id == self.question.id)
        return record.student, record.paper, self.question.id, part, result.parts[part].typed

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
        """What needs a person first, then every automatic mark. `only` is one student."""
        grades = [each for each in self._automatic() if only is None or each.record is only]
        doubtful = [g.record for g in grades if g.record.found == "read" and g.record.doubts]
        doubts = [Pile("Doubtful submissions", tuple(Answer((r,)) for r in doubtful), due=True)]
        alike: dict[tuple[bool, int, int], dict[object, list[Answer]]] = defaultdict(dict)
        for grade in grades:
            for number, each in enumerate(grade.questions):
                for order, scored in enumerate(each.parts):
                    answer = Answer((grade.record,), each.question, scored)
                    due = bool(scored.awaits) or self.changed(answer)
                    got = scored.automatic
                    look = (id(each.question), same_text(got.typed), got.status, got.score)
                    alike[not due, number, order].setdefault(look, []).append(answer)
        parts = [_pile(list(alike[at].values()), due=not at[0]) for at in sorted(alike)]
        return [pile for pile in doubts if pile.answers] + parts

    def marks_of(self, answer: Answer) -> list[Mark | None]:
        found = (self.marks.find(*answer.asked(record)) for record in answer.records)
        return [m if m and (m.score or 0) <= answer.points + 1e-6 else None for m in found]

    def is_marked(self, answer: Answer) -> bool:
        return all(self.marks_of(answer))

    def changed(self, answer: Answer) -> bool:
        """Whether a hand mark was given to an earlier form of this answer."""
        return any(self.marks.outdated(*answer.asked(record)) for record in answer.records)

    def give(
        self, answer: Answer, score: float | None, ticks: Sequence[int] = (), comment: str = ""
    ) -> None:
        """Save a mark for everyone who gave this answer. None takes their marks back."""
        if (self.folder / FILE_NAME).stat().st_mtime_ns != self.graded_at:
            raise ValueError("The class has been graded again. Reload this page, and carry on.")
        if len(comment) > MAX_COMMENT:
            raise ValueError(f"A comment can have at most {MAX_COMMENT:,} characters.")
        marks = [
            Mark(
                student=student,
                paper=paper,
                question=question,
                part=part,
                answer=typed,
                score=score,
                ticks=tuple(ticks),
                comment=comment.strip(),
            )
            for student, paper, question, part, typed in map(answer.asked, answer.records)
        ]
        save_marks(self.folder, marks)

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
    problem = f"Give points from 0 to {round(out_of, 2):g}, or tick the rubric."
    try:
        value = read_number(Number("points", "", None), typed)[0].value
    except Unreadable:
        raise ValueError(problem) from None
    if value is None or "%" in typed or not 0 <= value <= Fraction(out_of) + Fraction(1, 200):
        raise ValueError(problem)
    return min(out_of, round(float(value), 6))


def _pile(groups: list[list[Answer]], *, due: bool) -> Pile:
    answers = [
        Answer(tuple(each.records[0] for each in group), group[0].question, group[0].scored)
        for group in groups
    ]
    first = answers[0]
    assert first.question is not None and first.scored is not None
    label = f"{first.question.id} · {first.scored.part.id}"
    return Pile(label, tuple(sorted(answers, key=_order)), due)


def _order(answer: Answer) -> tuple[int, bytes]:
    """The commonest first; then shuffled, for the class list's order would give names away."""
    text = "\n".join(answer.asked(answer.records[0]))
    return -len(answer.records), hashlib.sha256(text.encode("utf-8", "replace")).digest()
