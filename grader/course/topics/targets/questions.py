"""Chapter 4: targets, horizons and units, and why errors are compared case by case."""

from dataclasses import replace

from grader.course.parts import (
    added,
    case_table,
    lettered,
    lower,
    num,
    paragraphs,
    pruned,
    right,
    rounded,
    series,
    wrong,
)
from grader.course.parts.audits import audit_working, mismatches, stated, verdict
from grader.course.parts.estimates import DIVIDES_BY_N_MINUS_1, Estimates, from_errors
from grader.course.parts.gaps import PairedErrors
from grader.course.parts.reports import FIVE_DIMENSIONS, two_reports
from grader.marking import Question, Written


def example2() -> Question:
    reported = replace(stated("RMSE"), cases=None, unit="thousands of dollars")
    first = replace(reported, value=1.4, horizon="payments within 90 days")
    second = replace(reported, value=1.6, horizon="ultimate cost")
    observed = (10, 20, 30, 40)
    a = Estimates(observed, (12, 18, 33, 37), 1000, model="A")
    b = Estimates(observed, (11, 22, 28, 41), 1000, model="B")
    rows = {"Observed": observed, "Model A": a.predicted, "Model B": b.predicted}
    return Question(
        id="example2",
        topic="targets",
        title="Example 2: a reserving team's two models",
        story="A reserving team has two models that work from the unedited first notice of loss. "
        "Model A has an RMSE of 1.4 thousand dollars for payments within 90 days. Model B has an "
        "RMSE of 1.6 thousand dollars for ultimate cost. Both results are from held-out "
        "claims.\n\nLater, both models are used to predict the ultimate cost of the same four "
        "benchmark claims, in thousands of dollars.",
        tables=(case_table(dict(rows), "Claim"),),
        task="First decide whether the reported RMSEs can be compared. Then evaluate each model "
        "on the benchmark claims.",
        parts=(
            verdict(first, second, "Can the models be ranked on the RMSEs of 1.4 and 1.6?"),
            mismatches(first, second, "What prevents a direct comparison of those RMSEs?"),
            a.mse(),
            a.rmse(),
            b.mse(),
            b.rmse(),
            lower(
                "lower_rmse", "Which model has the lower RMSE on the benchmark?", a.rmse(), b.rmse()
            ),
        ),
        hints=(
            "Is one of the two quantities easier to predict than the other?",
            "For each claim, find predicted − observed, and square it.",
            "MSE is the mean of the four squares. RMSE is the square root of the MSE.",
        ),
        solution=paragraphs(
            audit_working(first, second),
            *(each.working("mse", "rmse", "dollars") for each in (a, b)),
            "**B** predicts ultimate cost better on these four claims. That is all you can "
            "conclude from so few.",
        ),
    )


def claim_by_claim() -> Question:
    errors = {"A": (1, -2, 10, 3, 0), "B": (2, -4, -10, 1, 3)}
    paired = PairedErrors(errors["A"], errors["B"])
    gaps = paired.differences(2)
    total, n = sum(gaps), len(gaps)
    mse_a, mse_b = (from_errors(each).mse().value for each in errors.values())
    gap, better = paired.in_mse(
        "The mean of the five differences", (DIVIDES_BY_N_MINUS_1, total / (n - 1))
    )
    return Question(
        id="claim-by-claim",
        topic="targets",
        title="Claim by claim",
        story="Two models predict the number of days needed to settle the same five claims. The "
        "table shows their errors, predicted − actual.",
        tables=(case_table({f"Model {name}": row for name, row in errors.items()}, "Claim"),),
        task="For each claim, calculate A's squared error minus B's squared error.",
        parts=(
            gap,
            better,
            lettered(
                "hard_case",
                "Suppose that both models had been off by 50 days on claim 3. What would change?",
                [
                    wrong("Both MSEs would rise, and the difference between them would grow."),
                    wrong(
                        "Both MSEs would rise, and the other model would now have the lower one."
                    ),
                    wrong("Neither MSE would change, because the two errors cancel out."),
                    right("Both MSEs would rise, and their difference would stay the same."),
                ],
            ),
        ),
        hints=(
            "Square first, and then subtract. For claim 1, the difference is 1² − 2².",
            "The mean of the differences is MSE(A) − MSE(B). What does its sign tell you?",
            "What is the difference for claim 3 now? What would it be if both errors were 50?",
        ),
        solution=paragraphs(
            f"The differences are {series(gaps)}. Their mean is ({added(gaps)}) / {n} = "
            f"**{rounded(total / n)}**. As a check, this equals MSE(A) − MSE(B) = {num(mse_a)} − "
            f"{num(mse_b)}.",
            f"The mean is negative, so **{better.key}** has the lower MSE, and therefore the "
            "lower RMSE.",
            "For the last part, the answer is **d**. When both models are off by the same amount "
            "on a claim, it adds the same amount to both MSEs, so it doesn't affect the "
            "comparison.",
        ),
    )


