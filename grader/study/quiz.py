"""The quiz as a whole: each action of the student's changes the state, which gives the screen."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from random import Random

from grader import bank
from grader.render.form import typed_in
from grader.study.attempts import Clock, local_time
from grader.study.mock import EXAM_PLANS, MockExam
from grader.study.picker import Picker
from grader.study.practice import Practice
from grader.study.progress import StudyProgress
from grader.study.reader import is_chapter
from grader.study.store import Store

Form = Mapping[str, Sequence[str]]


@dataclass
class Quiz:
    """With a `topic` it is the small quiz that ends a chapter, which has no other screen."""

    store: Store
    topic: str | None = None
    clock: Clock = local_time
    random: Random = field(default_factory=Random)
    screen: str = "home"
    practice: Practice | None = None
    mock: MockExam | None = None
    reading: str = ""  # a notebook that lies over the screen, until the student goes back
    notice: str = ""

    @property
    def progress(self) -> StudyProgress:
        return StudyProgress(self.store.attempts(), self.clock().date())

    def act(self, action: str, value: str = "", form: Form | None = None) -> None:
        """An action that does not belong to the screen, as from a second view, does nothing."""
        self.notice = ""
        if self.mock and self.screen == "exam":
            self._take_exam(self.mock, action, value, form)
        elif action in ("read", "back"):
            self.reading = value if is_chapter(value) else ""
        elif self.topic and not self.practice:
            self._begin("topic", self.topic)
        elif action in ("home", "progress", "results", "topic", "review", "mock"):
            self._begin(action, value)
        elif self.practice and self.screen == "question":
            self._practice(self.practice, action, form or {})
        elif self.mock and action == "tick":
            place, part, line = value.split()
            self.mock.tick(int(place), part, int(line))
        elif self.screen == "progress":
            self._manage_store(action)

    def _begin(self, action: str, value: str) -> None:
        self.reading = ""
        if action == "mock":
            self.mock = MockExam(EXAM_PLANS[value], self.random, self.store, self.clock)
            self.screen = "exam"
        elif action in ("topic", "review"):
            picker = Picker(bank.chapter(value).topic if action == "topic" else None, self.random)
            self.practice, self.screen = Practice(picker, self.store, self.clock), "question"
        else:
            self.screen = action

    def _practice(self, practice: Practice, action: str, form: Form) -> None:
        typed = typed_in(practice.turn.item.question, form)
        if action == "submit":
            practice.submit(typed)
        elif action == "next":
            practice.next()
        elif action == "hint":
            practice.turn.typed = typed
            practice.hint()
        elif action == "solution":
            practice.turn.typed = typed
            practice.show_solution()

    def _take_exam(self, mock: MockExam, action: str, value: str, form: Form | None) -> None:
        if form is not None and mock.place < len(mock.items):
            mock.write(typed_in(mock.items[mock.place].question, form))
        if action in ("hand-in", "time-up") or not mock.seconds_left:
            mock.hand_in()
            self.screen = "results"
            self.notice = "" if action == "hand-in" else "Time is up, so your paper was handed in."
        elif action == "go":
            mock.go(int(value))
        elif (
            action == "submit" and mock.place < len(mock.items) and not mock.unreadable(mock.place)
        ):
            mock.go(mock.place + 1)
        elif action == "abandon":
            self.mock, self.screen = None, "home"

    def _manage_store(self, action: str) -> None:
        try:
            if action in ("on", "off"):
                self.store.turn(on=action == "on")
            elif action == "reset":
                backup = self.store.reset()
                self.notice = f"Progress is reset. The old record is {backup}." if backup else ""
        except (OSError, ValueError) as error:
            self.notice = f"That could not be done. {error}"
