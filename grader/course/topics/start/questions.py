"""The start page: one question, to practise answering."""

from grader.course.parts import rounded, slips
from grader.course.parts.classes import GIVES_A_COUNT, GIVES_ERROR_RATE
from grader.marking import Number, Question

CLAIMS, RIGHT = 20, 17

WARM_UP = Question(
    id="warm-up",
    topic="start",
    title="A warm-up",
    story=f"A model classifies {CLAIMS} claims as fraudulent or legitimate, and gets {RIGHT} of "
    "them right. Its **accuracy** is the proportion of all claims that it classifies correctly.",
    parts=(
        Number(
            "accuracy",
            "The model's accuracy",
            RIGHT / CLAIMS,
            "rate",
            3,
            slips=slips((GIVES_ERROR_RATE, 1 - RIGHT / CLAIMS), (GIVES_A_COUNT, RIGHT)),
        ),
    ),
    hints=(
        "A proportion is a part divided by the whole.",
        "Divide the number of claims classified correctly by the total number of claims.",
    ),
    solution=f"Accuracy = {RIGHT} / {CLAIMS} = **{rounded(RIGHT / CLAIMS)}**",
)

QUESTIONS = (WARM_UP,)
