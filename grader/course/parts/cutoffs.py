"""Parts that pick a threshold: under a cap on false alarms, and from the costs of errors."""

from collections.abc import Sequence

from grader.course.parts.wrong_answers import slips
from grader.course.slips.derived import Calculation
from grader.marking import Number


def capped_threshold(prompt: str, thresholds: Sequence[float], best: float) -> Number:
    """Part `threshold`. `best` is the lowest of the thresholds that keeps to the cap."""
    declared = slips(
        *(("stops-short-of-the-cap", each) for each in thresholds if each > best),
        *(("breaks-the-cap", each) for each in thresholds if each < best),
    )
    return Number("threshold", prompt, best, "rate", slips=declared)


def break_even(prompt: str, *, false_alarm: float, miss: float) -> Number:
    """Part `break_even`: the probability at which flagging and not flagging cost the same."""
    value = false_alarm / (false_alarm + miss)
    declared = slips(
        ("break-even-costs-swapped", 1 - value),
        ("weighs-errors-alike", 0.5),
        ("break-even-as-odds", false_alarm / miss),
    )
    return Number(
        "break_even",
        prompt,
        value,
        "rate",
        3,
        slips=declared,
        calculation=Calculation("break_even", (false_alarm, miss)),
    )
