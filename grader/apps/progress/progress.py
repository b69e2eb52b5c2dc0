"""What the attempts add up to: credit, mastery, review dates and slips. None of it is stored."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from datetime import UTC, date, datetime, time, timedelta
from functools import cached_property
from statistics import fmean

from fsrs import Card, Rating, Scheduler

from grader.apps.progress.attempts import PartAttempt
from grader.apps.progress.records import SelfScore
from grader.course import CHAPTERS, Chapter

# The share of its points that an answer counts for. Where two apply, the lower does.
WEIGHTS = {"": 1.0, "hint": 0.6, "retry": 0.5, "solution": 0.2}
LATEST = 20  # parts on which a topic's mastery rests
ENOUGH = 8  # with fewer, the rest count as nothing: one lucky answer is not mastery
SECURE = 0.8
STRONG_WRITING = 0.75  # a self-score below this share brings the task back in review
# Whole days, without chance: the same attempts always give the same dates.
SCHEDULER = Scheduler(learning_steps=(), relearning_steps=(), enable_fuzzing=False)
TOPICS = {c.topic: c for c in CHAPTERS if c.topic != "start"}


@dataclass(frozen=True)
class AnsweredPart:
    """All the attempts at one part of one question: the first, and the best credit earned."""

    first: PartAttempt
    credit: float


@dataclass(frozen=True)
class TopicProgress:
    """One topic. It has no `card` until it is begun. `credit` is for its latest answers."""

    chapter: Chapter
    answered: int = 0
    credit: float = 0.0
    mastery: float = 0.0
    card: Card | None = None

    @property
    def due(self) -> date | None:
        return self.card.due.date() if self.card else None

    @property
    def last_seen(self) -> date | None:
        return self.card.last_review.date() if self.card and self.card.last_review else None

    @property
    def standing(self) -> str:
        """Having little to go on is not the same as being weak."""
        if not self.answered:
            return "not tried"
        if self.credit < SECURE:
            return "weak"
        return "good so far" if self.answered < ENOUGH else "strong"


@dataclass(frozen=True)
class SlipRecord:
    """`count` is of questions. A slip is open until it is avoided in a later one."""

    id: str
    count: int
    latest: PartAttempt
    open: bool = True


@dataclass(frozen=True)
class StudyProgress:
    attempts: Sequence[PartAttempt]
    today: date
    self_scores: Sequence[SelfScore] = ()

    def _is_past(self, at: datetime) -> bool:
        """A clock that was set ahead would put off review. One day allows for time zones."""
        return at.date() <= self.today + timedelta(1)

    @cached_property
    def counted(self) -> list[PartAttempt]:
        return [attempt for attempt in self.attempts if self._is_past(attempt.at)]

    @cached_property
    def writing(self) -> list[SelfScore]:
        """The latest full self-score for each written task, the weakest first."""
        scored = (each for each in self.self_scores if each.complete and self._is_past(each.at))
        latest = {(each.question, each.part): each for each in scored if each.topic in TOPICS}
        return sorted(latest.values(), key=lambda each: each.share)

    @property
    def work(self) -> list[PartAttempt | SelfScore]:
        return [*self.counted, *self.writing]

    def writing_on(self, topic: str) -> list[SelfScore]:
        return [each for each in self.writing if each.topic == topic]

    @property
    def days_away(self) -> int:
        """Since the latest answer, graded or written. It is 0 if there is none."""
        days = (each.at.date() for each in self.work)
        return (self.today - max(days, default=self.today)).days

    @property
    def weak_writing(self) -> list[SelfScore]:
        return [each for each in self.writing if each.share < STRONG_WRITING]

    @cached_property
    def answers(self) -> list[AnsweredPart]:
        answers: dict[tuple[str, ...], AnsweredPart] = {}
        for attempt in self.counted:
            place = attempt.question, attempt.seed, attempt.part
            earned = attempt.score / attempt.out_of if attempt.out_of else 1.0
            weight = WEIGHTS.get(attempt.help, WEIGHTS["hint"])
            if last_try := answers.get(place):
                credit = max(last_try.credit, earned * min(weight, WEIGHTS["retry"]))
                answers[place] = AnsweredPart(last_try.first, credit)
            else:
                answers[place] = AnsweredPart(attempt, earned * weight)
        return list(answers.values())

    @cached_property
    def topics(self) -> dict[str, TopicProgress]:
        by_topic = defaultdict(list)
        for answer in self.answers:
            by_topic[answer.first.topic].append(answer)
        return {name: _topic_progress(c, by_topic[name], self.today) for name, c in TOPICS.items()}

    @property
    def due(self) -> list[TopicProgress]:
        """The topics to review today, the longest overdue first."""
        due = [each for each in self.topics.values() if each.due and each.due <= self.today]
        return sorted(due, key=lambda each: (each.due, each.mastery))

    @property
    def weak(self) -> list[TopicProgress]:
        """The weakest first."""
        weak = [each for each in self.topics.values() if each.standing == "weak"]
        return sorted(weak, key=lambda each: each.credit)

    @property
    def begun(self) -> list[TopicProgress]:
        """The topics that have gone well, on too few answers to tell."""
        return [each for each in self.topics.values() if each.standing == "good so far"]

    @property
    def not_begun(self) -> list[TopicProgress]:
        return [each for each in self.topics.values() if not each.answered]

    @cached_property
    def slips(self) -> list[SlipRecord]:
        """The most common first."""
        records: dict[str, SlipRecord] = {}
        made_in = defaultdict(set)
        first_tries = {answer.first.identity for answer in self.answers}
        for attempt in (each for each in self.counted if each.topic in TOPICS):
            question = attempt.question, attempt.seed
            for slip in attempt.slips:
                made_in[slip].add(question)
                records[slip] = SlipRecord(slip, len(made_in[slip]), attempt)
            unaided = not attempt.help and attempt.identity in first_tries
            if unaided and attempt.score == attempt.out_of:
                for slip in records.keys() & attempt.tested:
                    if records[slip].open and question not in made_in[slip]:
                        records[slip] = replace(records[slip], open=False)
        return sorted(records.values(), key=lambda each: (-each.count, not each.open))


def _topic_progress(chapter: Chapter, answers: list[AnsweredPart], today: date) -> TopicProgress:
    if not answers:
        return TopicProgress(chapter)
    credits = [answer.credit for answer in answers[-LATEST:]]
    card = _reviewed(answers)
    recall = SCHEDULER.get_card_retrievability(card, _midnight(today))
    mastery = recall * sum(credits) / max(len(credits), ENOUGH)
    return TopicProgress(chapter, len(answers), fmean(credits), mastery, card)


def reviewed_well(topic: TopicProgress, day: date) -> TopicProgress:
    """The topic's review dates, supposing a good day's work on it."""
    card, _ = SCHEDULER.review_card(topic.card or Card(card_id=0), Rating.Good, _midnight(day))
    return replace(topic, card=card)


def _reviewed(answers: Iterable[AnsweredPart]) -> Card:
    """A topic is one FSRS card, and a day's work on it is one review."""
    days = defaultdict(list)
    for answer in answers:
        days[answer.first.at.date()].append(answer)
    card = Card(card_id=0)
    for day in sorted(days):
        card, _ = SCHEDULER.review_card(card, _rating(days[day]), _midnight(day))
    return card


def _rating(answers: list[AnsweredPart]) -> Rating:
    credit = round(fmean(answer.credit for answer in answers), 6)
    if credit < 0.6:
        return Rating.Again
    slipped = any(answer.first.slips for answer in answers)
    return Rating.Hard if slipped or credit < 0.9 else Rating.Good


def _midnight(day: date) -> datetime:
    return datetime.combine(day, time(), UTC)
