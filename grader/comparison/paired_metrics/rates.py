"""Accuracy, sensitivity, specificity, precision and the F1 score."""

import math
from functools import partial

import numpy as np

from grader.comparison import baseline
from grader.comparison.difference import (
    ALPHA,
    MIN_CASES,
    Difference,
    from_influence,
    number_groups,
    too_few,
)
from grader.comparison.metric import PairedMetric, PairedSample
from grader.files.errors import UserError
from grader.metrics.classes import count_flags
from grader.metrics.inputs import Flags, Floats

EXACT_BELOW = 25
MIN_DISAGREEMENTS = 10
MIN_PER_CELL = 10


def rate_difference(sample: PairedSample, among: tuple[int, ...]) -> Difference:
    """Compare the shares that two models get right, among the cases with these outcomes."""
    counted = np.isin(sample.actual, among)
    if not counted.any():
        raise UserError("the rate is undefined unless both classes occur")
    right_a, right_b = ((flagged == sample.actual)[counted] for flagged in (sample.a, sample.b))
    n = len(right_a)
    only_a = int(np.count_nonzero(right_a & ~right_b))
    only_b = int(np.count_nonzero(right_b & ~right_a))
    a, b = float(right_a.mean()), float(right_b.mean())
    caution = too_few(n, MIN_CASES, "cases in the denominator")
    if sample.groups is not None:
        groups = number_groups(sample.groups[counted])
        caution = caution or too_few(
            only_a + only_b, MIN_DISAGREEMENTS, "cases on which the models disagree"
        )
        influence = (right_a.astype(float) - right_b) / n
        return from_influence(a, b, influence, groups, "McNemar's comparison", caution)
    p_value, test = mcnemar(only_a, only_b)
    return Difference(
        a=a,
        b=b,
        difference=(only_a - only_b) / n,
        standard_error=math.sqrt(only_a + only_b - (only_a - only_b) ** 2 / n) / n,
        interval=(_tango_lower(only_a, only_b, n), -_tango_lower(only_b, only_a, n)),
        p_value=p_value,
        method=f"{test}, with Tango's score interval",
        caution=caution,
    )


def mcnemar(only_a: int, only_b: int) -> tuple[float, str]:
    """The p-value, and the test's name, from the cases that just one model gets right."""
    from scipy import special

    disagreements = only_a + only_b
    if disagreements < EXACT_BELOW:
        tail = sum(math.comb(disagreements, k) for k in range(min(only_a, only_b) + 1))
        return min(1.0, 2 * tail / 2**disagreements), "McNemar's exact test"
    chi_squared = (only_a - only_b) ** 2 / disagreements
    return float(special.chdtrc(1, chi_squared)), "McNemar's test (no continuity correction)"


def precision_difference(sample: PairedSample) -> Difference:
    """Compare precisions. Each model flags cases of its own, so McNemar's test does not apply."""
    is_event, a, b, groups = sample.actual == 1, sample.a, sample.b, sample.groups
    for name, flagged in zip(sample.names, (a, b), strict=True):
        if not flagged.any():
            raise UserError(f"precision is undefined (0/0), because {name!r} flags no cases")
    (precision_a, influence_a), (precision_b, influence_b) = (
        _precision(is_event, flagged) for flagged in (a, b)
    )
    fewest = min(np.count_nonzero(f & cell) for f in (a, b) for cell in (is_event, ~is_event))
    caution = too_few(int(fewest), MIN_PER_CELL, "true positives or false positives from one model")
    influence = influence_a - influence_b
    return from_influence(precision_a, precision_b, influence, groups, "the delta method", caution)


def _precision(is_event: Flags, flagged: Flags) -> tuple[float, Floats]:
    precision = float(is_event[flagged].mean())
    return precision, flagged * (is_event - precision) / np.count_nonzero(flagged)


def f1_difference(sample: PairedSample) -> Difference:
    """F1 is a ratio of two sums over the cases: 2 TP / (actual positives + flagged cases)."""
    actual = sample.actual
    if not actual.any():
        raise UserError("the F1 score cannot be compared unless some cases are positive")
    (f1_a, moves_a), (f1_b, moves_b) = _f1(actual, sample.a), _f1(actual, sample.b)
    counts = (count_flags(actual == 1, flagged) for flagged in (sample.a, sample.b))
    fewest = min(min(count.tp, count.fp + count.fn) for count in counts)
    caution = too_few(fewest, MIN_PER_CELL, "true positives or errors from one model")
    return from_influence(f1_a, f1_b, moves_a - moves_b, sample.groups, "the delta method", caution)


def _f1(actual: Floats, flagged: Flags) -> tuple[float, Floats]:
    top, bottom = 2 * actual * flagged, actual + flagged
    f1 = float(top.sum() / bottom.sum())
    return f1, (top - f1 * bottom) / bottom.sum()


def _tango_lower(only_a: int, only_b: int, n: int) -> float:
    """The lowest difference that the score test would not reject (Tango, 1998), by bisection."""
    from scipy import special

    z = float(special.ndtri(1 - ALPHA / 2))
    low, high = -1.0, (only_a - only_b) / n
    for _ in range(60):
        gap = (low + high) / 2
        # At this difference, the most likely probability that only B is right solves a quadratic.
        linear = (2 * n - only_a + only_b) * gap - only_a - only_b
        root = math.sqrt(max(0, linear**2 + 8 * n * only_b * gap * (1 - gap)))
        chance_b = (root - linear) / (4 * n)
        variance = max(0, n * (2 * chance_b + gap * (1 - gap)))
        if only_a - only_b - n * gap > z * math.sqrt(variance):
            low = gap
        else:
            high = gap
    return high


_rate = partial(PairedMetric, judges="classes", higher_is_better=True)

ACCURACY = _rate(
    id="accuracy",
    name="accuracy",
    meaning="the proportion of cases classified correctly",
    figure=lambda actual, flagged: count_flags(actual == 1, flagged).accuracy,
    paired=partial(rate_difference, among=(0, 1)),
    baseline=baseline.predict_majority,
    other_metrics_row=2,
)
SENSITIVITY = _rate(
    id="sensitivity",
    name="sensitivity",
    meaning="the proportion of actual positives that are flagged",
    figure=lambda actual, flagged: count_flags(actual == 1, flagged).sensitivity,
    paired=partial(rate_difference, among=(1,)),
    baseline=baseline.flag_nobody,
    baseline_note="Flagging everybody would score 1, so check specificity as well.",
    other_metrics_row=3,
)
SPECIFICITY = _rate(
    id="specificity",
    name="specificity",
    meaning="the proportion of actual negatives that are not flagged",
    figure=lambda actual, flagged: count_flags(actual == 1, flagged).specificity,
    paired=partial(rate_difference, among=(0,)),
    baseline=baseline.flag_nobody,
    baseline_note="No model can score higher than 1, so check sensitivity as well.",
    other_metrics_row=4,
)
PRECISION = _rate(
    id="precision",
    name="precision",
    meaning="the proportion of flagged cases that are positive",
    figure=lambda actual, flagged: count_flags(actual == 1, flagged).precision,
    paired=precision_difference,
    baseline=baseline.flag_everybody,
    other_metrics_row=5,
)
F1 = _rate(
    id="f1",
    name="F1 score",
    meaning="the harmonic mean of precision and sensitivity",
    figure=lambda actual, flagged: count_flags(actual == 1, flagged).f1,
    paired=f1_difference,
    baseline=baseline.flag_everybody,
)
