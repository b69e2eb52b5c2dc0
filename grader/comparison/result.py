"""A finished comparison, and its conclusion in words."""

import math
from dataclasses import asdict, dataclass, field
from typing import Any

from grader.comparison.baseline import Baseline
from grader.comparison.cases import Cases, DataFinding
from grader.comparison.difference import ALPHA, Difference
from grader.comparison.other_metrics import OtherMetric
from grader.comparison.paired_metrics import METRICS

JSON_VERSION = 1

SIGNIFICANCE = {
    "clear": "The difference is statistically significant at the 5% level.",
    "provisional": "The difference looks statistically significant, but the sample is too small "
    "to rely on the test.",
    "borderline": "The difference is borderline, because the confidence interval and the test "
    "disagree. Neither model is shown to be better.",
    "unclear": "The difference is not statistically significant. That does not show that the "
    "models are equally good, only that these cases cannot tell them apart.",
    "too few": "The sample is too small to tell whether the difference is statistically "
    "significant.",
}
TIE = "A tie on these cases does not show that they are equally good in general."
REPEATED = "Do not rely on the significance test yet."


@dataclass(frozen=True, kw_only=True)
class Comparison(Difference):
    """Two models' figures on their common cases, the difference (a - b), and the conclusion."""

    metric: str
    threshold: float | None
    depth: float
    better: str | None
    baseline: Baseline
    repeats: str | None
    findings: tuple[DataFinding, ...]
    other_metrics: tuple[OtherMetric, ...]
    questions: tuple[str, ...]
    cases: Cases = field(repr=False, compare=False)

    @property
    def n(self) -> int:
        """The number of common cases."""
        return len(self.cases.actual)

    @property
    def label(self) -> str:
        """The metric's name, with its threshold or depth."""
        return METRICS[self.metric].label(self.threshold, self.depth)

    @property
    def verdict(self) -> str:
        """As far as the data show: "can rank", "convert first" or "cannot rank"."""
        return verdict(self.findings)

    @property
    def evidence(self) -> str:
        """Whether the difference is statistically significant: a key of `SIGNIFICANCE`."""
        if self.interval is None or self.p_value is None:
            return "too few"
        signs = [self.interval[0] > 0 or self.interval[1] < 0, self.p_value < ALPHA]
        if self.caution:
            return "provisional" if all(signs) else "too few"
        if self.repeats and all(signs):
            return "provisional"
        return "clear" if all(signs) else "borderline" if any(signs) else "unclear"

    @property
    def reversals(self) -> list[OtherMetric]:
        """The other metrics on which the other model does better."""
        return [
            s for s in self.other_metrics if self.better and s.better not in (None, self.better)
        ]

    @property
    def conclusion(self) -> str:
        """A few sentences for a manager, confined to these cases, this target and this metric."""
        cases = self.cases
        if self.verdict != "can rank":
            causes = [f.message for f in self.findings if f.kind == self.verdict]
            names = f"{cases.a.name} and {cases.b.name}"
            return " ".join([f"{names} cannot be ranked on {self.label} yet.", *causes])
        sentences = [self._lead()]
        if self.repeats:
            sentences += [REPEATED, self.repeats]
        else:
            sentences.append(SIGNIFICANCE[self.evidence] if self.better else TIE)
        if self.baseline.not_beaten_by:
            sentences.append(self._unbeaten_baseline())
        if self.reversals:
            *most, last = (other.label for other in self.reversals)
            labels = f"{', '.join(most)} and {last}" if most else last
            sentences.append(
                f"The ranking reverses on {labels}, so the choice of metric decides the winner."
            )
        told = (self.caution, self.repeats)
        if any(f.kind == "warning" and f.message not in told for f in self.findings):
            sentences.append("Be sure to read the warnings about the data.")
        sentences.append("This applies only to these cases, this target and this metric.")
        return " ".join(sentences)

    def to_dict(self) -> dict[str, Any]:
        """The comparison as plain values, ready for JSON."""
        metric = METRICS[self.metric]
        return {
            "version": JSON_VERSION,
            "actual": self.cases.target,
            "models": list(self.cases.names),
            "metric": self.metric,
            "positive": self.cases.positive,
            "threshold": self.threshold if metric.uses_threshold else None,
            "depth": self.depth if metric.uses_depth else None,
            "group": self.cases.group,
            "n": self.n,
            "a": self.a,
            "b": self.b,
            "difference": self.difference,
            "standard_error": self.standard_error,
            "interval": list(self.interval) if self.interval else None,
            "p_value": self.p_value,
            "method": self.method,
            "verdict": self.verdict,
            "better": self.better,
            "evidence": self.evidence,
            "baseline": asdict(self.baseline) | {"not_beaten_by": [*self.baseline.not_beaten_by]},
            "findings": [asdict(finding) for finding in self.findings],
            "other_metrics": [asdict(other) for other in self.other_metrics],
            "questions": list(self.questions),
            "conclusion": self.conclusion,
        }

    def _lead(self) -> str:
        cases = self.cases
        (a, b), (figure_a, figure_b) = cases.names, figures(self.a, self.b)
        target = cases.target + (f" = {cases.positive}" if cases.positive else "")
        these = "this one case" if self.n == 1 else f"these {self.n:,} cases"
        if self.better is None:
            tie = f"the {self.label} of each is {figure_a}"
            return f"On {these}, {a} and {b} tie in predicting {target}: {tie}."
        if self.better == b:
            a, b, figure_a, figure_b = b, a, figure_b, figure_a
        verb = "does better than" if self.evidence == "clear" else "is ahead of"
        return (
            f"On {these}, {a} {verb} {b} in predicting {target}: "
            f"its {self.label} is {figure_a}, compared with {figure_b}."
        )

    def _unbeaten_baseline(self) -> str:
        first, *second = self.baseline.not_beaten_by
        who = "Neither model beats" if second else f"{first} does not beat"
        value = figures(self.a, self.b, self.baseline.value or 0)[2]
        said = f"{who} the trivial baseline, which scores {value} by {self.baseline.description}."
        return f"{said} {METRICS[self.metric].baseline_note or ''}".strip()


def verdict(findings: tuple[DataFinding, ...]) -> str:
    """The most serious kind of finding decides."""
    kinds = {finding.kind for finding in findings}
    return next((kind for kind in ("cannot rank", "convert first") if kind in kinds), "can rank")


def figures(a: float, b: float, *more: float) -> list[str]:
    """Numbers to the same decimals: 2.5495, 0.8237, or enough to tell a from b."""
    size = max(abs(a), abs(b))
    decimals = max(0, (4 if size >= 1 else 3) - math.floor(math.log10(size))) if size else 0
    if abs(a - b) > 1e-9 * size:
        decimals = max(decimals, -math.floor(math.log10(abs(a - b))))
    return [f"{value:z,.{decimals}f}" for value in (a, b, *more)]
