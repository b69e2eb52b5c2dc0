"""Chapter 7: the whole audit, and the scope of a conclusion."""

from dataclasses import replace

from grader.course.parts import lettered, right, table, wrong
from grader.course.parts.audits import RANKS_UNLIKE_SCORES, SEES_A_FALSE_MISMATCH, stated
from grader.course.parts.reports import UNRANKED_AS_EQUAL, two_reports
from grader.course.topics.audit.mistakes import CLAIMS_TOO_MUCH, HIDES_A_MISMATCHED_RESULT
from grader.marking import Question, Written

BOARD_PAPER = two_reports(
    id="board-paper",
    topic="audit",
    title="A report to the board",
    story="A report to the board of directors compares two models of liability claims.\n\n"
    + table(
        ["", "Model A", "Model B"],
        [
            ["Method", "Boosted trees, 60 predictors", "GLM, 12 predictors"],
            ["Tested on", "3,000 held-out claims from 2021", "3,000 held-out claims from 2022"],
            ["Evaluated against", "Ultimate cost, capped at $50,000", "Ultimate cost"],
            ["Result", "RMSE $6,200", "RMSE $14,800"],
        ],
    ).markdown
    + "\n\nAn appendix confirms that each model's predictors are available when a claim is "
    "opened, and that no imputation or scaling was needed.",
    a=replace(stated("RMSE", 6200), cases="claims from 2021", scale="capped at $50,000"),
    b=replace(stated("RMSE", 14800), cases="claims from 2022", scale="uncapped"),
    hint="Don't stop at the first problem you find. Read every row.",
    explanation="The test sets come from different years, and the cap trims the large claims that "
    "count the most in an RMSE. Either one could explain the difference, so you **cannot say** "
    "which model is better. The methods and predictors are allowed to differ.",
    then=(
        Written(
            "why",
            "The report concludes that A is more than twice as accurate as B. In three or four "
            "sentences, tell the board whether you agree, explain why, and recommend a next step.",
            (
                "Does not name a better model, and does not call the models equal.",
                "Gives both reasons: the claims are from different years, and only one target is "
                "capped.",
                "Recommends evaluating both models on the same claims and the same target.",
            ),
            "I don't agree, because these results do not show which model is better. Model A was "
            "tested on 2021 claims capped at $50,000, while Model B was tested on 2022 claims "
            "with no cap. The cap removes A's largest errors, and one year's claims may be easier "
            "to predict than the other's. Before choosing, I recommend testing both models on the "
            "same claims, using the cost that we actually need to predict.",
            points=3,
        ),
    ),
)

INCOME_FIELD = two_reports(
    id="income-field",
    topic="audit",
    title="One test file",
    story="Two models use application data to predict lapse within a year. They were given the "
    "same file of 5,000 held-out policies, in which income is missing for 26%. Nothing was "
    "imputed, scaled, or resampled. Model A, a GLM, makes no prediction when income is missing, "
    "and its predictions have an AUC of 0.79. Model B, a decision tree, makes a prediction for "
    "every policy, and its predictions have an AUC of 0.75.",
    a=replace(stated("auc", 0.79), exclusions=("policies with missing income",)),
    b=stated("auc", 0.75),
    hint="How many policies is each AUC based on?",
    explanation="A was evaluated on 3,700 policies and B on 5,000, and the policies with missing "
    "income may be the hardest to predict. You can call this a problem with either the `sample` "
    "or the `preprocessing`. Either way, you **cannot say** which model is better.",
)

PET_COVER = two_reports(
    id="pet-cover",
    topic="audit",
    title="Pet insurance",
    story="Two models use a pet's breed, age, and weight at enrollment to predict whether it will "
    "need surgery within a year, which is the positive class. There was no preprocessing, and "
    "both classified the same 2,500 held-out policies. Model A, a GLM, has an accuracy of 0.88 at "
    "a threshold of 0.50. Model B, a random forest, converts its scores into classes and has an "
    "accuracy of 0.91.",
    a=stated("accuracy", 0.88),
    b=replace(stated("accuracy", 0.91), threshold=None),
    hint="If you had each model's scores, could you reproduce both accuracies?",
    explanation="Accuracy depends on the threshold. B's might also be 0.50, or it might have been "
    "tuned on these same test policies. You **cannot say** which model is better until you ask.",
)

