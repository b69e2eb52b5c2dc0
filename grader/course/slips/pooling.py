"""The MSE and RMSE of several groups together, with other weights."""

from grader.course.slips.errors import MEASURES, Column, Numbers, about, finishing
from grader.course.slips.steps import ONE, FormulaStep, Term, Variants, instead, phrase, vary

WEIGHTS = "Weight each group by its own number of cases."


def pooled(name: str, sizes: Numbers, rmses: Numbers) -> Variants:
    title, _, _, finish = MEASURES[name]
    n, groups = Term("n", sum(sizes)), phrase("the number of groups", len(sizes))
    by_size, last = Column("group size", sizes), finishing(title, finish)

    def weighted(weights: Column, power: int, divisor: Term) -> tuple[Term, Term]:
        total = sum(w * rmse**power for w, rmse in zip(weights.values, rmses, strict=True))
        if weights is not by_size:
            divisor = phrase("the sum of those weights", sum(weights.values))
        return phrase(f"the sum of {weights.name} × RMSE{'²' * (power - 1)}", total), divisor

    wrong_weights = [
        Column("group size²", [size * size for size in sizes]),
        Column("√(group size)", [size**0.5 for size in sizes]),
        Column("(group size − 1)", about(sizes, 1)),
        Column("cases in the other groups", [sum(sizes) - size for size in sizes]),
    ]
    yield from vary(
        lambda weights, power, divisor, finished: finished(*weighted(weights, power, divisor)),
        FormulaStep(WEIGHTS, by_size, rare={"wrong-weights": wrong_weights}),
        FormulaStep("Square each group's RMSE before you combine them.", 2, {"step-left-out": [1]}),
        FormulaStep(
            "Divide by the total number of cases.",
            n,
            {"wrong-denominator": [groups], "step-left-out": [ONE]},
            {"wrong-denominator": [n - ONE]},
        ),
        last,
    )
    squares = phrase("the sum of the squared RMSEs", sum(rmse**2 for rmse in rmses))
    yield from instead("wrong-weights", WEIGHTS, last.right(squares, ONE), last.right(squares, n))
