"""The cases on which two models are compared, and the rows that had to be left out."""

from dataclasses import dataclass, field, replace
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from grader.comparison.difference import Codes
from grader.comparison.metric import PairedMetric
from grader.files.errors import UserError
from grader.metrics.inputs import Flags, Floats


@dataclass(frozen=True)
class DataFinding:
    """Something that the data show. The first two kinds stop a winner from being named."""

    kind: Literal["cannot rank", "convert first", "warning", "note"]
    message: str


@dataclass(frozen=True, eq=False)
class Model:
    """A model's predictions: estimates, scores, or classes with 1 for the positive class."""

    name: str
    values: Floats
    gives_classes: bool = False

    @property
    def gives_probabilities(self) -> bool:
        """Whether the values lie from 0 to 1, or as near as a linear model's do."""
        return bool(self.values.min() >= -0.5 and self.values.max() <= 1.5)

    def judged_by(self, metric: PairedMetric, threshold: float | None) -> NDArray[Any]:
        """The predictions in the form that a metric takes."""
        return self.flags(threshold) if metric.uses_threshold else self.values

    def flags(self, threshold: float | None) -> Flags:
        """The cases predicted to be positive. Predicted classes need no threshold."""
        if self.gives_classes:
            return self.values > 0
        if threshold is None:
            raise UserError(
                f"the scores in {self.name!r} run from {self.values.min():.4g} to "
                f"{self.values.max():.4g}, not from 0 to 1, so there is no default "
                "threshold (cutoff); give one with --threshold (in Python, threshold=)"
            )
        return self.values >= threshold


@dataclass(frozen=True, eq=False)
class Cases:
    """Outcomes and predictions, with NaN where one is missing.

    If `positive` names a class, `actual` is 1 for that class and 0 for the other.
    """

    target: str
    positive: str | None
    actual: Floats
    models: tuple[Model, ...]  # two, except that a lab may have one
    rows: NDArray[np.int64]
    group: str | None = None
    groups: Codes | None = None
    notes: tuple[str, ...] = ()
    possible_ids: dict[str, NDArray[Any]] = field(default_factory=dict)

    @property
    def a(self) -> Model:
        """The first model."""
        return self.models[0]

    @property
    def b(self) -> Model:
        """The second model, or the only one."""
        return self.models[-1]

    @property
    def names(self) -> tuple[str, str]:
        """The names of A and B."""
        return self.a.name, self.b.name

    def where(self, kept: Flags) -> "Cases":
        """Some of the cases."""
        models = tuple(replace(model, values=model.values[kept]) for model in self.models)
        groups = None if self.groups is None else self.groups[kept]
        ids = {name: column[kept] for name, column in self.possible_ids.items()}
        return replace(
            self,
            actual=self.actual[kept],
            models=models,
            rows=self.rows[kept],
            groups=groups,
            possible_ids=ids,
        )


def common_cases(cases: Cases) -> tuple[Cases, list[DataFinding]]:
    """The cases with an outcome and both predictions, and an account of every other row."""
    findings = [DataFinding("note", note) for note in cases.notes]
    if totals := _totals_row(cases):
        message = f"Row {totals} holds the totals of the other rows and was left out."
        findings.append(DataFinding("note", message))
        cases = cases.where(cases.rows != totals)
    known = ~np.isnan(cases.actual)
    in_a, in_b = (~np.isnan(model.values) for model in (cases.a, cases.b))
    for name, filled in ((cases.target, known), (cases.a.name, in_a), (cases.b.name, in_b)):
        if not filled.any():
            raise UserError(f"column {name!r} holds no values")
    common = known & in_a & in_b
    if common.all():
        return cases, findings
    alone = len(cases.models) == 1
    if not common.any():
        raise UserError(
            "no case has both an outcome and a prediction"
            if alone
            else f"no case has an outcome and predictions from both {cases.a.name!r} and "
            f"{cases.b.name!r}; models tested on different cases cannot be ranked"
        )
    for reason, left_out in {
        "with no outcome": ~known,
        f"that only {cases.a.name} scored": known & in_a & ~in_b,
        f"that only {cases.b.name} scored": known & in_b & ~in_a,
        "with no prediction" if alone else "that neither model scored": known & ~in_a & ~in_b,
    }.items():
        if left_out.any():
            findings.append(DataFinding("warning", _left_out(cases.rows[left_out], reason)))
    if cases.positive and np.ptp(cases.actual[common]) == 0:
        raise UserError(f"only one class of {cases.target!r} is left among the complete cases")
    message = f"Only complete cases are compared: {common.sum():,} of {len(common):,}."
    return cases.where(common), [*findings, DataFinding("note", message)]


def _left_out(rows: NDArray[np.int64], reason: str) -> str:
    if len(rows) == 1:
        return f"One case {reason} was left out (row {rows[0]})."
    listed = ", ".join(map(str, rows[:5])) + (" and others" if len(rows) > 5 else "")
    return f"{len(rows):,} cases {reason} were left out (rows {listed})."


def _totals_row(cases: Cases) -> int | None:
    """A totals row with no label, or one in another language, would swamp every error."""
    if np.count_nonzero(cases.actual > 0) < 5:  # so few could add up by chance
        return None
    largest = int(np.nanargmax(cases.actual))
    columns = cases.actual, cases.a.values, cases.b.values
    adds_up = (np.isclose(2 * c[largest], np.nansum(c), rtol=1e-3, atol=0) for c in columns)
    return int(cases.rows[largest]) if all(adds_up) else None
