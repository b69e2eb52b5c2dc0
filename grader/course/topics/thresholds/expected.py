"""This topic's answers, worked out apart from its code. Only the tests read them."""

from tests.course import worked
from tests.course.reading import CELLS, at, by_labels, of_table, rows, story, way
from tests.course.worked import matrix, only


def ten_scores():
    scores, actual = rows("ten-scores")
    found = only(worked.at_cutoff(actual, scores, 0.5), *CELLS, "sensitivity", "precision")
    top = worked.at_cutoff(actual, scores, 0.95)["precision"]
    return found | {"precision_top": top, "found": "falls", "auc": "unchanged"}


def moving_the_threshold(g):
    old, new = at(g, g.old), at(g, g.new)
    change = "unchanged" if g.measure == "AUC" else way(old[g.measure], new[g.measure])
    return only(new, "sensitivity", "specificity", suffix="_new") | {"change": change}


def rare_event(g):
    model = matrix(g.tp, g.events - g.tp, g.fp, g.cases - g.events - g.fp)
    return only(model, "accuracy", "baseline", "sensitivity", "precision")


QUESTIONS = {
    "referral-desk": story("can rank", "none", "A"),
    "storm-alerts": story("cannot rank", "decision_rule", "cannot say"),
    "retention-calls": story("can rank", "none", "B"),
    "ten-scores": ten_scores(),
    "renewal-view": (
        {
            "sensitivity_lapse": by_labels("renewal-view", "lapse")["sensitivity"],
            "sensitivity_renewal": by_labels("renewal-view", "renewal")["sensitivity"],
            "accuracy": "unchanged",
        }
    ),
    "practice2": only(matrix(0, 50, 0, 950), "accuracy", "sensitivity") | {"hides": "a"},
}
TYPES = {
    "counts-from-scores": lambda g: only(at(g, g.threshold), *CELLS, "sensitivity"),
    "moving-the-threshold": moving_the_threshold,
    "rare-event": rare_event,
    "false-alarms-and-f1": lambda g: only(of_table(g), "false_positive_rate", "precision", "f1"),
}
OF_ONE_STORY = {"misses-as-false-alarms"}
