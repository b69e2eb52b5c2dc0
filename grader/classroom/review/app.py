"""One open marking page: where it is, what each key or button does, and what it shows."""

from dataclasses import dataclass, field
from typing import ClassVar

from grader.classroom.review.graded_class import Answer, GradedClass, Pile, read_score
from grader.classroom.stored.results import Record
from grader.marking import Written
from grader.marking.question import describe
from grader.render import render
from grader.render.app import Message
from grader.render.card import OUTCOMES


@dataclass
class ReviewApp:
    """`view` counts the views drawn, so that a late request cannot mark the wrong answer."""

    name: ClassVar[str] = "review"
    graded: GradedClass
    piles: list[Pile] = field(default_factory=list)
    pile: int = 0
    index: int = 0
    only: Record | None = None
    names: bool = False
    said: str = ""
    view: int = 0

    def __post_init__(self) -> None:
        self._lay_out(None)

    @property
    def answer(self) -> Answer:
        return self.piles[self.pile].answers[self.index]

    def reply(self, message: Message) -> Message:
        """Do what the page asks. The reply is a new view, or a problem to show in the old one."""
        if message["action"] == "show":
            return {"html": self.html()}
        try:
            if message["view"] != str(self.view):
                raise ValueError("This page is out of date. Reload it.")
            self.said = ""
            if message["mark"] is not None:
                self._save(**message["mark"])
            self._do(message["action"], message.get("value") or "")
        except (ValueError, OSError) as problem:
            return {"problem": str(problem)}
        self.view += 1
        return {"html": self.html()}

    def _save(self, score: str, comment: str, ticks: list[int]) -> None:
        points = read_score(score, self.answer.points)
        self.graded.give(self.answer, points, ticks, comment)
        count = len(self.answer.records)
        self.said = f"Saved: {round(points, 2):g} for {count} student{'s' * (count > 1)}."

    def _do(self, action: str, value: str) -> None:
        if action in ("settle", "withdraw"):
            self.graded.give(self.answer, 0 if action == "settle" else None)
            self.said = "Saved: settled." if action == "settle" else "Saved: taken back."
        self.graded.refresh()
        match action:
            case "save" | "settle":
                self._move_on()
            case "step":
                last = len(self.piles[self.pile].answers) - 1
                self.index = max(0, min(last, self.index + int(value)))
            case "pile":
                self._open(int(value))
            case "names":
                self.names = not self.names
            case "find":
                self._lay_out(self._student(value) if value.strip() else None)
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
        return [n for n, answer in enumerate(answers) if not self.graded.is_marked(answer)]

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

    def _student(self, typed: str) -> Record:
        wanted = typed.strip().casefold()
        read = [record for record in self.graded.results.records if record.results]
        known = [(r, (r.student, r.roster_id, r.typed_id, r.name)) for r in read]
        found = (
            [r for r in read if wanted == r.student.casefold()]
            or [r for r, names in known if wanted in map(str.casefold, names)]
            or [r for r, names in known if any(wanted in name.casefold() for name in names)]
        )
        if not found:
            raise ValueError(f'No notebook that could be read belongs to "{typed[:60]}".')
        if len(found) > 1:
            ids = ", ".join(record.student for record in found[:6])
            raise ValueError(f'"{typed[:60]}" fits {len(found)} students. Type an id: {ids}.')
        return found[0]

    def html(self) -> str:
        left = [len(self._left(pile)) for pile in self.piles]
        due = sum(len(pile.answers) for pile in self.piles if pile.due)
        shown = self._answer_facts() if self.piles else {}
        return render("review/review.html", at=self, left=left, due=due, outcomes=OUTCOMES, **shown)

    def _answer_facts(self) -> dict[str, object]:
        answer, marks = self.answer, self.graded.marks_of(self.answer)
        mixed = len({mark and (mark.score, mark.ticks, mark.comment) for mark in marks}) > 1
        facts: dict[str, object] = {"answer": answer, "mark": None if mixed else marks[0]}
        if answer.scored is None:
            return {**facts, "standing": self.graded.standing(answer.records[0])}
        part = answer.scored.part
        rubric = part.rubric if isinstance(part, Written) else ()
        shares = [round(part.points * n / max(1, len(rubric)), 2) for n in range(len(rubric) + 1)]
        return {
            **facts,
            "mixed": mixed,
            "changed": self.graded.changed(answer),
            "asked": describe(part),
            "rubric": rubric,
            "shares": shares,
        }
