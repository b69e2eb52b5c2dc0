"""Parts about whether a gap between two models is more than noise."""

from grader.course.parts.mistakes import Mistake, slip
from grader.course.slips import calculation
from grader.marking import Choice, Follow, Number, Option

NOISE_READ_AS_REAL = Mistake(
    "noise-read-as-real",
    "One model can come out ahead just by chance. Could the true difference still be 0?",
)
REAL_READ_AS_NOISE = Mistake(
    "real-read-as-noise",
    "Look at the paired difference. Does its confidence interval include 0? Is its p-value above "
    "0.05?",
)
ONE_STANDARD_ERROR = Mistake(
    "one-standard-error",
    "This is only one standard error away from the estimate. A 95% confidence interval is wider "
    "than that.",
)


REAL, NOISE = "more than noise", "could be noise"
_SIGNIFICANT = ("significant", "statistically significant")
ANSWERS = (
    Option(REAL, aliases=("yes", "real", "yes, more than noise", *_SIGNIFICANT)),
    Option(
        NOISE,
        aliases=(
            *("no", "noise", "may be noise", "might be noise", "no, could be noise"),
            *(f"not {words}" for words in _SIGNIFICANT),
        ),
    ),
)


def more_than_noise(is_real: bool, *, from_interval: bool = False) -> Choice:
    """Part `noise`. With `from_interval`, it follows from the student's own `low` and `high`."""
    right, other = (REAL, NOISE) if is_real else (NOISE, REAL)
    return Choice(
        "noise",
        "Is the difference statistically significant at the 5% level?",
        ANSWERS,
        (right,),
        (slip(REAL_READ_AS_NOISE if is_real else NOISE_READ_AS_REAL, other),),
        Follow("low * high", ("low < high",), (NOISE, NOISE, REAL)) if from_interval else None,
    )


def interval_ends(
    gap: float, error: float, multiplier: float, unit: int, *, cases: int = 0
) -> tuple[Number, ...]:
    """Parts `low` and `high`.

    Give `cases` where the student works out `gap` and `standard_error` first, and these follow.
    """
    return tuple(
        Number(
            name,
            f"{end} limit of the 95% confidence interval",
            gap + sign * multiplier * error,
            unit=unit,
            slips=(slip(ONE_STANDARD_ERROR, gap + sign * error),),
            follow=Follow(f"gap + {sign * multiplier} * standard_error", ("standard_error > 0",))
            if cases
            else None,
            calculation=calculation("interval_end", gap, error, multiplier, sign, cases),
        )
        for name, end, sign in (("low", "Lower", -1), ("high", "Upper", 1))
    )
