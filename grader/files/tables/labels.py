"""Columns of labels: classes, or the ids of groups."""

import re
from dataclasses import dataclass
from itertools import islice

import numpy as np
from numpy.typing import NDArray

from grader.files.tables.columns import NamedColumn, is_blank
from grader.files.tables.sheet import as_text, fold

_WHOLE_NUMBER = re.compile(r"^(-?\d+)[.,]0{1,2}$|^(-?[01])[.,]0+(?:e[-+]0+)?$")


@dataclass(frozen=True, eq=False)
class CodedLabels:
    """Each distinct label as first spelled, and each case's place among them (-1 if missing)."""

    names: list[str]
    codes: NDArray[np.intp]

    def first(self, code: int) -> int:
        """The index of the first case with this code."""
        return int(np.argmax(self.codes == code))


def label_key(value: object) -> str:
    """What makes two labels the same: "Yes" is " yes", and "1.0" is 1."""
    return _WHOLE_NUMBER.sub(r"\1\2", fold(as_text(value)))


def read_labels(column: NamedColumn) -> CodedLabels:
    """Number a column's labels in alphabetical order, which the order of the rows cannot change."""
    if isinstance(column.cells, np.ndarray):
        values = np.unique(column.cells)
        distinct, place = values.tolist(), np.searchsorted(values, column.cells)
    else:
        seen: dict[object, int] = {}
        place = np.fromiter((seen.setdefault(cell, len(seen)) for cell in column.cells), np.intp)
        distinct = list(seen)
    keys = [None if is_blank(value) else label_key(value) for value in distinct]
    spelling = dict(zip(reversed(keys), reversed(distinct), strict=True))
    code = {key: index for index, key in enumerate(sorted(k for k in spelling if k is not None))}
    codes = np.array([-1 if key is None else code[key] for key in keys], dtype=np.intp)
    return CodedLabels([as_text(spelling[key]).strip() for key in code], codes[place])


def holds_words(column: NamedColumn) -> bool:
    """Whether most of a column's first values are words, such as Yes or TRUE, and not numbers."""
    if isinstance(column.cells, np.ndarray):
        return False
    head = list(islice((cell for cell in column.cells if not is_blank(cell)), 200))
    return 2 * sum(as_text(cell).strip()[0].isalpha() for cell in head) > len(head)
