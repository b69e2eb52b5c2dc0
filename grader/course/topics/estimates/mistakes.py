"""The mistakes that only this topic names."""

from grader.course.parts import Mistake

NO_BIAS_READ_AS_NO_ERROR = Mistake(
    "no-bias-read-as-no-error",
    "Errors in opposite directions cancel out in a mean. Look at each group separately.",
)
MEDIAN_HIDES_THE_TAIL = Mistake(
    "median-hides-the-tail",
    "That would work for a report on the typical claim. Does the insurer pay only typical claims?",
)
