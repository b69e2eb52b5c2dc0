"""A file's bytes as notebook cells, or the reason why they are not a notebook."""

import json
from typing import Any

from grader.files.errors import UserError

HOW = "In Jupyter, save the notebook, choose File > Download, and submit that .ipynb file."
TOO_BIG = "is too large to read: clear its outputs, and save it again"
MAX_CELLS = 20_000
# Two bytes of JSON make a list or an object, and each takes up to 200 bytes of memory.
MAX_CONTAINERS = 2_000_000
_SIGNATURES = {
    b"%pdf": "a PDF",
    b"bplist": "a copy made with Safari's Save command",
    b"<": "a web page (HTML)",
    b"pk\x03\x04": "a zip file or an office document",
    b"\xd0\xcf\x11\xe0": "an office document",
    b"\x89png": "a picture",
    b"\xff\xd8\xff": "a picture",
}


class NotANotebook(UserError):
    """Its message ends a sentence that starts with the file's name: "... is empty"."""


def read_cells(data: bytes) -> list[dict[str, Any]]:
    """The cells, in notebook format 3 or 4. Nothing else in the file has to be valid."""
    if len(data) > MAX_CONTAINERS and data.count(b"[") + data.count(b"{") > MAX_CONTAINERS:
        raise NotANotebook(TOO_BIG)
    try:
        notebook = json.loads(data)
    except (ValueError, RecursionError):
        raise NotANotebook(_what_it_is(data)) from None
    match notebook:
        case {"cells": list(cells)} | {"worksheets": [{"cells": list(cells)}, *_]}:
            if len(cells) > MAX_CELLS:
                raise NotANotebook(f"has more than {MAX_CELLS:,} cells")
            if all(isinstance(cell, dict) for cell in cells):
                return cells
    raise NotANotebook("is JSON, but not a notebook")


def _what_it_is(data: bytes) -> str:
    start = data[:4096].removeprefix(b"\xef\xbb\xbf").strip(b" \t\r\n\0").lower()
    if not start:
        return "is empty"
    for signature, file_type in _SIGNATURES.items():
        if start.startswith(signature):
            return f"is {file_type}, not a notebook"
    if start.startswith(b"{"):
        return "is cut off or damaged: its JSON cannot be read"
    return "is not a notebook"
