"""The givens of a short list of scored cases, which several topics start from."""

from collections.abc import Iterator
from dataclasses import dataclass
from statistics import fmean

from grader.course import parts as p
from grader.course.drawing.dice import Dice
from grader.course.drawing.settings import EventGivens, event_setting
from grader.marking import Table


@dataclass(frozen=True, kw_only=True)
class Scores(EventGivens):
    actual: tuple[int, ...]
    scores: tuple[float, ...]

    def rules(self) -> Iterator[tuple[bool, str]]:
        yield self.same_length("actual", "scores")
        yield self.both_classes("actual")

    @property
    def table(self) -> Table:
        return p.case_table(
            {"Score": p.aligned(self.scores), "Actual": self.actual}, self.scene.case.title()
        )

    @property
    def legend(self) -> str:
        return f'An actual value of 1 means "{self.scene.event}", which is the positive class.'

    @property
    def event_rate(self) -> float:
        return fmean(self.actual)


def falling_scores(dice: Dice, size: int) -> tuple[float, ...]:
    """Different scores, highest first."""
    return tuple(sorted((each / 100 for each in dice.some(range(5, 100, 5), size)), reverse=True))


def sample_scores(dice: Dice, size: int) -> Scores:
    """The scores of a model that is useful but far from perfect."""
    scores = falling_scores(dice, size)
    while True:
        actual = tuple(int(dice.chance(0.8 - 0.7 * rank / size)) for rank in range(size))
        top, bottom = sum(actual[: size // 2]), sum(actual[size // 2 :])
        if 3 <= top + bottom <= size // 2 and top > bottom > 0:
            return Scores(setting=event_setting(dice), actual=actual, scores=scores)


@dataclass(frozen=True, kw_only=True)
class Bands(EventGivens):
    """The events in each band of `size` cases, highest scores first."""

    events: tuple[int, ...]
    size: int

    def rules(self) -> Iterator[tuple[bool, str]]:
        yield self.same_length("events")
        yield self.positive("size")
        yield self.each(lambda count: 0 <= count <= self.size, "from 0 to size", "events")
        yield sum(self.events) > 0, "events cannot all be 0"

    @property
    def legend(self) -> str:
        return (
            f"The {self.scene.cases} are sorted by score into {len(self.events)} bands of "
            f"{self.size:,} each. Band 1 has the highest scores."
        )

    @property
    def event_rate(self) -> float:
        return fmean(self.events) / self.size
