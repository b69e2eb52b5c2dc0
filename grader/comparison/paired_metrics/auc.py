"""AUC, compared by the method of DeLong, DeLong and Clarke-Pearson (1988)."""

import numpy as np

from grader import metrics
from grader.comparison import baseline
from grader.comparison.difference import Difference, from_influence, from_standard_error, too_few
from grader.comparison.metric import PairedMetric, PairedSample
from grader.files.errors import UserError
from grader.metrics.inputs import Flags, Floats

METHOD = "DeLong's test"
MIN_PER_CLASS = 20


def auc_difference(sample: PairedSample) -> Difference:
    """Compare the AUCs of two scores."""
    is_event, groups = sample.actual == 1, sample.groups
    positives = int(np.count_nonzero(is_event))
    negatives = len(is_event) - positives
    if not (positives and negatives):
        raise UserError("AUC is undefined unless both classes occur")
    won_a, won_b = placements(is_event, sample.a), placements(is_event, sample.b)
    auc_a, auc_b = float(won_a[is_event].mean()), float(won_b[is_event].mean())
    deviation = won_a - won_b - (auc_a - auc_b)
    rarer = min(positives, negatives)
    caution = too_few(rarer, MIN_PER_CLASS, "cases in the rarer class")
    if groups is not None:
        influence = deviation / np.where(is_event, positives, negatives)
        return from_influence(auc_a, auc_b, influence, groups, METHOD, caution)
    error = np.nan
    if rarer > 1:
        parts = deviation[is_event], deviation[~is_event]
        error = float(np.sqrt(sum(part.var(ddof=1) / len(part) for part in parts)))
    return from_standard_error(auc_a, auc_b, error, np.inf, METHOD, caution)


def placements(is_event: Flags, scores: Floats) -> Floats:
    """For each case, the share of its pairs with the other class that are in the right order."""
    order = np.argsort(scores)
    ranked, events = scores[order], is_event[order]
    first_of_tie = np.flatnonzero(np.append(True, ranked[1:] != ranked[:-1]))
    tied = np.diff(first_of_tie, append=len(scores))
    positives = np.add.reduceat(events, first_of_tie, dtype=float)
    negatives = tied - positives
    negatives_below = (np.cumsum(negatives) - negatives / 2) / negatives.sum()
    positives_above = 1 - (np.cumsum(positives) - positives / 2) / positives.sum()
    won = np.empty(len(scores))
    won[order] = np.where(events, negatives_below.repeat(tied), positives_above.repeat(tied))
    return won


AUC = PairedMetric(
    id="auc",
    name="AUC",
    meaning="the probability that a positive case scores higher than a negative one",
    judges="order",
    higher_is_better=True,
    figure=metrics.auc,
    paired=auc_difference,
    baseline=baseline.same_score,
    other_metrics_row=1,
)
