"""A notebook of `solutions/` as the pieces of a web page. No code is among them."""

import ast
import base64
import hashlib
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from markdown_it import MarkdownIt
from markupsafe import Markup

from grader import course
from grader.apps.form.cells import OURS
from grader.apps.lab.app import LabApp
from grader.apps.notebook import open_notebook
from grader.apps.notebook.session import Session
from grader.apps.page.graphs import graphs_plugin
from grader.apps.progress.store import Store
from grader.apps.web.transfer import name_of
from grader.course import labs
from grader.course.workbook import SOLUTIONS, SavedCell, text_of
from grader.files.notebook import read_cells
from grader.marking import Question, Written
from grader.marking.blocks import Block, find_block

# HTML is let through: this is the package's own copy of the chapter, never a student's.
_MARKDOWN = MarkdownIt("commonmark").enable("table").use(graphs_plugin)
_NOTEBOOK_ONLY = re.compile(r'<span class="notebook-only">.*?</span>', re.DOTALL)
_EMPTY_ITEM = re.compile(r"^- *\n|^- *\Z", re.MULTILINE)
_NEXT_LINK = re.compile(r"^\*\*Next\b.*\.ipynb\).*$", re.MULTILINE)  # the page has its own
_LINK = re.compile(r'href="([\w-]+)\.ipynb(?:#([^"]*))?"')
_HEADING = re.compile(r"<h([1-6])>(.*?)</h\1>")
_CALL = re.compile(r"^grader\.(start|lab|score|quiz)\((.*)\)\s*\Z", re.MULTILINE)


@dataclass
class Page:
    """A piece is the name of a macro in `pieces.html`, and its arguments."""

    notebook: str
    title: str = ""
    pieces: list[tuple[Any, ...]] = field(default_factory=list)
    sections: list[tuple[str, str]] = field(default_factory=list)  # anchor and heading
    pictures: dict[str, bytes] = field(default_factory=dict)
    anchors: set[str] = field(default_factory=set)

    @property
    def file(self) -> str:
        return file_of(self.notebook)

    @property
    def chapter(self) -> course.Chapter | None:
        """None for a notebook of coding exercises."""
        return next((each for each in course.CHAPTERS if each.name == self.notebook), None)

    @property
    def part(self) -> str:
        """What it stands under in the contents."""
        return (self.chapter or course.APPENDIX).part

    @property
    def points(self) -> float:
        """Those that are graded automatically."""
        questions = self.chapter.questions if self.chapter else ()
        return sum(p.points for each in questions for p in each.parts if not isinstance(p, Written))


def file_of(notebook: str) -> str:
    return "index.html" if notebook == course.CHAPTERS[0].name else f"{notebook}.html"


def pages() -> list[Page]:
    """In the order of reading."""
    listed = (*course.CHAPTERS, course.APPENDIX)
    return [page_of(SOLUTIONS / f"{each.name}.ipynb") for each in listed]


def page_of(path: Path) -> Page:
    page = Page(path.stem)
    cells = read_cells(path.read_bytes())
    # The bank writes each question afresh, so of its cells only the blocks' places are needed.
    cells = [cell for cell in cells if OURS not in cell["metadata"] or _block(cell)]
    page.anchors = {block.question for cell in cells if (block := _block(cell))}
    if page.chapter is None:
        page.pieces += [_prose(page, _opening(cells[0], 2)), ("needs_notebook", page.notebook)]
        return page
    for section in _sections(cells):
        if _is_about_code(section):
            page.pieces += [
                _prose(page, _opening(section[0], 1)),
                ("needs_notebook", page.notebook),
            ]
        else:
            for cell in section:
                page.pieces += _pieces(page, cell)
    return page


def _block(cell: SavedCell) -> Block | None:
    return find_block(text_of(cell)) if cell["cell_type"] == "code" else None


def _opening(cell: SavedCell, paragraphs: int) -> str:
    return "\n\n".join(text_of(cell).split("\n\n")[:paragraphs])


def _sections(cells: Sequence[SavedCell]) -> list[list[SavedCell]]:
    sections: list[list[SavedCell]] = []
    for cell in cells:
        if not sections or (cell["cell_type"] == "markdown" and text_of(cell).startswith("## ")):
            sections.append([])
        sections[-1].append(cell)
    return sections


