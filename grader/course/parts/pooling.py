"""The RMSE of several groups taken together."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean

from grader import metrics
from grader.course.parts.estimates import root_of
from grader.course.parts.mistakes import GIVES_RMSE, NO_SQUARE_ROOT, SUM_NOT_MEAN, Mistake, slips
from grader.course.parts.text import ForModel, bullets, num, rounded
from grader.course.slips import calculation
from grader.marking import Number
from grader.marking.derived import Calculation

AVERAGES_RMSES = Mistake(
    "averages-rmses",
    "This averages the RMSEs. Convert them back to squared errors, combine those, and take the "
    "square root last.",
)
IGNORES_GROUP_SIZES = Mistake(
    "ignores-group-sizes",
    "This gives every group the same weight. Weight each group by its number of cases.",
)


@dataclass(frozen=True)
class Pooled(ForModel):
    """Groups of `sizes` cases, with these `rmses`."""

    sizes: Sequence[int]
    rmses: Sequence[float]
    unit: int | None = None

    @property
    def _mse(self) -> float:
        return fmean([rmse**2 for rmse in self.rmses], self.sizes)

    @property
    def _unweighted(self) -> float:
        return metrics.mse([0] * len(self.rmses), self.rmses)

    def mse(self) -> Number:
        declared = slips(
            (IGNORES_GROUP_SIZES, self._unweighted),
            (SUM_NOT_MEAN, self._mse * sum(self.sizes)),
            (GIVES_RMSE, math.sqrt(self._mse)),
        )
        name = self.titled("MSE for all the cases combined")
        return Number(
            self.id("mse"),
            name,
            self._mse,
            unit=self.unit,
            squared=True,
            slips=declared,
            calculation=self._calculation("pooled_mse"),
        )

    def rmse(self) -> Number:
        declared = slips(
            (AVERAGES_RMSES, fmean(self.rmses)),
            (AVERAGES_RMSES, fmean(self.rmses, self.sizes)),
            (IGNORES_GROUP_SIZES, math.sqrt(self._unweighted)),
            (NO_SQUARE_ROOT, self._mse),
        )
        return Number(
            self.id("rmse"),
            self.titled("RMSE for all the cases combined"),
            math.sqrt(self._mse),
            unit=self.unit,
            slips=declared,
            follow=root_of(self.id("mse")),
            calculation=self._calculation("pooled_rmse"),
        )

    def _calculation(self, name: str) -> Calculation:
        return calculation(name, tuple(self.sizes), tuple(self.rmses))

    def working(self) -> str:
        n, groups = sum(self.sizes), zip(self.sizes, self.rmses, strict=True)
        terms = " + ".join(f"{size:,} × {num(rmse)}²" for size, rmse in groups)
        total = num(self._mse * n)
        return bullets(
            [
                "Each group's sum of squared errors is its size times its RMSE². The total is "
                f"{terms} = {total}",
                f"MSE = {total} / {n:,} = **{rounded(self._mse)}**",
                f"RMSE = √({total} / {n:,}) = **{rounded(math.sqrt(self._mse))}**",
            ]
        )
