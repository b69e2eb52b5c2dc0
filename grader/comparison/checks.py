"""What the data show about whether a ranking would be fair, and what they cannot show."""

import math
from collections.abc import Iterator

import numpy as np

from grader import metrics
from grader.comparison.cases import Cases, DataFinding, Model
from grader.comparison.metric import PairedMetric

# Monthly against yearly amounts differ 12 times over; other units and logarithms, by more.
CLEARLY_DIFFERENT = 8
WORTH_A_LOOK = 2.5


def check_data(
    cases: Cases, metric: PairedMetric, threshold: float | None, aucs: tuple[float, float] | None
) -> list[DataFinding]:
    """Audit the common cases for the metric chosen. `aucs` saves finding them again."""
    findings = list(_suspicious_columns(cases))
    if metric.judges == "estimates":
        findings += _estimate_scales(cases, metric)
    elif metric.uses_threshold and threshold is not None:
        findings += _threshold_scales(cases, threshold)
    elif metric.judges == "order" and scores_differ_in_scale(cases):
        message = f"The scales differ, but that is fine: {metric.name} uses only the order."
        findings.append(DataFinding("note", message))
    findings += _classes_for_scores(cases, metric)
    if cases.positive:
        findings += _direction(cases, aucs)
    return findings


def questions(cases: Cases, metric: PairedMetric) -> list[str]:
    """What no table can show, as questions for whoever made it."""
    asked = [
        "Were these cases kept out of the fitting and tuning of both models?",
        "Were imputation, scaling and feature selection based only on the training data, "
        "and is every predictor known before the outcome? If not, there is data leakage.",
        f"Were both models built to predict {cases.target}, with the same definition "
        "and time horizon?",
        "Are these cases like the ones on which the model will be used?",
    ]
    if metric.uses_threshold:
        asked.append("Was the threshold (cutoff) chosen without looking at these cases?")
    if cases.group is None:
        asked.append(
            "Do several rows belong to one person or policy? If so, name the column that "
            "identifies them as the group, or the confidence interval may be too narrow."
        )
    return asked


def on_scale(cases: Cases, model: Model) -> bool:
    """Whether a model's estimates could be in the outcome's units."""
    values, actual = model.values, cases.actual
    apart = np.ptp(values) and (values.max() < actual.min() or values.min() > actual.max())
    return _times_off(cases, model) < (WORTH_A_LOOK if apart else CLEARLY_DIFFERENT)


def _suspicious_columns(cases: Cases) -> Iterator[DataFinding]:
    if len(cases.models) == 2 and np.array_equal(cases.a.values, cases.b.values):
        yield DataFinding("warning", "The two columns of predictions are identical.")
    for model in cases.models:
        if np.array_equal(model.values, cases.actual):
            message = f"{model.name} equals the outcome in every case. Look for leakage."
            yield DataFinding("warning", message)
        elif np.ptp(model.values) == 0:
            yield DataFinding("note", f"{model.name} predicts the same value for every case.")


def _times_off(cases: Cases, model: Model) -> float:
    """How many times too large or too small the estimates are, as a whole."""
    size, estimates = np.abs(cases.actual).mean(), np.abs(model.values)
    if not size or not estimates.any() or (cases.positive and model.gives_probabilities):
        return 1.0
    # One wild estimate is a bad prediction, not another unit.
    too_large = np.minimum(estimates, np.quantile(estimates, 0.9, method="lower")).mean() / size
    # Where gains and losses cancel out, a good model may well stay near 0.
    too_small = abs(cases.actual.mean()) / estimates.mean()
    centered = abs(cases.actual.mean()) < size / 2
    return float(too_large if centered else max(too_large, too_small))


def _estimate_scales(cases: Cases, metric: PairedMetric) -> Iterator[DataFinding]:
    for model in cases.models:
        levels = (
            f"{model.name} averages {model.values.mean():,.6g}, "
            f"while {cases.target} averages {cases.actual.mean():,.6g}"
        )
        if not on_scale(cases, model):
            repair = "Put all the columns in the same units, and undo any log transform."
            yield DataFinding("convert first", f"The scales clearly differ: {levels}. {repair}")
        elif _times_off(cases, model) >= WORTH_A_LOOK:
            yield DataFinding("warning", f"{levels}. Check its scale, units and time horizon.")
    if cases.positive and metric.warning_on_classes:
        yield DataFinding("warning", metric.warning_on_classes)


def _threshold_scales(cases: Cases, threshold: float) -> Iterator[DataFinding]:
    scoring = [model for model in cases.models if not model.gives_classes]
    if len(scoring) == 2 and scores_differ_in_scale(cases):
        ranges = " and ".join(
            f"{model.name} runs from {model.values.min():.4g} to {model.values.max():.4g}"
            for model in scoring
        )
        repair = "Put them on one scale, or compare on AUC or lift, which use only the order."
        message = f"The scales clearly differ, so one threshold cannot be used for both: {ranges}."
        yield DataFinding("convert first", f"{message} {repair}")
        return
    for model in scoring:
        if not model.values.min() < threshold <= model.values.max():
            share = "every case" if threshold <= model.values.min() else "no cases"
            yield DataFinding("warning", f"At threshold {threshold:g}, {model.name} flags {share}.")


def scores_differ_in_scale(cases: Cases) -> bool:
    """Whether just one model gives probabilities, or the scores' sizes are far apart."""
    if cases.a.gives_probabilities or cases.b.gives_probabilities:
        return cases.a.gives_probabilities != cases.b.gives_probabilities
    small, large = sorted(np.abs(model.values).mean() for model in cases.models)
    return bool(large >= CLEARLY_DIFFERENT * small)


def _classes_for_scores(cases: Cases, metric: PairedMetric) -> Iterator[DataFinding]:
    # A column of nothing but 0 is a baseline, whether it is called a score or a class.
    hard = [model.name for model in cases.models if model.gives_classes and np.ptp(model.values)]
    if not hard:
        return
    both = cases.a.gives_classes and cases.b.gives_classes
    who = "Both models give" if both and len(cases.models) == 2 else f"{hard[0]} gives"
    fact = f"{who} predicted classes, not scores"
    if metric.uses_threshold:
        rule = "" if both else " The threshold applies only to the other model."
        message = f"{fact}, so the threshold behind them is unknown.{rule}"
        yield DataFinding("note" if both else "warning", message)
    elif both:
        message = f"{fact}. That understates what the scores could achieve on {metric.name}."
        yield DataFinding("warning", message)
    else:
        repair = "Supply its scores, or use a classification metric, such as sensitivity."
        yield DataFinding(
            "cannot rank", f"{fact}, which puts it at a disadvantage on {metric.name}. {repair}"
        )


def _direction(cases: Cases, aucs: tuple[float, float] | None) -> Iterator[DataFinding]:
    """An AUC well below 0.5 is a score for the other class far more often than a bad model."""
    n, positives = len(cases.actual), cases.actual.sum()
    noise = math.sqrt((n + 1) / (12 * positives * (n - positives)))  # of a worthless score's AUC
    found = aucs or [metrics.auc(cases.actual, model.values) for model in cases.models]
    for model, auc in zip(cases.models, found, strict=True):
        if auc is not None and auc < min(0.45, 0.5 - noise):
            yield DataFinding(
                "convert first" if auc < 0.5 - 2.5 * noise else "warning",
                f"{model.name} seems to point the wrong way: it gives lower scores to the positive "
                f"class, {cases.positive} (AUC {auc:.3f}). Check which class is positive, or "
                "reverse the scores.",
            )
