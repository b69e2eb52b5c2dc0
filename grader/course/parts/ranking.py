"""Parts about an ordering: AUC by pairs, gain and lift, and what a selection earns."""

from collections.abc import Sequence
from dataclasses import dataclass

from grader import metrics
from grader.course.parts.text import ForModel, added, bullets, dollars, num, percent, rounded, table
from grader.course.parts.wrong_answers import slips
from grader.course.slips.derived import Calculation
from grader.files.errors import UserError
from grader.marking import Follow, Number
from grader.metrics.inputs import ratio


@dataclass(frozen=True)
class Pairs(ForModel):
    """Scores and 0/1 outcomes, for AUC as the share of (event, non-event) pairs that are won."""

    actual: Sequence[int]
    scores: Sequence[float]

    def pairs(self) -> Number:
        """Part `pairs`: how many there are."""
        declared = slips(("divides-by-all-pairs", self._all_pairs))
        name = self.titled("Number of pairs with one event and one non-event")
        return Number(self.id("pairs"), name, self._pairs, "count", slips=declared)

    def auc(self, decimals: int = 3) -> Number:
        value = metrics.auc(self.actual, self.scores)
        if value is None:
            raise UserError("AUC needs at least one event and one non-event.")
        (won, tied), events = self._won_and_tied(), sum(self.actual)
        ties = tied / self._pairs
        # Students cut at one half with > as well as with >=.
        classes = [[s > 0.5 for s in self.scores], [s >= 0.5 for s in self.scores]]
        declared = slips(
            ("auc-reversed", 1 - value),
            *(("auc-from-classes", metrics.auc(self.actual, each)) for each in classes),
            ("tie-as-loss", value - ties / 2 if ties else None),
            ("tie-as-win", value + ties / 2 if ties else None),
            ("divides-by-all-pairs", value * self._pairs / self._all_pairs),
            ("gives-gini", 2 * value - 1),
            *(("gives-accuracy", metrics.confusion(self.actual, c).accuracy) for c in classes),
        )
        return Number(
            self.id("auc"),
            self.titled("AUC"),
            value,
            "rate",
            decimals,
            slips=declared,
            calculation=Calculation("auc", (won, tied, events, len(self.actual) - events)),
        )

    def working(self) -> str:
        pair_counts, events = self._pair_counts(), sum(self.actual)
        won, tied = self._won_and_tied()
        header = ["Event's score", "Non-events below it", "Non-events tied with it"]
        credit = f"({won} + {tied} × ½)" if tied else str(won)
        return (
            f"{table(header, pair_counts).markdown}\n\nThere are {events} × "
            f"{len(self.actual) - events} = {self._pairs} pairs, so {self.titled('AUC')} = "
            f"{credit} / {self._pairs} = **{rounded(metrics.auc(self.actual, self.scores))}**."
        )

    @property
    def _pairs(self) -> int:
        return sum(self.actual) * (len(self.actual) - sum(self.actual))

    @property
    def _all_pairs(self) -> int:
        return len(self.actual) * (len(self.actual) - 1) // 2

    def _won_and_tied(self) -> tuple[int, int]:
        rows = self._pair_counts()
        return sum(row[1] for row in rows), sum(row[2] for row in rows)

    def _pair_counts(self) -> list[tuple[float, int, int]]:
        """For each event, best first: its score, the non-events that it beats, and those tied."""
        cases = sorted(zip(self.scores, self.actual, strict=True), reverse=True)
        non_events = [score for score, event in cases if not event]
        return [
            (s, sum(o < s for o in non_events), non_events.count(s)) for s, event in cases if event
        ]


