"""The givens of a confusion matrix, which several topics start from."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from grader.bank import parts as p
from grader.bank.drawn.dice import Dice
from grader.bank.drawn.settings import EventGivens, event_setting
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
    def counts(self) -> p.Classes:
        return p.from_counts(tp=self.tp, fn=self.fn, fp=self.fp, tn=self.tn)

    @property
    def table(self) -> Table:
        return self.counts.table(self.rows, self.layout, self.scene.classes)

    @property
    def reading(self) -> str:
        return f"The rows of this table hold the {self.rows} classes."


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


def positive_class(givens: EventGivens) -> str:
    return f'The positive class is "{givens.scene.event}".'


def whole_percent(share: float | None) -> str:
    return "an undefined share" if share is None else f"{share:.0%}"
