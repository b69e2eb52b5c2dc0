"""Types on likelihood, AIC and deviance."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from statistics import fmean, median

from grader.course import parts as p
from grader.course.drawing.dice import Dice
from grader.course.drawing.question_type import Givens, draft, question_type, written_task
from grader.course.drawing.settings import AmountGivens, EventGivens, amount_setting, event_setting
from grader.course.parts.criteria import CRITERIA, Fits
from grader.course.parts.deviances import ClaimCounts, Constants, Probabilities
from grader.course.topics.likelihood.glm_output import reading_drop1, reading_two_summaries
from grader.course.topics.likelihood.likelihood_reports import fair_likelihoods
from grader.marking import Question


@dataclass(frozen=True, kw_only=True)
class Loglikelihoods(EventGivens):
    loglikelihoods: tuple[float, float]
    parameters: tuple[int, int]
    cases: int

    def rules(self) -> Iterator[tuple[bool, str]]:
        yield self.each(lambda value: value < 0, "below 0", "loglikelihoods")
        yield self.positive("parameters")
        yield self.parameters[0] != self.parameters[1], "parameters must differ"
        yield self.cases > max(10, *self.parameters), "cases must exceed 10, and the parameters"


def sample_loglikelihoods(dice: Dice) -> Loglikelihoods:
    """The larger model fits better: by too little for AIC, by enough for BIC, or in between."""
    cases, few, added = dice.integer(400, 3000, 100), dice.integer(3, 7), dice.integer(2, 5)
    bic = round(10 * math.log(cases))
    low, high = dice.pick(((4, 14), (28, bic - 8), (28, bic - 8), (bic + 8, bic + 50)))
    small = -cases * dice.integer(30, 60) // 10 - dice.integer(0, 9)
    large = small + added * dice.integer(low, high) // 2
    a, b = dice.shuffled(((small / 10, few), (large / 10, few + added)))
    return Loglikelihoods(
        setting=event_setting(dice),
        loglikelihoods=(a[0], b[0]),
        parameters=(a[1], b[1]),
        cases=cases,
    )


@question_type("aic-and-bic", "AIC and BIC", sample_loglikelihoods)
def aic_and_bic(g: Loglikelihoods) -> Question:
    """Two models' AIC and BIC from their loglikelihoods, and each criterion's choice."""
    s, fits = g.scene, Fits(g.loglikelihoods, g.parameters, g.cases)
    findings = [
        f"The {name}s are {a:,.1f} for Model A and {b:,.1f} for Model B, so {name} "
        + ("prefers neither." if fits.pick(name) == "tie" else f"prefers Model {fits.pick(name)}.")
        for name in CRITERIA
        for a, b in [fits.values(name)]
    ]
    return draft(
        story=f"{s.team} fits two logistic regressions to predict {s.aim}.",
        tables=(fits.table,),
        task=f"Both models were fitted to the same {g.cases:,} {s.cases}.",
        parts=fits.parts(),
        hints=(
            f"Start from −2 × the loglikelihood, which is {p.num(-2 * g.loglikelihoods[0])} for "
            "Model A.",
            f"For each parameter, AIC adds 2 and BIC adds ln({g.cases:,}) = "
            f"{p.rounded(math.log(g.cases))}. Lower is better.",
        ),
        solution=fits.working(),
        discussion=written_task(
            "Say what each criterion shows, and explain when you would rely on BIC.",
            ("Says which model each criterion prefers, with the numbers", " ".join(findings)),
            (
                "Says that BIC charges more for each parameter, and so favors smaller models",
                f"BIC charges {math.log(g.cases):.1f} for each parameter here, while AIC charges "
                "2, so BIC leans toward smaller models.",
            ),
            (
                "Ties the choice of criterion to a business need",
                "I would rely on BIC if the business needs a short list of key drivers that it can "
                "explain, and on AIC if it mainly needs accurate predictions.",
            ),
        ),
    )


@dataclass(frozen=True, kw_only=True)
class Forecasts(EventGivens):
    actual: tuple[int, ...]
    predicted: tuple[float, ...]

    def rules(self) -> Iterator[tuple[bool, str]]:
        yield self.same_length("actual", "predicted")
        yield self.both_classes("actual")
        yield self.each(lambda value: 0.001 <= value <= 0.999, "from 0.001 to 0.999", "predicted")

    @property
    def event_rate(self) -> float:
        return fmean(self.actual)


def sample_forecasts(dice: Dice) -> Forecasts:
    actual = dice.shuffled((1, 1, 0, 0, *dice.integers(dice.integer(0, 1), 0, 1)))
    predicted = tuple(dice.integer(5 + 25 * event, 70 + 25 * event, 5) / 100 for event in actual)
    return Forecasts(setting=event_setting(dice), actual=actual, predicted=predicted)


@question_type("log-loss-by-hand", "Log loss", sample_forecasts)
def log_loss_by_hand(g: Forecasts) -> Question:
    """Mean log loss, from actual classes and predicted probabilities."""
    model, place = Probabilities(g.actual, g.predicted), g.actual.index(0)
    rows = {"Event (1) or not (0)": g.actual, "Predicted probability of the event": g.predicted}
    return draft(
        story=g.scene.tested(),
        tables=(p.case_table(rows),),
        task="Use natural logarithms.",
        parts=(model.log_loss(),),
        hints=(
            f"Find the probability given to what happened. Case {place + 1} had no event, so for "
            f"it that is 1 − {p.num(g.predicted[place])}.",
            f"Take −ln of each of those, and average the {len(g.actual)} results.",
        ),
        solution=model.working(),
    )


@dataclass(frozen=True, kw_only=True)
class Frequencies(Givens):
    exposures: tuple[float, ...]
    rates: tuple[float, ...]
    actual: tuple[int, ...]

    def rules(self) -> Iterator[tuple[bool, str]]:
        yield self.same_length("exposures", "rates", "actual")
        yield self.each(lambda value: value >= 0.0001, "at least 0.0001", "exposures", "rates")
        yield self.not_negative("actual")


def sample_frequencies(dice: Dice) -> Frequencies:
    """Whole numbers of expected claims. A group that expects few may have none."""
    exposures = dice.some((20, 25, 40, 50, 100, 200), dice.integer(3, 4))
    expected = [dice.integer(2, 4 + years // 20) for years in exposures]
    return Frequencies(
        exposures=exposures,
        rates=tuple(claims / years for claims, years in zip(expected, exposures, strict=True)),
        actual=tuple(max(0, claims + dice.pick((-3, -2, -1, 1, 2, 3, 4))) for claims in expected),
    )


@question_type("deviance-with-exposure", "Testing a frequency model", sample_frequencies)
def deviance_with_exposure(g: Frequencies) -> Question:
    """The Pearson statistic and Poisson deviance, from exposures, rates and claim counts."""
    counts = ClaimCounts(g.exposures, g.rates, g.actual)
    return draft(
        story="An insurer tests a claim frequency model on groups of held-out policies.",
        tables=(counts.table,),
        parts=counts.parts(),
        hints=(
            "First find each group's expected claims, μ. For the first group, that is "
            f"{p.num(g.exposures[0])} × {p.num(g.rates[0])}.",
            "A group with y claims adds (y − μ)² / μ to the Pearson statistic.",
            "It adds 2 × [y ln(y / μ) − (y − μ)] to the deviance. When y is 0, that is 2μ.",
        ),
        solution=counts.working(),
    )


@dataclass(frozen=True, kw_only=True)
class SkewedCosts(AmountGivens):
    costs: tuple[float, ...]

    def rules(self) -> Iterator[tuple[bool, str]]:
        yield self.same_length("costs", least=3)
        yield self.each(lambda value: value >= 1, "at least 1", "costs")
        yield len(self.costs) % 2 == 1, "costs must be odd in number, so that one is the median"
        yield fmean(self.costs) > median(self.costs), "costs must have a mean above their median"

    @property
    def typical_amount(self) -> float:
        return fmean(self.costs)


def sample_skewed_costs(dice: Dice) -> SkewedCosts:
    small = dice.some(range(200, 2100, 100), 4)
    costs = dice.shuffled((*small, dice.integer(7000, 20000, 500)))
    return SkewedCosts(setting=amount_setting(dice), costs=costs)


@question_type("best-constant", "What each metric rewards", sample_skewed_costs)
def best_constant(g: SkewedCosts) -> Question:
    """The one prediction that MAE rewards, the one that RMSE rewards, and the one from logs."""
    s, constants, n = g.scene, Constants(g.costs), len(g.costs)
    middle, mean = median(g.costs), fmean(g.costs)
    return draft(
        story=f"{s.team} needs to estimate {s.quantity}.",
        tables=(p.case_table({"Cost in dollars": g.costs}),),
        task="It must use the same prediction for all of these cases.",
        parts=constants.parts(),
        hints=(
            "MAE is lowest at the median. RMSE and deviance are lowest at the mean.",
            f"The natural log of the first cost is {p.rounded(math.log(g.costs[0]))}. Average all "
            f"{n} logs without rounding them, and then exponentiate.",
        ),
        solution=constants.working(),
        discussion=written_task(
            "The estimates will be used to set reserves. Recommend a metric for choosing a "
            "model. Use these costs to justify it.",
            (
                "Recommends RMSE or deviance, because reserves must cover the mean cost",
                "I recommend RMSE or deviance. Reserves must cover the total cost, and these "
                f"metrics reward predicting the mean, which is {p.dollars(mean)} here.",
            ),
            (
                "Shows with numbers that MAE rewards the median, which would leave a shortfall",
                f"MAE rewards the median of {p.dollars(middle)}, which would set aside only "
                f"{p.dollars(n * middle)} for costs that total {p.dollars(sum(g.costs))}.",
            ),
        ),
    )


TYPES = (
    aic_and_bic,
    reading_drop1,
    reading_two_summaries,
    fair_likelihoods,
    log_loss_by_hand,
    deviance_with_exposure,
    best_constant,
)
