"""A finished comparison, and its conclusion in words."""

import math
from dataclasses import asdict, dataclass, field
from typing import Any

from grader.comparison.cases import Cases, DataFinding
from grader.comparison.difference import ALPHA, Difference
from grader.comparison.other_metrics import OtherMetric
from grader.comparison.paired_metrics import METRICS

JSON_VERSION = 1

STRENGTH = {
    "clear": "The gap is larger than chance would plausibly explain.",
    "provisional": "The gap looks larger than chance would explain, but the sample is too small "
    "to rely on the test.",
    "borderline": "The gap is borderline, as the interval and the test disagree: neither model is "
    "shown to be better.",
    "unclear": "The gap could be chance: neither model is shown to be better, nor are they shown "
    "to be equal.",
    "too few": "The sample is too small to tell whether the gap is more than chance.",
}
TIE = "A tie here does not show that they are equally good at large."


@dataclass(frozen=True, kw_only=True)
class Comparison(Difference):
    """Two models' figures on their common cases, the gap (a - b), and what may be concluded."""

    metric: str
    threshold: float | None
    depth: float
    better: str | None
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
        """Whether the gap is more than noise: one of the keys of `STRENGTH`."""
        if self.interval is None or self.p_value is None:
            return "too few"
        signs = [self.interval[0] > 0 or self.interval[1] < 0, self.p_value < ALPHA]
        if self.caution:
            return "provisional" if all(signs) else "too few"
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
            return " ".join([f"{names} cannot be ranked on {self.label} as they stand.", *causes])
        target = cases.target + (f" = {cases.positive}" if cases.positive else "")
        these = "this one case" if self.n == 1 else f"these {self.n:,} cases"
        sentences = [f"On {these}, predicting {target} and judged by {self.label}, {self._lead()}."]
        sentences.append(STRENGTH[self.evidence] if self.better else TIE)
        if self.reversals:
            *most, last = (other.label for other in self.reversals)
            labels = f"{', '.join(most)} and {last}" if most else last
            sentences.append(
                f"The ranking reverses on {labels}, so the choice of metric decides the winner."
            )
        if any(f.kind == "warning" and f.message != self.caution for f in self.findings):
            sentences.append("Read this together with the warnings about the data.")
        sentences.append("This speaks for these cases, this target and this metric only.")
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
            "findings": [asdict(finding) for finding in self.findings],
            "other_metrics": [asdict(other) for other in self.other_metrics],
            "questions": list(self.questions),
            "conclusion": self.conclusion,
        }

    def _lead(self) -> str:
        a, b = self.cases.names
        figure_a, figure_b = figures(self.a, self.b)
        if self.better is None:
            return f"{a} and {b} tie at {figure_a}"
        if self.better == b:
            a, b, figure_a, figure_b = b, a, figure_b, figure_a
        verb = "does better than" if self.evidence == "clear" else "is ahead of"
        return f"{a} {verb} {b}: {figure_a} against {figure_b}"


def verdict(findings: tuple[DataFinding, ...]) -> str:
    """The gravest kind of finding decides."""
    kinds = {finding.kind for finding in findings}
    return next((kind for kind in ("cannot rank", "convert first") if kind in kinds), "can rank")


def figures(a: float, b: float, *more: float) -> list[str]:
    """Numbers to the same decimals: 2.5495, 0.8237, or enough to tell a from b."""
    size = max(abs(a), abs(b))
    decimals = max(0, (4 if size >= 1 else 3) - math.floor(math.log10(size))) if size else 0
    if abs(a - b) > 1e-9 * size:
        decimals = max(decimals, -math.floor(math.log10(abs(a - b))))
    return [f"{value:z,.{decimals}f}" for value in (a, b, *more)]
