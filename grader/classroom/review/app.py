"""One open review page: where it is, what each key or button does, and what it shows."""

from collections import Counter
from dataclasses import dataclass, field, replace
from typing import ClassVar

from grader.apps.card.card import OUTCOMES
from grader.apps.page import render
from grader.apps.page.app import Message
from grader.apps.page.points import points_text, with_unit
from grader.classroom.amend.carry_over import REWORDED
from grader.classroom.grading.adjustments import ADJUSTMENTS
from grader.classroom.grading.lateness import time_text
from grader.classroom.grading.students import Student
from grader.classroom.record.decisions import (
    Decision,
    Pick,
    Placement,
    agreed,
    in_order,
    is_disputed,
)
from grader.classroom.review import deciding, history
from grader.classroom.review.graded_class import GradedClass, load_class
from grader.classroom.review.piles import Answer, Matter, Pile, piles
from grader.classroom.review.search import find_student
from grader.classroom.run import grade_class
from grader.files.errors import UserError
from grader.marking import Written
from grader.marking.names import count
from grader.marking.question import describe

# The points, the rubric lines met and the comment, with how many students have just those.
SavedGrades = Counter[tuple[float, tuple[int, ...], str]]

_ON_FILES = {
    "choose": "That file now counts.",
    "unchoose": "The latest work counts again.",
    "aside": "The file was set aside.",
    "move": "The file was moved.",
    "restore": "The file was put back.",
}
_SAVING = ("settle", "withdraw", "keep", "zero", "unzero", *_ON_FILES)


