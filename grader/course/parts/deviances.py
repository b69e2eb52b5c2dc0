"""Parts about log loss, Poisson deviance and the Pearson statistic, and what a measure rewards."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean, geometric_mean, median

from grader import metrics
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
from grader.course.parts.wrong_answers import slips
from grader.course.slips.derived import Calculation
from grader.marking import Number, Table
from grader.metrics.deviance import log_losses, poisson_deviances


@dataclass(frozen=True)
class Probabilities(ForModel):
    """`predicted` is the probability of the event, which is coded 1."""

    actual: Sequence[int]
    predicted: Sequence[float]

    def log_loss(self) -> Number:
        loss, n = metrics.logloss(self.actual, self.predicted), len(self.actual)
        losses = log_losses(self.actual, self.predicted)
        declared = slips(
            ("sum-not-mean", loss * n),
            ("loses-the-loglikelihoods-sign", -loss),
            ("uses-base-ten-logs", loss / math.log(10)),
            ("scores-every-case-as-an-event", -fmean(map(math.log, self.predicted))),
            ("scores-only-the-events", float(losses @ self.actual) / n),
        )
        name = self.titled("Mean log loss")
        steps = Calculation("log_loss", (tuple(self.actual), tuple(self.predicted)))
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
            ("ignores-the-exposure", sum(self._pearson(self.rates))),
            ("mean-not-sum", pearson / n),
            ("divides-by-the-actual-count", by_actual),
            ("leaves-the-squares-unscaled", sum((y - mu) ** 2 for y, mu in pairs)),
        )
        of_zeros = 2 * sum(mu for y, mu in pairs if not y)
        of_deviance = slips(
            ("ignores-the-exposure", n * metrics.poisson_deviance(self.actual, self.rates)),
            ("mean-not-sum", deviance / n),
            ("forgets-to-double", deviance / 2),
            ("drops-the-second-term", deviance + 2 * sum(y - mu for y, mu in pairs)),
            ("skips-the-zero-counts", deviance - of_zeros if of_zeros else None),
        )
        steps = Calculation("pearson", (tuple(self.actual), tuple(self.expected)))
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
        for_mae = slips(("mean-for-mae", mean), ("middle-of-unsorted", unsorted))
        for_rmse = slips(("median-for-rmse", middle), ("sum-not-mean", sum(self.costs)))
        from_logs = slips(
            ("expects-logs-to-give-the-mean", mean), ("forgets-to-exponentiate", math.log(of_logs))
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
