"""Types that pick a threshold: under a cap on false alarms, and from the costs of errors."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import accumulate, pairwise

from grader.course import parts as p
from grader.course.drawing.dice import Dice
from grader.course.drawing.matrices import positive_class
from grader.course.drawing.question_type import draft, question_type, written_task
from grader.course.drawing.settings import EVENTS, EventGivens, event_setting
from grader.course.parts import cutoffs
from grader.course.parts.classes import from_counts
from grader.course.parts.cutoffs import WEIGHS_ERRORS_ALIKE, capped_threshold
from grader.marking import Choice, Follow, Option, Question
from grader.marking.rounding import settled

ACTIONS = (
    Option("flag", aliases=("yes", "flag it")),
    Option("leave", aliases=("no", "leave it", "do not flag", "don't flag")),
)


@dataclass(frozen=True, kw_only=True)
class Cap(EventGivens):
    """`tp` and `fp` hold the counts at each threshold. `cap` limits the false positive rate."""

    positives: int
    negatives: int
    thresholds: tuple[float, ...]
    tp: tuple[int, ...]
    fp: tuple[int, ...]
    cap: float

    def rules(self) -> Iterator[tuple[bool, str]]:
        yield self.same_length("thresholds", "tp", "fp")
        yield self.positive("positives", "negatives")
        yield self.shares("thresholds", "cap")
        yield self.each(lambda value: value == round(value, 2), "to 2 decimals", "thresholds")
        yield all(a > b for a, b in pairwise(self.thresholds)), "thresholds must fall"
        yield (
            all(a < b for row in (self.tp, self.fp) for a, b in pairwise(row)),
            "tp and fp must rise",
        )
        yield self.each(lambda count: 0 <= count <= self.positives, "from 0 to positives", "tp")
        yield self.each(lambda count: 0 <= count <= self.negatives, "from 0 to negatives", "fp")
        yield self.within > 0, "cap must allow at least one of the thresholds"

    @property
    def within(self) -> int:
        """How many of the thresholds keep to the cap."""
        return sum(count <= settled(self.cap * self.negatives) for count in self.fp)

    @property
    def event_rate(self) -> float:
        return self.positives / (self.positives + self.negatives)


def sample_cap(dice: Dice) -> Cap:
    positives, negatives = dice.pick((80, 120, 200)), dice.pick((1000, 2000, 4000))
    # Lower thresholds add ever fewer events and ever more false alarms, as on a ROC curve.
    found = sorted(dice.integers(6, positives // 20, positives // 7), reverse=True)
    steps = [dice.integer(10 + 8 * row, 17 + 8 * row) * negatives // 1000 for row in range(6)]
    fp, last = tuple(accumulate(steps)), dice.integer(1, 4)
    caps = [cap for cap in range(1, 25) if fp[last] <= cap * negatives / 100 < fp[last + 1]]
    top = dice.integer(60, 85, 5)
    return Cap(
        setting=event_setting(dice),
        positives=positives,
        negatives=negatives,
        thresholds=tuple((top - 10 * row) / 100 for row in range(6)),
        tp=tuple(accumulate(found)),
        fp=fp,
        cap=dice.pick(caps) / 100,
    )


@question_type("threshold-under-a-cap", "A cap on false positives", sample_cap)
def threshold_under_a_cap(g: Cap) -> Question:
    """The threshold that finds the most events under a cap on false positives."""
    s, best = g.scene, g.within - 1
    tp, fp, threshold = g.tp[best], g.fp[best], g.thresholds[best]
    counts = from_counts(
        tp=tp, fn=g.positives - tp, fp=fp, tn=g.negatives - fp, label="at that threshold"
    )
    found = tuple(
        (each, count / g.positives) for each, count in zip(g.thresholds, g.tp, strict=True)
    )
    header = ["Threshold", "Positives flagged", "Negatives flagged"]
    allowed = f"{p.percent(g.cap)} of {g.negatives:,}"
    return draft(
        story=f"{s.tested()} It now needs to choose a threshold (cutoff).",
        tables=(p.table(header, zip(p.aligned(g.thresholds), g.tp, g.fp, strict=True)),),
        task=f"{positive_class(g)} The test set has {g.positives:,} positives and {g.negatives:,} "
        "negatives. The goal is to find as many positives as possible while keeping the false "
        f"positive rate at or below {p.percent(g.cap)}.",
        parts=(
            capped_threshold("The best threshold in the table", g.thresholds, threshold),
            replace(counts.rate("sensitivity"), follow=Follow("threshold", table=found)),
        ),
        hints=(
            "The false positive rate is a proportion of the negatives. Sensitivity is a proportion "
            "of the positives.",
            f"Up to {allowed} negatives can be flagged. Go as far down the table as that limit "
            "permits.",
        ),
        solution=p.paragraphs(
            f"The limit is {allowed}, or {p.num(g.cap * g.negatives)} false positives. The lowest "
            f"threshold within that limit is **{p.num(threshold)}**, which has {fp:,}.",
            counts.working("sensitivity"),
        ),
    )


@dataclass(frozen=True, kw_only=True)
class ErrorCosts(EventGivens):
    """The dollars lost by each kind of error, and one case's chance of the event."""

    false_alarm: float
    miss: float
    chance: float

    def rules(self) -> Iterator[tuple[bool, str]]:
        yield self.positive("false_alarm", "miss")
        yield self.shares("chance")
        clear = abs(self.chance - self.break_even) > 0.002
        yield (
            clear,
            "chance is too close to the break-even probability for either decision to be wrong",
        )

    @property
    def break_even(self) -> float:
        return self.false_alarm / (self.false_alarm + self.miss)

    @property
    def event_rate(self) -> float:
        """A case worth a decision has perhaps twice the overall rate."""
        return self.chance / 2


