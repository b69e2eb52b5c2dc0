"""A graded class, laid out for manual grading: one part at a time, identical answers together."""

import getpass
import hashlib
from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from fractions import Fraction
from pathlib import Path

from grader.apps.page.points import points_text
from grader.classroom.amend.carry_over import REWORDED, given_under
from grader.classroom.doubts import identified
from grader.classroom.grading import scores
from grader.classroom.grading.adjustments import (
    ADJUSTMENTS,
    TOTAL,
    adjustment_key,
    entered,
    is_overtaken,
)
from grader.classroom.grading.scores import Grade, PartScore, score_class
from grader.classroom.record.manual_grades import (
    AnswerKey,
    Mark,
    Marks,
    file_name,
    load_marks,
    same_text,
    save_marks,
)
from grader.classroom.record.results import FILE_NAME, Record, Results, load_results
from grader.classroom.review.share import Share, read_share
from grader.files.errors import UserError
from grader.marking import Number, Question
from grader.marking.result import Unreadable
from grader.marking.typed_number import read_number

MAX_COMMENT = 5000


@dataclass(frozen=True)
class Answer:
    """What one or more students typed for the same variant, with the same automatic outcome.

    Without a question it stands for one student's doubts, which can be settled but not scored;
    or, with a kind of `adjustment`, for a change to that student's whole score.
    If it is `for_everyone`, its grade also goes to whoever submits the same answer later.
    """

    records: tuple[Record, ...]
    question: Question | None = None
    scored: PartScore | None = None
    for_everyone: bool = False
    adjustment: str = ""


@dataclass(frozen=True)
class Pile:
    """The answers to one part. In a `due` pile every answer needs a person."""

    label: str
    answers: tuple[Answer, ...]
    due: bool


