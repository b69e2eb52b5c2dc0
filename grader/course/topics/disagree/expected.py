"""This topic's answers, worked out apart from its code. Only the tests read them."""

from tests.course import worked
from tests.course.drawn.judged import higher
from tests.course.reading import for_both, rows, two_models
from tests.course.worked import amounts, only


def accuracy_against_sensitivity(g):
    rates, (a, b) = ("accuracy", "sensitivity"), two_models(g)
    picks = {f"by_{rate}": higher(a[rate], b[rate]) for rate in rates}
    return only(a, *rates, suffix="_a") | only(b, *rates, suffix="_b") | picks


def whole_list_or_top(g):
    a, b = (worked.lift_of(found, g.selected, g.events, g.cases) for found in g.found)
    return {"lift_a": a, "lift_b": b, "pick": higher(a, b) if g.use == "top" else higher(*g.aucs)}


QUESTIONS = {
    "split-decision": {"better": "depends", "in_proportion": "A", "squared": "B"},
    "five-finalists": worked.rank_correlation(*rows("five-finalists")),
    "order-and-size": (
        for_both("order-and-size", worked.auc_by_pairs, "auc")
        | for_both("order-and-size", amounts, "rmse")
        | {"order": "A", "price": "B"}
    ),
    "never-at-odds": {"pairs": "b, e"},
    "abbott-and-ours": {"lesson": "c"},
    "metric-shopping": {"remedy": "a"},
}
TYPES = {
    "accuracy-against-sensitivity": accuracy_against_sensitivity,
    "whole-list-or-top": whole_list_or_top,
    "rank-correlation": lambda g: worked.rank_correlation(g.aucs, g.rmses),
}
# These are shown as the sums of a table's cells.
NOT_SHOWN = {"accuracy-against-sensitivity": ("cases", "events")}
OF_ONE_STORY = {
    "agreement-read-as-same-winner",
    "assumes-metrics-agree",
    "expects-one-correlation",
    "metric-picked-afterwards",
    "metrics-put-to-a-vote",
    "no-relation-read-as-opposite",
    "one-metric-for-all",
    "split-read-as-tie",
}
