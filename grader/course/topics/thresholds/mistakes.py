"""The mistakes that only this topic names."""

from grader.course.parts import Mistake

MISSES_AS_FALSE_ALARMS = Mistake(
    "misses-as-false-alarms",
    "A false alarm is a case that is flagged incorrectly. How many cases does this classifier "
    "flag?",
)
