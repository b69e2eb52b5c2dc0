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
DISCRETE = {"binomial", "poisson", "negative binomial"}
CONTINUOUS = {"normal", "gamma", "inverse gaussian", "lognormal"}
ASK = "Ask for it: what is unstated is neither a match nor a mismatch."
SAME_CASES = "Score both models on the same held-out cases."
SAME_TARGET = "Score both models against one target, over one horizon."

# For each fact that must match: its dimension, its name in a sentence, and the repair.
FACTS = {
    "cases": ("sample", "the evaluation cases", SAME_CASES),
    "period": ("sample", "the period", SAME_CASES),
    "folds": ("sample", "the folds", "Cross-validate both models on the same folds."),
    "exclusions": ("sample", "the rows left out", "Score both on the rows that both can score."),
    "resampling": ("sample", "the resampling of the test rows", "Score both on untouched rows."),
    "target": ("target", "the target", SAME_TARGET),
    "horizon": ("target", "the horizon", SAME_TARGET),
    "scale": ("target", "the scale", "Put the predictions on one scale, and score again."),
    "evaluation_rules": (
        "preprocessing",
        "the preparation of the evaluation data",
        "Prepare the evaluation data once, by one set of rules.",
    ),
    "depth": ("metric", "the depth", "Measure both at the depth that will be treated."),
    "distribution": ("metric", "the distribution", "Score both with one distribution's deviance."),
    "constants": ("metric", "the likelihood's constants", "Get both figures from one function."),
    "threshold": (
        "decision_rule",
        "the threshold",
        "Use one threshold, or one stated procedure that picks it.",
    ),
    "positive": ("decision_rule", "the positive class", "Take the same class as positive."),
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
        detail = f"Not stated for {' or '.join(silent)}: {what}."
        yield Finding(dimension, "unstated", detail, ASK)


def _must_match(fact: str, a: Evidence, b: Evidence) -> Iterator[Finding]:
    dimension, what, repair = FACTS[fact]
    of_a, of_b = getattr(a, fact), getattr(b, fact)
    if of_a is None or of_b is None:
        yield from _unstated(dimension, what, of_a, of_b)
    elif not _same(of_a, of_b):
        detail = f"They differ in {what}: {_said(of_a)} for A; {_said(of_b)} for B."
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
    yield from _unstated("sample", "whether the cases were held out", a.split, b.split)
    for side, evidence in (("A", a), ("B", b)):
        if evidence.split == "training" and not evidence.penalized:
            detail = f"{side} was scored on the cases that it was fitted on."
            yield Finding("sample", "leakage", detail, SAME_CASES)
        if evidence.tuned_on in SEES_EVALUATION and not evidence.penalized:
            detail = f"{side} was tuned or picked on the cases that it was scored on."
            repair = "Choose on validation data, and then score once on untouched cases."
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
        yield from _unstated("target", "the unit", a.unit, b.unit)
        if a.unit and b.unit and _size(a) != _size(b):
            detail = f"A is in {a.unit}; B is in {b.unit}."
            yield Finding("target", "conversion", detail, "Convert to one unit.", ("metric",))
    elif a.unit and b.unit and _size(a) != _size(b) and all(map(_shifts_with_the_unit, (a, b))):
        detail = f"A was fitted in {a.unit}; B was fitted in {b.unit}."
        yield Finding("target", "mismatch", detail, "Fit both in one unit.", ("metric",))


def _shifts_with_the_unit(evidence: Evidence) -> bool:
    """A likelihood's measures do, except gamma deviance, which uses only ratios."""
    if evidence.uses("distribution"):
        return evidence.distribution_name not in ("gamma", "binomial")
    return evidence.uses("constants") or evidence.uses("aggregate")


def _preprocessing(a: Evidence, b: Evidence) -> Iterator[Finding]:
    yield from _unstated("preprocessing", "the preparation steps", a.steps, b.steps)
    timing = "whether every predictor is known before the outcome"
    yield from _unstated("preprocessing", timing, a.late_predictors, b.late_predictors)
    yield from _must_match("evaluation_rules", a, b)
    for side, evidence in (("A", a), ("B", b)):
        # AIC and BIC hold out no cases, so there are none for a step to see too early.
        for step in () if evidence.penalized else evidence.steps or ():
            if step.fitted_on is None:
                detail = f"Not stated for {side}: the data that {step.name} learned from."
                yield Finding("preprocessing", "unstated", detail, ASK)
            elif step.fitted_on in SEES_EVALUATION:
                detail = f"{side}'s {step.name} learned from the evaluation cases."
                repair = "Learn it on the training data alone, then apply it to held-out data."
                if evidence.split == "cross-validation":
                    repair = "Repeat it inside each fold, on that fold's training data alone."
                yield Finding("preprocessing", "leakage", detail, repair)
        for predictor in evidence.late_predictors or ():
            detail = f"{side} uses {predictor}, which is known only after the outcome."
            yield Finding("preprocessing", "leakage", detail, "Drop it, refit and score again.")


def _metric(a: Evidence, b: Evidence) -> Iterator[Finding]:
    name_a, name_b = a.metric_name, b.metric_name
    if name_a is None or name_b is None:
        yield from _unstated("metric", "the metric", name_a, name_b)
        return
    detail = f"A reports {a.metric}; B reports {b.metric}."
    family = METRICS[name_a].family
    if family != METRICS[name_b].family:
        yield Finding("metric", "mismatch", detail, "Compute one metric for both.")
        return
    if name_a != name_b:
        yield Finding("metric", "conversion", detail, "One can be worked out from the other.")
    if a.uses("depth"):
        yield from _must_match("depth", a, b)
    elif family == "auc" and not _same(float(a.depth or 1), float(b.depth or 1)):
        detail = f"A's AUC runs to depth {a.depth or 1}; B's to depth {b.depth or 1}."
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
            detail = "One likelihood is made of probabilities, and the other of densities."
            repair = "Score both models' predictions with one metric on test data."
            yield Finding("metric", "mismatch", detail, repair, ALSO["distribution"])
    if a.uses("aggregate"):
        yield from _unstated("metric", "whether it is a sum or a mean", a.aggregate, b.aggregate)
        if {a.aggregate, b.aggregate} == {"sum", "mean"}:
            detail = f"A reports a {a.aggregate}; B reports a {b.aggregate}."
            yield Finding("metric", "conversion", detail, "Divide the sum by the number of cases.")


def _decision_rule(a: Evidence, b: Evidence) -> Iterator[Finding]:
    one_procedure = _same(a.threshold_rule, b.threshold_rule)
    if a.uses("threshold") and b.uses("threshold") and not one_procedure:
        yield from _must_match("threshold", a, b)
    for side, evidence in (("A", a), ("B", b)):
        if evidence.uses("threshold") and evidence.threshold_chosen_on in SEES_EVALUATION:
            detail = f"{side}'s threshold was tuned on the evaluation cases."
            repair = "Pick it on training or validation data."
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
