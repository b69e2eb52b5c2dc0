"""Where the stories take place. `general` names no business, so it fits an instructor's story.

A setting's `usual` range says which numbers make sense there, and `since` is the first edition that
draws it. The ranges are rough judgments, not statistics.
"""

import math
from collections.abc import Mapping
from dataclasses import dataclass

from grader.course.drawing.dice import Dice
from grader.course.drawing.question_type import Givens, require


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
    usual: tuple[float, float]  # event rates
    since: int = 0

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
    usual: tuple[float, float]  # mean costs, in dollars
    since: int = 0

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
EVENTS = {
    "general": Events(
        "A team", "case", "cases", "event", "which cases will have an event", "follow up on", 20,
        (0, 1)),
    "fraud": Events(
        "An auto insurer's fraud unit", "claim", "claims", "fraud", "which claims are fraudulent",
        "investigate", 200, (0.005, 0.2)),
    "lapse": Events(
        "A life insurer's retention team", "policy", "policies", "lapse",
        "which policies will lapse", "follow up on", 20, (0.03, 0.3)),
    "readmission": Events(
        "A health plan", "patient", "patients", "readmission",
        "which patients will be readmitted to the hospital", "visit", 150, (0.07, 0.3)),
    "marketing": Events(
        "A homeowners insurer's marketing team", "household", "households", "purchase",
        "which households will buy flood insurance", "call", 10, (0.01, 0.25)),
    "litigation": Events(
        "A liability insurer", "claim", "claims", "lawsuit", "which claims will end in a lawsuit",
        "review", 300, (0.03, 0.35)),
    "theft": Events(
        "A fleet insurer", "vehicle", "vehicles", "theft", "which vehicles will be stolen",
        "inspect", 100, (0, 0.04)),
    "quotes": Events(
        "An auto insurer's sales team", "quote", "quotes", "sale",
        "which quotes will turn into sales", "follow up on", 10, (0.1, 0.6), since=1),
    "billing": Events(
        "A health insurer's billing department", "customer", "customers", "late payment",
        "which customers will pay late", "call", 10, (0.05, 0.4), since=1),
    "loans": Events(
        "A credit union", "loan", "loans", "default", "which loans will go into default",
        "review", 100, (0.005, 0.12), since=1),
    "clinics": Events(
        "A network of clinics", "patient", "patients", "cancellation",
        "which patients will cancel an appointment", "call", 10, (0.08, 0.4), since=1),
    "subrogation": Events(
        "A property insurer's recovery unit", "claim", "claims", "recovery",
        "which claims can be recovered from another party", "review", 80, (0.04, 0.3), since=1),
    "total-loss": Events(
        "An auto insurer's collision team", "vehicle", "vehicles", "total loss",
        "which damaged vehicles will be total losses", "inspect", 150, (0.15, 0.5), since=1),
    "retirement": Events(
        "A pension plan", "member", "members", "early retirement",
        "which members will retire early", "meet with", 60, (0.1, 0.55), since=1),
    "checkups": Events(
        "A health plan's outreach team", "member", "members", "missed checkup",
        "which members will miss their annual checkup", "call", 10, (0.25, 0.8), since=1),
    "roofs": Events(
        "A homeowners insurer's underwriting team", "home", "homes", "roof defect",
        "which older homes have a defect in the roof", "inspect", 120, (0.1, 0.55), since=1),
    "payroll": Events(
        "A workers' compensation insurer's audit team", "business", "businesses",
        "underreporting", "which businesses have underreported their payroll", "audit", 400,
        (0.12, 0.6), since=1),
    "disability": Events(
        "A disability insurer", "claimant", "claimants", "long absence",
        "which claimants will be off work for more than three months", "assign a nurse to", 250,
        (0.08, 0.45), since=1),
    "annuities": Events(
        "An annuity provider", "contract", "contracts", "surrender",
        "which contracts will be surrendered", "follow up on", 50, (0.02, 0.2), since=1),
    "cyber": Events(
        "A cyber insurer", "company", "companies", "breach",
        "which companies will have a data breach", "audit", 500, (0.005, 0.12), since=1),
    "crops": Events(
        "A crop insurer", "farm", "farms", "crop loss", "which farms will have a crop loss",
        "visit", 200, (0.1, 0.55), since=1),
}
AMOUNTS = {
    "general": Amounts(
        "A team", "case", "cases", "the cost of each case", (0, math.inf)),
    "reserving": Amounts(
        "A reserving team", "claim", "claims", "the cost of a claim", (2_000, 500_000)),
    "repairs": Amounts(
        "An equipment insurer", "breakdown", "breakdowns", "the cost of repairing a breakdown",
        (1_000, 40_000)),
    "medical": Amounts(
        "A health plan", "stay", "hospital stays", "the cost of a hospital stay", (8_000, 80_000)),
    "property": Amounts(
        "A homeowners insurer", "fire", "kitchen fires", "the cost of a kitchen fire",
        (8_000, 90_000)),
    "injury": Amounts(
        "A workers' compensation insurer", "injury", "injuries", "the cost of a back injury",
        (8_000, 90_000)),
    "cargo": Amounts(
        "A marine insurer", "shipment", "shipments", "the loss on a damaged shipment",
        (5_000, 250_000)),
    "collision": Amounts(
        "An auto insurer", "repair", "collision repairs", "the cost of a collision repair",
        (1_500, 10_000), since=1),
    "glass": Amounts(
        "An auto insurer's glass unit", "windshield", "windshields",
        "the cost of replacing a windshield", (0, 1_500), since=1),
    "dental": Amounts(
        "A dental plan", "treatment", "treatments", "the cost of a major dental treatment",
        (500, 6_000), since=1),
    "pets": Amounts(
        "A pet insurer", "surgery", "surgeries", "the cost of a dog's surgery", (1_000, 9_000),
        since=1),
    "travel": Amounts(
        "A travel insurer", "trip", "canceled trips", "the cost of a canceled trip", (500, 7_000),
        since=1),
    "emergency": Amounts(
        "A health plan's network team", "visit", "emergency visits",
        "the cost of an emergency room visit", (700, 6_000), since=1),
    "pharmacy": Amounts(
        "A pharmacy benefit manager", "member", "members", "the annual drug cost of a member",
        (500, 9_000), since=1),
    "hail": Amounts(
        "A regional property insurer", "roof", "roofs", "the cost of repairing a roof after hail",
        (5_000, 35_000), since=1),
    "water": Amounts(
        "A condominium insurer", "leak", "water leaks", "the cost of a water leak",
        (4_000, 35_000), since=1),
    "knees": Amounts(
        "A self-insured employer", "surgery", "knee replacements",
        "the cost of a knee replacement", (18_000, 70_000), since=1),
    "income": Amounts(
        "A disability insurer", "claim", "claims", "the total benefit paid on a claim",
        (10_000, 150_000), since=1),
    "trucking": Amounts(
        "A trucking insurer", "crash", "crashes", "the cost of a truck crash", (15_000, 400_000),
        since=1),
    "harvest": Amounts(
        "A crop insurer", "field", "flooded fields", "the loss on a flooded field",
        (8_000, 150_000), since=1),
    "care": Amounts(
        "A long-term care insurer", "stay", "nursing home stays",
        "the cost of a nursing home stay", (40_000, 500_000), since=1),
}
# fmt: on


