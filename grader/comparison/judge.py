"""Audit the cases, measure the gap, and gather what a conclusion needs."""

import math
from collections.abc import Iterator

import numpy as np

from grader import metrics
from grader.comparison.cases import Cases, DataFinding, common_cases
from grader.comparison.checks import check_data, questions
from grader.comparison.difference import Difference, ShowStep
from grader.comparison.measures import DEFAULT_DEPTH, DEFAULT_THRESHOLD, PairedMetric
from grader.comparison.other_metrics import OtherMetric, better_model, other_standings
from grader.comparison.paired import paired_difference
from grader.comparison.result import Comparison, verdict
from grader.metrics.inputs import check_depth


def check_settings(threshold: float | None, depth: float | None) -> None:
    """Refuse an impossible setting before any table is read."""
    if threshold is not None and not math.isfinite(threshold):
        raise ValueError("the threshold must be a finite number")
    if depth is not None:
        check_depth(depth)


def judge(
    cases: Cases,
    measure: PairedMetric,
    threshold: float | None,
    depth: float | None,
    progress: ShowStep,
) -> Comparison:
    """Compare the two models on the cases that both scored."""
    cases, findings = common_cases(cases)
    if cases.positive and np.ptp(cases.actual) == 0:
        raise ValueError(f"only one class of {cases.target!r} is left among the common cases")
    findings += _unused_settings(measure, threshold, depth)
    threshold = _threshold(cases, threshold)
    depth = DEFAULT_DEPTH if depth is None else depth
    progress(f"Comparing {len(cases.actual):,} cases")
    gap = _measure_gap(cases, measure, threshold, depth, progress)
    others = other_standings(cases, measure, threshold, depth)
    findings += check_data(cases, measure, threshold, _aucs(cases, measure, gap, others))
    if gap.caution:
        findings.append(DataFinding("warning", gap.caution))
    can_rank = verdict(tuple(findings)) == "can rank"
    return Comparison(
        **vars(gap),
        metric=measure.id,
        threshold=threshold,
        depth=depth,
        better=better_model(cases, measure, gap.a, gap.b) if can_rank else None,
        findings=tuple(findings),
        others=tuple(others) if can_rank else (),
        questions=tuple(questions(cases, measure)),
        cases=cases,
    )


def _unused_settings(
    measure: PairedMetric, threshold: float | None, depth: float | None
) -> Iterator[DataFinding]:
    if threshold is not None and measure.judges != "classes":
        yield DataFinding("note", f"The threshold plays no part in {measure.name}.")
    if depth is not None and measure.id != "lift":
        yield DataFinding(
            "note", f"The depth applies to lift alone: {measure.name} uses every case."
        )


def _threshold(cases: Cases, given: float | None) -> float | None:
    """The threshold given, or the usual one for probabilities. None if there is none to apply."""
    scoring = [model for model in cases.models if not model.gives_classes]
    if cases.positive is None or not scoring:
        return None
    if given is None and any(model.gives_probabilities for model in scoring):
        return DEFAULT_THRESHOLD
    return given


def _measure_gap(
    cases: Cases, measure: PairedMetric, threshold: float | None, depth: float, progress: ShowStep
) -> Difference:
    by_class = measure.judges == "classes"
    a, b = (model.flags(threshold) if by_class else model.values for model in cases.models)
    for model, flagged in ((cases.a, a), (cases.b, b)):
        if measure.id == "precision" and not flagged.any():
            raise ValueError(f"precision is undefined (0/0), because {model.name!r} flags no case")
    return paired_difference(
        cases.actual, a, b, measure.id, depth=depth, groups=cases.groups, progress=progress
    )


def _aucs(
    cases: Cases, measure: PairedMetric, gap: Difference, others: list[OtherMetric]
) -> tuple[float, float] | None:
    """Both AUCs, which tell whether the predictions run the right way. None for amounts."""
    if cases.positive is None:
        return None
    if measure.id == "auc":
        return gap.a, gap.b
    for standing in others:
        if standing.metric == "auc":
            return standing.a, standing.b
    a, b = (metrics.auc(cases.actual, model.values) for model in cases.models)
    return None if a is None or b is None else (a, b)
