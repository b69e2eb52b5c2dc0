"""The audit's rules, one function for each dimension."""

import math
from collections.abc import Iterator
from dataclasses import replace

from grader.auditing.evidence import METRICS, Evidence, plain
from grader.auditing.findings import Audit, Finding

DOLLARS = {"dollars": 1} | {
    spelling: size
    for word, size in (("hundred", 100), ("thousand", 1000), ("million", 1_000_000))
    for spelling in (f"{word}s of dollars", f"{word} dollars", f"{word}s")
}
SEES_EVALUATION = ("evaluation", "all")
DISCRETE = {"binomial", "Poisson", "negative binomial"}
CONTINUOUS = {"normal", "gamma", "inverse Gaussian", "lognormal"}
ASK = "Ask for the missing information before ranking the models."
SAME_CASES = "Evaluate both models on the same test set."
SAME_TARGET = "Evaluate both models on the same target variable, over the same time horizon."

# For each fact that must match: its dimension, its name in a sentence, and the repair.
FACTS = {
    "cases": ("sample", "which cases were in the test set", SAME_CASES),
    "period": ("sample", "the time period", SAME_CASES),
    "folds": ("sample", "the folds", "Cross-validate both models on the same folds."),
    "exclusions": (
        "sample",
        "which test rows were left out",
        "Evaluate both models on the rows for which both make a prediction.",
    ),
    "resampling": (
        "sample",
        "how the test rows were resampled",
        "Evaluate both models on the test set without resampling it.",
    ),
    "target": ("target", "the target variable", SAME_TARGET),
    "horizon": ("target", "the time horizon", SAME_TARGET),
    "scale": (
        "target",
        "the scale of the target",
        "Put both sets of predictions on the same scale and recalculate the metric.",
    ),
    "evaluation_rules": (
        "preprocessing",
        "how the test data was prepared",
        "Prepare the test data the same way for both models.",
    ),
    "depth": (
        "metric",
        "the depth",
        "Measure both models at the depth that the business will act on.",
    ),
    "distribution": (
        "metric",
        "the distribution",
        "Evaluate both models with the same distribution's deviance.",
    ),
    "constants": (
        "metric",
        "whether the likelihood includes its constants",
        "Calculate both values with the same function.",
    ),
    "threshold": (
        "decision_rule",
        "the threshold (cutoff)",
        "Use the same threshold for both models, or choose both by the same procedure.",
    ),
    "positive": (
        "decision_rule",
        "the positive class",
        "Use the same positive class for both models.",
    ),
}
# AIC and BIC come from the rows that a model was fit to, so they have no test set to speak of.
FITTED = {
    "cases": "which rows were used in the fit",
    "period": "the time period",
    "exclusions": "which rows were left out of the fit",
    "resampling": "how the rows were resampled",
    "evaluation_rules": "how the rows were prepared",
}
ALSO = {
    "exclusions": ("preprocessing",),
    "resampling": ("preprocessing",),
    "scale": ("preprocessing",),
    "depth": ("decision_rule",),
    "distribution": ("target",),
    "positive": ("target",),
}


def audit(a: Evidence, b: Evidence) -> Audit:
    """Say whether two scores can be ranked, what stands in the way, and what would repair it."""
    rules = (_sample, _target, _preprocessing, _metric, _decision_rule)
    found = Audit(tuple(finding for rule in rules for finding in rule(a, b)))
    if found.verdict in ("can rank", "convert first"):
        return Audit(found.findings, _better(a, b))
    return found


def _comparable(value: object) -> object:
    if isinstance(value, str):
        return plain(value)
    if isinstance(value, float):
        return round(value, 12)
    if hasattr(value, "__iter__"):
        return frozenset(_comparable(item) for item in value)
    return value


def _same(a: object, b: object) -> bool:
    return a is not None and b is not None and _comparable(a) == _comparable(b)


def _said(value: object) -> str:
    if isinstance(value, list | tuple) and all(isinstance(item, str) for item in value[:4]):
        return ", ".join(value[:4]) + (" and more" if value[4:] else "") or "none"
    return str(value) if isinstance(value, str | float | int) else "a list of cases"


def _unstated(dimension: str, what: str, a: object, b: object) -> Iterator[Finding]:
    silent = [side for side, value in (("A", a), ("B", b)) if value is None]
    if silent:
        whose = "Neither report states" if silent[1:] else f"{silent[0]}'s report doesn't state"
        detail = f"{whose} {what}."
        yield Finding(dimension, "unstated", detail, ASK)