@dataclass
class GradedClass:
    """A `grader` who gives a name saves to a file of their own."""

    folder: Path
    results: Results
    marks: Marks
    graded_at: int
    grader: str = ""
    share: Share = field(default_factory=Share)

    @property
    def records(self) -> list[Record]:
        return list(filter(self.share.has_student, self.results.records))

    def key(self, answer: Answer, record: Record) -> AnswerKey:
        if answer.adjustment:
            return adjustment_key(self.results, record, answer.adjustment)
        if answer.question is None or answer.scored is None:
            return record.student, record.paper, "", "", identified("\n".join(record.doubts))
        return scores.own_key(record, answer.question, answer.scored)

    def piles(self, only: Record | None = None) -> list[Pile]:
        """What needs a person first, then every automatic grade. `only` is one student."""
        records = [only] if only else self.records
        given = {id(record): entered(self.results, record, self.marks) for record in records}
        # Under a total, nothing about the answers is waiting.
        counting = [r for r in records if only or TOTAL not in given[id(r)][0] or given[id(r)][1]]
        doubts = [Answer((r,)) for r in counting if r.found == "read" and r.doubts]
        whole = [
            Answer((record,), adjustment=adjustment)
            for record in records
            if only or given[id(record)][1]
            for adjustment in ADJUSTMENTS
        ]
        unreadable = [Answer((r,), adjustment=TOTAL) for r in records if r.found == "unreadable"]
        first = [Pile("Submissions to check", tuple(doubts), due=True)]
        if only:
            last = [Pile(ADJUSTMENTS[a.adjustment], (a,), self.waits(a)) for a in whole]
        else:
            last = [
                Pile("Adjustments to check", tuple(filter(self.waits, whole)), due=True),
                Pile("Unreadable submissions", tuple(unreadable), due=False),
            ]
            if self.share.questions:  # these are left to whoever has the whole submission
                first = last = []
        piles = [*first, *self._parts(counting, one_student=only is not None), *last]
        return [pile for pile in piles if pile.answers]

    def _parts(self, records: list[Record], *, one_student: bool) -> list[Pile]:
        grades = score_class(replace(self.results, records=records), Marks())
        # A section's grader does not decide for the students of other sections.
        whole_class = not one_student and not self.share.sections
        alike: dict[tuple[bool, int, int], dict[object, list[Answer]]] = defaultdict(dict)
        for grade in grades:
            for number, each in enumerate(grade.questions):
                if not self.share.has_question(each.question.id):
                    continue
                for order, scored in enumerate(each.parts):
                    if self.results.amendments.credits(each.question, scored.part):
                        continue
                    answer = Answer((grade.record,), each.question, scored)
                    # These stand apart from the rest of the class who gave the same answer.
                    apart = not scored.awaits and bool(self._graded(answer)[0].awaits)
                    if whole_class and scored.awaits != "written" and not apart:
                        answer = Answer(answer.records, each.question, scored, for_everyone=True)
                    got, due = scored.automatic, bool(scored.awaits) or apart
                    look = (id(each.question), same_text(got.typed), got.status)
                    alike[not due, number, order].setdefault(look, []).append(answer)
        return [_pile(list(alike[at].values()), due=not at[0]) for at in sorted(alike)]

    def waits(self, answer: Answer) -> bool:
        """Whether an answer in a due pile still needs a person."""
        if answer.adjustment:
            return bool(self.disputes(answer)) or self.overtaken(answer)
        return not all(self.marks_of(answer))

    def overtaken(self, answer: Answer) -> bool:
        """Whether this is a total that was entered before there was work to read."""
        mark = self.marks_of(answer)[0] if answer.adjustment else None
        return mark is not None and is_overtaken(mark, answer.records[0])

    def disputes(self, answer: Answer) -> list[Mark]:
        """The grades for this answer that disagree, for each student who gave it."""
        if answer.scored is None:
            return self.marks.dispute(self.key(answer, answer.records[0]))
        return [mark for each in self._graded(answer) for mark in each.disputed]

    def marks_of(self, answer: Answer) -> list[Mark | None]:
        """The manual grade in force for each student who gave this answer."""
        if answer.question is None or answer.scored is None:
            return [self.marks.find(*self.key(answer, record)) for record in answer.records]
        return [each.mark for each in self._graded(answer)]

    def changed(self, answer: Answer) -> PartScore | None:
        """A manual grade that was given to an earlier form of this answer, or of its key.

        It is offered again only if everyone had it, or one student's comment would go to all.
        """
        graded = self._graded(answer)
        first = next((each for each in graded if each.awaits == "changed"), None)
        in_doubt = {(m.score, m.ticks, m.comment) if (m := g.doubted) else None for g in graded}
        return replace(first, doubted=None) if first and len(in_doubt) > 1 else first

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
        if len(comment or "") > MAX_COMMENT:
            raise UserError(f"A comment can have at most {MAX_COMMENT:,} characters.")
        if answer.adjustment and score is not None and not comment:
            raise UserError("Enter a reason. The student will see it in the feedback.")
        keys = [self.key(answer, record) for record in answer.records]
        before = dict(zip(keys, self.marks_of(answer), strict=True))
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
        elif answer.adjustment:
            out_of = scores.total_points(self.results) if answer.adjustment == TOTAL else None
            marks = [replace(marks[0], out_of=out_of, found=answer.records[0].found)]
        self.save(marks)

    def reworded(self, pile: Pile) -> list[Mark]:
        """The grades in this pile that only a rewording leaves in doubt, under the new words."""
        return [
            replace(each.doubted, student=record.student, paper=record.paper)
            for answer in pile.answers
            for record, each in zip(answer.records, self._graded(answer), strict=True)
            if each.doubted and each.doubt.startswith(REWORDED)
        ]

    def save(self, marks: list[Mark]) -> None:
        if (self.folder / FILE_NAME).stat().st_mtime_ns != self.graded_at:
            raise UserError("The class has been graded again. Reload this page to continue.")
        signed = self.marks.signed(marks, self.grader or _login())
        save_marks(self.folder, signed, file_name(self.grader))
        self.refresh()

    def refresh(self) -> None:
        """Take in what this page, or another, has saved."""
        self.marks = load_marks(self.folder)

    def standing(self, record: Record) -> Grade:
        """One student's grade as it would be with their doubts settled."""
        settled = replace(record, doubts=[]) if record.found == "read" else record
        return score_class(replace(self.results, records=[settled]), self.marks)[0]


def load_class(folder: Path, grader: str = "", only: Sequence[str] = ()) -> GradedClass:
    results = load_results(folder)
    if grader and file_name(grader) == file_name(""):
        raise UserError("--grader needs a name with a letter or a digit in it.")
    graded_at, share = (folder / FILE_NAME).stat().st_mtime_ns, read_share(results, only)
    return GradedClass(folder, results, load_marks(folder), graded_at, grader.strip(), share)


def _login() -> str:
    with suppress(OSError, KeyError):  # a container's user may have no name
        return getpass.getuser()
    return ""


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
    assert answer.question is not None and answer.scored is not None
    text = "\n".join(scores.own_key(answer.records[0], answer.question, answer.scored))
    return -len(answer.records), hashlib.sha256(text.encode("utf-8", "replace")).digest()
