"""Parts about the gap between two models' errors on the same cases."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from statistics import fmean, pstdev, stdev

from grader.course.parts.choices import MODELS, winner
from grader.course.parts.mistakes import OPPOSITE_SIGN, SUM_NOT_MEAN, Mistake, slips
from grader.course.slips import calculation
from grader.marking import Choice, Follow, Number
from grader.marking.derived import Calculation

SUBTRACTS_BEFORE_SQUARING = Mistake(
    "subtracts-before-squaring",
    "This squares the difference between the two errors. Square each error first, and then "
    "subtract.",
)
GIVES_STANDARD_DEVIATION = Mistake(
    "gives-standard-deviation",
    "This is the standard deviation of the differences. A mean varies less than individual cases "
    "do, so there is one more step.",
)
FORGETS_THE_ROOT_OF_N = Mistake(
    "forgets-the-root-of-n",
    "This uses the number of cases itself. A standard error depends on the square root of that "
    "number.",
)
POPULATION_DEVIATION = Mistake(
    "population-deviation",
    "This divides the sum of the squared deviations by n. A sample standard deviation divides it "
    "by n − 1.",
)
IGNORES_THE_PAIRING = Mistake(
    "ignores-the-pairing",
    "This treats the two rows as independent samples. Find the difference for each case first.",
)


@dataclass(frozen=True)
class PairedErrors:
    """Each model's error on each case. A gap is A − B."""

    a: Sequence[float]
    b: Sequence[float]
    unit: int | None = None

    def differences(self, power: int = 1) -> list[float]:
        """In absolute error or, with a power of 2, in squared error."""
        return [abs(x) ** power - abs(y) ** power for x, y in zip(self.a, self.b, strict=True)]

    @property
    def unpaired_error(self) -> float:
        """The standard error of the gap in MAE, had the models met different cases."""
        deviations = (stdev(map(abs, errors)) for errors in (self.a, self.b))
        return math.hypot(*deviations) / math.sqrt(len(self.a))

    def in_mae(self, error_decimals: int = 2) -> tuple[Number, Number]:
        """Parts `gap` and `standard_error`."""
        differences, n = self.differences(), len(self.a)
        gap = mae_gap(fmean(differences), self.unit, (SUM_NOT_MEAN, sum(differences)))
        return replace(gap, calculation=self._calculation(1)), standard_error(
            stdev(differences),
            n,
            self.unit,
            (POPULATION_DEVIATION, pstdev(differences) / math.sqrt(n)),
            (IGNORES_THE_PAIRING, self.unpaired_error),
            decimals=error_decimals,
        )

    def in_mse(self, prompt: str, *more: tuple[Mistake, float]) -> tuple[Number, Choice]:
        """Parts `gap` and `lower_rmse`. `more` holds further slips of the gap."""
        differences = self.differences(2)
        gap, squared = fmean(differences), self.unit is not None
        apart = [x - y for x, y in zip(self.a, self.b, strict=True)]
        declared = slips(
            (OPPOSITE_SIGN, -gap),
            (SUM_NOT_MEAN, sum(differences)),
            (SUBTRACTS_BEFORE_SQUARING, fmean(d**2 for d in apart)),
            *more,
        )
        better, follow = winner(gap, 0, "lower"), Follow("gap", ("gap != 0",), ("A", "tie", "B"))
        return (
            Number(
                "gap",
                prompt,
                gap,
                unit=self.unit,
                squared=squared,
                slips=declared,
                calculation=self._calculation(2),
            ),
            Choice("lower_rmse", "Which model has the lower RMSE?", MODELS, (better,), (), follow),
        )

    def _calculation(self, power: int) -> Calculation:
        return calculation("paired_gap", power, tuple(self.a), tuple(self.b))


def mae_gap(gap: float, unit: int | None, *more: tuple[Mistake, float]) -> Number:
    declared = slips((OPPOSITE_SIGN, -gap), *more)
    return Number("gap", "Difference in MAE, A − B", gap, unit=unit, slips=declared)


def standard_error(
    deviation: float, cases: int, unit: int | None, *more: tuple[Mistake, float], decimals: int = 2
) -> Number:
    """From the standard deviation of the differences."""
    declared = slips(
        (GIVES_STANDARD_DEVIATION, deviation), (FORGETS_THE_ROOT_OF_N, deviation / cases), *more
    )
    prompt, value = "Standard error of the difference", deviation / math.sqrt(cases)
    return Number(
        "standard_error",
        prompt,
        value,
        decimals=decimals,
        unit=unit,
        slips=declared,
        calculation=calculation("standard_error", deviation, cases),
    )
