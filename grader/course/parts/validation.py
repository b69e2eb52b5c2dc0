"""Parts about choosing a model's complexity, by validation data or by cross-validation."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from statistics import fmean

from grader.course.parts import r_output
from grader.course.parts.choices import lower, winner
from grader.course.parts.fit import under_or_over
from grader.course.parts.mistakes import GIVES_SPLITS_FOR_LEAVES, Mistake, slips
from grader.course.parts.text import added, bullets, case_table, num, rounded, table
from grader.course.slips import calculation
from grader.marking import Choice, Follow, Number, Table

PICKS_BY_TRAINING_ERROR = Mistake(
    "picks-by-training-error",
    "This is the model with the lowest training error, which is always the largest one. Go by the "
    "error on held-out data.",
)
PICKS_THE_CLOSEST_ERRORS = Mistake(
    "picks-the-closest-errors",
    "This is the model whose two errors are closest together. A model can be equally poor on both "
    "sets. Which error matters for new data?",
)
ADDS_UP_THE_FOLDS = Mistake(
    "adds-up-the-folds",
    "This is the total of the folds' scores. Cross-validation error is their mean.",
)
DIVIDES_BY_THE_TRAINING_FOLDS = Mistake(
    "divides-by-the-training-folds",
    "This divides by the number of folds in each fit. Every fold gives a score, so count them all.",
)
REPORTS_THE_BEST_FOLD = Mistake(
    "reports-the-best-fold", "This is the score on the best fold alone. Every fold counts."
)
COUNTS_THE_FOLDS_WON = Mistake(
    "counts-the-folds-won",
    "This goes by the number of folds that each model wins, which ignores the size of each win. "
    "Compare the means.",
)
LEAVES_THE_ERROR_RELATIVE = Mistake(
    "leaves-the-error-relative",
    "This is xerror itself, which is a multiple of the root node error. Convert it to a rate.",
)
READS_REL_ERROR = Mistake(
    "reads-rel-error",
    "This uses rel error, which is measured on the training data. Use the cross-validation column.",
)
SUBTRACTS_THE_STANDARD_ERROR = Mistake(
    "subtracts-the-standard-error",
    "This subtracts the standard error. The rule accepts an error that is a little above the "
    "minimum.",
)
STOPS_AT_THE_MINIMUM = Mistake(
    "stops-at-the-minimum",
    "This is the tree with the lowest xerror. The rule takes the smallest tree whose xerror is "
    "within the limit.",
)


@dataclass(frozen=True)
class ErrorCurve:
    """Models with more and more predictors, and the two RMSEs of each in dollars."""

    sizes: Sequence[int]
    training: Sequence[float]
    validation: Sequence[float]

    @property
    def best(self) -> int:
        return min(zip(self.validation, self.sizes, strict=True))[1]

    def errors_of(self, size: int) -> tuple[float, float]:
        at = self.sizes.index(size)
        return self.training[at], self.validation[at]

    @property
    def table(self) -> Table:
        rows = zip(self.sizes, self.training, self.validation, strict=True)
        return table(
            ["Predictors", "Training RMSE", "Validation RMSE"], rows, "RMSE is in dollars."
        )

    def parts(self, favored: int) -> tuple[Number, Choice]:
        """Parts `predictors` and `problem`. A colleague prefers the model of size `favored`."""
        closest = min(self.sizes, key=lambda size: abs(self._optimism(size)))
        declared = slips(
            (PICKS_BY_TRAINING_ERROR, self.sizes[-1]), (PICKS_THE_CLOSEST_ERRORS, closest)
        )
        return (
            Number(
                "predictors",
                "Number of predictors in the model expected to do best on new data",
                self.best,
                "count",
                slips=declared,
            ),
            under_or_over(too_flexible=favored >= self.best),
        )

    def _optimism(self, size: int) -> float:
        training, validation = self.errors_of(size)
        return validation - training

    def working(self, favored: int) -> str:
        (training, validation), best = self.errors_of(favored), self.errors_of(self.best)
        diagnosis = (
            "It is worse on both sets, because it is too simple to capture the pattern. That is "
            "**underfitting**, or high bias."
            if favored < self.best
            else "It is better on the training data and worse on the validation data, because it "
            "has fitted noise. That is **overfitting**, or high variance."
        )
        return bullets(
            [
                "Training RMSE falls as predictors are added, so it cannot choose among the "
                f"models. Validation RMSE is lowest, at {num(best[1])}, with **{self.best}** "
                "predictors.",
                f"Your colleague's model has a training RMSE of {num(training)} versus "
                f"{num(best[0])}, and a validation RMSE of {num(validation)} versus "
                f"{num(best[1])}. {diagnosis}",
            ]
        )


@dataclass(frozen=True)
class Folds:
    """Two models' MSEs on the same folds, which are equal in size."""

    a: Sequence[float]
    b: Sequence[float]

    @property
    def table(self) -> Table:
        return case_table({"A's MSE": self.a, "B's MSE": self.b}, "Fold")

    @property
    def better(self) -> str:
        return winner(fmean(self.a), fmean(self.b), "lower")

    def wins(self, model: str) -> int:
        return [winner(a, b, "lower") for a, b in zip(self.a, self.b, strict=True)].count(model)

    def parts(self) -> tuple[Number, Number, Choice]:
        """Parts `mse_a`, `mse_b` and `better`."""
        a, b = (
            Number(
                f"mse_{model.lower()}",
                f"Cross-validation MSE for Model {model}",
                fmean(scores),
                slips=slips(
                    (ADDS_UP_THE_FOLDS, sum(scores)),
                    (DIVIDES_BY_THE_TRAINING_FOLDS, sum(scores) / (len(scores) - 1)),
                    (REPORTS_THE_BEST_FOLD, min(scores)),
                ),
                calculation=calculation("fold_mean", tuple(scores)),
            )
            for model, scores in (("A", self.a), ("B", self.b))
        )
        better = lower("better", "Which model has the lower cross-validation error?", a, b)
        by_vote = winner(self.wins("A"), self.wins("B"), "higher")
        voted = slips((COUNTS_THE_FOLDS_WON, by_vote if by_vote != self.better else None))
        return a, b, replace(better, slips=voted)

    def working(self) -> str:
        means = [
            f"Model {model}: ({added(scores)}) / {len(scores)} = **{rounded(fmean(scores))}**"
            for model, scores in (("A", self.a), ("B", self.b))
        ]
        verdict = (
            f"Lower is better, so the answer is **{self.better}**. Compare the means rather than "
            f"counting the folds that each model wins ({self.wins('A')} for A and "
            f"{self.wins('B')} for B)."
        )
        return bullets([*means, verdict])


