"""The mistakes that only this topic names."""

from grader.course.parts import Mistake

NO_THRESHOLD_FOR_A_DECISION = Mistake(
    "no-threshold-for-a-decision",
    "The plan has to decide whom to flag, so it needs a threshold (cutoff). What is the "
    "director's goal?",
)
