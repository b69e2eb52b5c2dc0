"""Chapter 3: the decision rule, and what accuracy hides when events are rare."""

from dataclasses import replace

from grader import metrics
from grader.course.parts import case_table, change, lettered, paragraphs, pruned, right, wrong
from grader.course.parts.audits import stated
from grader.course.parts.classes import from_counts, from_scores
from grader.course.parts.mistakes import AUC_DEPENDS_ON_THRESHOLD, STRICTER_MEANS_MORE_SENSITIVE
from grader.course.parts.reports import two_reports
from grader.course.topics.thresholds.mistakes import MISSES_AS_FALSE_ALARMS
from grader.marking import Question, Written


def ten_scores() -> Question:
    scores = (0.9, 0.8, 0.7, 0.6, 0.5, 0.4, 0.4, 0.3, 0.2, 0.1)
    fraud = (1, 1, 0, 0, 1, 1, 0, 0, 0, 0)
    usual = from_scores(fraud, scores, 0.5)
    strict = from_scores(fraud, scores, 0.85, label="at 0.85")
    silent = from_scores(fraud, scores, 0.95, model="top", label="at 0.95")
    before, after = (each.value("sensitivity") or 0 for each in (usual, strict))
    auc = metrics.auc(fraud, scores) or 0
    moved = "If the threshold is raised from 0.50 to 0.85, what happens to"
    return Question(
        id="ten-scores",
        topic="thresholds",
        title="Ten claims",
        story="A model gives each of ten claims a score. A claim is flagged when its score is "
        "**at or above** the threshold (cutoff). In the table, 1 means fraud, which is the "
        "positive class.",
        tables=(case_table({"Score": scores, "Fraud": fraud}, "Claim"),),
        task="Use a threshold of 0.50 unless another one is given. If a rate is 0/0, answer "
        "`undefined`.",
        parts=(
            *usual.counts(),
            usual.rate("sensitivity"),
            usual.rate("precision"),
            change("found", f"{moved} sensitivity?", before, after, STRICTER_MEANS_MORE_SENSITIVE),
            change("auc", f"{moved} AUC?", auc, auc, AUC_DEPENDS_ON_THRESHOLD),
            silent.rate("precision"),
        ),
        hints=(
            "Draw a line after the last claim that is flagged. Be careful with claim 5.",
            "Move the line for each new threshold. Which claims are still flagged? Has the order "
            "of the claims changed?",
        ),
        solution=paragraphs(
            "At 0.50, claims 1 through 5 are flagged.",
            usual.working("sensitivity", "precision"),
            "At 0.85, only claim 1 is flagged, so sensitivity **falls**. "
            f"{strict.rate_working('sensitivity')}. The order of the scores stays the same, so "
            "AUC is **unchanged**.",
            f"At 0.95, nothing is flagged. {silent.rate_working('precision')}.",
        ),
    )


def renewal_view() -> Question:
    lapse = from_counts(tp=20, fn=30, fp=45, tn=405, model="lapse", label="with lapse as positive")
    renewal = from_counts(
        tp=405, fn=45, fp=30, tn=20, model="renewal", label="with renewal as positive"
    )
    before, after = (each.value("accuracy") or 0 for each in (lapse, renewal))
    prompt = "What happens to accuracy when the positive class changes from lapse to renewal?"
    return Question(
        id="renewal-view",
        topic="thresholds",
        title="One table, two teams",
        story="Two teams report on the same model and the same 500 policies. The retention team "
        "treats lapse as the positive class, and the finance team treats renewal as the positive "
        "class.",
        tables=(lapse.table("predicted", "events last", ("lapse", "renewal")),),
        parts=(
            lapse.rate("sensitivity"),
            renewal.rate("sensitivity"),
            change("accuracy", prompt, before, after),
        ),
        hints=(
            "Sensitivity divides by the actual positives. In this table, are those in a row or in "
            "a column?",
            "Does switching the positive class turn any correct prediction into an incorrect one?",
        ),
        solution=paragraphs(
            lapse.working("sensitivity", "accuracy"),
            renewal.working("sensitivity", "accuracy"),
            "Accuracy is **unchanged**, but one team's sensitivity is the other team's "
            "specificity. You can't compare two sensitivities that use different positive classes.",
        ),
    )


