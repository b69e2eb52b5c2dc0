"""A chapter to read inside the quiz, for where no notebook can be opened."""

import re
from functools import cache
from itertools import pairwise
from typing import Any

from markdown_it import MarkdownIt
from markupsafe import Markup

from grader import course
from grader.apps.page.graphs import graphs_plugin
from grader.course.workbook import NOTEBOOKS
from grader.files.notebook import read_cells

# HTML is let through: this is the package's own copy of the chapter, never a student's.
_MARKDOWN = MarkdownIt("commonmark").enable("table").use(graphs_plugin)
_LAST_SECTION = re.compile(r"^## (?!.*^## ).*", re.MULTILINE | re.DOTALL)
_THINGS_TO_TRY = re.compile(r"\A\W*Things to try.*?(?=^#|\Z)", re.MULTILINE | re.DOTALL)
_ABOUT_A_CELL = re.compile(r"[^.\n]*\bfolded cell\b[^.\n]*\.")
_SCROLLS = '<div class="scrolls" tabindex="0" role="group" aria-label="Table">'


def is_chapter(notebook: str) -> bool:
    return notebook in {path.name for path in NOTEBOOKS.glob("*.ipynb")}


@cache
def pieces_of(notebook: str) -> list[tuple[str, object]]:
    """Its prose, questions, saved pictures and worked figures, in order, each with its kind.

    What only makes sense in a running notebook is left out.
    """
    cells = read_cells((NOTEBOOKS / notebook).read_bytes())
    pieces: list[tuple[str, object]] = []
    for cell, following in pairwise([*cells, {"source": ""}]):
        text = "".join(cell["source"])
        name, _, role = cell["id"].partition("--")
        if name in course.questions():
            pieces += [("question", course.question(name))] if role == "prompt" else []
        elif cell["cell_type"] == "markdown" and name != "points":
            if re.search(r"^grader\.(score|quiz)\(", "".join(following["source"]), re.MULTILINE):
                text = _LAST_SECTION.sub("", text)
            pieces.append(("prose", _prose(text)))
        else:
            outputs = cell.get("outputs", ())
            pieces += filter(None, (_shown(output, "grader.lab(" in text) for output in outputs))
    return pieces


def _prose(text: str) -> Markup:
    html = _MARKDOWN.render(_ABOUT_A_CELL.sub("", _THINGS_TO_TRY.sub("", text)))
    return Markup(re.sub(r"(?s)<table\b.*?</table>", rf"{_SCROLLS}\g<0></div>", html))


def _shown(output: dict[str, Any], is_lab: bool) -> tuple[str, str] | None:
    data = output.get("data", {})
    if "image/png" in data:
        return "lab" if is_lab else "picture", "".join(data["image/png"]).strip()
    text = "".join(output.get("text") or data.get("text/plain", ""))
    return ("figures", text) if text and not is_lab and not text.startswith("<") else None
