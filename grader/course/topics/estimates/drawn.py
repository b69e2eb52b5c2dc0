"""Types on judging estimates: bias, medians and R²."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from statistics import fmean

from grader.course import parts as p
from grader.course.drawing.dice import Dice
from grader.course.drawing.predictions import Predictions, first_errors, mixed_errors, with_errors
from grader.course.drawing.question_type import draft, question_type, written_task
from grader.marking import Question
from grader.metrics.errors import Convention


@dataclass(frozen=True, kw_only=True)
class SignedErrors(Predictions):
    convention: Convention = "actual - predicted"

    @property
    def definition(self) -> str:
        return f"Define each error as {self.convention.replace('-', '−')}."


def _signed(dice: Dice, errors: tuple[int, ...]) -> SignedErrors:
    convention: Convention = dice.pick(("actual - predicted", "predicted - actual"))
    return SignedErrors(**vars(with_errors(dice, errors)), convention=convention)


def sample_biased(dice: Dice) -> SignedErrors:
    return _signed(dice, mixed_errors(dice, dice.integer(4, 5), 8))


@question_type("bias", "Too high or too low?", sample_biased)
def bias(g: SignedErrors) -> Question:
    """The mean error under a stated sign convention, and the direction of the bias."""
    e = g.estimates
    mean, direction = e.mean_error(g.convention), e.direction(g.convention)
    positive = "too low" if g.convention == "actual - predicted" else "too high"
    total = abs(sum(e.errors())) * g.unit
    return draft(
        story=g.scene.tested(),
        tables=(g.table,),
        task=g.definition,
        parts=(replace(mean, prompt="Mean error"), direction),
        hints=(
            f"{first_errors(e, g.convention)} Keep the signs when you average.",
            "To check the direction, compare the total predicted with the total actual.",
        ),
        solution=p.paragraphs(
            e.working("mean_error", convention=g.convention),
            f"With this sign convention, a positive error means that the prediction is {positive}. "
            f"So on average, the predictions are **{direction.key}**"
            + ("." if total else " too high nor too low."),
        ),
        discussion=written_task(
            "The predictions will be added up to set a budget. Explain what the mean error tells "
            "you and what it doesn't.",
            (
                "Explains how the bias affects the total",
                f"The mean error measures the model's bias. On these {len(g.actual)} cases the "
                f"predictions are {direction.key} on average, so a budget based on them would be "
                f"{direction.key} by {p.dollars(total)}."
                if total
                else "The mean error measures the model's bias. On these cases it is zero, so a "
                "budget based on the predictions would be exactly right.",
            ),
            (
                "Says that positive and negative errors cancel, so the mean error does not show "
                "their size",
                "The mean error does not show how accurate the individual predictions are, because "
                "positive and negative errors cancel. For that I would use the MAE, which is "
                f"{p.dollars((e.mae().value or 0) * g.unit)}.",
            ),
        ),
    )


def sample_skewed(dice: Dice) -> SignedErrors:
    """A few ordinary errors, and one case that cost far more than predicted."""
    return _signed(
        dice, dice.shuffled((*mixed_errors(dice, dice.integer(4, 5)), -dice.integer(15, 30)))
    )


@question_type("medians", "The typical error", sample_skewed)
def medians(g: SignedErrors) -> Question:
    """The median error and the median absolute error, along with the MAE."""
    e = g.estimates
    median = replace(e.median_error(g.convention), prompt="Median error")
    return draft(
        story=f"{g.scene.tested()} It wants to know how far off a typical prediction is.",
        tables=(g.table,),
        task=g.definition,
        parts=(median, e.median_absolute_error(), e.mae()),
        hints=(
            first_errors(e, g.convention),
            "Sort the errors, keeping their signs. If there is an even number of them, average the "
            "middle two.",
            "For the median absolute error, take absolute values first and then sort again.",
        ),
        solution=p.paragraphs(
            e.working("median_error", "median_absolute_error", "mae", convention=g.convention),
            "The size of the largest error affects the MAE but not the medians.",
        ),
    )


@dataclass(frozen=True, kw_only=True)
class VariedActuals(Predictions):
    def rules(self) -> Iterator[tuple[bool, str]]:
        yield from super().rules()
        yield len(set(self.actual)) > 1, "actual must hold different values"


def sample_varied_actuals(dice: Dice) -> VariedActuals:
    """Actual amounts with a whole mean, so that SST is easy by hand."""
    while True:
        drawn = with_errors(dice, mixed_errors(dice, dice.integer(4, 5), 7))
        actual = drawn.actual
        if sum(actual) % len(actual) == 0 and 14 < max(actual) - min(actual) < 25:
            return VariedActuals(**vars(drawn))


@question_type("r-squared", "R² by hand", sample_varied_actuals)
def r_squared(g: VariedActuals) -> Question:
    """SSE, SST and R², from actual and predicted amounts."""
    e = g.estimates
    return draft(
        story=g.scene.tested(),
        tables=(g.table,),
        task="SST is the sum of the squared deviations of the actual amounts from their mean.",
        parts=(*e.sums_of_squares(), e.r_squared()),
        hints=(
            "SSE is the sum of the model's squared errors.",
            "SST is the SSE of a model that predicts the mean of the actual amounts every time. "
            f"Here that mean is {p.num(fmean(g.actual))}.",
        ),
        solution=p.paragraphs(
            e.working("sse", "sst", "r_squared", convention="actual - predicted"),
            "R² is 1 for perfect predictions, 0 for predictions that do no better than the mean, "
            "and negative for predictions that do worse.",
        ),
    )


TYPES = (bias, medians, r_squared)
