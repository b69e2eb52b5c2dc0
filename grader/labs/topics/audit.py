"""Two reports side by side. Change a fact, and see whether they can still be ranked."""

from dataclasses import replace
from typing import Any

from grader.auditing import DIMENSIONS, Audit, Evidence, Step, audit
from grader.labs.lab import Lab, Preset, Selector
from grader.labs.scene import Box, Colour, Label, Line, Scene, Shape, Token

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
MARKS: dict[str, tuple[str, Colour]] = {
    "Match": ("✓", "good"),
    "May differ": ("✓", "good"),
    "Does not matter": ("✓", "good"),
    "Mismatch": ("✕", "bad"),
    "Leakage": ("✕", "bad"),
    "Unstated": ("?", "accent"),
    "Conversion": ("⇄", "accent"),
}
VERDICT_COLOURS: dict[str, Colour] = {"can rank": "good", "cannot rank": "bad"}


def view(**chosen: str) -> Scene:
    a = b = MATCHED
    for control, option in chosen.items():
        for_a, for_b = CHANGES[control][option]
        a, b = replace(a, **for_a), replace(b, **for_b)
    result = audit(a, b)
    said_a, said_b = _report(a), _report(b)
    shapes: list[Shape] = [
        Label(140, 20, "Model A's report", "a", size=13, bold=True),
        Label(385, 20, "Model B's report", "b", size=13, bold=True),
        Label(635, 20, "The audit", size=13, bold=True),
    ]
    for row, name in enumerate(["algorithm", *DIMENSIONS]):
        y, status = 60 + 44 * row, _status(result, name, said_a[name] == said_b[name])
        mark, colour = MARKS[status]
        if colour != "good":
            shapes.append(Box(12, y - 20, 776, 40, colour, 0.1, radius=6))
        shapes += [
            Line([12, 788], [y - 22] * 2, "grid"),
            Label(20, y, _label(name), size=13, bold=True),
            Label(140, y, said_a[name], size=13),
            Label(385, y, said_b[name], size=13),
            Token(645, y, mark, colour, radius=10),
            Label(663, y, status, colour, size=13, bold=True),
        ]
    colour = VERDICT_COLOURS.get(result.verdict, "accent")
    shapes.append(Box(12, 316, 776, 52, colour, radius=8))
    shapes.append(Label(400, 342, f"Verdict: {result.verdict}", "paper", "middle", 19, bold=True))
    return Scene(shapes, _sentence(result))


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
        "preprocessing": scaling.get(fitted_on or "", "Preparation not described"),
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
            "Everything that this metric depends on matches, so the scores can be ranked: "
            f"{result.better} does better on these cases, for this target, by this metric."
        )
    first, *rest = result.deciding
    more = " The other shaded rows need repair too." if _elsewhere(result, first.dimension) else ""
    shared = (
        " A shared leak is still a leak." if rest and rest[0].dimension == first.dimension else ""
    )
    after = f" Then {result.better} does better." if result.better else ""
    return f"{result.verdict.capitalize()}. {first.detail} {first.repair}{shared}{after}{more}"


def _elsewhere(result: Audit, dimension: str) -> bool:
    return any(finding.dimension != dimension for finding in result.findings)


CONTROLS = tuple(
    Selector(name, _label(name), next(iter(options)), tuple(options))
    for name, options in CHANGES.items()
)

LAB = Lab("audit", "Audit lab", (Preset("lapse", "Lapse", CONTROLS, view),))
