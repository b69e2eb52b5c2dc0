"""The mistakes that only this topic names."""

from grader.course.parts import Mistake

SORTS_BY_THE_OUTCOME = Mistake(
    "sorts-by-the-outcome",
    "This selects cases by their actual costs, which nobody knows in advance.",
)
ADDS_UP_THE_PREDICTIONS = Mistake(
    "adds-up-the-predictions",
    "This is a proportion of the predicted cost. The predictions are used only to put the cases "
    "in order.",
)
