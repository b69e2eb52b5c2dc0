"""Like for Like: learn, and grade, how predictive models are compared."""

from grader import data, metrics
from grader.api import check, compare, draw, lab, points, question_types, quiz, score, start
from grader.api import load_ipython_extension as load_ipython_extension
from grader.auditing import Evidence, Step, audit

__all__ = [
    "Evidence",
    "Step",
    "audit",
    "check",
    "compare",
    "data",
    "draw",
    "lab",
    "metrics",
    "points",
    "question_types",
    "quiz",
    "score",
    "start",
]