def practice5() -> Question:
    a = replace(stated("RMSE"), horizon="paid within 30 days")
    b = replace(stated("RMSE"), horizon="lifetime cost")
    return Question(
        id="practice5",
        topic="targets",
        title="Practice 5: two cost models",
        story="Two models are evaluated by RMSE, in dollars, on the same held-out records. They "
        "use the same predictors, all taken unchanged from the day each record was opened. Model "
        "A predicts the amount paid within 30 days, and Model B predicts the lifetime cost. Each "
        "is evaluated against the amount that it predicts.",
        parts=(
            verdict(a, b, "Can the two models be ranked on their RMSEs?"),
            mismatches(a, b, "What must be resolved before RMSE can rank them?"),
        ),
        hints=(
            FIVE_DIMENSIONS,
            "For a given record, are the two models trying to predict the same number?",
        ),
        solution=paragraphs(
            audit_working(a, b),
            "Agree on one target variable and time horizon, and keep the units and the records "
            "the same. Using the same records is not enough. Lifetime cost is usually larger and "
            "more variable than 30 days of payments, so even a good model of it will have larger "
            "errors.",
        ),
    )


MARINE_CARGO = two_reports(
    id="marine-cargo",
    topic="targets",
    title="Marine cargo",
    story="Two models predict the ultimate cost of a cargo claim directly from the shipping "
    "documents, with no preprocessing. Both were evaluated on the same 900 held-out claims. Model "
    "A has an RMSE of 2,150, measured in dollars. Model B has an RMSE of 2.4, measured in "
    "thousands of dollars.",
    a=stated("RMSE", 2150),
    b=replace(stated("RMSE", 2.4), unit="thousands of dollars"),
    hint="Could you make the two results comparable with just a calculator?",
    explanation=f"B's RMSE is 2.4 × 1,000 = ${2.4 * 1000:,.0f}, compared with $2,150 for A. The "
    "test set and the target match, so the conversion is all you need. **A** has the lower RMSE.",
)

HOUSE_FIRES = two_reports(
    id="house-fires",
    topic="targets",
    title="House fires",
    story="Two models predict the ultimate cost of a house fire from the adjuster's first "
    "inspection, taking its fields as they are. Both were evaluated on the same 700 held-out "
    "claims. Model A predicts the log of the cost, and its RMSE on the log scale is 0.48. Model B "
    "predicts the cost in dollars, and its RMSE in dollars is 2,500. You have these two results, "
    "but not the individual predictions.",
    a=replace(stated("RMSE", 0.48), scale="log"),
    b=stated("RMSE", 2500),
    hint="An error of 0.48 on the log scale is a factor of about 1.6. How many dollars is that on "
    "a small claim? On a large one?",
    explanation="An error on the log scale is a ratio, which is worth more dollars on a large "
    "claim than on a small one. No formula turns 0.48 into an RMSE in dollars, so you **cannot "
    "say** which model is better. Each of A's predictions has to be transformed back to dollars "
    "before you calculate its RMSE.",
    then=(
        Written(
            "why",
            "Your assistant suggests comparing exp(0.48) with 2,500. Critique this suggestion, "
            "and recommend a better approach.",
            (
                "Explains that it doesn't work, because an error on the log scale is a ratio, not "
                "a dollar amount.",
                "Recommends transforming each prediction back to dollars and evaluating both "
                "models on that scale.",
            ),
            "This doesn't work, because exp(0.48), or about 1.6, is on the scale of a ratio "
            "between the predicted and actual cost, not a dollar amount. I would transform each "
            "of A's predictions back to dollars, correcting for the downward bias that comes "
            "from exponentiating. Then I would calculate both RMSEs in dollars on the same 700 "
            "claims.",
        ),
    ),
)

BURST_PIPES = two_reports(
    id="burst-pipes",
    topic="targets",
    title="Burst pipes",
    story="Two models predict the ultimate cost of a burst pipe from what the homeowner reports "
    "on the first call. Model A was fit to the log of the cost, and its predictions were "
    "transformed back to dollars. Model B was fit to the cost itself. Neither needed any other "
    "preprocessing. On the same 1,200 held-out claims, the RMSE in dollars is 3,400 for A and "
    "3,100 for B.",
    a=replace(stated("RMSE", 3400), model="fitted to logs"),
    b=replace(stated("RMSE", 3100), model="fitted to dollars"),
    hint="How a model was fit and how it was evaluated are two different things.",
    explanation="Fitting to the log of the cost is part of Model A's method, and methods may "
    "differ. Both models were evaluated against the same dollar amounts, and **B** has the lower "
    "RMSE on these claims. (It is worth checking whether A predicts too low on average, as log "
    "models do without a bias correction.)",
)

QUESTIONS = (
    pruned(example2()),
    claim_by_claim(),
    MARINE_CARGO,
    HOUSE_FIRES,
    BURST_PIPES,
    practice5(),
)