@dataclass(frozen=True)
class Top(ForModel):
    """The best `selected` of `cases`, which hold `found` of the `total` events or amount.

    `bands` holds the totals of equal bands, best first, where the question shows them.
    """

    cases: int
    total: float
    selected: int
    found: float
    bands: Sequence[float] = ()
    amounts: bool = False

    @property
    def depth(self) -> float:
        return self.selected / self.cases

    def gain(self, decimals: int = 3) -> Number:
        gain = self.found / self.total
        declared = slips(
            ("divides-by-all-cases", None if self.amounts else self.found / self.cases),
            ("gives-response-rate", None if self.amounts else self.found / self.selected),
            ("gives-lift", gain / self.depth),
            ("not-cumulative", self._last_band),
            ("sorted-ascending", self._from_bottom),
        )
        name = self.titled(f"Gain at {percent(self.depth)} depth")
        return Number(
            self.id("gain"),
            name,
            gain,
            "rate",
            decimals,
            slips=declared,
            calculation=self._calculation("gain"),
        )

    def lift(self, decimals: int = 2) -> Number:
        """Cumulative lift. It follows from the gain, where that is asked for first."""
        gain = self.found / self.total
        lift, last, bottom = gain / self.depth, self._last_band, self._from_bottom
        declared = slips(
            ("gives-gain", gain),
            ("gives-response-rate", self.found / self.selected),
            ("not-cumulative", None if last is None else last * len(self.bands)),
            ("lift-minus-one", lift - 1),
            ("sorted-ascending", None if bottom is None else bottom / self.depth),
            ("adds-band-lifts", None if last is None else gain * len(self.bands)),
            ("ratio-inverted", ratio(1, lift)),
        )
        own = self.id("gain")
        return Number(
            self.id("lift"),
            self.titled(f"Cumulative lift at {percent(self.depth)} depth"),
            lift,
            "lift",
            decimals,
            slips=declared,
            follow=Follow(f"{own} * {self.cases} / {self.selected}", (f"0 < {own} < 1",)),
            calculation=self._calculation("lift"),
        )

    def _calculation(self, name: str) -> Calculation:
        return Calculation(
            name, (self.cases, self.total, self.selected, self.found, tuple(self.bands))
        )

    def working(self) -> str:
        gain, what = self.found / self.total, "in total cost" if self.amounts else "events"
        summed = f"{added(self.bands[: self._taken])} = " if self._taken > 1 else ""
        return bullets(
            [
                f"The top {percent(self.depth)} is {self.selected:,} of the {self.cases:,} cases. "
                f"They account for {summed}{num(self.found)} of the {num(self.total)} {what}.",
                f"{self.titled('Gain')} = {num(self.found)} / {num(self.total)} = "
                f"**{rounded(gain)}**",
                f"{self.titled('Lift')} = gain / depth = {rounded(gain)} / {num(self.depth)} = "
                f"**{rounded(gain / self.depth)}**",
            ]
        )

    @property
    def _taken(self) -> int:
        return round(self.depth * len(self.bands))

    @property
    def _last_band(self) -> float | None:
        return self.bands[self._taken - 1] / self.total if self._taken > 1 else None

    @property
    def _from_bottom(self) -> float | None:
        return sum(self.bands[-self._taken :]) / self.total if self.bands else None


def top_bands(bands: Sequence[float], size: int, taken: int, *, amounts: bool = False) -> Top:
    """The first `taken` bands of `size` cases each, from each band's total, best band first."""
    count, total = len(bands), sum(bands)
    gain = metrics.gain(bands, range(count, 0, -1), taken / count)
    if gain is None:
        raise UserError("Gain needs a total above 0.")
    found = round(gain * total, 9)
    return Top(count * size, total, taken * size, found, bands, amounts)


@dataclass(frozen=True)
class Campaign(ForModel):
    """`selected` cases cost `cost` dollars each, on top of `fixed`; `found` bring `value` each."""

    selected: int
    found: int
    cost: float
    value: float
    fixed: float = 0

    @property
    def spent(self) -> float:
        return self.selected * self.cost + self.fixed

    @property
    def net(self) -> float:
        treated = metrics.Confusion(tp=self.found, fn=0, fp=self.selected - self.found, tn=0)
        return -treated.cost(tp=self.cost - self.value, fp=self.cost) - self.fixed

    def net_revenue(self) -> Number:
        """Part `net`."""
        declared = slips(
            ("forgets-the-cost", self.net + self.spent),
            ("forgets-the-fixed-cost", self.net + self.fixed if self.fixed else None),
            ("charges-only-successes", self.found * (self.value - self.cost) - self.fixed),
        )
        name = self.titled("Net revenue")
        return Number(
            self.id("net"),
            name,
            self.net,
            decimals=0,
            unit=1,
            slips=declared,
            calculation=Calculation(
                "net", (self.selected, self.found, self.cost, self.value, self.fixed)
            ),
        )

    def roi(self, decimals: int = 2) -> Number:
        """Net revenue / spent. It follows from the net revenue, where that is asked for first.

        An ROI is often above 1, so a bare 2.5 is 2.5, and 250% is too.
        """
        declared = slips(
            ("gross-return", ratio(self.net + self.spent, self.spent)),
            ("divides-by-revenue", ratio(self.net, self.net + self.spent)),
            ("percent-sign-missing", ratio(100 * self.net, self.spent)),
        )
        own, spent = self.id("net"), float(self.spent)
        return Number(
            self.id("roi"),
            self.titled("ROI (net revenue / amount spent, as a ratio or with a % sign)"),
            ratio(self.net, self.spent),
            decimals=decimals,
            slips=declared,
            follow=Follow(f"{own} / {spent}", (f"{own} != 0", f"{own} > -{spent}")),
            calculation=Calculation(
                "roi", (self.found * self.value, self.selected * self.cost, self.fixed)
            ),
        )

    def working(self, roi: bool = True) -> str:
        fixed = f" + {dollars(self.fixed)}" if self.fixed else ""
        income, spent, net = dollars(self.net + self.spent), dollars(self.spent), dollars(self.net)
        lines = [
            f"Revenue: {self.found:,} × {dollars(self.value)} = {income}",
            f"Amount spent: {self.selected:,} × {dollars(self.cost)}{fixed} = {spent}",
            f"{self.titled('Net revenue')} = {income} − {spent} = **{net}**",
            f"{self.titled('ROI')} = {net} / {spent} = **{rounded(ratio(self.net, self.spent))}**",
        ]
        return bullets(lines if roi else lines[:-1])