def practice2() -> Question:
    never = from_counts(tp=0, fn=50, fp=0, tn=950)
    return Question(
        id="practice2",
        topic="thresholds",
        title="Practice 2: a thousand accounts",
        story="Of 1,000 accounts, 50 have the event, which is the positive class. A classifier "
        "predicts “no event” for every account.",
        parts=(
            never.rate("accuracy"),
            never.rate("sensitivity"),
            lettered(
                "hides",
                "Which problem does this classifier have?",
                [
                    right("False negatives"),
                    wrong("False positives", MISSES_AS_FALSE_ALARMS),
                    wrong("Overfitting"),
                    wrong("More errors than correct predictions"),
                ],
            ),
            Written(
                "why",
                "Explain why accuracy is not enough to judge this classifier.",
                (
                    "Explains that the accuracy is high only because the event is rare.",
                    "States that no event is caught, which sensitivity shows and accuracy hides.",
                ),
                "The classes are unbalanced: only 5% of the accounts have the event, so always "
                "predicting no event is correct 95% of the time. But the classifier catches none "
                "of the 50 events, which makes it useless for finding them. Its sensitivity of 0 "
                "reveals this, while its accuracy hides it.",
            ),
        ),
        hints=(
            "Fill in the confusion matrix first. How many accounts are predicted to have the "
            "event?",
            "Accuracy divides by all 1,000 accounts. Sensitivity divides by the 50 that have the "
            "event.",
        ),
        solution=paragraphs(
            never.working("accuracy", "sensitivity"),
            "The problem is **a**. All 50 events are false negatives, and the high accuracy hides "
            "that.",
        ),
    )


STORM_ALERTS = two_reports(
    id="storm-alerts",
    topic="thresholds",
    title="Storm claims",
    story="Two models flag storm claims that will be reopened within a year, which is the "
    "positive class. Each reads the claim file as it stands on the closing date, with no "
    "preprocessing. On the same 4,000 held-out claims, Model A has a sensitivity of 0.24 at its "
    "software's default threshold of 0.50. Model B has a sensitivity of 0.59 at a threshold of "
    "0.20, which its author chose out of habit before seeing any data.",
    a=stated("sensitivity", 0.24),
    b=replace(stated("sensitivity", 0.59), threshold=0.2),
    hint="What would happen to A's sensitivity if it flagged more claims?",
    explanation="Lowering the threshold can only raise sensitivity or leave it the same, so a "
    "single model could produce both results. The two thresholds weren't chosen by a common rule, "
    "so you **cannot say** which model is better.",
)

REFERRAL_DESK = two_reports(
    id="referral-desk",
    topic="thresholds",
    title="The referral desk",
    story="Two models score new claims for the risk that fraud will be found within a year, which "
    "is the positive class. Their only preprocessing is to group rare occupations, based on "
    "counts in the training set. Model A refers a claim to investigators at a threshold of 0.50. "
    "Model B uses 0.30, which its author chose out of habit. On the same 6,000 held-out claims, "
    "the AUC is 0.86 for A and 0.81 for B.",
    a=stated("auc", 0.86),
    b=replace(stated("auc", 0.81), threshold=0.3),
    hint="In the lab, which metric stayed the same while you moved the threshold?",
    explanation="AUC depends only on the order of the scores, so the thresholds have no effect on "
    "it. **A** has the higher AUC on these claims.",
)

_BY_COST = replace(
    stated("sensitivity"), threshold_rule="lowest total cost", threshold_chosen_on="validation"
)
RETENTION_CALLS = two_reports(
    id="retention-calls",
    topic="thresholds",
    title="Retention calls",
    story="Two models use each customer's raw billing history to predict who will lapse within 90 "
    "days, which is the positive class. Flagged customers get a phone call. Each model's "
    "threshold was chosen to minimize total cost on a validation set, at $10 per call and $100 "
    "per missed lapse. That gave 0.08 for Model A and 0.11 for Model B. On a separate test set of "
    "5,000 policies, the same for both, sensitivity is 0.66 for A and 0.72 for B. You are asked "
    "to rank the models **by sensitivity**.",
    a=replace(_BY_COST, value=0.66, threshold=0.08),
    b=replace(_BY_COST, value=0.72, threshold=0.11),
    hint="A decision rule can be a threshold, or a stated procedure for choosing one.",
    explanation="The same procedure chose both thresholds without using the test set, so each "
    "model is tested the way it would be used. **B** has the higher sensitivity.\n\nThere is a "
    "catch: higher sensitivity doesn't mean lower cost, because sensitivity ignores wasted calls. "
    "Suppose that 500 of the policies lapse, so A misses 170 and B misses 140. If A makes 1,200 "
    "calls, it costs 1,200 × $10 + 170 × $100 = $29,000. If B makes 1,800 calls, it costs 1,800 × "
    "$10 + 140 × $100 = $32,000. Since the goal is to minimize cost, ask for each model's total "
    "cost on the test set before you recommend one.",
)

QUESTIONS = (
    *(pruned(make()) for make in (ten_scores, renewal_view, practice2)),
    REFERRAL_DESK,
    STORM_ALERTS,
    RETENTION_CALLS,
)
