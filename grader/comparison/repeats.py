"""Cases that appear more than once, as when repeats of a cross-validation are stacked.

Equal values prove nothing by themselves: most cases share the outcome of a rare event, and a tree
gives many cases one prediction. So each check asks for a pattern that ties would not produce.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from grader.comparison.cases import Cases
from grader.comparison.difference import Codes, number_groups
from grader.files.tables.ids import named_like_id
from grader.metrics.inputs import Floats

MIN_IDS = 10
MIN_UNNAMED_IDS = 30
MIN_REPEATED_SHARE = 0.05  # fewer repeated rows hardly narrow the confidence interval
MIN_AGREEMENT = 0.98
MAX_COINCIDENCE = 1e-6
MIN_TURNS = 5


@dataclass(frozen=True, eq=False)
class Repeats:
    """A way to group the rows. `column` is None if no column holds the IDs.

    If `certain`, the rows of a group are one case or one person. Otherwise they only may be.
    """

    column: str | None
    groups: Codes
    certain: bool

    @property
    def count(self) -> int:
        return int(self.groups.max()) + 1

    @property
    def fact(self) -> str:
        n = len(self.groups)
        if self.column is None:
            return f"Cases are repeated: the {n:,} rows seem to hold only {self.count:,} cases."
        name = self.column or "the unnamed column"
        return f"Cases are repeated: the {n:,} rows hold only {self.count:,} values of {name}."

    @property
    def allowed_for(self) -> str:
        """What to say once the test has grouped the rows this way."""
        return (
            f"{self.fact} The confidence interval and the p-value allow for that. If the rows are "
            "independent after all, use --no-group (in Python, group=False)."
        )

    @property
    def warning(self) -> str:
        """What to say if the user's own group splits these groups."""
        return (
            f"{self.fact} Counting a case more than once makes the confidence interval too narrow "
            "and the p-value too small. Leave out --group, and the rows will be grouped by case."
        )


def find_repeats(cases: Cases) -> Iterator[Repeats]:
    """Each way in which rows may belong together, other than those within the chosen groups."""
    n, found = len(cases.actual), False
    for name, ids in cases.possible_ids.items():
        counts = np.unique(ids, return_counts=True)[1]
        if n - len(counts) < MIN_REPEATED_SHARE * n or len(counts) < MIN_IDS:
            continue
        # A column from which the outcome was derived agrees with it too, but its ties vary in size.
        even = np.mean(counts == np.median(counts)) >= 0.9 and np.median(counts) > 1
        many, named = len(counts) >= MIN_UNNAMED_IDS, named_like_id(name)
        if not (named or (even and many)):
            continue
        first = _first_rows(ids)
        if cases.groups is None:
            certain = (named and many) or _outcomes_recur(cases.actual, first)
        elif np.array_equal(cases.groups, cases.groups[first]):
            continue
        else:  # the user has chosen among the IDs, so only copies of one case are held against it
            certain = _outcomes_recur(cases.actual, first)
        found |= certain
        yield Repeats(name, number_groups(first), certain)
    if cases.groups is None and not found and (copies := _copies(cases)) is not None:
        yield Repeats(None, number_groups(_first_rows(copies)), certain=True)


def _first_rows(ids: NDArray[Any]) -> Codes:
    """For each row, the first that has its ID. Unlike a hash, that is the same in every run."""
    _, firsts, codes = np.unique(ids, return_index=True, return_inverse=True)
    return firsts[codes]


def _outcomes_recur(actual: Floats, first: Codes) -> bool:
    """Whether IDs recur with one outcome too regularly for chance."""
    n = len(actual)
    _, outcome, frequency = np.unique(actual, return_inverse=True, return_counts=True)
    # Two rows with the most common outcome would agree anyway, and are no evidence.
    unusual = outcome != frequency.argmax()
    telling = (first != np.arange(n)) & (unusual | unusual[first])
    agreeing = telling & (actual == actual[first])
    log_coincidence = np.log(frequency[outcome[agreeing]] / n).sum()
    agree = agreeing.sum() >= MIN_AGREEMENT * telling.sum()
    return bool(agree and log_coincidence < np.log(MAX_COINCIDENCE))


def _stacked(actual: Floats) -> int:
    """How many times one irregular run of outcomes is repeated, from the first row to the last."""
    n = len(actual)
    for length in np.flatnonzero(n % np.arange(1, n // 2 + 1) == 0) + 1:
        if np.array_equal(actual[length:], actual[:-length]):
            steps = np.diff(actual[:length])  # folds sorted by outcome repeat too, but hardly turn
            return n // int(length) if min(np.sum(steps > 0), np.sum(steps < 0)) >= MIN_TURNS else 1
    return 1


def _copies(cases: Cases) -> NDArray[Any] | None:
    """An ID for each row, if every case seems to recur, going by its outcome or its whole row."""
    n, actual = len(cases.actual), cases.actual
    rows = actual + np.pi * cases.a.values + np.e * cases.b.values
    if (times := _stacked(actual)) > 1:
        return np.arange(n) % (n // times)
    return next((values for values in (actual, rows) if _shuffled(values) > 1), None)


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
