"""The types that set predictions against actual values: calibration, quantiles and double lift."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from statistics import fmean

from grader.course import parts as p
from grader.course.drawing.dice import Dice
from grader.course.drawing.patterns import one_of, plain
from grader.course.drawing.question_type import draft, question_type, written_task
from grader.course.drawing.settings import AmountGivens, EventGivens, amount_setting, event_setting
from grader.course.graphs import Axis, Curve, Diagonal, Graph, reading, side_by_side
from grader.course.topics.charts import mistakes as m
from grader.marking import Number, Question

GROUPS = (1, 2, 3, 4, 5)
RELATIVE = "Cost relative to the average"
# Where the lowest and the highest groups lie against the diagonal, and what that says.
CALIBRATION: dict[tuple[str | None, str | None], str] = {
    ("on", "on"): "They are about right in every group.",
    ("below", "below"): "They are too high in every group.",
    ("above", "above"): "They are too low in every group.",
    ("above", "below"): "The low ones are too low, and the high ones are too high.",
    ("below", "above"): "The low ones are too high, and the high ones are too low.",
}


def distance(a: Sequence[float], b: Sequence[float]) -> float:
    return fmean(abs(x - y) for x, y in zip(a, b, strict=True))


@dataclass(frozen=True, kw_only=True)
class Calibration(EventGivens):
    """Each group's mean predicted probability, and its observed event rate."""

    predicted: tuple[float, ...]
    observed: tuple[float, ...]
    order: int = 0

    @property
    def event_rate(self) -> float:
        return fmean(self.observed)

    @property
    def gaps(self) -> list[float]:
        return [seen - said for seen, said in zip(self.observed, self.predicted, strict=True)]

    @property
    def ends(self) -> tuple[str | None, str | None]:
        if max(map(abs, self.gaps)) < 0.015:
            return "on", "on"
        low, high = (
            "above" if gap > 0.04 else "below" if gap < -0.04 else None
            for gap in (self.gaps[0], self.gaps[-1])
        )
        one_sided = min(self.gaps) > 0.03 or max(self.gaps) < -0.03
        return (low, high) if low != high or one_sided else (None, None)

    def rules(self) -> Iterator[tuple[bool, str]]:
        yield self.same_length("predicted", "observed", least=4)
        yield self.shares("predicted", "observed")
        yield all(a < b for a, b in pairwise(self.predicted)), "predicted must rise"
        yield self.ends in CALIBRATION, "observed must lie plainly on, above or below predicted"

    @property
    def graph(self) -> Graph:
        top = max(*self.predicted, *self.observed)
        return Graph(
            Axis("Mean predicted probability", 0, top),
            Axis("Observed event rate", 0, top),
            [
                Diagonal(dash="dashed", color="black"),
                Curve(self.predicted, self.observed, marker="dot"),
            ],
            title="Calibration plot",
            grid=2,
        )


def sample_calibration(dice: Dice) -> Calibration:
    setting, (left, right) = event_setting(dice), dice.pick(list(CALIBRATION))
    sign = {"on": 0, "above": 1, "below": -1}

    def make(order: int) -> Calibration:
        low, high = dice.integer(7, 10) / 100, dice.integer(38, 56) / 100
        first = sign[str(left)] * dice.integer(45, 60) / 1000
        last = sign[str(right)] * dice.integer(8, 15) / 100
        shares = (0, 0.08, 0.17, 0.28, 0.4, 0.55, 0.74, 1)
        predicted = tuple(round(low + (high - low) * share, 2) for share in shares)
        observed = tuple(
            round(said + first + (last - first) * share + dice.integer(-1, 1) / 100, 2)
            for said, share in zip(predicted, shares, strict=True)
        )
        return Calibration(setting=setting, predicted=predicted, observed=observed, order=order)

    return plain(make, dice)


