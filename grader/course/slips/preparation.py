"""Filling in a missing value, and scaling one."""

from operator import truediv

from grader.course.slips.errors import Column, Numbers, summarizing
from grader.course.slips.steps import FormulaStep, Term, Variants, vary


def fill(training: Numbers) -> Variants:
    known = Column("known training values", training)
    return vary(
        lambda summed: truediv(*summed(known)), summarizing("A mean", "mean", len(training))
    )


def scaled(value: float, low: float, high: float) -> Variants:
    x, least, most = Term("value", value), Term("minimum", low), Term("maximum", high)
    return vary(
        truediv,
        FormulaStep(
            "Subtract the minimum from the value.", x - least, {"wrong-numerator": [x, most - x]}
        ),
        FormulaStep(
            "Divide by the range.", most - least, {"wrong-denominator": [most, least, most + least]}
        ),
    )
