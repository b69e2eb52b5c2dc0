"""Ranking a population: ROC, AUC, gain and lift."""

from dataclasses import replace

from grader.course import parts as p
from grader.course.parts.audits import audit_working, stated, verdict
from grader.course.parts.classes import from_counts
from grader.course.parts.cutoffs import capped_threshold
from grader.course.parts.mistakes import (
    AUC_DEPENDS_ON_THRESHOLD,
    GIVES_LIFT,
    STRICTER_MEANS_MORE_SENSITIVE,
)
from grader.course.parts.ranking import RATIO_INVERTED, Pairs, top_bands
from grader.course.parts.reports import EITHER_VERDICT
from grader.marking import Number, Question, Written

SCORED = Pairs(
    actual=(1, 1, 0, 0, 1, 1, 0, 0, 0, 0),
    scores=(0.9, 0.8, 0.7, 0.6, 0.5, 0.4, 0.4, 0.3, 0.2, 0.1),
)
TEN_SCORES = Question(
    id="lapse-pairs",
    topic="ranking",
    title="AUC by counting pairs",
    story="A model scores ten policies on their risk of lapsing. In the last row, 1 means that the "
    "policy lapsed.",
    tables=(p.case_table({"Score": SCORED.scores, "Lapsed": SCORED.actual}, "Policy"),),
    task="Count a pair with tied scores as one-half.",
    parts=(SCORED.pairs(), SCORED.auc()),
    hints=(
        "Pair each policy that lapsed with each policy that didn't.",
        "For each lapsed policy, count the policies that didn't lapse and have a lower score.",
        "Policies 6 and 7 are tied, so add one-half for that pair. Then divide by the number of "
        "pairs.",
    ),
    solution=SCORED.working(),
)

BUYERS = (32, 18, 9, 6, 5, 3, 2, 2, 2, 1)
TOP_FIFTH = top_bands(BUYERS, 100, 2)
DECILES = Question(
    id="decile-table",
    topic="ranking",
    title="Gain and lift from deciles",
    story="An insurer sorts a test set of 1,000 prospects by score and splits it into ten deciles "
    f"of 100. Decile 1 has the highest scores. A total of {sum(BUYERS)} prospects bought a policy.",
    tables=(p.case_table({"Buyers": BUYERS}, "Decile"),),
    parts=(TOP_FIFTH.gain(), TOP_FIFTH.lift()),
    hints=(
        "A depth of 20% means the first two deciles combined.",
        "Gain is the proportion of all buyers who are in those deciles. Lift is the gain divided "
        "by the depth.",
    ),
    solution=TOP_FIFTH.working(),
)

FRAUDS, HONEST = 100, 900
# For each threshold, the frauds and the honest claims that score at least that much.
FLAGGED = {0.8: (20, 9), 0.6: (45, 36), 0.4: (66, 81), 0.3: (78, 153), 0.2: (90, 315)}
POINTS = {
    threshold: from_counts(
        tp=tp, fn=FRAUDS - tp, fp=fp, tn=HONEST - fp, label=f"at threshold {threshold:.2f}"
    )
    for threshold, (tp, fp) in FLAGGED.items()
}
CAPPED = min(threshold for threshold, (_, fp) in FLAGGED.items() if fp / HONEST <= 0.1)
ALARM_CAP = Question(
    id="alarm-cap",
    topic="ranking",
    title="A cap on false positives",
    story=f"A fraud model is evaluated on a validation set of {FRAUDS} fraudulent and {HONEST} "
    "legitimate claims. A claim is flagged when its score is at or above the threshold (cutoff). "
    "The claims director wants to flag as many fraudulent claims as possible without flagging more "
    "than 10% of the legitimate ones.",
    tables=(
        p.table(
            ["Threshold", "Fraudulent claims flagged", "Legitimate claims flagged"],
            [[f"{threshold:.2f}", *counts] for threshold, counts in FLAGGED.items()],
        ),
    ),
    task="Find the point on the ROC curve for a threshold of 0.60, and then choose a threshold.",
    parts=(
        POINTS[0.6].rate("false_positive_rate"),
        POINTS[0.6].rate("sensitivity"),
        capped_threshold(
            "The threshold in the table that best meets the director's goal", list(FLAGGED), CAPPED
        ),
    ),
    hints=(
        "The false positive rate is a proportion of the legitimate claims. Sensitivity is a "
        "proportion of the fraudulent claims.",
        "Calculate how many legitimate claims the director allows to be flagged. Then go as far "
        "down the table as that limit permits.",
    ),
    solution=p.paragraphs(
        p.bullets(map(POINTS[0.6].rate_working, ("false_positive_rate", "sensitivity"))),
        f"The director allows 10% of {HONEST}, or {HONEST // 10}, legitimate claims to be flagged. "
        f"The lowest threshold within that limit is **{CAPPED:.2f}**, which flags "
        f"{FLAGGED[CAPPED][1]} legitimate claims and {FLAGGED[CAPPED][0]} fraudulent ones.",
    ),
)

