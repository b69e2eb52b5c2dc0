"""Under which id each answer in a handout's notebook was given. It never gives a point."""

import os
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from grader.apps.handout.identity import NUMBERS_FOR, STUDENT, stamps_in
from grader.files.notebook import read_cells
from grader.marking.blocks import Block, split_blocks

GIVEN = "application/vnd.like-for-like.given+json"  # in a block's output
EDITS = "like_for_like_edits"  # in its metadata: see apps/form/stored.js
DAMAGE = (AttributeError, LookupError, TypeError)


@dataclass(frozen=True)
class Given:
    """A part's latest text, and the id under which it was typed, or else first run."""

    text: str
    typed_id: str


@dataclass(frozen=True)
class Saved:
    """The blocks, the id whose numbers stood beside them, and `ids_given`."""

    typed_id: str = ""
    blocks: tuple[Block, ...] = ()
    ids: dict[str, str] = field(default_factory=dict)


def ids_given(cells: Iterable[Mapping[str, Any]]) -> dict[str, str]:
    """By "question.part". A form records the id at each edit; without one, running the block does.

    An answer that is blank, has no record, or was changed after the record was made is left out.
    """
    ids = {}
    for cell in cells:
        for key, text, typed_id in _records(cell):
            with suppress(*DAMAGE):
                if typed_id and _holds(cell, key, text):
                    ids[key] = typed_id.encode("utf-8", "replace").decode()
    return ids


def _records(cell: Mapping[str, Any]) -> list[tuple[str, Any, Any]]:
    """Each key, text and id, the surest last."""
    records: list[tuple[str, Any, Any]] = []
    with suppress(*DAMAGE):
        given = cell["outputs"][0]["data"][GIVEN]
        records += [(key, each["text"], each["typed_id"]) for key, each in given.items()]
    with suppress(*DAMAGE):
        edits, block = cell["metadata"][EDITS], split_blocks("".join(cell["source"]))[0]
        newest = {f"{block.question}.{part}": each[0] for part, each in edits.items() if each}
        records += [(key, edit["text"], edit.get("id")) for key, edit in newest.items()]
    return [record for record in records if not record[0].startswith(f"{STUDENT}.")]


def _holds(cell: Mapping[str, Any], key: str, text: str) -> bool:
    source, part, text = "".join(cell["source"]), key.partition(".")[2], text.strip()
    lines = (line.partition("=") for line in source.splitlines())
    values = [value.strip() for name, _, value in lines if name.strip() == part]
    return bool(text) and text in (*values, *(block.body for block in split_blocks(source)))


def last_saved(stamp: str) -> Saved:
    """What the open notebook last held, so that a restart forgets no change of id.

    Nothing, where Jupyter does not say which file is open. It serves only for a warning.
    """
    try:
        cells = read_cells(Path(os.environ["JPY_SESSION_NAME"]).read_bytes())
        sources = ["".join(cell["source"]) for cell in cells]
        outputs = (output for cell in cells for output in cell.get("outputs", []))
        shown = ["".join(output.get("data", {}).get("text/plain", "")) for output in outputs]
    except (OSError, ValueError, *DAMAGE):
        return Saved()
    ids = [text.rpartition(NUMBERS_FOR)[2] for text in shown if NUMBERS_FOR in text]
    if not ids or not any(stamp in stamps_in(source) for source in sources):
        return Saved()
    blocks = tuple(block for source in sources for block in split_blocks(source))
    return Saved(ids[0], blocks, ids_given(cells))
