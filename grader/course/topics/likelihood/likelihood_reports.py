"""The type that asks which comparisons of AIC, BIC and deviance are fair."""

from dataclasses import dataclass, replace
from functools import partial
from typing import ClassVar

from grader.course.drawing.comparisons import (
    Comparisons,
    Proposal,
    sample_comparisons,
    which_are_fair,
)
from grader.course.drawing.question_type import question_type
from grader.course.parts.criteria import GOES_BY_DEVIANCE
from grader.course.parts.likelihoods import aic, held_out_deviance
from grader.course.topics.likelihood.mistakes import (
    COMPARES_AIC_ACROSS_TARGETS,
    MIXES_TWO_FORMULAS,
    OVERLOOKS_THE_DELETED_ROWS,
)
from grader.marking import Question

AIC, GAMMA = aic(), held_out_deviance("gamma")
BIC = replace(AIC, metric="BIC")
TRAINING = replace(GAMMA, cases="the training set", split="training")
SAME_ROWS = "Were both models fitted to exactly the same rows?"
SAME_TARGET = "Are both likelihoods for the same observed values?"
SAME_FORMULA = "Do both figures come from the same formula?"

REPORTS = {
    "not-nested": Proposal(
        "The AICs of two gamma GLMs are compared. They use the same rows, but have no predictor "
        "in common.",
        replace(AIC, model="some predictors"),
        replace(AIC, model="other predictors"),
        "AIC does not require one model to contain the other.",
        SAME_ROWS,
    ),
    "log-link": Proposal(
        "The AICs of two GLMs for cost are compared. A has an identity link and B has a log link.",
        replace(AIC, model="identity link"),
        replace(AIC, model="log link"),
        "A log link transforms the mean and not the data, so the target is still cost.",
        SAME_TARGET,
    ),
    "aic-across-distributions": Proposal(
        "The AICs of a gamma GLM and an inverse Gaussian GLM for cost are compared, on the same "
        "rows.",
        replace(AIC, distribution="gamma"),
        replace(AIC, distribution="inverse Gaussian"),
        "Both are full likelihoods for the same costs, so AIC can choose between the two.",
        SAME_TARGET,
    ),
    "rows-dropped-from-both": Proposal(
        "Rows with a missing value in any column are removed first. Two models are then fitted, "
        "and their AICs are compared.",
        aic(missing=100),
        aic(missing=100),
        "Both models lose the same rows, so they are fitted to the same data.",
        SAME_ROWS,
    ),
    "bic-of-two-sizes": Proposal(
        "The BICs of two models are compared on the training data. A has 4 parameters; B has 19.",
        replace(BIC, model="small"),
        replace(BIC, model="large"),
        "BIC is meant for the training data, and its penalty accounts for the parameters.",
        "Does this metric charge for extra parameters?",
    ),
    "one-deviance-for-both": Proposal(
        "A is a GLM and B is a random forest. The predictions of both are scored by gamma deviance "
        "on the same test set.",
        replace(GAMMA, model="a GLM"),
        replace(GAMMA, model="a random forest"),
        "Any model's predictions can be scored with a deviance, if the formula is the same.",
        SAME_FORMULA,
    ),
    "fewer-rows": Proposal(
        "Two AICs are compared. B adds a predictor that is sometimes missing, and R leaves those "
        "rows out of B's fit.",
        AIC,
        aic(missing=100),
        "AIC adds up over the rows, and B has fewer of them.",
        SAME_ROWS,
        OVERLOOKS_THE_DELETED_ROWS,
    ),
    "log-target": Proposal(
        "The AIC of a linear model for cost is compared with the AIC of a linear model for the log "
        "of cost.",
        AIC,
        replace(AIC, scale="log"),
        "The log of cost is a different target, with a likelihood on a different scale.",
        SAME_TARGET,
        COMPARES_AIC_ACROSS_TARGETS,
    ),
    "aic-against-bic": Proposal(
        "A's AIC is compared with B's BIC, on the same rows and the same target.",
        AIC,
        BIC,
        "The two criteria have different penalties, so they are different metrics.",
        SAME_FORMULA,
        MIXES_TWO_FORMULAS,
    ),
    "aic-against-drop1": Proposal(
        "For two linear models fitted with lm, A's AIC comes from R's AIC function, and B's is "
        "read from the output of drop1.",
        AIC,
        replace(AIC, constants="omitted"),
        "For a linear model, `drop1` leaves out a constant that `AIC` includes.",
        SAME_FORMULA,
        MIXES_TWO_FORMULAS,
    ),
    "deviance-across-distributions": Proposal(
        "On the same test set, A's gamma deviance is compared with B's inverse Gaussian deviance.",
        GAMMA,
        held_out_deviance("inverse Gaussian"),
        "Each distribution has its own formula for deviance, on its own scale.",
        SAME_FORMULA,
        MIXES_TWO_FORMULAS,
    ),
    "training-deviance": Proposal(
        "B adds six predictors to A. The one with the lower deviance on the training data will be "
        "used.",
        TRAINING,
        TRAINING,
        "Adding predictors can never raise the training deviance, so B cannot lose.",
        "Does this metric charge for extra parameters?",
        GOES_BY_DEVIANCE,
    ),
}


@dataclass(frozen=True, kw_only=True)
class LikelihoodReports(Comparisons):
    KNOWN: ClassVar = REPORTS


@question_type(
    "fair-likelihoods", "Can these be compared?", partial(sample_comparisons, LikelihoodReports)
)
def fair_likelihoods(g: LikelihoodReports) -> Question:
    """Which of five comparisons by AIC, BIC or deviance are fair."""
    return which_are_fair(
        g,
        "The two figures need the same rows, the same target and the same formula. On training "
        "data, they also need a penalty for the parameters.",
    )
