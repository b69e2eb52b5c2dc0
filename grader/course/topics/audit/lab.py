"""Two models' reports. Change a fact, and see whether they can still be ranked."""

from dataclasses import replace
from typing import Any

from grader.auditing import DIMENSIONS, Audit, Evidence, Step, audit
from grader.course.labs.charts import MODELS
from grader.course.labs.lab import Lab, Preset, Selector
from grader.course.labs.scene import Box, Color, Label, Panel, Scene, Shape, Token

MATCHED = Evidence(
    model="GLM",
    cases="March's policies",
    split="holdout",
    exclusions=(),
    resampling=(),
    target="lapse",
    horizon="within 90 days",
    steps=(Step("scaling", "training"),),
    evaluation_rules=(),
    late_predictors=(),
    metric="accuracy",
    threshold=0.5,
    positive="lapse",
)
LEAK = {"steps": (Step("scaling", "all"),)}

# For each option of each control: how A's facts and B's differ from MATCHED.
CHANGES: dict[str, dict[str, tuple[dict[str, Any], dict[str, Any]]]] = {
    "sample": {
        "Same": ({}, {}),
        "Other month": ({}, {"cases": "June's policies"}),
        "Not stated": ({}, {"cases": None}),
    },
    "target": {
        "Same": ({}, {}),
        "Other horizon": ({}, {"horizon": "within a year"}),
        "Not stated": ({}, {"horizon": None}),
    },
    "preprocessing": {
        "Training only": ({}, {}),
        "B leaks": ({}, LEAK),
        "Both leak": (LEAK, LEAK),
        "Not stated": ({}, {"steps": None}),
    },
    "algorithm": {"Same": ({}, {}), "Different": ({}, {"model": "Random forest"})},
    "metric": {
        "Both accuracy": ({"value": 0.91}, {"value": 0.94}),
        "Both AUC": ({"metric": "AUC", "value": 0.82}, {"metric": "AUC", "value": 0.85}),
        "Both sensitivity": (
            {"metric": "sensitivity", "value": 0.55},
            {"metric": "sensitivity", "value": 0.62},
        ),
        "Accuracy and error rate": ({"value": 0.91}, {"metric": "error rate", "value": 0.06}),
        "Accuracy and AUC": ({"value": 0.91}, {"metric": "AUC", "value": 0.85}),
    },
    "decision_rule": {
        "Same": ({}, {}),
        "Other threshold": ({}, {"threshold": 0.3}),
        "Other positive class": ({}, {"positive": "renewal"}),
        "Not stated": ({}, {"threshold": None}),
    },
}
MARKS: dict[str, tuple[str, Color]] = {
    "Match": ("✓", "good"),
    "May differ": ("✓", "good"),
    "Does not matter": ("✓", "good"),
    "Mismatch": ("✕", "bad"),
    "Leakage": ("✕", "bad"),
    "Unstated": ("?", "accent"),
    "Conversion": ("⇄", "accent"),
}
VERDICT_COLORS: dict[str, Color] = {"can rank": "good", "cannot rank": "bad"}
PANELS = (Panel(0, 400, 0, 314), Panel(400, 800, 0, 314), Panel(200, 600, 316))


def view(**chosen: str) -> Scene:
    a = b = MATCHED
    for control, option in chosen.items():
        for_a, for_b = CHANGES[control][option]
        a, b = replace(a, **for_a), replace(b, **for_b)
    result = audit(a, b)
    said_a, said_b = _report(a), _report(b)
    shapes: list[Shape] = []
    for place, name in enumerate(["algorithm", *DIMENSIONS]):
        left, top = 12 + 400 * (place // 3), 8 + 104 * (place % 3)
        status = _status(result, name, said_a[name] == said_b[name])
        mark, color = MARKS[status]
        shapes += [
            Box(left, top, 376, 96, "muted" if color == "good" else color, 0.09, radius=6),
            Label(left + 12, top + 20, _label(name), size=15, bold=True),
            Token(left + 354, top + 20, mark, color, radius=10),
            Label(left + 336, top + 20, status, color, "end", 14, bold=True),
        ]
        for y, model, said in ((top + 50, "A", said_a), (top + 75, "B", said_b)):
            shapes.append(Label(left + 12, y, model, MODELS[model], size=14, bold=True))
            shapes.append(Label(left + 34, y, said[name], size=14))
    color = VERDICT_COLORS.get(result.verdict, "accent")
    shapes.append(Box(212, 324, 376, 48, color, radius=8))
    shapes.append(Label(400, 348, f"Verdict: {result.verdict}", "paper", "middle", 19, bold=True))
    return Scene(shapes, _sentence(result), PANELS)


def _label(name: str) -> str:
    return name.replace("_", " ").capitalize()


def _report(evidence: Evidence) -> dict[str, str]:
    fitted_on = evidence.steps[0].fitted_on if evidence.steps else None
    scaling = {"training": "Scaled on training data", "all": "Scaled before the split"}
    metric = "AUC" if evidence.metric == "AUC" else str(evidence.metric).capitalize()
    threshold = (
        f"Threshold {evidence.threshold:.2f}" if evidence.threshold else "No threshold given"
    )
    return {
        "algorithm": str(evidence.model),
        "sample": f"{evidence.cases}, held out" if evidence.cases else "Cases not given",
        "target": f"Lapse {evidence.horizon}" if evidence.horizon else "Lapse; no horizon given",
        "preprocessing": scaling.get(fitted_on or "", "Preprocessing not described"),
        "metric": f"{metric} {evidence.value}",
        "decision_rule": f"{threshold}; {evidence.positive} positive",
    }


def _status(result: Audit, dimension: str, alike: bool) -> str:
    kinds = [finding.kind for finding in result.findings if finding.dimension == dimension]
    if kinds:
        return kinds[0].capitalize()
    if dimension == "algorithm":
        return "May differ"
    # The two scores differ on the metric's row, and that is no mismatch.
    return "Match" if alike or dimension == "metric" else "Does not matter"


def _sentence(result: Audit) -> str:
    if not result.deciding:
        return (
            "Everything that affects this metric matches, so you can rank the models. "
            f"{result.better} performs better on these cases, for this target and this metric."
        )
    first, *rest = result.deciding
    more = (
        " The other flagged items need fixing too." if _elsewhere(result, first.dimension) else ""
    )
    shared = (
        " A shared leak is still a leak." if rest and rest[0].dimension == first.dimension else ""
    )
    after = f" Then {result.better} performs better." if result.better else ""
    return f"{result.verdict.capitalize()}. {first.detail} {first.repair}{shared}{after}{more}"


def _elsewhere(result: Audit, dimension: str) -> bool:
    return any(finding.dimension != dimension for finding in result.findings)


CONTROLS = tuple(
    Selector(name, _label(name), next(iter(options)), tuple(options))
    for name, options in CHANGES.items()
)

LAB = Lab("audit", "Audit lab", (Preset("lapse", "Lapse", CONTROLS, view),))
