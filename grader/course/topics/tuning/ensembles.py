"""Types about the number of trees: boosting's two curves, caret's grid, and a random forest."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Literal

from grader.course import parts as p
from grader.course.drawing.dice import Dice
from grader.course.drawing.question_type import draft, in_order, question_type, written_task
from grader.course.drawing.settings import AmountGivens, EventGivens, amount_setting, event_setting
from grader.course.graphs import Axis, Curve, Graph, Rule, reading
from grader.course.parts import r_output
from grader.course.parts.fit import under_or_over
from grader.course.parts.mistakes import NO_SQUARE_ROOT
from grader.course.topics.tuning import mistakes as m
from grader.marking import Number, Question

ITERATIONS = (1, *range(25, 1001, 25))
PLAIN = 0.04  # a difference in deviance that the eye can see in the graph


@dataclass(frozen=True, kw_only=True)
class Boosting(EventGivens):
    """The two errors at each of ITERATIONS. A colleague would stop after `favored` of them."""

    training: tuple[float, ...]
    validation: tuple[float, ...]
    favored: int
    rate: float
    new_rate: float
    order: int = 0

    def rules(self) -> Iterator[tuple[bool, str]]:
        yield (
            len(self.training) == len(self.validation) == len(ITERATIONS),
            f"training and validation must each hold {len(ITERATIONS)} values",
        )
        yield self.each(
            lambda value: 0.4 < value < 1.4, "from 0.4 to 1.4", "training", "validation"
        )
        yield all(a > b for a, b in pairwise(self.training)), "training must fall"
        yield self.favored in ITERATIONS, "favored must be a multiple of 25, up to 1,000"
        yield (
            _turns_plainly(self.training, self.validation, self.favored),
            f"validation must be at least {PLAIN} above its lowest value both at favored and at "
            f"the end, and its lowest value must be at least {2 * PLAIN} above training",
        )
        yield self.each(lambda rate: 0 < rate <= 1, "above 0 and at most 1", "rate", "new_rate")
        yield not 0.5 < self.new_rate / self.rate < 2, "new_rate must at least halve or double rate"

    @property
    def best(self) -> int:
        return self.validation.index(min(self.validation))

    @property
    def graph(self) -> Graph:
        return Graph(
            Axis("Iteration", 1, ITERATIONS[-1]),
            Axis.over("Bernoulli deviance", self.training, self.validation),
            [
                Curve(ITERATIONS, self.training),
                Curve(ITERATIONS, self.validation, color="green"),
                Rule(v=ITERATIONS[self.best], color="blue", dash="dashed"),
            ],
            grid=2,
        )


def _turns_plainly(training: Sequence[float], validation: Sequence[float], favored: int) -> bool:
    lowest = min(validation)
    worse = min(validation[ITERATIONS.index(favored)], validation[-1])
    return worse - lowest >= PLAIN and lowest - training[validation.index(lowest)] >= 2 * PLAIN


def boosting_curves(
    null: float, signal: float, pace: float, gain: float, harm: float
) -> tuple[tuple[float, ...], tuple[float, ...]]:
    """Both errors fall as the signal is learned. Fitting noise then moves them apart."""
    learned = [(null - signal * (1 - math.exp(-n / pace)), n / 1000) for n in ITERATIONS]
    return (
        tuple(round(error - gain * share**0.7, 4) for error, share in learned),
        tuple(round(error + harm * share, 4) for error, share in learned),
    )


def sample_boosting(dice: Dice) -> Boosting:
    favored = dice.pick(dice.pick(((50, 75, 100), (800, 900, 1000))))
    while True:
        null, signal = dice.integer(115, 137) / 100, dice.integer(22, 40) / 100
        gain, harm = dice.integer(14, 26) / 100, dice.integer(10, 26) / 100
        training, validation = boosting_curves(null, signal, dice.integer(50, 220), gain, harm)
        if _turns_plainly(training, validation, favored):
            break
    rate, new_rate = dice.some((0.01, 0.02, 0.05, 0.1), 2)
    return Boosting(
        setting=event_setting(dice),
        training=training,
        validation=validation,
        favored=favored,
        rate=rate,
        new_rate=new_rate,
        order=dice.integer(0, 999),
    )


@question_type("reading-a-boosting-curve", "When to stop boosting", sample_boosting)
def reading_a_boosting_curve(g: Boosting) -> Question:
    """The best number of trees in the graph from `gbm.perf`, and what the learning rate changes."""
    best, error, factor = ITERATIONS[g.best], g.validation[g.best], g.rate / g.new_rate
    problem, times = under_or_over(too_flexible=g.favored > best), max(factor, 1 / factor)
    more, fewer = (f"It is {way} by about {times:.2g}." for way in ("multiplied", "divided"))
    right, wrong = (more, fewer) if factor > 1 else (fewer, more)
    options = [
        p.right(right),
        p.wrong(wrong, m.REVERSES_THE_LEARNING_RATE),
        p.wrong("It stays about the same as before.", m.IGNORES_THE_LEARNING_RATE),
    ]
    new_rate = p.lettered(
        "new_rate",
        "At the new learning rate, what happens to the best number of trees?",
        in_order(options, g.order),
    )
    trees = Number(
        "trees",
        "The best number of trees",
        best,
        decimals=0,
        slips=p.slips((m.READS_THE_TRAINING_CURVE, ITERATIONS[-1])),
    )
    deviance = Number(
        "deviance",
        "The deviance to expect on new data with the best number of trees",
        error,
        slips=p.slips((m.READS_THE_TRAINING_CURVE, g.training[g.best])),
    )
    return draft(
        story=f"{g.scene.team} fits a boosted tree model to predict {g.scene.aim}.",
        task=p.paragraphs(
            "R's `gbm.perf` draws the training and cross-validation errors. We have added a grid.",
            g.graph.markdown,
            f"A colleague wants to use {g.favored:,} trees. The learning rate is {p.num(g.rate)}, "
            f"and you plan to try a new rate of {p.num(g.new_rate)}.",
        ),
        parts=(reading(trees, within=40), reading(deviance, within=0.02), problem, new_rate),
        hints=(
            "Each iteration adds one tree. Training error keeps falling, so the curve that turns "
            "up is the cross-validation error.",
            f"At a rate of {p.num(g.new_rate)}, does each tree correct more or less than it does "
            f"at {p.num(g.rate)}?",
        ),
        solution=p.bullets(
            [
                "The upper curve turns up, so it is the cross-validation error. The dashed line "
                f"marks its lowest point, at **{best}** trees.",
                f"Its height there is **{error:.2f}**. The lower curve is training error, which is "
                "optimistic.",
                f"With {g.favored:,} trees, the model "
                + ("has gone on to fit noise" if g.favored > best else "has more left to learn")
                + f", and its cross-validation error is higher. That is **{problem.key}**.",
                f"Each tree now takes a {'smaller' if factor > 1 else 'larger'} step, so the best "
                f"number is roughly {best} × {p.num(g.rate)} / {p.num(g.new_rate)} = "
                f"{best * factor:,.0f} (**{new_rate.key}**).",
            ]
        ),
        discussion=written_task(
            "Explain why the two curves move apart, and recommend a number of trees.",
            (
                "Explains that each tree fits the remaining training errors, so later trees fit "
                "noise",
                "Each tree is fitted to the errors that the earlier trees left, so training error "
                "keeps falling. Once the real pattern has been learned, further trees fit noise, "
                "and the error on held-out data rises.",
            ),
            (
                "Recommends the number with the lowest cross-validation error",
                f"I recommend about {best} trees, where the cross-validation deviance is lowest, "
                f"at about {error:.2f}.",
            ),
        ),
    )


GRID = (100, 200, 300, 400, 500)


@dataclass(frozen=True, kw_only=True)
class TuningGrid(AmountGivens):
    """`rmses` holds a value for each of GRID at the first rate, then the second, then the third."""

    rates: tuple[float, float, float]
    rmses: tuple[float, ...]
    favored: float
    order: int = 0

    def rules(self) -> Iterator[tuple[bool, str]]:
        spaced = all(0.001 <= a <= b - 0.002 < 1 for a, b in pairwise(self.rates))
        yield spaced, "rates must rise from 0.001 or more to 1 or less, by at least 0.002 each"
        yield len(self.rmses) == 3 * len(GRID), f"rmses must hold {3 * len(GRID)} values"
        yield self.positive("rmses")
        yield self.favored in self.rates, "favored must be one of the rates"
        yield (
            _stands_out(self.rmses, self.rates.index(self.favored)),
            "rmses must have one plainly lowest curve, and plainly rise or fall at favored",
        )

    @property
    def typical_amount(self) -> float:
        return 1.5 * min(self.rmses)

    @property
    def curves(self) -> dict[float, Sequence[float]]:
        return dict(zip(self.rates, _curves(self.rmses), strict=True))

    @property
    def graph(self) -> Graph:
        """R puts the legend above the frame. Ours is inside it, so the axis leaves room."""
        (a, first), (b, second), (c, third) = (
            (f"Shrinkage {n:g}", y) for n, y in self.curves.items()
        )
        low, high = min(self.rmses), max(self.rmses)
        return Graph(
            Axis("# Boosting Iterations", GRID[0], GRID[-1]),
            Axis("RMSE (Cross-Validation)", low, high + (high - low) * 0.36),
            [
                Curve(GRID, first, a, color="blue", marker="circle"),
                Curve(GRID, second, b, color="red", marker="triangle"),
                Curve(GRID, third, c, color="green", marker="square"),
            ],
            grid=1,
            legend="topright",
        )


def _curves(rmses: Sequence[float]) -> list[Sequence[float]]:
    return [rmses[at : at + len(GRID)] for at in range(0, len(rmses), len(GRID))]


def _stands_out(rmses: Sequence[float], favored: int) -> bool:
    curves, span = _curves(rmses), max(rmses) - min(rmses)
    lowest, second, _ = sorted(map(min, curves))
    slopes = [b - a for a, b in pairwise(curves[favored])]
    steady = min(slopes) > span / 40 or max(slopes) < -span / 40
    return second - lowest > span / 14 and steady and abs(sum(slopes)) > span / 5


def sample_tuning_grid(dice: Dice) -> TuningGrid:
    """The error depends mostly on the rate times the trees, and a large rate adds a little."""
    best, rising = dice.integer(0, 2), dice.chance()
    rising = rising if best == 1 else best == 0
    while True:
        rates = dice.pick(((0.002, 0.02, 0.2), (0.001, 0.01, 0.1), (0.005, 0.05, 0.3)))
        ideal = rates[best] * dice.integer(150, 450)
        floor = dice.integer(20, 80) * dice.pick((10, 100))
        bias, variance = dice.integer(15, 40) / 100, dice.integer(15, 45) / 1000
        rmses = tuple(
            round(
                floor * (1 + bias * math.exp(-3 * work) + variance * math.log1p(work) + rate / 20)
            )
            for rate in rates
            for work in (rate * trees / ideal for trees in GRID)
        )
        favored, curves = dice.integer(0, 2), _curves(rmses)
        fits = min(curves[best]) == min(rmses) and favored != best
        rises = curves[favored][-1] > curves[favored][0]
        if fits and rises == rising and _stands_out(rmses, favored):
            return TuningGrid(
                setting=amount_setting(dice),
                rates=rates,
                rmses=rmses,
                favored=rates[favored],
                order=dice.integer(0, 999),
            )


@question_type("reading-a-tuning-grid", "A grid of settings", sample_tuning_grid)
def reading_a_tuning_grid(g: TuningGrid) -> Question:
    """The best learning rate in caret's graph, and whether another needs more trees or fewer."""
    curves, theirs = g.curves, g.curves[g.favored]
    best, falling = min(curves, key=lambda rate: min(curves[rate])), theirs[-1] < theirs[0]
    at_the_ends = {min(curves, key=lambda rate: curves[rate][end]) for end in (0, -1)}
    misread = [
        (m.PICKS_THE_HIGHEST_ERROR, max(curves, key=lambda rate: max(curves[rate]))),
        *((m.READS_ONE_END, rate) for rate in sorted(at_the_ends)),
    ]
    more, fewer = "It underfits, so try more trees.", "It overfits, so try fewer trees."
    options = [
        p.right(more if falling else fewer),
        p.wrong(fewer if falling else more, m.MISREADS_THE_SLOPE),
        p.wrong("It has leveled off, so leave it.", m.MISREADS_THE_SLOPE),
    ]
    advice = p.lettered(
        "advice", "What would you say about your colleague's model?", in_order(options, g.order)
    )
    return draft(
        story=f"{g.scene.team} tunes a boosted tree model that estimates {g.scene.quantity}.",
        task=p.paragraphs(
            "The caret package draws this graph, with RMSE in dollars. A colleague wants to use a "
            f"shrinkage of {p.num(g.favored)} with {GRID[2]} trees.",
            g.graph.markdown,
        ),
        parts=(
            Number(
                "shrinkage",
                "The shrinkage of the best model in the grid",
                best,
                decimals=3,
                slips=p.slips(*(pair for pair in misread if pair[1] != best)),
            ),
            advice,
        ),
        hints=(
            "Shrinkage is the learning rate. Each point is one model, and the lowest point wins.",
            f"Follow the curve for {p.num(g.favored)}. Which way does its error move as trees are "
            "added?",
        ),
        solution=p.bullets(
            [
                f"The lowest point, an RMSE of about {p.dollars(min(g.rmses))}, is on the curve "
                f"for a shrinkage of **{p.num(best)}**.",
                f"At {p.num(g.favored)}, the error "
                + (
                    "is still falling. The steps are so small that the model needs more trees"
                    if falling
                    else "rises as trees are added. The model is already fitting noise"
                )
                + f" (**{advice.key}**).",
            ]
        ),
    )


