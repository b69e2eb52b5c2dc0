"""Made-up attempts, and a clock that tests can move."""

from dataclasses import dataclass, replace
from datetime import UTC, datetime, timedelta

from grader.apps.progress.attempts import PartAttempt
from grader.apps.progress.records import SelfScore

NOON = datetime(2026, 3, 2, 12, tzinfo=UTC)


@dataclass
class Clock:
    now: datetime = NOON

    def __call__(self):
        return self.now

    def move(self, **by):
        self.now += timedelta(**by)


def attempt(seed=0, *, day=0, **changes):
    right = PartAttempt(
        NOON + timedelta(day), "topic", "errors", "made-up", str(seed), "rmse", "2", 1, 1
    )
    return replace(right, **changes)


def self_score(lines, question="mae-and-rmse", seed=1, *, day=0, **changes):
    at = NOON + timedelta(day)
    scored = SelfScore(
        at, "topic", "errors", question, str(seed), "why", "Mine.", lines, len(lines)
    )
    return replace(scored, **changes)


def slipped(seed=0, slip="no-square-root", **changes):
    wrong = {"typed": "4", "score": 0, "slips": (slip,), "tested": (slip,)}
    return attempt(seed, **wrong | changes)
