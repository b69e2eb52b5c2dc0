"""Chapter 1: the five things that must match, and the four verdicts."""

from dataclasses import replace

from grader.course.parts import lettered_set, right, rounded, wrong
from grader.course.parts.audits import SEES_A_FALSE_MISMATCH, stated
from grader.course.parts.reports import two_reports
from grader.marking import Question, Written

SIX_DIFFERENCES = Question(
    id="six-differences",
    topic="match",
    title="Six differences",
    story="Two models predict claim costs. Each comes with an RMSE, which measures how far off "
    "its predictions are. Consider each difference below separately, and assume that everything "
    "else matches and was done correctly.",
    parts=(
        lettered_set(
            "obstacles",
            "Which differences would prevent you from ranking the models by RMSE?",
            [
                wrong("A is a GLM, and B is a boosted tree.", SEES_A_FALSE_MISMATCH),
                right("A was tested on auto claims, and B on homeowners claims."),
                right(
                    "Unusual values in the test set were corrected by hand for A, but not for B."
                ),
                wrong(
                    "A uses 6 predictors, and B uses 40, all known when the claim is reported.",
                    SEES_A_FALSE_MISMATCH,
                ),
                right("A is evaluated on first-year payments, and B on the final cost."),
                wrong(
                    "A was fit by maximum likelihood, and B with regularization.",
                    SEES_A_FALSE_MISMATCH,
                ),
            ],
        ),
    ),
    hints=(
        "Some of these describe the models. Others describe how the models were tested.",
        "If the models couldn't differ at all, there would be nothing to compare.",
    ),
    solution="The answer is **b, c, e**, because each of these changes the test. Option b changes "
    "the `sample`, c changes the `preprocessing` of the test set, and e changes the `target`.\n\n"
    "The algorithm (a), the predictors (d), and the fitting method (f) are what you are "
    "comparing, so they may differ.",
)

LAPSE_MEMO = two_reports(
    id="lapse-memo",
    topic="match",
    title="A memo on lapses",
    story="Model A is a GLM with 8 predictors, and Model B is a random forest with 35. Both "
    "predict whether a policy will lapse within a year, using answers from the application just "
    "as they were recorded. Both were evaluated on all 5,000 policies in the same test set. A has "
    "an AUC of 0.74, and B has an AUC of 0.78.",
    a=replace(stated("auc", 0.74), model="GLM with 8 predictors"),
    b=replace(stated("auc", 0.78), model="random forest with 35 predictors"),
    hint="Is the difference in the models, or in how they were tested?",
    explanation="The test set, target variable, preprocessing, and metric all match, and AUC "
    "doesn't use a threshold. The algorithm and the predictors differ, but those are what you are "
    "comparing. **B** has the higher AUC on these policies.",
    then=(
        Written(
            "why",
            "Your assistant says that it isn't fair to compare a model with 35 predictors to one "
            "with 8. In two sentences, explain whether you agree. Refer to what does and does "
            "not match.",
            (
                "Explains that the algorithm and predictors may differ, because they are being "
                "compared.",
                "Identifies what does match: the test set, the target variable, and the metric.",
            ),
            "I disagree, because the predictors and the algorithm are part of each model, and "
            "they are exactly what we are comparing. The comparison is fair because both models "
            "were evaluated on the same test set, with the same target variable and the same "
            "metric.",
        ),
    ),
)

SEVERITY_SLIDE = two_reports(
    id="severity-slide",
    topic="match",
    title="A slide on claim sizes",
    story="Two models use details from the first report of a claim to predict its final cost in "
    "dollars. The data needed no preprocessing, and both models were evaluated on the same 2,000 "
    "held-out claims. A slide shows a mean absolute error (MAE) of $900 for Model A and a root "
    "mean squared error (RMSE) of $1,200 for Model B.",
    a=stated("MAE", 900),
    b=stated("RMSE", 1200),
    hint="Both results are in dollars. Are they calculated from the errors in the same way?",
    explanation="A model's RMSE is never less than its own MAE, and it is often much larger. A "
    "single model could produce both of these results, and no formula converts one into the "
    "other. You **cannot say** which model is better until both are evaluated with the same "
    "metric.",
)

VENDOR_NOTES = two_reports(
    id="vendor-notes",
    topic="match",
    title="Notes from two vendors",
    story="Two vendors each send you a note about a model that predicts hospital readmission "
    "within 30 days, using only what is known at discharge. Model A has an AUC of 0.81 on "
    "held-out patients, and Model B has an AUC of 0.77 on held-out patients. Each vendor has its "
    "own data as well as the national benchmark file. Both vendors confirm that they based all "
    "preprocessing on their training data and left their test records untouched.",
    a=replace(stated("auc", 0.81), cases=None),
    b=replace(stated("auc", 0.77), cases=None),
    hint="From the notes alone, can you tell which patients were in each test set?",
    explanation="The vendors may both have used the national benchmark, or each may have used its "
    "own patients. The notes don't tell you, so you **cannot say** which model is better until "
    "you ask.",
)

TRIAGE_TOOLS = two_reports(
    id="triage-tools",
    topic="match",
    title="Two triage tools",
    story="Two models predict whether a claim will go to court within two years, which is the "
    "positive class. Both work directly from the unedited intake form and use a threshold of "
    "0.50. Both classified the same 1,500 held-out claims. Model A has an accuracy of 0.85. Model "
    "B has a misclassification rate (error rate) of 0.12.",
    a=stated("accuracy", 0.85),
    b=stated("error rate", 0.12),
    hint="Every claim is classified either correctly or incorrectly. What does that tell you "
    "about B's accuracy?",
    explanation=f"B's accuracy is 1 − 0.12 = {rounded(1 - 0.12)}, compared with {rounded(0.85)} "
    "for A. Neither model has to be tested again, because simple arithmetic makes the results "
    "comparable. **B** is more accurate on these claims.",
)

SPRING_REVIEW = two_reports(
    id="spring-review",
    topic="match",
    title="The spring review",
    story="Two models use standard rating variables, with no preprocessing, to predict whether a "
    "driver will file a claim within a year. Both were fit to the same 8,000 policies, and "
    "another 2,000 were held out. Model A, a deep decision tree, has an AUC of 0.99 on the 8,000. "
    "Model B, a GLM, has an AUC of 0.78 on the 2,000.",
    a=replace(stated("auc", 0.99), cases="the 8,000 training policies", split="training"),
    b=replace(stated("auc", 0.78), cases="the 2,000 held-out policies"),
    hint="Had either model already seen the policies that it was evaluated on?",
    explanation="A deep tree can memorize its training set. This is overfitting, and it means "
    "that 0.99 says little about new policies. That doesn't make B the winner, because A could "
    "come in above or below 0.78 on the test set. You **cannot say** which is better until A is "
    "evaluated there.",
    # A student may fairly call a score on training data leakage.
    tolerate=("preprocessing",),
)

QUESTIONS = (SIX_DIFFERENCES, LAPSE_MEMO, SEVERITY_SLIDE, VENDOR_NOTES, TRIAGE_TOOLS, SPRING_REVIEW)
