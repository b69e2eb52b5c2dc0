"""Audit the cases, find the difference, and gather what a conclusion needs."""

import math
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial

import numpy as np

from grader.comparison.baseline import Baseline
from grader.comparison.cases import Cases, DataFinding, common_cases
from grader.comparison.checks import check_data, questions
from grader.comparison.difference import Difference, ShowStep, subtract
from grader.comparison.metric import DEFAULT_DEPTH, DEFAULT_THRESHOLD, PairedMetric
from grader.comparison.other_metrics import better_model, other_metrics
from grader.comparison.paired import paired_difference
from grader.comparison.paired_metrics.auc import AUC
from grader.comparison.repeats import Repeats, find_repeats
from grader.comparison.result import Comparison, verdict
from grader.files.errors import UserError
from grader.metrics.inputs import DomainError, check_depth


def check_settings(threshold: float | None, depth: float | None) -> None:
    """Refuse an impossible setting before any table is read."""
    if threshold is not None and not math.isfinite(threshold):
        raise UserError("the threshold must be a finite number")
    if depth is not None:
        check_depth(depth)


def compare_cases(
    cases: Cases,
    metric: PairedMetric,
    threshold: float | None,
    depth: float | None,
    progress: ShowStep,
    look_for_groups: bool = True,
) -> Comparison:
    """Compare the two models on the cases that both scored."""
    cases, findings = common_cases(cases)
    findings += _unused_settings(metric, threshold, depth)
    threshold = _threshold(cases, threshold)
    depth = DEFAULT_DEPTH if depth is None else depth
    progress(f"Comparing {len(cases.actual):,} cases")
    measure = partial(
        _difference, metric=metric, threshold=threshold, depth=depth, progress=progress
    )
    difference, repeats = measure(cases), None
    found = list(find_repeats(cases)) if look_for_groups else []
    if cases.groups is not None:
        repeats = next((each.warning for each in found if each.certain), None)
    elif chosen := _widest(cases, found, difference, measure):
        grouping, cases, difference = chosen
        findings.append(DataFinding("note", grouping.allowed_for))
    also_measured = other_metrics(cases, metric, threshold, depth)
    known = {metric.id: (difference.a, difference.b)} | {
        other.metric: (other.a, other.b) for other in also_measured
    }
    findings += check_data(cases, metric, threshold, known.get(AUC.id))
    findings += [DataFinding("warning", doubt) for doubt in (repeats, difference.caution) if doubt]
    can_rank = verdict(tuple(findings)) == "can rank"
    return Comparison(
        **vars(difference),
        metric=metric.id,
        threshold=threshold,
        depth=depth,
        better=better_model(cases, metric, difference.a, difference.b) if can_rank else None,
        baseline=_baseline(cases, metric, depth, difference),
        repeats=repeats,
        findings=tuple(findings),
        other_metrics=tuple(also_measured) if can_rank else (),
        questions=tuple(questions(cases, metric)),
        cases=cases,
    )


def _widest(
    cases: Cases,
    found: list[Repeats],
    ungrouped: Difference,
    measure: Callable[[Cases], Difference],
) -> tuple[Repeats, Cases, Difference] | None:
    """Of the ways to group the rows, the one that most widens the confidence interval, if any.

    A column that only may hold IDs counts if it raises the variance by more than chance would.
    """
    from scipy import special

    tried = []
    for each in found:
        grouped = replace(cases, group=each.column or "repeated case", groups=each.groups)
        difference = measure(grouped)
        by_chance = special.chdtri(each.count - 1, 0.001) / (each.count - 1)
        error, least = difference.standard_error or 0, ungrouped.standard_error or 0
        if error**2 > (1 if each.certain else by_chance) * least**2:
            tried.append((each, grouped, difference))
    return max(tried, key=lambda each: each[2].standard_error or 0, default=None)


def _unused_settings(
    metric: PairedMetric, threshold: float | None, depth: float | None
) -> Iterator[DataFinding]:
    if threshold is not None and not metric.uses_threshold:
        yield DataFinding("note", f"The threshold is ignored, because {metric.name} uses none.")
    if depth is not None and not metric.uses_depth:
        yield DataFinding("note", f"The depth is ignored, because {metric.name} uses every case.")


def _threshold(cases: Cases, given: float | None) -> float | None:
    """The threshold given, or the usual one for probabilities. None if there is none to apply."""
    scoring = [model for model in cases.models if not model.gives_classes]
    if cases.positive is None or not scoring:
        return None
    if given is None and any(model.gives_probabilities for model in scoring):
        return DEFAULT_THRESHOLD
    return given


def _difference(
    cases: Cases, metric: PairedMetric, threshold: float | None, depth: float, progress: ShowStep
) -> Difference:
    a, b = (model.judged_by(metric, threshold) for model in cases.models)
    try:
        return paired_difference(
            cases.actual,
            a,
            b,
            metric.id,
            depth=depth,
            groups=cases.groups,
            names=cases.names,
            progress=progress,
        )
    except DomainError as error:
        model = cases.a if cases.a.values[error.index] == error.value else cases.b
        column = cases.target if error.role == "actual" else model.name
        place = f"column {column!r}, row {cases.rows[error.index]}"
        raise UserError(f"{place} holds {error.value:g}, but {error.rule}") from None


def _baseline(cases: Cases, metric: PairedMetric, depth: float, found: Difference) -> Baseline:
    constant, description = metric.baseline(cases.actual)
    predicted = np.full(len(cases.actual), constant, dtype=bool if metric.uses_threshold else float)
    try:
        value = metric.value(cases.actual, predicted, depth)
    except DomainError:  # a mean count of 0 has no Poisson deviance
        value = None
    sign = 1 if metric.higher_is_better else -1
    figures = zip(cases.names, (found.a, found.b), strict=True)
    no_better = (
        name for name, x in figures if value is not None and sign * subtract(x, value) <= 0
    )
    return Baseline(description, value, tuple(no_better))
