"""Named columns, from a file or from memory, each cell with the row that it came from."""

import os
import re
from array import array
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain, islice
from statistics import mode
from typing import Any

import numpy as np
from numpy.typing import NDArray

from grader.files.errors import UserError
from grader.files.tables.ids import hashed, possible_ids, told_apart
from grader.files.tables.sheet import (
    HEADER_SEARCH_ROWS,
    MAX_ROWS,
    Sheet,
    as_text,
    find_columns,
    read_sheets,
)
from grader.metrics.inputs import is_missing

# How R, pandas, SAS, SQL and Excel write a missing value.
MISSING = frozenset({"", "na", "n/a", "nan", "<na>", ".", "null", "#n/a"})
SUMMARY_WORDS = frozenset({"total", "totals", "grand total", "subtotal", "sum", "average", "mean"})


@dataclass(frozen=True, eq=False)
class NamedColumn:
    """Cells as they came: a list of text and other values, or an array of numbers."""

    name: str
    cells: Sequence[object] | NDArray[Any]
    rows: NDArray[np.int64]

    def error(self, index: int, what: str) -> ValueError:
        """An error that names a cell and says what is wrong with it."""
        cell = as_text(self.cells[index]).strip()[:40]
        return UserError(f"column {self.name!r}, row {self.rows[index]}: {cell!r} {what}")


@dataclass(frozen=True)
class ChosenColumns:
    """The columns asked for, in that order, and notes on how they were read.

    `possible_ids` has other columns that could identify cases: equal cells have equal numbers.
    """

    columns: list[NamedColumn]
    notes: list[str]
    possible_ids: dict[str, NDArray[Any]]
    delimiter: str | None = None


def is_blank(cell: object) -> bool:
    """Whether a cell holds no value."""
    return cell.strip().lower() in MISSING if isinstance(cell, str) else is_missing(cell)


def read_columns(
    source: object, names: Sequence[str], progress: Callable[[str], None]
) -> ChosenColumns:
    """Find columns by name in a file, a sheet, a DataFrame or a dict of columns."""
    if isinstance(source, Sheet):
        return _from_sheet(source, names, progress)
    if isinstance(source, str | os.PathLike):
        return _from_sheet(_sheet_with(os.fspath(source), names), names, progress)
    if isinstance(source, Mapping) or hasattr(source, "columns"):
        return _from_memory(source, names)
    raise UserError("the table must be a file's path, a DataFrame or a dict of columns")


def _from_memory(table: Any, names: Sequence[str]) -> ChosenColumns:
    keys = list(table.keys() if isinstance(table, Mapping) else table.columns)
    header = [str(key) for key in keys]
    places = _places(header, names, "the table")
    # By position where that is possible, since pandas lets two columns share a name.
    every = [table.iloc[:, i] if hasattr(table, "iloc") else table[k] for i, k in enumerate(keys)]
    found = {}
    for place in chain(*places):
        values = every[place]
        if not _is_list(values) or np.ndim(values) != 1:
            raise UserError(f"column {header[place]!r} must be a list with a value for each case")
        if len(values) > MAX_ROWS:
            raise UserError(f"the table is past the limit of {MAX_ROWS:,} rows")
        numeric = np.asarray(values)
        cells = numeric if numeric.dtype.kind in "biuf" else list(values)
        found[place] = NamedColumn(header[place], cells, np.arange(1, len(values) + 1))
    columns = _one_of_each(found, places, "the table")
    if len({len(column.cells) for column in columns}) > 1:
        sizes = ", ".join(f"{column.name!r} has {len(column.cells)}" for column in columns)
        raise UserError(f"the columns differ in length: {sizes}")
    if not len(columns[0].cells):
        raise UserError("the table has no rows")
    first_cells = {
        place: list(islice(values, HEADER_SEARCH_ROWS))
        for place, values in enumerate(every)
        if place not in found and _is_list(values) and len(values) == len(columns[0].cells)
    }
    ids = {header[place]: hashed(every[place]) for place in possible_ids(header, first_cells)}
    return ChosenColumns(columns, [], ids)


def _is_list(values: object) -> bool:
    flat = getattr(values, "ndim", 1) == 1
    return flat and hasattr(values, "__len__") and not isinstance(values, str)


def _sheet_with(path: str, names: Sequence[str]) -> Sheet:
    sheets = read_sheets(path, names)
    holding = [sheet for sheet in sheets if sheet.has_header(*names)]
    if len(holding) > 1:
        both = " and ".join(sheet.name for sheet in holding[:2])
        raise UserError(f"{both} both have these columns; save the one you want as a separate file")
    return holding[0] if holding else max(sheets, key=lambda s: sum(map(s.has_header, names)))


def _places(header: Sequence[str], names: Sequence[str], table: str) -> list[list[int]]:
    places = [find_columns(header, name, table) for name in names]
    for name, place in zip(names, places, strict=True):
        if places.count(place) > 1:
            raise UserError(f"column {name!r} is named twice; each option needs its own column")
    return places


