"""Judging estimates: bias, medians, R² and residuals."""

from typing import Final

from grader.course import parts as p
from grader.course.parts.estimates import BIAS_READ_BACKWARDS, GIVES_MAE, Estimates, from_errors
from grader.course.parts.mistakes import OPPOSITE_SIGN
from grader.course.topics.estimates.mistakes import MEDIAN_HIDES_THE_TAIL, NO_BIAS_READ_AS_NO_ERROR
from grader.marking import Number, Question, Table, Written

RESIDUAL: Final = "actual - predicted"
RESIDUAL_AS_SHOWN = "actual − predicted"


def _givens(estimates: Estimates) -> tuple[Table, ...]:
    return (p.case_table({"Actual": estimates.actual, "Predicted": estimates.predicted}, "Claim"),)


ROOFS = Estimates((10, 20, 30, 40, 50), (12, 19, 34, 33, 42), unit=1000)
BIAS = Question(
    id="roof-repairs",
    topic="estimates",
    title="Bias and medians",
    story="A model predicted the cost of five roof claims in a test set. Amounts are in thousands "
    "of dollars.",
    tables=_givens(ROOFS),
    task=f"Define each error as {RESIDUAL_AS_SHOWN}.",
    parts=(
        ROOFS.mean_error(RESIDUAL),
        ROOFS.direction(RESIDUAL),
        ROOFS.median_error(RESIDUAL),
        ROOFS.median_absolute_error(),
    ),
    hints=(
        "Write down the five errors with their signs. The first is 10 − 12.",
        "When the actual cost is above the prediction, was the prediction too high or too low?",
        "Sort the values before you take a median. Do it once for the signed errors and once for "
        "the absolute errors.",
    ),
    solution=p.paragraphs(
        ROOFS.working("mean_error", "median_error", "median_absolute_error", convention=RESIDUAL),
        "On average, the actual costs are higher than the predictions, so the predictions are "
        "**too low**.",
    ),
)

EXPLAINED = Question(
    id="variation-explained",
    topic="estimates",
    title="R² for the same roofs",
    story="Here are the actual and predicted costs of the five roof claims again, in thousands of "
    "dollars.",
    tables=_givens(ROOFS),
    task="SST is the sum of the squared deviations of the actual costs from their mean.",
    parts=(*ROOFS.sums_of_squares(), ROOFS.r_squared()),
    hints=(
        "To find SSE, square the model's errors and add them up.",
        "SST is the SSE you would get by predicting the mean actual cost for every claim.",
        "A spreadsheet's `RSQ` gives the squared correlation, which is not 1 − SSE/SST here.",
    ),
    solution=ROOFS.working("sse", "sst", "r_squared", convention=RESIDUAL),
)

# One claim each is enough to carry a reported mean error.
TEAM_A = Estimates((1120,), (1000,), unit=1, model="A")
TEAM_B = Estimates((1080,), (1000,), unit=1, decimals=0, model="B")
CONVENTIONS = Question(
    id="sign-conventions",
    topic="estimates",
    title="Two teams, two conventions",
    story="Two teams test their models on the same claims. For Model A, the mean of actual − "
    "predicted is +$120. For Model B, the mean of predicted − actual is −$80. A manager concludes "
    "that one model predicts too high and the other predicts too low.",
    parts=(
        TEAM_A.direction(RESIDUAL),
        TEAM_B.direction(RESIDUAL),
        Number(
            "restated",
            f"B's mean error, restated as {RESIDUAL_AS_SHOWN}",
            TEAM_B.mean_error(RESIDUAL).value,
            decimals=0,
            unit=1,
            slips=p.slips((OPPOSITE_SIGN, -80)),
        ),
        p.change("mae", "What happens to B's MAE when its errors are restated that way?", 1, 1),
    ),
    hints=(
        "Try a single claim that cost $1,000. What would each model have predicted?",
        "Reversing a subtraction changes the sign of the result but not its size.",
    ),
    solution="For A, the actual costs average $120 more than the predictions. For B, the "
    "predictions average $80 less than the actual costs. Both models predict **too low**, so the "
    f"manager is wrong. Restated as {RESIDUAL_AS_SHOWN}, B's mean error is **+$80**. MAE uses only "
    "the absolute errors, so it is **unchanged**.",
)

