"""When metrics disagree: rank correlation, and choosing the metric before the model."""

from grader.bank import parts as p
from grader.bank.parts.choices import MODELS
from grader.data.figures import RANK_CORRELATION
from grader.marking import Choice, Option, Question, Written

DEPENDS = Option(
    "depends",
    aliases=(
        *(
            f"depends on {the}{what}"
            for the in ("", "the ")
            for what in ("metric", "goal", "objective")
        ),
        *("cannot say", "can't say", "cannot tell", "can't tell", "neither"),
    ),
)
OBJECTIVE = Question(
    id="split-decision",
    topic="disagree",
    title="A split decision",
    story="Two models of repair cost are compared fairly, on the same held-out jobs. Nobody has "
    "yet said what an error costs.",
    tables=(p.table(["Model", "MAE", "RMSE"], [["A", "0.80", "1.79"], ["B", "1.00", "1.00"]]),),
    parts=(
        Choice(
            "better",
            "With no more said, which model is better?",
            (*MODELS[:2], Option("tie", aliases=("tied", "a tie", "equal")), DEPENDS),
            ("depends",),
            (
                p.slip("one-metric-for-all", "A"),
                p.slip("one-metric-for-all", "B"),
                p.slip("split-read-as-tie", "tie"),
            ),
        ),
        p.which_model(
            "in_proportion",
            "Which is better if an error twice as large costs twice as much?",
            "A",
            p.slip("other-metric-decides", "B"),
        ),
        p.which_model(
            "squared",
            "Which is better if an error twice as large costs four times as much?",
            "B",
            p.slip("other-metric-decides", "A"),
        ),
    ),
    hints=(
        "See which model each metric prefers. Lower is better for both.",
        "One metric averages the sizes of the errors. The other starts from their squares.",
    ),
    solution="MAE prefers A and RMSE prefers B, so it **depends** on the objective. A cost in "
    "proportion to the error is what MAE measures: **A**. A cost that grows with its square is "
    "what RMSE measures: **B**.",
)

AUCS, RMSES = (0.74, 0.71, 0.78, 0.69, 0.76), (0.281, 0.305, 0.290, 0.286, 0.279)
RANKS = p.Ranks(AUCS, RMSES)
FINALISTS = Question(
    id="five-finalists",
    topic="disagree",
    title="A rank correlation by hand",
    story="Five lapse models are scored on the same held-out policies.",
    tables=(p.case_table({"AUC": AUCS, "RMSE": [f"{rmse:.3f}" for rmse in RMSES]}, "Model"),),
    task="Rank the models by each metric, with 1 for the best. Let d be the difference between a "
    "model's two ranks. Spearman's rank correlation is 1 − 6 × (sum of d²) / (n × (n² − 1)).",
    parts=RANKS.parts(),
    hints=(
        "Rank 1 goes to the highest AUC, but to the lowest RMSE.",
        "Here n is 5, the number of models.",
    ),
    solution=RANKS.working(
        "The metrics agree only loosely, and the best model by AUC is fourth of five by RMSE."
    ),
)

LAPSED = (1, 1, 0, 0, 0)
CHANCES = {"A": (0.3, 0.25, 0.2, 0.1, 0.05), "B": (0.9, 0.4, 0.5, 0.1, 0.1)}
ORDERS = [p.Pairs(LAPSED, chances, model=model) for model, chances in CHANCES.items()]
SIZES = [p.Estimates(LAPSED, chances, model=model) for model, chances in CHANCES.items()]
ORDER_AND_SIZE = Question(
    id="order-and-size",
    topic="disagree",
    title="The right order, the wrong size",
    story="Two models give the probability that each of the same five held-out policies will "
    "lapse. The outcome is 1 for a lapse and 0 otherwise. An error is probability − outcome.",
    tables=(p.case_table({"Lapsed": LAPSED, **CHANCES}, "Policy"),),
    parts=(
        *(order.auc() for order in ORDERS),
        *(size.rmse() for size in SIZES),
        p.higher(
            "order", "Which is better for putting policies in order?", *(o.auc() for o in ORDERS)
        ),
        p.lower(
            "price",
            "Which is better if the probability goes into a price?",
            *(s.rmse() for s in SIZES),
        ),
    ),
    hints=(
        "There are six pairs of one lapse and one other policy. How many does each model win?",
        "A's first error is 0.3 − 1. Square all five, average them, and take the root.",
        "One use needs only the order of the probabilities. The other needs their values.",
    ),
    solution=p.paragraphs(
        "A puts both lapses on top, and wins all 6 pairs: its AUC is **1.0000**. B loses one "
        f"pair, policy 2 against policy 3: 5 / 6 = **{p.rounded(ORDERS[1].auc().value)}**.",
        *(size.working("rmse") for size in SIZES),
        "**A** has the better order. **B**'s probabilities lie closer to what happened.",
    ),
)

