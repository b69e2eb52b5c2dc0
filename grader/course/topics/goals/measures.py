"""The type that asks which measure serves a business goal."""

from collections.abc import Iterator
from dataclasses import dataclass

from grader.course import parts as p
from grader.course.drawing.dice import Dice
from grader.course.drawing.question_type import Givens, draft, question_type, written_task
from grader.course.parts import Mistake
from grader.course.parts.cutoffs import WEIGHS_ERRORS_ALIKE
from grader.course.parts.mistakes import (
    METRIC_MISFITS_THE_COST,
    PART_OF_LIST_FOR_ALL,
    WHOLE_LIST_FOR_ITS_TOP,
)
from grader.course.topics.goals.mistakes import IGNORES_THE_CAP, ORDER_FOR_AMOUNTS
from grader.marking import Choice, Option, Question

MEASURES = (
    Option("accuracy", aliases=("PCC", "percent correct classification")),
    Option("AUC", aliases=("area under the ROC curve", "ROC AUC")),
    Option("ROC curve", aliases=("ROC",)),
    Option("lift", aliases=("gain", "gains", "cumulative lift")),
    Option("total cost", aliases=("cost", "expected cost", "cost function")),
    Option("MAE", aliases=("mean absolute error",)),
    Option("RMSE", aliases=("root mean squared error", "MSE")),
    Option("mean error", aliases=("bias",)),
)


@dataclass(frozen=True)
class Use:
    """A way of using a model: the measures that suit it, why, and the slips that it invites."""

    right: tuple[str, ...]
    reason: str
    slips: dict[Mistake, tuple[str, ...]]
    goals: dict[str, str]

    @property
    def needs(self) -> str:
        return (
            "a predicted amount"
            if ORDER.keys() <= self.slips.keys()
            else "a predicted class or a ranking"
        )


ORDER: dict[Mistake, tuple[str, ...]] = {ORDER_FOR_AMOUNTS: ("accuracy", "AUC", "lift")}
USES = (
    Use(
        ("lift",),
        "Only a fixed proportion of the list is acted on, so the models should be compared at that "
        "depth",
        {WHOLE_LIST_FOR_ITS_TOP: ("AUC", "accuracy")},
        {
            "retention-calls": "The retention team has enough staff to call exactly one-fifth of "
            "its customers. It wants to reach as many of those who are about to lapse as possible.",
            "premium-audits": "The premium audit team visits 10% of employers each year. It wants "
            "those visits to uncover as many underreported payrolls as possible.",
        },
    ),
    Use(
        ("accuracy", "AUC"),
        "Every case is acted on and the two kinds of error are equally costly, so a "
        "whole-population measure is appropriate",
        {PART_OF_LIST_FOR_ALL: ("lift",)},
        {
            "web-pages": "The website classifies every visitor as a personal or business customer "
            "and shows the matching page. The two kinds of mistake matter equally, and neither has "
            "a dollar cost.",
            "post-room": "The mailroom routes every letter to either claims or sales, and each "
            "gets about half. Misrouting a letter is equally bad in either direction and has no "
            "dollar cost.",
        },
    ),
    Use(
        ("ROC curve",),
        "The false positive rate is limited, so the models should be compared on their sensitivity "
        "at that false positive rate",
        {IGNORES_THE_CAP: ("AUC", "accuracy", "lift")},
        {
            "honest-claims": "The fraud unit wants to catch as much fraud as possible, but it may "
            "delay no more than 3% of legitimate claims. It can use any cutoff.",
            "medical-checks": "Underwriting wants to identify as many impaired lives as possible "
            "while requiring a medical exam for at most 5% of healthy applicants. It can use any "
            "cutoff.",
        },
    ),
    Use(
        ("total cost",),
        "The two kinds of error have known and unequal costs, so the best model is the one whose "
        "errors cost the least in total",
        {WEIGHS_ERRORS_ALIKE: ("accuracy",)},
        {
            "nurse-visits": "Care management sends a nurse to every patient who is flagged. An "
            "unnecessary visit costs $150, and a missed readmission costs $4,000.",
            "frozen-payments": "Finance freezes every payment that is flagged. Freezing a "
            "legitimate payment costs $900 in lost business, and letting a fraudulent one through "
            "costs $300.",
        },
    ),
    Use(
        ("MAE",),
        "The harm from an error is proportional to its size in either direction, which is exactly "
        "what the mean absolute error measures",
        ORDER | {METRIC_MISFITS_THE_COST: ("RMSE",)},
        {
            "repair-quotes": "The claims department quotes a repair cost for each car. A quote "
            "that is off by $200 in either direction is exactly twice as bad as one that is off by "
            "$100.",
            "cash-offers": "The settlements team estimates each household's loss. Every dollar of "
            "error, high or low, does the same harm, no matter how large the error is.",
        },
    ),
    Use(
        ("RMSE",),
        "Large errors are disproportionately harmful, and squaring the errors gives the large ones "
        "more weight",
        ORDER | {METRIC_MISFITS_THE_COST: ("MAE",)},
        {
            "case-reserves": "Reserving books an estimate for each claim. One error of $50,000 in "
            "either direction is much worse than ten errors of $5,000.",
            "large-risks": "Pricing estimates the cost of insuring each factory. Small errors "
            "hardly matter, but a large error in either direction is very damaging.",
        },
    ),
    Use(
        ("mean error",),
        "Only the total is used, so individual errors can cancel and what matters is the model's "
        "bias",
        ORDER,
        {
            "annual-budget": "Finance adds up the estimates for all claims to set a budget. It "
            "cares only that the total is neither too high nor too low.",
            "portfolio-sale": "The board will price a block of policies at the sum of their "
            "estimated costs. Errors on individual policies don't matter as long as they cancel.",
        },
    ),
)
GOALS = {name: use for use in USES for name in use.goals}


