"""The facts behind an AIC or a deviance, for the audit."""

from dataclasses import replace

from grader.auditing import Evidence
from grader.course.parts.audits import stated


def aic(value: float | None = None, *, missing: int = 0) -> Evidence:
    """From `summary` of a model that had to leave out so many rows for their missing values."""
    return replace(
        stated("AIC", value),
        cases="the training set",
        split="training",
        constants="included",
        exclusions=(f"{missing:,} with missing values",) if missing else (),
    )


def held_out_deviance(distribution: str, value: float | None = None) -> Evidence:
    return replace(stated("deviance", value), distribution=distribution, aggregate="mean")
