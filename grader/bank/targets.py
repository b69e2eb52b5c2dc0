"""Chapter 4: targets, horizons and units, and why errors are compared case by case."""

from dataclasses import replace

from grader.bank.parts import (
    Estimates,
    PairedErrors,
    added,
    audit_working,
    case_table,
    from_errors,
    lettered,
    lower,
    mismatches,
    num,
    paragraphs,
    pruned,
    right,
    rounded,
    series,
    stated,
    verdict,
    wrong,
)
from grader.bank.reports import CLEAN, FIVE_DIMENSIONS, two_reports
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
        story="A reserving team reports an RMSE of 1.4 thousand dollars for Model A, scored on "
        "payments within 90 days, and 1.6 thousand dollars for Model B, scored on ultimate cost. "
        f"{CLEAN}\n\nLater, both models are set to predict the ultimate cost of four benchmark "
        "claims, in thousands of dollars.",
        tables=(case_table(dict(rows), "Claim"),),
        task="Judge the reported RMSEs first. Then score each model on the benchmark.",
        parts=(
            verdict(first, second, "Can the models be ranked on the RMSEs of 1.4 and 1.6?"),
            mismatches(first, second, "Which dimensions stand in the way of ranking those RMSEs?"),
            a.mse(),
            a.rmse(),
            b.mse(),
            b.rmse(),
            lower("lower_rmse", "Which has the lower RMSE on the benchmark?", a.rmse(), b.rmse()),
        ),
        hints=(
            "Is one of the two quantities easier to predict than the other?",
            "For each claim, take predicted − observed, and square it.",
            "MSE is the mean of the four squares. RMSE is the square root of the MSE.",
        ),
        solution=paragraphs(
            audit_working(first, second),
            *(each.working("mse", "rmse", "dollars") for each in (a, b)),
            "**B** is better for ultimate cost on these four claims, and no more can be said.",
        ),
    )


def claim_by_claim() -> Question:
    errors = {"A": (1, -2, 10, 3, 0), "B": (2, -4, -10, 1, 3)}
    paired = PairedErrors(errors["A"], errors["B"])
    gaps = paired.differences(2)
    total, n = sum(gaps), len(gaps)
    mse_a, mse_b = (from_errors(each).mse().value for each in errors.values())
    gap, better = paired.in_mse(
        "The mean of the five differences", ("divides-by-n-minus-1", total / (n - 1))
    )
    return Question(
        id="claim-by-claim",
        topic="targets",
        title="Claim by claim",
        story="Two models predict the number of days needed to settle the same five claims. These "
        "are their errors, predicted − actual.",
        tables=(case_table({f"Model {name}": row for name, row in errors.items()}, "Claim"),),
        task="For each claim, work out the difference: A's squared error less B's squared error.",
        parts=(
            gap,
            better,
            lettered(
                "hard_case",
                "Suppose that both models had missed claim 3 by 50 days. What would change?",
                [
                    wrong("Both MSEs would rise, and the gap between them would widen."),
                    wrong("Both MSEs would rise, and the other model would come out ahead."),
                    wrong("Neither MSE would move, since the two misses cancel."),
                    right("Both MSEs would rise, and the gap between them would stay."),
                ],
            ),
        ),
        hints=(
            "Square first, then subtract. For claim 1 the difference is 1² − 2².",
            "The mean of the differences is MSE(A) − MSE(B). What does its sign tell you?",
            "What does claim 3 add to the differences now? What would it add then?",
        ),
        solution=paragraphs(
            f"The differences are {series(gaps)}. Their mean is ({added(gaps)}) / {n} = "
            f"**{rounded(total / n)}**. Check: MSE(A) − MSE(B) = {num(mse_a)} − {num(mse_b)}.",
            f"It is negative, so **{better.key}** has the lower MSE, and so the lower RMSE.",
            "**d**: a claim that both models miss by the same amount adds as much to one MSE as to "
            "the other. Its difference is 0, so it counts against neither.",
        ),
    )


