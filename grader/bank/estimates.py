"""Judging estimates: bias, medians, R² and residuals."""

from typing import Final

from grader.bank import parts as p
from grader.marking import Number, Question, Table, Written

RESIDUAL: Final = "actual - predicted"
RESIDUAL_AS_SHOWN = "actual − predicted"


def _givens(estimates: p.Estimates) -> tuple[Table, ...]:
    return (p.case_table({"Actual": estimates.actual, "Predicted": estimates.predicted}, "Claim"),)


ROOFS = p.Estimates((10, 20, 30, 40, 50), (12, 19, 34, 33, 42), unit=1000)
BIAS = Question(
    id="roof-repairs",
    topic="estimates",
    title="Bias and medians",
    story="A model estimated the cost of five held-out roof claims, in thousands of dollars.",
    tables=_givens(ROOFS),
    task=f"Take each error as {RESIDUAL_AS_SHOWN}.",
    parts=(
        ROOFS.mean_error(RESIDUAL),
        ROOFS.direction(RESIDUAL),
        ROOFS.median_error(RESIDUAL),
        ROOFS.median_absolute_error(),
    ),
    hints=(
        "Write the five errors with their signs. The first is 10 − 12.",
        "When the actual cost is above the prediction, was the prediction too high or too low?",
        "Sort before taking a median: once with the signs, and once without.",
    ),
    solution=p.paragraphs(
        ROOFS.working("mean_error", "median_error", "median_absolute_error"),
        "The actual costs are above the predictions on average, so the predictions are "
        "**too low**.",
    ),
)

EXPLAINED = Question(
    id="variation-explained",
    topic="estimates",
    title="R² for the same roofs",
    story="Here are the five roof claims again, in thousands of dollars.",
    tables=_givens(ROOFS),
    task="SST is the sum of the squared distances of the actual costs from their own mean.",
    parts=(*ROOFS.sums_of_squares(), ROOFS.r_squared()),
    hints=(
        "SSE squares and adds the model's errors.",
        "SST does the same for a rule that predicts the mean actual cost for every claim.",
        "A spreadsheet's `RSQ` gives the squared correlation, which is not 1 − SSE/SST here.",
    ),
    solution=ROOFS.working("sse", "sst", "r_squared", convention=RESIDUAL),
)

# One claim each is enough to carry a reported mean error.
TEAM_A = p.Estimates((1120,), (1000,), unit=1, model="A")
TEAM_B = p.Estimates((1080,), (1000,), unit=1, decimals=0, model="B")
CONVENTIONS = Question(
    id="sign-conventions",
    topic="estimates",
    title="Two teams, two conventions",
    story="Two teams score the same held-out claims. For Model A, the mean of actual − predicted "
    "is +$120. For Model B, the mean of predicted − actual is −$80. A manager concludes that one "
    "model runs high and the other low.",
    parts=(
        TEAM_A.direction(RESIDUAL),
        TEAM_B.direction(RESIDUAL),
        Number(
            "restated",
            f"B's mean error as {RESIDUAL_AS_SHOWN}",
            TEAM_B.mean_error(RESIDUAL).value,
            decimals=0,
            unit=1,
            slips=p.slips(("opposite-sign", -80)),
        ),
        p.change("mae", "What happens to B's MAE when its errors are restated that way?", 1, 1),
    ),
    hints=(
        "Try one claim. If it cost $1,000, what did a model with each mean error predict?",
        "Swapping the order of a subtraction changes its sign, and leaves its size.",
    ),
    solution="For A, the actual costs are $120 above the predictions on average. For B, the "
    "predictions are $80 below the actual costs. Both models are **too low**, and the manager is "
    f"mistaken. As {RESIDUAL_AS_SHOWN}, B's mean error is **+$80**. MAE uses only the sizes of "
    "the errors, so it is **unchanged**.",
)

