"""Types on costs and profit."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from grader.course import parts as p
from grader.course.drawing.cutoffs import break_even
from grader.course.drawing.dice import Dice
from grader.course.drawing.matrices import TwoClassifiers, positive_class, sample_two_classifiers
from grader.course.drawing.question_type import draft, question_type, written_task
from grader.course.drawing.scores import Bands
from grader.course.drawing.settings import EVENTS, EventGivens, event_setting
from grader.course.parts.cutoffs import WEIGHS_ERRORS_ALIKE
from grader.course.parts.mistakes import IGNORES_FALSE_ALARMS
from grader.course.parts.ranking import Campaign
from grader.course.topics.goals.measures import choose_a_measure
from grader.course.topics.goals.mistakes import BEST_ROI_FOR_BEST_PROFIT, PAST_THE_PEAK
from grader.marking import Follow, Number, Question


@dataclass(frozen=True, kw_only=True)
class Costs(TwoClassifiers):
    flag: float
    miss: float

    def rules(self) -> Iterator[tuple[bool, str]]:
        yield from super().rules()
        yield self.positive("flag", "miss")


def sample_costs(dice: Dice) -> Costs:
    while True:
        models = sample_two_classifiers(dice)
        flag = models.scene.price
        g = Costs(**vars(models), flag=flag, miss=flag * dice.pick((3, 4, 5, 6, 8, 10)))
        if len({model.cost(miss=g.miss, flag=flag).value for model in g.models}) == 2:
            return g


@question_type("cost-of-errors", "The cost of errors", sample_costs)
def cost_of_errors(g: Costs) -> Question:
    """Two classifiers' total costs, from their confusion matrices, and which is cheaper."""
    s, prices = g.scene, {"miss": g.miss, "flag": g.flag}
    a, b = (model.cost(**prices) for model in g.models)
    cheaper = p.lower("cheaper", "Which model has the lower total cost?", a, b)
    by_accuracy = p.winner(g.models[0].value("accuracy"), g.models[1].value("accuracy"), "higher")
    picks = {WEIGHS_ERRORS_ALIKE: by_accuracy, IGNORES_FALSE_ALARMS: p.winner(*g.tp, "higher")}
    declared = tuple(p.slip(name, pick) for name, pick in picks.items() if pick != cheaper.key)
    return draft(
        story=s.tested("two models"),
        tables=g.tables,
        task=f"{positive_class(g)} It costs {p.dollars(g.flag)} to {s.act} each flagged {s.case}, "
        "whether or not it turns out to be positive. Each positive that is missed costs "
        f"{p.dollars(g.miss)}. There are no other costs.",
        parts=(a, b, replace(cheaper, slips=declared)),
        hints=(
            f"The number of flagged cases is TP + FP, which is {g.tp[0]:,} + {g.fp[0]:,} for Model "
            "A. The number of missed cases is FN.",
            "Multiply each of those two counts by its cost, and add the results.",
        ),
        solution=p.paragraphs(
            p.bullets(model.cost_working(**prices) for model in g.models),
            f"A lower cost is better, so the answer is **{cheaper.key}**.",
        ),
        discussion=written_task(
            "Recommend a model, and explain why you did not base your choice on accuracy.",
            (
                "Bases the choice on total cost and gives both totals",
                f"On the test set, the total cost is {p.dollars(a.value or 0)} with Model A and "
                f"{p.dollars(b.value or 0)} with Model B, so "
                + (
                    "either model is acceptable."
                    if cheaper.key == "tie"
                    else f"I recommend Model {cheaper.key}."
                ),
            ),
            (
                "Says that accuracy treats all errors equally, while their costs to the business "
                "differ",
                "I did not use accuracy because it treats false negatives and false positives as "
                f"equally bad. Here a false negative costs {p.dollars(g.miss)} and a false "
                f"positive costs {p.dollars(g.flag)}, so the more accurate model is not "
                "necessarily the cheaper one.",
            ),
        ),
    )


@dataclass(frozen=True, kw_only=True)
class Plan(EventGivens):
    selected: int
    found: int
    cost: float
    value: float
    fixed: float = 0

    def rules(self) -> Iterator[tuple[bool, str]]:
        yield self.positive("selected", "cost", "value")
        yield self.not_negative("fixed")
        yield 0 <= self.found <= self.selected, "found must be from 0 to selected"

    @property
    def event_rate(self) -> float:
        """The top of a list has perhaps twice the overall rate."""
        return self.found / self.selected / 2


def sample_plan(dice: Dice) -> Plan:
    selected, setting = dice.pick((200, 400, 500, 1000)), event_setting(dice)
    cost = EVENTS[setting].price
    return Plan(
        setting=setting,
        selected=selected,
        found=selected * dice.integer(6, 20) // 100,
        cost=cost,
        value=cost * dice.pick((10, 12, 15, 20)),
        fixed=cost * dice.integer(50, 200, 50),
    )