def practice5() -> Question:
    a = replace(stated("RMSE"), horizon="paid within 30 days")
    b = replace(stated("RMSE"), horizon="lifetime cost")
    return Question(
        id="practice5",
        topic="targets",
        title="Practice 5: two cost models",
        story="Two models are scored by RMSE, in dollars, on the same held-out records. Model A "
        "predicts the amount paid within 30 days, and Model B the lifetime cost. Each is scored "
        f"against what it predicts. {CLEAN}",
        parts=(
            verdict(a, b, "Could their RMSEs rank the two models?"),
            mismatches(
                a, b, "Which dimensions have still to be settled before RMSE can rank them?"
            ),
        ),
        hints=(FIVE_DIMENSIONS, "For one record, are the two models aiming at the same number?"),
        solution=paragraphs(
            audit_working(a, b),
            "Settle a common target and horizon, keeping the units consistent and the cases the "
            "same. Sharing the records is not enough: lifetime cost is usually larger and more "
            "spread out than 30 days' payments, so even a good model of it has larger errors.",
        ),
    )


MARINE_CARGO = two_reports(
    id="marine-cargo",
    topic="targets",
    title="Marine cargo",
    story="Two models predict the ultimate cost of cargo claims, and were scored on the same 900 "
    "held-out claims. Model A has an RMSE of 2,150, in dollars. Model B has an RMSE of 2.4, in "
    f"thousands of dollars. {CLEAN}",
    a=stated("RMSE", 2150),
    b=replace(stated("RMSE", 2.4), unit="thousands of dollars"),
    hint="Could you put the two figures on one footing with nothing but a calculator?",
    explanation=f"B's RMSE is 2.4 × 1,000 = ${2.4 * 1000:,.0f}, against $2,150 for A. The cases "
    "and the target match, so the conversion is all that is needed. **A** has the lower RMSE.",
)

HOUSE_FIRES = two_reports(
    id="house-fires",
    topic="targets",
    title="House fires",
    story="Two models of the ultimate cost of a house fire were scored on the same 700 held-out "
    "claims. Model A predicts the log of the cost, and its RMSE against the logs of the actual "
    "costs is 0.48. Model B predicts the cost in dollars, and its RMSE against the actual costs is "
    f"2,500. You have the two figures, and not the predictions. {CLEAN}",
    a=replace(stated("RMSE", 0.48), scale="log"),
    b=stated("RMSE", 2500),
    hint="An error of 0.48 in logs is a factor of about 1.6. How many dollars is that on a small "
    "claim, and on a large one?",
    explanation="An error in logs is a ratio, worth more dollars on a large claim than on a small "
    "one. So no arithmetic turns 0.48 into an RMSE in dollars, and you **cannot say** which model "
    "is better. Each of A's predictions must be turned back into dollars, and scored again.",
    then=(
        Written(
            "why",
            "A colleague suggests comparing exp(0.48) with 2,500. Say whether that works, and what "
            "you would do.",
            (
                "Says that it does not: an error in logs is a ratio, not a number of dollars.",
                "Turns each prediction back into dollars, and scores both models on that scale.",
            ),
            "It does not work: exp(0.48), about 1.6, is a typical ratio of prediction to cost, and "
            "not an amount of money. I would turn each of A's predictions back into dollars, and "
            "compute both RMSEs in dollars on the same claims.",
        ),
    ),
)

BURST_PIPES = two_reports(
    id="burst-pipes",
    topic="targets",
    title="Burst pipes",
    story="Two models of the ultimate cost of a burst pipe were scored on the same 1,200 held-out "
    "claims. Model A was fitted to the log of the cost, and its predictions were turned back into "
    "dollars. Model B was fitted to the cost itself. Against the actual costs in dollars, the RMSE "
    f"is 3,400 for A and 3,100 for B. {CLEAN}",
    a=replace(stated("RMSE", 3400), model="fitted to logs"),
    b=replace(stated("RMSE", 3100), model="fitted to dollars"),
    hint="Keep apart how a model was fitted and how it was scored.",
    explanation="Fitting to logs is part of Model A's method, and methods may differ. Both were "
    "scored against the same dollar amounts. **B** has the lower RMSE on these claims.",
)

QUESTIONS = (
    pruned(example2()),
    claim_by_claim(),
    MARINE_CARGO,
    HOUSE_FIRES,
    BURST_PIPES,
    practice5(),
)
