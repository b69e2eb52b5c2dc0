"""Types on whether a gap between two models is real."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from statistics import NormalDist, fmean

from grader.bank import parts as p
from grader.bank.drawn.dice import Dice
from grader.bank.drawn.errors import TwoErrors
from grader.bank.drawn.kind import QuestionType, discuss, draft, in_order
from grader.bank.drawn.settings import AmountGivens, EventGivens, amount_setting, event_setting
from grader.bank.parts.choices import MODELS
from grader.bank.parts.judgments import tempting
from grader.bank.parts.noise import interval_ends, more_than_noise
from grader.marking import Choice, Follow, Number, Question
from grader.marking.parts import fixed

Z = 1.96


def sample_paired_errors(dice: Dice) -> TwoErrors:
    """Cases that are hard for one model tend to be hard for the other."""
    while True:
        a = dice.integers(dice.integer(4, 5), -7, 7)
        b = tuple(error + dice.integer(-2, 2) for error in a)
        if abs(sum(x**2 - y**2 for x, y in zip(a, b, strict=True))) > 3:
            return TwoErrors(setting=amount_setting(dice), errors_a=a, errors_b=b)


def paired_differences(g: TwoErrors) -> Question:
    """The gap in MSE as a mean of case-by-case differences, and which RMSE is lower."""
    s, (a, b) = g.scene, g.models
    pairs = list(zip(g.errors_a, g.errors_b, strict=True))
    differences, n = [x**2 - y**2 for x, y in pairs], len(pairs)
    gap = (a.mse().value or 0) - (b.mse().value or 0)
    declared = p.slips(
        ("opposite-sign", -gap),
        ("sum-not-mean", gap * n),
        ("subtracts-before-squaring", fmean((x - y) ** 2 for x, y in pairs)),
    )
    better = p.winner(gap, 0, "lower")
    follow = Follow("gap", ("gap != 0",), ("A", "tie", "B"))
    squares = {"A's squared": [x**2 for x, _ in pairs], "B's squared": [y**2 for _, y in pairs]}
    return draft(
        story=s.tested("two models"),
        tables=(g.table,),
        task=f"For each {s.case}, take A's squared error minus B's squared error.",
        parts=(
            Number(
                "gap", "Mean of the differences", gap, unit=g.unit, squared=True, slips=declared
            ),
            Choice("lower_rmse", "Which model has the lower RMSE?", MODELS, (better,), (), follow),
        ),
        hints=(
            "Square each error before you subtract, and keep the sign of each difference.",
            "The mean of the differences is A's MSE minus B's. A lower MSE means a lower RMSE.",
        ),
        solution=p.paragraphs(
            p.case_table(squares | {"Difference": differences}, s.case.title()).markdown,
            f"The mean is ({p.added(differences)}) / {n} = **{p.four(gap)}**. That is MSE(A) − "
            f"MSE(B), and taking roots keeps the order, so the lower RMSE: **{better}**.",
        ),
        discussion=discuss(
            "Why does it help that both models were scored on the same cases?",
            (
                "Says that a case which is hard for both counts against neither",
                f"A {s.case} that is hard for both models adds about as much to each MSE, so it "
                "cancels in the difference.",
            ),
            (
                "Says that on different cases the gap would reflect the samples too",
                "On different cases, one model could lead just because its own were easier.",
            ),
        ),
    )


@dataclass(frozen=True, kw_only=True)
class Interval(AmountGivens):
    maes: tuple[float, float]
    deviation: float
    cases: int

    def rules(self) -> Iterator[tuple[bool, str]]:
        yield self.positive("maes", "deviation")
        yield self.cases >= 30, "cases must be at least 30, for an interval of 1.96 standard errors"


def sample_interval(dice: Dice) -> Interval:
    root, error = dice.pick((10, 20, 25, 30, 40, 50)), dice.integer(10, 40, 5)
    in_errors = dice.integer(25, 45) if dice.chance() else dice.integer(4, 16)
    base = dice.integer(1200, 2400, 10)
    a, b = dice.shuffled((base, base + round(error * in_errors / 10)))
    return Interval(
        setting=amount_setting(dice), maes=(a, b), deviation=root * error, cases=root**2
    )


def interval_for_a_gap(g: Interval) -> Question:
    """A paired gap in MAE, its standard error and 95% interval, and whether it could be noise."""
    s, gap, error = g.scene, g.maes[0] - g.maes[1], g.deviation / math.sqrt(g.cases)
    low, high = gap - Z * error, gap + Z * error
    noise, is_real = more_than_noise(low * high > 0, from_interval=True), low * high > 0
    declared = p.slips(
        ("gives-standard-deviation", g.deviation), ("forgets-the-root-of-n", g.deviation / g.cases)
    )
    rows: list[list[float | str]] = [
        [f"Number of {s.cases}", g.cases],
        ["MAE of Model A", g.maes[0]],
        ["MAE of Model B", g.maes[1]],
        ["Standard deviation of the differences in absolute error, A − B", g.deviation],
    ]
    reach = f"The interval {'leaves out' if is_real else 'includes'} 0"
    return draft(
        story=s.tested("two models"),
        tables=(p.table(["Figure", "Value"], rows, "Amounts are in dollars."),),
        task=f"Take the 95% interval to be the gap ± {Z} standard errors.",
        parts=(
            Number("gap", "Gap in MAE, A − B", gap, unit=1, slips=p.slips(("opposite-sign", -gap))),
            Number("standard_error", "Standard error of the gap", error, unit=1, slips=declared),
            *interval_ends(gap, error, Z, unit=1, follows=True),
            noise,
        ),
        hints=(
            "The gap is a mean of differences. Its standard error is their standard deviation, "
            "divided by the square root of their number.",
            "Ask whether a true gap of 0 lies inside the interval.",
        ),
        solution=p.bullets(
            [
                f"Gap = {p.num(g.maes[0])} − {p.num(g.maes[1])} = **{p.num(gap)}**",
                f"Standard error = {p.num(g.deviation)} / √{g.cases:,} = **{p.num(error)}**",
                f"Interval = {p.num(gap)} ± {Z} × {p.num(error)}: from **{p.num(low)}** to "
                f"**{p.num(high)}**",
                f"{reach}: **{noise.key}**.",
            ]
        ),
        discussion=discuss(
            "Report this result to a manager.",
            (
                "Gives the gap, with its interval",
                f"On these {g.cases:,} {s.cases}, A's average miss less B's is {p.dollars(gap)}. "
                f"The true gap is plausibly from {p.dollars(low)} to {p.dollars(high)}.",
            ),
            (
                "Says what the interval shows, and no more",
                f"{reach}, so chance alone is an unlikely cause, for cases like these."
                if is_real
                else f"{reach}, so the lead may be chance. That does not show the models equal.",
            ),
        ),
    )


@dataclass(frozen=True, kw_only=True)
class Tested(EventGivens):
    """`margin` is half the width of each AUC's own interval."""

    aucs: tuple[float, float]
    margin: float
    p_value: float
    order: int = 0

    def rules(self) -> Iterator[tuple[bool, str]]:
        yield self.shares("aucs", "margin", "p_value")
        yield self.aucs[0] != self.aucs[1], "aucs must differ"
        yield self.p_value != 0.05, "a p_value of exactly 0.05 has no clear reading"


