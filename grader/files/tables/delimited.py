"""CSV and TSV: how a file is laid out, so that it can be read and written back alike."""

import csv
import io
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from grader.files.errors import UserError

ENCODINGS = ["utf-8", "cp1252"]  # a byte order mark may also name UTF-16
SAMPLE_CHARACTERS = 100_000


@dataclass(frozen=True)
class Layout:
    """How a text file spells its table. `mark` is its byte order mark."""

    encoding: str
    mark: bytes
    delimiter: str
    line_end: str
    space_before_quotes: bool
    quotes_all: bool

    def read(self, data: bytes, name: str) -> Iterator[list[str]]:
        """The rows, empty ones included."""
        file = io.BytesIO(data)
        file.seek(len(self.mark))
        lines = io.TextIOWrapper(file, encoding=self.encoding, newline="")
        # Unless it is strict, the reader lets one stray quotation mark swallow the rows below it.
        reader = csv.reader(
            lines, delimiter=self.delimiter, skipinitialspace=self.space_before_quotes, strict=True
        )
        number, line = 1, 0
        try:
            for row in reader:
                yield row
                number, line = number + 1, reader.line_num
        except csv.Error as error:
            cause = "a quotation mark is out of place"
            # A cell that outgrows the limit over many lines may have an unclosed quotation mark.
            if "field limit" in str(error):
                unclosed = ", or close its quotation marks" if reader.line_num > line + 1 else ""
                limit = f"{csv.field_size_limit():,} characters"
                cause = f"a cell is longer than the limit of {limit}; shorten it{unclosed}"
            raise UserError(f"{name}, row {number}: {cause}") from None

    def write(self, rows: Iterable[Sequence[str]], quoted: bool) -> bytes:
        """The rows, spelled as the original file was."""
        text = io.StringIO()
        quoting: Any = csv.QUOTE_ALL if quoted or self.quotes_all else csv.QUOTE_MINIMAL
        csv.writer(
            text, delimiter=self.delimiter, lineterminator=self.line_end, quoting=quoting
        ).writerows(rows)
        return self.mark + text.getvalue().encode(self.encoding)


def find_layout(data: bytes, name: str, is_header: Callable[[list[str]], bool] | None) -> Layout:
    """Work out a file's encoding, delimiter and line end.

    Spaces separate R's columns, but also a person's names, so they count only under a known header.
    """
    from bs4 import UnicodeDammit  # slow to import, and a class may have no roster

    text = UnicodeDammit(data, user_encodings=ENCODINGS)
    sample = (text.unicode_markup or "")[:SAMPLE_CHARACTERS]
    encoding, mark = text.original_encoding or "utf-8", data[: len(data) - len(text.markup)]
    if (
        text.contains_replacement_characters
        or "\0" in sample
        or not (mark or encoding in ENCODINGS)
    ):
        raise UserError(f"{name} cannot be read as text; save it as CSV UTF-8 or as xlsx")
    delimiter = max(",;\t", key=lambda candidate: _fit(sample, candidate))
    if is_header and not any(map(is_header, _rows(sample, delimiter))):
        delimiter = " " if any(map(is_header, _rows(sample, " "))) else delimiter
    line_end = re.search(r"\r\n|\r|\n", sample)
    quoted_line = rf'"[^"]*"({delimiter}"[^"]*")+(\r\n?|\n|$)'
    return Layout(
        encoding=encoding,
        mark=mark,
        delimiter=delimiter,
        line_end=line_end.group() if line_end else "\r\n",
        space_before_quotes=delimiter != " " and bool(re.search(f'{delimiter} "[^"]', sample)),
        quotes_all=bool(re.match(quoted_line, sample)),
    )


def _rows(sample: str, delimiter: str) -> Iterator[list[str]]:
    return csv.reader(io.StringIO(sample, newline=""), delimiter=delimiter, skipinitialspace=True)


def _fit(sample: str, delimiter: str) -> tuple[int, bool]:
    """How many rows this delimiter cuts to one width. csv.Sniffer is misled by a title."""
    widths = Counter(len(row) for row in _rows(sample, delimiter) if len(row) > 1)
    agreeing = max(widths.values(), default=0)
    # Commas also turn up inside names and numbers, so they lose a draw.
    return agreeing, agreeing > 0 and delimiter != ","
