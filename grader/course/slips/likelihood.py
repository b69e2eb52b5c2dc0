"""AIC and BIC, log loss, and the Pearson statistic."""

import math
from operator import add, sub, truediv

from grader.course.slips.errors import Column, Numbers, summarizing
from grader.course.slips.steps import ONE, FormulaStep, Term, Variants, constant, phrase, vary


def criterion(name: str, loglikelihood: float, parameters: float, cases: float) -> Variants:
    fit, p, n = Term("loglikelihood", loglikelihood), Term("p", parameters), Term("n", cases)
    two, log_n = constant(2), Term("ln(n)", math.log(cases))
    charge, other = (two, log_n) if name == "AIC" else (log_n, two)
    return vary(
        lambda times, combine, each, count: combine(times * fit, each * count),
        FormulaStep(
            f"{name} starts from −2 times the loglikelihood.",
            Term("−2", -2),
            {"wrong-sign": [two], "wrong-multiplier": [Term("−1", -1)]},
        ),
        FormulaStep("The penalty is added.", add, {"wrong-operation": [sub]}),
        FormulaStep(
            f"{name} charges {charge} for each parameter.",
            charge,
            {"wrong-multiplier": [other, ONE]},
            {"wrong-multiplier": [n, two * log_n]},
        ),
        FormulaStep(
            "Use the number of parameters as it is given. It already counts the intercept.",
            p,
            {"wrong-quantity": [p - ONE, p + ONE]},
        ),
    )


def log_loss(actual: Numbers, predicted: Numbers) -> Variants:
    happened = [p if y else 1 - p for y, p in zip(actual, predicted, strict=True)]
    losses = Column("losses", [-math.log(p) for p in happened])
    wrong = {
        "wrong-quantity": [
            Column("losses for what did not happen", [-math.log(1 - p) for p in happened])
        ],
        "step-left-out": [Column("probabilities given to what happened", happened)],
        "wrong-operation": [Column("losses in base-2 logs", [-math.log2(p) for p in happened])],
    }
    advice = "Each case's loss is −ln of the probability given to what happened."
    return vary(
        lambda column, summed: truediv(*summed(column)),
        FormulaStep(advice, losses, wrong),
        summarizing("Mean log loss", "mean", len(actual)),
    )


def pearson(actual: Numbers, expected: Numbers) -> Variants:
    errors = [y - mu for y, mu in zip(actual, expected, strict=True)]

    def total(top: Column, bottom: Column) -> Term:
        value = sum(a / b for a, b in zip(top.values, bottom.values, strict=True))
        return phrase(f"the sum of {top.name} / {bottom.name}", value)

    unsquared = [Column("(y − μ)", errors), Column("|y − μ|", [abs(e) for e in errors])]
    divisors = [Column("μ²", [m * m for m in expected]), Column("√μ", [m**0.5 for m in expected])]
    return vary(
        total,
        FormulaStep(
            "Square each difference between the actual count, y, and the expected count, μ.",
            Column("(y − μ)²", [e * e for e in errors]),
            {"step-left-out": unsquared},
        ),
        FormulaStep(
            "Divide each one by the expected count, μ.",
            Column("μ", expected),
            {"wrong-denominator": divisors},
        ),
    )
