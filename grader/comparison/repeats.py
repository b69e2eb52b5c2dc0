"""Cases that appear more than once, as when repeats of a cross-validation are stacked.

Equal values prove nothing by themselves: most cases share the outcome of a rare event, and a tree
gives many cases one prediction. So each check asks for a pattern that ties would not produce.
"""

import re
from typing import Any

import numpy as np
from numpy.typing import NDArray

from grader.comparison.cases import Cases
from grader.metrics.inputs import Floats

MIN_IDS = 10
MIN_UNNAMED_IDS = 30
MIN_REPEATED_SHARE = 0.05  # fewer repeated rows hardly narrow the confidence interval
MIN_AGREEMENT = 0.98
MAX_COINCIDENCE = 1e-6
MIN_TURNS = 5

_WHO = "row|case|record|obs|policy|member|person|customer|client|patient|subject|account|user"
_ID_NAME = re.compile(
    rf"\bid\b|\b(key|index|no|nbr|num|number|({_WHO})(id|no|num|number|index|name)?|claimid)$"
)
_EFFECT = (
    "Counting a case more than once makes the confidence interval too narrow and the p-value too "
    "small."
)


def named_like_id(name: str) -> bool:
    """Whether a heading is like policy_id, IDpol, rowIndex or Member."""
    words = re.findall(r"ID|[A-Z]?[a-z]+|[A-Z]+", name)
    return bool(_ID_NAME.search(" ".join(words).lower()))


def repeated_cases(cases: Cases) -> str | None:
    """A warning, if cases are repeated in a way that the chosen group does not allow for."""
    n = len(cases.actual)
    for name, ids in cases.possible_ids.items():
        if count := _repeated_ids(cases, ids, named_like_id(name)):
            option = f'"{name}"' if re.search(r"[^\w.-]", name) else name
            fix = f"Use --group {option} (in Python, group={name!r})."
            if not name:
                name, fix = "the unnamed column", "Give that column a name, and use it as --group."
            return (
                f"Cases are repeated: the {n:,} rows hold only {count:,} values of {name}, "
                f"which recur with the same outcome. {_EFFECT} {fix}"
            )
    if cases.groups is None and (copies := _copies(cases)) > 1:
        fix = "Name a column of case IDs with --group (in Python, group=), adding one if needed."
        return f"Cases are repeated: each seems to appear {copies:,} times. {_EFFECT} {fix}"
    return None


def _repeated_ids(cases: Cases, ids: NDArray[Any], named: bool) -> int | None:
    """The number of distinct IDs, if they recur with one outcome too regularly for chance."""
    actual, n = cases.actual, len(ids)
    counts = np.unique(ids, return_counts=True)[1]
    if n - len(counts) < MIN_REPEATED_SHARE * n or counts.max() > n / MIN_IDS:
        return None
    # A column from which the outcome was derived agrees with it too, but its ties vary in size.
    even = np.mean(counts == np.median(counts)) >= 0.9 and np.median(counts) > 1
    if not (named or (even and len(counts) >= MIN_UNNAMED_IDS)):
        return None
    _, firsts, codes = np.unique(ids, return_index=True, return_inverse=True)
    first = firsts[codes]
    if cases.groups is not None and np.array_equal(cases.groups, cases.groups[first]):
        return None
    _, outcome, frequency = np.unique(actual, return_inverse=True, return_counts=True)
    # Two rows with the most common outcome would agree anyway, and are no evidence.
    unusual = outcome != frequency.argmax()
    telling = (first != np.arange(n)) & (unusual | unusual[first])
    agreeing = telling & (actual == actual[first])
    log_coincidence = np.log(frequency[outcome[agreeing]] / n).sum()
    agree = agreeing.sum() >= MIN_AGREEMENT * telling.sum()
    return len(counts) if agree and log_coincidence < np.log(MAX_COINCIDENCE) else None


def _stacked(actual: Floats) -> int:
    """How many times one irregular run of outcomes is repeated, from the first row to the last."""
    n = len(actual)
    for length in np.flatnonzero(n % np.arange(1, n // 2 + 1) == 0) + 1:
        if np.array_equal(actual[length:], actual[:-length]):
            steps = np.diff(actual[:length])  # folds sorted by outcome repeat too, but hardly turn
            return n // int(length) if min(np.sum(steps > 0), np.sum(steps < 0)) >= MIN_TURNS else 1
    return 1


def _copies(cases: Cases) -> int:
    """How many times every case seems to appear, going by its outcome or by its whole row."""
    rows = cases.actual + np.pi * cases.a.values + np.e * cases.b.values
    return max(_stacked(cases.actual), _shuffled(cases.actual), _shuffled(rows))


def _shuffled(values: Floats) -> int:
    """How many copies there are of every value, in any order. Mere ties have no common factor."""
    if np.count_nonzero(values == values.max()) == 1:  # the usual case needs no sorting
        return 1
    distinct, counts = np.unique(values, return_counts=True)
    steps = np.diff(distinct)
    # Evenly spaced values, such as ages or percentiles, may be equally frequent by design.
    if len(counts) < MIN_UNNAMED_IDS or np.allclose(steps, steps[0], atol=0):
        return 1
    return int(np.gcd.reduce(counts))
