"""The graders' decisions, by the person and the topic that each is about."""

import secrets
from collections import defaultdict
from collections.abc import Hashable, Iterable
from dataclasses import replace
from datetime import UTC, datetime

from grader.classroom.grading.students import Directory, Student
from grader.classroom.record.decisions import (
    EVERYONE,
    D,
    Decision,
    Mark,
    Placement,
    agreed,
    in_order,
    latest,
)

Topic = tuple[Hashable, ...]


class Ledger:
    """A decision that is only begun, with no verdict yet, serves to ask about its topic.

    `unused` are the decisions about people who are not in the class.
    """

    def __init__(self, directory: Directory, decisions: Iterable[Decision] = ()) -> None:
        self.directory = directory
        self.unused: list[Decision] = []
        self._about: dict[Student | None, dict[Topic, list[Decision]]] = defaultdict(dict)
        self.add(decisions)

    def add(self, decisions: Iterable[Decision]) -> None:
        for each in decisions:
            if (student := self._student(each)) or each.who == EVERYONE:
                self._about[student].setdefault(each.topic, []).append(each)
            else:
                self.unused.append(each)

    def _student(self, decision: Decision) -> Student | None:
        find = self.directory.find if isinstance(decision, Placement) else self.directory.owner
        return None if decision.who == EVERYONE else find(decision.who)

    def has(self, student: Student | None) -> bool:
        return student in self._about

    def all_on(self, student: Student | None, like: D) -> list[D]:
        found = self._about[student].get(like.topic, []) if student in self._about else []
        return [each for each in found if isinstance(each, type(like))]

    def latest(self, student: Student | None, like: D) -> list[D]:
        """The decisions on this topic that nothing replaces. With no student, the class's."""
        return latest(found) if (found := self.all_on(student, like)) else []

    def in_force(self, student: Student | None, like: D) -> D | None:
        return agreed(self.latest(student, like))

    def history(self, student: Student) -> list[Decision]:
        topics = self._about.get(student, {}).values()
        return in_order([each for decisions in topics for each in decisions])

    def questions_marked(self, student: Student | None) -> set[Hashable]:
        return {topic[0] for topic in self._about.get(student, ())}

    def marked_otherwise(self, student: Student, like: Mark) -> bool:
        """Whether this part has a grade in force, for another answer or other numbers."""
        return any(
            topic[:2] == like.topic[:2] and topic != like.topic and agreed(latest(decisions))
            for topic, decisions in self._about.get(student, {}).items()
        )

    def signed(self, decisions: Iterable[Decision], grader: str) -> list[Decision]:
        """New decisions, each with who made it, when, and which ones it replaces."""
        at, id = datetime.now(UTC).isoformat(timespec="seconds"), secrets.token_hex(8)
        return [
            replace(each, by=grader, at=at, id=id, replaces=tuple(old.id for old in replaced))
            for each in decisions
            for replaced in [self.latest(self._student(each), each)]
        ]