@question_type("profit-and-roi", "Profit and ROI", sample_plan)
def profit_and_roi(g: Plan) -> Question:
    """Net revenue and ROI from acting on the top of a list."""
    s, campaign = g.scene, Campaign(g.selected, g.found, g.cost, g.value, g.fixed)
    rows: list[list[float | str]] = [
        [f"{s.cases.capitalize()} selected", g.selected],
        ["Expected number of positives among them", g.found],
        [f"Cost per {s.case} selected", p.dollars(g.cost)],
        ["Revenue per positive selected", p.dollars(g.value)],
        ["Fixed cost of the program", p.dollars(g.fixed)],
    ]
    return draft(
        story=f"{s.team} has a model that predicts {s.aim}. It plans to {s.act} the {s.cases} "
        "with the highest scores.",
        tables=(p.table(["Item", "Value"], rows),),
        task=f"{positive_class(g)} The amount spent includes the fixed cost.",
        parts=(campaign.net_revenue(), campaign.roi()),
        hints=(
            f"Only the {g.found:,} positives bring in revenue, but you pay for all {g.selected:,} "
            "cases.",
            "An ROI of 0 means breaking even, and a negative ROI means a loss.",
        ),
        solution=campaign.working(),
    )


@dataclass(frozen=True, kw_only=True)
class Mailing(Bands):
    cost: float
    value: float

    def rules(self) -> Iterator[tuple[bool, str]]:
        yield from super().rules()
        yield self.positive("cost", "value")
        yield self.nets.count(max(self.nets)) == 1, "events and costs give two equally good depths"

    @property
    def nets(self) -> list[float]:
        """The net revenue from no band, from the first, from the first two, and so on."""
        return [
            round(
                Campaign(taken * self.size, sum(self.events[:taken]), self.cost, self.value).net,
                6,
            )
            for taken in range(len(self.events) + 1)
        ]


def sample_mailing(dice: Dice) -> Mailing:
    setting, size, paying = event_setting(dice), dice.pick((400, 500, 1000)), dice.integer(2, 5)
    cost, enough = EVENTS[setting].price, dice.pick((20, 25, 50))
    above = dice.some(range(enough + 2, 3 * enough), paying)
    below = dice.some(range(2, enough - 1), 7 - paying)
    return Mailing(
        setting=setting,
        events=tuple(sorted(above + below, reverse=True)),
        size=size,
        cost=cost,
        value=size * cost // enough,
    )


@question_type("how-deep", "How far down the list?", sample_mailing)
def how_deep(g: Mailing) -> Question:
    """How far down a list to go for the highest net revenue, and what that earns."""
    s, nets = g.scene, g.nets
    best = nets.index(max(nets))
    last_in_profit = max(taken for taken, net in enumerate(nets) if net >= 0)
    declared = p.slips((BEST_ROI_FOR_BEST_PROFIT, 1), (PAST_THE_PEAK, last_in_profit))
    campaign = Campaign(best * g.size, sum(g.events[:best]), g.cost, g.value)
    own = Follow("bands", table=tuple(enumerate(nets[1:], start=1)))
    each = [after - before for before, after in zip(nets, nets[1:], strict=False)]
    return draft(
        story=f"{s.tested()} It must decide how far down the list to go.",
        tables=(p.case_table({f"Actual: {s.event}": g.events}, "Band", g.legend),),
        task=f"It costs {p.dollars(g.cost)} to {s.act} each {s.case}, and each positive that is "
        f"reached is worth {p.dollars(g.value)}. The team selects whole bands, starting with band "
        "1.",
        parts=(
            Number(
                "bands", "Number of bands that maximizes net revenue", best, "count", slips=declared
            ),
            replace(campaign.net_revenue(), prompt="Net revenue from those bands", follow=own),
        ),
        hints=(
            f"Each band costs {p.dollars(g.size * g.cost)}. Subtract that from each band's "
            "revenue.",
            "Keep adding bands as long as the next one increases the running total.",
        ),
        solution=p.paragraphs(
            f"Each band costs {g.size:,} × {p.dollars(g.cost)} = {p.dollars(g.size * g.cost)}.",
            p.case_table(
                {"Net revenue, in dollars": each, "Running total": nets[1:]}, "Band"
            ).markdown,
            f"The best number of bands is **{best}**, where the running total peaks at "
            f"**{p.dollars(nets[best])}**.",
        ),
    )


TYPES = (cost_of_errors, break_even, profit_and_roi, how_deep, choose_a_measure)