CROP_LOSSES = two_reports(
    id="crop-losses",
    topic="audit",
    title="Crop losses",
    story="Two models predict a farm's crop loss for the season from measurements taken at "
    "planting, which are used as recorded. Both were evaluated on the same 800 held-out farms. "
    "Model A, a GLM with 9 predictors, has an RMSE of $4,300. Model B, a boosted tree model with "
    "50 predictors, has an MSE of 16, with losses measured in thousands of dollars.",
    a=stated("RMSE", 4300),
    b=replace(stated("MSE", 16), unit="thousands of dollars"),
    hint="What would B's result be if it were expressed the same way as A's? Be careful with the "
    "order of the steps.",
    explanation=f"Take the square root first, and then change the units: √16 = {16**0.5:g} "
    f"thousand dollars, or ${16**0.5 * 1000:,.0f}, compared with $4,300 for A. **B** has the "
    "lower RMSE on these farms.",
)

JOURNAL_ARTICLE = Question(
    id="journal-article",
    topic="audit",
    title="A published result",
    story="Your model predicts readmission within 30 days, and it has an AUC of 0.73 on held-out "
    "patients from your hospital. A journal article reports an AUC of 0.70 for its own model of "
    "the same event, on held-out patients in another country. You can't get the article's model "
    "or its data.",
    parts=(
        lettered(
            "report",
            "Which sentence belongs in your report?",
            [
                wrong(
                    "Our AUC is 0.73 and theirs is 0.70, so ours is the better model, although "
                    "only by a small margin.",
                    RANKS_UNLIKE_SCORES,
                ),
                right(
                    "Our AUC is 0.73 here and theirs is 0.70 on other patients, so these results "
                    "don't rank them."
                ),
                wrong(
                    "Our AUC is 0.73 here and theirs is 0.70 on other patients, so the two are "
                    "equally good.",
                    UNRANKED_AS_EQUAL,
                ),
                wrong(
                    "Our AUC is 0.73, and theirs was measured on other patients, so we must not "
                    "mention it.",
                    HIDES_A_MISMATCHED_RESULT,
                ),
            ],
        ),
    ),
    hints=(
        "Audit the two results first. What is the verdict?",
        "Reporting a result is not the same as using it to rank the models.",
    ),
    solution="The answer is **b**. The samples differ, so the AUCs can't rank the models. You can "
    "still report each result in its own context, as long as you disclose the mismatch and don't "
    "name a winner. That doesn't mean the models are equally good.",
)

PRICING_COMMITTEE = two_reports(
    id="pricing-committee",
    topic="audit",
    title="The pricing committee",
    story="A committee is comparing two complete modeling procedures that predict an auto claim's "
    "ultimate cost on the day it is reported. A is a GLM with 7 predictors, fit to five years of "
    "claims. B is a random forest with 30 predictors, fit to three years. Each imputes missing "
    "values from its own training set. A claim goes to a senior adjuster when A predicts more "
    "than $10,000, or when B predicts more than $15,000. On the same 60 held-out claims from last "
    "June, the MAE is $1,150 for A and $1,240 for B.",
    a=replace(stated("MAE", 1150), model="GLM", threshold=10_000),
    b=replace(stated("MAE", 1240), model="random forest", threshold=15_000),
    hint="List the differences. Apart from changing the predictions, do any of them affect how "
    "the two MAEs are calculated?",
    explanation="The methods, predictors, and training data may differ, and MAE doesn't use a "
    "threshold. **A** has the lower MAE.\n\nFor the scope, the answer is **c**. A fair comparison "
    "applies only to these cases, this target, and this metric. With only 60 claims, the $90 "
    "difference may not be statistically significant. And since MAE rewards the median, a pricing "
    "committee should also look at RMSE.",
    then=(
        lettered(
            "scope",
            "What is the strongest conclusion that the committee can support?",
            [
                wrong(
                    "A will continue to have the lower MAE on next year's claims.",
                    CLAIMS_TOO_MUCH,
                ),
                wrong("A would also have the lower RMSE on these 60 claims.", CLAIMS_TOO_MUCH),
                right("A had the lower MAE for ultimate cost on these claims."),
                wrong(
                    "None, because the procedures differ in so many ways.", SEES_A_FALSE_MISMATCH
                ),
                wrong("GLMs predict claim costs better than random forests do.", CLAIMS_TOO_MUCH),
            ],
        ),
    ),
)

QUESTIONS = (BOARD_PAPER, PET_COVER, INCOME_FIELD, CROP_LOSSES, JOURNAL_ARTICLE, PRICING_COMMITTEE)