ALWAYS_AGREE = Question(
    id="never-at-odds",
    topic="disagree",
    title="Pairs that cannot disagree",
    story="Several models are scored on the same held-out cases, for the same target.",
    parts=(
        p.lettered_set(
            "pairs",
            "Which pairs of metrics must agree on which model is best?",
            [
                p.wrong("MAE and RMSE", "assumes-metrics-agree"),
                p.right("RMSE and R² (1 − SSE/SST)"),
                p.wrong("AUC and lift at 10% depth", "assumes-metrics-agree"),
                p.wrong("Accuracy at 0.50 and AUC", "assumes-metrics-agree"),
                p.right("Gain and lift, both at 10% depth"),
            ],
        ),
    ),
    hints=(
        "Two metrics must agree if one can be worked out from the other.",
        "On the same cases, SST is the same for every model. So is the depth.",
    ),
    solution="**b**: R² = 1 − n × RMSE² / SST, and n and SST are the same for every model. **e**: "
    "lift is gain divided by one fixed depth. The other pairs can disagree: MAE and RMSE weigh "
    "large errors differently, and AUC covers the whole list, where lift and accuracy each look "
    "at one cut.",
)

TWO_STUDIES = Question(
    id="abbott-and-ours",
    topic="disagree",
    title="Two studies of 200 models",
    story="Abbott ranked 200 models by AUC at 70% depth and by RMSE, and found a rank correlation "
    "of 0.1. For this workbook's 200 models, fitted to other data, the same two rankings have a "
    f"correlation of {RANK_CORRELATION:.2f}, and different winners.",
    parts=(
        p.lettered(
            "lesson",
            "What follows from the two studies together?",
            [
                p.wrong(
                    "One of the two correlations must have been worked out wrongly.",
                    "expects-one-correlation",
                ),
                p.wrong(
                    "Above 0.8, it is safe to pick the winner by either metric.",
                    "agreement-read-as-same-winner",
                ),
                p.right("How well two metrics agree depends on the data and the models."),
                p.wrong(
                    "In Abbott's study, the models with good AUCs mostly had poor RMSEs.",
                    "no-relation-read-as-opposite",
                ),
            ],
        ),
        Written(
            "why",
            'A colleague says: "A good model is good on every metric, so any will do." Reply.',
            (
                "Gives evidence that metrics can rank the same models differently.",
                "Gives a reason: they reward different things, such as order against size.",
                "Says to choose the metric from the business goal, before choosing the model.",
            ),
            "Not reliably. Abbott's ranks by AUC and by RMSE had a correlation of only 0.1, and "
            f"even ours, at {RANK_CORRELATION:.2f}, had different winners. AUC rewards the order "
            "of the scores, and RMSE their closeness to the outcome. We should settle which one "
            "our decision needs, and then pick the model.",
            points=3,
        ),
    ),
    hints=(
        "A rank correlation is 1 for the same order, 0 for no relation, and −1 for the reverse.",
        "What differs between the two studies, and what is the same?",
    ),
    solution="The metrics are the same, but the data and the models are not, so both figures can "
    "be right (**c**). A correlation of 0.1 means almost no relation, not an opposite one. And "
    f"{p.rounded(RANK_CORRELATION)} over the whole list still left the two metrics with different "
    "winners.",
)

SHOPPING = Question(
    id="metric-shopping",
    topic="disagree",
    title="Ten metrics, one winner",
    story="An analyst scores a new model and the present one on the same held-out claims, with ten "
    "metrics. The new model wins on one, lift at 3% depth, and the report shows only that one. "
    "The claims unit investigates the top 15% of claims.",
    parts=(
        p.lettered(
            "remedy",
            "What should the report do?",
            [
                p.right("Lead with lift at 15% depth, and disclose the others."),
                p.wrong(
                    "Stay as it is, since both models met the same claims.",
                    "metric-picked-afterwards",
                ),
                p.wrong(
                    "Pick whichever model wins on more of the ten metrics.", "metrics-put-to-a-vote"
                ),
                p.wrong("Name no winner, since the metrics do not all agree."),
            ],
        ),
    ),
    hints=(
        "Try enough metrics, and almost any model wins on one.",
        "Which metric would you have chosen before seeing any results?",
    ),
    solution="The unit acts on the top 15%, so lift at 15% depth should decide, and the rest "
    "should be disclosed (**a**). A metric picked after the results are in favours whichever "
    "model its picker likes. A vote is no better: it depends on which ten were listed.",
)

QUESTIONS = tuple(
    map(p.pruned, (OBJECTIVE, FINALISTS, ORDER_AND_SIZE, ALWAYS_AGREE, TWO_STUDIES, SHOPPING))
)
