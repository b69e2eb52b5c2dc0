"""AUC, gain, lift and rank correlation."""

from collections.abc import Sequence
from operator import mul, sub, truediv

from grader.course.slips.steps import (
    NOTHING,
    ONE,
    FormulaStep,
    Term,
    Variants,
    constant,
    instead,
    phrase,
    square,
    vary,
)


def auc(wins: float, ties: float, positives: float, negatives: float) -> Variants:
    n, pairs = Term("n", positives + negatives), Term("pairs", positives * negatives)
    won, tied = Term("pairs won", wins), Term("pairs tied", ties)
    half, two = "A tied pair counts as half a win, and stays in the denominator.", constant(2)
    credits = [NOTHING, tied] if ties else []
    yield from vary(
        lambda top, credit, bottom: (top + credit) / bottom,
        FormulaStep(
            "AUC counts the pairs in which the positive case has the higher score.",
            won,
            {"wrong-numerator": [Term("pairs lost", pairs.value - wins - ties)]},
        ),
        FormulaStep(half, tied / two if ties else NOTHING, {"ties-miscounted": credits}),
        FormulaStep(
            "AUC divides by the number of pairs with one positive case and one negative case.",
            pairs,
            {
                "wrong-denominator": [
                    n,
                    square(n),
                    n * (n - ONE),
                    n * (n - ONE) / two,
                    two * pairs,
                ],
                "step-left-out": [ONE],
            },
        ),
    )
    if ties:
        dropped = pairs - tied
        terms = won / dropped, (won + tied / two) / dropped, (won - tied / two) / pairs
        yield from instead("ties-miscounted", half, *terms)


def _other_depths(depth: float, bands: Sequence[float]) -> list[int]:
    """In bands: the first alone, one too few, and one too many."""
    taken = round(depth * len(bands))
    return [
        count
        for count in range(1, len(bands))
        if count != taken and (count == 1 or abs(count - taken) == 1)
    ]


def _captured(depth: float, total: float, found: float, bands: Sequence[float]) -> FormulaStep:
    """What the top of the list holds. `bands` is empty where the question shows none."""

    def top(share: float, amount: float) -> Term:
        return phrase(f"the total in the top {100 * share:.3g}%", amount)

    return FormulaStep(
        f"Count everything in the top {100 * depth:.3g}% of the list, and nothing below it.",
        top(depth, found),
        {
            "wrong-depth": [
                top(count / len(bands), sum(bands[:count])) for count in _other_depths(depth, bands)
            ],
            "wrong-numerator": [phrase("the total in the rest of the list", total - found)],
        },
    )


def gain(
    cases: float, total: float, selected: float, found: float, bands: Sequence[float]
) -> Variants:
    wrong_divisors = [
        phrase("the number of cases", cases),
        phrase("the number of cases selected", selected),
        phrase("the total in the rest of the list", total - found),
    ]
    return vary(
        truediv,
        _captured(selected / cases, total, found, bands),
        FormulaStep(
            "Gain divides by the total in the whole list.",
            phrase("the total in the whole list", total),
            rare={"wrong-denominator": wrong_divisors, "step-left-out": [ONE]},
        ),
    )


def lift(
    cases: float, total: float, selected: float, found: float, bands: Sequence[float]
) -> Variants:
    depth, share = Term("depth", selected / cases), Term("gain", found / total)
    average = phrase("the average per case in the whole list", total / cases)
    rest = (constant(total - found) / constant(cases - selected)).value
    captured = _captured(depth.value, total, found, bands)
    whole = phrase("the total in the whole list", total)
    advice = "Lift is the gain divided by the depth, with both as proportions."
    yield from vary(lambda top: top / whole / depth, captured)
    yield from instead(
        "wrong-baseline",
        "Lift compares the top of the list with the whole list, which includes the top.",
        phrase("the average per case in the top", found / selected)
        / phrase("the average per case in the rest", rest),
    )
    yield from instead("wrong-denominator", advice, share / (ONE - depth), share / average)
    yield from instead("wrong-operation", advice, *(form(share, depth) for form in (sub, mul)))
    hundred = constant(100)
    yield from instead(
        "wrong-multiplier", advice, hundred * share / depth, share / (hundred * depth)
    )
    for count in _other_depths(depth.value, bands):
        other = count / len(bands)
        there = phrase(f"the lift at {100 * other:.3g}% depth", sum(bands[:count]) / total / other)
        yield from instead("wrong-depth", captured.advice, there)


def rank_correlation(squares: float, sizes: float, models: float) -> Variants:
    """`squares` is the sum of d², and `sizes` the sum of |d|."""
    n, total = Term("n", models), phrase("the sum of d²", squares)
    wrong_divisors = [
        square(n) - ONE,
        n * (n - ONE),
        n * square(n),
        n * square(n - ONE),
        n * (square(n) + ONE),
    ]
    return vary(
        lambda six, summed, bottom, form: form(six * summed, bottom),
        FormulaStep("Multiply the sum of d² by 6.", constant(6), {"wrong-multiplier": [ONE]}),
        FormulaStep(
            "Square each d before you add.",
            total,
            {"step-left-out": [phrase("the sum of |d|", sizes)], "extra-step": [square(total)]},
        ),
        FormulaStep(
            "Divide by n × (n² − 1).",
            n * (square(n) - ONE),
            rare={"wrong-denominator": wrong_divisors},
        ),
        FormulaStep(
            "Subtract the whole fraction from 1 as the last step.",
            lambda top, bottom: ONE - top / bottom,
            {"step-left-out": [truediv], "steps-out-of-order": [lambda t, b: (ONE - t) / b]},
        ),
    )