BY_PROBABILITY = replace(stated("lift", 2.9), model="scores from 0 to 1")
BY_POINTS = replace(stated("lift", 3.4), model="scores from 0 to 1,000")
RESCALED = Question(
    id="points-or-probabilities",
    topic="ranking",
    title="Scores on two scales",
    story="Model A gives each policy a probability of lapsing, from 0 to 1. Model B gives each "
    "policy a score from 0 to 1,000. Both were built in January and then tested on the same new "
    "policies, with the same definition of a lapse. The evaluations match in every other way. At a "
    "depth of 10%, A's lift is 2.9 and B's is 3.4.",
    task="Later, the actuary who built A tries two separate changes. The first is to divide every "
    "score by two. The second is to lower the threshold (cutoff) for sending a reminder letter "
    "from 0.50 to 0.30. Many of the lapsed policies have scores between those two values.",
    parts=(
        verdict(BY_PROBABILITY, BY_POINTS),
        p.change("halved", "What happens to A's lift at 10% when every score is halved?", 2.9, 2.9),
        p.change(
            "moved",
            "What happens to A's AUC when the threshold is lowered?",
            1,
            1,
            AUC_DEPENDS_ON_THRESHOLD,
        ),
        p.change(
            "sensitivity",
            "What happens to A's sensitivity when the threshold is lowered?",
            0,
            1,
            STRICTER_MEANS_MORE_SENSITIVE,
        ),
    ),
    hints=(
        "To find the top 10%, what do you need to know about the scores?",
        "Would either change affect the order of the policies?",
    ),
    solution="Lift and AUC depend only on the order of the scores, so the models **can be ranked** "
    "without any conversion, and B is better at this depth. Halving every score preserves the "
    "order, so the lift is **unchanged**. Lowering the threshold just moves to another point on "
    "the same ROC curve, so the AUC is also **unchanged**. At the new point, more of the lapses "
    "are flagged, so sensitivity **rises**.",
)

SHALLOW, DEEP = stated("lift", 4.0), replace(stated("lift", 3.1), depth=0.2)
TWO_DEPTHS = Question(
    id="vendor-lifts",
    topic="ranking",
    title="Two vendors' lifts",
    story="Two vendors score the same test claims for the same type of fraud. Model A has a "
    "cumulative lift of 4.0 at a depth of 10%. Model B has a cumulative lift of 3.1 at a depth of "
    "20%. There is no data leakage, and the evaluations match in every other way.",
    parts=(
        verdict(SHALLOW, DEEP, also=("not enough stated",)),
        Number(
            "gain_b",
            "Proportion of all fraudulent claims that are in B's top 20%",
            3.1 * 0.2,
            "rate",
            slips=p.slips((GIVES_LIFT, 3.1), (RATIO_INVERTED, 0.2 / 3.1)),
        ),
        Written(
            "why",
            "Justify your conclusion. What, if anything, would you ask the vendors for?",
            (
                "Says that lift usually falls as the depth increases, so a single model could "
                "produce both results.",
                "Asks for both lifts at the same depth: the proportion of claims that can be "
                "investigated.",
            ),
            "The models can't be ranked, because the lifts are measured at different depths. Lift "
            "usually falls as the depth increases, so a single model could have a lift of 4.0 at "
            "10% and 3.1 at 20%. I would ask both vendors for their lift at the same depth, namely "
            "the proportion of claims that we can actually investigate.",
            points=2,
        ),
    ),
    hints=(
        "Lift = gain / depth, so gain = lift × depth.",
        "Could a single model have a lift of 4.0 at 10% and a lift of 3.1 at 20%?",
    ),
    solution=p.paragraphs(
        audit_working(SHALLOW, DEEP),
        EITHER_VERDICT,
        f"B's top 20% contains 3.1 × 0.2 = **{p.rounded(3.1 * 0.2)}** of the fraudulent claims, "
        f"and A's top 10% contains {p.rounded(4.0 * 0.1)}. Converting the lifts to gains doesn't "
        "help, because we still don't know A's gain at 20% or B's gain at 10%.",
    ),
)

COSTS = (440, 232, 152, 112, 64)
COSTLIEST = top_bands(COSTS, 200, 2, amounts=True)
COSTLY_MEMBERS = Question(
    id="costly-fifths",
    topic="ranking",
    title="Gain for a dollar amount",
    story="A health plan sorts a test set of 1,000 members by predicted cost and splits it into "
    "five bands of 200. Band 1 has the highest predictions. The table shows the actual cost of "
    "each band, in thousands of dollars.",
    tables=(p.case_table({"Actual cost": COSTS}, "Band"),),
    parts=(COSTLIEST.gain(), COSTLIEST.lift()),
    hints=(
        "Use the same formulas as before, but add up dollars instead of counting events.",
        "What proportion of the total cost is in the first two bands? Compare that with 40%.",
    ),
    solution=COSTLIEST.working(),
)

QUESTIONS = tuple(
    map(p.pruned, (TEN_SCORES, DECILES, ALARM_CAP, RESCALED, TWO_DEPTHS, COSTLY_MEMBERS))
)
