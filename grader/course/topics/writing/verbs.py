"""The situations of `follow-the-verb`. Every response is true, and each answers one verb."""

from dataclasses import dataclass
from typing import Literal

Verb = Literal["describe", "explain", "critique", "recommend"]
ASKS_FOR: dict[Verb, str] = {
    "describe": "what the results show",
    "explain": "the reason behind the results",
    "critique": "a judgment of someone's work, with the reason for it",
    "recommend": "a decision, with the reason for it",
}


@dataclass(frozen=True)
class Scenario:
    """`subtasks` has each verb's subtask and its response. Text may use {low}, {high} and {cases}.

    `textbook` is a true statement that answers none of them.
    """

    facts: str
    subtasks: dict[Verb, tuple[str, str]]
    textbook: str


# fmt: off
SITUATIONS = {
    "overfit-tree": Scenario(
        "A large tree has an RMSE of {low} on the training set and {high} on the test set. Your "
        "assistant's report gives {low} as the RMSE to expect in use.",
        {
            "describe": (
                "Describe how the tree performs on the two sets.",
                "The tree's errors are larger on the test set than on the training set, with an "
                "RMSE of {high} versus {low}."),
            "explain": (
                "Explain why the tree performs differently on the two sets.",
                "The tree has fit noise in the training data, and that noise does not repeat among "
                "the {cases} in the test set."),
            "critique": (
                "Critique your assistant's choice of which figure to report.",
                "The report is misleading, because it promises {low} on new {cases} when its own "
                "test set gave {high}."),
            "recommend": (
                "Recommend a way to improve the tree.",
                "Prune the tree to the size with the lowest cross-validation error, which should "
                "bring its test RMSE below {high}."),
        },
        "RMSE is the square root of the mean squared error. It is in the same units as the target, "
        "and lower values are better.",
    ),
    "skewed-costs": Scenario(
        "Most of the amounts are small, and a few are very large. On the test set, a model has an "
        "MAE of {low} and an RMSE of {high}. Large misses do the most harm to the business. Your "
        "assistant's report gives only the MAE.",
        {
            "describe": (
                "Describe how the two metrics compare for this model.",
                "On the {cases} in the test set, the model's RMSE of {high} is well above its MAE, "
                "which is {low}."),
            "explain": (
                "Explain why the two metrics are so far apart.",
                "The model misses a few costly {cases} by a lot, and squaring gives those misses "
                "extra weight in the RMSE."),
            "critique": (
                "Critique your assistant's choice of which figure to report.",
                "Reporting only the {low} is a weakness, because it plays down the large misses "
                "that hurt the business most."),
            "recommend": (
                "Recommend a metric for comparing future models.",
                "Use RMSE to choose among future models, because the business needs to avoid "
                "large misses above all."),
        },
        "A test set is a part of the data that is held out when a model is fit, so that it can be "
        "used to evaluate the model.",
    ),
    "capped-target": Scenario(
        "On the same test set, Model A has an RMSE of {low} against costs that were capped, "
        "and Model B has an RMSE of {high} against the full costs. The business pays the full "
        "costs. Your assistant's report says that Model A is more accurate.",
        {
            "describe": (
                "Describe the two results.",
                "Model A has the lower RMSE, at {low} on capped costs, while Model B's is {high} "
                "on the full costs."),
            "explain": (
                "Explain why a cap tends to lower a model's RMSE.",
                "The costliest {cases} produce the largest errors, and a cap shrinks those errors "
                "before they are squared."),
            "critique": (
                "Critique your assistant's report.",
                "The conclusion does not follow, because the {low} and the {high} were measured "
                "against different targets."),
            "recommend": (
                "Recommend a next step.",
                "Score both models against the full costs of the same {cases}, since those are "
                "what the business has to pay."),
        },
        "The target variable is the quantity that a model predicts, and the predictors are the "
        "variables used to predict it.",
    ),
}
# fmt: on
