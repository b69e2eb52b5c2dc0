"""Rates and costs, with any cell or margin of the confusion matrix in any place."""

from operator import add, mul, truediv
from typing import cast

from grader.course.slips.steps import (
    NOTHING,
    ONE,
    SYMBOL,
    FormulaStep,
    Term,
    Variants,
    constant,
    instead,
    root,
    vary,
)

# For each rate: its name, its numerator and its denominator.
RATES = {
    "accuracy": ("Accuracy", "correct predictions", "all"),
    "error_rate": ("The error rate", "incorrect predictions", "all"),
    "sensitivity": ("Sensitivity", "true positives", "actual positives"),
    "specificity": ("Specificity", "true negatives", "actual negatives"),
    "precision": ("Precision", "true positives", "predicted positives"),
    "npv": ("The negative predictive value", "true negatives", "predicted negatives"),
    "false_positive_rate": ("The false positive rate", "false positives", "actual negatives"),
    "prevalence": ("Prevalence", "actual positives", "all"),
    "baseline": ("The accuracy of flagging nothing", "actual negatives", "all"),
}


def _groups(*counts: float) -> dict[str, Term]:
    """The cells, margins, diagonals and total, from TP, FN, FP and TN."""
    tp, fn, fp, tn = map(Term, ("TP", "FN", "FP", "TN"), counts)
    return {
        "true positives": tp,
        "false negatives": fn,
        "false positives": fp,
        "true negatives": tn,
        "actual positives": tp + fn,
        "actual negatives": tn + fp,
        "predicted positives": tp + fp,
        "predicted negatives": tn + fn,
        "correct predictions": tp + tn,
        "incorrect predictions": fp + fn,
        "all": Term("n", sum(counts)),
    }


def _other_groups(groups: dict[str, Term], right: str) -> list[Term]:
    return [term for name, term in groups.items() if name != right]


def rate(name: str, *counts: float) -> Variants:
    (title, top, bottom), groups = RATES[name], _groups(*counts)
    whole = "the total number of cases" if bottom == "all" else f"the {bottom}"
    fractions = vary(
        truediv,
        FormulaStep(
            f"The numerator should be the {top}.",
            groups[top],
            {"wrong-numerator": _other_groups(groups, top)},
        ),
        FormulaStep(
            f"{title} divides by {whole}.",
            groups[bottom],
            {"wrong-denominator": _other_groups(groups, bottom)},
            {"step-left-out": [ONE]},
        ),
    )
    for each in fractions:
        ways = [cast(Term, change.way) for change in each.changes]
        # With both halves wrong, a sum over something that does not contain it is far-fetched.
        if len(ways) < 2 or ways == [groups[bottom], groups[top]] or _is_natural(*ways):
            yield each
    if name == "accuracy":
        yield from instead(
            "one-kind-of-error",
            "False positives and false negatives are both errors, and accuracy leaves out both.",
            *(ONE - groups[f"false {kind}s"] / groups["all"] for kind in ("positive", "negative")),
        )
        sensitivity, specificity, prevalence = (
            _named(each, groups) for each in ("sensitivity", "specificity", "prevalence")
        )
        yield from instead(
            "wrong-weights",
            "Accuracy weights the rate for each class by that class's own share of the cases.",
            sensitivity * (ONE - prevalence) + specificity * prevalence,
            sensitivity * specificity,
            sensitivity + specificity,
        )


def _is_natural(top: Term, bottom: Term) -> bool:
    return top is not bottom and (top.binding == SYMBOL and top.form != "n" or bottom.form == "n")


def _named(name: str, groups: dict[str, Term]) -> Term:
    _, top, bottom = RATES[name]
    return Term(name, (groups[top] / groups[bottom]).value)


def f1(*counts: float) -> Variants:
    groups, two = _groups(*counts), constant(2)
    tp, errors = groups["true positives"], groups["incorrect predictions"]
    precision, sensitivity, *other_rates = (
        _named(each, groups) for each in ("precision", "sensitivity", "specificity", "accuracy")
    )
    which = "F1 combines precision and sensitivity."
    yield from vary(
        lambda x, y, mean: mean(x, y),
        FormulaStep(which, precision, rare={"wrong-quantity": other_rates}),
        FormulaStep(which, sensitivity, rare={"wrong-quantity": other_rates}),
        FormulaStep(
            "A harmonic mean is twice the product of the two rates, divided by their sum.",
            lambda x, y: two * x * y / (x + y),
            {
                "step-left-out": [mul, add, lambda x, y: two * x * y],
                "wrong-operation": [lambda x, y: root(x * y), lambda x, y: (x + y) / (two * x * y)],
            },
        ),
    )
    yield from instead(
        "wrong-multiplier",
        "F1 counts the true positives twice, in both the numerator and the denominator.",
        tp / (tp + errors),
        two * tp / (tp + errors),
    )


def cost(flag: float, false_alarm: float, miss: float, *counts: float) -> Variants:
    groups = _groups(*counts)
    charges = {"predicted positives": flag, "false positives": false_alarm, "false negatives": miss}
    steps = [
        FormulaStep(
            f"The cost of {constant(price)} applies to each of the {group}.",
            constant(price) * groups[group],
            {
                "wrong-quantity": [
                    constant(price) * other for other in _other_groups(groups, group)
                ],
                "step-left-out": [NOTHING],
            },
        )
        for group, price in charges.items()
        if price
    ]
    yield from vary(lambda *terms: sum(terms, NOTHING), *steps)
    total = sum((step.right for step in steps), NOTHING)
    yield from instead("extra-step", "The question asks for the total.", total / groups["all"])
