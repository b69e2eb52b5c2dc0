"""One open review page: where it is, what each key or button does, and what it shows."""

from collections import Counter
from dataclasses import dataclass, field
from datetime import datetime
from typing import ClassVar

from grader.apps.card.card import OUTCOMES
from grader.apps.page import render
from grader.apps.page.app import Message
from grader.apps.page.points import points_text
from grader.classroom.amend.carry_over import REWORDED
from grader.classroom.grading.scores import total_points, who_gave
from grader.classroom.record.mark import Mark
from grader.classroom.record.results import Record
from grader.classroom.review.graded_class import Answer, GradedClass, Pile, read_score
from grader.classroom.review.search import find_student
from grader.files.errors import UserError
from grader.marking import Written
from grader.marking.question import describe

# The points, the rubric lines met and the comment, with how many students have just those.
SavedGrades = Counter[tuple[float, tuple[int, ...], str]]


@dataclass
class ReviewApp:
    """Nothing is saved unseen. `view` counts the views drawn, so that a late message cannot grade
    the wrong answer, and `seen` holds the grades that the last one showed, beside
    the `disputes`.
    """

    name: ClassVar[str] = "classroom/review/review"
    graded: GradedClass
    piles: list[Pile] = field(default_factory=list)
    pile: int = 0
    index: int = 0
    only: Record | None = None
    searched: bool = False
    names: bool = False
    said: str = ""
    view: int = 0
    seen: SavedGrades = field(default_factory=Counter)
    disputes: list[Mark] = field(default_factory=list)

    def __post_init__(self) -> None:
        self._lay_out(None)

    @property
    def answer(self) -> Answer:
        return self.piles[self.pile].answers[self.index]

    def reply(self, message: Message) -> Message:
        """A new view, or a problem to show in the old one. After a problem, nothing was saved."""
        action, value, edit = message["action"], message.get("value", ""), message.get("grade")
        if action == "show":
            return {"html": self.html()}
        saves = edit is not None or action in ("settle", "withdraw")
        try:
            if message["view"] != str(self.view):
                raise UserError("This page is out of date. Reload it.")
            student = self._search(value) if action == "find" else None
            self.graded.refresh()
            self.said = self._save(action, edit) if saves else ""
            if action == "keep":
                self.graded.save(kept := self.graded.reworded(self.piles[self.pile]))
                self.said = f"Kept {len(kept):,} grade{'s' * (len(kept) != 1)}."
        except (ValueError, OSError) as problem:
            return {"problem": f"Not saved. {problem}" if saves else str(problem)}
        self._move(action, value, student)
        self.view += 1
        return {"html": self.html()}

    def _search(self, typed: str) -> Record | None:
        return find_student(self.graded.records, typed) if typed.strip() else None

    def _saved_grades(self) -> SavedGrades:
        marks = filter(None, self.graded.marks_of(self.answer))
        return Counter((mark.score or 0, mark.ticks, mark.comment) for mark in marks)

    def _save(self, action: str, edit: Message | None) -> str:
        answer, saved = self.answer, self._saved_grades()
        if action == "settle":
            self.graded.give(answer, 0)
            return ""
        if unseen := saved - self.seen:
            self.seen = saved
            grades = "; ".join(points_text(p) + (c and f' ("{c}")') for p, _, c in unseen)
            raise UserError(
                f"Another open page has just given this answer a score of {grades}. "
                "Try again if you want to replace it."
            )
        if set(disputes := self.graded.disputes(answer)) - set(self.disputes):
            self.disputes = disputes
            raise UserError(
                f"The graders now disagree: {'; '.join(_listed(disputes))}. Try again if you want "
                "to replace their grades."
            )
        if action == "withdraw" or edit is None:
            self.graded.give(answer, None)
            return "Taken back."
        most = answer.scored.part.points if answer.scored else total_points(self.graded.results)
        points, comment = read_score(edit["score"], most), edit["comment"].strip()
        # Where the comments differ the box starts empty, so leaving it empty deletes none.
        self.graded.give(answer, points, edit["ticks"], comment or (None if len(saved) > 1 else ""))
        count = len(answer.records)
        return (
            f"Last saved: {points_text(points)} point{'s' * (points != 1)} "
            f"for {count} student{'s' * (count > 1)}."
        )

    def _move(self, action: str, value: str, student: Record | None) -> None:
        """Settling stays in place, so that a second click cannot reach the next student."""
        match action:
            case "save" | "continue" | "keep":
                self._move_on()
            case "step":
                last = len(self.piles[self.pile].answers) - 1
                self.index = max(0, min(last, self.index + int(value)))
            case "pile":
                self._open(int(value))
            case "names":
                self.names = not self.names
            case "find":
                self._lay_out(student)
                self.searched = student is not None
            case "submission":
                self._lay_out(self.answer.records[0])
                self._open(min(1, len(self.piles) - 1))

    def _lay_out(self, only: Record | None) -> None:
        self.only, self.piles = only, self.graded.piles(only)
        if self.piles:
            self._open(next((n for n, pile in enumerate(self.piles) if self._left(pile)), 0))

    def _left(self, pile: Pile) -> list[int]:
        """The answers in a pile that still need a person."""
        answers = pile.answers if pile.due else ()
        return [n for n, answer in enumerate(answers) if self.graded.waits(answer)]

    def _open(self, pile: int) -> None:
        self.pile, self.index = pile, next(iter(self._left(self.piles[pile])), 0)

    def _move_on(self) -> None:
        """To the next answer that needs a person: in this pile, and then in any other."""
        if not self.piles[self.pile].due:
            return
        if left := self._left(self.piles[self.pile]):
            self.index = next((n for n in left if n > self.index), left[0])
            return
        later = [*range(self.pile + 1, len(self.piles)), *range(self.pile)]
        if (pile := next((n for n in later if self._left(self.piles[n])), None)) is not None:
            self._open(pile)

    def html(self) -> str:
        left = [len(self._left(pile)) for pile in self.piles]
        due = sum(len(pile.answers) for pile in self.piles if pile.due)
        shown = self._answer_facts() if self.piles else {}
        return render(
            "classroom/review/review.html", at=self, left=left, due=due, outcomes=OUTCOMES, **shown
        )

    def _answer_facts(self) -> dict[str, object]:
        answer, self.seen = self.answer, self._saved_grades()
        self.disputes = self.graded.disputes(answer)
        signed = [mark for mark in self.graded.marks_of(answer) if mark and mark.at]
        facts = {
            "answer": answer,
            "saved": self.seen,
            "disputes": _listed(self.disputes),
            "signatures": list(dict.fromkeys(f"{m.by or 'someone'}{_when(m)}" for m in signed)),
        }
        if answer.scored is None:
            standing = self.graded.standing(answer.records[0])
            return {**facts, "standing": standing, "overtaken": self.graded.overtaken(answer)}
        part = answer.scored.part
        rubric = part.rubric if isinstance(part, Written) else ()
        changed = self.graded.changed(answer)
        return {
            **facts,
            "changed": changed,
            "may_keep": changed is not None and changed.doubt.startswith(REWORDED),
            "asked": describe(part),
            "rubric": rubric,
        }


def _listed(marks: list[Mark]) -> list[str]:
    lines = (who_gave(m) + _when(m) + (m.comment and f": “{m.comment}”") for m in marks)
    return list(dict.fromkeys(lines))


def _when(mark: Mark) -> str:
    """In this computer's time zone."""
    try:
        time = datetime.fromisoformat(mark.at).astimezone()
    except ValueError:
        return ""
    return f" on {time:%b} {time.day} at {time.hour % 12 or 12}:{time:%M %p}"
