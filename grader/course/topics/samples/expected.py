"""This topic's answers, worked out apart from its code. Only the tests read them."""

from tests.course import worked
from tests.course.drawn import judged
from tests.course.reading import CELLS, by_labels, for_both, of_table, story, way
from tests.course.worked import Worked, classes, only


def one_model_two_samples(g):
    one, two = (
        worked.from_rates(g.sensitivity, g.specificity, cases, events)
        for cases, events in zip(g.cases, g.events, strict=True)
    )
    a, b = 100 * one["accuracy"], 100 * two["accuracy"]
    return {
        "accuracy_1": one["accuracy"],
        "accuracy_2": two["accuracy"],
        "gap": Worked(a - b, relative_change=100 * (a / b - 1), opposite_sign=b - a),
        "change": "unchanged" if g.measure == "AUC" else way(one["precision"], two["precision"]),
    }


RATES = ("accuracy", "sensitivity", "specificity", "precision")


QUESTIONS = {
    "claims-extract": story("can rank", "none", "A"),
    "example1": (
        for_both("example1", classes, *CELLS, "accuracy")
        | {"verdict": "cannot rank", "mismatches": "sample"}
    ),
    "fraud-matrix": (
        only(
            by_labels("fraud-matrix", "fraud"),
            *(*CELLS, "accuracy", "sensitivity", "specificity", "precision"),
        )
    ),
    "hospital-grid": (
        only(
            by_labels("hospital-grid", "readmitted"),
            *CELLS,
            "sensitivity",
            "precision",
            "prevalence",
        )
    ),
    "north-and-south": (
        {
            "accuracy_north": worked.from_rates(0.6, 0.95, 2000, 100)["accuracy"],
            "accuracy_south": worked.from_rates(0.6, 0.95, 2000, 600)["accuracy"],
            "auc": "d",
        }
    ),
    "practice1": (
        {
            "verdict": "cannot rank, not enough stated",
            "evidence": "sample, target, preprocessing, metric, decision_rule",
        }
    ),
}
TYPES = {
    "counts-from-labels": lambda g: only(classes(g.actual, g.predicted), *CELLS, "accuracy"),
    "counts-from-table": lambda g: only(of_table(g), *CELLS, "sensitivity"),
    "rates-from-table": lambda g: only(of_table(g), *RATES),
    "one-model-two-samples": one_model_two_samples,
    "comparable-samples": judged.comparable_samples,
}
WORDS_ONLY = ("comparable-samples",)
