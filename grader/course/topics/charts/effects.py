"""The types that look inside a random forest: importance and partial dependence."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from string import ascii_lowercase

from grader.course import parts as p
from grader.course.drawing.dice import Dice
from grader.course.drawing.patterns import one_of, plain
from grader.course.drawing.question_type import Givens, draft, question_type, written_task
from grader.course.graphs import Axis, Curve, Graph, Scatter, side_by_side
from grader.course.topics.charts import mistakes as m
from grader.marking import Question
from grader.marking.names import listed

# Each target's description, and its levels in R's alphabetical order. True marks the event first.
OUTCOMES = {
    "lapse": ("whether a policy lapses", "a lapse", ("Lapse", "Renew"), True),
    "claim": ("whether a policy has a claim", "a claim", ("Claim", "NoClaim"), True),
    "upgrade": ("whether a customer buys more coverage", "a purchase", ("No", "Yes"), False),
    "late": ("whether a customer pays late", "a late payment", ("Current", "Late"), False),
}
NUMERIC = {"age": (20, 80), "tenure": (0, 30), "premium": (500, 3500), "home_age": (0, 60)}
FEW_LEVELS = {"channel": 3, "plan": 4, "autopay": 2, "region": 4}
MANY_LEVELS = {"state": 50, "agency": 45, "county": 48, "occupation": 40}
LEVELS = FEW_LEVELS | MANY_LEVELS


@dataclass(frozen=True, kw_only=True)
class Forest(Givens):
    outcome: str = "lapse"
    order: int = 0

    def rules(self) -> Iterator[tuple[bool, str]]:
        yield self.outcome in OUTCOMES, f"outcome must be one of {', '.join(OUTCOMES)}"

    @property
    def event(self) -> str:
        return OUTCOMES[self.outcome][1]

    @property
    def model(self) -> str:
        return f"The model is a random forest that predicts {OUTCOMES[self.outcome][0]}."


@dataclass(frozen=True, kw_only=True)
class Importances(Forest):
    """Each predictor's mean decrease in accuracy and in Gini impurity."""

    predictors: tuple[str, ...]
    accuracy: tuple[float, ...]
    gini: tuple[float, ...]

    def ranked(self, values: Sequence[float]) -> list[str]:
        return [name for _, name in sorted(zip(values, self.predictors, strict=True), reverse=True)]

    @property
    def overrated(self) -> list[str]:
        """High by impurity, though shuffling it costs next to nothing."""
        each = zip(self.predictors, self.accuracy, self.gini, strict=True)
        return [
            name for name, a, g in each if a < 0.2 * max(self.accuracy) and g > 0.4 * max(self.gini)
        ]

    def rules(self) -> Iterator[tuple[bool, str]]:
        yield from super().rules()
        yield self.same_length("predictors", "accuracy", "gini", least=4)
        known = [*NUMERIC, *LEVELS]
        different = len(set(self.predictors) & set(known)) == len(self.predictors) <= 8
        yield different, f"predictors must be up to 8 of {', '.join(known)}"
        yield self.positive("gini")
        second, first = sorted(self.accuracy)[-2:]
        yield 0 < second < 0.85 * first, "accuracy must have a plain leader"
        yield sorted(self.accuracy)[-3] > 0.25 * first, "accuracy must have three useful predictors"
        one = len(self.overrated) == 1 and self.overrated[0] in MANY_LEVELS
        yield (
            one,
            "just one of the predictors, with many levels, must be high in gini and low in "
            "accuracy",
        )

    def dot_chart(self, measure: str, values: Sequence[float]) -> Graph:
        """As `varImpPlot` draws it, with the most important at the top."""
        names, rising = self.ranked(values)[::-1], sorted(values)
        dots = Scatter(rising, range(1, len(names) + 1))
        return Graph(Axis.over(measure, [0], rising), Axis.of_names("", names), [dots], grid=1)


def sample_importances(dice: Dice) -> Importances:
    """A second factor with many levels really matters, so the levels alone do not give the key."""
    noise, real = dice.some(MANY_LEVELS, 2)
    useful = dice.shuffled([real, *dice.some(NUMERIC, 2)])
    names = (*useful, *dice.some(FEW_LEVELS, 2), noise)
    ranges = ((48, 60), (28, 38), (17, 25), (8, 14), (1, 6), (-2, 4))
    outcome = dice.pick(list(OUTCOMES))

    def make(order: int) -> Importances:
        accuracy = [dice.integer(*each) for each in ranges]
        room = [150 if name in MANY_LEVELS else 70 if name in NUMERIC else 10 for name in names]
        gini = [
            2 * a + extra + dice.integer(0, 30) for a, extra in zip(accuracy, room, strict=True)
        ]
        predictors, a, g = zip(*sorted(zip(names, accuracy, gini, strict=True)), strict=True)
        return Importances(outcome=outcome, order=order, predictors=predictors, accuracy=a, gini=g)

    return plain(make, dice)