def _one_of_each(
    found: Mapping[int, NamedColumn], places: list[list[int]], table: str
) -> list[NamedColumn]:
    """A join or a paste often leaves two copies of a column. Either will do, if they agree."""
    for first, *copies in places:
        for copy in copies:
            cells = zip(found[first].rows, found[first].cells, found[copy].cells, strict=True)
            for row, *pair in cells:
                if len({None if is_blank(cell) else as_text(cell).strip() for cell in pair}) > 1:
                    raise UserError(
                        f"{table} has more than one column named {found[first].name!r}: columns "
                        f"{first + 1} and {copy + 1}, which differ in row {row}; rename or delete "
                        "the one that you do not want"
                    )
    return [found[first] for first, *_ in places]


def _from_sheet(
    sheet: Sheet, names: Sequence[str], progress: Callable[[str], None]
) -> ChosenColumns:
    start = sheet.find_header(*names)
    header, notes = sheet.top[start], list(sheet.notes)
    if sheet.layout and _has_row_names(sheet, start):
        header = ["", *header]
        notes.append(
            "Each row has one more cell than the header, so the first was read as its name."
        )
    places = _places(header, names, sheet.name)
    cells: dict[int, list[object]] = {place: [] for place in chain(*places)}
    below = [row for row in sheet.top[start + 1 :] if any(row)]
    first_cells = {
        place: [row[place] for row in below if place < len(row)]
        for place in range(len(header))
        if place not in cells
    }
    hashes = {place: array("q") for place in possible_ids(header, first_cells)}
    numbers, summaries = array("q"), []
    for number, first, row in _filled_rows(sheet, start, len(header), notes, progress):
        numbers.append(number)
        if first.lower().rstrip(":") in SUMMARY_WORDS:
            summaries.append(number)
        for place, column in cells.items():
            column.append(row[place] if place < len(row) else None)
        for place, codes in hashes.items():
            codes.append(hash(row[place]) if place < len(row) else 0)
    if not numbers:
        raise UserError(f"{sheet.name} has no rows below its header")
    kept, summary_notes = _without_summaries(numbers, summaries)
    rows = np.array(numbers[:kept], dtype=np.int64)
    found = {
        place: NamedColumn(" ".join(header[place].split()), column[:kept], rows)
        for place, column in cells.items()
    }
    columns = _one_of_each(found, places, sheet.name)
    ids = {
        header[place].strip(): told_apart(np.array(codes)[:kept]) for place, codes in hashes.items()
    }
    return ChosenColumns(columns, notes + summary_notes, ids, sheet.delimiter)


def _has_row_names(sheet: Sheet, start: int) -> bool:
    """R's write.table gives the column of row names no place in the header."""
    width, rows = len(sheet.top[start]), [row for row in sheet.top[start + 1 :] if any(row)]
    if not rows or any(len(row) != width + 1 for row in rows):
        return False
    if len(names := {row[0] for row in rows}) < len(rows):
        return False
    if any(as_text(row[-1]).strip() for row in islice(sheet.stream(), start + 1, None) if row):
        return True
    if any(re.fullmatch(r"-?\d+[.,]\d+", x) and re.split("[.,]", x)[0] not in names for x in names):
        return False  # R names a row 3.1 only as a copy of row 3
    raise UserError(
        f"{sheet.name}: each row has one more cell than the header and ends with an empty one, so "
        "either the first cells are R's row names or each row ends with an extra separator. In R, "
        "write it with row.names = FALSE; otherwise, add that separator to the end of the header"
    )


def _filled_rows(
    sheet: Sheet, header: int, width: int, notes: list[str], progress: Callable[[str], None]
) -> Iterator[tuple[int, str, Sequence[object]]]:
    """The number, first filled cell and cells of each row below the header that is not empty."""
    usual = max(width, mode([len(row) for row in sheet.top[header + 1 :] if any(row)] or [0]))
    short = 0
    for number, row in enumerate(islice(sheet.stream(), header + 1, None), start=header + 2):
        if number % 10_000 == 0:
            progress(f"Reading row {number:,}")
        if number - header - 1 > MAX_ROWS:
            raise UserError(f"{sheet.name} is past the limit of {MAX_ROWS:,} rows")
        for cell in row:
            if cell is not None and (first := str(cell).strip()):
                break
        else:
            continue
        if len(row) != width and sheet.layout:
            beyond = len(row) > usual or any(as_text(cell).strip() for cell in row[width:])
            if beyond or sheet.delimiter == " ":
                raise UserError(
                    f"{sheet.name}, row {number}: there are {len(row)} cells under {width} "
                    f"headings; a value that contains {sheet.delimiter!r} needs quotation marks"
                )
            short = short or (number if 1 < len(row) < width else 0)
        yield number, first, row
    if short:
        notes.append(
            f"Row {short} has fewer cells than the header. The last cells of such rows were read "
            "as empty, so check that none is missing from the middle."
        )


def _without_summaries(rows: Sequence[int], summaries: list[int]) -> tuple[int, list[str]]:
    """How many rows to keep. "Total" can also be a kind of loss, so only a footer is left out."""
    if not summaries:
        return len(rows), []
    kept = len(rows) - len(summaries)
    if kept and rows[kept] == summaries[0]:
        return kept, [f"Row {row} is labeled as a summary and was left out." for row in summaries]
    return len(rows), [
        f"Row {summaries[0]} starts with a word such as Total, but other rows follow it. "
        "Check that no subtotal is counted as a case."
    ]
