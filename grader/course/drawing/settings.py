"""Where the stories take place. `general` names no business, so it fits an instructor's story."""

from dataclasses import dataclass
from typing import Literal

from grader.course.drawing.dice import Dice
from grader.course.drawing.question_type import Givens

EventName = Literal["general", "fraud", "lapse", "readmission", "marketing", "litigation", "theft"]
AmountName = Literal["general", "reserving", "repairs", "medical", "property", "injury", "cargo"]


@dataclass(frozen=True)
class Events:
    """A setting with two classes. `aim` and `act` finish "predicts …" and "it can …".

    `price` is about what it costs, in dollars, to act on one case. Drawn amounts scale with it.
    """

    team: str
    case: str
    cases: str
    event: str
    aim: str
    act: str
    price: int

    @property
    def classes(self) -> tuple[str, str]:
        return self.event, f"no {self.event}"

    def tested(self, models: str = "a model") -> str:
        """The opening of a story."""
        if models == "a model":
            return (
                f"{self.team} has built a model to predict {self.aim}, and has tested it on "
                f"held-out {self.cases}."
            )
        return (
            f"{self.team} has built {models} to predict {self.aim}, and has tested them on the "
            f"same held-out {self.cases}."
        )


@dataclass(frozen=True)
class Amounts:
    """A setting in which a cost is estimated."""

    team: str
    case: str
    cases: str
    quantity: str

    def tested(self, models: str = "a model") -> str:
        """The opening of a story."""
        if models == "a model":
            return (
                f"{self.team} has built a model to estimate {self.quantity}, and has tested it on "
                f"held-out {self.cases}."
            )
        return (
            f"{self.team} has built {models} to estimate {self.quantity}, and has tested them on "
            f"the same held-out {self.cases}."
        )


# fmt: off
EVENTS: dict[EventName, Events] = {
    "general": Events(
        "A team", "case", "cases", "event", "which cases will have an event", "follow up on", 20),
    "fraud": Events(
        "An auto insurer's fraud unit", "claim", "claims", "fraud",
        "which claims are fraudulent", "investigate", 200),
    "lapse": Events(
        "A life insurer's retention team", "policy", "policies", "lapse",
        "which policies will lapse", "follow up on", 20),
    "readmission": Events(
        "A health plan", "patient", "patients", "readmission",
        "which patients will be readmitted to the hospital", "visit", 150),
    "marketing": Events(
        "A homeowners insurer's marketing team", "household", "households", "purchase",
        "which households will buy flood insurance", "call", 10),
    "litigation": Events(
        "A liability insurer", "claim", "claims", "lawsuit",
        "which claims will end in a lawsuit", "review", 300),
    "theft": Events(
        "A fleet insurer", "vehicle", "vehicles", "theft",
        "which vehicles will be stolen", "inspect", 100),
}
AMOUNTS: dict[AmountName, Amounts] = {
    "general": Amounts("A team", "case", "cases", "the cost of each case"),
    "reserving": Amounts("A reserving team", "claim", "claims", "the cost of a claim"),
    "repairs": Amounts(
        "An equipment insurer", "breakdown", "breakdowns", "the cost of repairing a breakdown"),
    "medical": Amounts("A health plan", "stay", "hospital stays", "the cost of a hospital stay"),
    "property": Amounts(
        "A homeowners insurer", "fire", "kitchen fires", "the cost of a kitchen fire"),
    "injury": Amounts(
        "A workers' compensation insurer", "injury", "injuries", "the cost of a back injury"),
    "cargo": Amounts("A marine insurer", "shipment", "shipments", "the loss on a damaged shipment"),
}
# fmt: on


@dataclass(frozen=True, kw_only=True)
class EventGivens(Givens):
    setting: EventName = "general"

    @property
    def scene(self) -> Events:
        return EVENTS[self.setting]


@dataclass(frozen=True, kw_only=True)
class AmountGivens(Givens):
    setting: AmountName = "general"

    @property
    def scene(self) -> Amounts:
        return AMOUNTS[self.setting]


def event_setting(dice: Dice) -> EventName:
    return dice.pick([name for name in EVENTS if name != "general"])


def amount_setting(dice: Dice) -> AmountName:
    return dice.pick([name for name in AMOUNTS if name != "general"])
