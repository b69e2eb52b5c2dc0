"""One results folder, reduced to what a unit's report needs, so that many fit in memory."""

from dataclasses import dataclass, field
from datetime import datetime
from functools import cache
from pathlib import Path
from typing import Literal

from grader import course
from grader.classroom.assignment import Assignment
from grader.classroom.grading.gradebook import open_gradebook
from grader.classroom.grading.scores import Grade, PartScore, QuestionScore
from grader.classroom.reporting.statistics import SlipCount, attempted, slips
from grader.classroom.unit.identity import Identity, identity_of
from grader.marking import Question, Written
from grader.marking.names import normalize_name

# From the most that can be known of someone's work to the least.
State = Literal["graded", "pending", "in review", "unreadable", "not due", "missing"]


@dataclass(frozen=True, slots=True)
class Tally:
    """Points earned, of those possible, on so many answers."""

    earned: float = 0
    possible: float = 0
    answers: int = 0

    def __add__(self, other: "Tally") -> "Tally":
        return Tally(
            self.earned + other.earned, self.possible + other.possible, self.answers + other.answers
        )

    @property
    def percent(self) -> float | None:
        return round(100 * self.earned / self.possible, 6) if self.possible else None


@dataclass(frozen=True, slots=True)
class Entry:
    """A student's standing on one assignment. `mistakes` has an id once for each question."""

    who: Identity
    state: State
    total: Tally = Tally()
    topics: dict[str, Tally] = field(default_factory=dict)
    mistakes: tuple[str, ...] = ()


@dataclass(frozen=True)
class Subject:
    """A column of the heat map. With no chapter, `asked_in` is where to go back to."""

    name: str
    chapter: course.Chapter | None
    asked_in: str


@dataclass(frozen=True, eq=False)
class GradedAssignment:
    """`subjects` are keyed by their names, without letter case or punctuation."""

    identity: str
    title: str
    folder: Path
    deadline: datetime | None
    has_roster: bool
    entries: list[Entry]
    subjects: dict[str, Subject]
    mistakes: dict[str, SlipCount]


def read_graded(folder: Path) -> GradedAssignment:
    book = open_gradebook(folder)
    assignment, policy, grades = book.assignment, book.record.policy, book.grades()
    subjects = {name: _subject(each, assignment) for name, each in assignment.layout.items()}
    topics = {name: normalize_name(each.name) for name, each in subjects.items()}

    # Until all its prose is read, a written part's blanks would be the only answers that count.
    unread = {
        (scored.question.id, each.part.id)
        for scored in {q for grade in grades if grade.status == "graded" for q in grade.questions}
        for each in scored.parts
        if _is_unread(each)
    }

    @cache  # students who answered alike share one score
    def tallied(scored: QuestionScore) -> tuple[Tally, frozenset[str]]:
        return _tallied(scored, assignment, unread)

    def entry(grade: Grade) -> Entry:
        who, state = identity_of(grade, assignment), _state(grade)
        if state == "missing" and book.deadlines.is_open(grade.who):
            state = "not due"
        if state not in ("graded", "pending"):
            return Entry(who, state)
        if grade.has_total:
            return Entry(who, state, Tally(grade.score or 0, grade.out_of))
        by_topic: dict[str, Tally] = {}
        mistakes: list[str] = []
        for scored in grade.questions:
            tally, made = tallied(scored)
            if tally.answers:
                topic = topics[scored.question.id]
                by_topic[topic] = by_topic[topic] + tally if topic in by_topic else tally
            mistakes += made
        return Entry(who, state, sum(by_topic.values(), Tally()), by_topic, tuple(mistakes))

    return GradedAssignment(
        identity=assignment.identity,
        title=assignment.title,
        folder=folder,
        deadline=datetime.fromisoformat(policy.deadline) if policy else None,
        has_roster=book.record.people is not None,
        entries=[entry(grade) for grade in grades],
        subjects={topics[name]: subjects[name] for name in reversed(subjects)},
        mistakes={each.id: each for each in slips(attempted(grades))[0]},
    )


def _state(grade: Grade) -> State:
    """A zero that was entered for work that is not there says nothing of what a student knows."""
    if grade.status == "review" or (grade.paper.may_exist and not grade.has_total):
        return "in review"
    if grade.has_total and grade.score:
        return "graded"
    if (found := grade.paper.found) != "read":
        return found
    if not attempted([grade]):
        return "missing"
    return "pending" if grade.pending else "graded"


def _is_unread(scored: PartScore) -> bool:
    return isinstance(scored.part, Written) and bool(scored.automatic.typed) and not scored.mark


def _tallied(
    scored: QuestionScore, assignment: Assignment, unread: set[tuple[str, str]]
) -> tuple[Tally, frozenset[str]]:
    """The points for being right, which are not those for completion; and the mistakes made."""
    tally, mistakes = Tally(), set[str]()
    for each in scored.parts:
        is_unread = (scored.question.id, each.part.id) in unread and not each.mark
        is_credited = assignment.amendments.credits(scored.question, each.part)
        # In a week's reading, a blank may be a chapter that was not handed in.
        is_skipped = each.automatic.status == "blank" and not assignment.drawn
        if not (each.awaits or is_unread or is_credited or is_skipped):
            tally += Tally(each.score if each.mark else each.automatic.score, each.part.points, 1)
            mistakes.update(() if each.accepted else each.automatic.mistakes)
    return tally, frozenset(mistakes)


def _subject(question: Question, assignment: Assignment) -> Subject:
    """An instructor's own word for a topic may be one of ours."""
    own = assignment.topics.get(question.id, "")
    chapters = {normalize_name(n): c for c in course.CHAPTERS for n in (c.topic, c.title, c.name)}
    named = chapters.get(normalize_name(own))
    chapter = named or chapters.get(normalize_name(question.topic))
    name = own if own and not named else chapter.title if chapter else "Other questions"
    return Subject(name, chapter, f"{assignment.title}, question {question.id.removeprefix('q')}")