def _must_match(fact: str, a: Evidence, b: Evidence) -> Iterator[Finding]:
    dimension, what, repair = FACTS[fact]
    if a.penalized and b.penalized and fact in FITTED:
        what, repair = FITTED[fact], "Fit both models to exactly the same rows."
    of_a, of_b = getattr(a, fact), getattr(b, fact)
    if of_a is None or of_b is None:
        yield from _unstated(dimension, what, of_a, of_b)
    elif not _same(of_a, of_b):
        detail = f"The results differ in {what}: {_said(of_a)} for A, but {_said(of_b)} for B."
        # An RMSE of logs is often called another metric. One of capped claims is not.
        logs = ("metric",) if fact == "scale" and "log" in f"{of_a} {of_b}".casefold() else ()
        yield Finding(dimension, "mismatch", detail, repair, (*logs, *ALSO.get(fact, ())))


def _sample(a: Evidence, b: Evidence) -> Iterator[Finding]:
    matched = _same(a.matched_to, b.cases) or _same(b.matched_to, a.cases)
    # An AIC or a BIC grows with the rows, so similar cases are not enough.
    if not matched or a.penalized or b.penalized:
        yield from _must_match("cases", a, b)
        if a.period is not None and b.period is not None:
            yield from _must_match("period", a, b)
    if not (a.penalized and b.penalized):
        yield from _held_out(a, b)
    yield from _must_match("exclusions", a, b)
    yield from _must_match("resampling", a, b)


def _held_out(a: Evidence, b: Evidence) -> Iterator[Finding]:
    yield from _unstated(
        "sample", "whether the cases were held out from training", a.split, b.split
    )
    for side, evidence in (("A", a), ("B", b)):
        if evidence.split == "training" and not evidence.penalized:
            detail = f"{side} was evaluated on its own training data."
            yield Finding("sample", "leakage", detail, SAME_CASES)
        if evidence.tuned_on in SEES_EVALUATION and not evidence.penalized:
            detail = f"{side} was tuned or selected on the same cases that it was evaluated on."
            repair = "Make those choices on validation data, and then evaluate once on a test set."
            yield Finding("sample", "leakage", detail, repair, ("preprocessing",))
    if a.split == b.split == "cross-validation":
        yield from _must_match("folds", a, b)
    elif {a.split, b.split} == {"holdout", "cross-validation"}:
        detail = "One score comes from cross-validation, and the other from a single test set."
        yield Finding("sample", "mismatch", detail, "Use the same folds, or the same test set.")


def _target(a: Evidence, b: Evidence) -> Iterator[Finding]:
    yield from _must_match("target", a, b)
    yield from _must_match("horizon", a, b)
    if a.uses("scale") and b.uses("scale"):
        yield from _must_match("scale", a, b)
    if a.uses("unit") and b.uses("unit"):
        yield from _unstated("target", "the units", a.unit, b.unit)
        if a.unit and b.unit and _size(a) != _size(b):
            detail = f"A's result is in {a.unit}, and B's is in {b.unit}."
            yield Finding(
                "target", "conversion", detail, "Convert both to the same units.", ("metric",)
            )
    elif a.unit and b.unit and _size(a) != _size(b) and all(map(_shifts_with_the_unit, (a, b))):
        detail = f"A was fit in {a.unit}, and B was fit in {b.unit}."
        yield Finding("target", "mismatch", detail, "Fit both in the same units.", ("metric",))


def _shifts_with_the_unit(evidence: Evidence) -> bool:
    """A likelihood's measures do, except gamma deviance, which uses only ratios."""
    if evidence.uses("distribution"):
        return evidence.distribution_name not in ("gamma", "binomial")
    return evidence.uses("constants") or evidence.uses("aggregate")


def _preprocessing(a: Evidence, b: Evidence) -> Iterator[Finding]:
    yield from _unstated("preprocessing", "the preprocessing steps", a.steps, b.steps)
    timing = "whether every predictor is known before the outcome"
    yield from _unstated("preprocessing", timing, a.late_predictors, b.late_predictors)
    yield from _must_match("evaluation_rules", a, b)
    for side, evidence in (("A", a), ("B", b)):
        # AIC and BIC hold out no cases, so there are none for a step to see too early.
        for step in () if evidence.penalized else evidence.steps or ():
            if step.fitted_on is None:
                detail = f"{side}'s report doesn't state which data its {step.name} was based on."
                yield Finding("preprocessing", "unstated", detail, ASK)
            elif step.fitted_on in SEES_EVALUATION:
                detail = f"{side}'s {step.name} used information from the test set."
                repair = f"Redo the {step.name} using only the training set."
                if evidence.split == "cross-validation":
                    repair = (
                        "Repeat that step inside each fold, using only that fold's training data."
                    )
                yield Finding("preprocessing", "leakage", detail, repair)
        for predictor in evidence.late_predictors or ():
            detail = f"{side} uses {predictor}, which is known only after the outcome."
            yield Finding(
                "preprocessing",
                "leakage",
                detail,
                "Remove the predictor that leaks, refit the model, and test it again.",
            )


