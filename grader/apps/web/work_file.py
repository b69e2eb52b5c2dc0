"""The file from Download all my work: every chapter's answer blocks, and the quiz's progress."""

import base64
import json
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from grader.files.notebook import MAX_CELLS, MAX_CONTAINERS, NotANotebook

FORMAT, VERSION = "like-for-like-work", 1
DAMAGED = "is cut off or damaged. Download it again"


@dataclass(frozen=True)
class WorkFile:
    """`cells` are a notebook's code cells. `progress` is an SQLite file, with its own version."""

    cells: list[dict[str, Any]]
    progress: bytes


def write_work(cells: Mapping[str, object], progress: bytes) -> str:
    encoded = base64.b64encode(progress).decode()
    return json.dumps({"format": FORMAT, "version": VERSION, "cells": cells, "progress": encoded})


def read_work(data: bytes) -> WorkFile | None:
    """None for any other kind of file."""
    if f'"{FORMAT}"'.encode() not in data:
        return None
    if data.count(b"[") + data.count(b"{") > MAX_CONTAINERS:
        raise NotANotebook("is too large to read")
    try:
        content = json.loads(data)
    except (ValueError, RecursionError):
        if data.lstrip().startswith(b'{"format"'):
            raise NotANotebook(DAMAGED) from None
        return None
    if not isinstance(content, dict) or content.get("format") != FORMAT:
        return None
    match content:
        case {"version": int(version)} if version > VERSION:
            raise NotANotebook("was saved by a newer edition of Like for Like")
        case {"cells": dict(cells), "progress": str(progress)} if len(cells) <= MAX_CELLS:
            code = [{**c, "cell_type": "code"} for c in cells.values() if isinstance(c, dict)]
            try:
                return WorkFile(code, base64.b64decode(progress, validate=True))
            except ValueError:
                pass
    raise NotANotebook(DAMAGED)


def cells_in(data: bytes) -> list[dict[str, Any]] | None:
    """The blocks of every chapter that was begun, or None for any other kind of file."""
    work = read_work(data)
    return work.cells if work else None
