"""A run of questions, each graded at once: on one topic, or for review."""

import json
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace

from grader import course
from grader.apps.card.card import Card
from grader.apps.card.rubric import Rubric
from grader.apps.progress.attempts import Clock, attempts_in
from grader.apps.progress.progress import StudyProgress
from grader.apps.progress.records import PracticeQuestion, SelfScore, unscored
from grader.apps.progress.store import Store
from grader.apps.quiz.drafts import Drafts
from grader.apps.quiz.picker import Picker, QuizItem, question_named
from grader.marking import Number, PartResult, Question, Result, Written


@dataclass
class Turn:
    """One question, and how far the student has gotten with it.

    Options and the solution would give a written answer away, so they wait until it is `written`.
    The rubric would give the other parts away, so it waits until those are done.
    """

    item: QuizItem
    number: int
    typed: dict[str, str] = field(default_factory=dict)
    result: Result | None = None
    hints: int = 0
    solution: bool = False
    erred: bool = False
    written: bool = False
    scoring: bool = False

    @property
    def tasks(self) -> list[Written]:
        return [part for part in self.item.question.parts if isinstance(part, Written)]

    @property
    def must_write(self) -> bool:
        return bool(self.tasks) and not self.written

    @property
    def asked(self) -> Question:
        """The question with only the parts that can be answered now."""
        parts = self.item.question.parts
        if self.must_write:
            parts = tuple(part for part in parts if isinstance(part, Number | Written))
        elif self.scoring:
            parts = tuple(part for part in parts if not isinstance(part, Written))
        return replace(self.item.question, parts=parts)

    @property
    def outcomes(self) -> dict[str, PartResult]:
        """Those of the parts that have not been changed since they were checked."""
        checked = self.result.parts.items() if self.result else ()
        return {name: got for name, got in checked if got.typed == self.typed.get(name, "").strip()}

    @property
    def card(self) -> Card | None:
        graded = [part.id for part in self.asked.parts if not isinstance(part, Written)]
        if not (self.result and graded and self.outcomes.keys() >= set(graded)):
            return None
        card = Card(self.result, only=graded, hints=False, solution=False, ids=False)
        return None if self.tasks and card.untouched else card

    @property
    def help(self) -> str:
        return "solution" if self.solution else "hint" if self.hints else ""

    @property
    def done(self) -> bool:
        """Whether every part that is graded automatically is right."""
        parts = [part for part in self.item.question.parts if not isinstance(part, Written)]
        return self.result is not None and self.result.score == sum(p.points for p in parts)

    @property
    def clean(self) -> bool:
        """Right on the first try, with no help."""
        return self.done and not self.erred

    @property
    def sheet(self) -> str:
        return f"{self.item.type} {self.item.seed}"

    def as_json(self) -> str:
        """All but the question, which its seed gives, and the typed text, which is in drafts."""
        item, checked = self.item, self.result.parts.items() if self.result else ()
        return json.dumps(
            {
                "item": {"reason": item.reason, "slip": item.slip},
                "topic": item.question.topic,
                "checked": {name: got.typed for name, got in checked},
                "steps": {k: v for k, v in vars(self).items() if isinstance(v, int)},
            }
        )


def _turn_of(record: PracticeQuestion) -> Turn | None:
    """None if this release cannot ask it."""
    with suppress(LookupError, TypeError, ValueError):
        if question := question_named(record.question, record.seed):
            saved = json.loads(record.turn)
            question = replace(question, topic=course.chapter(saved["topic"]).topic)
            item = QuizItem(record.question, int(record.seed), question, **saved["item"])
            result = question.check(**saved["checked"]) if saved["checked"] else None
            return Turn(item, result=result, **saved["steps"])
    return None


