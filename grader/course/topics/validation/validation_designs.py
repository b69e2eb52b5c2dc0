"""The type that asks which ways of validating two models give a fair comparison."""

from dataclasses import dataclass, replace
from functools import partial
from typing import ClassVar

from grader.auditing import Step
from grader.course.drawing.comparisons import (
    Comparisons,
    Proposal,
    sample_comparisons,
    which_are_fair,
)
from grader.course.drawing.question_type import question_type
from grader.course.parts.audits import stated
from grader.course.parts.mistakes import TRUSTS_TRAINING_ERROR
from grader.course.topics.validation.mistakes import (
    LEARNS_OUTSIDE_THE_FOLDS,
    MIXES_TWO_TEST_DESIGNS,
    OVERSAMPLES_THE_TEST_SET,
    REUSES_THE_TEST_SET,
)
from grader.marking import Question

TEST = stated("rmse")
TRAINING = replace(TEST, cases="the training set", split="training")
FOLDS = replace(TEST, cases="the training set", split="cross-validation", folds="the same folds")
IN_EACH_FOLD = replace(FOLDS, steps=(Step("feature selection", "training"),))
LAST_YEAR = replace(TEST, period="the last year")

DESIGNS = {
    "selected-in-each-fold": Proposal(
        "Both are cross-validated on the same folds. A's predictors are selected again inside "
        "each fold.",
        IN_EACH_FOLD,
        FOLDS,
        "Each held-out fold played no part in selecting the predictors that it tests.",
        "Did a held-out fold help to select the predictors?",
    ),
    "picked-on-validation": Proposal(
        "Both are scored once on the same test set. A was the best of 30 candidates on a separate "
        "validation set.",
        replace(TEST, tuned_on="validation"),
        TEST,
        "The choice was made on validation data, so the test set is still untouched.",
        "Which records were used to choose the model, and which to score it?",
    ),
    "tuned-by-folds": Proposal(
        "B is pruned by cross-validation on the training data. Then both are scored on the same "
        "test set.",
        TEST,
        replace(TEST, tuned_on="training"),
        "The pruning used only training data, so the test set is still untouched.",
        "Did the pruning use any test records?",
    ),
    "other-sizes": Proposal(
        "A has 4 leaves and B has 60. Both are cross-validated on the same folds.",
        replace(FOLDS, model="a small tree"),
        replace(FOLDS, model="a large tree"),
        "The models may differ in complexity. The held-out folds will expose any overfitting.",
        "Is the difference in the models, or in how they are tested?",
    ),
    "split-by-time": Proposal(
        "Both are fitted to the first three years of data, and scored on the fourth year.",
        LAST_YEAR,
        LAST_YEAR,
        "A split does not have to be random. Both models face the same unseen year.",
        "Do both models face the same unseen records?",
    ),
    "training-oversampled": Proposal(
        "Large losses are oversampled in A's training data only. Both are scored on the same "
        "untouched test set.",
        replace(TEST, steps=(Step("oversampling", "training"),)),
        TEST,
        "How a model is trained is part of the model. The test is the same for both.",
        "Were the test records changed?",
    ),
    "training-against-test": Proposal(
        "A's RMSE on the training data is compared with B's RMSE on the test data.",
        TRAINING,
        TEST,
        "A's training error is optimistic, and B's test error is not.",
        "Had either model already seen the records that it was scored on?",
        TRUSTS_TRAINING_ERROR,
    ),
    "both-on-training": Proposal(
        "A has 5 predictors and B has 50. Both are fitted to the same records, and their RMSEs on "
        "those records are compared.",
        TRAINING,
        TRAINING,
        "Training error favors the more flexible model, whether or not it predicts better.",
        "Had either model already seen the records that it was scored on?",
        TRUSTS_TRAINING_ERROR,
    ),
    "picked-on-test": Proposal(
        "Both RMSEs come from the same test set. A was the best of 30 candidates on that set, and "
        "B was the only one of its kind.",
        replace(TEST, tuned_on="evaluation"),
        TEST,
        "Picking A on the test set made it a validation set, so A's score is optimistic.",
        "Which records were used to choose the model, and which to score it?",
        REUSES_THE_TEST_SET,
    ),
    "selected-before-the-folds": Proposal(
        "A's predictors are selected using all the records. Then both are cross-validated on the "
        "same folds.",
        replace(FOLDS, steps=(Step("feature selection", "all"),)),
        FOLDS,
        "Every held-out fold helped to select A's predictors, which is leakage.",
        "Did a held-out fold help to select the predictors?",
        LEARNS_OUTSIDE_THE_FOLDS,
    ),
    "folds-against-test": Proposal(
        "A's cross-validation RMSE on the training data is compared with B's RMSE on the test set.",
        FOLDS,
        TEST,
        "The scores come from different records, and one set may be easier than the other.",
        "Were both scores measured on the same records?",
        MIXES_TWO_TEST_DESIGNS,
    ),
    "other-folds": Proposal(
        "Customers have several rows each. A's folds are assigned by row, and B's by customer.",
        replace(FOLDS, folds="by row"),
        replace(FOLDS, folds="by customer"),
        "A is tested on customers that it has already seen, and B is not.",
        "Do both models face the same held-out folds?",
        MIXES_TWO_TEST_DESIGNS,
    ),
    "test-oversampled": Proposal(
        "Large losses are oversampled in both the training set and the test set for A, and in "
        "neither for B.",
        replace(TEST, resampling=("large losses oversampled",)),
        TEST,
        "A's test set has more large losses than B's, so its errors will be larger.",
        "Were the test records changed?",
        OVERSAMPLES_THE_TEST_SET,
    ),
}


@dataclass(frozen=True, kw_only=True)
class ValidationDesigns(Comparisons):
    KNOWN: ClassVar = DESIGNS


@question_type(
    "fair-validation", "Was it tested fairly?", partial(sample_comparisons, ValidationDesigns)
)
def fair_validation(g: ValidationDesigns) -> Question:
    """Which of five ways of validating two models give a fair comparison."""
    return which_are_fair(
        g,
        "Both models must be scored on the same records, and those records must have played no "
        "part in fitting, tuning or choosing either one.",
    )
