"""Types on whether a gap between two models is real."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from statistics import fmean, stdev

from grader.course import parts as p
from grader.course.drawing.dice import Dice
from grader.course.drawing.predictions import TwoErrors
from grader.course.drawing.question_type import draft, question_type, written_task
from grader.course.drawing.settings import AmountGivens, amount_setting, cost_behind
from grader.course.parts.gaps import PairedErrors, mae_gap, standard_error
from grader.course.parts.noise import interval_ends, more_than_noise
from grader.course.topics.gap.p_values import reading_a_test
from grader.marking import Question

Z = 1.96


def sample_paired_errors(dice: Dice) -> TwoErrors:
    """Cases that are hard for one model tend to be hard for the other."""
    while True:
        a = dice.integers(dice.integer(4, 5), -7, 7)
        b = tuple(error + dice.integer(-2, 2) for error in a)
        if abs(sum(x**2 - y**2 for x, y in zip(a, b, strict=True))) > 3:
            # Adding noise tends to make a model worse, so either may be the one that gets it.
            a, b = dice.shuffled((a, b))
            return TwoErrors(setting=amount_setting(dice), errors_a=a, errors_b=b)


@question_type("paired-differences", "Paired differences", sample_paired_errors)
def paired_differences(g: TwoErrors) -> Question:
    """The difference in MSE as a mean of case-by-case differences, and which RMSE is lower."""
    s, paired = g.scene, PairedErrors(g.errors_a, g.errors_b, g.unit)
    pairs, differences = list(zip(g.errors_a, g.errors_b, strict=True)), paired.differences(2)
    gap, better = paired.in_mse("Mean of the differences")
    squares = {
        "A's squared error": [x**2 for x, _ in pairs],
        "B's squared error": [y**2 for _, y in pairs],
    }
    return draft(
        story=s.tested("two models"),
        tables=(g.table,),
        task=f"For each {s.case}, subtract B's squared error from A's squared error.",
        parts=(gap, better),
        hints=(
            "Square each error before you subtract, and keep the sign of each difference. The "
            f"first is {p.num(pairs[0][0] ** 2)} − {p.num(pairs[0][1] ** 2)}.",
            "The mean of the differences equals A's MSE minus B's MSE. The model with the lower "
            "MSE also has the lower RMSE.",
        ),
        solution=p.paragraphs(
            p.case_table(squares | {"Difference": differences}, s.case.title()).markdown,
            f"The mean is ({p.added(differences)}) / {len(pairs)} = **{p.rounded(gap.value)}**. "
            "This equals MSE(A) − MSE(B). Taking square roots doesn't change which one is lower, "
            f"so the answer is **{better.key}**.",
        ),
        discussion=written_task(
            "Explain why it helps to test both models on the same cases.",
            (
                "Says that a case that is hard for both models affects both results, so it largely "
                "cancels out",
                f"Any {s.case} that is hard to predict raises the MSE of both models, so its "
                "effect largely cancels out when we take the difference.",
            ),
            (
                "Says that with different cases, the difference would reflect the samples as well "
                "as the models",
                "If the models were tested on different cases, one of them could have a lower "
                "error simply because its cases were easier to predict.",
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
        yield self.maes[0] != self.maes[1], "maes must differ"
        yield self.cases >= 30, "cases must be at least 30, to use 1.96 standard errors"

    @property
    def typical_amount(self) -> float:
        return cost_behind(*self.maes)


def sample_interval(dice: Dice) -> Interval:
    root, error = dice.pick((10, 20, 25, 30, 40, 50)), dice.integer(10, 40, 5)
    in_errors = dice.integer(25, 45) if dice.chance() else dice.integer(4, 16)
    base = dice.integer(1200, 2400, 10)
    a, b = dice.shuffled((base, base + round(error * in_errors / 10)))
    return Interval(
        setting=amount_setting(dice), maes=(a, b), deviation=root * error, cases=root**2
    )


@question_type("interval-for-a-gap", "A confidence interval for the difference", sample_interval)
def interval_for_a_gap(g: Interval) -> Question:
    """A paired difference in MAE, its confidence interval, and whether it is significant."""
    s, gap, error = g.scene, g.maes[0] - g.maes[1], g.deviation / math.sqrt(g.cases)
    low, high = gap - Z * error, gap + Z * error
    noise, is_real = more_than_noise(low * high > 0, from_interval=True), low * high > 0
    rows: list[list[float | str]] = [
        [f"Number of {s.cases}", g.cases],
        ["MAE of Model A", g.maes[0]],
        ["MAE of Model B", g.maes[1]],
        ["Standard deviation of the differences in absolute error, A − B", g.deviation],
    ]
    leader, other = "AB" if gap < 0 else "BA"
    reach = f"The interval {'does not contain' if is_real else 'contains'} 0"
    return draft(
        story=s.tested("two models"),
        tables=(p.table(["Item", "Value"], rows, "Amounts are in dollars."),),
        task=f"Calculate the 95% confidence interval as the difference ± {Z} standard errors.",
        parts=(
            mae_gap(gap, unit=1),
            standard_error(g.deviation, g.cases, unit=1),
            *interval_ends(gap, error, Z, unit=1, cases=g.cases),
            noise,
        ),
        hints=(
            "The difference in MAE is the mean of the case-by-case differences. Its standard error "
            f"is their standard deviation divided by √{g.cases:,}.",
            "Check whether the confidence interval contains 0.",
        ),
        solution=p.bullets(
            [
                f"Difference = {p.num(g.maes[0])} − {p.num(g.maes[1])} = **{p.num(gap)}**",
                f"Standard error = {p.num(g.deviation)} / √{g.cases:,} = **{p.num(error)}**",
                f"Confidence interval = {p.num(gap)} ± {Z} × {p.num(error)}, or **{p.num(low)}** "
                f"to **{p.num(high)}**",
                f"{reach}, so the difference is **{noise.key}**.",
            ]
        ),
        discussion=written_task(
            "Explain this result to a manager.",
            (
                "States the difference and its confidence interval",
                f"On a test set of {g.cases:,} {s.cases}, Model {leader}'s predictions were "
                f"{p.dollars(abs(gap))} closer to the actual cost than Model {other}'s, on "
                "average. The 95% confidence interval for that advantage runs from "
                f"{p.dollars(abs(gap) - Z * error)} to {p.dollars(abs(gap) + Z * error)}.",
            ),
            (
                "Interprets the confidence interval without overstating what it shows",
                f"{reach}, so the difference is statistically significant. It is unlikely to be "
                f"due to chance, and we can expect Model {leader} to be more accurate on similar "
                f"{s.cases}."
                if is_real
                else f"{reach}, so the difference is not statistically significant and could be "
                "due to chance. This does not show that the models are equally good, only that we "
                "would need more data to tell them apart.",
            ),
        ),
    )


def sample_close_errors(dice: Dice) -> TwoErrors:
    """Differences with a whole mean, so that their deviations are easy by hand."""
    while True:
        sizes, lead = dice.some(range(3, 18), dice.integer(4, 6)), dice.integer(1, 4)
        apart = dice.integers(len(sizes), lead - 3, lead + 3)
        if sum(apart) == lead * len(apart) and len(set(apart)) > 2:
            signs = [dice.pick((-1, 1)) for _ in sizes]
            first = tuple(sign * size for sign, size in zip(signs, sizes, strict=True))
            second = tuple(e + sign * d for e, sign, d in zip(first, signs, apart, strict=True))
            a, b = dice.shuffled((first, second))
            return TwoErrors(setting=amount_setting(dice), errors_a=a, errors_b=b)


@question_type("standard-error-by-hand", "The standard error of a difference", sample_close_errors)
def standard_error_by_hand(g: TwoErrors) -> Question:
    """A paired difference in MAE and its standard error, from two models' errors."""
    paired = PairedErrors(g.errors_a, g.errors_b, g.unit)
    differences, n = paired.differences(), len(g.errors_a)
    gap, deviation = fmean(differences), stdev(differences)
    squares = [(difference - gap) ** 2 for difference in differences]
    error = deviation / math.sqrt(n)
    return draft(
        story=g.scene.tested("two models"),
        tables=(g.table,),
        task="Compare the models' absolute errors. Use the sample standard deviation.",
        parts=paired.in_mae(),
        hints=(
            "Take absolute values, and then subtract case by case. The first difference is "
            f"{p.num(abs(g.errors_a[0]))} − {p.num(abs(g.errors_b[0]))}.",
            "To find the variance of the differences, add up their squared deviations from their "
            f"mean and divide by {n - 1}.",
            f"The standard error is the standard deviation of the differences divided by √{n}.",
        ),
        solution=p.bullets(
            [
                f"The differences in absolute error, A − B, are {p.series(differences)}.",
                f"Difference in MAE = ({p.added(differences)}) / {n} = **{p.rounded(gap)}**",
                f"Standard deviation = √(({p.added(squares)}) / {n - 1}) = {p.rounded(deviation)}",
                f"Standard error = {p.rounded(deviation)} / √{n} = **{p.rounded(error)}**",
            ]
        ),
    )


TYPES = (paired_differences, standard_error_by_hand, interval_for_a_gap, reading_a_test)
