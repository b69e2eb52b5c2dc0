"""Declaring a part's mistakes, and fitting them to a question's numbers.

A mistake is worded beside the builder that calculates it, or in its topic's `mistakes.py`. Those at
the end of this file serve several of them.
"""

from dataclasses import dataclass, replace

from grader.marking import Choice, Number, Part, Question, Slip


@dataclass(frozen=True)
class Mistake:
    """Keys and progress store the id, so it is permanent. The message never gives the answer."""

    id: str
    message: str


def slip(mistake: Mistake, value: float | str) -> Slip:
    """The mistake, where the wrong calculation gives `value`."""
    return Slip(mistake.id, value, mistake.message)


def slips(*pairs: tuple[Mistake, float | str | None]) -> tuple[Slip, ...]:
    """A wrong calculation that has no value is left out."""
    return tuple(slip(mistake, value) for mistake, value in pairs if value is not None)


def pruned(question: Question) -> Question:
    """The question without slips that its numbers hide, or follow-through from absent parts."""
    parts = []
    earlier_ids: set[str] = set()
    for part in question.parts:
        if isinstance(part, Number | Choice) and part.follow and part.follow.uses - earlier_ids:
            part = replace(part, follow=None)
        parts.append(without_hidden_slips(part))
        earlier_ids.add(part.id)
    return replace(question, parts=tuple(parts))


def without_hidden_slips(part: Part) -> Part:
    """A slip that happens to give the right answer cannot be told from it."""
    if not isinstance(part, Number):
        return part
    return replace(part, slips=tuple(slip for slip in part.slips if not _is_hidden(part, slip)))


def _is_hidden(part: Number, slip: Slip) -> bool:
    if part.value is None or slip.value is None:
        return part.value == slip.value
    value = float(slip.value)
    if part.within:
        return abs(value - part.value) <= part.within + 10.0**-part.places
    if part.form == "count":
        return value == part.value
    # One unit of the last place is the tolerance, and rounding can move a slip half a unit more.
    reach = 1.5 * part.reach if part.tolerance else 1.5 / 10**part.decimals
    as_percent = part.form == "rate" and abs(value) > 1 and abs(value / 100 - part.value) < reach
    return bool(as_percent or abs(value - part.value) < reach)


OTHER_CLASS_POSITIVE = Mistake(
    "other-class-positive",
    "This treats the other class as positive. Check which class is the event.",
)
GIVES_ACCURACY = Mistake(
    "gives-accuracy",
    "This is accuracy, the proportion of all cases that are classified correctly. The question "
    "asks for a different measure.",
)
DIVIDES_BY_ALL_CASES = Mistake(
    "divides-by-all-cases",
    "This divides by the total number of cases. The denominator should be just one group of them.",
)
STRICTER_MEANS_MORE_SENSITIVE = Mistake(
    "stricter-means-more-sensitive",
    "A higher threshold (cutoff) flags fewer cases, and a lower one flags more. How does that "
    "affect the number of events found?",
)
AUC_DEPENDS_ON_THRESHOLD = Mistake(
    "auc-depends-on-threshold",
    "Is AUC calculated from the predicted classes or from the order of the scores?",
)
SUM_NOT_MEAN = Mistake("sum-not-mean", "This is the sum. Divide it by the number of cases.")
MIDDLE_OF_UNSORTED = Mistake(
    "middle-of-unsorted", "This is the middle of the unsorted list. Sort the values first."
)
GIVES_RMSE = Mistake(
    "gives-rmse", "This is the root mean squared error. Check which measure the question asks for."
)
NO_SQUARE_ROOT = Mistake(
    "no-square-root", "This is the mean squared error. RMSE needs one more step."
)
OPPOSITE_SIGN = Mistake(
    "opposite-sign", "The size is correct, but the sign is not. Check the order of the subtraction."
)
WHOLE_LIST_FOR_ITS_TOP = Mistake(
    "whole-list-for-its-top",
    "This judges the model on the whole list. How much of the list will anyone act on?",
)
IGNORES_FALSE_ALARMS = Mistake(
    "ignores-false-alarms",
    "This considers only the events that are found. What do the false alarms cost?",
)
NOT_SHOWN_READ_AS_EQUAL = Mistake(
    "not-shown-read-as-equal",
    "Failing to show a difference does not prove that there is none. What other differences are "
    "consistent with the data?",
)
PART_OF_LIST_FOR_ALL = Mistake(
    "part-of-list-for-all",
    "This looks at only one part of the list. How much of the list is used here?",
)
METRIC_MISFITS_THE_COST = Mistake(
    "metric-misfits-the-cost",
    "Ask whether one large error costs more than several small ones that add up to the same "
    "amount. Which metric weights errors that way?",
)
MODELS_MUST_MATCH = Mistake(
    "models-must-match",
    "One of your choices describes the models themselves, which are allowed to differ. What must "
    "be the same about how they are tested?",
)
LATE_PREDICTOR = Mistake(
    "late-predictor",
    "Would every one of these predictors be available on the day the prediction is made?",
)
SPLITS_BY_ROW = Mistake(
    "splits-by-row", "Each person has several rows. Where would one person's rows end up?"
)
TRUSTS_TRAINING_ERROR = Mistake(
    "trusts-training-error",
    "A score on the training data is optimistic, and more so for a more flexible model.",
)
LOSES_THE_LOGLIKELIHOODS_SIGN = Mistake(
    "loses-the-loglikelihoods-sign",
    "The log of a probability is negative, and the formula has a minus sign of its own. Check the "
    "sign.",
)
FORGETS_TO_DOUBLE = Mistake(
    "forgets-to-double", "This leaves out a factor of 2. Check the formula."
)
USES_BASE_TEN_LOGS = Mistake(
    "uses-base-ten-logs", "This uses base-10 logs. Use natural logs, which are LN in a spreadsheet."
)
FORGETS_THE_COST = Mistake(
    "forgets-the-cost", "This is the amount gained before any costs. Subtract the costs."
)
GIVES_GAIN = Mistake(
    "gives-gain",
    "This is the gain. Lift compares the gain with what a random selection would capture.",
)
GIVES_LIFT = Mistake(
    "gives-lift",
    "This is the lift. Gain is the proportion of the total that the selected cases capture.",
)
GIVES_SPLITS_FOR_LEAVES = Mistake(
    "gives-splits-for-leaves",
    "This is the number of splits. A tree with no splits already has one leaf.",
)
