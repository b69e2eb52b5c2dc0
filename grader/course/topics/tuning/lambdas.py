"""Types about `cv.glmnet`: its graph, and how its error differs from caret's."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from statistics import fmean
from typing import Literal

from grader.course import parts as p
from grader.course.drawing.dice import Dice
from grader.course.drawing.question_type import draft, question_type, written_task
from grader.course.drawing.settings import AmountGivens, EventGivens, amount_setting, event_setting
from grader.course.graphs import Axis, Curve, ErrorBars, Graph, Rule, reading
from grader.course.parts.fit import under_or_over
from grader.course.parts.mistakes import NO_SQUARE_ROOT
from grader.course.topics.tuning import mistakes as m
from grader.marking import Number, Question

POINTS = 30
STEP = 0.188  # in log lambda, as on glmnet's own path of 50 values


@dataclass(frozen=True, kw_only=True)
class LambdaPlot(EventGivens):
    """From the largest lambda, whose log is `start`, to the smallest, in steps of STEP.

    `axis` is "negative" for the graph that newer versions of glmnet draw. A colleague favors the
    model at one `end` of the graph.
    """

    start: float
    errors: tuple[float, ...]
    standard_error: float
    nonzero: tuple[int, ...]
    axis: Literal["log", "negative"]
    end: Literal["left", "right"]

    def rules(self) -> Iterator[tuple[bool, str]]:
        yield self.same_length("errors", "nonzero", least=20)
        yield len(self.errors) <= POINTS, f"errors must hold at most {POINTS} values"
        yield -5 <= self.start <= -1, "start must be from -5 to -1"
        yield self.positive("errors", "standard_error")
        yield self.each(lambda count: 0 <= count < 100, "from 0 to 99", "nonzero")
        yield (
            _dips_plainly(self.errors, self.standard_error),
            "errors must dip, to more than standard_error below both ends, and the dotted lines "
            "must be at least 5 points apart",
        )
        simple, best = ({*self.nonzero[at - 1 : at + 2]} for at in self.lines)
        yield (
            len(simple) == len(best) == 1 and min(simple) < min(best),
            "nonzero must be level around each dotted line, and lower at lambda.1se",
        )

    @property
    def lines(self) -> tuple[int, int]:
        return dotted_lines(self.errors, self.standard_error)

    def log_lambda(self, at: int) -> float:
        return round(self.start - STEP * at, 6)

    @property
    def graph(self) -> Graph:
        sign, label = (1, "Log(λ)") if self.axis == "log" else (-1, "−Log(λ)")
        x = [sign * self.log_lambda(at) for at in range(len(self.errors))]
        low, high = ([e + way * self.standard_error for e in self.errors] for way in (-1, 1))
        across, up = Axis.over(label, x), Axis.over("Binomial Deviance", low, high)
        points = Curve(x, self.errors, color="red", dash="none", marker="dot")
        lines = sorted((x[at], self.nonzero[at], self.errors[at]) for at in self.lines)
        return Graph(
            across,
            up,
            [
                ErrorBars(x, low, high, color="gray", caps=True),
                points,
                *(Rule(v=at) for at, _, _ in lines),
            ],
            top=replace(
                across,
                label="",
                tick_marks=False,
                at=x,
                labels=[str(count) for count in self.nonzero],
            ),
            alt=f"{points.in_words(across, up)} Error bars reach {self.standard_error:g} above and "
            "below each point. "
            + " ".join(
                f"A dotted vertical line is at {across.read(at)}, where the point is at "
                f"{up.read(error)} and the top axis shows {count}."
                for at, count, error in lines
            ),
        )


def dotted_lines(errors: Sequence[float], standard_error: float) -> tuple[int, int]:
    """The places of lambda.1se and lambda.min."""
    limit = min(errors) + standard_error
    return next(at for at, error in enumerate(errors) if error <= limit), errors.index(min(errors))


def _dips_plainly(errors: Sequence[float], standard_error: float) -> bool:
    simple, best = dotted_lines(errors, standard_error)
    seen = standard_error >= (max(errors) - min(errors)) / 15
    return seen and best - simple >= 5 and min(errors[0], errors[-1]) > min(errors) + standard_error


def deviances(
    null: float, signal: float, pace: float, noise: float, turn: int
) -> tuple[float, ...]:
    """A smaller penalty first lets in the signal, and then, around point `turn`, the noise."""
    learned = (signal * (1 - math.exp(-((at / pace) ** 1.2))) for at in range(POINTS))
    overfit = (noise / (1 + math.exp((turn - at) / 3)) for at in range(POINTS))
    return tuple(round(null - a + b, 4) for a, b in zip(learned, overfit, strict=True))


def sample_lambda_plot(dice: Dice) -> LambdaPlot:
    while True:
        null, signal = dice.integer(110, 136) / 100, dice.integer(14, 26) / 100
        pace, noise = dice.integer(35, 70) / 10, dice.integer(4, 9) / 100
        errors = deviances(null, signal, pace, noise, turn=dice.integer(17, 24))
        standard_error = dice.integer(16, 32) / 1000
        if _dips_plainly(errors, standard_error):
            break
    level = {at + n for at in dotted_lines(errors, standard_error) for n in (0, 1)}
    nonzero, most = [0], dice.integer(2, 3)
    for at in range(1, POINTS):
        nonzero.append(nonzero[-1] + (0 if at in level else dice.integer(at < 26, most - at // 20)))
    return LambdaPlot(
        setting=event_setting(dice),
        start=dice.integer(-30, -15) / 10,
        errors=errors,
        standard_error=standard_error,
        nonzero=tuple(nonzero),
        axis=dice.pick(("log", "negative")),
        end=dice.pick(("left", "right")),
    )


@question_type("reading-cv-glmnet", "Choosing lambda", sample_lambda_plot)
def reading_cv_glmnet(g: LambdaPlot) -> Question:
    """`lambda.min` and `lambda.1se` in the graph of `cv.glmnet`, whichever way its axis runs."""
    simple, best = g.lines
    few, many, log = g.nonzero[simple], g.nonzero[best], g.log_lambda(simple)
    negative = g.axis == "negative"
    too_flexible = negative == (g.end == "right")
    problem = under_or_over(too_flexible=too_flexible)
    return draft(
        story=f"{g.scene.team} fits a logistic regression with a lasso penalty to predict "
        f"{g.scene.aim}.",
        task=p.paragraphs(
            "R draws this graph of the results from `cv.glmnet`. A colleague wants to use the "
            f"model at the {g.end} end of the graph.",
            g.graph.markdown,
        ),
        parts=(
            Number(
                "at_minimum",
                "Number of nonzero coefficients at lambda.min",
                many,
                "count",
                slips=p.slips((m.SWAPS_THE_TWO_LAMBDAS, few)),
            ),
            Number(
                "by_default",
                "Number of nonzero coefficients in the model that predict uses by default",
                few,
                "count",
                slips=p.slips((m.ASSUMES_LAMBDA_MIN, many)),
            ),
            reading(
                Number(
                    "log_lambda",
                    "The natural log of lambda.1se",
                    log,
                    decimals=1,
                    slips=p.slips(
                        (m.OVERLOOKS_THE_NEGATIVE_AXIS, -log),
                        (m.SWAPS_THE_TWO_LAMBDAS, g.log_lambda(best)),
                    ),
                ),
                within=0.3,
            ),
            problem,
        ),
        hints=(
            "The top axis counts the nonzero coefficients. One dotted line is at the lowest point, "
            "and the other is at a simpler model.",
            f"The model at the {g.end} end has {g.nonzero[-1 if too_flexible else 0]} nonzero "
            "coefficients. Check the label of the horizontal axis before you give a sign.",
        ),
        solution=p.bullets(
            [
                "The dotted line through the lowest point is `lambda.min`. The top axis shows "
                f"**{many}** nonzero coefficients there.",
                "The other line is `lambda.1se`, the largest lambda whose error is within one "
                "standard error of the minimum. `predict` uses it unless told otherwise, and it "
                f"has **{few}** nonzero coefficients.",
                (
                    f"That line is at about {-log:.1f}, but the axis shows minus the log. "
                    if negative
                    else "The axis shows the log itself. "
                )
                + f"So the log of `lambda.1se` is **{log:.2f}**.",
                f"The {g.end} end has the {'smallest' if too_flexible else 'largest'} penalty and "
                f"the {'most' if too_flexible else 'fewest'} coefficients, and its error is above "
                f"the minimum. That is **{problem.key}**.",
            ]
        ),
        discussion=written_task(
            "Explain the shape of the curve. Recommend a lambda, with evidence from the graph.",
            (
                "Explains that a large lambda adds bias and that a small lambda leaves variance",
                "A large lambda shrinks the coefficients so much that the model misses real "
                "effects, which is bias. A small lambda lets it fit noise, which is variance, so "
                "the error is lowest in between.",
            ),
            (
                "Recommends lambda.min or lambda.1se, with evidence from the graph",
                f"I recommend lambda.1se. It keeps {few} coefficients instead of {many}, so it is "
                "easier to explain, and its error is within one standard error of the minimum.",
            ),
        ),
    )


@dataclass(frozen=True, kw_only=True)
class FoldErrors(AmountGivens):
    """The RMSE on each of several equal folds, in dollars."""

    rmses: tuple[float, ...]

    def rules(self) -> Iterator[tuple[bool, str]]:
        yield self.same_length("rmses", least=3)
        yield self.positive("rmses")

    @property
    def typical_amount(self) -> float:
        return 1.5 * fmean(self.rmses)


def sample_fold_errors(dice: Dice) -> FoldErrors:
    scale = dice.pick((10, 100))
    rmses = (*dice.integers(3, 20, 45), dice.integer(50, 90))
    return FoldErrors(
        setting=amount_setting(dice), rmses=dice.shuffled(scale * each for each in rmses)
    )


@question_type("averaged-or-pooled", "Two cross-validation RMSEs", sample_fold_errors)
def averaged_or_pooled(g: FoldErrors) -> Question:
    """The RMSE that caret reports, and the one that follows from `cv.glmnet`'s pooled error."""
    averaged, mse = fmean(g.rmses), fmean(each**2 for each in g.rmses)
    pooled, folds = math.sqrt(mse), len(g.rmses)
    return draft(
        story=f"{g.scene.team} cross-validates a model that estimates {g.scene.quantity}.",
        tables=(p.case_table({"RMSE, in dollars": g.rmses}, "Fold"),),
        task="The folds are equal in size. Two analysts get exactly these results, one with caret "
        "and one with `cv.glmnet`, but they report different figures.",
        parts=(
            Number(
                "caret",
                "The cross-validation RMSE that caret reports",
                averaged,
                decimals=0,
                unit=1,
                slips=p.slips((m.SWAPS_POOLING_AND_AVERAGING, pooled)),
            ),
            Number(
                "glmnet",
                "The square root of the cross-validation MSE that cv.glmnet reports",
                pooled,
                decimals=0,
                unit=1,
                slips=p.slips((m.SWAPS_POOLING_AND_AVERAGING, averaged), (NO_SQUARE_ROOT, mse)),
            ),
        ),
        hints=(
            "Caret averages the folds' RMSEs. `cv.glmnet` pools all the squared errors.",
            f"To pool, square each RMSE, starting with {p.num(g.rmses[0])}². Average the {folds} "
            "squares, and take the square root last.",
        ),
        solution=p.bullets(
            [
                f"Caret averages the RMSEs: ({p.added(g.rmses)}) / {folds} = "
                f"**{p.num(averaged)}**.",
                "`cv.glmnet` pools the squared errors. With equal folds, its MSE is the mean of "
                f"the squared RMSEs, {p.num(mse)}. The square root is **{p.num(pooled)}**.",
                "The model is the same, so the difference says nothing about accuracy. Compare two "
                "models only by the same method.",
            ]
        ),
    )