def sample_error_costs(dice: Dice) -> ErrorCosts:
    setting, alarm = event_setting(dice), dice.integer(1, 3)
    miss = dice.integer(alarm + 1, 7 * alarm + 2)
    percent = round(100 * alarm / (alarm + miss)) + dice.pick((-1, 1)) * dice.integer(3, 8)
    price = EVENTS[setting].price
    return ErrorCosts(
        setting=setting, false_alarm=alarm * price, miss=miss * price, chance=percent / 100
    )


@question_type("break-even", "The break-even probability", sample_error_costs)
def break_even(g: ErrorCosts) -> Question:
    """The probability at which flagging breaks even, and the decision for one case."""
    s, even = g.scene, g.break_even
    answer, at_half = ("flag" if g.chance > cut else "leave" for cut in (even, 0.5))
    alarm, miss = p.dollars(g.false_alarm), p.dollars(g.miss)
    prompt = (
        "Probability of the event at which flagging and not flagging have the same expected cost"
    )
    decision = Choice(
        "decision",
        "Which has the lower expected cost: to flag this case or to leave it unflagged?",
        ACTIONS,
        (answer,),
        (p.slip(WEIGHS_ERRORS_ALIKE, at_half),) * (at_half != answer),
        Follow(f"{g.chance:f} - break_even", ("0 < break_even < 1",), ("leave", "flag", "flag")),
    )
    return draft(
        story=f"{s.team} has a model that predicts {s.aim}. Its scores are probabilities.",
        task=f"{positive_class(g)} A false positive costs {alarm}, a false negative costs {miss}, "
        f"and a correct decision costs nothing. One {s.case} has a predicted probability of "
        f"{p.num(g.chance)}.",
        parts=(cutoffs.break_even(prompt, false_alarm=g.false_alarm, miss=g.miss), decision),
        hints=(
            "Let q be the probability of the event. Flagging is a mistake with probability 1 − q, "
            "and not flagging is a mistake with probability q.",
            f"Solve (1 − q) × {alarm} = q × {miss}.",
        ),
        solution=p.bullets(
            [
                f"The expected cost of flagging is (1 − q) × {alarm}, and the expected cost of not "
                f"flagging is q × {miss}.",
                f"The two are equal when q = {alarm} / ({alarm} + {miss}) = **{p.rounded(even)}**",
                f"A probability of {p.num(g.chance)} is {'above' if answer == 'flag' else 'below'} "
                f"that, so the answer is **{answer}**.",
            ]
        ),
        discussion=written_task(
            "A colleague suggests using the software's default cutoff of 0.5. Critique this "
            "suggestion. Recommend a cutoff.",
            (
                "Says that 0.5 is appropriate only when the two errors cost the same",
                "A cutoff of 0.5 minimizes the expected cost only when a false positive and a "
                "false negative cost the same.",
            ),
            (
                "Calculates the cutoff from the two costs",
                f"Here a false positive costs {alarm} and a false negative costs {miss}, so I "
                f"recommend a cutoff of {alarm} / ({alarm} + {miss}) = {p.num(even)}. Above "
                "that probability, flagging a case costs less on average than not flagging it.",
            ),
        ),
    )
