"""Calling before a lapse: pruning, crossing ROC curves, calibration and variable importance."""

import math
from dataclasses import replace
from itertools import pairwise

from grader.course import parts as p
from grader.course.graphs import (
    Axis,
    Bars,
    Curve,
    Diagonal,
    ErrorBars,
    Graph,
    Rule,
    reading,
    side_by_side,
)
from grader.course.mocks.paper import fitted_exam, results_beside, subtask
from grader.course.parts.classes import from_counts
from grader.course.parts.held_out import (
    IGNORES_THE_OVERSAMPLING,
    STOPS_AT_THE_ODDS,
    with_odds_times,
)
from grader.course.parts.mistakes import GIVES_SPLITS_FOR_LEAVES
from grader.course.parts.r_output import fenced
from grader.course.parts.ranking import Campaign
from grader.course.parts.validation import PICKS_BY_TRAINING_ERROR
from grader.marking import Number, Question

R = results_beside(__file__)
CALL, SAVED = 40, 150
PROBLEM = p.paragraphs(
    "You are an actuary at Harborview Life, a made-up insurer. Its agents will **call "
    "policyholders who are likely to lapse** at their next renewal. The agents need to know why "
    "each person is on the list. The head of service does not want calls to reach more than "
    "**2% of the policyholders who would have stayed** anyway.",
    f"A call costs ${CALL}. A call to someone who would have lapsed brings in an average of "
    f"${SAVED}, before that cost. Your assistant has one year of data on 10,000 policies, split "
    "at random into training and test sets of 5,000 each. A lapse is coded 1. The predictors are "
    "the premium `increase` in percent, `years` in force, `age`, `autopay` and `agency`.",
)

_ROWS = range(1, len(R["cp"]) + 1)
_LOW, _HIGH = (
    [error + sign * spread for error, spread in zip(R["xerror"], R["xstd"], strict=True)]
    for sign in (-1, 1)
)
_CPS = ["Inf", *(f"{math.sqrt(a * b):.2g}" for a, b in pairwise(R["cp"]))]
PRUNING = Question(
    id="lapses-pruning",
    topic="tuning",
    title="Pruning a tree",
    story="Your assistant grows a classification tree, and wants to keep all of it because its "
    "`rel error` is the lowest. Here is the output of `printcp` and `plotcp`.",
    task=p.paragraphs(
        fenced(R["printcp"]),
        Graph(
            Axis("cp", 1, len(_ROWS), _ROWS, _CPS),
            Axis.over("X-val Relative Error", [min(_LOW) - 0.1, max(_HIGH) + 0.1]),
            [
                Curve(_ROWS, R["xerror"], marker="circle"),
                ErrorBars(_ROWS, _LOW, _HIGH),
                Rule(h=min(_HIGH)),
            ],
            top=Axis("size of tree", 1, len(_ROWS), _ROWS, [str(n + 1) for n in R["splits"]]),
        ).markdown,
    ),
    parts=(
        Number(
            "leaves",
            "Identify the number of leaves in the tree that the one-standard-error rule picks.",
            3,
            "count",
            slips=p.slips((GIVES_SPLITS_FOR_LEAVES, 2), (PICKS_BY_TRAINING_ERROR, 20)),
        ),
        subtask(
            "critique",
            "Critique your assistant's reasoning, and say what the dotted line is. Give one "
            "advantage of a small tree for the agents.",
            (
                "Explains that rel error is training error, and that the largest tree does worse "
                "in cross-validation",
                "The rel error is training error, which falls with every split. The largest tree "
                "has an xerror of 0.865, compared with 0.817 at three leaves, so it overfits.",
            ),
            (
                "Says that the dotted line is the lowest xerror plus its standard error",
                "The dotted line is the lowest xerror plus its standard error, or 0.848.",
            ),
            (
                "Says that a small tree gives agents a simple reason for each call",
                "With three leaves, an agent can see in one sentence why a person is on the list.",
            ),
        ),
    ),
    solution="The limit is 0.81694 + 0.031346 = 0.84829. The smallest tree within it has 2 splits, "
    "and so **3** leaves.",
)

