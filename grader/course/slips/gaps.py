"""A difference between two models, its standard error and its confidence interval."""

from operator import add, mul, sub, truediv

from grader.course.slips.errors import Column, Numbers, summarizing
from grader.course.slips.steps import (
    ONE,
    FormulaStep,
    Term,
    Variants,
    constant,
    instead,
    phrase,
    root,
    square,
    vary,
)

# For 90%, 95% and 99%, the rule of thumb, and the confidence level itself.
MULTIPLIERS = (1.645, 1.96, 2.576, 2, 0.95)


def paired_gap(power: float, a: Numbers, b: Numbers) -> Variants:
    """A − B, in absolute error or, with a power of 2, in squared error."""
    pairs, n = list(zip(a, b, strict=True)), Term("n", len(a))
    absolute = Column("differences in absolute error", [abs(x) - abs(y) for x, y in pairs])
    squared = Column("differences in squared error", [x * x - y * y for x, y in pairs])
    signed = Column("differences in signed error", [x - y for x, y in pairs])
    right, other = (absolute, squared) if power == 1 else (squared, absolute)
    size = "absolute" if power == 1 else "squared"
    advice = f"For each case, subtract B's {size} error from A's, and keep the sign of the result."
    wrong = {
        "wrong-quantity": [other, signed],
        "steps-out-of-order": [signed.absolute()],
        "wrong-sign": [Column(f"sizes of the {right.name}", right.absolute().values)],
    }
    yield from vary(
        lambda column, summed: truediv(*summed(column)),
        FormulaStep(advice, right, wrong),
        summarizing("The mean difference", "mean", len(a)),
    )
    rmse_a, rmse_b = (
        Term(f"{model}'s RMSE", root(Column("", errors).squared().total() / n).value)
        for model, errors in (("A", a), ("B", b))
    )
    yield from instead("wrong-quantity", advice, rmse_a - rmse_b)


def standard_error(deviation: float, cases: float) -> Variants:
    n, spread = Term("n", cases), Term("standard deviation", deviation)
    advice = "The standard error is the standard deviation divided by √n."
    return vary(
        lambda top, bottom, form: form(top, bottom),
        FormulaStep(advice, spread, {"wrong-numerator": [Term("variance", deviation**2)]}),
        FormulaStep(
            advice,
            root(n),
            {"wrong-denominator": [n, n - ONE, root(n - ONE), root(constant(2) * n)]},
        ),
        FormulaStep(
            advice,
            truediv,
            {
                "wrong-operation": [mul],
                "extra-step": [lambda t, b: constant(1.96) * t / b, lambda t, b: root(t) / b],
            },
        ),
    )


def interval_end(
    gap: float, error: float, multiplier: float, sign: float, cases: float
) -> Variants:
    """`cases` is 0 where the question gives only the standard error."""
    center, spread = Term("difference", gap), Term("standard error", error)
    deviations = [Term("standard deviation", error * cases**0.5)] if cases else []
    deviations += [spread / root(Term("n", cases))] if cases else []
    multipliers = [m for m in (*MULTIPLIERS, multiplier / 2, multiplier * 2) if m != multiplier]
    right, other = (sub, add) if sign < 0 else (add, sub)
    end = (
        "The lower end subtracts the margin from"
        if sign < 0
        else "The upper end adds the margin to"
    )
    return vary(
        lambda times, of, side: side(center, times * of),
        FormulaStep(
            f"This confidence interval uses a multiplier of {multiplier:g}.",
            constant(multiplier),
            rare={"wrong-multiplier": [*map(constant, multipliers)]},
        ),
        FormulaStep(
            "The margin is a multiple of the standard error.",
            spread,
            {"wrong-quantity": [*deviations, square(phrase("standard error", error))]},
        ),
        FormulaStep(
            f"{end} the difference.",
            right,
            {
                "wrong-sign": [other],
                "step-left-out": [
                    lambda _, margin: margin,
                    lambda _, margin: Term("−1", -1) * margin,
                ],
            },
        ),
    )
