"""Which of a table's other columns could identify its cases, judging by the first rows."""

import re
from collections.abc import Mapping, Sequence

from grader.comparison.repeats import named_like_id
from grader.files.tables.sheet import as_text

MAX_COLUMNS = 6  # each one costs time and memory in a large table
MIN_DISTINCT = 5
_FRACTION = re.compile(r"\d[.,]\d*[1-9]")


def possible_ids(header: Sequence[str], first_cells: Mapping[int, Sequence[object]]) -> list[int]:
    """Their positions: columns named like IDs, then varied ones that hold no fractions."""
    named = [place for place in first_cells if named_like_id(header[place])]
    unnamed = [place for place in first_cells if place not in named and _varied(first_cells[place])]
    return (named + unnamed)[:MAX_COLUMNS]


def _varied(cells: Sequence[object]) -> bool:
    texts = set(map(as_text, cells))
    return len(texts) >= MIN_DISTINCT and not any(map(_FRACTION.search, texts))