class Practice:
    """Its question is stored. One that was left unfinished comes back, in any tab."""

    def __init__(self, picker: Picker, store: Store, clock: Clock, *, resume: bool = False) -> None:
        """With `resume`, as after a reload, the last question comes back even if it is finished."""
        self.picker, self.store, self.clock = picker, store, clock
        self.drafts = Drafts(store, clock)
        self.source = "topic" if picker.topic else "review"
        self.route = f"topic {picker.topic}" if picker.topic else "review"
        self._saved: tuple[str, ...] = ()
        unfinished: list[tuple[PracticeQuestion, Turn]] = []
        others: list[tuple[PracticeQuestion, Turn]] = []
        for record in store.records(PracticeQuestion, route=self.route, state="open"):
            if turn := _turn_of(record):
                self.turn = turn
                self.load_answers()
                (unfinished if self.unfinished else others).append((record, turn))
        kept = unfinished or others[-1:] * resume
        store.add(
            replace(record, state="left") for record, turn in others if (record, turn) not in kept
        )
        self.turn = kept[-1][1] if kept else Turn(self._pick(), number=1)
        picker.last = self.turn.item

    @property
    def unfinished(self) -> bool:
        turn = self.turn
        to_score = bool(turn.tasks) and (not turn.scoring or any(r.left for r in self.rubrics))
        return any(turn.typed.values()) and (to_score or not turn.done)

    def _record(self, state: str = "open") -> PracticeQuestion:
        item, turn = self.turn.item, self.turn.as_json()
        return PracticeQuestion(self.clock(), self.route, item.type, str(item.seed), turn, state)

    def save(self) -> None:
        """Only what has changed here, so that a tab which is merely looked at undoes nothing."""
        record = self._record()
        if (now := (record.question, record.seed, record.turn)) != self._saved:
            self._saved = now
            self.store.add([record])

    def load_answers(self) -> None:
        self.turn.typed |= self.drafts.texts(self.turn.sheet)

    def write(self, typed: Mapping[str, str]) -> None:
        """Save the changes to the parts that can be answered now."""
        turn = self.turn
        if changed := {part.id: typed[part.id] for part in turn.asked.parts if part.id in typed}:
            turn.typed |= changed
            self.store.add([self._record(), *self.drafts.edits(turn.sheet, changed)])

    def next(self) -> None:
        self.store.add([self._record("left")])
        self.turn = Turn(self._pick(), self.turn.number + 1)

    def submit(self, typed: Mapping[str, str]) -> None:
        """It only adds to the store, so it takes no longer as the history grows."""
        turn, item = self.turn, self.turn.item
        already_done = turn.done
        turn.typed |= typed
        turn.result = item.question.check(**turn.typed)
        turn.written |= all(turn.typed.get(task.id, "").strip() for task in turn.tasks)
        turn.scoring |= turn.written and turn.done
        drawn = item.type, item.seed
        attempts = attempts_in(turn.result, self.clock(), self.source, drawn, turn.help)
        if not already_done:
            turn.erred |= bool(turn.help) or any(each.score < each.out_of for each in attempts)
        self.store.add(attempts)

    def hint(self) -> None:
        self.turn.hints = min(self.turn.hints + 1, len(self.turn.item.question.hints))

    def show_solution(self) -> None:
        if not self.turn.must_write:
            self.turn.solution = self.turn.scoring = True

    @property
    def rubrics(self) -> list[Rubric]:
        question, answers = self.turn.item.question, self._answers
        return [
            Rubric(question, task, answer.typed, self.store.scored(answer).lines, task.id)
            for task in self.turn.tasks
            if (answer := answers.get(task.id))
        ]

    def score(self, name: str, line: int, mark: str) -> None:
        if answer := self._answers.get(name):
            self.store.score_line(answer, line, mark)

    @property
    def _answers(self) -> dict[str, SelfScore]:
        turn, item, at = self.turn, self.turn.item, self.clock()
        return {
            task.id: unscored(item.question, task, turn.typed[task.id], at, self.source, item.seed)
            for task in turn.tasks
            if turn.scoring
        }

    def _pick(self) -> QuizItem:
        return self.picker.next(progress_in(self.store, self.clock))


def progress_in(store: Store, clock: Clock) -> StudyProgress:
    return StudyProgress(store.attempts(), clock().date(), store.records(SelfScore))
