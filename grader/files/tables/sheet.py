"""A user's table, cell by cell, as it was saved."""

import difflib
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import islice
from pathlib import Path

from grader.files.errors import UserError
from grader.files.tables import xlsx
from grader.files.tables.delimited import Layout, find_layout

MAX_BYTES = 200_000_000
MAX_ROWS = 1_200_000
HEADER_SEARCH_ROWS = 100

ZIP_SIGNATURE = b"PK\x03\x04"
OLD_EXCEL_SIGNATURE = b"\xd0\xcf\x11\xe0"


@dataclass(frozen=True)
class Sheet:
    """A CSV or TSV file, or one sheet of a workbook. Index 0 is the spreadsheet's row 1."""

    name: str
    stream: Callable[[], Iterator[Sequence[object]]]
    layout: Layout | None = None

    @cached_property
    def rows(self) -> list[list[str]]:
        """Every row as text, untrimmed. Rows may be empty, and may differ in length."""
        return [[as_text(cell) for cell in row] for row in self.stream()]

    @cached_property
    def top(self) -> list[list[str]]:
        """The first rows, among which the header is sought."""
        rows = islice(self.stream(), HEADER_SEARCH_ROWS)
        return [[as_text(cell) for cell in row] for row in rows]

    @property
    def delimiter(self) -> str | None:
        """What separates the cells, or None in a workbook."""
        return self.layout.delimiter if self.layout else None

    @property
    def notes(self) -> list[str]:
        """What was assumed in reading it."""
        if self.layout is None or self.layout.encoding.startswith("utf"):
            return []
        return [
            f"{self.name} is not Unicode, so it was read as Windows-1252. If any letters look "
            "wrong, save it as CSV UTF-8."
        ]

    def has_header(self, *names: str) -> bool:
        """Whether a row near the top holds all these names."""
        return any(_holds(row, names) == len(names) for row in self.top)

    def find_header(self, *names: str) -> int:
        """The index of the first row that holds all these names, in any letter case.

        Given no names, it is the first row that is as full as the table's usual row.
        """
        filled = [sum(bool(cell.strip()) for cell in row) for row in self.top]
        if not any(filled):
            raise UserError(f"{self.name} is empty")
        usual = max(Counter(filter(None, filled)).items(), key=lambda item: item[::-1])[0]
        fit = [(_holds(row, names), n >= usual) for row, n in zip(self.top, filled, strict=True)]
        index = fit.index(max(fit))
        for name in names:
            find_columns(self.top[index], name, self.name)
        return index

    def to_bytes(self, rows: Iterable[Sequence[str]], *, quoted: bool = False) -> bytes:
        """These rows with this file's encoding, byte order mark, delimiter and line ends."""
        if self.layout is None:
            raise UserError(f"{self.name} is in a workbook; save it as CSV to have it filled in")
        return self.layout.write(rows, quoted)


def read_sheet(path: str | Path) -> Sheet:
    """A CSV or TSV file, or the sheet of a workbook that has most in its first rows."""
    return fullest(read_sheets(path))


def fullest(sheets: Iterable[Sheet]) -> Sheet:
    """The one that has most in its first rows."""
    return max(sheets, key=lambda sheet: sum(bool(cell) for row in sheet.top for cell in row))


def read_sheets(path: str | Path, headings: Sequence[str] = ()) -> list[Sheet]:
    """Every visible sheet of a file."""
    path = Path(path)
    if not path.is_file():
        raise UserError(f"{path} is a folder" if path.is_dir() else f"there is no file {path}")
    _check_size(path.stat().st_size, path.name)
    return sheets_in(path.read_bytes(), path.name, headings)


def sheets_in(data: bytes, name: str, headings: Sequence[str] = ()) -> list[Sheet]:
    """A file's contents, not its name, say what kind it is."""
    if not data:
        raise UserError(f"{name} is empty")
    if data.startswith(OLD_EXCEL_SIGNATURE):
        raise UserError(f"{name} is an old or locked Excel file; save it as xlsx or CSV")
    if data.startswith(ZIP_SIGNATURE):
        return _workbook_sheets(data, name)
    if max(data.count(b"\n"), data.count(b"\r")) > MAX_ROWS + HEADER_SEARCH_ROWS:
        raise UserError(f"{name} is past the limit of {MAX_ROWS:,} rows")
    is_header = (lambda row: _holds(row, headings) > len(headings) / 2) if headings else None
    layout = find_layout(data, name, is_header)
    return [Sheet(name, partial(layout.read, data, name), layout)]


def find_column(header: Sequence[str], name: str, table: str) -> int:
    """The position of the one column with this name."""
    first, *more = find_columns(header, name, table)
    if more:
        raise UserError(
            f"{table} has more than one column named {name!r}: columns {first + 1} and "
            f"{more[0] + 1}; rename or delete the one that you do not want"
        )
    return first


def find_columns(header: Sequence[str], name: str, table: str) -> list[int]:
    """The positions of a name. Letter case counts only if it tells two columns apart."""
    alike = [index for index, cell in enumerate(header) if fold(cell) == fold(name)]
    found = [index for index in alike if header[index].strip() == name] or alike
    if not found:
        known = {fold(cell): cell.strip() for cell in header if cell.strip()}
        nearest = difflib.get_close_matches(fold(name), known, n=12, cutoff=0)
        listed = ", ".join(repr(known[key][:40]) for key in nearest)
        raise UserError(f"{table} has no column {name!r}; the closest names are {listed}")
    return found


def fold(text: str) -> str:
    """Text without differences of letter case, spacing or Unicode spelling."""
    return " ".join(unicodedata.normalize("NFKC", text).casefold().split())


def as_text(cell: object) -> str:
    """A workbook's cell as a spreadsheet would save it: 12, not 12.0."""
    if isinstance(cell, float) and cell.is_integer():
        return str(int(cell))
    return "" if cell is None else str(cell)


def _holds(row: Sequence[str], names: Sequence[str]) -> int:
    cells = {fold(cell) for cell in row}
    return sum(fold(name) in cells for name in names)


def _workbook_sheets(data: bytes, name: str) -> list[Sheet]:
    _check_size(xlsx.unpacked_size(data, name), f"{name}, once unpacked,")
    sheets = xlsx.worksheets(data, name)
    if not sheets:
        raise UserError(f"{name} has no visible sheet")
    return [
        Sheet(
            name if len(sheets) == 1 else f"{name} (sheet {sheet.title})",
            partial(xlsx.worksheet_rows, sheet, name),
        )
        for sheet in sheets
    ]


def _check_size(size: int, name: str) -> None:
    if size > MAX_BYTES:
        raise UserError(
            f"{name} is past the limit of {MAX_BYTES // 10**6} MB; keep only the columns needed"
        )
