"""The subtasks of `be-the-grader`, and the sentences that its made-up answers are built from.

An answer has one sentence for each line of the rubric. So that every key holds, no sentence may
bear on another line. Those that miss a line are about as long as those that meet it.
"""

from dataclasses import dataclass

from grader.course.parts import Mistake
from grader.course.topics.writing.mistakes import (
    CREDITS_A_VAGUE_STATEMENT,
    CREDITS_AN_ERROR,
    CREDITS_JARGON,
)

VAGUE, INCORRECT, JARGON = CREDITS_A_VAGUE_STATEMENT, CREDITS_AN_ERROR, CREDITS_JARGON


@dataclass(frozen=True)
class Sentence:
    """`slip` is the mistake of crediting a sentence that misses its line; `flaw` says why."""

    text: str
    slip: Mistake | None = None
    flaw: str = ""

    @property
    def meets(self) -> bool:
        return not self.slip


@dataclass(frozen=True)
class Subtask:
    """`rubric` has each line's sentences by name. `Draft.fill` fills in the braces.

    The two AUCs are so many thousandths `apart`. `since` is the first edition that draws it.
    """

    facts: str
    prompt: str
    rubric: dict[str, dict[str, Sentence]]
    apart: tuple[int, int] = (90, 190)
    since: int = 0


