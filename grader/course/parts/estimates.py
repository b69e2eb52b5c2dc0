"""Parts about numerical estimates: MAE, MSE, RMSE, bias, medians and R²."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from statistics import correlation, fmean

from grader import metrics
from grader.course.parts.choices import lower, winner
from grader.course.parts.mistakes import (
    GIVES_RMSE,
    MIDDLE_OF_UNSORTED,
    NO_SQUARE_ROOT,
    OPPOSITE_SIGN,
    SUM_NOT_MEAN,
    Mistake,
    slips,
)
from grader.course.parts.text import ForModel, added, bullets, dollars, num, rounded, series
from grader.course.slips import calculation
from grader.marking import Choice, Follow, Number, Option, Part, Slip
from grader.marking.derived import Calculation
from grader.marking.rounding import settled
from grader.metrics.errors import Convention
from grader.metrics.inputs import ratio

SIGNED_ERRORS_CANCEL = Mistake(
    "signed-errors-cancel",
    "This averages the signed errors, so they partly cancel. Take the absolute value of each "
    "error first.",
)
MEDIAN_NOT_MEAN = Mistake("median-not-mean", "This is the median. The question asks for the mean.")
MEAN_NOT_MEDIAN = Mistake(
    "mean-not-median",
    "This is the mean. To find the median, sort the values and take the middle one.",
)
DIVIDES_BY_N_MINUS_1 = Mistake(
    "divides-by-n-minus-1",
    "This divides by n − 1, as a sample variance does. Divide by the number of cases.",
)
DIVIDES_BY_N_MINUS_2 = Mistake(
    "divides-by-n-minus-2",
    "This divides by n − 2, as the residual standard error of a simple regression does. Divide by "
    "the number of cases.",
)
GIVES_MSE = Mistake(
    "gives-mse",
    "This is the mean squared error. MAE averages the absolute errors without squaring them.",
)
GIVES_MAE = Mistake(
    "gives-mae",
    "This is the mean absolute error. Check what you should do to each error before you take the "
    "average.",
)
GIVES_MAPE = Mistake(
    "gives-mape",
    "This divides each error by the actual value. MAE is in the same units as the target.",
)
GIVES_SSE = Mistake(
    "gives-sse", "This is the sum of the squared errors. RMSE needs two more steps."
)
ROOT_OF_THE_SUM = Mistake(
    "root-of-the-sum", "This is the square root of the sum. Divide by the number of cases first."
)
ROOT_OF_MAE = Mistake(
    "root-of-mae", "This is the square root of the mean absolute error. Square the errors first."
)
SQUARES_THE_MEAN = Mistake(
    "squares-the-mean", "This takes the average and then squares it. Square each error first."
)
STAYS_ON_LOG_SCALE = Mistake(
    "stays-on-log-scale",
    "This measures the errors on the log scale. Convert each prediction back to the original "
    "scale, and then find the errors.",
)
UNIT_NOT_CONVERTED = Mistake(
    "unit-not-converted",
    "This is still in the units of the data. Convert it to the units that the question asks for.",
)
CONVERTS_BEFORE_THE_ROOT = Mistake(
    "converts-before-the-root",
    "This converts the MSE and then takes the square root. MSE is in squared units, so take the "
    "square root first.",
)
BIAS_READ_BACKWARDS = Mistake(
    "bias-read-backwards",
    "Check how the error is defined here. Does a positive error mean that the prediction is too "
    "high or too low?",
)
SQUARED_CORRELATION = Mistake(
    "squared-correlation", "This is the squared correlation, which ignores bias. Use 1 − SSE/SST."
)
GIVES_UNEXPLAINED_SHARE = Mistake(
    "gives-unexplained-share",
    "This is SSE/SST, the proportion of the variation that is not explained. R² needs one more "
    "step.",
)


DIRECTIONS = (
    Option("too high", aliases=("high", "over", "over-predicts", "over-estimates")),
    Option("too low", aliases=("low", "under", "under-predicts", "under-estimates")),
    Option("neither", aliases=("unbiased", "no bias")),
)


@dataclass(frozen=True)
class Estimates(ForModel):
    """One model's predictions. `unit` is the dollars in one unit, where they are money.

    `logged` says that the question also shows logs, so that a student might stay on that scale.
    """

    actual: Sequence[float]
    predicted: Sequence[float]
    unit: int | None = None
    decimals: int = 2
    logged: bool = False

    def errors(self, convention: Convention = "predicted - actual") -> list[float]:
        sign = 1 if convention == "predicted - actual" else -1
        return [sign * (p - a) for a, p in zip(self.actual, self.predicted, strict=True)]

    def mae(self) -> Number:
        mae, mse, n = self._summary()
        bias = fmean(self.errors())
        declared = slips(
            (SIGNED_ERRORS_CANCEL, bias),
            (SIGNED_ERRORS_CANCEL, -bias),
            (SUM_NOT_MEAN, mae * n),
            (MEDIAN_NOT_MEAN, metrics.median_absolute_error(self.actual, self.predicted)),
            (DIVIDES_BY_N_MINUS_1, ratio(mae * n, n - 1)),
            (GIVES_MSE, mse),
            (GIVES_RMSE, math.sqrt(mse)),
            (GIVES_MAPE, self._mape()),
        )
        return self._number("mae", "MAE", mae, declared)

    def mse(self) -> Number:
        mae, mse, n = self._summary()
        declared = slips(
            (SUM_NOT_MEAN, mse * n),
            (DIVIDES_BY_N_MINUS_1, ratio(mse * n, n - 1)),
            (GIVES_RMSE, math.sqrt(mse)),
            (GIVES_MAE, mae),
            (SQUARES_THE_MEAN, mae**2),
        )
        return self._number("mse", "MSE", mse, declared, squared=True)

    def rmse(self) -> Number:
        """It follows from the MSE, where that is asked for first."""
        mae, mse, n = self._summary()
        declared = slips(
            (NO_SQUARE_ROOT, mse),
            (ROOT_OF_THE_SUM, math.sqrt(mse * n)),
            (GIVES_SSE, mse * n),
            (DIVIDES_BY_N_MINUS_1, math.sqrt(mse * n / (n - 1)) if n > 1 else None),
            (DIVIDES_BY_N_MINUS_2, math.sqrt(mse * n / (n - 2)) if n > 2 else None),
            (GIVES_MAE, mae),
            (ROOT_OF_MAE, math.sqrt(mae)),
            (STAYS_ON_LOG_SCALE, self._log_rmse() if self.logged else None),
        )
        value = metrics.rmse(self.actual, self.predicted)
        return self._number("rmse", "RMSE", value, declared, root_of(self.id("mse"), self.decimals))

    def rmse_in_dollars(self) -> Number:
        """Part `dollars`. It follows from the RMSE, where that is asked for first."""
        unit, rmse = self.unit or 1, metrics.rmse(self.actual, self.predicted)
        declared = slips(
            (UNIT_NOT_CONVERTED, rmse),
            (CONVERTS_BEFORE_THE_ROOT, math.sqrt(rmse**2 * unit)),
            (NO_SQUARE_ROOT, rmse**2 * unit),
        )
        return Number(
            self.id("dollars"),
            self.titled("RMSE in dollars"),
            rmse * unit,
            decimals=0,
            unit=1,
            slips=declared,
            follow=Follow(f"{unit} * {self.id('rmse')}", (f"{self.id('rmse')} > 0",)),
            calculation=calculation("dollars", rmse, unit),
        )

    def mean_error(self, convention: Convention) -> Number:
        value = metrics.mean_error(self.actual, self.predicted, convention=convention)
        declared = slips(
            (OPPOSITE_SIGN, -value),
            (SUM_NOT_MEAN, value * len(self.actual)),
            (GIVES_MAE, metrics.mae(self.actual, self.predicted)),
            (MEDIAN_NOT_MEAN, self._median(convention)),
        )
        return self._number(
            "mean_error",
            f"Mean error ({_said(convention)})",
            value,
            declared,
            convention=convention,
        )

    def median_error(self, convention: Convention) -> Number:
        value, errors = self._median(convention), self.errors(convention)
        declared = slips(
            (OPPOSITE_SIGN, -value),
            (MEAN_NOT_MEDIAN, fmean(errors)),
            (MIDDLE_OF_UNSORTED, _middle(errors)),
        )
        return self._number(
            "median_error",
            f"Median error ({_said(convention)})",
            value,
            declared,
            convention=convention,
        )

    def median_absolute_error(self) -> Number:
        sizes = [abs(error) for error in self.errors()]
        declared = slips((MEAN_NOT_MEDIAN, fmean(sizes)), (MIDDLE_OF_UNSORTED, _middle(sizes)))
        value = metrics.median_absolute_error(self.actual, self.predicted)
        return self._number("median_absolute_error", "Median absolute error", value, declared)

    def direction(self, convention: Convention) -> Choice:
        """Too high, too low or neither. It follows from the mean error, if that is asked first."""
        signs = ("too low", "neither", "too high")
        signs = signs if convention == "predicted - actual" else signs[::-1]
        bias = settled(metrics.mean_error(self.actual, self.predicted, convention=convention))
        sign = (bias > 0) - (bias < 0)
        own = self.id("mean_error")
        return Choice(
            self.id("direction"),
            f"On average, are {self.titled('the predictions')} too high or too low?",
            DIRECTIONS,
            (signs[1 + sign],),
            slips((BIAS_READ_BACKWARDS, signs[1 - sign] if sign else None)),
            Follow(own, (f"{own} != 0",), signs),
        )

    def sums_of_squares(self) -> tuple[Number, Number]:
        """Parts `sse` and `sst`."""
        sse, sst = self._sums()
        return (
            self._number("sse", "SSE, the sum of squared errors", sse, (), squared=True),
            self._number("sst", "SST, the total sum of squares", sst, (), squared=True),
        )

    def r_squared(self, decimals: int = 3) -> Number:
        """1 − SSE/SST. It follows from `sse` and `sst`, where those are asked for first."""
        varies = len(set(self.actual)) > 1 and len(set(self.predicted)) > 1
        declared = slips(
            (
                SQUARED_CORRELATION,
                correlation(self.actual, self.predicted) ** 2 if varies else None,
            ),
            (GIVES_UNEXPLAINED_SHARE, ratio(*self._sums())),
        )
        sse, sst = self.id("sse"), self.id("sst")
        return Number(
            self.id("r_squared"),
            self.titled("R² (1 − SSE/SST)"),
            metrics.r_squared(self.actual, self.predicted),
            "rate",
            decimals,
            slips=declared,
            follow=Follow(f"1 - {sse} / {sst}", (f"{sse} > 0", f"{sst} > 0", f"{sse} != {sst}")),
            calculation=self._calculation("r_squared"),
        )

    def working(self, *measures: str, convention: Convention = "predicted - actual") -> str:
        """The errors, and then each measure, named by its part's id without the suffix."""
        errors = self.errors(convention)
        lines = self._steps(errors, convention)
        opening = f"{self.titled('Errors')} ({_said(convention)}): {series(errors)}."
        return "\n\n".join([opening, bullets(lines[measure]() for measure in measures)]).strip()

    def _steps(self, errors: list[float], convention: Convention) -> dict[str, Callable[[], str]]:
        """Each line is written only if it is asked for."""
        mae, mse, n = self._summary()
        (sse, sst), root = self._sums(), math.sqrt(mse)
        sizes, squares = [abs(e) for e in errors], [e**2 for e in errors]
        mean = fmean(self.actual)
        median_size = metrics.median_absolute_error(self.actual, self.predicted)
        return {
            "mae": lambda: (
                f"MAE = ({added(sizes)}) / {n} = {num(mae * n)} / {n} = **{rounded(mae)}**"
            ),
            "mse": lambda: (
                f"MSE = ({added(squares)}) / {n} = {num(sse)} / {n} = **{rounded(mse)}**"
            ),
            "rmse": lambda: f"RMSE = √({num(sse)} / {n}) = **{rounded(root)}**",
            "dollars": lambda: (
                f"To convert the RMSE to dollars, multiply it by {self.unit or 1:,}: "
                f"**{dollars(root * (self.unit or 1))}**"
            ),
            "mean_error": lambda: (
                f"Mean error = ({added(errors)}) / {n} = **{rounded(fmean(errors))}**"
            ),
            "median_error": lambda: (
                f"Sorted, the errors are {series(sorted(errors))}. The median error is "
                f"**{rounded(self._median(convention))}**"
            ),
            "median_absolute_error": lambda: (
                f"Sorted, the absolute errors are {series(sorted(sizes))}. "
                f"The median absolute error is **{rounded(median_size)}**"
            ),
            "sse": lambda: f"SSE = {added(squares)} = **{num(sse)}**",
            "sst": lambda: (
                f"The mean of the actual values is {num(mean)}. Add the squared deviations from "
                f"that mean: SST = {added((a - mean) ** 2 for a in self.actual)} = **{num(sst)}**"
            ),
            "r_squared": lambda: (
                f"R² = 1 − {num(sse)} / {num(sst)} = "
                f"**{rounded(metrics.r_squared(self.actual, self.predicted))}**"
            ),
        }

    def _number(
        self,
        stem: str,
        name: str,
        value: float,
        declared: tuple[Slip, ...],
        follow: Follow | None = None,
        squared: bool = False,
        convention: Convention = "predicted - actual",
    ) -> Number:
        return Number(
            self.id(stem),
            self.titled(name),
            value,
            decimals=self.decimals,
            unit=self.unit,
            squared=squared,
            slips=declared,
            follow=follow,
            calculation=self._calculation(stem, convention),
        )

    def _calculation(self, name: str, convention: Convention = "predicted - actual") -> Calculation:
        sign = () if convention == "predicted - actual" else (-1,)
        return calculation(name, tuple(self.actual), tuple(self.predicted), *sign)

    def _summary(self) -> tuple[float, float, int]:
        pair = self.actual, self.predicted
        return metrics.mae(*pair), metrics.mse(*pair), len(self.actual)

    def _sums(self) -> tuple[float, float]:
        mean, n = fmean(self.actual), len(self.actual)
        return (
            n * metrics.mse(self.actual, self.predicted),
            n * metrics.mse(self.actual, [mean] * n),
        )

    def _median(self, convention: Convention) -> float:
        return metrics.median_error(self.actual, self.predicted, convention=convention)

    def _mape(self) -> float | None:
        if not all(self.actual):
            return None
        return fmean(abs(e / a) for e, a in zip(self.errors(), self.actual, strict=True))

    def _log_rmse(self) -> float:
        return metrics.rmse([*map(math.log, self.actual)], [*map(math.log, self.predicted)])