@dataclass(frozen=True, kw_only=True)
class Goals(Givens):
    goals: tuple[str, str]

    def rules(self) -> Iterator[tuple[bool, str]]:
        yield set(self.goals) <= set(GOALS), f"goals are among: {', '.join(GOALS)}"


def sample_goals(dice: Dice) -> Goals:
    first, second = (dice.pick(list(use.goals)) for use in dice.some(USES, 2))
    return Goals(goals=(first, second))


def _measure(place: str, use: Use) -> Choice:
    declared = (p.slip(name, each) for name, on in use.slips.items() for each in on)
    return Choice(place, f"Best measure for the {place} use", MEASURES, use.right, tuple(declared))


@question_type("choose-a-measure", "Choosing the measure", sample_goals)
def choose_a_measure(g: Goals) -> Question:
    """The measure that best serves each of two business goals."""
    uses = {"first": GOALS[g.goals[0]], "second": GOALS[g.goals[1]]}
    texts = [GOALS[name].goals[name] for name in g.goals]
    first, second = uses.values()
    return draft(
        story="An insurer has two uses for predictive models and several candidate models for "
        "each.",
        task=p.paragraphs(
            f"1. {texts[0]}\n2. {texts[1]}",
            "Choose the best measure for selecting a model for each use. If two measures are "
            "equally appropriate, either one earns the point. `AUC` means the area under the whole "
            "ROC curve, and `total cost` means the sum of the known dollar costs of false "
            "positives and false negatives.",
        ),
        parts=tuple(_measure(place, use) for place, use in uses.items()),
        hints=(
            "Ask what the business uses: a predicted class, a ranking, or the predicted amount "
            "itself.",
            "Then ask which cases it acts on and which errors do the most harm.",
            f"Both uses need {first.needs}."
            if first.needs == second.needs
            else f"The first use needs {first.needs}, and the second needs {second.needs}.",
        ),
        solution=p.bullets(
            f"For the {place} use, choose **{'** or **'.join(use.right)}**. {use.reason}."
            for place, use in uses.items()
        ),
        discussion=written_task(
            "Justify your choice of measure for the first use.",
            (
                "Names a measure that is appropriate for the use",
                "I would compare the candidate models using "
                f"{'the ' * (first.right[0] == 'ROC curve')}{first.right[0]}.",
            ),
            ("Connects the measure to how the predictions will be used", f"{first.reason}."),
        ),
    )
