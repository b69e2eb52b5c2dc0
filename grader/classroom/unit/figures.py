"""What the joined rows say: of each student, and of the class."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from statistics import fmean, median
from typing import get_args

from grader import course
from grader.classroom.reporting.statistics import SlipCount
from grader.classroom.unit.graded import Entry, GradedAssignment, State, Subject, Tally
from grader.classroom.unit.joining import Joined, joined

WEAK = 60  # percent
FEW_ANSWERS = 5
FALL = 20  # percentage points more than the class's median fall
MOST_MISSING = 0.25  # of the assignments


@dataclass(frozen=True)
class Row:
    """A student. `work` has an entry for each assignment, or None where none can be expected."""

    person: Joined
    work: list[Entry | None]

    @cached_property
    def percents(self) -> list[float | None]:
        return [each.total.percent if each else None for each in self.work]

    @cached_property
    def topics(self) -> dict[str, Tally]:
        topics: dict[str, Tally] = defaultdict(Tally)
        for entry in filter(None, self.work):
            for topic, tally in entry.topics.items():
                topics[topic] += tally
        return dict(topics)

    @cached_property
    def total(self) -> Tally:
        return sum((each.total for each in self.work if each), Tally())

    @cached_property
    def trend(self) -> float | None:
        """The average of the later half of their scores, minus that of the earlier half."""
        scores = [each for each in self.percents if each is not None]
        half = len(scores) // 2
        return round(fmean(scores[-half:]) - fmean(scores[:half]), 6) if half else None

    @cached_property
    def mistakes(self) -> Counter[str]:
        """The number of questions in which they made each."""
        return Counter(sorted(id for each in self.work if each for id in each.mistakes))

    @property
    def repeated(self) -> list[tuple[str, int]]:
        return [(id, times) for id, times in self.mistakes.most_common() if times > 1]

    @property
    def weak_topics(self) -> list[str]:
        """The weakest first, but those with few answers behind them last."""
        ranks = {name: (t.answers < FEW_ANSWERS, t.percent or 0) for name, t in self.topics.items()}
        return sorted((name for name in ranks if ranks[name][1] < WEAK), key=ranks.__getitem__)

    def having(self, *states: State) -> list[int]:
        return [n for n, each in enumerate(self.work) if each and each.state in states]


class Unit:
    """A column has the folders of one assignment, which are several if its sections are apart."""

    def __init__(self, graded: Sequence[GradedAssignment]) -> None:
        self.by_deadline = all(each.deadline for each in graded)
        columns: dict[str, list[GradedAssignment]] = defaultdict(list)
        for each in _in_order(graded):
            columns[each.identity].append(each)
        self.columns = list(columns.values())
        self.titles = _titles(self.columns)
        self.mistakes: dict[str, SlipCount] = {i: m for g in graded for i, m in g.mistakes.items()}
        rows = [Row(p, [_entry(p, column) for column in self.columns]) for p in joined(graded)]
        self.rows = sorted(rows, key=lambda row: row.person.who.label.casefold())
        self.topics: dict[str, Tally] = defaultdict(Tally)
        for row in self.rows:
            for topic, tally in row.topics.items():
                self.topics[topic] += tally
        self.subjects = _subjects(self.columns, self.topics)
        trends = [row.trend for row in rows if row.trend is not None]
        self.usual_trend = median(trends) if trends else 0

    def reasons(self, row: Row) -> list[str]:
        """Why a student may need help. A fall that the whole class shares is no reason."""
        missing, percent = len(row.having("missing")), row.total.percent
        signs = {
            "low scores": percent is not None and percent < WEAK,
            "falling scores": row.trend is not None
            and row.trend <= min(0, self.usual_trend) - FALL,
            "missing work": missing >= MOST_MISSING * len(self.columns),
        }
        return [sign for sign, holds in signs.items() if holds]

    @cached_property
    def needing_help(self) -> list[Row]:
        """Those with the most reasons first, and then those with the lowest scores."""
        flagged = filter(self.reasons, self.rows)
        return sorted(flagged, key=lambda row: (-len(self.reasons(row)), row.total.percent or 0))

    def students_on(self, topic: str) -> tuple[int, int]:
        """How many are weak on a topic, and how many have answered it."""
        percents = [row.topics[topic].percent or 0 for row in self.rows if topic in row.topics]
        return sum(each < WEAK for each in percents), len(percents)

    def common_mistakes(self) -> list[tuple[SlipCount, int]]:
        """Each with the number of students who made it, and then the number who repeated it."""
        made = Counter(id for row in self.rows for id in row.mistakes)
        repeated = Counter(id for row in self.rows for id, _ in row.repeated)
        order = sorted(made, key=lambda id: (-made[id], -repeated[id], id))
        return [(replace(self.mistakes[id], students=made[id]), repeated[id]) for id in order]


def _in_order(graded: Sequence[GradedAssignment]) -> list[GradedAssignment]:
    """By deadline, or as given. A shell's wildcard gives hw10 before hw2, which nobody means."""
    if all(each.deadline for each in graded):
        return sorted(graded, key=lambda each: each.deadline.timestamp() if each.deadline else 0)
    names = [str(each.folder) for each in graded]
    if names != sorted(names):
        return list(graded)
    return sorted(graded, key=lambda g: re.sub(r"\d+", lambda n: n[0].zfill(20), str(g.folder)))


def _titles(columns: list[list[GradedAssignment]]) -> list[str]:
    uses = Counter(first.title for first, *_ in columns)
    return [g.title if uses[g.title] == 1 else f"{g.title} ({g.folder})" for g, *_ in columns]


def _entry(person: Joined, column: list[GradedAssignment]) -> Entry | None:
    """Someone whom a roster does not list, or has excused, owes no work."""
    found = [person.entries[each] for each in reversed(column) if each in person.entries]
    if found:
        return min(found, key=lambda entry: get_args(State).index(entry.state))
    is_elsewhere = any(each in other.entries for other in person.may_be for each in column)
    if is_elsewhere or all(each.has_roster for each in column):
        return None
    return Entry(person.who, "missing")


def _subjects(
    columns: list[list[GradedAssignment]], answered: dict[str, Tally]
) -> dict[str, Subject]:
    """In the course's order, with the instructor's own after those that have a chapter."""
    subjects: dict[str, Subject] = {}
    for first, *_ in columns:
        for topic, subject in first.subjects.items():
            if (
                topic in answered
                and not subjects.setdefault(topic, subject).chapter
                and subject.chapter
            ):
                subjects[topic] = subject
    places = {chapter: n for n, chapter in enumerate([*course.CHAPTERS, None])}
    return dict(sorted(subjects.items(), key=lambda pair: (places[pair[1].chapter], pair[0])))
