"""Chapter 5: MAE versus RMSE."""

from grader.course.parts import (
    case_table,
    lettered,
    paragraphs,
    pruned,
    right,
    rounded,
    slip,
    table,
    which_model,
    wrong,
)
from grader.course.parts.audits import stated
from grader.course.parts.choices import OTHER_METRIC_DECIDES
from grader.course.parts.estimates import Estimates, from_errors, mae_against_rmse
from grader.course.parts.mistakes import METRIC_MISFITS_THE_COST
from grader.course.parts.pooling import Pooled
from grader.course.parts.reports import two_reports
from grader.marking import Choice, Option, Question, Written

HINTS = (
    "For MAE, take the absolute value of each error, and then take the mean.",
    "For RMSE, square each error, take the mean, and then take the square root.",
    "Lower is better for both. Compare the models on one metric at a time.",
)


def example3() -> Question:
    observed = (10, 10, 10, 10, 10)
    a = Estimates(observed, (10, 10, 10, 10, 6), 100, model="A")
    b = Estimates(observed, (9, 9, 9, 9, 9), 100, model="B")
    rows = {"Observed": observed, "Model A": a.predicted, "Model B": b.predicted}
    return Question(
        id="example3",
        topic="errors",
        title="Example 3: equipment repairs",
        story="Two models predict the cost of the same five repairs, in hundreds of dollars.",
        tables=(case_table(dict(rows), "Repair"),),
        parts=mae_against_rmse(a, b),
        hints=HINTS,
        solution=paragraphs(
            *(each.working("mae", "mse", "rmse") for each in (a, b)),
            "MAE prefers **A**, but RMSE prefers **B**, because squaring gives more weight to A's "
            "one large error. You can't call either model “more accurate” without naming the "
            "metric.",
        ),
    )


def practice3() -> Question:
    a, b = from_errors((0, 0, 0, 5), model="A"), from_errors((2, 2, 2, 2), model="B")
    return Question(
        id="practice3",
        topic="errors",
        title="Practice 3: two sets of errors",
        story="Two models are tested on the same four cases. Model A's errors are 0, 0, 0, and 5. "
        "Model B's errors are 2, 2, 2, and 2.",
        parts=mae_against_rmse(a, b),
        hints=HINTS,
        solution=paragraphs(
            *(each.working("mae", "mse", "rmse") for each in (a, b)),
            "MAE prefers **A**, and RMSE prefers **B**.",
        ),
    )


def hail_damage() -> Question:
    model = Estimates((10, 20, 30, 40, 50), (12, 19, 34, 33, 42), 1000)
    return Question(
        id="hail-damage",
        topic="errors",
        title="Hail damage",
        story="A model predicts the cost of repairing five roofs damaged by hail, in thousands of "
        "dollars.",
        tables=(case_table({"Observed": model.actual, "Predicted": model.predicted}, "Roof"),),
        parts=(model.mae(), model.mse(), model.rmse(), model.rmse_in_dollars()),
        hints=(*HINTS[:2], "Convert to dollars last, using the unrounded RMSE."),
        solution=model.working("mae", "mse", "rmse", "dollars"),
    )


def branch_offices() -> Question:
    pooled = Pooled((10, 30), (2, 6))
    return Question(
        id="branch-offices",
        topic="errors",
        title="Two branch offices",
        story="A model predicts the number of days needed to settle a claim. Its RMSE is 2 on one "
        "branch's 10 claims, and 6 on another branch's 30 claims. The home office wants a single "
        "RMSE for all 40 claims.",
        parts=(pooled.mse(), pooled.rmse()),
        hints=(
            "Work backward from each RMSE to that branch's sum of squared errors.",
            "Add the two sums, and then continue as you would for any 40 claims.",
        ),
        solution=pooled.working(),
    )


DENTAL_PLANS = two_reports(
    id="dental-plans",
    topic="errors",
    title="Dental plans",
    story="Two models predict next year's dental cost, in hundreds of dollars, from this year's "
    "unadjusted claims. Both were evaluated on the same 3,000 held-out members. Model A has an "
    "MSE of 6.5. Model B has an RMSE of 2.8.",
    a=stated("MSE", 6.5),
    b=stated("RMSE", 2.8),
    hint="If you know a model's MSE, do you need its individual errors to find its RMSE?",
    explanation=f"A's RMSE is √6.5 = {rounded(6.5**0.5)}, compared with 2.8 for B, so **A** is "
    "better on this metric. You can convert between MSE and RMSE, but not between MAE and RMSE.",
    # An MSE is in squared units, and units belong to the target.
    tolerate=("target",),
)

FLEET_BUDGET = Question(
    id="fleet-budget",
    topic="errors",
    title="A fleet's repair budget",
    story="Two models predict repair costs for a fleet of vans. They were tested the same way, on "
    "the same 2,000 repairs. The repair shop uses the predictions to quote individual jobs, and "
    "every dollar of error costs it the same, whether the error is small or large.",
    tables=(
        table(["", "MAE", "RMSE"], [["Model A", "$310", "$420"], ["Model B", "$260", "$590"]]),
    ),
    parts=(
        Choice(
            "metric",
            "Which metric fits the repair shop's needs?",
            (
                Option("MAE", aliases=("mean absolute error",)),
                Option("RMSE", aliases=("root mean squared error", "root mean square error")),
            ),
            ("MAE",),
            (slip(METRIC_MISFITS_THE_COST, "RMSE"),),
        ),
        which_model(
            "model",
            "Which model should the repair shop use?",
            "B",
            slip(OTHER_METRIC_DECIDES, "A"),
        ),
        lettered(
            "pattern",
            "What do the four results tell you about the errors?",
            [
                wrong("A's errors vary more in size than B's."),
                right("B's errors vary more in size than A's."),
                wrong("B's predictions are too high on average."),
                wrong("One of the results must be a mistake."),
            ],
        ),
        Written(
            "why",
            "For the finance team, an error twice as large does about four times the harm. "
            "Recommend a model to them, and justify your recommendation. Say whether the other "
            "metric agrees.",
            (
                "Recommends A for its lower RMSE, because squaring reflects the harm done by "
                "large errors.",
                "Notes that MAE prefers B, so the choice depends on the metric.",
            ),
            "I recommend Model A. The harm to the finance team grows with the square of the "
            "error, which is what RMSE measures, and A has the lower RMSE on these repairs ($420 "
            "versus $590). B has the lower MAE ($260 versus $310), so it would be the better "
            "choice if every dollar of error cost the same.",
        ),
    ),
    hints=(
        "One metric treats every dollar of error the same. The other gives more weight to large "
        "errors.",
        "RMSE equals MAE when all the errors are the same size. What makes RMSE larger?",
    ),
    solution="**MAE** treats every dollar of error the same, and Model **B** has the lower "
    f"MAE.\n\nFor the pattern of errors, the answer is **b**. RMSE is {590 / 260:.2f} times MAE "
    f"for B, but only {420 / 310:.2f} times MAE for A. B's errors are smaller on average, but a "
    "few are much larger. Neither metric shows the direction of the errors.\n\nMAE fits quotes "
    "for individual jobs, but it would be a poor way to choose a model for the fleet's total "
    "budget. It rewards predicting the median, and a total depends on the mean.",
)

QUESTIONS = (
    *(pruned(make()) for make in (example3, practice3, hail_damage, branch_offices)),
    DENTAL_PLANS,
    FLEET_BUDGET,
)
