"""A table's outcomes and predictions, as the plain arrays that a comparison takes."""

from dataclasses import dataclass

import numpy as np

from grader.comparison.cases import Cases, Model
from grader.comparison.difference import Codes
from grader.comparison.metric import PairedMetric
from grader.comparison.paired_metrics import METRICS
from grader.files.errors import UserError
from grader.files.tables.columns import ChosenColumns, NamedColumn
from grader.files.tables.labels import CodedLabels, holds_words, label_key, read_labels
from grader.files.tables.numbers import parse, read_numbers
from grader.metrics.inputs import Floats

FOR_AMOUNTS = [metric.id for metric in METRICS.values() if metric.takes_amounts]
# Labels that say for themselves whether the event happened.
HAPPENED = dict.fromkeys(["1", "true", "t", "yes", "y"], True) | dict.fromkeys(
    ["0", "false", "f", "no", "n"], False
)


@dataclass(frozen=True)
class OutcomeLabels:
    """The two labels of an outcome."""

    positive: str
    negative: str

    def meaning(self, label: object) -> bool | None:
        """Whether a label is the positive class (1 may stand for Yes), or None if neither."""
        key = label_key(label)
        own = {label_key(self.positive): True, label_key(self.negative): False}
        if key in own or key not in HAPPENED or not self.are_yes_and_no:
            return own.get(key)
        return HAPPENED[key] == HAPPENED[label_key(self.positive)]

    @property
    def are_yes_and_no(self) -> bool:
        """Whether the labels say which of them is the event."""
        said = {HAPPENED.get(label_key(label)) for label in (self.positive, self.negative)}
        return said == {True, False}


def read_cases(table: ChosenColumns, metric: PairedMetric, positive: object) -> Cases:
    """Read the columns: the outcome, one or two models' predictions, and perhaps the group."""
    outcome, *models = table.columns[:3]
    as_amounts = metric.takes_amounts and positive is None and not holds_words(outcome)
    classes = None
    if not as_amounts:
        classes, actual = _read_classes(outcome, positive)
    numeric = [outcome] * as_amounts + [m for m in models if as_amounts or not holds_words(m)]
    arrays, notes = read_numbers(numeric, table.delimiter)
    numbers = dict(zip(numeric, arrays, strict=True))
    if as_amounts:
        actual = numbers[outcome]
        classes = _classes_in_amounts(outcome, actual, metric)
    group = table.columns[3] if len(table.columns) > 3 else None
    return Cases(
        target=outcome.name,
        positive=classes.positive if classes else None,
        actual=actual,
        models=tuple(_read_model(column, numbers.get(column), classes) for column in models),
        rows=outcome.rows,
        group=group.name if group else None,
        groups=_read_groups(group, actual) if group else None,
        notes=(*table.notes, *notes),
        possible_ids=table.possible_ids,
    )


def two_labels(column: NamedColumn, advice: str) -> CodedLabels:
    """An outcome's two classes. `advice` is for whoever has more, and may have meant amounts."""
    labels = read_labels(column)
    if len(labels.names) > 2:
        commonest = np.argsort(-np.bincount(labels.codes[labels.codes >= 0]), kind="stable")
        usual = " and ".join(repr(labels.names[code][:40]) for code in commonest[:2])
        raise column.error(
            labels.first(commonest[2]),
            f"is a third outcome, after {usual}; there must be exactly two classes. {advice}",
        )
    if len(labels.names) < 2:
        holds = f"only one class, {labels.names[0]!r}" if labels.names else "no values"
        raise UserError(f"column {column.name!r} holds {holds}; both classes must occur")
    return labels


def _read_classes(column: NamedColumn, positive: object) -> tuple[OutcomeLabels, Floats]:
    """The two classes, and 1, 0 or NaN for each case."""
    advice = f"To compare amounts, name no positive class and use one of {', '.join(FOR_AMOUNTS)}"
    labels = two_labels(column, advice)
    first, second = labels.names
    either = f"{first!r} or {second!r}"
    if positive is None and not OutcomeLabels(first, second).are_yes_and_no:
        raise UserError(_unclear(column, either))
    first_is_positive = OutcomeLabels(first, second).meaning(True if positive is None else positive)
    if first_is_positive is None:
        raise UserError(f"the positive class in {column.name!r} is {either}, not {positive!r}")
    classes = OutcomeLabels(first, second) if first_is_positive else OutcomeLabels(second, first)
    return classes, np.array([first_is_positive, not first_is_positive, np.nan])[labels.codes]


def _classes_in_amounts(
    column: NamedColumn, actual: Floats, metric: PairedMetric
) -> OutcomeLabels | None:
    """Outcomes of 0 and 1 are classes. Other pairs, such as 1 and 2, may be codes for classes."""
    known = actual[~np.isnan(actual)]
    low, high = (known.min(), known.max()) if len(known) else (0, 0)
    if low == high or not np.all((known == low) | (known == high)):
        return None
    if (low, high) == (0, 1):
        return OutcomeLabels("1", "0")
    if metric.judges == "order" and low != 0:
        raise UserError(_unclear(column, f"{low:g} or {high:g}"))
    return None


def _unclear(column: NamedColumn, either: str) -> str:
    return (
        f"the positive class is unclear: is the event in {column.name!r} {either}? "
        "Name it with --positive (in Python, positive=)"
    )


def _read_model(column: NamedColumn, values: Floats | None, classes: OutcomeLabels | None) -> Model:
    if classes is None:
        assert values is not None  # amounts are predicted by numbers alone
        return Model(column.name, values)
    if values is None:
        return Model(column.name, _read_predicted_classes(column, classes), gives_classes=True)
    # Numbers are classes if they are the outcome's own two codes, or else just 1 and 0.
    known = values[~np.isnan(values)]
    own = [parse(label_key(label), ".") for label in (classes.positive, classes.negative)]
    for event, other in (own, (0, 1) if classes.meaning(1) is False else (1, 0)):
        if None not in (event, other) and np.all((known == event) | (known == other)):
            flags = np.where(np.isnan(values), np.nan, values == event)
            return Model(column.name, flags, gives_classes=True)
    return Model(column.name, values)


def _read_predicted_classes(column: NamedColumn, classes: OutcomeLabels) -> Floats:
    labels = read_labels(column)
    meanings = [classes.meaning(name) for name in labels.names]
    if None in meanings:
        neither = f"is neither of the outcomes, {classes.positive!r} and {classes.negative!r}"
        raise column.error(labels.first(meanings.index(None)), neither)
    return np.array([*meanings, np.nan], dtype=float)[labels.codes]


def _read_groups(column: NamedColumn, actual: Floats) -> Codes:
    codes = read_labels(column).codes
    for index in np.flatnonzero((codes < 0) & ~np.isnan(actual))[:1]:
        raise column.error(index, "names no group; every case needs one")
    return codes
