"""Whose score a regrade changed, by how much, and why."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import TypeVar

from grader.apps.page.points import points_text, rounded
from grader.classroom.amend.key_changes import grading_changes
from grader.classroom.grading.gradebook import Gradebook
from grader.classroom.grading.scores import Grade, QuestionScore
from grader.classroom.record.decisions import Decision, Who
from grader.classroom.record.facts import Figures, Record
from grader.classroom.submissions.reading import same_text

BATCH = 500  # earlier grades in memory at once
ROUNDING = 0.015  # a question's share of the rounded total can move by a hundredth
T = TypeVar("T")


@dataclass(frozen=True)
class ScoreChange:
    """`before` and `out_of` are from the earlier run, and are None if it gave no score."""

    grade: Grade
    before: float | None
    out_of: float | None
    why: str

    @property
    def difference(self) -> float | None:
        if self.before is None or self.grade.score is None:
            return None
        return rounded(self.grade.score - self.before)

    @property
    def move(self) -> float:
        """The change as a share of the points possible, which is what a scaled sheet shows."""
        if self.before is None or self.grade.score is None or not self.out_of:
            return 0
        # Sharing new points over the parts in hundredths moves a share slightly, which is no loss.
        places = 9 if self.out_of == self.grade.out_of else 3
        return round(self.grade.score / self.grade.out_of - self.before / self.out_of, places)

    @property
    def amount(self) -> str:
        """Such as `6 of 10 to 8 of 10 (+2)`."""
        scores = ((self.before, self.out_of), (self.grade.score, self.grade.out_of))
        sides = [
            "no score" if score is None else f"{points_text(score)} of {points_text(out_of or 0)}"
            for score, out_of in scores
        ]
        if self.move and self.out_of != self.grade.out_of:
            return f"{' to '.join(sides)} ({100 * self.move:+.1f} percentage points)"
        return " to ".join(sides) + (f" ({self.difference:+g})" if self.move else "")


def figures(grade: Grade) -> Figures:
    if grade.score is None:
        return {}
    by_question = {each.question.id: rounded(each.score) for each in grade.questions}
    return {"score": grade.score, "out_of": grade.out_of, **by_question}


def by_student(told: Mapping[str, T], book: Gradebook) -> dict[str, T]:
    """What an earlier run said of each student, under the ID that they have now."""
    ids = {each.id for each in book.students}
    others = {book.directory.owner(Who(id)): told[id] for id in sorted(told.keys() - ids)}
    renamed = {student.id: said for student, said in others.items() if student}
    return renamed | {
        id: said for id, said in told.items() if id in ids and (said or id not in renamed)
    }


def score_changes(
    earlier: Record, decisions: Collection[Decision], book: Gradebook, grades: Sequence[Grade]
) -> list[ScoreChange]:
    """Since the last run; the largest losses come first."""
    reported = by_student(earlier.told.reported, book)
    changed = [each for each in grades if reported.get(each.student, {}) != figures(each)]
    if not reported or not changed:
        return []
    # The earlier record with today's decisions tells their effect from that of everything else.
    then, changes = Gradebook(earlier, decisions), []
    for grade in changed:
        before, student = reported.get(grade.student, {}), then.directory.find(grade.who.who)
        why = _why(before, then.grade(student), grade, then, book) if student else ""
        why = why or "The submission is new."
        changes.append(ScoreChange(grade, before.get("score"), before.get("out_of"), why))
        if len(changes) % BATCH == 0:
            then.release()
    return sorted(changes, key=lambda each: (each.difference is None, each.move))


def _why(reported: Figures, was: Grade, now: Grade, then: Gradebook, book: Gradebook) -> str:
    if was.paper.found != now.paper.found:
        states = {"read": "readable", "unreadable": "unreadable", "missing": "missing"}
        return (
            f"The submission was {states[was.paper.found]}, and is now {states[now.paper.found]}."
        )
    if now.has_total:
        return str(now.adjustments[0])
    if now.score is None:
        return (
            " ".join(now.problems) or "A total was taken back, or the work was moved or set aside."
        )
    if not reported:
        return "The submission was reviewed."
    said, explained = [], 0.0
    olds = {each.question.id: each for each in was.questions}
    for new in now.questions:
        name = new.question.id
        before, old = reported.get(name, 0.0), olds.get(name)
        explained += (moved := rounded(new.score) - before)
        if old is None:
            said.append(f"{name} is new.")
        elif rounded(moved) or old.out_of != new.out_of:
            causes = [_decided(name, now, book)] * (abs(old.score - before) > ROUNDING)
            if rounded(old.score) != rounded(new.score) or old.out_of != new.out_of:
                causes += _causes(old, new, was, now, then, book)
            amount = f"{points_text(before)} to {points_text(new.score)}"
            said.append(f"{name}, from {amount}: {'; '.join(causes) or 'the rounding changed'}.")
    rest = rounded(now.score - reported["score"] - explained)
    if rest and abs(rest) <= ROUNDING * len(olds) and not now.adjustments:
        said.append("The rounding of the total changed.")
    elif rest:
        said.append(f"A penalty or adjustment to the whole submission changed: {rest:+g}.")
        said += map(str, now.adjustments)
    return " ".join(said) or "The points possible changed."


def _decided(question: str, now: Grade, book: Gradebook) -> str:
    """Why the same facts as in the last run give other points."""
    if question in book.ledger.questions_marked(now.who) | book.ledger.questions_marked(None):
        return "its manual grade changed"
    if len(now.who.pieces) > 1 or now.who.aside or any(p.moved_to for p in now.who.pieces):
        return "another file counts"
    return "this release grades it differently"


def _causes(
    old: QuestionScore, new: QuestionScore, was: Grade, now: Grade, then: Gradebook, book: Gradebook
) -> Iterator[str]:
    if was.paper.variants != now.paper.variants:
        yield "it was graded on another ID's numbers"
    else:
        amendments = then.assignment.amendments, book.assignment.amendments
        yield from grading_changes(old.question, new.question, *amendments)
    typed = {each.part.id: same_text(each.automatic.typed) for each in old.parts}
    answers = ((each.part.id, same_text(each.automatic.typed)) for each in new.parts)
    if any(typed.get(part, text) != text for part, text in answers):
        yield "the submitted answer changed"
    if (
        len({(bool(s.completion), s.prose) for s in (then.record.settings, book.record.settings)})
        > 1
    ):
        yield "--completion or --written changed"
    if any(each.awaits in ("changed", "disputed") for each in new.parts):
        yield "its manual grade is back in review"
