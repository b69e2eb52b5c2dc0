"""Measures in money: net revenue, return on investment, and the threshold that serves a goal.

Every selected case costs `cost`, and every selected positive brings in `value`. Each is one
amount for all cases, or an amount for each case.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from grader.metrics.inputs import Floats, check_depth, numbers, ratio, same_length, scored_events
from grader.metrics.ranking import running_totals


class RevenueCurve(NamedTuple):
    """Running totals at each distinct score, from selecting nobody to selecting everybody."""

    depth: Floats
    net_revenue: Floats
    spent: Floats
    threshold: Floats


def revenue_curve(
    actual: ArrayLike,
    scores: ArrayLike,
    *,
    cost: ArrayLike,
    value: ArrayLike,
    positive: object = None,
) -> RevenueCurve:
    """Cumulative net revenue, working down from the highest score."""
    is_event, values = scored_events(actual, scores, positive)
    costs = _per_case(cost, "cost", values)
    returns = _per_case(value, "value", values) * is_event
    thresholds, selected, spent, returned = running_totals(values, costs, returns)
    return RevenueCurve(selected / len(values), returned - spent, spent, thresholds)


def net_revenue(
    actual: ArrayLike,
    scores: ArrayLike,
    depth: float,
    *,
    cost: ArrayLike,
    value: ArrayLike,
    positive: object = None,
) -> float:
    """Returns less costs, from selecting the top `depth` of cases."""
    check_depth(depth)
    curve = revenue_curve(actual, scores, cost=cost, value=value, positive=positive)
    return float(np.interp(depth, curve.depth, curve.net_revenue))


def roi(
    actual: ArrayLike,
    scores: ArrayLike,
    depth: float,
    *,
    cost: ArrayLike,
    value: ArrayLike,
    positive: object = None,
) -> float | None:
    """Net revenue for each unit spent: 0 is breaking even. None if nothing is spent."""
    check_depth(depth)
    curve = revenue_curve(actual, scores, cost=cost, value=value, positive=positive)
    net = float(np.interp(depth, curve.depth, curve.net_revenue))
    return ratio(net, float(np.interp(depth, curve.depth, curve.spent)))


def best_threshold(
    actual: ArrayLike,
    scores: ArrayLike,
    *,
    tp_cost: float = 0,
    fn_cost: float = 0,
    fp_cost: float = 0,
    tn_cost: float = 0,
    max_false_positive_rate: float | None = None,
    positive: object = None,
) -> float:
    """The threshold with the lowest total cost, among those within the cap on false alarms.

    A gain is a negative cost. Given a cap alone, it finds as many positives as the cap allows.
    Of equally good thresholds it gives the highest; infinity means that flagging nobody is best.
    """
    costs = numbers([tp_cost, fn_cost, fp_cost, tn_cost], "the list of costs")
    if not costs.any():
        if max_false_positive_rate is None:
            raise ValueError("give the costs, or max_false_positive_rate, or both")
        fn_cost = 1
    cap = 1 if max_false_positive_rate is None else max_false_positive_rate
    if not 0 <= cap <= 1:
        raise ValueError(f"max_false_positive_rate must be from 0 to 1, not {cap:g}")
    is_event, values = scored_events(actual, scores, positive)
    thresholds, selected, tp = running_totals(values, is_event)
    fp = selected - tp
    total = tp_cost * tp + fn_cost * (tp[-1] - tp) + fp_cost * fp + tn_cost * (fp[-1] - fp)
    total = total[fp / max(fp[-1], 1) <= cap]
    # Costs such as 0.1 are inexact in binary, which must not decide between equal totals.
    cheapest = total <= total.min() + 1e-12 * np.abs(total).max()
    return float(thresholds[np.argmax(cheapest)])


def _per_case(amount: ArrayLike, name: str, scores: Floats) -> Floats:
    amounts = numbers(np.full(len(scores), amount) if np.ndim(amount) == 0 else amount, name)
    same_length(**{name: amounts, "scores": scores})
    return amounts
