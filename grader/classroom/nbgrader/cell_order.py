"""Giving a submission exactly one of each cell that the gradebook expects.

The student's own text is kept. Only metadata, cell types and test cells are put back as released.
"""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_markdown_cell, new_raw_cell

from grader.classroom.submissions.answers import label_of
from grader.marking.blocks import find_block

NEW_CELL = {"code": new_code_cell, "markdown": new_markdown_cell, "raw": new_raw_cell}
DEFINITION = re.compile(r"^def (\w+)\s*\(", re.MULTILINE)


@dataclass(frozen=True)
class Expected:
    """A cell as the gradebook holds it. `flags` is its nbgrader metadata."""

    name: str
    cell_type: str
    source: str
    flags: Mapping[str, object]

    @property
    def is_answer(self) -> bool:
        return bool(self.flags["solution"])


def put_in_place(
    cells: Sequence[NotebookNode], expected: Sequence[Expected], written: Mapping[str, str]
) -> list[NotebookNode]:
    """`written` is the text for cells that a person will mark, wherever it was really typed."""
    free, mended = list(cells), [_plain(cell) for cell in cells]
    twins = {id(cell): plain for cell, plain in zip(cells, mended, strict=True)}
    reached = -1  # the furthest cell placed so far
    for each in expected:
        found = _find(each, free)
        free = [cell for cell in free if cell is not found]
        at = next((i for i, cell in enumerate(mended) if cell is twins.get(id(found))), None)
        typed = found.source if found is not None and each.is_answer else each.source
        cell = NEW_CELL[each.cell_type](written.get(each.name, typed))
        cell.metadata.nbgrader = dict(each.flags)
        if at is not None and (each.is_answer or at > reached):
            mended[at] = cell
        else:
            # A test goes after every answer before it, or it would run too soon.
            if at is not None:
                del mended[at]
                reached -= 1
            at = reached + 1 if reached >= 0 else len(mended)
            mended.insert(at, cell)
        reached = max(reached, at)
    return mended


def _plain(cell: NotebookNode) -> NotebookNode:
    """The cell's text in a valid cell, with no claim to points."""
    plain: NotebookNode = NEW_CELL.get(cell.cell_type, new_raw_cell)(cell.source)
    if cell.cell_type == "markdown" and cell.get("attachments"):
        plain.attachments = cell.attachments
    return plain


def _find(expected: Expected, cells: list[NotebookNode]) -> NotebookNode | None:
    """Of the cells that could be this one, the last that the student has worked in."""
    labelled = [cell for cell in cells if label_of(cell) == expected.name]
    if block := find_block(expected.source):
        named = [(cell, find_block(cell.source)) for cell in cells]
        same = [c for c, b in named if b and (b.question, b.part) == (block.question, block.part)]
        candidates = same or [cell for cell, b in named if not b and cell in labelled]
    elif expected.is_answer:
        functions = set(DEFINITION.findall(expected.source))
        defining = [cell for cell in cells if functions & set(DEFINITION.findall(cell.source))]
        candidates = [c for c in defining if c.cell_type == "code" or c in labelled] or labelled
        if all(cell.source.strip() == expected.source.strip() for cell in candidates):
            candidates = defining or candidates
    else:
        same = [cell for cell in cells if cell.source.strip() == expected.source.strip()]
        candidates = [cell for cell in labelled if not find_block(cell.source)] or same
    worked = [cell for cell in candidates if cell.source.strip() != expected.source.strip()]
    return next(reversed(worked or candidates), None)
