"""Can two reported scores be ranked? Judged from facts, on the five dimensions."""

from grader.auditing.evidence import METRICS, Evidence, Step
from grader.auditing.findings import DIMENSIONS, VERDICTS, Audit, Finding
from grader.auditing.rules import audit

__all__ = ["DIMENSIONS", "METRICS", "VERDICTS", "Audit", "Evidence", "Finding", "Step", "audit"]
