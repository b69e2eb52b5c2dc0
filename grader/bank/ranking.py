"""Ranking a population: ROC, AUC, gain and lift."""

from dataclasses import replace

from grader.bank import parts as p
from grader.marking import Number, Question, Written

SCORED = p.Pairs(
    actual=(1, 1, 0, 0, 1, 1, 0, 0, 0, 0),
    scores=(0.9, 0.8, 0.7, 0.6, 0.5, 0.4, 0.4, 0.3, 0.2, 0.1),
)
TEN_SCORES = Question(
    id="lapse-pairs",
    topic="ranking",
    title="AUC by counting pairs",
    story="A model gives ten policies a score for lapsing. In the last row, 1 is a lapse.",
    tables=(p.case_table({"Score": SCORED.scores, "Lapsed": SCORED.actual}, "Policy"),),
    task="A pair whose two scores tie counts half.",
    parts=(SCORED.pairs(), SCORED.auc()),
    hints=(
        "Each policy that lapsed makes a pair with each policy that did not.",
        "Take the lapses one at a time, and count the other policies that score below each.",
        "Policies 6 and 7 tie. Add a half for them, then divide by the number of pairs.",
    ),
    solution=SCORED.working(),
)

BUYERS = (32, 18, 9, 6, 5, 3, 2, 2, 2, 1)
TOP_FIFTH = p.top_bands(BUYERS, 100, 2)
DECILES = Question(
    id="decile-table",
    topic="ranking",
    title="Gain and lift from deciles",
    story="An insurer sorts 1,000 held-out prospects by score and cuts them into ten deciles of "
    f"100. Decile 1 has the highest scores. In all, {sum(BUYERS)} bought a policy.",
    tables=(p.case_table({"Buyers": BUYERS}, "Decile"),),
    parts=(TOP_FIFTH.gain(), TOP_FIFTH.lift()),
    hints=(
        "A depth of 20% takes the first two deciles together.",
        "Gain is the share of all the buyers that they hold. Lift is gain divided by depth.",
    ),
    solution=TOP_FIFTH.working(),
)

FRAUDS, HONEST = 100, 900
# For each threshold, the frauds and the honest claims that score at least that much.
FLAGGED = {0.8: (20, 9), 0.6: (45, 36), 0.4: (66, 81), 0.3: (78, 153), 0.2: (90, 315)}
POINTS = {
    threshold: p.from_counts(
        tp=tp, fn=FRAUDS - tp, fp=fp, tn=HONEST - fp, label=f"at threshold {threshold:.2f}"
    )
    for threshold, (tp, fp) in FLAGGED.items()
}
CAPPED = min(threshold for threshold, (_, fp) in FLAGGED.items() if fp / HONEST <= 0.1)
ALARM_CAP = Question(
    id="alarm-cap",
    topic="ranking",
    title="A cap on false alarms",
    story=f"A fraud model is scored on {FRAUDS} fraudulent and {HONEST} honest validation claims. "
    "A claim is flagged when its score is >= the threshold. The claims director wants as many "
    "frauds flagged as possible, so long as no more than 10% of honest claims are flagged.",
    tables=(
        p.table(
            ["Threshold", "Frauds flagged", "Honest claims flagged"],
            [[f"{threshold:.2f}", *counts] for threshold, counts in FLAGGED.items()],
        ),
    ),
    task="Find the point on the ROC curve for a threshold of 0.60, and then choose a threshold.",
    parts=(
        POINTS[0.6].rate("false_positive_rate"),
        POINTS[0.6].rate("sensitivity"),
        p.capped_threshold(
            "The threshold in the table that best meets the director's goal", list(FLAGGED), CAPPED
        ),
    ),
    hints=(
        "The false positive rate is a share of the honest claims; sensitivity, of the frauds.",
        "Work out how many honest claims the cap allows, and go as far down the table as you can.",
    ),
    solution=p.paragraphs(
        p.bullets(map(POINTS[0.6].rate_working, ("false_positive_rate", "sensitivity"))),
        f"The cap allows 10% of {HONEST} = {HONEST // 10} honest claims. The lowest threshold "
        f"within it is **{CAPPED:.2f}**, which flags {FLAGGED[CAPPED][1]} of them and "
        f"{FLAGGED[CAPPED][0]} of the frauds.",
    ),
)

