"""This topic's answers, worked out apart from its code. Only the tests read them."""

import numpy as np
from scipy import stats

from tests.course import worked
from tests.course.drawn.judged import Says, higher, lower
from tests.course.reading import rows
from tests.course.worked import Worked, of_errors


def hand_interval():
    pair = rows("hand-interval")
    gap, error = worked.mean_difference(*pair), worked.standard_error(*pair)
    ends = worked.interval(gap, error, 2.571)
    return ends | {"gap": gap, "standard_error": error, "noise": "more than noise"}


def recurring_members():
    by_member, by_row = worked.interval(5, 3.25), worked.interval(5, 1.85)
    ends = {end: by_member[end].also(counts_rows_not_people=by_row[end]) for end in by_member}
    return ends | {"noise": "could be noise"}


def paired_differences(g):
    better = lower(of_errors(g.errors_a)["rmse"], of_errors(g.errors_b)["rmse"])
    return {"gap": worked.difference_in_mse(g.errors_a, g.errors_b), "lower_rmse": better}


def standard_error_by_hand(g):
    a, b = np.abs(g.errors_a), np.abs(g.errors_b)
    return {"gap": worked.mean_difference(a, b), "standard_error": worked.standard_error(a, b)}


def interval_for_a_gap(g):
    gap = Worked(g.maes[0] - g.maes[1], opposite_sign=g.maes[1] - g.maes[0])
    error = Worked(
        np.sqrt(g.deviation**2 / g.cases),
        gives_standard_deviation=g.deviation,
        forgets_the_root_of_n=g.deviation / g.cases,
    )
    is_real = 2 * stats.norm.sf(abs(gap), scale=error) < 0.05
    noise = "statistically significant" if is_real else "not statistically significant"
    return {"gap": gap, "standard_error": error, "noise": noise} | worked.interval(gap, error)


def reading_a_test(g):
    words = (
        "and a difference this large would be rare" if g.p_value < 0.05 else "but a difference this"
    )
    return {"reading": Says(f"{higher(*g.aucs)} has the higher AUC here, {words}")}


QUESTIONS = {
    "hand-interval": hand_interval(),
    "early-lead": {"verdict": "can rank", "better": "B", "noise": "could be noise", "reading": "c"},
    "overlapping-intervals": {"better": "A", "noise": "more than noise", "reason": "a"},
    "how-many-cases": (
        {
            "standard_error": Worked(30 * np.sqrt(100 / 400), forgets_the_root_of_n=30 * 100 / 400),
            "claims": Worked(100 * (30 / 10) ** 2, forgets_the_root_of_n=100 * 30 / 10),
        }
    ),
    "tiny-p-value": {"verdict": "cannot rank", "mismatches": "sample"},
    "recurring-members": recurring_members(),
}
TYPES = {
    "paired-differences": paired_differences,
    "standard-error-by-hand": standard_error_by_hand,
    "interval-for-a-gap": interval_for_a_gap,
    "reading-a-test": reading_a_test,
}
OF_ONE_STORY = {"counts-rows-not-people"}