_CURVES = (
    Curve(R["glm_fpr"], R["glm_tpr"], "GLM"),
    Curve(R["tree_fpr"], R["tree_tpr"], "Tree", color="red", dash="dashed"),
)
_AT_LIMIT = _CURVES[0].height_at(0.02)
ROC = Question(
    id="lapses-roc",
    topic="charts",
    title="Two ROC curves",
    story=f"On the test set, a logistic regression (GLM) has an AUC of {R['aucs'][0]:.3f}, and the "
    f"pruned tree has an AUC of {R['aucs'][1]:.3f}. The second graph enlarges a corner of the "
    "first.",
    task=side_by_side(
        *(
            Graph(
                Axis("False positive rate", 0, across),
                Axis("Sensitivity", 0, up),
                [Diagonal(), *_CURVES],
                title=title,
                grid=2,
                legend="bottomright",
            )
            for title, across, up in (("ROC curves", 1, 1), ("The lower left corner", 0.1, 0.4))
        )
    ),
    parts=(
        reading(
            Number(
                "sensitivity",
                "Estimate the GLM's sensitivity at a false positive rate of 2%",
                _AT_LIMIT,
                "rate",
            ),
            within=0.02,
        ),
        subtask(
            "recommend",
            "Recommend one of the two models for the calls, using the graphs. Explain why the AUCs "
            "do or do not settle the choice, and say what would change your recommendation.",
            (
                "Recommends the tree, because it has the higher sensitivity at the 2% limit",
                "I recommend the tree. Within the 2% limit, it finds about 28% of the lapses, and "
                "the GLM finds about 18%.",
            ),
            (
                "Explains that AUC covers every cutoff, most of which the limit rules out",
                "The GLM's higher AUC comes from cutoffs that the limit rules out, since AUC "
                "summarizes the whole curve.",
            ),
            (
                "Says that the GLM would be better if the limit were raised past the point where "
                "the curves cross",
                "The curves cross at a false positive rate of about 6%. If the limit were raised "
                "above that, I would choose the GLM.",
            ),
        ),
    ),
    solution="In the second graph, go up from 0.02 to the solid line. Its height is about "
    f"**{_AT_LIMIT:.2f}**.",
)

TREE = from_counts(tp=213, fn=552, fp=63, tn=4172)
CALLS = Campaign(213 + 63, 213, CALL, SAVED)
VALUE = Question(
    id="lapses-value",
    topic="goals",
    title="What the calls are worth",
    story="The table shows the pruned tree's results on the test set. Everyone who is predicted to "
    'lapse would get a call. The head of service says, "It misses most of the lapses, so the '
    'calls cannot be worth making."',
    task=fenced(R["counts"]),
    parts=(
        replace(TREE.rate("precision"), prompt="Calculate the precision."),
        replace(CALLS.net_revenue(), prompt="Calculate the net gain from the calls."),
        subtask(
            "reply",
            "Write a reply to the head of service, who has no training in statistics. Say what is "
            "right in the statement, and use the results to say whether the calls pay.",
            (
                "Agrees that most lapses are missed, with a figure in plain words",
                "You are right that the list misses most lapses. It has 213 of the 765, or a "
                "little over one in four.",
            ),
            (
                "Shows that the calls pay, using the net gain or how often a call is well aimed",
                "But about three of every four calls would reach someone who was going to leave. "
                f"After their cost, the calls would gain {p.dollars(CALLS.net)} for every 5,000 "
                "policies.",
            ),
        ),
    ),
    solution=p.paragraphs(TREE.working("precision"), CALLS.working(roi=False)),
)

LAPSED, STAYED, SCORE = 732, 4268, 0.6
_CORRECTED = with_odds_times(SCORE, LAPSED / STAYED)
CALIBRATION = Question(
    id="lapses-calibration",
    topic="choosing",
    title="An undersampled model",
    story=f"The training set has {LAPSED} lapses and {STAYED:,} other policies. Your assistant "
    f"refits the GLM on all of the lapses and a random {LAPSED} of the others. The graph divides "
    "the test set into eight equal groups by that model's prediction. Finance wants to add up its "
    "predictions to forecast the number of lapses.",
    task=Graph(
        Axis("Mean predicted probability", 0, 0.8),
        Axis("Observed lapse rate", 0, 0.8),
        [Diagonal(), Curve(R["predicted"], R["observed"], marker="dot")],
        title="Calibration plot",
        grid=1,
    ).markdown,
    parts=(
        Number(
            "probability",
            f"The model predicts {SCORE:.2f} for a policy. Calculate the probability, corrected "
            "for the undersampling.",
            _CORRECTED,
            "rate",
            3,
            slips=p.slips(
                (IGNORES_THE_OVERSAMPLING, SCORE),
                (STOPS_AT_THE_ODDS, _CORRECTED / (1 - _CORRECTED)),
            ),
        ),
        subtask(
            "explain",
            "Describe what the graph shows, and explain its cause. Say how it affects Finance's "
            "forecast, and whether it affects the ranking of the policies.",
            (
                "Says that the predictions are too high, because undersampling raised the share "
                "of lapses in training",
                "Every point is below the diagonal, so the predictions are too high. The model "
                "was trained on data in which half of the policies lapsed, and not 15%.",
            ),
            (
                "Says that the forecast would be far too high unless the predictions are corrected",
                "Finance would forecast about three times too many lapses, unless we correct the "
                "predictions first.",
            ),
            (
                "Says that the shift does not change the order of the policies",
                "The shift multiplies every policy's odds by the same amount, so it leaves their "
                "order unchanged.",
            ),
        ),
    ),
    solution=f"Keeping {LAPSED} of the {STAYED:,} multiplied the odds by {STAYED:,} / {LAPSED}. "
    f"The model's odds are 0.6 / 0.4 = 1.5, so the corrected odds are 1.5 × {LAPSED} / {STAYED:,} "
    f"= 0.2573. The probability is 0.2573 / 1.2573 = **{p.rounded(_CORRECTED)}**.",
)

