"""Like for Like: learn, and grade, how predictive models are compared."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from grader.api import check, compare, draw, lab, points, question_types, quiz, score, start
from grader.api import load_ipython_extension as load_ipython_extension

if TYPE_CHECKING:
    from grader import data, metrics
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


def __getattr__(name: str) -> Any:
    """These load on first use, so that checking an answer loads only what its topic needs."""
    if name in ("data", "metrics"):
        return import_module(f"grader.{name}")
    if name in ("Evidence", "Step", "audit"):
        return getattr(import_module("grader.auditing"), name)
    raise AttributeError(f"module 'grader' has no attribute {name!r}")


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
