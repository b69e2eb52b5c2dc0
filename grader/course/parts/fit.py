"""Whether a colleague's model is too simple or too flexible."""

from grader.course.parts.mistakes import Mistake, slips
from grader.marking import Choice, Option

SWAPS_OVERFITTING_AND_UNDERFITTING = Mistake(
    "swaps-overfitting-and-underfitting",
    "An overfit model is too flexible, and an underfit model is too simple. Is this one more or "
    "less flexible than the best model?",
)
FITS = (
    Option(
        "underfitting",
        aliases=("underfit", "underfits", "underfitted", "too simple", "high bias"),
    ),
    Option(
        "overfitting",
        aliases=("overfit", "overfits", "overfitted", "too complex", "high variance"),
    ),
)


def under_or_over(*, too_flexible: bool) -> Choice:
    """Part `problem`."""
    right, wrong = (option.id for option in (FITS[::-1] if too_flexible else FITS))
    return Choice(
        "problem",
        "Compared with the best model, what is wrong with your colleague's?",
        FITS,
        (right,),
        slips((SWAPS_OVERFITTING_AND_UNDERFITTING, wrong)),
    )
