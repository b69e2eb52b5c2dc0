"""The mock exam: a timed paper across the syllabus, marked only when it is handed in."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, replace
from datetime import timedelta
from itertools import chain, zip_longest
from random import Random

from grader import bank
from grader.bank import drawn
from grader.marking import Result, Written, read
from grader.study.attempts import Clock, attempts_in
from grader.study.picker import QuizItem
from grader.study.store import Store

GRACE = timedelta(seconds=3)  # for the last keystrokes to arrive


@dataclass(frozen=True)
class ExamPlan:
    title: str
    questions: int
    written: int
    minutes: int


EXAM_PLANS = {"short": ExamPlan("Short paper", 5, 1, 25), "full": ExamPlan("Full paper", 12, 3, 70)}


@dataclass(frozen=True)
class TopicMarks:
    chapter: bank.Chapter
    score: float
    out_of: float
    slips: tuple[str, ...]


def draw_exam(plan: ExamPlan, random: Random) -> list[QuizItem]:
    """Every topic has a question before any has two, and no type comes twice."""
    by_topic = defaultdict(list)
    for name in random.sample(list(drawn.TYPES), len(drawn.TYPES)):
        by_topic[drawn.TYPES[name].topic].append(name)
    rounds = chain.from_iterable(zip_longest(*by_topic.values()))
    seeds = {name: random.getrandbits(32) for name in rounds if name}
    items = [QuizItem(name, seed, drawn.draw(name, seed)) for name, seed in seeds.items()]
    written = [item for item in items if item.question.discussion][: plan.written]
    plain = [item for item in items if item not in written][: plan.questions - len(written)]
    return plain + [replace(item, question=item.question.with_discussion()) for item in written]


class MockExam:
    """The clock here decides: the one on the page only shows the time, and says when it is up."""

    def __init__(self, plan: ExamPlan, random: Random, store: Store, clock: Clock) -> None:
        self.plan, self.store, self.clock = plan, store, clock
        self.items = draw_exam(plan, random)
        self.typed: list[dict[str, str]] = [{} for _ in self.items]
        self.ticks: dict[tuple[int, str], set[int]] = {}
        self.results: list[Result] = []
        self.place = 0  # one past the last question is the page for handing in
        self.ends = clock() + timedelta(minutes=plan.minutes)
        self.seconds_used = 0.0

    @property
    def seconds_left(self) -> float:
        return max(0.0, (self.ends - self.clock()).total_seconds())

    def write(self, typed: Mapping[str, str]) -> None:
        """Keep the answers to the open question, if they come in time."""
        if not self.results and self.place < len(self.items) and self.clock() <= self.ends + GRACE:
            self.typed[self.place] = dict(typed)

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

    def hand_in(self) -> None:
        if self.results:
            return
        self.seconds_used = self.plan.minutes * 60 - self.seconds_left
        attempts = []
        for item, typed in zip(self.items, self.typed, strict=True):
            self.results.append(result := item.question.check(**typed))
            attempts += attempts_in(result, self.clock(), "mock", (item.type, item.seed))
        self.store.add(attempts)

    @property
    def breakdown(self) -> list[TopicMarks]:
        """The automatic marks by topic, the weakest first."""
        rows = []
        for topic in dict.fromkeys(result.question.topic for result in self.results):
            parts = [
                result.parts[part.id]
                for result in self.results
                for part in result.question.parts
                if result.question.topic == topic and not isinstance(part, Written)
            ]
            slips = tuple(dict.fromkeys(slip for got in parts for slip in got.mistakes))
            score, out_of = sum(got.score for got in parts), sum(got.out_of for got in parts)
            rows.append(TopicMarks(bank.chapter(topic), score, out_of, slips))
        return sorted(rows, key=lambda row: row.score / row.out_of)

    @property
    def written(self) -> list[tuple[int, Written]]:
        """Each written task, with the place of its question."""
        parts = [(n, part) for n, item in enumerate(self.items) for part in item.question.parts]
        return [(place, part) for place, part in parts if isinstance(part, Written)]

    def tick(self, place: int, part: str, line: int) -> None:
        """Tick a line of a rubric, or take the tick off."""
        self.ticks[place, part] = self.ticks.get((place, part), set()) ^ {line}

    @property
    def self_marked(self) -> float:
        """The student's own marks for their prose. They are never stored."""
        return sum(
            part.points * len(self.ticks.get((place, part.id), ())) / len(part.rubric)
            for place, part in self.written
        )