@dataclass(frozen=True)
class CpTable:
    """A classification tree's complexity table. `errors` of the `cases` are wrong at the root."""

    errors: int
    cases: int
    cp: Sequence[float]
    splits: Sequence[int]
    rel_error: Sequence[float]
    xerror: Sequence[float]
    xstd: Sequence[float]

    @property
    def columns(self) -> dict[str, Sequence[float]]:
        headings = ("CP", "nsplit", "rel error", "xerror", "xstd")
        values = (self.cp, self.splits, self.rel_error, self.xerror, self.xstd)
        return dict(zip(headings, values, strict=True))

    @property
    def printed(self) -> str:
        return r_output.fenced(r_output.printcp(self.errors, self.cases, self.columns))

    @property
    def lowest(self) -> int:
        """The place of the row with the lowest xerror."""
        return self.xerror.index(min(self.xerror))

    @property
    def limit(self) -> float:
        return self.xerror[self.lowest] + self.xstd[self.lowest]

    @property
    def simplest(self) -> int:
        """The place of the row that the one-standard-error rule picks."""
        return self._first_within(self.limit)

    def _first_within(self, limit: float) -> int:
        return next(at for at, xerror in enumerate(self.xerror) if xerror <= limit)

    def parts(self) -> tuple[Number, ...]:
        """Parts `splits`, `error_rate`, `limit` and `leaves`."""
        at, root, simplest = self.lowest, self.errors / self.cases, self.splits[self.simplest]
        rows = list(zip(self.splits, self.xerror, self.xstd, strict=True))[1:]
        leaves = tuple((n, self.splits[self._first_within(x + error)] + 1) for n, x, error in rows)
        return (
            Number(
                "splits",
                "Number of splits in the tree with the lowest cross-validation error",
                self.splits[at],
                "count",
                slips=slips((PICKS_BY_TRAINING_ERROR, self.splits[-1])),
            ),
            Number(
                "error_rate",
                "That tree's cross-validation misclassification rate",
                root * self.xerror[at],
                "rate",
                3,
                slips=slips(
                    (LEAVES_THE_ERROR_RELATIVE, self.xerror[at]),
                    (READS_REL_ERROR, root * self.rel_error[at]),
                ),
                follow=Follow("splits", table=tuple((n, root * x) for n, x, _ in rows)),
            ),
            Number(
                "limit",
                "Largest xerror that the one-standard-error rule allows",
                self.limit,
                decimals=3,
                slips=slips(
                    (SUBTRACTS_THE_STANDARD_ERROR, self.xerror[at] - self.xstd[at]),
                    (READS_REL_ERROR, self.rel_error[at] + self.xstd[at]),
                ),
                follow=Follow("splits", table=tuple((n, x + error) for n, x, error in rows)),
                calculation=calculation("one_standard_error", self.xerror[at], self.xstd[at], root),
            ),
            Number(
                "leaves",
                "Number of leaves in the tree that the one-standard-error rule picks",
                simplest + 1,
                "count",
                slips=slips(
                    (GIVES_SPLITS_FOR_LEAVES, simplest),
                    (STOPS_AT_THE_MINIMUM, self.splits[at] + 1 if self.simplest < at else None),
                ),
                follow=Follow("splits", table=leaves),
            ),
        )

    def working(self) -> str:
        at, root, simplest = self.lowest, self.errors / self.cases, self.splits[self.simplest]
        xerror, xstd = r_output.column(self.xerror), r_output.column(self.xstd)
        return bullets(
            [
                f"The lowest `xerror` is {xerror[at]}, in row {at + 1}, where `nsplit` is "
                f"**{self.splits[at]}**.",
                "`xerror` is relative to the root node error, so the misclassification rate is "
                f"{r_output.column([root])[0]} × {xerror[at]} = "
                f"**{rounded(root * self.xerror[at])}**.",
                f"The limit is that row's `xerror` plus its `xstd`: {xerror[at]} + {xstd[at]} = "
                f"**{rounded(self.limit)}**.",
                f"The smallest tree within the limit is in row {self.simplest + 1}, with an "
                f"`xerror` of {xerror[self.simplest]}. Its number of leaves is `nsplit` + 1 = "
                f"{simplest} + 1 = **{simplest + 1}**.",
            ]
        )
