"""The RMSE of several groups taken together."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean

from grader import metrics
from grader.course.parts.estimates import root_of
from grader.course.parts.text import ForModel, bullets, num, rounded
from grader.course.parts.wrong_answers import slips
from grader.course.slips.derived import Calculation
from grader.marking import Number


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
            ("ignores-group-sizes", self._unweighted),
            ("sum-not-mean", self._mse * sum(self.sizes)),
            ("gives-rmse", math.sqrt(self._mse)),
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
            ("averages-rmses", fmean(self.rmses)),
            ("averages-rmses", fmean(self.rmses, self.sizes)),
            ("ignores-group-sizes", math.sqrt(self._unweighted)),
            ("no-square-root", self._mse),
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
        return Calculation(name, (tuple(self.sizes), tuple(self.rmses)))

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