@question_type("reading-importance-plots", "Variable importance", sample_importances)
def reading_importance_plots(g: Importances) -> Question:
    """Permutation importance against impurity importance, and what neither of them says."""
    best, (noise,) = g.ranked(g.accuracy)[0], g.overrated
    letter = dict(zip(g.predictors, ascii_lowercase, strict=False))
    by_gini = g.ranked(g.gini)[0]
    top = [
        p.right(n)
        if n == best
        else p.wrong(n, m.TRUSTS_IMPURITY_IMPORTANCE)
        if n in (noise, by_gini)
        else p.wrong(n)
        for n in g.predictors
    ]
    _, runner_up, third, *_ = g.ranked(g.accuracy)
    number = next(name for name in g.ranked(g.accuracy) if name not in MANY_LEVELS)
    weakest = [name for name in g.ranked(g.accuracy) if name != noise][-1]
    shuffling = "Shuffling {} hurts the accuracy more than shuffling {}."
    true = shuffling.format(runner_up, weakest)
    scales = "The predictors matter more by Gini, since its values are larger."
    supported = one_of(
        "supported",
        "Which statement do the graphs support?",
        true,
        g.order,
        (true, true, m.TRUSTS_IMPURITY_IMPORTANCE),
        ("", shuffling.format(noise, third), m.TRUSTS_IMPURITY_IMPORTANCE),
        (
            "",
            f"The model predicts a higher probability of {g.event} when {number} is higher.",
            m.IMPORTANCE_READ_AS_DIRECTION,
        ),
        ("", f"The outcome is caused by {best}.", m.MODEL_READ_AS_CAUSE),
        ("", scales, m.COMPARES_IMPORTANCE_SCALES),
    )
    factors = [f"`{name}` ({LEVELS[name]} levels)" for name in g.predictors if name in LEVELS]
    why = (
        f"The factor {noise} is high by Gini impurity but near 0 by accuracy. With {LEVELS[noise]} "
        "levels it offers many possible splits, and some of them fit the training rows by chance."
    )
    return draft(
        story="An insurer wants to know which predictors its model relies on.",
        task=p.paragraphs(
            f"{g.model} R's `varImpPlot` draws these graphs. The factors are "
            f"{listed(factors, 'and')}. The other predictors are numbers.",
            side_by_side(
                g.dot_chart("MeanDecreaseAccuracy", g.accuracy),
                g.dot_chart("MeanDecreaseGini", g.gini),
            ),
        ),
        parts=(
            p.lettered(
                "top",
                "Which predictor matters the most for predicting cases that a tree has not seen?",
                top,
            ),
            p.lettered(
                "overrated",
                "Which predictor looks important only because it has many levels?",
                [p.right(name) if name == noise else p.wrong(name) for name in g.predictors],
            ),
            supported,
        ),
        hints=(
            "MeanDecreaseAccuracy shuffles one predictor in the out-of-bag rows, and measures the "
            "damage. MeanDecreaseGini adds up the splits' gains on the training rows.",
            f"Find the factors with {min(LEVELS[n] for n in g.predictors if n in MANY_LEVELS)} or "
            "more levels in both graphs.",
        ),
        solution=p.paragraphs(
            f"MeanDecreaseAccuracy is measured on out-of-bag rows, and {best} leads it "
            f"(**{letter[best]}**).",
            f"{why} So it is overrated (**{letter[noise]}**).",
            "Importance has no direction, does not show cause, and has a different scale for each "
            f"measure. The accuracy graph supports **{supported.key}**. {true}",
        ),
        discussion=written_task(
            "Explain why the two graphs disagree, and name one thing that neither can tell you.",
            ("Names the overrated predictor, and ties it to its many levels", why),
            (
                "Says that importance gives no direction, or does not show cause",
                "Neither graph says whether a predictor raises or lowers the prediction.",
            ),
        ),
    )


