"""Parts about log loss, Poisson deviance and the Pearson statistic, and what a measure rewards."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean, geometric_mean, median

from grader import metrics
from grader.course.parts.mistakes import (
    FORGETS_TO_DOUBLE,
    LOSES_THE_LOGLIKELIHOODS_SIGN,
    MIDDLE_OF_UNSORTED,
    SUM_NOT_MEAN,
    USES_BASE_TEN_LOGS,
    Mistake,
    slips,
)
from grader.course.parts.text import (
    ForModel,
    added,
    bullets,
    case_table,
    num,
    paragraphs,
    rounded,
    table,
)
from grader.course.slips import calculation
from grader.marking import Number, Table
from grader.metrics.deviance import log_losses, poisson_deviances

SCORES_EVERY_CASE_AS_AN_EVENT = Mistake(
    "scores-every-case-as-an-event",
    "This uses the probability of the event for every case. Where there was no event, use 1 minus "
    "that probability.",
)
SCORES_ONLY_THE_EVENTS = Mistake(
    "scores-only-the-events", "This leaves out the cases with no event. They have a loss too."
)
IGNORES_THE_EXPOSURE = Mistake(
    "ignores-the-exposure",
    "This compares each count with a rate. Multiply the rate by the exposure first.",
)
MEAN_NOT_SUM = Mistake(
    "mean-not-sum", "This is the mean over the groups. The question asks for the sum."
)
DIVIDES_BY_THE_ACTUAL_COUNT = Mistake(
    "divides-by-the-actual-count",
    "This divides by the actual count. The Pearson statistic divides by the expected count.",
)
LEAVES_THE_SQUARES_UNSCALED = Mistake(
    "leaves-the-squares-unscaled",
    "This is the sum of the squared errors. Divide each one by its expected count first.",
)
DROPS_THE_SECOND_TERM = Mistake(
    "drops-the-second-term",
    "This leaves out the term (y − μ). On test data, those terms do not add up to 0.",
)
SKIPS_THE_ZERO_COUNTS = Mistake(
    "skips-the-zero-counts",
    "This skips the groups with no claims. Their log term is 0, but their other term is not.",
)
MEAN_FOR_MAE = Mistake(
    "mean-for-mae",
    "This is the mean. Would moving the prediction toward most of the costs lower the MAE?",
)
MEDIAN_FOR_RMSE = Mistake(
    "median-for-rmse",
    "This is the median. Squaring the errors gives the largest cost more pull than that.",
)
EXPECTS_LOGS_TO_GIVE_THE_MEAN = Mistake(
    "expects-logs-to-give-the-mean",
    "This is the mean cost. Averaging the logs and then exponentiating gives a smaller number.",
)
FORGETS_TO_EXPONENTIATE = Mistake(
    "forgets-to-exponentiate",
    "This is the mean of the logs. Exponentiate it to get back to dollars.",
)


@dataclass(frozen=True)
class Probabilities(ForModel):
    """`predicted` is the probability of the event, which is coded 1."""

    actual: Sequence[int]
    predicted: Sequence[float]

    def log_loss(self) -> Number:
        loss, n = metrics.logloss(self.actual, self.predicted), len(self.actual)
        losses = log_losses(self.actual, self.predicted)
        declared = slips(
            (SUM_NOT_MEAN, loss * n),
            (LOSES_THE_LOGLIKELIHOODS_SIGN, -loss),
            (USES_BASE_TEN_LOGS, loss / math.log(10)),
            (SCORES_EVERY_CASE_AS_AN_EVENT, -fmean(map(math.log, self.predicted))),
            (SCORES_ONLY_THE_EVENTS, float(losses @ self.actual) / n),
        )
        name = self.titled("Mean log loss")
        steps = calculation("log_loss", tuple(self.actual), tuple(self.predicted))
        return Number(
            self.id("log_loss"), name, loss, decimals=3, slips=declared, calculation=steps
        )

    def working(self) -> str:
        losses, n = log_losses(self.actual, self.predicted).tolist(), len(self.actual)
        rows = {
            "Probability given to what happened": [math.exp(-loss) for loss in losses],
            "−ln of that": losses,
        }
        return paragraphs(
            case_table(rows).markdown,
            f"{self.titled('Mean log loss')} = {rounded(sum(losses))} / {n} = "
            f"**{rounded(fmean(losses))}**",
        )


@dataclass(frozen=True)
class ClaimCounts:
    """Groups of policies, each with its exposure, its predicted rate and its actual claims."""

    exposures: Sequence[float]
    rates: Sequence[float]
    actual: Sequence[int]

    @property
    def expected(self) -> list[float]:
        return [years * rate for years, rate in zip(self.exposures, self.rates, strict=True)]

    @property
    def table(self) -> Table:
        header = ["Group", "Policy-years", "Predicted claims per policy-year", "Actual claims"]
        groups = range(1, len(self.actual) + 1)
        return table(header, zip(groups, self.exposures, self.rates, self.actual, strict=True))

    def _pearson(self, predicted: Sequence[float]) -> list[float]:
        return [(y - mu) ** 2 / mu for y, mu in zip(self.actual, predicted, strict=True)]

    def parts(self) -> tuple[Number, Number]:
        """Parts `pearson` and `deviance`, both as sums."""
        pairs, n = list(zip(self.actual, self.expected, strict=True)), len(self.actual)
        pearson = sum(self._pearson(self.expected))
        deviance = n * metrics.poisson_deviance(self.actual, self.expected)
        by_actual = sum((y - mu) ** 2 / y for y, mu in pairs) if all(self.actual) else None
        of_pearson = slips(
            (IGNORES_THE_EXPOSURE, sum(self._pearson(self.rates))),
            (MEAN_NOT_SUM, pearson / n),
            (DIVIDES_BY_THE_ACTUAL_COUNT, by_actual),
            (LEAVES_THE_SQUARES_UNSCALED, sum((y - mu) ** 2 for y, mu in pairs)),
        )
        of_zeros = 2 * sum(mu for y, mu in pairs if not y)
        of_deviance = slips(
            (IGNORES_THE_EXPOSURE, n * metrics.poisson_deviance(self.actual, self.rates)),
            (MEAN_NOT_SUM, deviance / n),
            (FORGETS_TO_DOUBLE, deviance / 2),
            (DROPS_THE_SECOND_TERM, deviance + 2 * sum(y - mu for y, mu in pairs)),
            (SKIPS_THE_ZERO_COUNTS, deviance - of_zeros if of_zeros else None),
        )
        steps = calculation("pearson", tuple(self.actual), tuple(self.expected))
        return (
            Number(
                "pearson",
                "Pearson statistic, as a sum",
                pearson,
                slips=of_pearson,
                calculation=steps,
            ),
            Number("deviance", "Poisson deviance, as a sum", deviance, slips=of_deviance),
        )

    def working(self) -> str:
        pearson = self._pearson(self.expected)
        deviances = poisson_deviances(self.actual, self.expected).tolist()
        rows: dict[str, Sequence[float]] = {
            "Actual claims, y": self.actual,
            "Expected claims, μ = exposure × rate": self.expected,
            "(y − μ)² / μ": pearson,
            "2 × [y ln(y / μ) − (y − μ)]": deviances,
        }
        lines = [
            f"Pearson statistic = {added(pearson)} = **{rounded(sum(pearson))}**",
            f"Poisson deviance = {added(deviances)} = **{rounded(sum(deviances))}**",
        ]
        return paragraphs(case_table(rows, "Group").markdown, bullets(lines))


@dataclass(frozen=True)
class Constants:
    """One prediction for all of an odd number of positive `costs`, in dollars."""

    costs: Sequence[float]

    def parts(self) -> tuple[Number, Number, Number]:
        """Parts `for_mae`, `for_rmse` and `from_logs`."""
        mean, middle, of_logs = fmean(self.costs), median(self.costs), geometric_mean(self.costs)
        unsorted = self.costs[len(self.costs) // 2]
        for_mae = slips((MEAN_FOR_MAE, mean), (MIDDLE_OF_UNSORTED, unsorted))
        for_rmse = slips((MEDIAN_FOR_RMSE, middle), (SUM_NOT_MEAN, sum(self.costs)))
        from_logs = slips(
            (EXPECTS_LOGS_TO_GIVE_THE_MEAN, mean), (FORGETS_TO_EXPONENTIATE, math.log(of_logs))
        )
        rows = (
            ("for_mae", "Prediction with the lowest MAE", middle, for_mae),
            ("for_rmse", "Prediction with the lowest RMSE and gamma deviance", mean, for_rmse),
            ("from_logs", "Prediction from exponentiating the mean log cost", of_logs, from_logs),
        )
        first, second, third = (
            Number(id, prompt, value, decimals=0, unit=1, slips=declared)
            for id, prompt, value, declared in rows
        )
        return first, second, third

    def working(self) -> str:
        n, logs = len(self.costs), [math.log(cost) for cost in self.costs]
        ordered = "; ".join(map(num, sorted(self.costs)))
        return bullets(
            [
                f"MAE is lowest at the median. In order, the costs are {ordered}. The median "
                f"is **{num(median(self.costs))}**.",
                f"RMSE and deviance are lowest at the mean: {num(sum(self.costs))} / {n} = "
                f"**{num(fmean(self.costs))}**.",
                f"The mean log cost is ({added(logs)}) / {n} = {rounded(fmean(logs))}. "
                f"Exponentiating it, before any rounding, gives "
                f"**{rounded(geometric_mean(self.costs))}**, which falls short of the mean.",
            ]
        )