@dataclass(frozen=True, kw_only=True)
class OutOfBag(AmountGivens):
    """`errors` holds the out-of-bag MSE at each of `trees`, in thousands of dollars, squared.

    `tried` and `explained` are only printed. Another forest will have `predictors` and `target`.
    """

    trees: tuple[int, ...]
    errors: tuple[float, ...]
    training: float
    tried: int
    explained: float
    predictors: int
    target: Literal["numeric", "yes-or-no"]
    order: int = 0

    def rules(self) -> Iterator[tuple[bool, str]]:
        yield self.same_length("trees", "errors", least=8)
        rising = all(a < b for a, b in pairwise(self.trees))
        yield self.trees[0] == 1 and rising, "trees must start at 1 and rise"
        yield self.positive("errors", "training", "tried")
        yield 0 < self.explained < 100, "explained must be a percentage"
        yield (
            self.training < self.errors[-1] < self.errors[0],
            "errors must fall, to above training",
        )
        yield self.predictors >= 3, "predictors must be at least 3"
        fall = _late_fall(self.trees, self.errors)
        yield (
            abs(fall) < 0.02 or fall > 0.08,
            "errors must plainly level off, or plainly still fall",
        )

    @property
    def typical_amount(self) -> float:
        return 1500 * math.sqrt(self.errors[-1])

    @property
    def graph(self) -> Graph:
        across, up = Axis.over("trees", self.trees), Axis.over("Error", self.errors)
        return Graph(across, up, [Curve(self.trees, self.errors)], title="rf")

    @property
    def printed(self) -> str:
        return r_output.fenced(
            "               Type of random forest: regression\n"
            f"                     Number of trees: {self.trees[-1]}\n"
            f"No. of variables tried at each split: {self.tried}\n\n"
            f"          Mean of squared residuals: {self.errors[-1]:.7g}\n"
            f"                    % Var explained: {round(self.explained, 2):g}"
        )


