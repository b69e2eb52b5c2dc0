"""Chapter 1: the five things that must match, and the four verdicts."""

from dataclasses import replace

from grader.bank.parts import lettered_set, right, rounded, stated, wrong
from grader.bank.reports import CLEAN, two_reports
from grader.marking import Question, Written

SIX_DIFFERENCES = Question(
    id="six-differences",
    topic="match",
    title="Six differences",
    story="Two models of claim cost each come with an RMSE, a measure of how far the predictions "
    "miss. Take each difference below alone, with everything else the same and properly done.",
    parts=(
        lettered_set(
            "obstacles",
            "Which differences would stop you from ranking the models by their RMSEs?",
            [
                wrong("A is a GLM, and B is a boosted tree.", "sees-a-false-mismatch"),
                right("A was tested on motor claims, and B on home claims."),
                right("Odd values in the test claims were corrected by hand for A, but not for B."),
                wrong(
                    "A uses 6 predictors, and B uses 40, all known when the claim is reported.",
                    "sees-a-false-mismatch",
                ),
                right("A is scored on the first year's payments, and B on the final cost."),
                wrong(
                    "A was fitted by maximum likelihood, and B with a penalty.",
                    "sees-a-false-mismatch",
                ),
            ],
        ),
    ),
    hints=(
        "Some of these describe the candidates. Others describe the test that they were given.",
        "If the candidates were not allowed to differ, there would be nothing to compare.",
    ),
    solution="**b, c, e** change the test: b the `sample`, c the `preprocessing` of the test "
    "claims, and e the `target`.\n\nThe algorithm (a), the predictors (d) and the fitting method "
    "(f) are what you are comparing, so they may differ.",
)

LAPSE_MEMO = two_reports(
    id="lapse-memo",
    topic="match",
    title="A memo on lapses",
    story="Model A is a GLM with 8 predictors, and Model B a random forest with 35. Both predict "
    "lapse within a year, and both were scored on the same 5,000 held-out policies. A has an AUC "
    f"of 0.74, and B of 0.78. {CLEAN}",
    a=replace(stated("auc", 0.74), model="GLM with 8 predictors"),
    b=replace(stated("auc", 0.78), model="random forest with 35 predictors"),
    hint="Does the difference lie in the candidates, or in the test that they were given?",
    explanation="The cases, the target, the preparation and the metric match, and AUC uses no "
    "threshold. The algorithm and the predictors differ, but they are what is being compared. "
    "**B** has the higher AUC on these policies.",
    then=(
        Written(
            "why",
            "A colleague says that a model with 35 predictors cannot fairly be set against one "
            "with 8. Do you agree? Reply in two sentences.",
            (
                "Says that the algorithm and predictors may differ: they are what is compared.",
                "Points to what does match: the held-out cases, the target and the metric.",
            ),
            "The predictors and the algorithm are part of each candidate, so they may differ: that "
            "is what we are comparing. The test is fair because both were scored on the same "
            "held-out policies, for the same target, by the same metric.",
        ),
    ),
)

SEVERITY_SLIDE = two_reports(
    id="severity-slide",
    topic="match",
    title="A slide on claim sizes",
    story="Two models predict the final cost of a claim in dollars, and were scored on the same "
    "2,000 held-out claims. A slide gives Model A a mean absolute error (MAE) of $900, and Model "
    f"B a root mean squared error (RMSE) of $1,200. {CLEAN}",
    a=stated("MAE", 900),
    b=stated("RMSE", 1200),
    hint="Both figures are in dollars. Are they worked out from the errors in the same way?",
    explanation="A model's RMSE is never below its own MAE, and is often far above it. So one "
    "model could give both of these figures, and no arithmetic turns one into the other. You "
    "**cannot say** which model is better until both are scored by one metric.",
)

VENDOR_NOTES = two_reports(
    id="vendor-notes",
    topic="match",
    title="Notes from two vendors",
    story="Two vendors each send a note on a model that predicts readmission to hospital within 30 "
    "days. Model A has an AUC of 0.81 on held-out patients, and Model B an AUC of 0.77 on held-out "
    "patients. Each vendor has data of its own, and also the national benchmark file. Both notes "
    f"add: “{CLEAN}”",
    a=replace(stated("auc", 0.81), cases=None),
    b=replace(stated("auc", 0.77), cases=None),
    hint="Could you tell, from the notes alone, who was in each test?",
    explanation="The vendors may both have used the national benchmark, or each its own "
    "patients. The notes do not say, so you **cannot say** which model is better. Assume neither a "
    "match nor a mismatch: ask.",
)

TRIAGE_TOOLS = two_reports(
    id="triage-tools",
    topic="match",
    title="Two triage tools",
    story="Two models predict whether a claim will go to court within two years. Both were scored "
    "on the same 1,500 held-out claims, at a threshold of 0.50, with going to court as the "
    f"positive class. Model A has an accuracy of 0.85. Model B has an error rate of 0.12. {CLEAN}",
    a=stated("accuracy", 0.85),
    b=stated("error rate", 0.12),
    hint="Every claim is classed either rightly or wrongly. What does that tell you about B?",
    explanation=f"B's accuracy is 1 − 0.12 = {rounded(1 - 0.12)}, against {rounded(0.85)} for A. "
    "Nothing had to be scored again: arithmetic on the reported figure was enough. **B** is the "
    "more accurate on these claims.",
)

SPRING_REVIEW = two_reports(
    id="spring-review",
    topic="match",
    title="The spring review",
    story="Two models predict whether a driver will claim within a year. Both were fitted on the "
    "same 8,000 policies, and 2,000 more were held out. Model A, a deep tree, has an AUC of 0.99 "
    f"on the 8,000. Model B, a GLM, has an AUC of 0.78 on the 2,000. {CLEAN}",
    a=replace(stated("auc", 0.99), cases="the 8,000 training policies", split="training"),
    b=replace(stated("auc", 0.78), cases="the 2,000 held-out policies"),
    hint="Had either model seen its test cases before?",
    explanation="A deep tree can memorise its training policies, so 0.99 says little about new "
    "ones. That does not make B the winner: A may score above or below 0.78 on the 2,000. You "
    "**cannot say** until it is tried there.",
    # A student may fairly call a score on training data leakage.
    tolerate=("preprocessing",),
)

QUESTIONS = (SIX_DIFFERENCES, LAPSE_MEMO, SEVERITY_SLIDE, VENDOR_NOTES, TRIAGE_TOOLS, SPRING_REVIEW)
