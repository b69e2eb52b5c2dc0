"""Chapter 7: the whole audit, and the scope of a conclusion."""

from dataclasses import replace

from grader.bank.parts import lettered, right, rounded, stated, table, wrong
from grader.bank.reports import CLEAN, two_reports
from grader.marking import Question, Written

BOARD_PAPER = two_reports(
    id="board-paper",
    topic="audit",
    title="A paper for the board",
    story="A paper for the board sets out two models of liability claims.\n\n"
    + table(
        ["", "Model A", "Model B"],
        [
            ["Method", "Boosted trees, 60 predictors", "GLM, 12 predictors"],
            ["Tested on", "3,000 held-out claims from 2021", "3,000 held-out claims from 2022"],
            ["Scored against", "Ultimate cost, capped at $50,000", "Ultimate cost"],
            ["Result", "RMSE $6,200", "RMSE $14,800"],
        ],
    ).markdown
    + "\n\nAll preparation was learned from training data, every predictor is known at the time "
    "of prediction, and no test case was dropped or resampled.",
    a=replace(stated("RMSE", 6200), cases="claims from 2021", scale="capped at 50,000"),
    b=replace(stated("RMSE", 14800), cases="claims from 2022", scale="uncapped"),
    hint="Do not stop at the first thing that you find. Read every row.",
    explanation="The years differ, and the cap trims the very claims that weigh most in an RMSE. "
    "Either could explain the gap, so you **cannot say** which model is better. The methods and "
    "the predictors may differ.",
    then=(
        Written(
            "why",
            "The paper concludes that A is more than twice as accurate. In three or four "
            "sentences, tell the board whether you agree, why, and what to do next.",
            (
                "Names no winner, and does not call the models equal.",
                "Gives both reasons: different years' claims, and a cap on one target only.",
                "Asks for both models to be scored on the same claims, against one target.",
            ),
            "These results do not show which model is better. A was tested on 2021 claims capped "
            "at $50,000, and B on uncapped 2022 claims; the cap removes the largest errors, and "
            "the years may differ in difficulty. Both models should be scored on the same held-out "
            "claims, against the cost that we need to predict, before one is chosen.",
            points=3,
        ),
    ),
)

INCOME_FIELD = two_reports(
    id="income-field",
    topic="audit",
    title="One test file",
    story="Two models predict lapse within a year, and were given the same file of 5,000 held-out "
    "policies. Income is missing for 26% of them. Model A, a GLM, makes no prediction where income "
    "is missing, and has an AUC of 0.79 on its predictions. Model B, a tree, predicts for every "
    "policy, and has an AUC of 0.75 on its predictions. Nothing was imputed, scaled or resampled, "
    "and every predictor is known at the time of prediction.",
    a=replace(stated("auc", 0.79), exclusions=("policies with no income",)),
    b=stated("auc", 0.75),
    hint="How many policies stand behind each AUC?",
    explanation="A was scored on 3,700 policies and B on 5,000, and those with no income may be "
    "the hard ones. You may call this `sample` or `preprocessing`. Either way, you **cannot say** "
    "which model is better.",
)

PET_COVER = two_reports(
    id="pet-cover",
    topic="audit",
    title="Pet insurance",
    story="Two models predict whether a pet will need surgery within a year, the positive class. "
    "Both were scored on the same 2,500 held-out policies. Model A, a GLM, has an accuracy of 0.88 "
    "at a threshold of 0.50. Model B, a random forest, turns its scores into classes and has an "
    f"accuracy of 0.91. {CLEAN}",
    a=stated("accuracy", 0.88),
    b=replace(stated("accuracy", 0.91), threshold=None),
    hint="Given each model's scores, could you reproduce both accuracies?",
    explanation="Accuracy depends on the threshold. B's may be 0.50 too, or it may have been tuned "
    "on these very policies. You **cannot say** which model is better: ask.",
)

