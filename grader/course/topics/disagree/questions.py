"""When metrics disagree: rank correlation, and choosing the metric before the model."""

from grader.course import parts as p
from grader.course.parts.choices import MODELS, OTHER_METRIC_DECIDES
from grader.course.parts.estimates import Estimates
from grader.course.parts.rank_correlation import Ranks
from grader.course.parts.ranking import Pairs
from grader.course.topics.disagree.mistakes import (
    AGREEMENT_READ_AS_SAME_WINNER,
    ASSUMES_METRICS_AGREE,
    EXPECTS_ONE_CORRELATION,
    METRIC_PICKED_AFTERWARDS,
    METRICS_PUT_TO_A_VOTE,
    NO_RELATION_READ_AS_OPPOSITE,
    ONE_METRIC_FOR_ALL,
    SPLIT_READ_AS_TIE,
)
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
    story="Two models of repair cost are compared fairly on the same test set. No one has said yet "
    "how much a prediction error costs the business.",
    tables=(p.table(["Model", "MAE", "RMSE"], [["A", "0.80", "1.79"], ["B", "1.00", "1.00"]]),),
    parts=(
        Choice(
            "better",
            "Based on this information alone, which model is better?",
            (*MODELS[:2], Option("tie", aliases=("tied", "a tie", "equal")), DEPENDS),
            ("depends",),
            (
                p.slip(ONE_METRIC_FOR_ALL, "A"),
                p.slip(ONE_METRIC_FOR_ALL, "B"),
                p.slip(SPLIT_READ_AS_TIE, "tie"),
            ),
        ),
        p.which_model(
            "in_proportion",
            "Which is better if an error twice as large costs twice as much?",
            "A",
            p.slip(OTHER_METRIC_DECIDES, "B"),
        ),
        p.which_model(
            "squared",
            "Which is better if an error twice as large costs four times as much?",
            "B",
            p.slip(OTHER_METRIC_DECIDES, "A"),
        ),
    ),
    hints=(
        "Check which model each metric favors. Lower is better for both.",
        "One metric averages the absolute errors. The other is based on the squared errors.",
    ),
    solution="MAE favors A and RMSE favors B, so the answer **depends** on the business objective. "
    "If the cost is proportional to the error, MAE is the right metric, and **A** is better. If "
    "the cost is proportional to the squared error, RMSE is the right metric, and **B** is better.",
)

AUCS, RMSES = (0.74, 0.71, 0.78, 0.69, 0.76), (0.281, 0.305, 0.290, 0.286, 0.279)
RANKS = Ranks(AUCS, RMSES)
FINALISTS = Question(
    id="five-finalists",
    topic="disagree",
    title="A rank correlation by hand",
    story="Five lapse models are evaluated on the same test set of policies.",
    tables=(p.case_table({"AUC": AUCS, "RMSE": [f"{rmse:.3f}" for rmse in RMSES]}, "Model"),),
    task="Rank the models by each metric, with 1 for the best. Let d be the difference between a "
    "model's two ranks. Spearman's rank correlation is 1 − 6 × (sum of d²) / (n × (n² − 1)).",
    parts=RANKS.parts(),
    hints=(
        "Rank 1 goes to the highest AUC but to the lowest RMSE.",
        "Here n is 5, the number of models.",
    ),
    solution=RANKS.working(
        "The two metrics agree only weakly. The model with the best AUC ranks fourth out of five "
        "on RMSE."
    ),
)

LAPSED = (1, 1, 0, 0, 0)
CHANCES = {"A": (0.3, 0.25, 0.2, 0.1, 0.05), "B": (0.9, 0.4, 0.5, 0.1, 0.1)}
ORDERS = [Pairs(LAPSED, chances, model=model) for model, chances in CHANCES.items()]
SIZES = [Estimates(LAPSED, chances, model=model) for model, chances in CHANCES.items()]
ORDER_AND_SIZE = Question(
    id="order-and-size",
    topic="disagree",
    title="The right order, the wrong values",
    story="Two models predict the probability of lapse for the same five test policies. The "
    "outcome is 1 if the policy lapsed and 0 otherwise. Define each error as probability − "
    "outcome.",
    tables=(p.case_table({"Lapsed": LAPSED, **CHANCES}, "Policy"),),
    parts=(
        *(order.auc() for order in ORDERS),
        *(size.rmse() for size in SIZES),
        p.higher(
            "order",
            "Which model is better for ranking policies by lapse risk?",
            *(o.auc() for o in ORDERS),
        ),
        p.lower(
            "price",
            "Which model is better if the probabilities will be used in pricing?",
            *(s.rmse() for s in SIZES),
        ),
    ),
    hints=(
        "There are six ways to pair a policy that lapsed with one that didn't. How many of those "
        "pairs does each model put in the right order?",
        "A's first error is 0.3 − 1. Square all five errors, average them, and take the square "
        "root.",
        "One use depends only on the order of the probabilities. The other depends on their "
        "values.",
    ),
    solution=p.paragraphs(
        "A gives the two lapses the highest scores, so all 6 pairs are in the right order and its "
        "AUC is **1.0000**. B gets one pair wrong (policies 2 and 3), so its AUC is 5 / 6 = "
        f"**{p.rounded(ORDERS[1].auc().value)}**.",
        *(size.working("rmse") for size in SIZES),
        "**A** ranks the policies better, but **B**'s probabilities are closer to the actual "
        "outcomes.",
    ),
)

