"""Writing for the grader: two warm-up questions, and then the practice exam."""

from grader.course import parts as p
from grader.course.topics.writing.mistakes import (
    ANSWERS_ANOTHER_VERB,
    CREDITS_A_VAGUE_STATEMENT,
    OVERLOOKS_A_MET_LINE,
    RECITES_A_DEFINITION,
)
from grader.course.topics.writing.writing_exam import TASKS
from grader.marking import Question

TWO_VERBS = Question(
    id="describe-or-explain",
    topic="writing",
    title="What does the verb ask for?",
    story="A fraud model's cutoff is lowered from 0.50 to 0.20. On the test set, its sensitivity "
    "goes from 0.40 to 0.70, and its specificity goes from 0.98 to 0.90.",
    task="The subtask says: **Explain why sensitivity changed.** All four responses are true.",
    parts=(
        p.lettered(
            "response",
            "Which response answers the subtask?",
            [
                p.wrong(
                    "When the cutoff was lowered from 0.50 to 0.20, sensitivity rose from 0.40 to "
                    "0.70, which is a large increase.",
                    ANSWERS_ANOTHER_VERB,
                ),
                p.wrong(
                    "Sensitivity, or the true positive rate, is the number of true positives "
                    "divided by the number of actual positives.",
                    RECITES_A_DEFINITION,
                ),
                p.right(
                    "Fraudulent claims that score from 0.20 up to 0.50 used to be missed, and now "
                    "they are flagged."
                ),
                p.wrong(
                    "The lower cutoff is worth using if a missed fraud costs far more than an "
                    "unneeded investigation.",
                    ANSWERS_ANOTHER_VERB,
                ),
            ],
        ),
    ),
    hints=(
        "A description says what happened. An explanation says what made it happen.",
        "Which claims are treated differently at the new cutoff?",
    ),
    solution=p.paragraphs(
        "Only **c** gives the cause: a lower cutoff flags frauds that were missed before.",
        "Response `a` describes the change, `b` defines a term, and `d` gives advice. None of them "
        "says why sensitivity rose, so they would earn little or nothing here.",
    ),
)

GRADE_ONE = Question(
    id="grade-an-answer",
    topic="writing",
    title="Be the grader",
    story="An auto insurer compares two models of repair cost on the same test set, which holds "
    "claims from one state. The GLM has an RMSE of $1,240, and the random forest has an RMSE of "
    "$1,190. The difference is statistically significant. Adjusters must be able to explain each "
    "estimate to the customer.",
    task=p.paragraphs(
        "**The subtask.** Recommend a model to the claims manager, and justify your choice.",
        "**A made-up answer.**",
        "> I recommend the random forest. Its test RMSE is $1,190, compared with $1,240 for the "
        "GLM, and that difference is too large to be explained by chance. Random forests average "
        "many trees, which reduces variance and makes them a powerful tool for any business. Like "
        "all models, it has some limitations.",
        "Grade each line of the rubric separately, and give credit only for what is written.",
    ),
    parts=(
        p.lettered_set(
            "met",
            "Which lines of the rubric does the answer meet?",
            [
                p.Statement("States a clear choice of one model.", True, OVERLOOKS_A_MET_LINE),
                p.wrong(
                    "Weighs accuracy against the adjusters' need to explain each estimate.",
                    CREDITS_A_VAGUE_STATEMENT,
                ),
                p.Statement("Quotes both models' test RMSEs.", True, OVERLOOKS_A_MET_LINE),
                p.wrong("Names a specific limitation.", CREDITS_A_VAGUE_STATEMENT),
                p.Statement(
                    "Says whether the difference in RMSE could be due to chance.",
                    True,
                    OVERLOOKS_A_MET_LINE,
                ),
            ],
        ),
    ),
    hints=(
        "For each line, look for the words that earn it.",
        "A sentence that could appear in the answer to any problem earns nothing.",
    ),
    solution=p.paragraphs(
        "The answer meets **a**, **c** and **e**. It makes a choice, quotes both RMSEs, and says "
        "that the difference is not due to chance.",
        "It misses `b`, because the adjusters are never mentioned. It misses `d`, because it names "
        "no limitation, such as the data coming from one state. Either model could have earned "
        "full points, if the answer had weighed $50 of RMSE against the need to explain.",
    ),
)

QUESTIONS = (TWO_VERBS, GRADE_ONE, *TASKS)
