"""A user's table for a lab: its limits, its column names, and a first guess at their roles."""

import os
import re
from collections.abc import Mapping, Sequence
from copy import deepcopy
from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path
from statistics import fmean
from typing import Any

from grader.files.errors import UserError
from grader.files.tables.columns import is_blank
from grader.files.tables.ids import named_like_id
from grader.files.tables.labels import label_key
from grader.files.tables.numbers import parse
from grader.files.tables.sheet import Sheet, as_text, find_columns, fullest, read_sheet, sheets_in

MAX_ROWS = 100_000
MAX_BYTES = 5_000_000  # in base 64, this still fits in one message to a Jupyter kernel
SAMPLED = 200  # rows, for the guess
_ACTUAL = re.compile(r"actual|observed|outcome|target|truth|true|label|response|^(y|obs|y.test)$")
_PREDICTED = re.compile(
    r"pred|prob|score|model|estimat|fit|hat$|glm|gbm|forest|tree|boost|xgb|logi[st]|^(rf|p|a|b)$"
)


@dataclass(frozen=True, eq=False)
class OwnTable:
    """`source` is what `read_columns` takes. `samples` has some values of each named column."""

    name: str
    source: object
    samples: dict[str, list[str]]

    def heading(self, name: str) -> str:
        """A column's name as the table spells it."""
        return list(self.samples)[find_columns(list(self.samples), name, self.name)[0]]

    def guess(self, classes: bool, actual: str | None = None) -> tuple[str, list[str]]:
        """The column of actual values and those of the models, by their names and their values."""
        names = list(self.samples)
        numbers = {name: _numbers(cells) for name, cells in self.samples.items()}
        two = {name: len(set(map(label_key, cells))) <= 2 for name, cells in self.samples.items()}
        usual = [name for name in names if self.samples[name] and not _is_id(name)]
        named = [name for name in usual if _PREDICTED.search(name.lower())]
        sizes = {name: fmean(map(abs, values or [0])) for name, values in numbers.items()}

        def on_scale(model: str, outcome: str) -> bool:
            if model == outcome or two[model] or not numbers[model]:
                return False
            if two[outcome]:
                return min(numbers[model]) >= 0 and max(numbers[model]) <= 1
            return sizes[outcome] / 1.5 <= sizes[model] <= sizes[outcome] * 1.5

        def as_actual(name: str) -> tuple[int, ...]:
            suits = two[name] if classes else bool(numbers[name]) and not two[name]
            said = bool(_ACTUAL.search(name.lower()))
            predicted = any(on_scale(model, name) for model in named or usual)
            apart = min((abs(names.index(name) - names.index(n)) for n in named), default=0)
            return said and suits, name in usual, name not in named, said, predicted, suits, -apart

        outcome = actual or max(names, key=as_actual)
        others = [name for name in usual if name != outcome and (numbers[name] or two[name])]
        likely = [name for name in others if name in named or on_scale(name, outcome)]
        likely.sort(key=lambda name: (two[name], name not in named, not on_scale(name, outcome)))
        return outcome, (likely or others or [name for name in names if name != outcome])[:2]


def table_of(data: Any) -> OwnTable:
    """From a path, a DataFrame or a dict of columns, as it is now."""
    if isinstance(data, str | os.PathLike):
        path = Path(data)
        _check_size(path.stat().st_size if path.is_file() else 0, path.name)
        return _of_sheet(read_sheet(path))
    if not (isinstance(data, Mapping) or hasattr(data, "columns")):
        raise UserError("data must be a file's path, a DataFrame or a dict of columns")
    pairs = data.items() if hasattr(data, "items") else ((key, data[key]) for key in data.columns)
    columns = {str(key): values for key, values in pairs if hasattr(values, "__len__")}
    _check_rows(max(map(len, columns.values()), default=0), "the table")
    return _table("the table", deepcopy(data), {k: list(v) for k, v in columns.items()})


def table_in(content: bytes, name: str) -> OwnTable:
    """From a file that was chosen, or text that was pasted."""
    _check_size(len(content), name)
    return _of_sheet(fullest(sheets_in(content, name)))


def _of_sheet(sheet: Sheet) -> OwnTable:
    rows, filled = [], 0
    for row in sheet.stream():
        rows.append(row)
        _check_rows((filled := filled + any(row)) - 1, sheet.name)
    sheet = replace(sheet, stream=lambda: iter(rows))  # a workbook is slow to read again
    start = _header(sheet)
    header, below = sheet.top[start], [row for row in rows[start + 1 :] if any(row)]
    if below and sheet.layout and all(len(r) == len(header) + 1 and r[-1] for r in below[:5]):
        header = ["", *header]  # R's row names
    columns = {
        " ".join(name.split()): [row[place] for row in below if place < len(row)]
        for place, name in enumerate(header)
    }
    return _table(sheet.name, sheet, columns)


def _header(sheet: Sheet) -> int:
    """R and pandas leave a heading empty, so the first full row may already be a case."""
    for index in range(sheet.find_header(), -1, -1):
        cells = [cell for cell in sheet.top[index] if not is_blank(cell)]
        if len(cells) > 1 and not any(map(_number, cells)):
            return index
    raise UserError(
        f"{sheet.name} needs a row of headings above at least two columns, the actual values and "
        "the predictions. Separate the columns with tabs, commas or semicolons"
    )


def _table(name: str, source: object, columns: Mapping[str, Sequence[object]]) -> OwnTable:
    samples = {
        heading: [
            as_text(cell)
            for cell in islice(cells, 0, None, len(cells) // SAMPLED + 1)
            if not is_blank(cell)
        ]
        for heading, cells in columns.items()
        if heading.strip()
    }
    if len(samples) < 2:
        raise UserError(f"{name} needs a column of actual values and a column of predictions")
    return OwnTable(name, source, samples)


def _number(cell: str) -> list[float]:
    """The number that a cell spells with either decimal mark, if any."""
    return [number for mark in ".," if (number := parse(cell, mark)) is not None][:1]


def _numbers(cells: list[str]) -> list[float]:
    """None of them, unless most of the cells are numbers."""
    numbers = [number for cell in cells for number in _number(cell)]
    return numbers if 2 * len(numbers) > len(cells) else []


def _is_id(name: str) -> bool:
    return named_like_id(name) or name.startswith("Unnamed: ")


def _check_size(size: int, name: str) -> None:
    if size > MAX_BYTES:
        raise UserError(
            f"{name} is past a lab's limit of {MAX_BYTES // 10**6} MB; keep only the columns needed"
        )


def _check_rows(rows: int, name: str) -> None:
    if rows > MAX_ROWS:
        raise UserError(
            f"{name} is past a lab's limit of {MAX_ROWS:,} rows; use a sample, or grader compare"
        )