@dataclass(frozen=True, kw_only=True)
class Dependence(Forest):
    """The heights of `partialPlot`'s curve at 13 even steps. `start` and `end` count the steps."""

    predictor: str = "age"
    heights: tuple[float, ...]
    start: int
    end: int

    @property
    def x(self) -> list[float]:
        low, high = NUMERIC[self.predictor]
        return [low + (high - low) * step / 12 for step in range(13)]

    @property
    def rises(self) -> bool:
        return self.heights[self.end] > self.heights[self.start]

    def rules(self) -> Iterator[tuple[bool, str]]:
        yield from super().rules()
        yield self.predictor in NUMERIC, f"predictor must be one of {', '.join(NUMERIC)}"
        yield len(self.heights) == 13, "heights must hold 13 values"
        yield 0 <= self.start < self.end <= 12, "start must be before end, from 0 to 12"
        stretch = self.heights[self.start : self.end + 1]
        steady = all((b > a) == self.rises for a, b in pairwise(stretch))
        far = abs(stretch[-1] - stretch[0]) > 0.35 * (max(self.heights) - min(self.heights))
        yield steady and far, "heights must plainly rise or fall from start to end"


def sample_dependence(dice: Dice) -> Dependence:
    outcome, predictor = dice.pick(list(OUTCOMES)), dice.pick(list(NUMERIC))
    # The curve is half the log odds of the first class, and the event is the rarer class.
    level, sign = -0.8 if OUTCOMES[outcome][3] else 0.8, dice.pick((-1, 1))

    def make(order: int) -> Dependence:
        turn, width, start = dice.integer(2, 10), dice.integer(30, 55) / 10, dice.integer(0, 8, 2)
        bump = (
            sign * (0.6 * math.exp(-(((step - turn) / width) ** 2)) - 0.3) for step in range(13)
        )
        heights = tuple(round(level + each + dice.integer(-15, 15) / 1000, 3) for each in bump)
        return Dependence(
            outcome=outcome,
            order=order,
            predictor=predictor,
            heights=heights,
            start=start,
            end=start + 4,
        )

    return plain(make, dice)


@question_type("reading-partial-dependence", "A partial dependence plot", sample_dependence)
def reading_partial_dependence(g: Dependence) -> Question:
    """The direction of an effect in `partialPlot`, which draws the first class, and its limits."""
    _, event, (first, second), event_is_first = OUTCOMES[g.outcome]
    name, start, end = g.predictor, p.num(g.x[g.start]), p.num(g.x[g.end])
    rise = (g.heights[g.end] - g.heights[g.start]) * (1 if event_is_first else -1)
    direction = p.change(
        "direction",
        "The predicted probability of the event over that range",
        0,
        rise,
        m.OVERLOOKS_THE_PLOTTED_CLASS,
    )
    true = Dice(f"wording {g.order}").pick(
        [
            "It shows the model's output, averaged.",
            f"It shows the model's output averaged over all records, with {name} set to each "
            "value.",
            "It shows the model's output, but may hide an interaction.",
        ]
    )
    supported = one_of(
        "supported",
        "Which statement about the curve is true?",
        true,
        g.order,
        (true, true, m.AVERAGE_READ_AS_EVERYONE),
        (
            "",
            f"It shows that {name} has the same effect in every region.",
            m.AVERAGE_READ_AS_EVERYONE,
        ),
        (
            "",
            f"It shows the average outcome observed at each value of {name}.",
            m.PARTIAL_DEPENDENCE_READ_AS_DATA,
        ),
        ("", f"It shows that {name} is a cause of the outcome.", m.MODEL_READ_AS_CAUSE),
    )
    graph = Graph(
        Axis.over(name, g.x),
        Axis.over("", g.heights),
        [Curve(g.x, g.heights)],
        title=f"Partial Dependence on {name}",
    )
    way = "rises" if g.rises else "falls"
    which = "which is the event" if event_is_first else f"which is the opposite of {event}"
    return draft(
        story="An insurer wants to know how its model uses one predictor.",
        task=p.paragraphs(
            f"{g.model} The target's levels are `{first}` and `{second}`, in that order, and the "
            f"event of interest is {event}. R's `partialPlot` draws this graph with its default "
            f"settings. Consider what happens as `{name}` goes from {start} to {end}.",
            graph.markdown,
        ),
        parts=(direction, supported),
        hints=(
            f"Follow the curve from {start} to {end}. Then ask which class it describes.",
            "To draw the curve, R gives every record the same value of the predictor, and averages "
            "the model's output.",
        ),
        solution=p.paragraphs(
            f"The curve {way} from {start} to {end}. It describes the first level, `{first}`, "
            f"{which}. So the predicted probability of {event} **{direction.key}**.",
            f"The true statement about the curve is **{supported.key}**. {true} An average of "
            "predictions shows neither "
            "observed rates, nor cause, nor that every group follows it.",
        ),
    )