@dataclass
class ReviewApp:
    """Nothing is saved unseen. `view` counts the views drawn, so that a late message cannot grade
    the wrong answer, and `seen` holds the grades that the last one showed, beside the `disputes`.
    """

    name: ClassVar[str] = "classroom/review/review"
    graded: GradedClass
    piles: list[Pile] = field(default_factory=list)
    pile: int = 0
    index: int = 0
    only: Student | None = None
    searched: bool = False
    names: bool = False
    said: str = ""
    view: int = 0
    seen: SavedGrades = field(default_factory=Counter)
    disputes: list[Decision] = field(default_factory=list)

    def __post_init__(self) -> None:
        self._lay_out(None)

    @property
    def answer(self) -> Answer | Matter:
        return self.piles[self.pile].answers[self.index]

    def reply(self, message: Message) -> Message:
        """A new view, or a problem to show in the old one. After a problem, nothing was saved."""
        action, value, edit = message["action"], message.get("value", ""), message.get("grade")
        saves = edit is not None or action in _SAVING
        try:
            if action == "show":
                return self._shown()
            if message["view"] != str(self.view):
                raise UserError("This page is out of date. Reload it.")
            student = self._search(value) if action == "find" else None
            self.graded.refresh()
            decisions, self.said = self._decide(action, value, edit) if saves else ([], "")
            self.said = " ".join([self.said, *self.graded.save(decisions)])
            saves = False
            if action == "write":
                self._write()
        except (ValueError, OSError) as problem:
            return {"problem": f"Not saved. {problem}" if saves else str(problem)}
        self._move(action, value, student)
        self.view += 1
        return {"html": self.html()}

    def _shown(self) -> Message:
        try:
            self.graded.refresh()
        except UserError:
            self._reload()
        return {"html": self.html()}

    def _reload(self) -> None:
        graded, share = self.graded, self.graded.share
        self.graded = load_class(graded.folder, graded.grader, share.questions + share.sections)
        self._lay_out(None)

    def _write(self) -> None:
        outcome = grade_class(None, None, self.graded.folder)
        self._reload()
        final = sum(grade.final for grade in outcome.grades)
        self.said = " ".join(
            [
                f"The grades, the feedback and the report are written, and {final:,} of "
                f"{count(len(outcome.grades), 'grade')} are final.",
                *outcome.notices,
            ]
        )

    def _search(self, typed: str) -> Student | None:
        return find_student(self.graded.students, typed) if typed.strip() else None

    def _decide(self, action: str, value: str, edit: Message | None) -> tuple[list[Decision], str]:
        book, students = self.graded.book, self.graded.students
        if action == "zero":
            missing = [each for each in book.students if not each.pieces]
            zeros = deciding.zeros(book, list(filter(self.graded.share.has_student, missing)))
            return zeros, f"Gave a zero to {count(len(zeros), 'student')}."
        if action == "unzero":
            undone = deciding.zeros_undone(book, students)
            return undone, f"Took back {count(len(undone), 'zero')}."
        answer = self.answer
        if action in _ON_FILES:
            return [deciding.about_file(book, answer.students[0], action, value)], _ON_FILES[action]
        if action == "settle":
            return [deciding.settlement(book, answer.students[0])], ""
        if action == "keep" and edit is None:
            kept = deciding.reworded(book, self.piles[self.pile])
            return [*kept], f"Kept {count(len(kept), 'grade')}."
        saved = self._refuse_unseen()
        if action == "withdraw" or edit is None:
            return deciding.withdrawn(book, answer), "Taken back."
        most = answer.scored.part.points if isinstance(answer, Answer) else book.out_of
        points, comment = (
            deciding.read_score(edit["score"], most),
            deciding.read_comment(edit["comment"]),
        )
        said = f"Last saved: {with_unit(points)} for {count(len(answer.students), 'student')}."
        if isinstance(answer, Answer):
            # Where the comments differ the box starts empty, so leaving it empty deletes none.
            text = comment or (None if len(saved) > 1 else "")
            return [*deciding.marks(book, answer, points, edit["ticks"], text)], said
        if answer.kind not in ADJUSTMENTS:
            raise UserError("There are no points to give here.")
        return [deciding.adjusting(book, answer.students[0], answer.kind, points, comment)], said

    def _standing(self) -> tuple[SavedGrades, list[Decision]]:
        """The grades in force for what is open, and any that disagree."""
        answer, book = self.answer, self.graded.book
        if isinstance(answer, Answer):
            graded = answer.graded(book)
            marks = (each.mark for each in graded if each.mark)
            disputed: list[Decision] = [mark for each in graded for mark in each.disputed]
            return Counter((each.score, each.ticks, each.comment) for each in marks), disputed
        made = book.ledger.latest(answer.students[0], answer.topic)
        given = [(getattr(d, "score", 0), (), d.comment) for d in filter(None, [agreed(made)])]
        return Counter(given), made if is_disputed(made) else []

    def _refuse_unseen(self) -> SavedGrades:
        saved, disputes = self._standing()
        if unseen := saved - self.seen:
            self.seen = saved
            grades = "; ".join(points_text(p) + (c and f' ("{c}")') for p, _, c in unseen)
            raise UserError(
                f"Another open page has just given this answer a score of {grades}. "
                "Try again if you want to replace it."
            )
        if set(disputes) - set(self.disputes):
            self.disputes = disputes
            raise UserError(
                f"The graders now disagree: {'; '.join(history.told(disputes))}. Try again if you "
                "want to replace their grades."
            )
        return saved

    def _move(self, action: str, value: str, student: Student | None) -> None:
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
                self._lay_out(self.answer.students[0])
                self._open(min(1, len(self.piles) - 1))
            case _ if action == "files" or action in _ON_FILES:
                self._lay_out(self.graded.book.directory.find(self.answer.students[0].who))
                self._open(len(self.piles) - 1 if self.only else self.pile)

    def _lay_out(self, only: Student | None) -> None:
        self.only, self.piles = only, piles(self.graded, only)
        self._open(next((n for n, pile in enumerate(self.piles) if self._left(pile)), 0))

    def _left(self, pile: Pile) -> list[int]:
        """The answers in a pile that still need a person."""
        answers = pile.answers if pile.due else ()
        return [n for n, answer in enumerate(answers) if answer.waits(self.graded.book)]

    def _open(self, pile: int) -> None:
        left = self._left(self.piles[pile]) if self.piles else []
        self.pile, self.index = pile, next(iter(left), 0)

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
        shown: dict[str, object] = {"book": self.graded.book, "adjustments": ADJUSTMENTS}
        if self.piles:
            self.seen, self.disputes = self._standing()
            shown |= {"answer": self.answer, "saved": self.seen}
            shown |= {"disputes": history.told(self.disputes)}
            answer = self.answer
            shown |= (
                self._on_answer(answer) if isinstance(answer, Answer) else self._on_matter(answer)
            )
        return render(f"{self.name}.html", at=self, left=left, due=due, outcomes=OUTCOMES, **shown)

    def _on_answer(self, answer: Answer) -> dict[str, object]:
        book, part = self.graded.book, answer.scored.part
        graded = answer.graded(book)
        # An earlier grade is offered again only if everyone had it, or one comment would go to all.
        changed = next((each for each in graded if each.awaits == "changed"), None)
        in_doubt = {(m.score, m.ticks, m.comment) if (m := g.doubted) else None for g in graded}
        changed = replace(changed, doubted=None) if changed and len(in_doubt) > 1 else changed
        signed = (each.mark for each in graded if each.mark and each.mark.at)
        earlier = book.ledger.all_on(answer.students[0], answer.mark(book, answer.students[0]))
        return {
            "changed": changed,
            "may_keep": changed is not None and changed.doubt.startswith(REWORDED),
            "asked": describe(part),
            "rubric": part.rubric if isinstance(part, Written) else (),
            "signatures": list(
                dict.fromkeys(f"{m.by or 'someone'}{history.when(m)}" for m in signed)
            ),
            "history": history.told(in_order(earlier)) if earlier[1:] else [],
        }

    def _on_matter(self, matter: Matter) -> dict[str, object]:
        book, student = self.graded.book, matter.students[0]
        if matter.kind == "missing":
            past = (d for each in matter.students for d in book.ledger.history(each))
            return {
                "rows": [(each, deciding.why_no_zero(book, each)) for each in matter.students],
                "zeroed": len(deciding.zeros_undone(book, self.graded.students)),
                "history": history.told(in_order([d for d in past if d.topic == ("Total",)])),
            }
        placements = [each for each in self.graded.decisions if isinstance(each, Placement)]
        find = book.directory.find
        sent = {(p.who, p.fingerprint) for p in placements if p.to and find(p.to) is student}
        moves = [each for each in placements if (each.who, each.fingerprint) in sent]
        shows_names = self.names or self.searched or matter.kind == "files"
        return {
            "student": student,
            "paper": book.paper(student),
            "standing": book.grade(student, settled=True),
            "open_doubts": book.open_doubts(student),
            "problem": book.entered(student)[1].get(matter.kind),
            "pick": book.ledger.in_force(student, Pick(who=student.who)),
            "time_text": time_text,
            "history": history.told(
                in_order({*book.ledger.history(student), *moves}), names=shows_names
            ),
        }