SHIFTED = p.Estimates((4, 6, 8, 10, 12), (7, 9, 11, 13, 15), unit=1000)
CORRELATED = Question(
    id="perfect-correlation",
    topic="estimates",
    title="A perfect correlation",
    story='A vendor says: "Our predictions have a correlation of 1 with your actual costs." The '
    "costs of five held-out claims are in thousands of dollars.",
    tables=_givens(SHIFTED),
    parts=(
        SHIFTED.mean_error("predicted - actual"),
        SHIFTED.r_squared(),
        Written(
            "why",
            "Would you set reserves with this model as it stands? Use your two figures.",
            (
                "Says no: every prediction is $3,000 too high, which a correlation does not see.",
                "Says that a negative R² is worse than predicting the mean for every claim.",
            ),
            "No. Every prediction is $3,000 too high, and a correlation does not notice a constant "
            "shift. R² is −0.125, so on squared error the model does worse than giving every "
            "claim the mean cost. It orders the claims well, so it may serve once the bias has "
            "been corrected and checked on new claims.",
            points=2,
        ),
    ),
    hints=(
        "Note the convention: here the error is predicted − actual.",
        "Work out SSE and SST. Nothing stops SSE from being the larger.",
    ),
    solution=p.paragraphs(
        SHIFTED.working("mean_error", "sse", "sst", "r_squared"),
        "The vendor's claim is true, but a correlation forgives bias and 1 − SSE/SST does not.",
    ),
)

BANDS, RESIDUALS = (2000, 4000, 6000, 8000), (-600, -200, 200, 600)
PATTERN = Question(
    id="residual-slope",
    topic="estimates",
    title="Reading the residuals",
    story="A model's held-out claims are put in four groups of equal size, by predicted cost. A "
    f"residual is {RESIDUAL_AS_SHOWN}. Both rows are in dollars.",
    tables=(p.case_table({"Mean prediction": BANDS, "Mean residual": RESIDUALS}, "Group"),),
    parts=(
        Number(
            "overall",
            "Mean residual over all the claims",
            sum(RESIDUALS) / 4,
            decimals=0,
            unit=1,
            slips=p.slips(("gives-mae", sum(map(abs, RESIDUALS)) / 4)),
        ),
        Number(
            "actual",
            "Mean actual cost in group 4",
            BANDS[-1] + RESIDUALS[-1],
            decimals=0,
            unit=1,
            slips=p.slips(("bias-read-backwards", BANDS[-1] - RESIDUALS[-1])),
        ),
        p.lettered(
            "pattern",
            "What do the residuals show?",
            [
                p.wrong(
                    "The predictions are about right in every group.", "no-bias-read-as-no-error"
                ),
                p.wrong(
                    "Low predictions are too low, and high ones too high.", "bias-read-backwards"
                ),
                p.wrong("Every prediction should be raised by the same amount."),
                p.right("Low predictions are too high, and high ones too low."),
            ],
        ),
    ),
    hints=(
        "The groups are of equal size, so their means can be averaged.",
        "Actual = predicted + residual. Work that out for groups 1 and 4.",
    ),
    solution=f"The mean residual is ({p.added(RESIDUALS)}) / 4 = **0**, so there is no bias "
    f"overall. Yet group 4 costs {p.added((BANDS[-1], RESIDUALS[-1]))} = "
    f"**{p.dollars(BANDS[-1] + RESIDUALS[-1])}** on average, and group 1 only "
    f"{p.dollars(BANDS[0] + RESIDUALS[0])}. Low predictions are too high and high ones too low "
    "(**d**): the predictions vary too little.",
)

BEFORE = p.from_errors((2, -1, 9, -3, 5), unit=100)
AFTER = p.from_errors((2, -1, 49, -3, 5), unit=100, label="after the correction")
REOPENED = Question(
    id="mistyped-estimate",
    topic="estimates",
    title="One very large error",
    story=f"A model's errors on five claims are {p.series(BEFORE.predicted)}, in hundreds of "
    "dollars. An auditor then finds that the third was copied wrongly. It should be 49.",
    parts=(
        AFTER.mae(),
        AFTER.median_absolute_error(),
        p.lettered(
            "measure",
            "The insurer pays for every dollar of error. Which statement fits that?",
            [
                p.wrong(
                    "The median, because one claim cannot move it far.", "median-hides-the-tail"
                ),
                p.right("The MAE, because it counts each error in full."),
                p.wrong("Either, because both are in the same units."),
            ],
        ),
    ),
    hints=(
        "Drop the signs, and use 49 for the third error.",
        "Work out both measures with 9 as well. Which one notices the correction?",
    ),
    solution=p.paragraphs(
        AFTER.working("mae", "median_absolute_error"),
        f"Before the correction the MAE was {p.rounded(BEFORE.mae().value)}, and the median the "
        "same as now. The median describes a typical claim. Only the MAE (**b**) notices the extra "
        "$4,000 of error.",
    ),
)

QUESTIONS = tuple(map(p.pruned, (BIAS, EXPLAINED, CONVENTIONS, CORRELATED, PATTERN, REOPENED)))
