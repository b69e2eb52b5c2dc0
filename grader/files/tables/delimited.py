"""CSV and TSV: how a file is laid out, so that it can be read and written back alike."""

import csv
import io
import math
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from grader.files.errors import UserError

# What Excel, Google Sheets, R and pandas write, in order of preference. A wider field lets a few
# accented names pass for some other alphabet.
ENCODINGS = ["utf_8", "utf_16", "cp1252"]
SAMPLE_CHARACTERS = 100_000


@dataclass(frozen=True)
class Layout:
    """How a text file spells its table. The encoding's name implies any byte order mark."""

    encoding: str
    delimiter: str
    line_end: str
    space_before_quotes: bool

    def read(self, data: bytes, name: str) -> Iterator[list[str]]:
        """The rows, empty ones included."""
        lines = io.TextIOWrapper(io.BytesIO(data), encoding=self.encoding, newline="")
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

    def write(self, rows: Iterable[Sequence[str]]) -> bytes:
        """The rows, spelled as the original file was."""
        text = io.StringIO()
        csv.writer(text, delimiter=self.delimiter, lineterminator=self.line_end).writerows(rows)
        return text.getvalue().encode(self.encoding)


def find_layout(data: bytes, name: str) -> Layout:
    """Work out a file's encoding, delimiter and line end."""
    import charset_normalizer  # slow to import, and a class may have no roster

    matches = charset_normalizer.from_bytes(
        data, cp_isolation=ENCODINGS, threshold=math.inf, preemptive_behaviour=False
    )
    # Not `best()`, which takes some short UTF-8 lists of names for Windows-1252.
    match = min(matches, key=lambda match: ENCODINGS.index(match.encoding), default=None)
    if match is None:
        raise UserError(f"{name} cannot be read as text; save it as CSV UTF-8 or as xlsx")
    sample = str(match)[:SAMPLE_CHARACTERS]
    delimiter = max(",;\t", key=lambda candidate: _fit(sample, candidate))
    line_end = re.search(r"\r\n|\r|\n", sample)
    return Layout(
        encoding="utf_8_sig" if match.bom and match.encoding == "utf_8" else match.encoding,
        delimiter=delimiter,
        line_end=line_end.group() if line_end else "\r\n",
        space_before_quotes=bool(re.search(f'{delimiter} "[^"]', sample)),
    )


def _fit(sample: str, delimiter: str) -> tuple[int, bool]:
    """How many rows this delimiter cuts to one width. csv.Sniffer is misled by a title."""
    rows = csv.reader(io.StringIO(sample, newline=""), delimiter=delimiter, skipinitialspace=True)
    widths = Counter(len(row) for row in rows if len(row) > 1)
    agreeing = max(widths.values(), default=0)
    # Commas also turn up inside names and numbers, so they lose a draw.
    return agreeing, agreeing > 0 and delimiter != ","
