"""The types that show how two models rank: ROC curves, gain charts and lift charts."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from grader.course import parts as p
from grader.course.drawing.dice import Dice
from grader.course.drawing.patterns import plain
from grader.course.drawing.question_type import draft, question_type, written_task
from grader.course.drawing.settings import EventGivens, event_setting
from grader.course.graphs import Axis, Curve, Diagonal, Graph, Rule, reading
from grader.course.parts.mistakes import GIVES_GAIN, GIVES_LIFT
from grader.course.topics.charts import mistakes as m
from grader.marking import Choice, Follow, Number, Option, Question

TWENTIETHS = tuple(n / 20 for n in range(21))
TENTHS = TWENTIETHS[::2]
PLAIN_GAP = 0.07  # more than twice the tolerance, so that no reading fits both curves


def pair(x: Sequence[float], a: Sequence[float], b: Sequence[float]) -> tuple[Curve, Curve]:
    return Curve(x, a, "Model A"), Curve(x, b, "Model B", color="red", dash="dashed")


def roc_height(rate: float, strength: float, early: float) -> float:
    """A made-up ROC curve, with an AUC of strength / (strength + 1) whatever `early` is.

    At an `early` of 1 it starts steeply, and at 0 it reaches the top sooner.
    """
    return float(early * rate ** (1 / strength) + (1 - early) * (1 - (1 - rate) ** strength))


def is_a_curve(heights: Sequence[float], count: int) -> bool:
    rising = all(low <= high for low, high in pairwise(heights))
    return len(heights) == count and rising and (heights[0], heights[-1]) == (0, 1)


@dataclass(frozen=True, kw_only=True)
class TwoRocCurves(EventGivens):
    """Sensitivities at false positive rates of 0, 0.05 and so on. `limit` is the highest allowed.

    `proc` draws the horizontal axis as the pROC package does. The limit is stated the other way.
    """

    a: tuple[float, ...]
    b: tuple[float, ...]
    limit: float
    proc: bool = True

    def rules(self) -> Iterator[tuple[bool, str]]:
        curves = is_a_curve(self.a, 21) and is_a_curve(self.b, 21)
        yield curves, "a and b must each rise from 0 to 1 in 21 values"
        yield self.limit in TENTHS[1:5], "limit must be 0.1, 0.2, 0.3 or 0.4"
        a, b = self.at(self.limit)
        yield abs(a - b) >= PLAIN_GAP, f"a and b must be at least {PLAIN_GAP} apart at the limit"
        yield bool(self.on_top), "a and b must either plainly cross or plainly not cross"

    def at(self, rate: float) -> tuple[float, float]:
        place = round(20 * rate)
        return self.a[place], self.b[place]

    @property
    def on_top(self) -> str | None:
        gaps = [a - b for a, b in zip(self.a, self.b, strict=True)]
        if min(max(gaps), -min(gaps)) >= PLAIN_GAP:
            return "neither"
        for name, lead in (("A", gaps), ("B", [-gap for gap in gaps])):
            # Both curves end at the corner, so they cannot be far apart near it.
            if min(lead) >= 0 and min(lead[1:15]) > 0.025:
                return name
        return None

    @property
    def graph(self) -> Graph:
        x = [1 - rate for rate in TWENTIETHS] if self.proc else TWENTIETHS
        return Graph(
            Axis("Specificity", 1, 0) if self.proc else Axis("False positive rate", 0, 1),
            Axis("Sensitivity", 0, 1),
            [Diagonal(1, -1) if self.proc else Diagonal(), *pair(x, self.a, self.b)],
            grid=2,
            legend="bottomright",
        )


def two_shapes(dice: Dice, crossing: bool, at: Sequence[float]) -> tuple[tuple[float, ...], ...]:
    """Two ROC curves, in either order."""
    low = dice.integer(24, 36) / 10
    if crossing:
        shapes = (low, 1.0), (low + dice.integer(-2, 8) / 10, 0.0)
    else:
        shapes = (low - 0.7, 0.5), (low + dice.integer(2, 12) / 10, dice.integer(3, 7) / 10)
    return dice.shuffled(tuple(round(roc_height(x, *each), 3) for x in at) for each in shapes)


def sample_roc_curves(dice: Dice) -> TwoRocCurves:
    setting, crossing, proc = event_setting(dice), dice.chance(0.42), dice.chance(0.6)

    def make(_: int) -> TwoRocCurves:
        a, b = two_shapes(dice, crossing, TWENTIETHS)
        return TwoRocCurves(setting=setting, a=a, b=b, limit=dice.pick(TENTHS[1:5]), proc=proc)

    return plain(make, dice)


ON_TOP = (
    Option("A", aliases=("Model A",)),
    Option("B", aliases=("Model B",)),
    Option("neither", aliases=("none", "they cross")),
)


@question_type("two-roc-curves", "Two ROC curves", sample_roc_curves)
def two_roc_curves(g: TwoRocCurves) -> Question:
    """Sensitivity under a limit on false positives, from ROC curves that may cross."""
    heights, mirrored = g.at(g.limit), g.at(1 - g.limit)
    a, b = (
        reading(
            Number(
                f"sensitivity_{name.lower()}",
                f"Highest sensitivity that Model {name} can reach under the limit",
                heights[n],
                "rate",
                slips=p.slips(
                    (m.READS_THE_OTHER_CURVE, heights[1 - n]),
                    (m.SPECIFICITY_AXIS_MISREAD, mirrored[n]),
                ),
            ),
            within=0.03,
        )
        for n, name in enumerate("AB")
    )
    better, on_top = p.higher("better", "Better model under the limit", a, b), str(g.on_top)
    specificity, rate = p.percent(1 - g.limit), p.percent(g.limit)
    limit = (
        f"false positive rate must be at most {rate}"
        if g.proc
        else f"specificity must be at least {specificity}"
    )
    overall = (
        "The curves cross, so the better model depends on the cutoff, and AUC alone cannot settle "
        "the choice."
        if on_top == "neither"
        else f"Model {on_top}'s curve is above the other everywhere, so it is better at any "
        "specificity."
    )
    evidence = f"a sensitivity of about {max(heights):.2f}, against {min(heights):.2f}"
    return draft(
        story=g.scene.tested("two models"),
        task=p.paragraphs(
            f"Each model can have its own cutoff, but the {limit}.", g.graph.markdown
        ),
        parts=(
            a,
            b,
            better,
            Choice(
                "always",
                "Model that is better at every specificity",
                ON_TOP,
                (on_top,),
                p.slips(*((m.OVERLOOKS_THE_CROSSING, o.id) for o in ON_TOP if o.id != on_top)),
            ),
        ),
        hints=(
            f"A false positive rate of {rate} is a specificity of {specificity}. Which of the two "
            "does the horizontal axis show?",
            "Go straight up from that place to each curve. Then look for a crossing anywhere.",
        ),
        solution=p.paragraphs(
            f"A false positive rate of {rate} is a specificity of {specificity}. There, Model A's "
            f"sensitivity is **{heights[0]:.3f}** and Model B's is **{heights[1]:.3f}**, so Model "
            f"**{better.key}** is better under the limit.",
            f"{overall} The last answer is **{on_top}**.",
        ),
        discussion=written_task(
            "Recommend a model, using figures from the graph. Say whether your choice would hold "
            "under a different limit.",
            (
                "Recommends a model, and cites both sensitivities at the limit",
                f"I recommend Model {better.key}. At a specificity of {specificity} it has "
                f"{evidence}.",
            ),
            ("Says whether the curves cross, and what follows from that", overall),
        ),
    )


@dataclass(frozen=True, kw_only=True)
class TwoGainCurves(EventGivens):
    """The share of events in the top 0%, 10% and so on. `rate` is the overall event rate."""

    a: tuple[float, ...]
    b: tuple[float, ...]
    depth: float
    rate: float = 0.1

    @property
    def event_rate(self) -> float:
        return self.rate

    def rules(self) -> Iterator[tuple[bool, str]]:
        curves = is_a_curve(self.a, 11) and is_a_curve(self.b, 11)
        yield curves, "a and b must each rise from 0 to 1 in 11 values"
        yield self.depth in TENTHS[1:6], "depth must be 0.1, 0.2, 0.3, 0.4 or 0.5"
        steepest = max(high - low for each in (self.a, self.b) for low, high in pairwise(each))
        yield 0 < self.rate * steepest <= 0.1, "rate must be above 0, and low enough for a and b"
        a, b = self.gains
        apart = abs(a - b) >= max(PLAIN_GAP, 0.25 * self.depth)
        yield apart, "a and b must be plainly apart at the depth"

    @property
    def gains(self) -> tuple[float, float]:
        place = round(10 * self.depth)
        return self.a[place], self.b[place]

    @property
    def better(self) -> Choice:
        answer = p.winner(*self.gains, "higher")
        other = p.slip(m.JUDGES_AT_ANOTHER_DEPTH, "A" if answer == "B" else "B")
        return p.which_model("better", "Better model at that depth", answer, other)

    @property
    def plan(self) -> str:
        scene = self.scene
        return (
            f"It can {scene.act} the {p.percent(self.depth)} of {scene.cases} with the highest "
            "scores."
        )

    @property
    def depth_axis(self) -> str:
        return "Proportion selected, highest scores first"


def sample_gain_curves(dice: Dice) -> TwoGainCurves:
    setting, crossing = event_setting(dice), dice.chance(0.7)

    def make(_: int) -> TwoGainCurves:
        a, b = two_shapes(dice, crossing, TENTHS)
        depth, rate = dice.pick((0.1, *TENTHS[1:6])), dice.integer(5, 12) / 100
        return TwoGainCurves(setting=setting, a=a, b=b, depth=depth, rate=rate)

    return plain(make, dice)


@question_type("two-gain-curves", "A gain chart", sample_gain_curves)
def two_gain_curves(g: TwoGainCurves) -> Question:
    """Gain and lift at a given depth, from a gain chart of two models."""
    gain, other = g.gains
    lift, depth = gain / g.depth, p.num(g.depth)
    graph = Graph(
        Axis(g.depth_axis, 0, 1),
        Axis("Proportion of events captured", 0, 1),
        [Diagonal(), *pair(TENTHS, g.a, g.b)],
        title="Gain chart",
        grid=2,
        legend="bottomright",
    )
    gain_slips = p.slips((m.READS_THE_OTHER_CURVE, other), (GIVES_LIFT, lift))
    follow = Follow(f"gain / {depth}", ("gain > 0", "gain <= 1"))
    return draft(
        story=g.scene.tested("two models"),
        task=p.paragraphs(g.plan, graph.markdown),
        parts=(
            reading(
                Number("gain", "Gain for Model A at that depth", gain, "rate", slips=gain_slips),
                0.03,
            ),
            reading(
                Number(
                    "lift",
                    "Lift for Model A at that depth",
                    lift,
                    "lift",
                    slips=p.slips((GIVES_GAIN, gain)),
                    follow=follow,
                ),
                0.15,
            ),
            g.better,
        ),
        hints=(
            f"Go up from {depth} on the horizontal axis to each curve.",
            f"A random selection would capture {p.percent(g.depth)} of the events. Lift is the "
            "gain divided by that.",
        ),
        solution=f"At a depth of {depth}, Model A's gain is **{gain:.3f}**, so its lift is "
        f"{gain:.3f} / {depth} = **{lift:.2f}**. Model B's gain there is {other:.3f}, so Model "
        f"**{g.better.key}** is better at that depth.",
    )


@question_type("two-lift-curves", "A lift chart", sample_gain_curves)
def two_lift_curves(g: TwoGainCurves) -> Question:
    """Lift, and the event rate among the selected cases, from a lift chart of two models."""
    other, lift = (gain / g.depth for gain in g.gains)
    depth, rate = p.num(g.depth), lift * g.rate
    a, b = (
        [gain / at for gain, at in zip(each[1:], TENTHS[1:], strict=True)] for each in (g.a, g.b)
    )
    graph = Graph(
        Axis(g.depth_axis, 0.1, 1),
        Axis("Cumulative lift", 1, math.ceil(max(*a, *b, 3))),
        [Rule(h=1), *pair(TENTHS[1:], a, b)],
        title="Lift chart",
        grid=2,
        legend="topright",
    )
    misread = p.slips((m.READS_THE_OTHER_CURVE, other))
    follow = Follow(f"lift * {g.rate}", ("lift > 1",))
    asked = "Event rate among the cases that Model B selects"
    return draft(
        story=g.scene.tested("two models"),
        task=p.paragraphs(
            f"{g.plan} The overall event rate is {p.percent(g.rate)}.", graph.markdown
        ),
        parts=(
            reading(
                Number("lift", "Lift for Model B at that depth", lift, "lift", slips=misread), 0.12
            ),
            reading(
                Number(
                    "rate",
                    asked,
                    rate,
                    "rate",
                    slips=p.slips((GIVES_GAIN, g.gains[1])),
                    follow=follow,
                ),
                0.02,
            ),
            g.better,
        ),
        hints=(
            f"Go up from {depth} on the horizontal axis to each curve.",
            "Lift is the event rate among the selected cases, divided by the overall "
            f"{p.percent(g.rate)}.",
        ),
        solution=f"At a depth of {depth}, Model B's lift is **{lift:.2f}**, so the event rate "
        "among "
        f"the cases that it selects is {lift:.2f} × {p.num(g.rate)} = **{rate:.3f}**. Model A's "
        "lift "
        f"there is {other:.2f}, so Model **{g.better.key}** is better at that depth.",
    )
