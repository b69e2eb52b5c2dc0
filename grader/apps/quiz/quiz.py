"""The quiz as a whole: each action of the student's changes the state, which gives the screen."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import timedelta
from random import Random

from grader import course
from grader.apps.progress.attempts import Clock, local_time
from grader.apps.progress.progress import TOPICS, StudyProgress
from grader.apps.progress.records import ExamRecord, StudyGoal
from grader.apps.progress.store import Store
from grader.apps.quiz.drafts import Drafts
from grader.apps.quiz.mock import (
    DIAGNOSTIC,
    EXAM_PLANS,
    GRACE,
    MockExam,
    exams_of,
    new_exam,
    regrade,
)
from grader.apps.quiz.picker import Picker
from grader.apps.quiz.plan import StudyPlan, make_plan, read_goal
from grader.apps.quiz.practice import Practice, progress_in
from grader.apps.quiz.reader import is_chapter
from grader.files.errors import UserError

Form = Mapping[str, Sequence[str]]
TIME_UP = "Time is up, so your exam was submitted."


def typed_in(form: Form) -> dict[str, str]:
    """A form's values as they would be typed in an answer block, for the same marker."""
    # Half an emoji is valid JSON, but cannot be stored.
    return {
        part: ", ".join(values).encode(errors="replace").decode() for part, values in form.items()
    }