def sample_tested(dice: Dice) -> Tested:
    base, gap = dice.integer(680, 800), dice.integer(20, 45)
    z = dice.integer(22, 29) / 10 if dice.chance() else dice.integer(10, 17) / 10
    a, b = dice.shuffled((base / 1000, (base + gap) / 1000))
    return Tested(
        setting=event_setting(dice),
        aucs=(a, b),
        margin=(gap + dice.integer(5, 15)) / 1000,
        p_value=round(2 * NormalDist().cdf(-z), 3),
        order=dice.integer(0, 999),
    )


def reading_a_test(g: Tested) -> Question:
    """What a paired test of two AUCs shows, when their own intervals overlap."""
    leader, is_real = p.winner(*g.aucs, "higher"), g.p_value < 0.05
    firm = f"{leader} leads here, by more than chance would usually give."
    unsure = f"{leader} leads here, but the lead could well be down to chance."
    statements = [
        p.right(firm) if is_real else tempting(firm, "noise-read-as-real"),
        tempting(unsure, "judges-by-overlap") if is_real else p.right(unsure),
        tempting("The test shows that the models are equally good.", "not-shown-read-as-equal"),
        tempting(
            f"There is a {p.percent(g.p_value)} chance that {leader} is not really the better of "
            "the two models.",
            "p-read-as-a-chance",
        ),
    ]
    if is_real:
        lasting = f"{leader} will lead on every future sample too."
        statements[2] = tempting(lasting, "assumes-the-lead-lasts")
    prompt = "At the 5% level, which statement does the evidence support?"
    part = p.lettered("reading", prompt, in_order(statements, g.order))
    rows = [
        [model, fixed(auc, 3), f"{fixed(auc - g.margin, 3)} to {fixed(auc + g.margin, 3)}"]
        for model, auc in zip("AB", g.aucs, strict=True)
    ]
    return draft(
        story=f"{g.scene.tested('two models')} The audit finds nothing amiss.",
        tables=(p.table(["Model", "AUC", "95% interval"], rows),),
        task=f"A paired test of the difference in AUC gives p = {p.num(g.p_value)}.",
        parts=(part,),
        hints=(
            "Which of the figures uses the fact that both models met the same cases?",
            "A p-value says how often chance alone would give a gap this large, were there none.",
        ),
        solution=f"Go by the paired test, and not by whether the two intervals overlap. Here p = "
        f"{p.num(g.p_value)} is {'below' if is_real else 'above'} 0.05, so the answer is "
        f"**{part.key}**: {firm if is_real else unsure} A p-value is not the chance that either "
        "model is better, and no test shows that two models are equal or that a lead will last.",
    )


TYPES = (
    QuestionType(
        "paired-differences",
        "gap",
        "Case by case",
        TwoErrors,
        sample_paired_errors,
        paired_differences,
    ),
    QuestionType(
        "interval-for-a-gap",
        "gap",
        "An interval for the gap",
        Interval,
        sample_interval,
        interval_for_a_gap,
    ),
    QuestionType(
        "reading-a-test", "gap", "Reading a paired test", Tested, sample_tested, reading_a_test
    ),
)