SHIFTED = Estimates((4, 6, 8, 10, 12), (7, 9, 11, 13, 15), unit=1000)
CORRELATED = Question(
    id="perfect-correlation",
    topic="estimates",
    title="A perfect correlation",
    story='A vendor says, "Our predictions have a correlation of 1 with your actual costs." The '
    "table shows five test claims, in thousands of dollars.",
    tables=_givens(SHIFTED),
    parts=(
        SHIFTED.mean_error("predicted - actual"),
        SHIFTED.r_squared(),
        Written(
            "why",
            "Would you use this model, as is, to set reserves? Support your answer with the two "
            "values you calculated.",
            (
                "Says no, because every prediction is $3,000 too high, and correlation does not "
                "detect that.",
                "Says that a negative R² means the model is worse than predicting the mean for "
                "every claim.",
            ),
            "No. The mean error shows that the predictions are $3,000 too high, so the reserves "
            "would be overstated. Correlation does not detect a constant shift like this one. The "
            "R² is −0.125, which means that the model has more squared error than simply "
            "predicting the mean cost for every claim. The model does rank the claims correctly, "
            "so it could be useful once the bias has been corrected and the model has been "
            "retested on new claims.",
            points=2,
        ),
    ),
    hints=(
        "Watch the sign convention. Here the error is predicted − actual.",
        "Calculate SSE and SST. On test data, SSE can be larger than SST.",
    ),
    solution=p.paragraphs(
        SHIFTED.working("mean_error", "sse", "sst", "r_squared"),
        "What the vendor says is true, but correlation ignores bias, while 1 − SSE/SST penalizes "
        "it.",
    ),
)

BANDS, RESIDUALS = (2000, 4000, 6000, 8000), (-600, -200, 200, 600)
PATTERN = Question(
    id="residual-slope",
    topic="estimates",
    title="Reading the residuals",
    story="The claims in a test set are sorted by predicted cost and split into four groups of "
    f"equal size. A residual is {RESIDUAL_AS_SHOWN}. Amounts are in dollars.",
    tables=(p.case_table({"Mean prediction": BANDS, "Mean residual": RESIDUALS}, "Group"),),
    parts=(
        Number(
            "overall",
            "Mean residual for all the claims combined",
            sum(RESIDUALS) / 4,
            decimals=0,
            unit=1,
            slips=p.slips((GIVES_MAE, sum(map(abs, RESIDUALS)) / 4)),
        ),
        Number(
            "actual",
            "Mean actual cost in group 4",
            BANDS[-1] + RESIDUALS[-1],
            decimals=0,
            unit=1,
            slips=p.slips((BIAS_READ_BACKWARDS, BANDS[-1] - RESIDUALS[-1])),
        ),
        p.lettered(
            "pattern",
            "What do the residuals show?",
            [
                p.wrong(
                    "The predictions are about right in every group.", NO_BIAS_READ_AS_NO_ERROR
                ),
                p.wrong(
                    "Low predictions are too low, and high predictions are too high.",
                    BIAS_READ_BACKWARDS,
                ),
                p.wrong("Every prediction should be raised by the same amount."),
                p.right("Low predictions are too high, and high predictions are too low."),
            ],
        ),
    ),
    hints=(
        "The groups are the same size, so you can average their means.",
        "Actual = predicted + residual. Calculate this for groups 1 and 4.",
    ),
    solution=f"The mean residual is ({p.added(RESIDUALS)}) / 4 = **0**, so the model is unbiased "
    f"overall. But the mean actual cost is {p.added((BANDS[-1], RESIDUALS[-1]))} = "
    f"**{p.dollars(BANDS[-1] + RESIDUALS[-1])}** in group 4 and only "
    f"{p.dollars(BANDS[0] + RESIDUALS[0])} in group 1. Low predictions are too high, and high "
    "predictions are too low (**d**). In other words, the predictions don't vary enough.",
)

BEFORE = from_errors((2, -1, 9, -3, 5), unit=100)
AFTER = from_errors((2, -1, 49, -3, 5), unit=100, label="after the correction")
REOPENED = Question(
    id="mistyped-estimate",
    topic="estimates",
    title="One very large error",
    story=f"A model's errors on five claims are {p.series(BEFORE.predicted)}, in hundreds of "
    "dollars. An auditor then finds that the third error was entered incorrectly and should be 49.",
    parts=(
        AFTER.mae(),
        AFTER.median_absolute_error(),
        p.lettered(
            "measure",
            "Every dollar of error costs the insurer the same amount. Which measure should it use?",
            [
                p.wrong(
                    "The median, because one claim can't change it much.", MEDIAN_HIDES_THE_TAIL
                ),
                p.right("The MAE, because it counts each error in full."),
                p.wrong("Either one, because they are in the same units."),
            ],
        ),
    ),
    hints=(
        "Take absolute values, and use 49 for the third error.",
        "Now calculate both measures with the original 9. Which one is affected by the correction?",
    ),
    solution=p.paragraphs(
        AFTER.working("mae", "median_absolute_error"),
        f"Before the correction, the MAE was {p.rounded(BEFORE.mae().value)}, and the median "
        "absolute error was the same as it is now. The median describes a typical claim. Only the "
        "MAE (**b**) reflects the additional $4,000 of error.",
    ),
)

QUESTIONS = tuple(map(p.pruned, (BIAS, EXPLAINED, CONVENTIONS, CORRELATED, PATTERN, REOPENED)))