BY_PROBABILITY = replace(p.stated("lift", 2.9), model="scores from 0 to 1")
BY_POINTS = replace(p.stated("lift", 3.4), model="scores from 0 to 1,000")
RESCALED = Question(
    id="points-or-probabilities",
    topic="ranking",
    title="Scores on two scales",
    story="Model A gives each policy a probability of lapsing, from 0 to 1. Model B gives it "
    "points, from 0 to 1,000. Both were prepared on training data only, and scored on the same "
    "held-out policies for the same event. All else matches. At 10% depth, A's lift is 2.9 and "
    "B's is 3.4.",
    task="Later, A's author makes two changes, one at a time: halving every score; and moving the "
    "threshold for a warning letter from 0.50 to 0.30. Many lapses score between those two.",
    parts=(
        p.verdict(BY_PROBABILITY, BY_POINTS),
        p.change("halved", "What happens to A's lift at 10% when every score is halved?", 2.9, 2.9),
        p.change(
            "moved",
            "What happens to A's AUC when the threshold moves?",
            1,
            1,
            "auc-depends-on-threshold",
        ),
        p.change(
            "sensitivity",
            "What happens to A's sensitivity when the threshold moves?",
            0,
            1,
            "stricter-means-more-sensitive",
        ),
    ),
    hints=(
        "To find the top 10%, what do you need to know about the scores?",
        "Would either change put any policy ahead of one that it used to be behind?",
    ),
    solution="Lift and AUC use only the order of the scores. So the two lifts **can be ranked** "
    "as they are, and B leads at this depth. Halving every score keeps the order, so the lift is "
    "**unchanged**. Moving the threshold picks another point on the same ROC curve, so the AUC "
    "is **unchanged** too. At that point more lapses are flagged, so sensitivity **rises**.",
)

SHALLOW, DEEP = p.stated("lift", 4.0), replace(p.stated("lift", 3.1), depth=0.2)
TWO_DEPTHS = Question(
    id="vendor-lifts",
    topic="ranking",
    title="Two vendors' lifts",
    story="Two vendors score the same held-out claims for the same kind of fraud, with no "
    "leakage. Model A has a cumulative lift of 4.0 at 10% depth. Model B has a cumulative lift of "
    "3.1 at 20% depth. All else matches.",
    parts=(
        p.verdict(SHALLOW, DEEP),
        Number(
            "gain_b",
            "Share of all frauds in B's top 20%",
            3.1 * 0.2,
            "rate",
            slips=p.slips(("gives-lift", 3.1), ("ratio-inverted", 0.2 / 3.1)),
        ),
        Written(
            "why",
            "Justify your verdict, and say what, if anything, you would ask the vendors for.",
            (
                "Says that lift usually falls with depth, so one model could give both figures.",
                "Asks for both lifts at one depth: the share of claims that can be investigated.",
            ),
            "The lifts are at different depths, and lift usually falls as the depth grows, so a "
            "single model could give 4.0 at 10% and 3.1 at 20%. I would ask both vendors for the "
            "lift at the share of claims that we can really investigate.",
            points=2,
        ),
    ),
    hints=(
        "Lift = gain / depth, so gain = lift × depth.",
        "Could one model have a lift of 4.0 at 10% and of 3.1 at 20%?",
    ),
    solution=p.paragraphs(
        p.audit_working(SHALLOW, DEEP),
        f"B's top 20% holds 3.1 × 0.2 = **{p.rounded(3.1 * 0.2)}** of the frauds, and A's top 10% "
        f"holds {p.rounded(4.0 * 0.1)}. Turning lifts into gains does not help: we still do not "
        "know what A finds by 20%, or B by 10%.",
    ),
)

COSTS = (440, 232, 152, 112, 64)
COSTLIEST = p.top_bands(COSTS, 200, 2, amounts=True)
COSTLY_MEMBERS = Question(
    id="costly-fifths",
    topic="ranking",
    title="Gain for an amount",
    story="A health plan sorts 1,000 held-out members by predicted cost, and cuts them into five "
    "bands of 200. Band 1 has the highest predictions. The table gives what each band really "
    "cost, in thousands of dollars.",
    tables=(p.case_table({"Actual cost": COSTS}, "Band"),),
    parts=(COSTLIEST.gain(), COSTLIEST.lift()),
    hints=(
        "Count dollars where you would have counted events.",
        "What share of the total cost lies in the first two bands? Compare that with 40%.",
    ),
    solution=COSTLIEST.working(),
)

QUESTIONS = tuple(
    map(p.pruned, (TEN_SCORES, DECILES, ALARM_CAP, RESCALED, TWO_DEPTHS, COSTLY_MEMBERS))
)
