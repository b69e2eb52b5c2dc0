"""Chapter 3: the decision rule, and what accuracy hides when events are rare."""

from dataclasses import replace

from grader import metrics
from grader.bank.parts import (
    case_table,
    change,
    from_counts,
    from_scores,
    lettered,
    paragraphs,
    pruned,
    right,
    stated,
    wrong,
)
from grader.bank.reports import CLEAN, two_reports
from grader.marking import Question, Written


def ten_scores() -> Question:
    scores = (0.9, 0.8, 0.7, 0.6, 0.5, 0.4, 0.4, 0.3, 0.2, 0.1)
    fraud = (1, 1, 0, 0, 1, 1, 0, 0, 0, 0)
    usual = from_scores(fraud, scores, 0.5)
    strict = from_scores(fraud, scores, 0.85, label="at 0.85")
    silent = from_scores(fraud, scores, 0.95, model="top", label="at 0.95")
    before, after = (each.value("sensitivity") or 0 for each in (usual, strict))
    auc = metrics.auc(fraud, scores) or 0
    moved = "The threshold goes from 0.50 to 0.85. What happens to"
    return Question(
        id="ten-scores",
        topic="thresholds",
        title="Ten claims",
        story="A model scores ten claims. A claim is flagged when its score is **at or above** "
        "the threshold (>=). Fraud, 1, is the positive class.",
        tables=(case_table({"Score": scores, "Fraud": fraud}, "Claim"),),
        task="Use a threshold of 0.50, unless a line gives another. For a rate of 0/0, type "
        "`undefined`.",
        parts=(
            *usual.counts(),
            usual.rate("sensitivity"),
            usual.rate("precision"),
            change(
                "found", f"{moved} sensitivity?", before, after, "stricter-means-more-sensitive"
            ),
            change("auc", f"{moved} AUC?", auc, auc, "auc-depends-on-threshold"),
            silent.rate("precision"),
        ),
        hints=(
            "Draw a line after the last claim that is flagged. Mind claim 5.",
            "Move the line for each new threshold. Which claims are still flagged? Has the order "
            "of the claims changed?",
        ),
        solution=paragraphs(
            "At 0.50, claims 1 to 5 are flagged.",
            usual.working("sensitivity", "precision"),
            f"At 0.85 only claim 1 is flagged, so sensitivity **falls**. "
            f"{strict.rate_working('sensitivity')}. The order of the scores is as it was, so AUC "
            "is **unchanged**.",
            f"At 0.95 nothing is flagged. {silent.rate_working('precision')}.",
        ),
    )


def renewal_view() -> Question:
    lapse = from_counts(tp=20, fn=30, fp=45, tn=405, model="lapse", label="with lapse as positive")
    renewal = from_counts(
        tp=405, fn=45, fp=30, tn=20, model="renewal", label="with renewal as positive"
    )
    before, after = (each.value("accuracy") or 0 for each in (lapse, renewal))
    prompt = "The positive class changes from lapse to renewal. What happens to accuracy?"
    return Question(
        id="renewal-view",
        topic="thresholds",
        title="One table, two teams",
        story="Two teams report on the same model and the same 500 policies. The retention team "
        "takes lapse as the positive class. The finance team takes renewal.",
        tables=(lapse.table("predicted", "events last", ("lapse", "renewal")),),
        parts=(
            lapse.rate("sensitivity"),
            renewal.rate("sensitivity"),
            change("accuracy", prompt, before, after),
        ),
        hints=(
            "Sensitivity is a share of the actual positives. In this table, are those in a row or "
            "in a column?",
            "Does renaming the classes turn any right prediction into a wrong one?",
        ),
        solution=paragraphs(
            lapse.working("sensitivity", "accuracy"),
            renewal.working("sensitivity", "accuracy"),
            "Accuracy is **unchanged**, but one team's sensitivity is the other's specificity. "
            "Two sensitivities with different positive classes cannot be ranked.",
        ),
    )