@question_type("reading-a-calibration-plot", "A calibration plot", sample_calibration)
def reading_a_calibration_plot(g: Calibration) -> Question:
    """Whether predicted probabilities are too high, too low, too extreme or too cautious."""
    left, right = g.ends
    said, seen = g.predicted[-1], g.observed[-1]

    def misread(ends: tuple[str | None, str | None]) -> p.Mistake:
        opposite = "on" not in (*ends, left) and ends[0] != left and ends[1] != right
        return m.CALIBRATION_READ_BACKWARD if opposite else m.READS_PART_OF_THE_RANGE

    verdict = CALIBRATION[g.ends]
    options = ((text, text, misread(ends)) for ends, text in CALIBRATION.items())
    pattern = one_of(
        "pattern",
        "What does the graph say about the predicted probabilities?",
        verdict,
        g.order,
        *options,
    )
    slips = p.slips((m.PREDICTED_READ_AS_ACTUAL, None if right == "on" else said))
    return draft(
        story=g.scene.tested(),
        task=p.paragraphs(
            f"The {g.scene.cases} are sorted by predicted probability into groups of equal size. "
            "Each point is one group.",
            g.graph.markdown,
        ),
        parts=(
            reading(
                Number(
                    "observed",
                    "Actual event rate in the group with the highest predictions",
                    seen,
                    "rate",
                    slips=slips,
                ),
                0.03,
            ),
            pattern,
        ),
        hints=(
            f"The last point is at about {said:.2f} on the horizontal axis. Read its height.",
            "Above the diagonal, more events happened than were predicted. Check both ends.",
        ),
        solution=f"In the last group the model predicts {said:.2f}, and the actual rate is "
        f"**{seen:.2f}**. The first group lies {left} the diagonal, and the last lies {right} it. "
        f"So the answer about the predictions is **{pattern.key}**. {verdict}",
    )


def actual_line(values: Sequence[float]) -> Curve:
    return Curve(GROUPS, values, "Actual", marker="dot")


def relative(steepness: float, dice: Dice, noise: int = 0) -> tuple[float, ...]:
    """Five groups' costs, which average 1."""
    costs = [
        1 + steepness * step + dice.integer(-noise, noise) / 100
        for step in (-0.8, -0.45, -0.1, 0.35, 1)
    ]
    return tuple(round(cost / fmean(costs), 2) for cost in costs)


@dataclass(frozen=True, kw_only=True)
class Quintiles(AmountGivens):
    """Actual and predicted costs in each model's five groups, as multiples of the average."""

    actual_a: tuple[float, ...]
    predicted_a: tuple[float, ...]
    actual_b: tuple[float, ...]
    predicted_b: tuple[float, ...]

    @property
    def models(self) -> dict[str, tuple[tuple[float, ...], tuple[float, ...]]]:
        return {"A": (self.actual_a, self.predicted_a), "B": (self.actual_b, self.predicted_b)}

    @property
    def climbs(self) -> list[float]:
        return [actual[-1] - actual[0] for actual, _ in self.models.values()]

    @property
    def misses(self) -> list[float]:
        return [distance(*lines) for lines in self.models.values()]

    def rules(self) -> Iterator[tuple[bool, str]]:
        for name in ("actual_a", "predicted_a", "actual_b", "predicted_b"):
            yield len(getattr(self, name)) == len(GROUPS), f"{name} must hold 5 values"
            yield self.positive(name)
        climbs, misses = sorted(self.climbs), sorted(self.misses)
        yield (
            climbs[1] - climbs[0] > 0.4,
            "actual_a and actual_b must climb by plainly different amounts",
        )
        plainly = misses[0] < 0.04 and misses[1] > 0.11
        yield (
            plainly,
            "just one of predicted_a and predicted_b must be close to actual_a or actual_b",
        )

    @property
    def graphs(self) -> str:
        top = max(max(*actual, *predicted) for actual, predicted in self.models.values())
        return side_by_side(
            *(
                Graph(
                    Axis(f"Quintile of Model {name}'s prediction", 1, 5, GROUPS),
                    Axis(RELATIVE, 0, top),
                    [
                        actual_line(actual),
                        Curve(
                            GROUPS,
                            predicted,
                            "Predicted",
                            color="red",
                            dash="dashed",
                            marker="triangle",
                        ),
                    ],
                    title=f"Model {name}",
                    grid=1,
                )
                for name, (actual, predicted) in self.models.items()
            )
        )


