"""The mistakes that only this topic names."""

from grader.course.parts import Mistake

CLAIMS_TOO_MUCH = Mistake(
    "claims-too-much",
    "This goes beyond the evidence. Which cases, target, and metric were actually tested?",
)
HIDES_A_MISMATCHED_RESULT = Mistake(
    "hides-a-mismatched-result",
    "A result can be correct and useful in its own setting. What is the one thing that you cannot "
    "use it for?",
)
