"""What an audit returns."""

from dataclasses import dataclass
from typing import Literal

DIMENSIONS = ("sample", "target", "preprocessing", "metric", "decision_rule")
FindingKind = Literal["mismatch", "leakage", "unstated", "conversion"]

# The verdict is the first that applies.
VERDICTS: dict[str, tuple[FindingKind, ...]] = {
    "cannot rank": ("mismatch", "leakage"),
    "not enough stated": ("unstated",),
    "convert first": ("conversion",),
    "can rank": (),
}


@dataclass(frozen=True)
class Finding:
    """One obstacle to a ranking. `also` holds other dimensions that could fairly be named."""

    dimension: str
    kind: FindingKind
    detail: str
    repair: str
    also: tuple[str, ...] = ()


@dataclass(frozen=True)
class Audit:
    """`better` is "A", "B" or "tie" where the two reported values can be ranked, else None."""

    findings: tuple[Finding, ...]
    better: str | None = None

    @property
    def verdict(self) -> str:
        found = {finding.kind for finding in self.findings}
        return next((name for name, kinds in VERDICTS.items() if found & set(kinds)), "can rank")

    @property
    def deciding(self) -> tuple[Finding, ...]:
        """The findings that the verdict rests on."""
        return tuple(each for each in self.findings if each.kind in VERDICTS[self.verdict])

    def __str__(self) -> str:
        lines = [f"- {f.dimension} ({f.kind}): {f.detail} {f.repair}" for f in self.findings]
        return "\n".join([f"Verdict: {self.verdict}.", *lines])