def practice2() -> Question:
    never = from_counts(tp=0, fn=50, fp=0, tn=950)
    return Question(
        id="practice2",
        topic="thresholds",
        title="Practice 2: a thousand accounts",
        story="Of 1,000 accounts, 50 have the event. A classifier always predicts “no event”. The "
        "event is the positive class.",
        parts=(
            never.rate("accuracy"),
            never.rate("sensitivity"),
            lettered(
                "hides",
                "What does this classifier's accuracy hide?",
                [
                    right("It finds none of the events."),
                    wrong("It raises many false alarms.", "misses-as-false-alarms"),
                    wrong("It has been fitted too closely."),
                    wrong("It is wrong on most accounts."),
                ],
            ),
            Written(
                "why",
                "Explain why accuracy is not enough to judge this classifier.",
                (
                    "Says that the high accuracy comes from the event being rare.",
                    "Says that no event is found, which sensitivity shows and accuracy hides.",
                ),
                "Only 5% of the accounts have the event, so always predicting no event is right "
                "95% of the time. It finds none of the 50 events, and so is useless for finding "
                "them: its sensitivity of 0 shows what its accuracy hides.",
            ),
        ),
        hints=(
            "Fill in the four counts first. How many accounts are predicted to have the event?",
            "Accuracy is a share of all 1,000 accounts. Sensitivity is a share of the 50.",
        ),
        solution=paragraphs(
            never.working("accuracy", "sensitivity"),
            "**a**: the high accuracy hides that no event is found.",
        ),
    )


STORM_ALERTS = two_reports(
    id="storm-alerts",
    topic="thresholds",
    title="Storm claims",
    story="Two models flag storm claims that will be reopened within a year, the positive class. "
    "Both were scored on the same 4,000 held-out claims. Model A has a sensitivity of 0.24, at its "
    "software's default threshold of 0.50. Model B has a sensitivity of 0.59, at 0.20, which its "
    f"author picked by habit before seeing any data. {CLEAN}",
    a=stated("sensitivity", 0.24),
    b=replace(stated("sensitivity", 0.59), threshold=0.2),
    hint="What would happen to A's sensitivity if it flagged more claims?",
    explanation="Lowering a threshold can only raise sensitivity or leave it alone, so one model "
    "could give both figures. No common rule chose the two thresholds. You **cannot say** which "
    "model is better.",
)

REFERRAL_DESK = two_reports(
    id="referral-desk",
    topic="thresholds",
    title="The referral desk",
    story="Two models score claims for fraud found within a year, the positive class. Both were "
    "scored on the same 6,000 held-out claims. Model A refers a claim at a threshold of 0.50, and "
    "has an AUC of 0.86. Model B refers one at 0.30, which its author picked by habit, and has an "
    f"AUC of 0.81. {CLEAN}",
    a=stated("auc", 0.86),
    b=replace(stated("auc", 0.81), threshold=0.3),
    hint="In the lab, which of the figures stood still while you moved the threshold?",
    explanation="AUC is worked out from the order of the scores, so the thresholds play no part in "
    "it. **A** has the higher AUC on these claims.",
)

_BY_COST = replace(
    stated("sensitivity"), threshold_rule="lowest total cost", threshold_chosen_on="validation"
)
RETENTION_CALLS = two_reports(
    id="retention-calls",
    topic="thresholds",
    title="Retention calls",
    story="Two models pick customers who will lapse within 90 days, the positive class. Each "
    "threshold was set to give the lowest total cost on a validation set, at $10 for a call and "
    "$100 for a missed lapse. That gave 0.08 for Model A and 0.11 for Model B. Both were then "
    "scored on the same 5,000 held-out policies, kept apart from the validation set. Sensitivity "
    f"is 0.66 for A and 0.72 for B. {CLEAN}",
    a=replace(_BY_COST, value=0.66, threshold=0.08),
    b=replace(_BY_COST, value=0.72, threshold=0.11),
    hint="A decision rule is a threshold, or a stated procedure that picks one.",
    explanation="One stated procedure picked both thresholds, away from the test policies, so each "
    "model is tested as it would be used. **B** finds more of these lapses. Sensitivity says "
    "nothing of the calls that are wasted, so report the total cost too.",
)

QUESTIONS = (
    *(pruned(make()) for make in (ten_scores, renewal_view, practice2)),
    REFERRAL_DESK,
    STORM_ALERTS,
    RETENTION_CALLS,
)
