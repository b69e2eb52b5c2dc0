"""Columns of numbers as people write them: $1,234.50, 1.234,50 €, (12.5), 85%, NA.

`1.234` and `1,234` each have two readings. The column's other cells settle which is meant; failing
that, the other columns do; failing that, a comma-separated file is taken to use the decimal point.
"""

import math
import re
import unicodedata
from collections.abc import Sequence
from decimal import Decimal
from numbers import Real

import numpy as np

from grader.files.tables.columns import NamedColumn, is_blank
from grader.metrics.inputs import Floats

MARK_NAMES = {".": "decimal point", ",": "decimal comma"}
_CURRENCY = re.compile(r"^([-+(]?)\s*[$€£¥]\s*|\s*[$€£¥](?=\)?$)")
_DIGITS = {
    mark: re.compile(
        rf"[-+]?(?:[1-9]\d{{0,2}}(?:[{other} '’]\d{{3}})+|\d*)(?:[{mark}]\d*)?(?:[eE][-+]?\d+)?"
    )
    for mark, other in (".,", ",.")
}
_WITH_POINT = {
    ".": str.maketrans("", "", ", '’"),
    ",": str.maketrans(",", ".", ". '’"),
}


def read_numbers(
    columns: Sequence[NamedColumn], delimiter: str | None
) -> tuple[list[Floats], list[str]]:
    """Each column as numbers, with NaN where a value is missing; and notes on doubtful readings."""
    evidence = [_evidence(column) for column in columns]
    proven = {mark for mark, _ in evidence if mark}
    usual = proven.pop() if len(proven) == 1 else "." if delimiter == "," else None
    arrays, notes = [], []
    for column, (mark, index) in zip(columns, evidence, strict=True):
        if mark is None and index is not None:
            text = str(column.cells[index]).strip()
            if usual is None:
                raise column.error(
                    index,
                    f"could mean {parse(text, '.'):g} or {parse(text, ','):g}; "
                    "save the column without thousands separators and with 4 decimals",
                )
            if usual not in text:
                notes.append(f"In {column.name}, {text} was read as {parse(text, usual):g}.")
        arrays.append(_convert(column, mark or usual or ".", index))
    return arrays, notes


def parse(text: str, mark: str) -> float | None:
    """The number that some text spells with this decimal mark, or None."""
    text = unicodedata.normalize("NFKC", text).strip().replace("−", "-").replace("–", "-")
    bare = _CURRENCY.sub(r"\1", text)
    if bare == "-" and text != "-":  # Excel's accounting format shows 0 as "$ -"
        return 0.0
    if bare.startswith("(") and bare.endswith(")"):
        bare = "-" + bare[1:-1]
    digits = bare.removesuffix("%").strip()
    if not _DIGITS[mark].fullmatch(digits):
        return None
    # Moving the exponent, unlike dividing by 100, makes 57% exactly the threshold 0.57.
    exponent = "e-2" if bare.endswith("%") else ""
    try:
        return float(digits.translate(_WITH_POINT[mark]) + exponent)
    except ValueError:
        return None


def _evidence(column: NamedColumn) -> tuple[str | None, int | None]:
    """The decimal mark and the cell that proves it; or None and the first cell in doubt, if any."""
    doubtful = None
    for index, cell in enumerate(() if isinstance(column.cells, np.ndarray) else column.cells):
        if isinstance(cell, str) and ("." in cell or "," in cell):
            marks = [mark for mark in MARK_NAMES if parse(cell, mark) is not None]
            if len(marks) == 1 or (marks and re.search(r"[$£]\s*\d+,", cell)):
                return marks[0], index
            if marks and doubtful is None:
                doubtful = index
    return None, doubtful


def _convert(column: NamedColumn, mark: str, witness: int | None) -> Floats:
    if isinstance(column.cells, np.ndarray):
        values = column.cells.astype(float)
    else:
        values = np.fromiter((_number(cell, mark) for cell in column.cells), float)
    # Squares of anything larger overflow. Unreadable cells are marked with infinity.
    for index in np.flatnonzero(np.abs(values) > 1e100)[:1]:
        other = parse(str(column.cells[index]), "," if mark == "." else ".")
        if witness is not None and other is not None and abs(other) <= 1e100:
            clash = f"does not fit the {MARK_NAMES[mark]} of row {column.rows[witness]}"
            raise column.error(index, clash)
        raise column.error(index, "is not a usable number; correct it, or leave the cell empty")
    return values


def _number(cell: object, mark: str) -> float:
    if isinstance(cell, str):
        try:  # most cells are plain, and float is many times faster than parse
            return float(cell if mark == "." else cell.replace(".", "?").replace(",", "."))
        except ValueError:
            value = math.nan if is_blank(cell) else parse(cell, mark)
            return math.inf if value is None else value
    if isinstance(cell, Real | Decimal):
        return float(cell)
    return math.nan if is_blank(cell) else math.inf
