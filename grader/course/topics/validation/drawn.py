"""Types on training error, test error and cross-validation."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import accumulate, pairwise

from grader.course import parts as p
from grader.course.drawing.dice import Dice
from grader.course.drawing.question_type import draft, question_type, written_task
from grader.course.drawing.settings import AmountGivens, amount_setting, cost_behind
from grader.course.parts.validation import ErrorCurve, Folds
from grader.course.topics.validation.cp_tables import reading_a_cp_table
from grader.course.topics.validation.mistakes import (
    FITS_ON_EVERY_FOLD,
    FOLDS_INCLUDE_THE_TEST_SET,
    GIVES_THE_HELD_OUT_FOLD,
    ONE_FIT_PER_CANDIDATE,
    SKIPS_A_FOLD,
)
from grader.course.topics.validation.rare_events import reading_caret, undo_oversampling
from grader.course.topics.validation.validation_designs import fair_validation
from grader.marking import Number, Question


@dataclass(frozen=True, kw_only=True)
class Sizes(AmountGivens):
    """`favored` is the number of predictors in the model that a colleague prefers."""

    sizes: tuple[int, ...]
    training: tuple[float, ...]
    validation: tuple[float, ...]
    favored: int

    def rules(self) -> Iterator[tuple[bool, str]]:
        yield self.same_length("sizes", "training", "validation", least=3)
        yield self.positive("sizes", "training", "validation")
        yield all(a < b for a, b in pairwise(self.sizes)), "sizes must rise"
        yield all(a > b for a, b in pairwise(self.training)), "training must fall"
        lowest = min(self.validation)
        yield self.validation.count(lowest) == 1, "validation must have one lowest value"
        other_sizes = set(self.sizes) - {self.curve.best}
        yield self.favored in other_sizes, "favored must be one of the sizes, and not the best"

    @property
    def curve(self) -> ErrorCurve:
        return ErrorCurve(self.sizes, self.training, self.validation)

    @property
    def typical_amount(self) -> float:
        return cost_behind(*self.validation)


def sample_sizes(dice: Dice) -> Sizes:
    """The distance between the two errors grows with every model."""
    sizes, best = tuple(accumulate(dice.integers(6, 2, 9))), dice.integer(1, 4)
    training = [dice.integer(1400, 2600, 10)]
    validation = [training[0] + dice.integer(10, 40, 5)]
    for place in range(1, len(sizes)):
        change = -dice.integer(30, 120, 5) if place <= best else dice.integer(20, 90, 5)
        validation.append(validation[-1] + change)
        training.append(training[-1] + min(change, 0) - dice.integer(15, 45, 5))
    return Sizes(
        setting=amount_setting(dice),
        sizes=sizes,
        training=tuple(training),
        validation=tuple(validation),
        favored=dice.pick(sizes[:best] if dice.chance() else sizes[best + 1 :]),
    )


@question_type("choosing-complexity", "Training and validation error", sample_sizes)
def choosing_complexity(g: Sizes) -> Question:
    """The best of several models by validation error, and whether another overfits or underfits."""
    s, curve = g.scene, g.curve
    best, theirs = curve.errors_of(curve.best), curve.errors_of(g.favored)
    cause = (
        "is too simple to capture the whole pattern, so it has high bias"
        if g.favored < curve.best
        else "fits noise in the training data, so it has high variance"
    )
    return draft(
        story=f"{s.team} fits several GLMs to estimate {s.quantity}. Each adds predictors to the "
        "one before it, and all use the same training and validation data.",
        tables=(curve.table,),
        task=f"A colleague wants to use the model with {g.favored} predictors.",
        parts=curve.parts(g.favored),
        hints=(
            f"Only one column was measured on {s.cases} that the models had never seen.",
            f"Is the training RMSE of {p.num(theirs[0])} for your colleague's model higher or "
            "lower than that of the best model?",
        ),
        solution=curve.working(g.favored),
        discussion=written_task(
            "Recommend a model to your colleague, in terms of the bias-variance tradeoff. Say "
            "what adding predictors does, and where your colleague's model falls.",
            (
                "Recommends the model with the lowest validation RMSE, and cites that figure",
                f"I recommend the model with {curve.best} predictors, because its validation RMSE "
                f"of {p.dollars(best[1])} is the lowest, and we will use it on new {s.cases}.",
            ),
            (
                "Says that adding predictors tends to raise variance, and lowers bias only if "
                "they carry information about the target",
                "Added predictors lower bias only if they carry information about the target, "
                "and they tend to raise variance either way. Here, validation error falls at "
                "first and then rises.",
            ),
            (
                "Says on which side of the tradeoff the colleague's model falls",
                f"The model with {g.favored} predictors {cause}, and its validation RMSE is "
                f"{p.dollars(theirs[1])}.",
            ),
        ),
    )


@dataclass(frozen=True, kw_only=True)
class FoldScores(AmountGivens):
    mse_a: tuple[float, ...]
    mse_b: tuple[float, ...]

    def rules(self) -> Iterator[tuple[bool, str]]:
        yield self.same_length("mse_a", "mse_b", least=3)
        yield self.positive("mse_a", "mse_b")

    @property
    def typical_amount(self) -> float:
        return cost_behind(*map(math.sqrt, self.mse_a)) * 1000


def sample_fold_scores(dice: Dice) -> FoldScores:
    """A fold that is hard for one model is hard for the other. One fold may outweigh the rest."""
    while True:
        first = dice.integers(dice.integer(4, 5), 25, 80)
        apart = dice.shuffled((dice.integer(4, 14), *dice.integers(len(first) - 1, -4, 2)))
        if abs(sum(apart)) > 1 and all(apart):
            a, b = dice.shuffled((first, tuple(map(sum, zip(first, apart, strict=True)))))
            return FoldScores(setting=amount_setting(dice), mse_a=a, mse_b=b)


@question_type("cross-validation-error", "Fold by fold", sample_fold_scores)
def cross_validation_error(g: FoldScores) -> Question:
    """Two models' cross-validation errors from their scores on each fold, and which is lower."""
    s, folds, k = g.scene, Folds(g.mse_a, g.mse_b), len(g.mse_a)
    return draft(
        story=f"{s.team} uses cross-validation to compare two models that estimate {s.quantity}.",
        tables=(folds.table,),
        task="The table gives the MSE on each held-out fold. The folds are equal in size, and are "
        "the same for both models.",
        parts=folds.parts(),
        hints=(
            f"Every record is held out exactly once, so all {k} folds count equally.",
            f"A's scores add up to {p.num(sum(g.mse_a))}. Compare the two means.",
        ),
        solution=folds.working(),
        discussion=written_task(
            "Describe how these scores were produced, and why both models use the same folds.",
            (
                "Says that each fold is held out in turn while the model is fitted to the rest",
                f"The records were divided into {k} folds. Each model was fitted {k} times, each "
                "time leaving out one fold, and was scored on the fold that was left out.",
            ),
            (
                "Says that using the same folds keeps easy and hard folds from favoring one model",
                f"Some folds are harder than others: A's MSE ranges from {p.num(min(g.mse_a))} to "
                f"{p.num(max(g.mse_a))}. When both models use the same folds, a hard fold counts "
                "against both, so the difference reflects the models.",
            ),
        ),
    )


