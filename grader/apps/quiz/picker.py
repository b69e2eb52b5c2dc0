"""What to ask next."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from random import Random

from grader import course
from grader.apps.progress.progress import SlipRecord, StudyProgress
from grader.course import drawing, mocks
from grader.marking import Question
from grader.marking.soundness import slips_at, slips_of

PART_TWO = ("gap", "ranking", "estimates", "goals", "disagree")
RETEST = "This checks a mistake that you made earlier."
REWRITE = "You gave your writing a low score on a task like this."
SAMPLES = 12  # draws from which to learn the slips of a type
SEARCH = 40  # draws in which to find one with a given slip


@dataclass(frozen=True)
class QuizItem:
    """A drawn question. `reason` tells the student why it comes now; `slip` is what it retests."""

    type: str
    seed: int
    question: Question
    reason: str = ""
    slip: str = ""


def types_of(topic: str) -> list[str]:
    """The case study has no types of its own, and draws on all of part two."""
    topics = PART_TWO if topic == "case" else (topic,)
    return [name for each in topics for name in drawing.types_for(each)]


def question_named(name: str, seed: int | str) -> Question | None:
    """The question that a record names, with any written task; None if this release lacks it."""
    if str(seed).isdecimal() and name in drawing.TYPES:
        return drawing.draw(name, int(seed)).with_discussion()
    if str(seed).isdecimal() and name in mocks.TASKS:
        return mocks.task(name, int(seed), alone=True)
    return course.questions().get(name)


def advice_on(record: SlipRecord) -> str:
    """The message that came with the mistake; nothing if this release lacks its question."""
    made = record.latest
    question = question_named(made.question, made.seed)
    parts = question.parts if question else ()
    slip = next((slips_at(part).get(record.id) for part in parts if part.id == made.part), None)
    return slip.message if slip else ""


@dataclass
class Picker:
    """Chooses questions on one topic or, with none, for review."""

    topic: str | None
    random: Random
    last: QuizItem | None = None
    _retested: set[object] = field(default_factory=set)

    def next(self, progress: StudyProgress) -> QuizItem:
        self.last = self._retest(progress) or self._rewrite(progress) or self._fresh(progress)
        return self.last

    def _rewrite(self, progress: StudyProgress) -> QuizItem | None:
        """Review brings weak writing back, but never twice in a row or right after its rubric."""
        if self.topic or (self.last and self.last.reason == REWRITE):
            return None
        for weak in progress.weak_writing:
            if weak.identity in self._retested or (self.last and self.last.type == weak.question):
                continue
            self._retested.add(weak.identity)
            if item := self._again(weak.question, REWRITE):
                return item
        return None

    def _again(self, name: str, reason: str, slip: str = "") -> QuizItem | None:
        # For a chapter's question the seed draws nothing, but tells this asking from the last.
        seed = drawing.new_seed(self.random)
        question = question_named(name, seed)
        return QuizItem(name, seed, question, reason, slip) if question else None

    def _retest(self, progress: StudyProgress) -> QuizItem | None:
        """At most every other question, and never straight after the card that explained it."""
        if self.last and self.last.slip:
            return None
        just_asked = self.last and (self.last.type, str(self.last.seed))
        for record in progress.slips:
            made, key = record.latest, (record.id, record.latest)
            if not record.open or key in self._retested or (made.question, made.seed) == just_asked:
                continue
            self._retested.add(key)
            if item := self._drawn_with(record) or self._chapter_question(record):
                return item
        return None

    def _drawn_with(self, record: SlipRecord) -> QuizItem | None:
        for name in self._types_with(record):
            for _ in range(SEARCH):
                item = self._draw(name, RETEST, record.id)
                if record.id in slips_of(item.question):
                    return item
        return None

    def _types_with(self, record: SlipRecord) -> Iterator[str]:
        """The type in which the slip was made, then the topic's others that have it."""
        made = record.latest
        names = types_of(self.topic or made.topic)
        if made.question in names:
            yield made.question
        yield from (name for name in names if record.id in _usual_slips(name))

    def _chapter_question(self, record: SlipRecord) -> QuizItem | None:
        """Where no type can provoke a slip, review asks the chapter's or exam's question again."""
        name = record.latest.question
        return None if self.topic or name in drawing.TYPES else self._again(name, RETEST, record.id)

    def _fresh(self, progress: StudyProgress) -> QuizItem:
        topic, reason = (self.topic, "") if self.topic else self._topic_to_review(progress)
        item = self._draw(self._weak_type(types_of(topic), progress), reason)
        # What is drawn for the case study counts as work on it, or it would stay due forever.
        return replace(item, question=replace(item.question, topic=topic))

    def _topic_to_review(self, progress: StudyProgress) -> tuple[str, str]:
        by_mastery = sorted(progress.topics.values(), key=lambda each: each.mastery)
        queue = [
            *((each, "This topic is due for review.") for each in progress.due),
            *((each, "This is one of your weaker topics.") for each in progress.weak),
            *((each, "You have answered few questions on this.") for each in progress.begun),
            *((each, "Nothing is due, so here is a new topic.") for each in progress.not_begun),
            *((each, "Nothing is due, so this is extra practice.") for each in by_mastery),
        ]
        last = self.last and self.last.question.topic  # topics take turns
        return next((each.chapter.topic, why) for each, why in queue if each.chapter.topic != last)

    def _weak_type(self, names: Sequence[str], progress: StudyProgress) -> str:
        """Types not yet met, or last answered badly, come most often; none comes twice running."""
        names = [name for name in names if not self.last or name != self.last.type] or names
        latest: dict[str, tuple[str, float]] = {}
        for answer in progress.answers:
            name, seed = answer.first.question, answer.first.seed
            earlier_seed, credit = latest.get(name, ("", 1.0))
            latest[name] = seed, min(answer.credit, credit if seed == earlier_seed else 1.0)
        weights = [1.25 - latest.get(name, ("", 0.0))[1] for name in names]
        return self.random.choices(names, weights)[0]

    def _draw(self, name: str, reason: str, slip: str = "") -> QuizItem:
        seed = drawing.new_seed(self.random)
        return QuizItem(name, seed, drawing.draw(name, seed).with_discussion(), reason, slip)


@cache
def _usual_slips(name: str) -> set[str]:
    return {slip for seed in range(SAMPLES) for slip in slips_of(drawing.draw(name, seed))}
