"""Parts about an ordering: AUC by pairs, gain and lift, and what a selection earns."""

from collections.abc import Sequence
from dataclasses import dataclass

from grader import metrics
from grader.course.parts.mistakes import (
    DIVIDES_BY_ALL_CASES,
    FORGETS_THE_COST,
    GIVES_ACCURACY,
    GIVES_GAIN,
    GIVES_LIFT,
    Mistake,
    slips,
)
from grader.course.parts.text import ForModel, added, bullets, dollars, num, percent, rounded, table
from grader.course.slips import calculation
from grader.files.errors import UserError
from grader.marking import Follow, Number
from grader.marking.derived import Calculation
from grader.marking.numbers import FORM
from grader.metrics.inputs import ratio

PERCENT_SIGN_MISSING = Mistake("percent-sign-missing", FORM["percent-sign-missing"])
AUC_REVERSED = Mistake(
    "auc-reversed",
    "This counts the pairs in which the non-event has the higher score. Check which class should "
    "score higher.",
)
AUC_FROM_CLASSES = Mistake(
    "auc-from-classes",
    "This uses the predicted classes at one threshold (cutoff). AUC uses the order of the scores "
    "themselves.",
)
TIE_AS_LOSS = Mistake("tie-as-loss", "This gives no credit for a tied pair. A tie counts as half.")
TIE_AS_WIN = Mistake("tie-as-win", "This counts a tied pair as a win. A tie counts as half.")
DIVIDES_BY_ALL_PAIRS = Mistake(
    "divides-by-all-pairs",
    "This uses every possible pair of cases. Count only the pairs with one event and one "
    "non-event.",
)
GIVES_GINI = Mistake(
    "gives-gini", "This is the Gini coefficient, 2 × AUC − 1. The question asks for the AUC itself."
)
GIVES_RESPONSE_RATE = Mistake(
    "gives-response-rate",
    "This is the rate among the selected cases. Check what belongs in the denominator.",
)
NOT_CUMULATIVE = Mistake(
    "not-cumulative",
    "This uses only the last band selected. Include everything from the top of the list down to "
    "the given depth.",
)
LIFT_MINUS_ONE = Mistake(
    "lift-minus-one", "This is the improvement over a random selection. Lift is the ratio itself."
)
SORTED_ASCENDING = Mistake(
    "sorted-ascending",
    "This starts with the lowest scores. Start with the highest scores and work down.",
)
ADDS_BAND_LIFTS = Mistake(
    "adds-band-lifts",
    "This adds up the lifts of the separate bands. Combine the bands first, and then calculate "
    "one ratio.",
)
RATIO_INVERTED = Mistake(
    "ratio-inverted", "This ratio is upside down. Check which quantity is divided by which."
)
FORGETS_THE_FIXED_COST = Mistake("forgets-the-fixed-cost", "This leaves out the fixed cost.")
CHARGES_ONLY_SUCCESSES = Mistake(
    "charges-only-successes",
    "This charges only for the cases that pay off. Every selected case has a cost.",
)
GROSS_RETURN = Mistake(
    "gross-return", "This divides the revenue by the amount spent. ROI uses the net revenue."
)
DIVIDES_BY_REVENUE = Mistake(
    "divides-by-revenue", "This divides by the revenue. ROI divides by the amount spent."
)


@dataclass(frozen=True)
class Pairs(ForModel):
    """Scores and 0/1 outcomes, for AUC as the share of (event, non-event) pairs that are won."""

    actual: Sequence[int]
    scores: Sequence[float]

    def pairs(self) -> Number:
        """Part `pairs`: how many there are."""
        declared = slips((DIVIDES_BY_ALL_PAIRS, self._all_pairs))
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
            (AUC_REVERSED, 1 - value),
            *((AUC_FROM_CLASSES, metrics.auc(self.actual, each)) for each in classes),
            (TIE_AS_LOSS, value - ties / 2 if ties else None),
            (TIE_AS_WIN, value + ties / 2 if ties else None),
            (DIVIDES_BY_ALL_PAIRS, value * self._pairs / self._all_pairs),
            (GIVES_GINI, 2 * value - 1),
            *((GIVES_ACCURACY, metrics.confusion(self.actual, c).accuracy) for c in classes),
        )
        return Number(
            self.id("auc"),
            self.titled("AUC"),
            value,
            "rate",
            decimals,
            slips=declared,
            calculation=calculation("auc", won, tied, events, len(self.actual) - events),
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
            (DIVIDES_BY_ALL_CASES, None if self.amounts else self.found / self.cases),
            (GIVES_RESPONSE_RATE, None if self.amounts else self.found / self.selected),
            (GIVES_LIFT, gain / self.depth),
            (NOT_CUMULATIVE, self._last_band),
            (SORTED_ASCENDING, self._from_bottom),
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
            (GIVES_GAIN, gain),
            (GIVES_RESPONSE_RATE, self.found / self.selected),
            (NOT_CUMULATIVE, None if last is None else last * len(self.bands)),
            (LIFT_MINUS_ONE, lift - 1),
            (SORTED_ASCENDING, None if bottom is None else bottom / self.depth),
            (ADDS_BAND_LIFTS, None if last is None else gain * len(self.bands)),
            (RATIO_INVERTED, ratio(1, lift)),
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
        return calculation(
            name, self.cases, self.total, self.selected, self.found, tuple(self.bands)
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
            (FORGETS_THE_COST, self.net + self.spent),
            (FORGETS_THE_FIXED_COST, self.net + self.fixed if self.fixed else None),
            (CHARGES_ONLY_SUCCESSES, self.found * (self.value - self.cost) - self.fixed),
        )
        name = self.titled("Net revenue")
        return Number(
            self.id("net"),
            name,
            self.net,
            decimals=0,
            unit=1,
            slips=declared,
            calculation=calculation(
                "net", self.selected, self.found, self.cost, self.value, self.fixed
            ),
        )

    def roi(self, decimals: int = 2) -> Number:
        """Net revenue / spent. It follows from the net revenue, where that is asked for first.

        An ROI is often above 1, so a bare 2.5 is 2.5, and 250% is too.
        """
        declared = slips(
            (GROSS_RETURN, ratio(self.net + self.spent, self.spent)),
            (DIVIDES_BY_REVENUE, ratio(self.net, self.net + self.spent)),
            (PERCENT_SIGN_MISSING, ratio(100 * self.net, self.spent)),
        )
        own, spent = self.id("net"), float(self.spent)
        return Number(
            self.id("roi"),
            self.titled("ROI (net revenue / amount spent, as a ratio or with a % sign)"),
            ratio(self.net, self.spent),
            decimals=decimals,
            slips=declared,
            follow=Follow(f"{own} / {spent}", (f"{own} != 0", f"{own} > -{spent}")),
            calculation=calculation(
                "roi", self.found * self.value, self.selected * self.cost, self.fixed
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
