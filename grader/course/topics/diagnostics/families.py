"""The type that chooses a distribution and a link."""

from collections.abc import Iterator
from dataclasses import dataclass

from grader.course import parts as p
from grader.course.drawing.dice import Dice
from grader.course.drawing.question_type import Givens, draft, question_type
from grader.course.topics.diagnostics import mistakes as m
from grader.marking import Choice, Option, Question

DISTRIBUTIONS = (
    Option("normal", aliases=("Gaussian",)),
    Option("gamma"),
    Option("Poisson"),
    Option("binomial", aliases=("Bernoulli",)),
)
LINKS = (Option("identity"), Option("log"), Option("logit", aliases=("log odds",)))
WHY = {
    "normal": "The target can have either sign, and its spread is symmetric and constant",
    "gamma": "The target is positive and skewed to the right",
    "Poisson": "The target is a count",
    "binomial": "The target is yes or no",
    "identity": "Effects must add to the prediction",
    "log": "Effects must multiply the prediction",
    "logit": "Effects must multiply the odds",
}
# fmt: off
# Each target, with its distribution and its link.
TARGETS = {
    "hail": ("the cost of a hail claim. Costs are positive, with a long right tail. The rating "
             "plan needs a percentage surcharge for each type of roof", "gamma", "log"),
    "surgery": ("the cost of a knee surgery. Costs are positive, and vary more when they are high. "
                "The client wants each effect as a factor, such as 1.15", "gamma", "log"),
    "towing": ("the cost of a tow. Costs are positive, with a long right tail. The client wants a "
               "price list in which each extra service adds a fixed number of dollars",
               "gamma", "identity"),
    "repair-time": ("the time that a repair takes. Times are positive, and vary more for long "
                    "jobs. The shop wants each damaged part to add a fixed amount of time",
                    "gamma", "identity"),
    "collisions": ("the number of collisions that a truck has in a year, usually 0 or 1. The "
                   "rating plan multiplies a base rate by one factor for each predictor",
                   "Poisson", "log"),
    "visits": ("the number of urgent care visits that a member makes in a year. The client wants "
               "each condition's effect as a percentage increase", "Poisson", "log"),
    "calls": ("the number of calls that a customer makes in a month, often none. Predictions must "
              "never be negative, and effects should be percentages", "Poisson", "log"),
    "renewal": ("whether a policy renews. The client wants each predictor's effect as an odds "
                "ratio", "binomial", "logit"),
    "lawsuit": ("whether a claim ends in a lawsuit. Every prediction must lie between 0 and 1, "
                "whatever the predictors' values", "binomial", "logit"),
    "quote": ("whether a shopper accepts a quote. The sales team wants to know how much each "
              "discount multiplies the odds", "binomial", "logit"),
    "reserve-change": ("the change in a claim's reserve, which is about as often down as up, with "
                       "a steady spread. The client wants each effect in dollars",
                       "normal", "identity"),
    "profit": ("an agency's yearly profit or loss, which is roughly symmetric with a steady "
               "spread. The client wants each effect in dollars", "normal", "identity"),
}
# fmt: on


def family_parts(name: str, whose: str, target: str) -> tuple[Choice, Choice]:
    _, family, link = TARGETS[target]
    families = [(m.DISTRIBUTION_MISFITS_THE_TARGET, o.id) for o in DISTRIBUTIONS if o.id != family]
    links = [(m.LINK_MISFITS_THE_NEED, o.id) for o in LINKS if o.id != link]
    return (
        Choice(
            f"distribution_{name}",
            f"Distribution for {whose}",
            DISTRIBUTIONS,
            (family,),
            p.slips(*families),
        ),
        Choice(f"link_{name}", f"Link for {whose}", LINKS, (link,), p.slips(*links)),
    )


@dataclass(frozen=True, kw_only=True)
class Targets(Givens):
    a: str
    b: str

    def rules(self) -> Iterator[tuple[bool, str]]:
        yield {self.a, self.b} <= TARGETS.keys(), f"a and b must be among {', '.join(TARGETS)}"


def sample_targets(dice: Dice) -> Targets:
    while True:
        a, b = dice.some(TARGETS, 2)
        if TARGETS[a][1:] != TARGETS[b][1:]:
            return Targets(a=a, b=b)


@question_type("distribution-and-link", "Choosing a distribution and a link", sample_targets)
def distribution_and_link(g: Targets) -> Question:
    """A GLM's distribution from the target, and its link from the client's need."""
    models = {"Model A": TARGETS[g.a], "Model B": TARGETS[g.b]}
    return draft(
        story="An actuary is planning two GLMs, for different clients.",
        task=p.bullets(f"**{name}** will predict {text}." for name, (text, _, _) in models.items()),
        parts=(*family_parts("a", "Model A", g.a), *family_parts("b", "Model B", g.b)),
        hints=(
            "The distribution follows from the values that the target can take. The link follows "
            "from how the effects must combine.",
            f"Start with Model A. {WHY[TARGETS[g.a][1]]}.",
        ),
        solution=p.bullets(
            f"{name}: {WHY[family]}, so use the **{family}** distribution. {WHY[link]}, so use "
            f"the **{link}** link."
            for name, (_, family, link) in models.items()
        ),
    )
