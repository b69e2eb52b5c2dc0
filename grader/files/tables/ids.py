"""Which of a table's other columns could identify its cases, judging by the first rows."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from grader.files.tables.sheet import as_text

MAX_COLUMNS = 6  # each one costs time and memory in a large table
MIN_DISTINCT = 5
_FRACTION = re.compile(r"\d[.,]\d*[1-9]")
_BLANKS = (None, "", " ", ".", "NA", "N/A", "#N/A", "<NA>", "NaN", "nan", "NULL", "None")
_WHO = (
    "row|case|record|obs|policy|policyholder|member|person|customer|client|patient|subject|account"
    "|user|insured|claimant|household|family|employee|participant|driver|contract"
)
_ID_NAME = re.compile(
    rf"\bid\b|\b(key|index|no|nbr|num|number|({_WHO})(id|no|num|number|index|name)?|(claim|p|u)id)$"
)


def named_like_id(name: str) -> bool:
    """Whether a heading is like policy_id, IDpol, rowIndex or Member."""
    words = re.findall(r"ID|[A-Z]?[a-z]+|[A-Z]+", name)
    return bool(_ID_NAME.search(" ".join(words).lower()))


def hashed(values: Any) -> NDArray[Any]:
    """A number for each cell in memory, which is the same for equal cells."""
    if getattr(values, "dtype", None) == np.int64:  # the usual ID, which is its own hash
        return np.asarray(values)
    return told_apart(np.fromiter(map(hash, map(str, values)), np.int64))


def told_apart(hashes: NDArray[Any]) -> NDArray[Any]:
    """Rows without an ID are not one case, so each gets a number of its own."""
    blank = np.flatnonzero(np.isin(hashes, list(map(hash, _BLANKS))))
    hashes[blank] = -1 - blank
    return hashes


def possible_ids(header: Sequence[str], first_cells: Mapping[int, Sequence[object]]) -> list[int]:
    """Their positions: columns named like IDs, then varied ones that hold no fractions."""
    named = [place for place in first_cells if named_like_id(header[place])]
    unnamed = [place for place in first_cells if place not in named and _varied(first_cells[place])]
    return (named + unnamed)[:MAX_COLUMNS]


def _varied(cells: Sequence[object]) -> bool:
    texts = set(map(as_text, cells))
    return len(texts) >= MIN_DISTINCT and not any(map(_FRACTION.search, texts))