def _is_about_code(section: Sequence[SavedCell]) -> bool:
    """It has no question or lab, and has code for the reader to run, with nothing to show."""
    code = [cell for cell in section if cell["cell_type"] == "code"]
    if any(_block(cell) or _CALL.search(text_of(cell)) for cell in code):
        return False
    return any(not cell["outputs"] and not _is_folded(cell) for cell in code)


def _is_folded(cell: SavedCell, part: str = "source") -> bool:
    return bool(cell["metadata"].get("jupyter", {}).get(f"{part}_hidden"))


def _pieces(page: Page, cell: SavedCell) -> Iterator[tuple[Any, ...]]:
    if cell["cell_type"] == "markdown":
        yield _prose(page, text_of(cell))
    elif block := _block(cell):
        question = course.question(block.question)
        if not any(piece[0] == "question" and piece[1] is question for piece in page.pieces):
            yield "question", question
        yield "answer", name_of(block), _blank_form(question, block)
    elif call := _CALL.search(text_of(cell)):
        yield from _called(call[1], *ast.literal_eval(f"[{call[2]}]"))
    elif not _is_folded(cell, "outputs"):
        yield from (_output(page, cell, output) for output in cell.get("outputs", ()))


def _called(function: str, name: str = "", preset: str | None = None) -> Iterator[tuple[Any, ...]]:
    if function == "lab":
        lab = labs.load(name)
        opening = LabApp(lab, lab.preset(preset)).reply({"action": "show"})
        yield "lab", name, Markup(opening["html"])
    elif function == "score" and not name:
        yield ("welcome",)
    elif function == "score":
        view = _ask(views={"": {"name": "score", "args": [name]}})["views"][""]
        yield "score", Markup(view["text/html"])
    elif function == "quiz":
        yield "quiz", name and course.chapter(name).topic


def _blank_form(question: Question, block: Block) -> dict[str, Any]:
    """Drawn now, so that answers can be typed before Python has loaded."""
    cell = {"id": question.id, "source": f"%%answer {name_of(block)}\n"}
    return {**_ask(cells=[cell], draw=[question.id])["forms"][question.id], "cards": []}


def _ask(**message: object) -> dict[str, Any]:
    blank: dict[str, object] = {"cells": [], "draw": [], "views": {}}
    return open_notebook.reply(blank | message, Session(store=Store(None)), None)


def _output(page: Page, cell: SavedCell, output: dict[str, Any]) -> tuple[Any, ...]:
    data = output.get("data", {})
    if "image/png" in data:
        picture = base64.b64decode("".join(data["image/png"]))
        name = f"pictures/{hashlib.sha256(picture).hexdigest()[:12]}.png"
        page.pictures[name] = picture
        size = int.from_bytes(picture[16:20]), int.from_bytes(picture[20:24])
        return "picture", name, *size, cell["metadata"]["alt"]
    return "figures", "".join(output.get("text") or data["text/plain"]).rstrip()


def _prose(page: Page, text: str) -> tuple[str, Markup]:
    def link(found: re.Match[str]) -> str:
        anchor = f"#{_slug(found[2])}" if found[2] else ""
        return f'href="{file_of(found[1])}{anchor}"'

    def heading(found: re.Match[str]) -> str:
        words = Markup(found[2]).striptags()
        if found[1] == "1":
            page.title = words
            return ""
        anchor = _slug(words)
        while anchor in page.anchors:
            anchor += "-"
        page.anchors.add(anchor)
        if found[1] == "2":
            page.sections.append((anchor, words))
        return f'<h{found[1]} id="{anchor}">{found[2]}</h{found[1]}>'

    text = _NEXT_LINK.sub("", _EMPTY_ITEM.sub("", _NOTEBOOK_ONLY.sub("", text)))
    html = _HEADING.sub(heading, _LINK.sub(link, _MARKDOWN.render(text)))
    return "prose", Markup(html)


def _slug(words: str) -> str:
    return "-".join(re.findall(r"\w+", words.lower()))