def sample_quintiles(dice: Dice) -> Quintiles:
    setting, steeper, closer = amount_setting(dice), dice.pick("AB"), dice.pick("AB")

    def make(_: int) -> Quintiles:
        lines = []
        for name in "AB":
            steepness = dice.integer(*((70, 90) if name == steeper else (30, 45))) / 100
            miss = dice.integer(25, 35) / 100 * (-1 if name == steeper else 1)
            lines += [
                relative(steepness, dice, 3),
                relative(steepness + miss * (name != closer), dice),
            ]
        return Quintiles(
            setting=setting,
            actual_a=lines[0],
            predicted_a=lines[1],
            actual_b=lines[2],
            predicted_b=lines[3],
        )

    return plain(make, dice)


@question_type("two-quantile-plots", "Two quantile plots", sample_quintiles)
def two_quantile_plots(g: Quintiles) -> Question:
    """Which model separates low costs from high ones, and which tracks the actual costs."""
    (climb_a, climb_b), (miss_a, miss_b) = g.climbs, g.misses
    steeper, closer = p.winner(climb_a, climb_b, "higher"), p.winner(miss_a, miss_b, "lower")
    either = [p.slip(m.CONFUSES_ORDER_WITH_ACCURACY, name) for name in "AB"]
    return draft(
        story=g.scene.tested("two models"),
        task=p.paragraphs(
            f"Each graph sorts the {g.scene.cases} by one model's prediction, into five groups of "
            "equal size.",
            g.graphs,
        ),
        parts=(
            p.which_model(
                "separates",
                "Model that better separates the low actual costs from the high ones",
                steeper,
                *either,
            ),
            p.which_model(
                "tracks",
                "Model whose predictions are closer to its groups' actual costs",
                closer,
                *either,
            ),
        ),
        hints=(
            f"To see how well a model sorts the {g.scene.cases}, look only at the actual costs in "
            "groups 1 and 5.",
            "To see how accurate it is, look at the distance between its two lines.",
        ),
        solution=p.paragraphs(
            f"The actual costs run from {g.actual_a[0]:.2f} to {g.actual_a[-1]:.2f} in Model A's "
            f"groups, and from {g.actual_b[0]:.2f} to {g.actual_b[-1]:.2f} in Model B's. So Model "
            f"**{steeper}** separates them better.",
            f"On average, the two lines are {miss_a:.2f} apart for Model A and {miss_b:.2f} apart "
            f"for Model B. So Model **{closer}** is closer to its groups' actual costs.",
        ),
    )


@dataclass(frozen=True, kw_only=True)
class DoubleLift(AmountGivens):
    """Five groups' costs as multiples of the average, sorted by the ratio of the predictions."""

    actual: tuple[float, ...]
    a: tuple[float, ...]
    b: tuple[float, ...]
    order: int = 0

    @property
    def ratio(self) -> tuple[str, str]:
        """The models whose predictions are the numerator and the denominator."""
        return ("A", "B") if self.a[-1] > self.b[-1] else ("B", "A")

    def rules(self) -> Iterator[tuple[bool, str]]:
        yield (
            {len(self.actual), len(self.a), len(self.b)} == {5},
            "actual, a and b must hold 5 values",
        )
        yield self.positive("actual", "a", "b")
        ratios = [
            a / b if self.ratio[0] == "A" else b / a for a, b in zip(self.a, self.b, strict=True)
        ]
        yield (
            ratios == sorted(ratios) and ratios[0] < 1,
            "the ratio of a to b must be in order, and pass through 1",
        )
        near, far = sorted(distance(self.actual, each) for each in (self.a, self.b))
        yield far > max(0.08, 3 * near), "actual must be plainly closer to one of a and b"

    @property
    def graph(self) -> Graph:
        values = (*self.actual, *self.a, *self.b)
        low, high = min(values), max(values)
        return Graph(
            Axis("Quintile of Model {} / Model {}".format(*self.ratio), 1, 5, GROUPS),
            Axis(RELATIVE, low, high + 0.6 * (high - low)),  # with room for the legend
            [
                actual_line(self.actual),
                Curve(GROUPS, self.a, "Model A", color="blue", dash="dotted", marker="cross"),
                Curve(GROUPS, self.b, "Model B", color="red", dash="dashed", marker="triangle"),
            ],
            title="Double lift chart",
            grid=1,
        )