_GINI, _NAMES = zip(
    *sorted(zip(R["gini"], ("increase", "years", "age", "autopay", "agency"), strict=True)),
    strict=True,
)
IMPORTANCE = Question(
    id="lapses-importance",
    topic="charts",
    title="Variable importance",
    story="Your assistant fits a random forest. The factor `agency` has 40 levels. "
    "`MeanDecreaseAccuracy` shows how much worse the forest does on out-of-bag policies when a "
    'predictor is shuffled. Your assistant writes, "Agency is the second most important cause of '
    'lapses. The graph also shows that older customers lapse more."',
    task=p.paragraphs(
        Graph(
            Axis("MeanDecreaseGini", 0, 400),
            Axis.of_names("", _NAMES),
            [Bars(_GINI, horizontal=True)],
            title="Variable importance",
        ).markdown,
        fenced(R["importance"]),
    ),
    parts=(
        subtask(
            "critique",
            "Critique each of your assistant's two statements, using both measures of importance. "
            "Name a graph that would show how age is related to lapsing.",
            (
                "Explains that the Gini measure favors a predictor with many levels",
                "The Gini measure favors predictors with many levels, and agency has 40, which "
                "offer many splits that help only by chance.",
            ),
            (
                "Notes that shuffling agency costs no accuracy, so it is not shown to matter",
                "Shuffling agency costs no accuracy, so nothing shows that it helps to predict "
                "lapses, let alone causes them.",
            ),
            (
                "Says that importance has no direction, and names a graph that does, such as a "
                "partial dependence plot",
                "Importance has no direction, so it cannot show that older customers lapse more. "
                "A partial dependence plot for age would show the direction.",
            ),
        ),
    ),
)

SUMMARY = Question(
    id="lapses-summary",
    topic="writing",
    title="The executive summary",
    story="The pruned tree flags a policy if it is fairly new and its premium has risen sharply. "
    "Of the 5,000 test policies it flags 276, and 213 of those lapsed. It flags 1.5% of the "
    f"policyholders who stayed. The ${SAVED} that a call brings in is the agents' estimate, and "
    "has not been tested.",
    parts=(
        subtask(
            "memo",
            "Write a summary of about 120 words for the head of service, who has no training in "
            "statistics. Give your recommendation, who would be called, the expected result in "
            "dollars, whether the 2% limit is met, and a limitation with a next step.",
            ("States a clear recommendation", "I recommend that we begin making the calls."),
            (
                "Says in plain words who would be called",
                "Agents would call people whose policies are fairly new and whose premiums have "
                "just risen sharply, which also gives them a reason to open with.",
            ),
            (
                "Gives the net gain in dollars, and the number of policies or calls that it is for",
                "For every 5,000 policies, we would make about 276 calls, and gain about $21,000 "
                "after their cost.",
            ),
            (
                "Says that the 2% limit is met",
                "Only 1.5% of the customers who would have stayed would get a call, which is "
                "within your limit.",
            ),
            (
                "Gives a specific limitation, and a next step that addresses it",
                "The value of a call is only an estimate. We should call a random half of the "
                "list at first, and compare the two halves' lapse rates.",
            ),
        ),
    ),
)

EXAM = fitted_exam(
    "preventing lapses", PROBLEM, PRUNING, ROC, VALUE, CALIBRATION, IMPORTANCE, SUMMARY
)
