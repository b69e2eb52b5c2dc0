"""The type that asks which measure serves a business goal."""

from collections.abc import Iterator
from dataclasses import dataclass

from grader.bank import parts as p
from grader.bank.drawn.dice import Dice
from grader.bank.drawn.question_type import Givens, draft, written_task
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
    slips: dict[str, tuple[str, ...]]
    goals: dict[str, str]

    @property
    def needs(self) -> str:
        return (
            "estimates of an amount" if ORDER.keys() <= self.slips.keys() else "classes or an order"
        )


ORDER: dict[str, tuple[str, ...]] = {"order-for-amounts": ("accuracy", "AUC", "lift")}
USES = (
    Use(
        ("lift",),
        "Only a fixed share of the list is treated, so judge the list at that depth",
        {"whole-list-for-its-top": ("AUC", "accuracy")},
        {
            "retention-calls": "Retention has staff to call exactly a fifth of its customers, and "
            "wants that fifth to hold as many of those about to lapse as it can.",
            "premium-audits": "Premium audit visits a fixed 10% of employers each year, and wants "
            "those visits to find as many under-reported payrolls as they can.",
        },
    ),
    Use(
        ("accuracy", "AUC"),
        "Every case is treated and errors weigh alike, so use a whole-population measure",
        {"part-of-list-for-all": ("lift",)},
        {
            "web-pages": "The website classes every visitor as a private or a business customer, "
            "and shows the matching page. The two mistakes matter equally, and have no price.",
            "post-room": "The post room sends every letter to either claims or sales. Each gets "
            "about half. Sending one the wrong way is equally bad in either direction, and has no "
            "price.",
        },
    ),
    Use(
        ("ROC curve",),
        "The false-alarm rate is capped, so read each model's sensitivity at that rate",
        {"ignores-the-cap": ("AUC", "accuracy", "lift")},
        {
            "honest-claims": "The fraud unit wants to catch as much fraud as it can, but may delay "
            "no more than 3% of honest claims. It can set any threshold.",
            "medical-checks": "Underwriting wants to find as many impaired lives as it can, while "
            "sending at most 5% of healthy applicants for a medical. It can set any threshold.",
        },
    ),
    Use(
        ("total cost",),
        "The two errors have known and unequal costs, so add up what each model's errors cost",
        {"weighs-errors-alike": ("accuracy",)},
        {
            "nurse-visits": "Care management sends a nurse to every patient who is flagged. A "
            "needless visit wastes $150, and a readmission that is missed loses $4,000.",
            "frozen-payments": "Finance freezes every payment that is flagged. Freezing an honest "
            "one loses $900 of business, and letting a false one through loses $300.",
        },
    ),
    Use(
        ("MAE",),
        "Each miss hurts in proportion to its size, whichever way it goes",
        ORDER | {"metric-misfits-the-cost": ("RMSE",)},
        {
            "repair-quotes": "Claims quotes a repair cost for each car. A quote that is $200 out, "
            "either way, is exactly twice as bad as one that is $100 out.",
            "cash-offers": "Settlements estimates each household's loss. Every dollar of error, "
            "high or low, does the same harm, however large the miss.",
        },
    ),
    Use(
        ("RMSE",),
        "Large misses hurt out of proportion, and squaring gives them more weight",
        ORDER | {"metric-misfits-the-cost": ("MAE",)},
        {
            "case-reserves": "Reserving books an estimate for each claim. One miss of $50,000, "
            "either way, is far worse than ten misses of $5,000.",
            "large-risks": "Pricing estimates the cost of each factory that it insures. Small "
            "misses hardly matter, but a large one in either direction is very damaging.",
        },
    ),
    Use(
        ("mean error",),
        "Only the total is used, so errors may cancel, and what matters is bias",
        ORDER,
        {
            "annual-budget": "Finance adds up the estimates for all claims to set a budget. It "
            "cares only that the total is neither too high nor too low.",
            "portfolio-sale": "The board will price a block of policies at the sum of their "
            "estimated costs. Errors on single policies do not matter if they cancel.",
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


def choose_a_measure(g: Goals) -> Question:
    """The measure that best serves each of two business goals."""
    uses = {"first": GOALS[g.goals[0]], "second": GOALS[g.goals[1]]}
    texts = [GOALS[name].goals[name] for name in g.goals]
    first, second = uses.values()
    return draft(
        story="An insurer has two uses for predictive models, and several candidates for each.",
        task=p.paragraphs(
            f"1. {texts[0]}\n2. {texts[1]}",
            "Give the one measure by which each use should pick its model. Where two would do, "
            "either earns the mark. `AUC` is that of the whole curve, and `total cost` adds up "
            "known dollar costs of false alarms and missed events.",
        ),
        parts=tuple(_measure(place, use) for place, use in uses.items()),
        hints=(
            "Ask what is used: a class, an order, or the amount itself.",
            "Then ask who is treated, and which errors hurt most.",
            f"Both uses need {first.needs}."
            if first.needs == second.needs
            else f"The first use needs {first.needs}, and the second needs {second.needs}.",
        ),
        solution=p.bullets(
            f"The {place}: **{'** or **'.join(use.right)}**. {use.reason}."
            for place, use in uses.items()
        ),
        discussion=written_task(
            "Justify your measure for the first use.",
            ("Names a measure that suits the use", f"I would choose by {first.right[0]}."),
            ("Ties it to how the predictions will be used", f"{first.reason}."),
        ),
    )
