"""The mistakes that only this topic names."""

from grader.course.parts import Mistake

LEARNS_FROM_TEST_DATA = Mistake(
    "learns-from-test-data",
    "This uses the test records. What would you know before you had seen them?",
)
SEES_A_FALSE_LEAK = Mistake(
    "sees-a-false-leak",
    "For each one that you chose, ask whether it uses information from the test records or from "
    "the future.",
)
LEAK_NEEDS_THE_OUTCOME = Mistake(
    "leak-needs-the-outcome",
    "A step can learn from records without using their outcomes. Which records did these steps "
    "learn from?",
)
REFITS_ON_TEST_DATA = Mistake(
    "refits-on-test-data",
    "This still learns from the test records, and it prepares the two sets with different rules. "
    "How would you prepare a single new case?",
)
SHARED_LEAK_SEEMS_FAIR = Mistake(
    "shared-leak-seems-fair",
    "If both models have the same leak, could you expect either score to hold up on new cases?",
)
