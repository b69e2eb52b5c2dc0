"""Choosing among models. Each question is a drawn type with its givens fixed."""

from grader.course.drawing.patterns import in_chapter
from grader.course.topics.choosing import penalties, selection, tradeoffs
from grader.marking import Written

ERROR = in_chapter(
    tradeoffs.bias_and_variance,
    tradeoffs.Refitted(predictions=(17, 27, 19, 25), truth=20, noise=30),
    id="four-refits",
    topic="choosing",
    title="Four refits of a tree",
    story="A commercial insurer uses a simulation to study a deep regression tree that estimates "
    "the cost of a burst pipe.",
)

SURRENDERS = selection.StepTable(
    cases=3000,
    region_df=4,
    deviances=(2841.6, 2879.3, 2858.2, 2860.1, 2836.4, 2839.7),
    criterion="BIC",
    order=3,
)
STEP = in_chapter(
    selection.reading_step,
    SURRENDERS,
    id="step-by-step",
    topic="choosing",
    title="One step of a search",
    story="An annuity provider chooses the predictors of a logistic regression that predicts which "
    "customers will surrender their contracts.",
)

BORROWERS = selection.TwoFormulas(
    cases=2400,
    smaller=("age", "income"),
    larger=("age", "tenure", "balance"),
    deviances=(2310.4, 2303.1),
)
TEST = in_chapter(
    selection.likelihood_ratio_test,
    BORROWERS,
    id="two-stars",
    topic="choosing",
    title="A p-value with two stars",
    story="A credit insurer compares two logistic regressions that predict which borrowers will "
    "miss a payment.",
)

RENEWALS = penalties.Coefficients(
    lasso=(-1.842, 0.412, 0, -0.287, 0, 0, 0, 0.351, 0, -0.196, 0.224),
    ridge=(-1.815, 0.396, 0.031, -0.301, -0.018, 0.044, 0.027, 0.372, -0.052, -0.231, 0.263),
    column="B",
)
LASSO = in_chapter(
    penalties.lasso_or_ridge,
    RENEWALS,
    id="dots-in-a-column",
    topic="choosing",
    title="Two penalties",
    story="An auto insurer fits two penalized logistic regressions to predict which customers "
    "will not renew.",
)

RECOMMENDATION = in_chapter(
    tradeoffs.which_model,
    tradeoffs.Contest(
        training=(0.77, 0.77, 0.74, 0.95, 0.87),
        validation=(0.73, 0.75, 0.7, 0.78, 0.8),
        need="formula",
    ),
    Written(
        "why",
        "Recommend a model to the head of underwriting. Justify your choice, say what it gives up "
        "compared with the alternatives, and state one limitation of the model.",
        (
            "Recommends the lasso, and cites validation AUC rather than training AUC.",
            "Ties the choice to the regulator's need for an equation.",
            "Says that the boosted model or the forest predicts better, and by how much.",
            "States a limitation of the lasso, such as missing the interactions or curves that no "
            "one added.",
        ),
        "I recommend the lasso. The regulator needs one equation, which only the lasso and the GLM "
        "provide. Of those two, the lasso is better at ranking applicants that it has not seen, "
        "with a validation AUC of 0.75 versus 0.73. The boosted model reaches 0.80, so we give up "
        "some accuracy, but it is hundreds of trees and could not be filed. One limitation is that "
        "the lasso misses any combined effect of two risk factors unless we add it ourselves. The "
        "boosted model's lead suggests that we should look for such effects next.",
        points=4,
    ),
    id="five-candidates",
    topic="choosing",
    title="Five candidates",
    story="A life insurer has built five models to predict which applicants can safely skip a "
    "medical exam.",
)

QUESTIONS = (ERROR, LASSO, STEP, TEST, RECOMMENDATION)