ALWAYS_AGREE = Question(
    id="never-at-odds",
    topic="disagree",
    title="Metrics that always agree",
    story="Several models are evaluated on the same test set, with the same target variable.",
    parts=(
        p.lettered_set(
            "pairs",
            "Which pairs of metrics must agree on which model is best?",
            [
                p.wrong("MAE and RMSE", ASSUMES_METRICS_AGREE),
                p.right("RMSE and R² (1 − SSE/SST)"),
                p.wrong("AUC and lift at 10% depth", ASSUMES_METRICS_AGREE),
                p.wrong("Accuracy at 0.50 and AUC", ASSUMES_METRICS_AGREE),
                p.right("Gain and lift, both at 10% depth"),
            ],
        ),
    ),
    hints=(
        "Two metrics must agree if you can calculate one from the other.",
        "On a given test set, SST is the same for every model. So is the depth.",
    ),
    solution="The answers are **b** and **e**. R² = 1 − n × RMSE² / SST, where n and SST are the "
    "same for every model. Lift is gain divided by the depth, which is also the same for every "
    "model. The other pairs can disagree. MAE and RMSE weight large errors differently, and AUC "
    "covers the whole list, while lift and accuracy each depend on a single cutoff.",
)

TWO_STUDIES = Question(
    id="abbott-and-ours",
    topic="disagree",
    title="Two studies of 200 models",
    story="Dean Abbott ranked 200 models by AUC at 70% depth and by RMSE, and he found a rank "
    "correlation of 0.1. This workbook's 200 models were fit to different data. For them, the same "
    f"two rankings have a correlation of {RANK_CORRELATION:.2f}, and the two metrics pick "
    "different winners.",
    parts=(
        p.lettered(
            "lesson",
            "What can you conclude from the two studies?",
            [
                p.wrong(
                    "One of the two correlations must have been calculated incorrectly.",
                    EXPECTS_ONE_CORRELATION,
                ),
                p.wrong(
                    "With a correlation above 0.8, either metric can pick the winner.",
                    AGREEMENT_READ_AS_SAME_WINNER,
                ),
                p.right("How well two metrics agree depends on the data and the models."),
                p.wrong(
                    "In Abbott's study, the models with good AUCs mostly had poor RMSEs.",
                    NO_RELATION_READ_AS_OPPOSITE,
                ),
            ],
        ),
        Written(
            "why",
            "A colleague says, \"A good model is good on every metric, so it doesn't matter which "
            'one we use." Write a response. Give evidence, the reason for it, and your advice.',
            (
                "Gives evidence that metrics can rank the same models differently.",
                "Explains why: metrics reward different things, such as ranking versus closeness "
                "to the outcome.",
                "Says to choose the metric based on the business goal, before choosing the model.",
            ),
            "The choice of metric does matter. When Abbott ranked 200 models by AUC and by RMSE, "
            "the correlation between the rankings was only 0.1. Even in our study, where it was "
            f"{RANK_CORRELATION:.2f}, the two metrics picked different winners. This happens "
            "because AUC rewards putting the cases in the right order, while RMSE rewards "
            "predictions that are close to the outcomes. We should first decide which metric fits "
            "the business goal, and then use it to choose the model.",
            points=3,
        ),
    ),
    hints=(
        "A rank correlation is 1 for identical rankings, 0 for unrelated rankings, and −1 for "
        "opposite rankings.",
        "What differs between the two studies, and what is the same?",
    ),
    solution="The studies use the same metrics but different data and different models, so both "
    "results can be correct (**c**). A correlation of 0.1 means that the rankings are almost "
    "unrelated, not that they are opposite. And even with a correlation of "
    f"{p.rounded(RANK_CORRELATION)}, the two metrics picked different winners.",
)

SHOPPING = Question(
    id="metric-shopping",
    topic="disagree",
    title="Ten metrics, one winner",
    story="An analyst compares a new model with the current one on the same test claims, using ten "
    "metrics. The new model wins on just one of them, lift at 3% depth, and that is the only "
    "metric in the report. The claims unit investigates the top 15% of claims.",
    parts=(
        p.lettered(
            "remedy",
            "What should the report do?",
            [
                p.right("Focus on lift at 15% depth, and disclose the other results."),
                p.wrong(
                    "Stay as it is, since both models were tested on the same claims.",
                    METRIC_PICKED_AFTERWARDS,
                ),
                p.wrong(
                    "Recommend whichever model wins on more of the ten metrics.",
                    METRICS_PUT_TO_A_VOTE,
                ),
                p.wrong("Recommend neither, since the metrics disagree."),
            ],
        ),
    ),
    hints=(
        "If you try enough metrics, almost any model will win on one of them.",
        "Which metric would you have chosen before seeing any results?",
    ),
    solution="The unit investigates the top 15%, so the decision should be based on lift at 15% "
    "depth, with the other results disclosed (**a**). An analyst who picks the metric after seeing "
    "the results can make either model look better. Counting wins is no better, because the count "
    "depends on which ten metrics were included.",
)

QUESTIONS = tuple(
    map(p.pruned, (OBJECTIVE, FINALISTS, ORDER_AND_SIZE, ALWAYS_AGREE, TWO_STUDIES, SHOPPING))
)
