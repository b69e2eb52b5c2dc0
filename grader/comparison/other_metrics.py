"""How the two models stand on every usual metric that their predictions allow."""

from dataclasses import dataclass

from grader.comparison.cases import Cases
from grader.comparison.checks import on_scale, scores_differ_in_scale
from grader.comparison.difference import subtract
from grader.comparison.metric import PairedMetric
from grader.comparison.paired_metrics import METRICS
from grader.comparison.paired_metrics.lift import MIN_SELECTED


@dataclass(frozen=True)
class OtherMetric:
    """Two models' figures on one metric, and the name of the better model (None for a tie)."""

    metric: str
    label: str
    a: float
    b: float
    better: str | None


def better_model(cases: Cases, metric: PairedMetric, a: float, b: float) -> str | None:
    """The name of the model with the better figure, or None for a tie."""
    if subtract(a, b) == 0:
        return None
    return cases.a.name if (a > b) == metric.higher_is_better else cases.b.name


def other_metrics(
    cases: Cases, chosen: PairedMetric, threshold: float | None, depth: float
) -> list[OtherMetric]:
    """The figures on the metrics that were not chosen, leaving out any that would be unfair."""
    rows = []
    for metric in sorted(METRICS.values(), key=lambda metric: metric.other_metrics_row or 0):
        if metric.other_metrics_row and metric != chosen and _fair(cases, metric, threshold, depth):
            predictions = (model.judged_by(metric, threshold) for model in cases.models)
            a, b = (metric.value(cases.actual, predicted, depth) for predicted in predictions)
            if a is not None and b is not None:
                better = better_model(cases, metric, a, b)
                rows.append(OtherMetric(metric.id, metric.label(threshold, depth), a, b, better))
    return rows


def _fair(cases: Cases, metric: PairedMetric, threshold: float | None, depth: float) -> bool:
    scoring = [model for model in cases.models if not model.gives_classes]
    if cases.positive is None and not metric.takes_amounts:
        return False
    if metric.uses_threshold:
        if scoring and threshold is None:
            return False
        return len(scoring) < 2 or not scores_differ_in_scale(cases)
    if len(scoring) < 2:
        return False
    if metric.uses_depth:
        enough = depth * len(cases.actual) >= MIN_SELECTED
        return enough and cases.actual.min() >= 0 and bool(cases.actual.any())
    if metric.judges == "order":
        return True
    if cases.positive is None:
        return all(on_scale(cases, model) for model in scoring)
    return not metric.warning_on_classes and all(model.gives_probabilities for model in scoring)
