"""Tuning curves. Each question is a drawn type with its givens fixed."""

from grader.course.drawing.dice import Dice
from grader.course.drawing.patterns import in_chapter
from grader.course.topics.tuning import ensembles, lambdas, trees
from grader.marking import Written

PRUNING = in_chapter(
    trees.reading_plotcp,
    trees.CpPlot(
        cp=(0.16, 0.08, 0.04, 0.02, 0.01, 0.006, 0.004),
        splits=(0, 1, 3, 5, 8, 13, 19),
        xerror=(1, 0.86, 0.73, 0.662, 0.635, 0.661, 0.735),
        xstd=(0.066, 0.061, 0.056, 0.054, 0.053, 0.054, 0.056),
        row=7,
    ),
    Written(
        "why",
        "Recommend a size for the tree to the claims manager. Justify your choice, and explain "
        "why you would not use your colleague's tree.",
        (
            "Recommends 6 leaves or 9 leaves, and supports the choice with the cross-validation "
            "error in the graph.",
            "Explains that the tree with 20 leaves overfits: its extra splits fit noise, so it "
            "does worse on new claims.",
            "Connects the tree's size to the adjusters' need to use it by hand.",
        ),
        "I recommend the tree with 6 leaves. Its error on held-out claims is about 0.66 of the "
        "error with no tree, which is within one standard error of the best result, about 0.64 "
        "with 9 leaves. The tree with 20 leaves does worse, at about 0.74, because its extra "
        "splits describe quirks of past claims that will not repeat. With only six groups, the "
        "adjusters can apply the tree quickly and explain why a claim got a nurse.",
        points=3,
    ),
    id="triage-tree",
    topic="tuning",
    title="A tree for the adjusters",
    story="A workers' compensation insurer grows a classification tree to predict which injured "
    "workers will be off work for more than three months. Adjusters will use a printed copy of "
    "the tree to decide which claims get a nurse.",
)

LASSO = in_chapter(
    lambdas.reading_cv_glmnet,
    lambdas.LambdaPlot(
        start=-2.6,
        errors=lambdas.deviances(null=1.24, signal=0.2, pace=5.5, noise=0.07, turn=22),
        standard_error=0.022,
        nonzero=(0, 1, 2, 3, 4, 5, 7, 8, 9, 9, 9, 12, 15, 18, 21, 21, 21, *range(24, 37)),
        axis="negative",
        end="right",
    ),
    Written(
        "why",
        "Explain to your assistant why the error falls and then rises. Then recommend lambda.min "
        "or lambda.1se for this insurer, and justify your choice by comparing the two.",
        (
            "Explains that a large lambda underfits (bias), and that a small lambda overfits "
            "(variance).",
            "Recommends one of the two, and compares both their errors and their numbers of "
            "predictors.",
            "Connects the number of predictors to the length of the application.",
        ),
        "With a large lambda, the penalty removes predictors that matter, so the model has high "
        "bias. As lambda shrinks, the error falls, until the model starts to fit noise and its "
        "variance pushes the error back up. I recommend lambda.1se. It uses 9 predictors instead "
        "of 21, and its deviance is within one standard error of the minimum. Asking 12 fewer "
        "questions should lose fewer customers, at little cost in accuracy.",
        points=3,
    ),
    id="application-lasso",
    topic="tuning",
    title="A shorter application",
    story="A life insurer fits a logistic regression with a lasso penalty to predict which "
    "applicants will need a medical exam. Each predictor is one question on the application, and "
    "longer applications drive customers away.",
)

_TRAINING, _VALIDATION = ensembles.boosting_curves(1.3, 0.32, pace=120, gain=0.2, harm=0.2)
BOOSTING = in_chapter(
    ensembles.reading_a_boosting_curve,
    ensembles.Boosting(
        training=_TRAINING, validation=_VALIDATION, favored=1000, rate=0.05, new_rate=0.01, order=2
    ),
    id="thousand-trees",
    topic="tuning",
    title="A thousand trees",
    story="An auto insurer fits a boosted tree model to predict which customers will shop for "
    "another quote at renewal.",
)

_TREES, _ERRORS = ensembles.forest_curve(Dice("hail"), most=500, floor=12)
HAIL = ensembles.OutOfBag(
    trees=_TREES,
    errors=_ERRORS,
    training=3.61,
    tried=4,
    explained=41.37,
    predictors=36,
    target="yes-or-no",
    order=1,
)
FOREST = in_chapter(
    ensembles.reading_a_forest,
    HAIL,
    id="hail-forest",
    topic="tuning",
    title="Two errors for one forest",
    story="A homeowners insurer fits a random forest to estimate the cost of a hail claim.",
)

FOLDS = in_chapter(
    lambdas.averaged_or_pooled,
    lambdas.FoldErrors(rmses=(300, 400, 300, 800)),
    id="two-packages",
    topic="tuning",
    title="One model, two packages",
    story="A dental insurer cross-validates a lasso that estimates a member's yearly cost.",
)

QUESTIONS = (PRUNING, LASSO, BOOSTING, FOREST, FOLDS)