@dataclass(frozen=True, kw_only=True)
class Search(AmountGivens):
    """`test` of the `cases` are set aside, and each of the `candidates` is cross-validated."""

    cases: int
    test: int
    folds: int
    candidates: int

    def rules(self) -> Iterator[tuple[bool, str]]:
        yield 0 < self.test < self.cases, "test must be above 0 and below cases"
        yield self.each(lambda value: value >= 2, "at least 2", "folds", "candidates")
        yield (self.cases - self.test) % self.folds == 0, "folds must divide cases minus test"


def sample_search(dice: Dice) -> Search:
    cases = dice.integer(4000, 30000, 2000)
    return Search(
        setting=amount_setting(dice),
        cases=cases,
        test=cases * dice.pick((20, 30)) // 100,
        folds=dice.pick((4, 5, 8, 10)),
        candidates=dice.integer(3, 12),
    )


@question_type("counting-folds", "Planning a cross-validation", sample_search)
def counting_folds(g: Search) -> Question:
    """How many records each fit uses in cross-validation, and how many fits a search takes."""
    s, training, k = g.scene, g.cases - g.test, g.folds
    fold = training // k
    of_records = p.slips(
        (GIVES_THE_HELD_OUT_FOLD, fold),
        (FITS_ON_EVERY_FOLD, training),
        (FOLDS_INCLUDE_THE_TEST_SET, g.cases - g.cases // k),
    )
    of_fits = p.slips(
        (ONE_FIT_PER_CANDIDATE, g.candidates),
        (SKIPS_A_FOLD, g.candidates * (k - 1)),
    )
    return draft(
        story=f"{s.team} is tuning a tree that estimates {s.quantity}.",
        task=f"It has {g.cases:,} records, and sets {g.test:,} of them aside as a test set. It "
        f"then uses {k}-fold cross-validation to compare {g.candidates} values of the tree's "
        "maximum depth, fitting a separate tree for each. Do not count the final fit of the "
        "chosen tree.",
        parts=(
            Number(
                "records", "Records used in each fit", training - fold, "count", slips=of_records
            ),
            Number("fits", "Trees fitted in all", k * g.candidates, "count", slips=of_fits),
        ),
        hints=(
            f"The test set takes no part, so the folds are made from {training:,} records.",
            f"For one value of the depth, each of the {k} folds is held out once.",
        ),
        solution=p.bullets(
            [
                f"Each fold has ({g.cases:,} − {g.test:,}) / {k} = {fold:,} records.",
                f"Each fit leaves out one fold: {training:,} − {fold:,} = **{training - fold:,}**",
                f"Each value needs one fit per fold: {g.candidates} × {k} = **{k * g.candidates}**",
            ]
        ),
    )


TYPES = (
    choosing_complexity,
    cross_validation_error,
    counting_folds,
    reading_a_cp_table,
    fair_validation,
    undo_oversampling,
    reading_caret,
)
