"""Chapter 5: MAE against RMSE."""

from grader.bank.parts import (
    Estimates,
    Pooled,
    case_table,
    from_errors,
    lettered,
    mae_against_rmse,
    paragraphs,
    pruned,
    right,
    rounded,
    slip,
    stated,
    table,
    which_model,
    wrong,
)
from grader.bank.reports import CLEAN, two_reports
from grader.marking import Choice, Option, Question, Written

HINTS = (
    "MAE: drop the sign of each error, then take the mean.",
    "RMSE: square each error, take the mean, then take the square root.",
    "Lower is better for both. Judge each metric on its own values.",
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
            "MAE prefers **A**, and RMSE prefers **B**: squaring gives A's one large miss more "
            "weight. Neither is “more accurate” until the metric is named.",
        ),
    )


def practice3() -> Question:
    a, b = from_errors((0, 0, 0, 5), model="A"), from_errors((2, 2, 2, 2), model="B")
    return Question(
        id="practice3",
        topic="errors",
        title="Practice 3: four common cases",
        story="On four common cases, Model A's errors are 0, 0, 0, 5 and Model B's are 2, 2, 2, 2.",
        parts=mae_against_rmse(a, b),
        hints=HINTS,
        solution=paragraphs(
            *(each.working("mae", "mse", "rmse") for each in (a, b)),
            "MAE picks **A**, and RMSE picks **B**.",
        ),
    )


def hail_damage() -> Question:
    model = Estimates((10, 20, 30, 40, 50), (12, 19, 34, 33, 42), 1000)
    return Question(
        id="hail-damage",
        topic="errors",
        title="Hail damage",
        story="A model predicts the cost of five roofs damaged by hail, in thousands of dollars.",
        tables=(case_table({"Observed": model.actual, "Predicted": model.predicted}, "Roof"),),
        parts=(model.mae(), model.mse(), model.rmse(), model.rmse_in_dollars()),
        hints=(*HINTS[:2], "Convert to dollars last, and from the RMSE before it is rounded."),
        solution=model.working("mae", "mse", "rmse", "dollars"),
    )


def branch_offices() -> Question:
    pooled = Pooled((10, 30), (2, 6))
    return Question(
        id="branch-offices",
        topic="errors",
        title="Two branch offices",
        story="One model predicts the days needed to settle a claim. Its RMSE is 2 on one "
        "branch's 10 claims, and 6 on another branch's 30 claims. Head office wants one figure "
        "for all 40.",
        parts=(pooled.mse(), pooled.rmse()),
        hints=(
            "Work backwards from each RMSE to that branch's sum of squared errors.",
            "Add the two sums, and carry on as for any 40 claims.",
        ),
        solution=pooled.working(),
    )


DENTAL_PLANS = two_reports(
    id="dental-plans",
    topic="errors",
    title="Dental plans",
    story="Two models predict next year's dental cost, in hundreds of dollars, for the same 3,000 "
    f"held-out members. Model A has an MSE of 6.5. Model B has an RMSE of 2.8. {CLEAN}",
    a=stated("MSE", 6.5),
    b=stated("RMSE", 2.8),
    hint="If you know a model's MSE, do you need its errors to find its RMSE?",
    explanation=f"A's RMSE is √6.5 = {rounded(6.5**0.5)}, against 2.8 for B, so **A** is better by "
    "this measure. MSE and RMSE convert into each other; MAE and RMSE do not.",
    # An MSE is in squared units, and units belong to the target.
    tolerate=("target",),
)

FLEET_BUDGET = Question(
    id="fleet-budget",
    topic="errors",
    title="A fleet's repair budget",
    story="Two models predict repair costs for a fleet of vans, and were tested like for like on "
    "the same 2,000 repairs. For the workshop, every dollar of error costs the same, whether it "
    "comes in a small miss or a large one.",
    tables=(
        table(["", "MAE", "RMSE"], [["Model A", "$310", "$420"], ["Model B", "$260", "$590"]]),
    ),
    parts=(
        Choice(
            "metric",
            "Which metric suits the workshop?",
            (
                Option("MAE", aliases=("mean absolute error",)),
                Option("RMSE", aliases=("root mean squared error", "root mean square error")),
            ),
            ("MAE",),
            (slip("metric-misfits-the-cost", "RMSE"),),
        ),
        which_model(
            "model", "Which model suits the workshop?", "B", slip("other-metric-decides", "A")
        ),
        lettered(
            "pattern",
            "What do the four figures tell you about the errors?",
            [
                wrong("A's errors vary more in size than B's."),
                right("B's errors vary more in size than A's."),
                wrong("B's predictions are too high on average."),
                wrong("One of the figures must be a mistake."),
            ],
        ),
        Written(
            "why",
            "For the finance team, a miss twice as large does about four times the harm. Recommend "
            "a model to them, and justify it.",
            (
                "Recommends A on its lower RMSE, since squaring matches the harm of large misses.",
                "Discloses that MAE prefers B, so that the choice rests on the metric.",
            ),
            "I recommend Model A. The harm grows with the square of the miss, which is what RMSE "
            "measures, and A's is lower on these repairs ($420 against $590). B has the lower MAE "
            "($260 against $310), so it would be my choice if every dollar of error cost the same.",
        ),
    ),
    hints=(
        "One metric counts every dollar of error alike. The other gives large errors more weight.",
        "RMSE equals MAE when all the errors are the same size. What pulls the two apart?",
    ),
    solution="**MAE** counts every dollar of error alike, and Model **B** has the lower MAE.\n\n"
    f"`pattern`: **b**. RMSE is {rounded(590 / 260)} times MAE for B, but only "
    f"{rounded(420 / 310)} times for A. B misses by less on average, and now and then by much "
    "more. Neither metric shows the direction of the errors.",
)

QUESTIONS = (
    *(pruned(make()) for make in (example3, practice3, hail_damage, branch_offices)),
    DENTAL_PLANS,
    FLEET_BUDGET,
)