def _metric(a: Evidence, b: Evidence) -> Iterator[Finding]:
    name_a, name_b = a.metric_name, b.metric_name
    if name_a is None or name_b is None:
        yield from _unstated("metric", "the metric", name_a, name_b)
        return
    detail = f"A reports {a.metric}, and B reports {b.metric}."
    family = METRICS[name_a].family
    if family != METRICS[name_b].family:
        yield Finding("metric", "mismatch", detail, "Calculate the same metric for both models.")
        return
    if name_a != name_b:
        yield Finding("metric", "conversion", detail, "Convert one into the other.")
    if a.uses("depth"):
        yield from _must_match("depth", a, b)
    elif family == "auc" and not _same(float(a.depth or 1), float(b.depth or 1)):
        detail = f"A's AUC runs to a depth of {a.depth or 1}, and B's to a depth of {b.depth or 1}."
        yield Finding("metric", "mismatch", detail, FACTS["depth"][2], ALSO["depth"])
    yield from _likelihood(a, b)


def _likelihood(a: Evidence, b: Evidence) -> Iterator[Finding]:
    """For two metrics of one family."""
    a, b = (replace(each, distribution=each.distribution_name) for each in (a, b))
    if a.uses("distribution"):
        yield from _must_match("distribution", a, b)
    if a.uses("constants"):
        yield from _must_match("constants", a, b)
        both = {a.distribution, b.distribution}
        if both & DISCRETE and both & CONTINUOUS:
            detail = "One likelihood is built from probabilities, and the other from densities."
            repair = "Evaluate both models' predictions on a test set, with the same metric."
            yield Finding("metric", "mismatch", detail, repair, ALSO["distribution"])
    if a.uses("aggregate"):
        yield from _unstated("metric", "whether it is a sum or a mean", a.aggregate, b.aggregate)
        if {a.aggregate, b.aggregate} == {"sum", "mean"}:
            detail = f"A reports a {a.aggregate}, and B reports a {b.aggregate}."
            yield Finding("metric", "conversion", detail, "Divide the sum by the number of cases.")


def _decision_rule(a: Evidence, b: Evidence) -> Iterator[Finding]:
    one_procedure = _same(a.threshold_rule, b.threshold_rule)
    if a.uses("threshold") and b.uses("threshold") and not one_procedure:
        yield from _must_match("threshold", a, b)
    for side, evidence in (("A", a), ("B", b)):
        if evidence.uses("threshold") and evidence.threshold_chosen_on in SEES_EVALUATION:
            detail = f"{side}'s threshold was tuned on the test set."
            repair = "Choose the threshold on training or validation data."
            yield Finding("decision_rule", "leakage", detail, repair, ("preprocessing",))
    # Gain and lift of an amount, which has a unit, have no positive class.
    if all(e.uses("positive") and not (e.uses("depth") and e.unit) for e in (a, b)):
        yield from _must_match("positive", a, b)


def _size(evidence: Evidence) -> int | str:
    """The dollars in one unit or, for any other unit, its name."""
    unit = plain(evidence.unit or "")
    return DOLLARS.get(unit, unit)


def _merit(evidence: Evidence, convert: bool) -> float | None:
    name, value = evidence.metric_name, evidence.value
    if name is None or value is None:
        return None
    merit = METRICS[name].merit(value) / (evidence.depth or 1 if name == "gain" else 1)
    if not (convert and evidence.uses("unit")):
        return merit
    size = _size(evidence)
    return merit * size if isinstance(size, int) else None


def _as_mean(evidence: Evidence) -> Evidence:
    """Only a list of ids says how many cases a sum runs over. Without one, the mean is unknown."""
    if evidence.aggregate != "sum" or evidence.value is None:
        return evidence
    count = 0 if evidence.cases is None or isinstance(evidence.cases, str) else len(evidence.cases)
    return replace(evidence, value=evidence.value / count if count else None, aggregate="mean")


def _better(a: Evidence, b: Evidence) -> str | None:
    if a.uses("aggregate") and not (a.aggregate == b.aggregate and _same(a.cases, b.cases)):
        a, b = _as_mean(a), _as_mean(b)
    convert = _size(a) != _size(b)
    of_a, of_b = _merit(a, convert), _merit(b, convert)
    if of_a is None or of_b is None:
        return None
    return "tie" if math.isclose(of_a, of_b) else "A" if of_a > of_b else "B"