def suits(scene: Events | Amounts, figure: float | None) -> bool:
    return figure is None or scene.usual[0] <= figure <= scene.usual[1]


@dataclass(frozen=True, kw_only=True)
class EventGivens(Givens):
    setting: str = "general"

    def __post_init__(self) -> None:
        require(self.setting in EVENTS, f"setting must be one of: {', '.join(EVENTS)}")
        super().__post_init__()

    @property
    def scene(self) -> Events:
        return EVENTS[self.setting]

    @property
    def event_rate(self) -> float | None:
        """The proportion of cases with the event, if the question shows or implies one."""
        return None

    @property
    def suits_setting(self) -> bool:
        return suits(self.scene, self.event_rate)


@dataclass(frozen=True, kw_only=True)
class AmountGivens(Givens):
    setting: str = "general"

    def __post_init__(self) -> None:
        require(self.setting in AMOUNTS, f"setting must be one of: {', '.join(AMOUNTS)}")
        super().__post_init__()

    @property
    def scene(self) -> Amounts:
        return AMOUNTS[self.setting]

    @property
    def typical_amount(self) -> float | None:
        """About what one case costs, in dollars, if the question shows or implies it."""
        return None

    @property
    def suits_setting(self) -> bool:
        return suits(self.scene, self.typical_amount)


def cost_behind(*errors: float) -> float:
    """Where only errors are shown, a case is taken to cost three times their mean size."""
    return 3 * sum(map(abs, errors)) / len(errors)


def event_setting(dice: Dice) -> str:
    return _pick(dice, EVENTS)


def amount_setting(dice: Dice) -> str:
    return _pick(dice, AMOUNTS)


def _pick(dice: Dice, settings: Mapping[str, Events | Amounts]) -> str:
    known = (name for name, each in settings.items() if each.since <= dice.edition)
    return dice.pick([name for name in known if name != "general"])
