"""Lift at a depth."""

import numpy as np

from grader.comparison import baseline
from grader.comparison.difference import (
    Codes,
    Difference,
    from_influence,
    from_standard_error,
    too_few,
    too_few_groups,
)
from grader.comparison.metric import PairedMetric, PairedSample
from grader.files.errors import UserError
from grader.metrics.inputs import Floats

SEED = 1
RESAMPLES = 1000
# Past this, resampling is slow and the large-sample formula agrees with it.
BOOTSTRAP_UP_TO = 25_000
MIN_SELECTED = 10


def lift_difference(sample: PairedSample) -> Difference:
    """Compare cumulative lifts, allowing for each model's cutoff moving with the sample."""
    amounts, a, b, depth, groups = sample.actual, sample.a, sample.b, sample.depth, sample.groups
    if amounts.sum() <= 0:
        raise UserError("lift is undefined unless the outcomes add up to more than 0")
    chosen_a, chosen_b = selection(a, depth), selection(b, depth)
    lift_a, lift_b = lift_of(amounts, chosen_a, depth), lift_of(amounts, chosen_b, depth)
    found = min(np.sum(chosen[amounts != 0]) for chosen in (chosen_a, chosen_b))
    caution = too_few(np.floor(found), MIN_SELECTED, "events in one model's selection")
    if len(amounts) > BOOTSTRAP_UP_TO:
        influence = _influence(amounts, a, chosen_a, depth)
        influence -= _influence(amounts, b, chosen_b, depth)
        return from_influence(lift_a, lift_b, influence, groups, "the delta method", caution)
    units = len(amounts) if groups is None else int(groups.max()) + 1
    error = float(np.std(_resampled_differences(sample), ddof=1))
    method = (
        f"a paired bootstrap of {'cases' if groups is None else 'whole groups'} "
        f"({RESAMPLES:,} resamples, seed {SEED})"
    )
    return from_standard_error(
        lift_a, lift_b, error, units - 1, method, too_few_groups(groups) or caution
    )


def selection(scores: Floats, depth: float) -> Floats:
    """How much of each case lies in the top `depth`: 1, 0, or an even share at the cutoff.

    It needs no sort, which is most of the time that `metrics.lift` takes on a large table.
    """
    wanted = depth * len(scores)
    last = len(scores) - int(np.ceil(wanted))
    cutoff = np.partition(scores, last)[last]
    above, tied = scores > cutoff, scores == cutoff
    chosen: Floats = above + tied * ((wanted - above.sum()) / tied.sum())
    return chosen


def lift_of(amounts: Floats, chosen: Floats, depth: float) -> float:
    """The lift of a selection."""
    return float(np.sum(amounts * chosen) / amounts.sum() / depth)


def _influence(amounts: Floats, scores: Floats, chosen: Floats, depth: float) -> Floats:
    """A case that enters the selection pushes out one at the cutoff, so only its excess counts."""
    n = len(scores)
    reach = (min(depth, 1 - depth) * n) ** (2 / 3) / n
    near = selection(scores, min(depth + reach + 1 / n, 1))
    if depth > reach:
        near -= selection(scores, depth - reach)
    at_cutoff = np.average(amounts, weights=near) if near.any() else 0.0
    gain = lift_of(amounts, chosen, depth) * depth
    moves: Floats = (amounts - at_cutoff) * chosen - gain * amounts
    return moves / float(amounts.sum() * depth)


def _resampled_differences(sample: PairedSample) -> list[float]:
    """A resample is a count of how often each case is drawn, so the scores are sorted only once."""
    amounts, a, b, depth, groups = sample.actual, sample.a, sample.b, sample.depth, sample.groups
    if groups is None:  # number the cases by their values, so that row order changes nothing
        groups = np.argsort(np.lexsort((a, b, a + b, amounts)))
    units = int(groups.max()) + 1
    # Level 0 stays empty, which starts each curve at the origin.
    levels = [np.unique(-scores, return_inverse=True)[1] + 1 for scores in (a, b)]
    random = np.random.default_rng(SEED)
    differences: list[float] = []
    while len(differences) < RESAMPLES:
        drawn = np.bincount(random.integers(units, size=units), minlength=units)[groups]
        drawn_amounts = drawn * amounts
        if drawn_amounts.sum() > 0:  # otherwise lift is undefined
            lift_a, lift_b = (_weighted_lift(at, drawn, drawn_amounts, depth) for at in levels)
            differences.append(lift_a - lift_b)
        sample.progress(f"Resampling: {len(differences):,} of {RESAMPLES:,}")
    return differences


def _weighted_lift(level: Codes, drawn: Codes, amounts: Floats, depth: float) -> float:
    selected = np.cumsum(np.bincount(level, weights=drawn))
    captured = np.cumsum(np.bincount(level, weights=amounts))
    return float(np.interp(depth * selected[-1], selected, captured) / captured[-1] / depth)


LIFT = PairedMetric(
    id="lift",
    name="lift",
    meaning="how many times as much the top-scoring cases capture as a random selection would",
    judges="order",
    higher_is_better=True,
    figure=lambda amounts, scores, depth: lift_of(amounts, selection(scores, depth), depth),
    paired=lift_difference,
    baseline=baseline.same_score,
    takes_amounts=True,
    uses_depth=True,
    other_metrics_row=8,
)
