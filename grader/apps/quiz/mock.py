"""A mock exam: timed, saved as it is typed, and graded only when it is submitted."""

import json
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from functools import cached_property, partial
from itertools import chain, zip_longest
from random import Random
from uuid import uuid4

from grader import course
from grader.apps.card.rubric import Rubric
from grader.apps.progress.attempts import Clock, attempts_in
from grader.apps.progress.progress import SECURE
from grader.apps.progress.records import ExamRecord, SelfScore, unscored
from grader.apps.progress.store import Store
from grader.apps.quiz.drafts import Drafts
from grader.apps.quiz.picker import QuizItem
from grader.course import drawing, mocks
from grader.course.coverage import DIAGNOSTIC_TYPES
from grader.marking import Result, Written, read

GRACE = timedelta(seconds=3)  # for the last keystrokes to arrive
DIAGNOSTIC = "diagnostic"
DrawnItem = tuple[str, int, bool]  # a type or a task, its seed, and whether it asks for prose


@dataclass(frozen=True)
class ExamPlan:
    """`problem` gives, from a seed, the business problem that all the tasks share."""

    title: str
    summary: str
    minutes: int
    draw: Callable[[Random], list[DrawnItem]]
    problem: Callable[[int], str] | None = None

    @property
    def unit(self) -> str:
        return "Task" if self.problem else "Question"


def _draw_tasks(tasks: Iterable[str], random: Random) -> list[DrawnItem]:
    seed = drawing.new_seed(random)
    return [(name, seed, True) for name in tasks]


def _draw_mixed(questions: int, written: int, random: Random) -> list[DrawnItem]:
    """Every topic has a question before any has two, and no type comes twice."""
    by_topic = defaultdict(list)
    for name in random.sample(list(drawing.TYPES), len(drawing.TYPES)):
        by_topic[drawing.TYPES[name].topic].append(name)
    rounds = chain.from_iterable(zip_longest(*by_topic.values()))
    plain: list[DrawnItem] = []
    prose: list[DrawnItem] = []
    for name in filter(None, rounds):
        seed = drawing.new_seed(random)
        asks = len(prose) < written and drawing.draw(name, seed).discussion is not None
        (prose if asks else plain).append((name, seed, asks))
    return plain[: questions - len(prose)] + prose


EXAM_PLANS = {
    **{
        name: ExamPlan(
            f"Written exam on {exam.subject}",
            f"One business problem in {len(exam.tasks)} tasks, mostly written, like Exam PA",
            exam.minutes,
            partial(_draw_tasks, exam.tasks),
            exam.problem,
        )
        for name, exam in mocks.EXAMS.items()
    },
    "short": ExamPlan(
        "Short drill", "5 questions, 1 with a written task", 25, partial(_draw_mixed, 5, 1)
    ),
    "full": ExamPlan(
        "Long drill", "12 questions, 3 with a written task", 70, partial(_draw_mixed, 12, 3)
    ),
    DIAGNOSTIC: ExamPlan(
        "Diagnostic",
        f"{len(DIAGNOSTIC_TYPES)} questions that show where to begin, in about 15 minutes",
        20,
        lambda random: [(name, drawing.new_seed(random), False) for name in DIAGNOSTIC_TYPES],
    ),
}
WRITTEN_EXAMS = tuple(name for name, plan in EXAM_PLANS.items() if plan.problem)


@dataclass(frozen=True)
class TopicPoints:
    chapter: course.Chapter
    score: float
    out_of: float
    slips: tuple[str, ...]


def new_exam(name: str, random: Random, now: datetime) -> ExamRecord:
    plan = EXAM_PLANS[name]
    return ExamRecord(now, uuid4().hex, name, plan.minutes, json.dumps(plan.draw(random)))


def _item(name: str, seed: int, written: bool) -> QuizItem:
    if name in mocks.TASKS:
        return QuizItem(name, seed, mocks.task(name, seed))
    question = drawing.draw(name, seed)
    return QuizItem(name, seed, question.with_discussion() if written else question)