def sample_double_lift(dice: Dice) -> DoubleLift:
    setting, a_on_top, truth = amount_setting(dice), dice.chance(), dice.pick((0.12, 0.88))

    def make(order: int) -> DoubleLift:
        top = dice.integer(-5, 35) / 100
        bottom = top - dice.integer(22, 40) / 100
        a, b = (relative(each, dice) for each in (top, bottom)[:: 1 if a_on_top else -1])
        actual = relative(bottom + truth * (top - bottom), dice, 2)
        return DoubleLift(setting=setting, actual=actual, a=a, b=b, order=order)

    return plain(make, dice)


@question_type("reading-a-double-lift-chart", "A double lift chart", sample_double_lift)
def reading_a_double_lift_chart(g: DoubleLift) -> Question:
    """What a double lift chart's groups are, and which model tracks the actual costs."""
    top, bottom = g.ratio
    better = p.winner(distance(g.actual, g.a), distance(g.actual, g.b), "lower")
    worse, sorting = "A" if better == "B" else "B", m.DOUBLE_LIFT_READ_AS_QUANTILES
    last = one_of(
        "last_group",
        "How were the cases in group 5 chosen?",
        top,
        g.order,
        ("A", "Model A predicts the most for them, relative to Model B.", sorting),
        ("B", "Model B predicts the most for them, relative to Model A.", sorting),
        ("actual", "Their actual costs turned out to be the highest.", sorting),
        ("both", "The average of the two models' predictions is highest for them.", sorting),
    )
    said = {"A": g.a, "B": g.b}
    evidence = (
        f"In group 5, the actual cost is {g.actual[-1]:.2f} times the average. Model {better} "
        f"predicts {said[better][-1]:.2f}, while Model {worse} predicts {said[worse][-1]:.2f}."
    )
    how = f"The {g.scene.cases} are sorted by Model {top}'s prediction divided by Model {bottom}'s"
    return draft(
        story=g.scene.tested("two models"),
        task=p.paragraphs(
            f"The graph puts the {g.scene.cases} into five groups of equal size.", g.graph.markdown
        ),
        parts=(
            last,
            p.which_model("better", "Better model", better, p.slip(m.STEEPER_SEEMS_BETTER, worse)),
        ),
        hints=(
            f"The horizontal axis sorts the {g.scene.cases} by a ratio. When is that ratio "
            "largest?",
            "The models disagree the most in groups 1 and 5. Which is closer to what happened "
            "there?",
        ),
        solution=p.paragraphs(
            f"{how}, so group 5 is where Model {top} is highest relative to Model {bottom} "
            f"(**{last.key}**).",
            f"{evidence} Model **{better}** tracks the actual costs more closely.",
        ),
        discussion=written_task(
            "Explain how the chart is built, and use figures from it to recommend a model.",
            (
                "Says that the cases are sorted by the ratio of the two predictions",
                f"{how}, so the end groups are where the models disagree the most.",
            ),
            (
                "Recommends the model that tracks the actual costs, with figures from an end group",
                f"I recommend Model {better}, which tracks the actual costs more closely. "
                f"{evidence}",
            ),
        ),
    )
