"""This topic's answers, worked out apart from its code. Only the tests read them."""

from fractions import Fraction

import numpy as np

from tests.course import worked
from tests.course.reading import rows
from tests.course.worked import Worked, matrix, only


def alarm_cap():
    tp, fp = zip(*rows("alarm-cap"), strict=True)
    there = matrix(tp[1], 100 - tp[1], fp[1], 900 - fp[1])
    best = worked.cutoff_under_a_cap((0.8, 0.6, 0.4, 0.3, 0.2), tp, fp, 90)
    return only(there, "false_positive_rate", "sensitivity") | {"threshold": best}


def gain_of_amounts(g):
    def top(values, by):
        return worked.top_bands([values[case] for case in np.argsort(by)[::-1]], 1, g.taken)

    found = top(g.actual, by=g.predicted)
    gain = found["gain"].also(
        sorts_by_the_outcome=top(g.actual, by=g.actual)["gain"],
        adds_up_the_predictions=top(g.predicted, by=g.predicted)["gain"],
    )
    return found | {"gain": gain}


def threshold_under_a_cap(g):
    best = worked.cutoff_under_a_cap(g.thresholds, g.tp, g.fp, Fraction(str(g.cap)) * g.negatives)
    tp, fp = (counts[g.thresholds.index(best)] for counts in (g.tp, g.fp))
    there = matrix(tp, g.positives - tp, fp, g.negatives - fp)
    return {"threshold": best, "sensitivity": there["sensitivity"]}


QUESTIONS = {
    "lapse-pairs": worked.auc_by_pairs(*rows("lapse-pairs")[::-1]),
    "decile-table": worked.top_bands(*rows("decile-table"), size=100, taken=2),
    "alarm-cap": alarm_cap(),
    "points-or-probabilities": (
        {
            "verdict": "can rank",
            "halved": "unchanged",
            "moved": "unchanged",
            "sensitivity": "rises",
        }
    ),
    "vendor-lifts": (
        {
            "verdict": "cannot rank, not enough stated",
            "gain_b": Worked(3.1 * 0.2, gives_lift=3.1, ratio_inverted=0.2 / 3.1),
        }
    ),
    "costly-fifths": worked.top_bands(*rows("costly-fifths"), size=200, taken=2),
}
TYPES = {
    "auc-by-pairs": lambda g: worked.auc_by_pairs(g.actual, g.scores),
    "gain-and-lift": lambda g: worked.top_bands(g.events, g.size, g.taken),
    "gain-of-amounts": gain_of_amounts,
    "threshold-under-a-cap": threshold_under_a_cap,
}
