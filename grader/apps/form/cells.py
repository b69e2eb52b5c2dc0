"""A question as notebook cells, for chapters and handouts alike."""

import re
from collections.abc import Callable, Mapping
from html import escape
from typing import Any

from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_markdown_cell

from grader.apps.page.pages import markdown
from grader.marking import Question, Written
from grader.marking.blocks import write_block, write_written

# Our cell metadata stands beside nbgrader's, which allows no extra keys.
OURS = "like_for_like"
KERNELSPEC = {"name": "python3", "display_name": "Python 3 (ipykernel)", "language": "python"}
# The JupyterLab extension knows a set-up cell by this shape: see its calls.js.
IMPORT_GRADER = """\
try:
    import grader
except ModuleNotFoundError:
    raise ModuleNotFoundError(
        "This notebook needs the Like for Like package, which this Jupyter does not have. "
        "Download Like for Like, open a terminal in its folder, and run 'python3 start.py' "
        "('py start.py' on Windows). Or, to keep using this Jupyter, run '%pip install FOLDER' "
        "in a new cell, with the path of that folder, and restart the kernel."
    ) from None"""
_NO_MATH = "tex2jax_ignore mathjax_ignore"


def literal_dollars(text: str) -> str:
    """The bank's Markdown, in which Jupyter will not take the text between `$` signs for math."""
    # Nor "score<cut" for a tag. Code spans need no help.
    text = re.sub(r"(`[^`]*`)|<(?=[A-Za-z/!])", lambda found: found[1] or "&lt;", text)
    return text.replace("$", r"<span>\$</span>")


def as_rendered(text: str) -> str:
    """An instructor's Markdown for a cell, rendered by us, as it is in the preview and feedback.

    Jupyter's Markdown differs from ours, but it leaves one line of HTML alone.
    """
    html = _as_entities(str(markdown(text)).strip(), "\n$\\`@")
    return f'<div class="{_NO_MATH}">{html}</div>' if html else ""


def as_typed(title: str) -> str:
    """Plain text for a Markdown heading."""
    text = _as_entities(escape(" ".join(title.split()), quote=False), "$\\`@*_[]~#")
    return f'<span class="{_NO_MATH}">{text}</span>' if "&" in text else text


def _as_entities(html: str, characters: str) -> str:
    return html.translate({ord(char): f"&#{ord(char)};" for char in characters})


def nbgrader_cell(cell: NotebookNode, name: str, **flags: Any) -> NotebookNode:
    """Give a cell its id and nbgrader's metadata."""
    cell.id = re.sub(r"[^\w-]", "-", name, flags=re.ASCII)
    defaults = {"grade": False, "solution": False, "locked": False, "task": False}
    cell.metadata.nbgrader = {**defaults, "grade_id": cell.id, "schema_version": 3, **flags}
    return cell


def prompt_markdown(question: Question, show: Callable[[str], str] = literal_dollars) -> str:
    """The givens and any lettered options. Each part's own line stands in the block."""
    prompt = show(question.prompt_above_block())
    if text := _as_entities(escape(question.spreadsheet_text), "\t\n$"):
        prompt += (
            f"\n\n<details><summary>Copy for a spreadsheet</summary><pre>{text}</pre></details>"
        )
    return prompt


def answer_cells(question: Question, answers: Mapping[str, str]) -> list[NotebookNode]:
    """The block, then a prompt and a cell of its own for each written part."""
    cells = []
    if not all(isinstance(part, Written) for part in question.parts):
        block = new_code_cell(write_block(question, answers))
        cells.append(nbgrader_cell(block, question.id, solution=True))
    for part in question.parts:
        if isinstance(part, Written):
            name = f"{question.id}--{part.id}"
            ask = f"**In your own words.** {literal_dollars(part.prompt)}"
            written = new_code_cell(write_written(question, part, answers.get(part.id, "")))
            cells += [
                new_markdown_cell(ask, id=f"{name}--prompt"),
                nbgrader_cell(written, name, solution=True, grade=True, points=part.points),
            ]
    return cells


def points_cell(question: Question) -> NotebookNode | None:
    """The test cell from which nbgrader takes the automatic points, if there are any."""
    points = sum(part.points for part in question.parts if not isinstance(part, Written))
    if not points:
        return None
    cell = new_code_cell(f'grader.points("{question.id}")')
    return nbgrader_cell(cell, f"{question.id}--points", grade=True, locked=True, points=points)