# fmt: off
RECOMMEND = Subtask(
    "On the same test set, a GLM has an AUC of {low} and a boosted tree has an AUC of {high}. The "
    "difference is not statistically significant. All the data come from a single year. Staff "
    "must be able to explain why each {case} was selected.",
    "Recommend a model to the manager, and justify your choice.",
    {
        "States a clear choice of one model.": {
            "recommends": Sentence("I recommend that we use the GLM for this project."),
            "should-use": Sentence("Of the two models, the GLM is the one that we should use."),
            "either": Sentence(
                "Either model could be a reasonable choice here.",
                VAGUE, "It leaves the choice to the reader."),
            "think-it-over": Sentence(
                "I recommend that we think carefully about which model to use.",
                VAGUE, "It uses the word \"recommend\" but chooses nothing."),
        },
        "Quotes both models' AUCs correctly.": {
            "glm-first": Sentence(
                "The test AUC is {low} for the GLM and {high} for the boosted tree."),
            "tree-first": Sentence(
                "The boosted tree's test AUC is {high}, compared with {low} for the GLM."),
            "models-switched": Sentence(
                "The test AUC is {high} for the GLM and {low} for the boosted tree.",
                INCORRECT, "The two AUCs are switched."),
            "one-auc": Sentence(
                "The GLM's test AUC is {low}, compared with 0.500 for random guessing.",
                VAGUE, "The boosted tree's AUC is missing."),
        },
        "Says that the difference in AUC could be due to chance.": {
            "chance": Sentence(
                "The difference between the two models' AUCs is small enough to be due to chance."),
            "luck": Sentence(
                "With this test set, we cannot rule out luck as the reason that the AUCs differ."),
            "rules-out-chance": Sentence(
                "The difference between the two models' AUCs is too large to be due to chance.",
                INCORRECT, "The difference is not statistically significant."),
            "will-last": Sentence(
                "With this test set, we can be confident that the difference between them is real.",
                INCORRECT, "A difference that is not statistically significant may not be real."),
        },
        "Connects a feature of one of the models to the staff's need to explain each selection.": {
            "coefficients": Sentence(
                "The GLM's coefficients would show staff why each {case} was selected."),
            "hard-to-trace": Sentence(
                "Staff must say why a {case} was picked, and a boosted tree is hard to trace."),
            "defines-the-models": Sentence(
                "A GLM has one coefficient per predictor, while a boosted tree has many splits.",
                VAGUE, "It describes the models, and never mentions what the staff need."),
            "business-matters": Sentence(
                "It is always important for a model to suit the needs of the business.",
                VAGUE, "This could be said of any problem."),
        },
        "Names a specific limitation of the data.": {
            "one-year": Sentence(
                "Because the data cover only one year, these results may not hold in later years."),
            "check-next-year": Sentence(
                "We have only one year of data on {cases}, and other years could look different."),
            "has-limits": Sentence(
                "As with any analysis, the data have some limitations that we should keep in mind.",
                VAGUE, "It says that there are limitations, but names none."),
            "will-hold": Sentence(
                "Because the data cover a full year, these results will hold in later years.",
                INCORRECT, "It presents the single year as a guarantee, not as a limitation."),
        },
    },
    apart=(3, 9),
)
CRITIQUE = Subtask(
    "Your assistant writes: \"I held out a test set and compared the models by AUC. The random "
    "forest has an AUC of {high} on the training set, and the GLM has an AUC of {low} on the test "
    "set, so the forest is better.\" Staff will focus on the {cases} that the chosen model ranks "
    "highest.",
    "Critique your assistant's comparison.",
    {
        "Tells the assistant that some part of the work was done well.": {
            "good-metric": Sentence(
                "AUC was a good choice of metric, since it does not depend on a cutoff."),
            "good-split": Sentence(
                "You were right to hold out a test set before fitting the two models."),
            "defines-auc": Sentence(
                "AUC is the area under the ROC curve, and it does not depend on a cutoff.",
                VAGUE, "It defines AUC, and passes no judgment on the work."),
            "restates": Sentence(
                "You fit a random forest and a GLM, and reported an AUC for each one.",
                VAGUE, "It repeats what was done, and passes no judgment on it."),
        },
        "Says that an AUC from the training set tends to be too high.": {
            "optimistic": Sentence(
                "An AUC from the training set usually overstates how well a model will do."),
            "inflated": Sentence(
                "The forest has already seen the training data, so its {high} is likely "
                "inflated."),
            "pessimistic": Sentence(
                "An AUC from the training set usually understates how well a model will do.",
                INCORRECT, "It has the direction backward."),
            "just-different": Sentence(
                "The forest's {high} is from the training data, so it is a different kind of "
                "figure.",
                VAGUE, "It never says that the training AUC is too high."),
        },
        "Says that we do not yet know which model is better.": {
            "cannot-tell": Sentence("For now, we cannot tell which of the two models is better."),
            "still-open": Sentence("Either model could still turn out to be the better one."),
            "glm-wins": Sentence(
                "My conclusion is that the GLM is the better of the two models.",
                INCORRECT, "It names a winner, which these figures cannot do."),
            "tie": Sentence(
                "We can conclude that the two models are equally good.",
                INCORRECT, "Not knowing which is better is different from knowing that they tie."),
        },
        "Asks for the forest to be scored on the test set.": {
            "same-test-set": Sentence(
                "Please calculate the forest's AUC on the test set that you used for the GLM."),
            "both-on-test": Sentence(
                "As a next step, please report both models' AUCs on the test set."),
            "both-on-training": Sentence(
                "Please calculate the GLM's AUC on the training set that you used for the forest.",
                INCORRECT, "It asks for a second training AUC, not for a test AUC."),
            "more-analysis": Sentence(
                "As a next step, please do some further analysis of both models.",
                VAGUE, "It does not say what analysis is needed."),
        },
        "Says how choosing the weaker model would affect the staff's work.": {
            "wasted-time": Sentence(
                "If we pick the weaker model, staff will spend more time on the wrong {cases}."),
            "missed-cases": Sentence(
                "With the weaker model, staff would reach fewer of the right {cases}."),
            "lower-auc": Sentence(
                "If we pick the weaker model, we will have a smaller area under the ROC curve.",
                JARGON, "It stays with the metric, and says nothing about the staff."),
            "selection-matters": Sentence(
                "Choosing the right model is an important step in any analytics project.",
                VAGUE, "This could be said of any problem."),
        },
    },
)
EXPLAIN = Subtask(
    "A large decision tree has an AUC of {high} on the training set and {low} on the test set. The "
    "manager has no training in statistics.",
    "Explain these results to the manager, and say what you would do next.",
    {
        "Says correctly, in everyday words, what AUC measures.": {
            "sorts": Sentence(
                "AUC is a score for how well a model sorts {cases} by how likely the outcome is."),
            "ahead": Sentence(
                "AUC tells you how often a {case} with the outcome is ranked above one without "
                "it."),
            "integral": Sentence(
                "AUC is the integral of sensitivity with respect to one minus specificity.",
                JARGON, "This is true, but it is not in everyday words."),
            "percent-correct": Sentence(
                "AUC tells you what percentage of all the {cases} a model puts in the correct "
                "class.",
                INCORRECT, "This describes accuracy, not AUC."),
        },
        "Quotes both AUCs, and says correctly which data each one came from.": {
            "built-and-new": Sentence(
                "The tree scored {high} on the {cases} used to build it, and {low} on new ones."),
            "fell": Sentence("The tree's AUC is {low} on the test set and {high} in training."),
            "sets-switched": Sentence(
                "The tree's AUC is {high} on the test set and {low} in training.",
                INCORRECT, "The two AUCs are switched."),
            "no-figures": Sentence(
                "The tree scored much better on the {cases} used to build it than on new ones.",
                VAGUE, "It quotes neither AUC."),
        },
        "Gives the correct cause of the difference, in everyday words.": {
            "quirks": Sentence(
                "It memorized quirks of the past data that do not carry over to other {cases}."),
            "last-years-exam": Sentence(
                "Like a student who memorizes an old exam, it learned details that will not "
                "recur."),
            "variance": Sentence(
                "The cause is excess estimator variance, as the bias-variance decomposition shows.",
                JARGON, "The manager would not understand these terms."),
            "too-simple": Sentence(
                "It is too simple to pick up the patterns that are present in the {cases}.",
                INCORRECT, "A tree that does better on its training data is too complex."),
        },
        "Says that the test result is the better guide to future performance.": {
            "expect-test": Sentence(
                "For future {cases}, you should expect results like those on the test set."),
            "plan-on-test": Sentence(
                "When you plan for next year, rely on the test score and not the training score."),
            "expect-training": Sentence(
                "For future {cases}, you should expect results like those on the training set.",
                INCORRECT, "It points to the training result."),
            "plan-on-average": Sentence(
                "When you plan for next year, rely on the average of the test and training scores.",
                INCORRECT, "It gives the training score as much weight as the test score."),
        },
        "Proposes a specific change that would reduce overfitting.": {
            "prune": Sentence("I suggest cutting the tree back, so that it has fewer branches."),
            "larger-leaves": Sentence(
                "Next, I would require more {cases} in each of the tree's final groups."),
            "grow": Sentence(
                "I suggest growing the tree further, so that it has more branches.",
                INCORRECT, "A larger tree would overfit more."),
            "adjust": Sentence(
                "Next, I would make some suitable adjustments to improve the results.",
                VAGUE, "It does not say what to change."),
        },
    },
)
# fmt: on
FIRST_SUBTASKS = {"recommend": RECOMMEND, "critique": CRITIQUE, "explain": EXPLAIN}