class MockExam:
    """The clock here decides: the one on the page only shows the time, and says when it is up."""

    def __init__(self, record: ExamRecord, store: Store, clock: Clock) -> None:
        self.record, self.store, self.clock = record, store, clock
        self.drafts = Drafts(store, clock)
        self.plan = EXAM_PLANS[record.plan]
        self.items = [_item(*each) for each in json.loads(record.questions)]
        self.typed: list[dict[str, str]] = [{} for _ in self.items]
        self.place = 0  # one past the last question is the page for submitting
        self.ends = record.at + timedelta(minutes=record.minutes)
        self.load_answers()

    @property
    def open(self) -> bool:
        return self.record.state == "open"

    @property
    def ended(self) -> datetime:
        """Or when it will."""
        used = timedelta(seconds=self.record.seconds_used)
        return self.record.at + used if self.record.state == "submitted" else self.ends

    @property
    def takes_answers(self) -> bool:
        return self.open and self.clock() <= self.ends + GRACE

    @property
    def problem(self) -> str:
        return self.plan.problem(self.items[0].seed) if self.plan.problem else ""

    @property
    def seconds_left(self) -> float:
        left = self.ends - self.clock()
        # An exam that was begun with the clock set ahead would otherwise never end.
        return 0.0 if left > timedelta(days=1) else max(0.0, left.total_seconds())

    def load_state(self) -> None:
        """Another tab may have ended this exam."""
        for known in self.store.records(ExamRecord, exam=self.record.exam):
            if self.open:
                self.record = known

    def sheet(self, place: int) -> str:
        return f"{self.record.exam} {place}"

    def load_answers(self) -> None:
        for place, typed in enumerate(self.typed):
            typed |= self.drafts.texts(self.sheet(place))

    def write(self, typed: Mapping[str, str]) -> None:
        """Save the changes to the open question, if they come in time."""
        changed = {
            p.id: typed[p.id] for p in self.items[self.place].question.parts if p.id in typed
        }
        if changed and self.takes_answers:
            self.typed[self.place] |= changed
            self.store.add([self.record, *self.drafts.edits(self.sheet(self.place), changed)])

    def go(self, place: int) -> None:
        self.place = max(0, min(place, len(self.items)))

    def unreadable(self, place: int) -> dict[str, str]:
        """Why each part cannot be read. It looks at no key, so it gives nothing away."""
        parts, typed = self.items[place].question.parts, self.typed[place]
        readings = {part.id: read(part, typed.get(part.id, "")) for part in parts}
        return {name: got.message for name, got in readings.items() if got.status == "unreadable"}

    def unanswered(self, place: int) -> int:
        parts, typed = self.items[place].question.parts, self.typed[place]
        return sum(not typed.get(part.id, "").strip() for part in parts)

    def discard(self) -> None:
        self.record = replace(self.record, state="discarded")
        self.store.add([self.record])

    def hand_in(self) -> None:
        used = max(0.0, self.record.minutes * 60 - self.seconds_left)
        self.record = replace(self.record, state="submitted", seconds_used=used)
        self.grade()

    def grade(self) -> None:
        """Store the score and the attempts. It is done again if another device has more answers."""
        self.record = replace(
            self.record,
            score=sum(row.score for row in self.breakdown),
            out_of=sum(row.out_of for row in self.breakdown),
        )
        at = min(self.clock(), self.ended)
        attempts = [
            attempt
            for item, result in zip(self.items, self.results, strict=True)
            for attempt in attempts_in(result, at, "mock", (item.type, item.seed))
        ]
        # Every answer again, since progress may have been off for part of the exam.
        edits = (self.drafts.edits(self.sheet(n), typed) for n, typed in enumerate(self.typed))
        self.store.add([self.record, *chain.from_iterable(edits), *attempts])

    @cached_property
    def results(self) -> list[Result]:
        """Only for an exam that has ended."""
        pairs = zip(self.items, self.typed, strict=True)
        return [item.question.check(**typed) for item, typed in pairs]

    @property
    def breakdown(self) -> list[TopicPoints]:
        """The automatic points by topic, the weakest first."""
        by_topic = defaultdict(list)
        for result in self.results:
            for part in result.question.parts:
                if not isinstance(part, Written):
                    by_topic[result.question.topic].append(result.parts[part.id])
        rows = []
        for topic, parts in by_topic.items():
            slips = tuple(dict.fromkeys(slip for got in parts for slip in got.mistakes))
            score, out_of = sum(got.score for got in parts), sum(got.out_of for got in parts)
            rows.append(TopicPoints(course.chapter(topic), score, out_of, slips))
        return sorted(rows, key=lambda row: row.score / row.out_of)

    @property
    def first_missed(self) -> course.Chapter | None:
        """The earliest chapter on which it was weak."""
        missed = (row.chapter for row in self.breakdown if row.score < SECURE * row.out_of)
        return min(missed, key=course.CHAPTERS.index, default=None)

    @property
    def written(self) -> dict[str, tuple[int, Written]]:
        """Each written task by its name, with the place of its question."""
        parts = [(n, part) for n, item in enumerate(self.items) for part in item.question.parts]
        return {f"{n}.{part.id}": (n, part) for n, part in parts if isinstance(part, Written)}

    def _answer(self, place: int, part: Written) -> SelfScore:
        item, typed = self.items[place], self.typed[place].get(part.id, "")
        return unscored(item.question, part, typed, self.clock(), "mock", item.seed)

    def score(self, name: str, line: int, mark: str) -> None:
        if name in self.written:
            self.store.score_line(self._answer(*self.written[name]), line, mark)

    @property
    def rubrics(self) -> dict[str, Rubric]:
        rubrics = {}
        for name, (place, part) in self.written.items():
            answer = self.store.scored(self._answer(place, part))
            question = self.items[place].question
            whole = replace(question, story=f"{self.problem}\n\n{question.story}".strip())
            rubrics[name] = Rubric(whole, part, answer.typed, answer.lines, name)
        return rubrics


def exams_of(sheets: Iterable[str], store: Store, clock: Clock) -> Iterator[MockExam]:
    """The exams to which these sheets belong, if this release can open them."""
    for name in {sheet.partition(" ")[0] for sheet in sheets}:
        for record in store.records(ExamRecord, exam=name):
            with suppress(LookupError, TypeError, ValueError):
                yield MockExam(record, store, clock)


def regrade(sheets: Iterable[str], store: Store, clock: Clock) -> None:
    """Answers that were typed in time may arrive after their exam has been submitted."""
    for exam in exams_of(sheets, store, clock):
        if exam.record.state == "submitted":
            exam.grade()