CROP_LOSSES = two_reports(
    id="crop-losses",
    topic="audit",
    title="Crop losses",
    story="Two models predict a farm's crop loss for the season, and were scored on the same 800 "
    "held-out farms. Model A, a GLM with 9 predictors, has an RMSE of $4,300. Model B, boosted "
    "trees with 50 predictors, has an MSE of 16, with the losses measured in thousands of dollars. "
    f"{CLEAN}",
    a=stated("RMSE", 4300),
    b=replace(stated("MSE", 16), unit="thousands of dollars"),
    hint="What would B's result be, if it were expressed as A's is? Mind the order of the steps.",
    explanation=f"Take the root first, and then change the unit: √16 = {rounded(16**0.5)} thousand "
    f"dollars, or ${16**0.5 * 1000:,.0f}, against $4,300 for A. **B** has the lower RMSE on these "
    "farms.",
)

JOURNAL_ARTICLE = Question(
    id="journal-article",
    topic="audit",
    title="A published figure",
    story="Your model of readmission within 30 days has an AUC of 0.73 on your hospital's held-out "
    "patients. A journal article reports 0.70 for its own model of the same event, on held-out "
    "patients in another country. You cannot get its model or its data.",
    parts=(
        lettered(
            "report",
            "Which sentence belongs in your report?",
            [
                wrong(
                    "Ours scores 0.73 and theirs 0.70, so ours is the better model, if only by a "
                    "small margin.",
                    "ranks-unlike-scores",
                ),
                right(
                    "Ours scores 0.73 here and theirs 0.70 on other patients, so the figures do "
                    "not rank them."
                ),
                wrong(
                    "Ours scores 0.73 here and theirs 0.70 on other patients, so the two are "
                    "equally good.",
                    "unranked-as-equal",
                ),
                wrong(
                    "Ours scores 0.73; theirs was tested on other patients, so its figure must "
                    "not be quoted.",
                    "hides-a-mismatched-result",
                ),
            ],
        ),
    ),
    hints=(
        "Audit the two figures first. What is the verdict?",
        "Quoting a figure is one thing, and ranking by it is another.",
    ),
    solution="**b**. The samples differ, so the AUCs cannot be ranked. Each may still be reported "
    "in its own setting, with the mismatch disclosed and no winner named. That is not to say that "
    "the models are equally good.",
)

PRICING_COMMITTEE = two_reports(
    id="pricing-committee",
    topic="audit",
    title="The pricing committee",
    story="A committee is comparing two whole procedures for predicting a motor claim's ultimate "
    "cost. A is a GLM with 7 predictors, fitted on five years of claims. B is a random forest with "
    "30 predictors, fitted on three years. A claim is sent to a senior handler when A predicts "
    "over $10,000, or when B predicts over $15,000. On the same 60 held-out claims from last June, "
    f"the MAE of the predicted costs is $1,150 for A and $1,240 for B. {CLEAN}",
    a=replace(stated("MAE", 1150), model="GLM", threshold=10_000),
    b=replace(stated("MAE", 1240), model="random forest", threshold=15_000),
    hint="List the differences. Which of them enter the calculation of the two MAEs, other than "
    "through the predictions?",
    explanation="The methods, predictors and training data may differ, and MAE uses no threshold. "
    "**A** has the lower MAE.\n\n`scope`: **c**. A fair comparison speaks for these cases, this "
    "target and this metric. With only 60 claims, the gap of $90 may not last.",
    then=(
        lettered(
            "scope",
            "Which is the most that the committee can conclude?",
            [
                wrong(
                    "A will go on having the lower MAE on next year's claims.", "claims-too-much"
                ),
                wrong("A would have the lower RMSE too, on these 60 claims.", "claims-too-much"),
                right("A had the lower MAE for ultimate cost on these claims."),
                wrong(
                    "Nothing, since the procedures differ in so many ways.", "sees-a-false-mismatch"
                ),
                wrong("GLMs predict claim costs better than random forests do.", "claims-too-much"),
            ],
        ),
    ),
)

QUESTIONS = (BOARD_PAPER, PET_COVER, INCOME_FIELD, CROP_LOSSES, JOURNAL_ARTICLE, PRICING_COMMITTEE)
