"""How the two models stand on every usual metric that their predictions allow."""

from dataclasses import dataclass

from grader import metrics
from grader.comparison.cases import Cases, Model
from grader.comparison.checks import on_scale, scores_differ_in_scale
from grader.comparison.difference import gap
from grader.comparison.lift import MIN_SELECTED, lift_of, selection
from grader.comparison.measures import MEASURES, PairedMetric
from grader.metrics.classes import count_flags


@dataclass(frozen=True)
class OtherMetric:
    """Two models' figures on one metric, and the name of the better model (None for a tie)."""

    metric: str
    label: str
    a: float
    b: float
    better: str | None


def better_model(cases: Cases, measure: PairedMetric, a: float, b: float) -> str | None:
    """The name of the model with the better figure, or None for a tie."""
    if gap(a, b) == 0:
        return None
    return cases.a.name if (a > b) == measure.higher_is_better else cases.b.name


def other_standings(
    cases: Cases, chosen: PairedMetric, threshold: float | None, depth: float
) -> list[OtherMetric]:
    """The standings on the metrics that were not chosen, leaving out any that would be unfair."""
    standings = []
    for measure in MEASURES.values():
        if measure != chosen and _applies(cases, measure, threshold, depth):
            a, b = (_figure(cases, model, measure, threshold, depth) for model in cases.models)
            if a is not None and b is not None:
                better = better_model(cases, measure, a, b)
                standings.append(
                    OtherMetric(measure.id, measure.label(threshold, depth), a, b, better)
                )
    return standings


def _applies(cases: Cases, measure: PairedMetric, threshold: float | None, depth: float) -> bool:
    scoring = [model for model in cases.models if not model.gives_classes]
    if measure.judges == "classes":
        if cases.positive is None or (scoring and threshold is None):
            return False
        return len(scoring) < 2 or not scores_differ_in_scale(cases)
    if len(scoring) < 2:
        return False
    if measure.id == "lift":
        enough = depth * len(cases.actual) >= MIN_SELECTED
        return enough and cases.actual.min() >= 0 and bool(cases.actual.any())
    if cases.positive is None:
        return measure.id != "auc" and all(on_scale(cases, model) for model in scoring)
    probabilities = all(model.gives_probabilities for model in scoring)
    return measure.id == "auc" or (measure.id == "rmse" and probabilities)


def _figure(
    cases: Cases, model: Model, measure: PairedMetric, threshold: float | None, depth: float
) -> float | None:
    if measure.id == "lift":
        return lift_of(cases.actual, selection(model.values, depth), depth)
    if measure.judges == "classes":
        counts = count_flags(cases.actual == 1, model.flags(threshold))
        rate: float | None = getattr(counts, measure.id)
        return rate
    figure: float | None = getattr(metrics, measure.id)(cases.actual, model.values)
    return figure
