"""Units, net revenue, ROI and the break-even probability."""

from operator import mul, truediv

from grader.course.slips.steps import (
    NOTHING,
    ONE,
    FormulaStep,
    Term,
    Variants,
    constant,
    phrase,
    root,
    vary,
)

MULTIPLES = (10, 100, 1000, 10_000, 100_000, 1_000_000)


def dollars(rmse: float, unit: float) -> Variants:
    """An RMSE in plain dollars, where one unit of the data is `unit` dollars."""
    right = Term("RMSE", rmse)
    advice = "Multiply by the number of dollars in one unit of the data."
    return vary(
        lambda figure, multiple, form: form(figure, multiple),
        FormulaStep(
            "Convert the RMSE itself.",
            right,
            {"wrong-quantity": [Term("MSE", rmse**2), root(right)]},
        ),
        FormulaStep(
            advice,
            constant(unit),
            {"wrong-multiplier": [constant(m) for m in MULTIPLES if m != unit]},
        ),
        FormulaStep(advice, mul, {"wrong-operation": [truediv]}),
    )


def net(selected: float, found: float, cost: float, value: float, fixed: float) -> Variants:
    chosen, paying = Term("cases selected", selected), Term("positives selected", found)
    rest, each, setup = (
        Term("negatives selected", selected - found),
        constant(cost),
        constant(fixed),
    )
    return vary(
        lambda earning, spent, overhead: overhead(constant(value) * earning - spent),
        FormulaStep(
            "Only the positives that are selected bring in revenue.",
            paying,
            {"wrong-quantity": [chosen, rest]},
        ),
        FormulaStep(
            "Every case that is selected has a cost, whether or not it is positive.",
            each * chosen,
            {"wrong-quantity": [each * paying, each * rest], "step-left-out": [NOTHING, each]},
        ),
        FormulaStep(
            "Subtract the fixed cost once.",
            lambda margin: margin - setup if fixed else margin,
            {
                "step-left-out": [lambda margin: margin],
                "wrong-sign": [lambda margin: margin + setup],
            }
            if fixed
            else {},
        ),
    )


def roi(revenue: float, variable: float, fixed: float) -> Variants:
    income, spent = Term("revenue", revenue), Term("amount spent", variable + fixed)
    gained = Term("net revenue", revenue - variable - fixed)
    parts = [phrase("the cost of the selected cases", variable), Term("fixed cost", fixed)]
    parts = parts if fixed else []
    return vary(
        truediv,
        FormulaStep(
            "ROI has the net revenue, after all costs, in its numerator.",
            gained,
            {"wrong-numerator": [income, spent, *(income - part for part in parts)]},
        ),
        FormulaStep(
            "ROI divides by the total amount spent.",
            spent,
            {"wrong-denominator": [income, gained, *parts], "step-left-out": [ONE]},
        ),
    )


def break_even(false_alarm: float, miss: float) -> Variants:
    alarm, missed = constant(false_alarm), constant(miss)
    apart = missed - alarm if miss > false_alarm else alarm - missed
    return vary(
        truediv,
        FormulaStep(
            "The numerator is the cost of a false alarm.",
            alarm,
            {"wrong-numerator": [missed, apart]},
        ),
        FormulaStep(
            "The denominator is the sum of the two amounts.",
            alarm + missed,
            {"wrong-denominator": [alarm, missed, apart]},
        ),
    )
