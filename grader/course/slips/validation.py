"""A cross-validation error, and the one-standard-error rule."""

from operator import add, mul

from grader.course.slips.errors import Column, Numbers
from grader.course.slips.steps import (
    ONE,
    FormulaStep,
    Term,
    Variants,
    constant,
    instead,
    root,
    vary,
)


def fold_mean(scores: Numbers) -> Variants:
    folds, k = Column("folds' MSEs", scores), Term("the number of folds", len(scores))
    advice = "The cross-validation MSE is the mean of the folds' MSEs."
    mean = folds.total() / k
    yield from vary(lambda value: value, FormulaStep(advice, mean, {"extra-step": [root(mean)]}))
    worst = Term("the MSE of the worst fold", max(scores))
    yield from instead("wrong-operation", advice, folds.median(), worst)


def one_standard_error(xerror: float, xstd: float, root_error: float) -> Variants:
    lowest, error = Term("the lowest xerror", xerror), Term("xstd", xstd)
    return vary(
        lambda combine, times, scale: combine(lowest, times * error) * scale,
        FormulaStep("Add xstd to the lowest xerror.", add, {"wrong-operation": [mul]}),
        FormulaStep(
            "The rule allows exactly one standard error.",
            ONE,
            {"wrong-multiplier": [constant(2), constant(1.96)]},
        ),
        FormulaStep(
            "Leave the limit on the same scale as xerror.",
            ONE,
            {"extra-step": [Term("the root node error", root_error)]},
        ),
    )
