"""A chapter to read inside the quiz, for where no notebook can be opened."""

import json
from functools import cache
from typing import Any

from markdown_it import MarkdownIt
from markupsafe import Markup

from grader.workbook import NOTEBOOKS

# HTML is let through: this is the package's own copy of the chapter, never a student's.
_MARKDOWN = MarkdownIt("commonmark").enable("table")


def is_chapter(notebook: str) -> bool:
    return notebook in {path.name for path in NOTEBOOKS.glob("*.ipynb")}


@cache
def pieces_of(notebook: str) -> list[tuple[str, str]]:
    """Its prose, saved pictures and worked figures, in order, each with its kind."""
    cells = json.loads((NOTEBOOKS / notebook).read_bytes())["cells"]
    pieces: list[tuple[str, str]] = []
    for cell in cells:
        if cell["metadata"].get("jp-MarkdownHeadingCollapsed"):
            break  # nbgrader's cells follow
        if cell["cell_type"] == "markdown":
            pieces.append(("prose", Markup(_MARKDOWN.render("".join(cell["source"])))))
        pieces += filter(None, map(_shown, cell.get("outputs", ())))
    return pieces


def _shown(output: dict[str, Any]) -> tuple[str, str] | None:
    data = output.get("data", {})
    if "image/png" in data:
        return "picture", "".join(data["image/png"]).strip()
    text = "".join(output.get("text") or data.get("text/plain", ""))
    return ("figures", text) if text else None