def from_errors(
    errors: Sequence[float], unit: int | None = None, *, model: str = "", label: str = ""
) -> Estimates:
    """Estimates known only by their errors, predicted − actual."""
    return Estimates([0] * len(errors), errors, unit, model=model, label=label)


def mae_against_rmse(
    a: Estimates,
    b: Estimates,
    ask_mae: str = "Which model has the lower MAE?",
    ask_rmse: str = "Which model has the lower RMSE?",
) -> tuple[Part, ...]:
    """Each model's MAE and RMSE, and then parts `lower_mae` and `lower_rmse`."""
    maes, rmses = (a.mae(), b.mae()), (a.rmse(), b.rmse())
    by_mae, by_rmse = (winner(x.value, y.value, "lower") for x, y in (maes, rmses))
    return (
        *(part for pair in zip(maes, rmses, strict=True) for part in pair),
        lower("lower_mae", ask_mae, *maes, rival=by_rmse),
        lower("lower_rmse", ask_rmse, *rmses, rival=by_mae),
    )


def root_of(mse: str, decimals: int = 2) -> Follow:
    """Follow-through from an MSE. Near 0 and 1, taking the root looks like not taking it."""
    return Follow(f"sqrt({mse})", (f"{mse} > 0", f"abs(sqrt({mse}) - {mse}) > 2 / 10**{decimals}"))


def _said(convention: Convention) -> str:
    return convention.replace("-", "−")


def _middle(values: Sequence[float]) -> float:
    return (values[len(values) // 2] + values[(len(values) - 1) // 2]) / 2
