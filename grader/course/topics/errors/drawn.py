"""Types on MAE versus RMSE."""

from collections.abc import Iterator
from dataclasses import dataclass

from grader.course import parts as p
from grader.course.drawing.dice import Dice
from grader.course.drawing.predictions import (
    Money,
    Predictions,
    TwoErrors,
    first_errors,
    mixed_errors,
    sample_predictions,
)
from grader.course.drawing.question_type import draft, question_type, written_task
from grader.course.drawing.settings import amount_setting, cost_behind
from grader.course.parts import estimates
from grader.course.parts.estimates import from_errors
from grader.marking import Question

RECIPES = (
    "For MAE, take the absolute value of each error, and then average.",
    "For RMSE, square each error, average the squares, and take the square root last.",
)


@question_type("mae-and-rmse", "MAE and RMSE", sample_predictions)
def mae_and_rmse(g: Predictions) -> Question:
    """MAE and RMSE, from actual and predicted amounts."""
    e = g.estimates
    return draft(
        story=g.scene.tested(),
        tables=(g.table,),
        parts=(e.mae(), e.rmse()),
        hints=(first_errors(e), *RECIPES),
        solution=e.working("mae", "mse", "rmse"),
        discussion=written_task(
            "Interpret the MAE and the RMSE for a manager, and explain why they can differ.",
            (
                "Describes MAE as the average size of an error, in dollars",
                "The MAE tells us that the model's estimates are off by "
                f"{p.dollars(round((e.mae().value or 0) * g.unit))} on average, counting "
                "overestimates and underestimates alike.",
            ),
            (
                "Explains that RMSE gives more weight to large errors",
                f"The RMSE of {p.dollars(round((e.rmse().value or 0) * g.unit))} also measures "
                "the size of the errors, but it squares them before averaging, so large errors "
                "count for more. That is why it exceeds the MAE whenever the errors vary in size.",
            ),
        ),
    )


def sample_two_errors(dice: Dice) -> TwoErrors:
    """One steady model, and one with a large miss. The metrics disagree three times in five."""
    size, reverses = dice.integer(4, 5), dice.chance(0.6)
    while True:
        steady = tuple(dice.pick((-1, 1)) * error for error in dice.integers(size, 1, 5))
        spiky = dice.shuffled((*mixed_errors(dice, size - 1, 2), dice.pick((-9, -7, -6, 6, 8, 10))))
        by_mae = sum(map(abs, steady)) - sum(map(abs, spiky))
        by_rmse = sum(e**2 for e in steady) - sum(e**2 for e in spiky)
        if by_mae and abs(by_rmse) > 2 and (by_mae * by_rmse < 0) == reverses:
            a, b = dice.shuffled((steady, spiky))
            return TwoErrors(setting=amount_setting(dice), errors_a=a, errors_b=b)


@question_type("mae-against-rmse", "Two metrics, two models", sample_two_errors)
def mae_against_rmse(g: TwoErrors) -> Question:
    """Two models' MAE and RMSE from their errors, and each metric's choice."""
    s, (a, b) = g.scene, g.models
    parts = estimates.mae_against_rmse(
        a, b, "Which model does MAE prefer?", "Which model does RMSE prefer?"
    )
    by_mae, by_rmse = (part.key for part in parts[-2:])
    picks = f"The answer is **{by_mae}** for MAE and **{by_rmse}** for RMSE."
    return draft(
        story=s.tested("two models"),
        tables=(g.table,),
        parts=parts,
        hints=(
            *RECIPES,
            f"A's squared errors are {p.series(error**2 for error in g.errors_a)}. Lower is "
            "better for both metrics. Compare the models on one metric at a time.",
        ),
        solution=p.paragraphs(
            a.working("mae", "mse", "rmse"),
            b.working("mae", "mse", "rmse"),
            f"{picks} The metrics agree here, but they don't always."
            if by_mae == by_rmse
            else f"{picks} They disagree because squaring gives more weight to the largest errors.",
        ),
        discussion=written_task(
            "One large error hurts this insurer more than several small ones. Recommend a model, "
            "and justify your recommendation. Give one caution about the evidence.",
            (
                "Chooses RMSE because it gives more weight to large errors",
                "I would compare the models on RMSE, because squaring the errors penalizes one "
                "large error more than several small ones.",
            ),
            (
                "Recommends the model with the lower RMSE, and gives both values",
                f"The RMSE is {p.dollars(round((a.rmse().value or 0) * g.unit))} for Model A and "
                f"{p.dollars(round((b.rmse().value or 0) * g.unit))} for Model B, so "
                + ("it favors neither." if by_rmse == "tie" else f"I recommend Model {by_rmse}."),
            ),
            (
                "Notes that the conclusion is based on only a few cases",
                f"This is based on only {len(g.errors_a)} {s.cases}, so it should be confirmed on "
                "a larger test set.",
            ),
        ),
    )


@dataclass(frozen=True, kw_only=True)
class Outlier(Money):
    errors: tuple[float, ...]
    extra: float

    def rules(self) -> Iterator[tuple[bool, str]]:
        yield self.same_length("errors")

    @property
    def typical_amount(self) -> float:
        return cost_behind(*self.errors, self.extra) * self.unit


def sample_outlier(dice: Dice) -> Outlier:
    extra = dice.pick((-1, 1)) * dice.integer(10, 20)
    return Outlier(setting=amount_setting(dice), errors=mixed_errors(dice, 4, 4), extra=extra)


@question_type("one-large-miss", "One more case", sample_outlier)
def one_large_miss(g: Outlier) -> Question:
    """MAE and RMSE before and after one more error is added."""
    s = g.scene
    before = from_errors(g.errors, g.unit, model="before", label="without the extra case")
    after = from_errors((*g.errors, g.extra), g.unit, model="after", label="with the extra case")
    maes, rmses = (before.mae(), after.mae()), (before.rmse(), after.rmse())
    moves = [p.num((new.value or 0) - (old.value or 0)) for old, new in (maes, rmses)]
    caption = f"Errors are predicted − actual. {g.in_units}"
    return draft(
        story=f"{s.tested()} Then one more {s.case} is added to the test set.",
        tables=(p.case_table({"Error": g.errors}, s.case.title(), caption),),
        task=f"The error on the extra {s.case} is {p.num(g.extra)}.",
        parts=(maes[0], rmses[0], maes[1], rmses[1]),
        hints=(
            *RECIPES,
            f"The extra {s.case} adds {p.num(abs(g.extra))} to the sum of absolute errors and "
            f"{p.num(g.extra**2)} to the sum of squared errors. Divide each new sum by "
            f"{len(g.errors) + 1}.",
        ),
        solution=p.paragraphs(
            before.working("mae", "mse", "rmse"),
            after.working("mae", "mse", "rmse"),
            f"That one case changes the MAE by {moves[0]} and the RMSE by {moves[1]}.",
        ),
    )


TYPES = (mae_and_rmse, mae_against_rmse, one_large_miss)