def _late_fall(trees: Sequence[int], errors: Sequence[float]) -> float:
    """How far the curve falls in its last quarter, as a share of its whole height."""
    before = Curve(trees, errors).height_at(0.75 * trees[-1])
    return (before - errors[-1]) / (max(errors) - min(errors))


def forest_curve(dice: Dice, most: int, floor: float) -> tuple[tuple[int, ...], tuple[float, ...]]:
    """The numbers of trees and their errors, which wander less as the average steadies."""
    trees = sorted({1 + round((most - 1) * (n / 44) ** 2) for n in range(45)})
    excess, luck, errors = dice.integer(70, 110) / 100, 0.0, []
    for count in trees:
        luck = 0.6 * luck + dice.integer(-40, 40) / 1000 / math.sqrt(count)
        errors.append(round(floor * (1 + excess / (0.75 + count / 4) + luck), 4))
    return tuple(trees), tuple(errors)


def sample_forest(dice: Dice) -> OutOfBag:
    most = dice.pick(dice.pick(((10, 12), (300, 500))))
    while True:
        trees, errors = forest_curve(dice, most, dice.integer(20, 600) / 10)
        fall = _late_fall(trees, errors)
        if abs(fall) < 0.01 if most > 100 else fall > 0.1:
            return OutOfBag(
                setting=amount_setting(dice),
                trees=trees,
                errors=errors,
                training=round(errors[-1] * dice.integer(22, 45) / 100, 2),
                tried=dice.integer(2, 5),
                explained=dice.integer(2000, 5500) / 100,
                predictors=dice.integer(15, 66),
                target=dice.pick(("numeric", "yes-or-no")),
                order=dice.integer(0, 999),
            )