@dataclass
class Quiz:
    """With a `topic` it is the small quiz that ends a chapter, which has no other screen."""

    store: Store
    topic: str | None = None
    clock: Clock = local_time
    random: Random = field(default_factory=Random)
    in_browser: bool = False  # where the student cannot reach the store's file
    screen: str = "home"
    practice: Practice | None = None
    mock: MockExam | None = None
    reading: str = ""  # a notebook that lies over the screen, until the student goes back
    notice: str = ""
    leaving: bool = False  # the exam asks whether to discard it
    refused: dict[str, str] | None = None  # a goal that could not be used, as it was typed
    _practices: dict[str | None, Practice] = field(default_factory=dict)
    _opened: bool = False

    @property
    def _hides_memory(self) -> bool:
        """With the switch off, no tab shows work that the others cannot see."""
        return self.store.path is not None and not self.store.on

    @property
    def progress(self) -> StudyProgress:
        progress = progress_in(self.store, self.clock)
        return StudyProgress((), progress.today) if self._hides_memory else progress

    @property
    def past_exams(self) -> list[ExamRecord]:
        """The latest first."""
        past = [each for each in self._exam_records if each.state == "submitted"]
        return [] if self._hides_memory else sorted(past, key=lambda each: each.at, reverse=True)

    @property
    def goal(self) -> StudyGoal | None:
        return next(reversed(self.store.records(StudyGoal)), None)

    def study_plan(self, progress: StudyProgress) -> StudyPlan | None:
        if (goal := self.goal) is None:
            return None
        exams = self.past_exams
        diagnostic = next((self._exam(e.exam) for e in exams if e.plan == DIAGNOSTIC), None)
        first = diagnostic and diagnostic.first_missed
        return make_plan(goal, progress, exams, first.topic if first else "")

    @property
    def _exam_records(self) -> list[ExamRecord]:
        return [each for each in self.store.records(ExamRecord) if each.plan in EXAM_PLANS]

    @property
    def route(self) -> str:
        """Names the screen, so that `visit` can return to it, even after a reload."""
        if self.reading:
            return f"read {self.reading}"
        if self.practice and self.screen == "question":
            return self.practice.route
        if self.mock and self.screen in ("exam", "results"):
            return f"exam {self.mock.record.exam} {self.mock.place if self.mock.open else 0}"
        return self.screen

    @property
    def sheet(self) -> str:
        """Names the form that is on the screen, if there is one: see `drafts`."""
        if self.practice and self.screen == "question" and not self.reading:
            return self.practice.turn.sheet
        if self.mock and self.screen == "exam" and self.mock.place < len(self.mock.items):
            return self.mock.sheet(self.mock.place)
        return ""

    def act(self, action: str, value: str = "", form: Form | None = None) -> None:
        """`form` has the parts that were edited. Whatever the action is, they are kept."""
        self.notice, self.leaving, self.refused = "", False, None
        if form is not None and self.sheet:
            self._keep(typed_in(form))
        if action == "restore" and self.sheet:
            part, _, text = value.partition(" ")
            self._restore(part, text)
        self._move(action, value)
        if self.practice and self.screen == "question" and action != "draft":
            self.practice.load_answers()
            self.practice.save()

    def _move(self, action: str, value: str) -> None:
        """An action that does not belong to the screen, as from a second view, does nothing."""
        if self.topic and not self.practice:
            self._begin_practice(self.topic, resume=True)
        elif action == "show" and not (self._opened or self.topic or self.practice or self.mock):
            self._open(value)
        elif action == "visit" and not self.topic:
            self._visit(*value.split())
        elif self.mock and self.screen == "exam":
            self._take_exam(self.mock, action, value)
        elif action in ("read", "back"):
            self.reading = value if is_chapter(value) else ""
        elif action in ("home", "progress") and not self.topic:
            self._visit(action)
        elif action in ("topic", "review"):
            self._begin_practice(course.chapter(value).topic if action == "topic" else None)
        elif action == "mock":
            self._begin_exam(value)
        elif action == "goal":
            self._set_goal(json.loads(value))
        elif action == "score":
            self._score(*value.split())
        elif self.practice and self.screen == "question":
            self._practice(self.practice, action)
        elif self.screen == "progress":
            self._manage_store(action)

    def _keep(self, typed: Mapping[str, str]) -> None:
        if self.practice and self.screen == "question":
            self.practice.write(typed)
        elif self.mock:
            self.mock.load_state()
            self.mock.write(typed)

    def recover(self, sheet: str, form: Form, at: int) -> None:
        """Save what was typed at that time, and arrives only after its screen has been left."""
        exam = next(exams_of([sheet], self.store, self.clock), None)
        if not exam or at <= (exam.ended + GRACE).timestamp() * 1000:
            Drafts(self.store, self.clock).recover(sheet, typed_in(form), at)
            regrade([sheet], self.store, self.clock)

    def _restore(self, part: str, text: str) -> None:
        if self.practice and self.screen == "question":
            may_change = any(each.id == part for each in self.practice.turn.asked.parts)
        else:
            may_change = bool(self.mock and self.mock.takes_answers)
        if may_change:
            Drafts(self.store, self.clock).choose(self.sheet, part, text)

    def _open(self, route: str) -> None:
        """A new page returns to the screen that it was reloaded from, or to an unfinished exam."""
        self._opened = True
        self._visit(*route.split())
        if not route and self.mock:
            self._visit("exam", self.mock.record.exam)

    def _visit(self, screen: str = "home", name: str = "", place: str = "0") -> None:
        self.reading = name if screen == "read" and is_chapter(name) else ""
        if screen == "review" or (screen == "topic" and name in TOPICS):
            self._begin_practice(name or None, resume=True)
        elif screen == "exam" and (mock := self._exam(name)):
            self.mock, self.screen = mock, "exam"
            self._take_exam(mock, "go", place)
        elif not self.reading:
            self.screen = screen if screen in ("progress", "plan", "notes") else "home"
            self._find_open_exam()

    def _begin_practice(self, topic: str | None, *, resume: bool = False) -> None:
        known = self._practices.get(topic)
        if not (known and (resume or known.unfinished)):
            picker = Picker(topic, self.random)
            self._practices[topic] = Practice(picker, self.store, self.clock, resume=resume)
        self.practice, self.screen, self.reading = self._practices[topic], "question", ""

    def _practice(self, practice: Practice, action: str) -> None:
        if action == "submit":
            practice.submit({})
        elif action == "next":
            practice.next()
        elif action == "hint":
            practice.hint()
        elif action == "solution":
            practice.show_solution()

    def _set_goal(self, typed: dict[str, str]) -> None:
        now, earlier = self.clock(), self.goal
        try:
            goal = read_goal(typed["exam_day"], typed["hours"], now)
        except UserError as problem:
            self.notice, self.refused = str(problem), typed
            return
        # It must follow the earlier goal, even if that came from a clock that is ahead.
        self.store.add(
            [replace(goal, at=max(now, earlier.at + timedelta(seconds=1)) if earlier else now)]
        )

    def _score(self, name: str, line: str, mark: str) -> None:
        if scored := {"question": self.practice, "results": self.mock}.get(self.screen):
            scored.score(name, int(line), mark)

    def _exam(self, name: str) -> MockExam | None:
        if self.mock and self.mock.record.exam == name:
            return self.mock
        record = next((each for each in self._exam_records if each.exam == name), None)
        try:
            return MockExam(record, self.store, self.clock) if record else None
        except ValueError:
            self.notice = "That exam cannot be opened. Updating Like for Like may help."
            return None

    def _find_open_exam(self) -> None:
        """Take up an exam that was left unfinished, and submit it if its time has run out."""
        for record in self._exam_records:
            if record.state == "open":
                self.mock = self._exam(record.exam) or self.mock
        if mock := self.mock:
            mock.load_state()
            if mock.open and not mock.seconds_left:
                mock.load_answers()
                mock.hand_in()
                self.notice = TIME_UP

    def _begin_exam(self, plan: str) -> None:
        self._find_open_exam()
        if self.mock and self.mock.open:
            self.notice = "This exam is still in progress. Submit it before you start another."
        else:
            record = new_exam(plan, self.random, self.clock())
            self.store.add([record])
            self.mock = MockExam(record, self.store, self.clock)
        self.screen, self.reading = "exam", ""

    def _take_exam(self, mock: MockExam, action: str, value: str) -> None:
        mock.load_state()
        if action == "draft" and mock.open and mock.seconds_left:
            return  # the page is not redrawn, so it must not take in another tab's answers
        mock.load_answers()
        if mock.open and (action in ("hand-in", "time-up") or not mock.seconds_left):
            mock.hand_in()
            self.notice = "" if action == "hand-in" else TIME_UP
        elif mock.open and action == "discard":
            mock.discard()
        elif action == "go":
            mock.go(int(value))
        elif action == "submit" and mock.place < len(mock.items):
            mock.go(mock.place + (not mock.unreadable(mock.place)))
        self.leaving = action == "leave"
        if mock.record.state == "discarded":
            self.mock, self.screen = None, "home"
        elif not mock.open:
            self.screen = "results"

    def _manage_store(self, action: str) -> None:
        try:
            if action in ("on", "off"):
                self.store.turn(on=action == "on")
            elif action == "reset":
                backup = self.store.reset()
                self.practice, self.mock, self._practices = None, None, {}
                self.notice = "Your progress has been reset."
                if backup and not self.in_browser:
                    self.notice += f" The old record is saved as {backup}."
        except (OSError, ValueError) as error:
            self.notice = f"That did not work. {error}"
