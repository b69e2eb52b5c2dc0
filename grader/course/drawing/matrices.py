"""The givens of a confusion matrix, which several topics start from."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from grader.course.drawing.dice import Dice
from grader.course.drawing.settings import EventGivens, event_setting
from grader.course.parts.classes import Classifier, from_counts
from grader.marking import Table


@dataclass(frozen=True, kw_only=True)
class Matrix(EventGivens):
    tp: int
    fn: int
    fp: int
    tn: int
    rows: Literal["actual", "predicted"] = "actual"
    layout: Literal["events first", "events last"] = "events first"

    def rules(self) -> Iterator[tuple[bool, str]]:
        yield self.not_negative("tp", "fn", "fp", "tn")
        yield self.tp + self.fn > 0, "tp and fn cannot both be 0"
        yield self.fp + self.tn > 0, "fp and tn cannot both be 0"

    @property
    def counts(self) -> Classifier:
        return from_counts(tp=self.tp, fn=self.fn, fp=self.fp, tn=self.tn)

    @property
    def table(self) -> Table:
        return self.counts.table(self.rows, self.layout, self.scene.classes)

    @property
    def reading(self) -> str:
        return f"In this table, the rows are the {self.rows} classes."

    @property
    def margins(self) -> str:
        """A hint: the totals that the rates divide by."""
        return (
            f"Here, {self.tp + self.fn:,} {self.scene.cases} are actual positives and "
            f"{self.tp + self.fp:,} are predicted positives."
        )

    @property
    def event_rate(self) -> float:
        return (self.tp + self.fn) / (self.tp + self.fn + self.fp + self.tn)


def sample_matrix(dice: Dice) -> Matrix:
    n = dice.pick((200, 250, 400, 500))
    events = dice.integer(30, n // 3, 10)
    tp = dice.integer(events * 2 // 5, events * 9 // 10)
    fp = dice.integer(10, n // 5)
    return Matrix(
        setting=event_setting(dice),
        tp=tp,
        fn=events - tp,
        fp=fp,
        tn=n - events - fp,
        rows=dice.pick(("actual", "predicted")),
        layout=dice.pick(("events first", "events last")),
    )


def sample_cells(dice: Dice) -> tuple[int, int, int, int]:
    """TP, FN, FP and TN of a dozen or so cases, from a model that beats a coin."""
    while True:
        tp, tn = dice.integer(2, 6), dice.integer(2, 6)
        fn, fp = dice.integer(1, 4), dice.integer(1, 4)
        # The conditions below favour small error counts, which would then be worth guessing.
        fair = dice.chance((fn * fp / 16) ** 0.75)
        if fair and 10 <= tp + fn + fp + tn <= 15 and tp * tn > fn * fp:
            return tp, fn, fp, tn


def positive_class(givens: EventGivens) -> str:
    return f'The positive class is "{givens.scene.event}".'


def whole_percent(share: float | None) -> str:
    return "an undefined share" if share is None else f"{share:.0%}"


@dataclass(frozen=True, kw_only=True)
class TwoClassifiers(EventGivens):
    """Two models on the same cases. `tp` and `fp` hold A's count and then B's."""

    cases: int
    events: int
    tp: tuple[int, int]
    fp: tuple[int, int]

    def rules(self) -> Iterator[tuple[bool, str]]:
        non_events = self.cases - self.events
        yield 0 < self.events < self.cases, "events must be above 0 and below cases"
        yield self.each(lambda count: 0 <= count <= self.events, "from 0 to events", "tp")
        yield self.each(lambda count: 0 <= count <= non_events, "from 0 to cases − events", "fp")

    @property
    def models(self) -> list[Classifier]:
        non_events = self.cases - self.events
        return [
            from_counts(tp=tp, fn=self.events - tp, fp=fp, tn=non_events - fp, model=model)
            for model, tp, fp in zip("AB", self.tp, self.fp, strict=True)
        ]

    @property
    def tables(self) -> tuple[Table, ...]:
        classes = self.scene.classes
        return tuple(m.table(classes=classes, caption=f"Model {m.model}") for m in self.models)

    @property
    def event_rate(self) -> float:
        return self.events / self.cases


def sample_two_classifiers(dice: Dice) -> TwoClassifiers:
    """A cautious model, and an eager one that finds more events and raises more false alarms."""
    events, fp = dice.pick((40, 50, 80, 100)), dice.integer(8, 30)
    tp = dice.integer(events * 3 // 10, events * 6 // 10)
    more = dice.integer(6, events * 3 // 10)
    extra_alarms = dice.integer(1, more - 2) if dice.chance(0.3) else dice.integer(more + 3, 70)
    tps, fps = zip(*dice.shuffled([(tp, fp), (tp + more, fp + extra_alarms)]), strict=True)
    return TwoClassifiers(
        setting=event_setting(dice),
        cases=dice.pick((400, 500, 1000)),
        events=events,
        tp=tps,
        fp=fps,
    )