@question_type("reading-a-forest", "A random forest's error", sample_forest)
def reading_a_forest(g: OutOfBag) -> Question:
    """Out-of-bag error, whether a forest has enough trees, and the default for `mtry`."""
    error, falling = g.errors[-1], _late_fall(g.trees, g.errors) > 0.05
    third, root = g.predictors // 3, math.isqrt(g.predictors)
    mtry, other = (third, root) if g.target == "numeric" else (root, third)
    fall, stay = "It would fall noticeably.", "It would barely change."
    options = [
        p.right(fall if falling else stay),
        p.wrong(stay if falling else fall, m.MISREADS_THE_SLOPE),
        p.wrong("It would rise, from overfitting.", m.EXPECTS_A_FOREST_TO_OVERFIT),
    ]
    more = p.lettered(
        "more_trees",
        "With ten times as many trees, what would happen to the error on new data?",
        in_order(options, g.order),
    )
    return draft(
        story=f"{g.scene.team} fits a random forest to estimate {g.scene.quantity}.",
        task=p.paragraphs(
            "The target is in thousands of dollars. R prints and plots the forest, `rf`.",
            g.printed,
            g.graph.markdown,
            "Your assistant runs `predict(rf, newdata = train)` on the training data, and gets an "
            f"MSE of {p.num(g.training)}. Next, you will fit a second forest, with {g.predictors} "
            f"predictors and a {g.target} target.",
        ),
        parts=(
            Number(
                "rmse",
                "The best estimate of this forest's RMSE on new data",
                math.sqrt(error),
                unit=1000,
                slips=p.slips(
                    (m.SCORES_THE_FOREST_ON_ITS_OWN_ROWS, math.sqrt(g.training)),
                    (NO_SQUARE_ROOT, error),
                ),
            ),
            more,
            Number(
                "tried",
                "The default value of mtry for the second forest",
                mtry,
                "count",
                slips=p.slips(
                    (m.SWAPS_THE_MTRY_DEFAULTS, other), (m.TRIES_EVERY_PREDICTOR, g.predictors)
                ),
            ),
        ),
        hints=(
            "The printed error and the graph are out-of-bag: each row is predicted only by the "
            "trees that never saw it. Is the curve level at its right end?",
            f"By default, `mtry` is {g.predictors} / 3 for regression and √{g.predictors} for "
            "classification, rounded down.",
        ),
        solution=p.bullets(
            [
                f"The printed MSE is out-of-bag, so it estimates the error on new data. The RMSE "
                f"is √{p.num(error)} = **{p.rounded(math.sqrt(error))}**. Your assistant's "
                f"{p.num(g.training)} is training error.",
                f"At {g.trees[-1]} trees, the curve "
                + ("is still falling" if falling else "has long been level")
                + f" (**{more.key}**). Adding trees does not make a forest overfit.",
                (
                    f"A numeric target means regression, so `mtry` is {g.predictors} / 3"
                    if g.target == "numeric"
                    else f"A yes-or-no target means classification, so `mtry` is √{g.predictors}"
                )
                + f", rounded down if needed: **{mtry}**.",
            ]
        ),
        discussion=written_task(
            "Explain to your assistant why the two MSEs differ, and say which one to report.",
            (
                "Explains that the out-of-bag error uses only the trees that did not see a row",
                "Each tree is grown on a bootstrap sample. The printed error predicts each row "
                "with only the trees that never saw it, while your figure also uses the trees that "
                "were fitted to that row.",
            ),
            (
                "Reports the out-of-bag error, as the better estimate for new data",
                f"Report the out-of-bag MSE of {error:.2f}, because new cases will also be unseen.",
            ),
        ),
    )
