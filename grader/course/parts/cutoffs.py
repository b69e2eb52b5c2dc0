"""Parts that pick a threshold: under a cap on false alarms, and from the costs of errors."""

from collections.abc import Sequence

from grader.course.parts.mistakes import Mistake, slips
from grader.course.slips import calculation
from grader.marking import Number

WEIGHS_ERRORS_ALIKE = Mistake(
    "weighs-errors-alike",
    "This treats both types of error as equally costly. Do they cost the same?",
)
BREAK_EVEN_COSTS_SWAPPED = Mistake(
    "break-even-costs-swapped",
    "The two amounts are switched. The more a false alarm costs, the more certain you need to be "
    "before you flag a case.",
)
BREAK_EVEN_AS_ODDS = Mistake(
    "break-even-as-odds",
    "This is the ratio of the two amounts, which gives the odds. Convert the odds to a "
    "probability.",
)
STOPS_SHORT_OF_THE_CAP = Mistake(
    "stops-short-of-the-cap",
    "This stays under the cap, but with room to spare. Could you find more events and still stay "
    "under it?",
)
BREAKS_THE_CAP = Mistake(
    "breaks-the-cap",
    "What proportion of the actual negatives does this threshold flag? Compare that with the cap.",
)


def capped_threshold(prompt: str, thresholds: Sequence[float], best: float) -> Number:
    """Part `threshold`. `best` is the lowest of the thresholds that keeps to the cap."""
    declared = slips(
        *((STOPS_SHORT_OF_THE_CAP, each) for each in thresholds if each > best),
        *((BREAKS_THE_CAP, each) for each in thresholds if each < best),
    )
    return Number("threshold", prompt, best, "rate", slips=declared)


def break_even(prompt: str, *, false_alarm: float, miss: float) -> Number:
    """Part `break_even`: the probability at which flagging and not flagging cost the same."""
    value = false_alarm / (false_alarm + miss)
    declared = slips(
        (BREAK_EVEN_COSTS_SWAPPED, 1 - value),
        (WEIGHS_ERRORS_ALIKE, 0.5),
        (BREAK_EVEN_AS_ODDS, false_alarm / miss),
    )
    return Number(
        "break_even",
        prompt,
        value,
        "rate",
        3,
        slips=declared,
        calculation=calculation("break_even", false_alarm, miss),
    )
