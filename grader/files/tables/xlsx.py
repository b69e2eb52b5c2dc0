"""Excel workbooks, read a row at a time."""

import io
import warnings
import zipfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from grader.files.errors import UserError


def unpacked_size(data: bytes, name: str) -> int:
    """The bytes that a workbook holds once unzipped."""
    with _reading(name), zipfile.ZipFile(io.BytesIO(data)) as archive:
        return sum(member.file_size for member in archive.infolist())


def worksheets(data: bytes, name: str) -> list[Any]:
    """The visible sheets. A formula gives the value that was last saved for it."""
    import openpyxl  # slow to import, and most tables are CSV

    with _reading(name), warnings.catch_warnings():
        warnings.simplefilter("ignore")  # they concern styles, which are not read
        book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
    return [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]


def worksheet_rows(sheet: Any, name: str) -> Iterator[Sequence[object]]:
    """A sheet's rows, empty ones included."""
    sheet.reset_dimensions()  # some programs record too small a range, which would lose rows
    with _reading(name):
        yield from sheet.iter_rows(values_only=True)


@contextmanager
def _reading(name: str) -> Iterator[None]:
    try:
        yield
    except Exception as error:  # damage surfaces as a zip, zlib, XML, key, type or value error
        raise UserError(f"{name} cannot be read as an xlsx workbook; save it again") from error
