"""Turn lists, arrays and Series into checked arrays, so that the formulas can stay short."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

Floats = NDArray[np.float64]
Flags = NDArray[np.bool_]


class DomainError(ValueError):
    """A value for which a metric is not defined. A caller that knows its row can say so."""

    def __init__(self, role: str, index: int, value: float, rule: str) -> None:
        super().__init__(role, index, value, rule)
        self.role, self.index, self.value, self.rule = role, index, value, rule

    def __str__(self) -> str:
        return f"{self.role} is {self.value:g} at case {self.index + 1}: {self.rule}"


def require(allowed: Flags, values: Floats, role: str, rule: str) -> None:
    """Refuse the first of the "actual" or "predicted" values that breaks a metric's rule."""
    if not allowed.all():
        index = int(np.argmin(allowed))
        raise DomainError(role, index, float(values[index]), rule)


def numbers(values: ArrayLike, name: str) -> Floats:
    """One finite number for each case."""
    column = _column(values, name)
    try:
        array = column.astype(float, copy=False)
    except (TypeError, ValueError):
        _refuse_missing(column, name)
        raise ValueError(f"{name} must hold numbers only") from None
    if not np.isfinite(array).all():
        _refuse_missing(array, name)
        raise ValueError(f"{name} holds an infinite value")
    return array


def paired_numbers(actual: ArrayLike, predicted: ArrayLike) -> tuple[Floats, Floats]:
    """An actual and a predicted number for each case."""
    outcomes, estimates = numbers(actual, "actual"), numbers(predicted, "predicted")
    same_length(actual=outcomes, predicted=estimates)
    return outcomes, estimates


def events(positive: object, **columns: ArrayLike) -> list[Flags]:
    """For each column of labels, whether each case is in the positive class."""
    arrays = {name: _column(values, name) for name, values in columns.items()}
    labels: set[object] = set()
    for name, array in arrays.items():
        distinct = set((np.unique(array) if array.dtype.kind == "f" else array).tolist())
        if any(map(is_missing, distinct)):
            _refuse_missing(array, name)
        labels |= distinct
    event = _positive_label(labels, positive)
    return [np.asarray(array == event, dtype=bool) for array in arrays.values()]


def scored_events(actual: ArrayLike, scores: ArrayLike, positive: object) -> tuple[Flags, Floats]:
    """Whether each case is positive, and its score."""
    (is_event,) = events(positive, actual=actual)
    values = numbers(scores, "scores")
    same_length(actual=is_event, scores=values)
    return is_event, values


def same_length(**arrays: NDArray[Any]) -> None:
    """Refuse columns that cannot be paired case by case."""
    if len({len(array) for array in arrays.values()}) > 1:
        sizes = ", ".join(f"{name} has {len(array)}" for name, array in arrays.items())
        raise ValueError(f"the lengths differ: {sizes}")


def check_depth(depth: float) -> None:
    """Refuse a depth that is not a share."""
    if not 0 < depth <= 1:
        raise ValueError(f"depth must be above 0 and at most 1 (0.1 for 10%), not {depth:g}")


def ratio(top: float, bottom: float) -> float | None:
    """A quotient, or None where there is nothing to divide by."""
    return float(top / bottom) if bottom else None


def is_missing(value: object) -> bool:
    """Whether a value is None, NaN or pandas' NA."""
    try:
        return value is None or bool(value != value)
    except TypeError:  # pandas' NA refuses to be true or false
        return True


def _column(values: ArrayLike, name: str) -> NDArray[Any]:
    array = np.asarray(values)
    if array.dtype.kind == "U":  # numpy would spell a NaN among words as the word "nan"
        array = np.asarray(values, dtype=object)
    if array.ndim != 1:
        raise ValueError(f"{name} must be a single list or column, with one value for each case")
    if array.size == 0:
        raise ValueError(f"{name} is empty")
    return array


def _refuse_missing(array: NDArray[Any], name: str) -> None:
    for case, value in enumerate(array.tolist(), start=1):
        if is_missing(value):
            raise ValueError(f"{name} has a missing value, at case {case}")


def _positive_label(labels: set[object], positive: object) -> object:
    if len(labels) > 2:
        raise ValueError(f"there must be at most two labels, but there are {_list(labels)}")
    if positive is None:
        if labels <= {0, 1}:
            return 1
        raise ValueError(f"name the positive class with positive=; the labels are {_list(labels)}")
    if len(labels | {positive}) > 2:
        raise ValueError(f"the positive class {positive!r} is not among the labels {_list(labels)}")
    return positive


def _list(labels: set[object]) -> str:
    shown = sorted(map(repr, labels))
    return ", ".join(shown[:4]) + (", ..." if len(shown) > 4 else "")
