"""Bring solutions/ up to date with the course, run it, and generate notebooks/ from it.

python scripts/build_notebooks.py [START OF A FILE NAME ...]

Every notebook's questions and links are written afresh. Only those named are run, or else all.
"""

import copy
import os
import re
import sys
from importlib import import_module
from itertools import pairwise
from pathlib import Path
from pkgutil import resolve_name

import nbformat
from nbclient import NotebookClient
from nbformat import NotebookNode
from nbformat.v4 import new_markdown_cell

from grader import course
from grader.apps.form import cells
from grader.course import drawing
from grader.course.coverage import NOT_COVERED
from grader.course.workbook import NOTEBOOKS, SOLUTIONS
from grader.marking.blocks import find_block

CHECKED = "nbval-check-output"
WIDGET = "application/vnd.jupyter.widget-view+json"
SET_UP = (
    "# Run this cell first: click it, then press Shift+Enter.\n"
    f"{cells.IMPORT_GRADER}\n\ngrader.start()"
)
POINTS_HEADING = (
    "## For the gradebook\n\nIf your course uses nbgrader, it reads your points from the cells "
    "below. There is nothing for you to do here."
)
# nbgrader's own markers, in the coding exercises.
SOLUTION = re.compile(r"( *)### BEGIN SOLUTION\n.*?### END SOLUTION", re.DOTALL)
HIDDEN_TESTS = re.compile(r"\s*### BEGIN HIDDEN TESTS\n.*?### END HIDDEN TESTS", re.DOTALL)
LAST_LINE = re.compile(r"\n\n(\*\*Next: |\[All chapters\]).*\Z")
CONTENTS = re.compile(r"^\*\*Part one\b.*^- \*\*\[[^\n]*", re.DOTALL | re.MULTILINE)
LEFT_OUT = re.compile(r"^\*\*What this workbook does not cover.*?exam date\.$", re.DOTALL | re.M)


def ids_of(chapter: course.Chapter) -> str:
    """The text of a topic's `ids.txt`."""
    ids = [*(each.id for each in chapter.questions), *drawing.types_for(chapter.topic)]
    return "".join(f"{each}\n" for each in ids)


def _link(chapter: course.Chapter) -> str:
    number = "" if chapter == course.APPENDIX else f"{chapter.number}. "
    return f"[{number}{chapter.title}]({chapter.name}.ipynb)"


def _contents() -> str:
    lines = []
    for part, chapters in course.PARTS.items():
        lines.append(f"\n**{part}**\n")
        for each in chapters:
            about = import_module(each.package).__doc__.removesuffix(".")
            lines.append(f"- **{_link(each)}** · {about}")
    lines.append(f"\n**{course.APPENDIX.part}**\n")
    lines.append(f"- **{_link(course.APPENDIX)}** · For readers who like to code")
    return "\n".join(lines).strip()


def with_links(notebook: NotebookNode, name: str) -> NotebookNode:
    """The notebook with its closing links, and the start page's contents, from the registry."""
    start, result = course.CHAPTERS[0], copy.deepcopy(notebook)
    following = {one.name: other for one, other in pairwise(course.CHAPTERS)}
    links = [f"**Next: {_link(following[name])}**"] if name in following else []
    last = result.cells[-1]
    if name == start.name:
        last.source = CONTENTS.sub(lambda _: _contents(), last.source)
        last.source = LEFT_OUT.sub(lambda _: NOT_COVERED, last.source)
    else:
        links.append(f"[All chapters]({start.name}.ipynb)")
    last.source = f"{LAST_LINE.sub('', last.source.rstrip())}\n\n{' · '.join(links)}"
    return result


def with_questions(notebook: NotebookNode, *, filled: bool) -> NotebookNode:
    """The notebook with its set-up, and each question's cells from the course, written afresh."""
    result = copy.deepcopy(notebook)
    body, asked = [], {}
    for cell in result.cells:
        block = find_block(cell.source) if cell.cell_type == "code" else None
        if block and block.question not in asked:
            question = asked[block.question] = course.question(block.question)
            heading = f"### {question.title}\n\n{cells.prompt_markdown(question)}"
            prompt = new_markdown_cell(heading, id=f"{question.id}--prompt")
            body += _generated(
                [prompt, *cells.answer_cells(question, question.key if filled else {})]
            )
        elif not block and cells.OURS not in cell.metadata:
            if cell.cell_type == "code" and cell.source.endswith("\ngrader.start()"):
                cell.source = SET_UP
            elif "shows" in cell.metadata:  # a worked example's graph
                cell.source = resolve_name(cell.metadata.shows)
            body.append(cell)
    tests = [cell for question in asked.values() if (cell := cells.points_cell(question))]
    if tests:
        folded = {"jp-MarkdownHeadingCollapsed": True}
        # Not at the very end: Run All goes to the last cell, and would unfold them.
        body[-1:-1] = _generated(
            [new_markdown_cell(POINTS_HEADING, id="points", metadata=folded), *tests]
        )
    result.cells = body
    result.metadata = {"kernelspec": cells.KERNELSPEC, "language_info": {"name": "python"}}
    return result


def _generated(made: list[NotebookNode]) -> list[NotebookNode]:
    for cell in made:
        cell.metadata[cells.OURS] = {"generated": True}
    return made


def for_students(solution: NotebookNode) -> NotebookNode:
    """Blank blocks come from the questions, never from erasing the model answers."""
    notebook = with_questions(solution, filled=False)
    for cell in notebook.cells:
        if cell.cell_type == "code":
            cell.source = SOLUTION.sub(r"\1return None  # replace this with your code", cell.source)
            cell.source = HIDDEN_TESTS.sub("", cell.source)
    return notebook


def _is_still(data: dict[str, str]) -> bool:
    """A picture, or the note above a lab's picture that says how to start it."""
    return "image/png" in data or 'class="lfl-still"' in data.get("text/html", "")


def run(notebook: NotebookNode) -> None:
    """Run it, and keep only the worked examples' outputs and the pictures."""
    os.environ["GRADER_PROGRESS"] = "off"
    NotebookClient(notebook, record_timing=False, store_widget_state=False).execute()
    notebook.metadata.language_info = {"name": "python"}
    for cell in notebook.cells:
        if cell.cell_type != "code":
            continue
        cell.execution_count = None
        if CHECKED not in cell.metadata.get("tags", []):
            cell.outputs = [out for out in cell.outputs if _is_still(out.get("data", {}))]
        for output in cell.outputs:
            output.get("data", {}).pop(WIDGET, None)
            if "execution_count" in output:
                output.execution_count = None
        if cell.outputs:
            cell.execution_count = 1  # nbval fails a cell that has outputs and was never run


def build(path: Path, *, running: bool) -> None:
    solution = with_links(with_questions(nbformat.read(path, as_version=4), filled=True), path.stem)
    if running:
        run(solution)
        print(path.name)
    nbformat.write(solution, path)
    nbformat.write(for_students(solution), NOTEBOOKS / path.name)


if __name__ == "__main__":
    for chapter in course.CHAPTERS:
        (chapter.folder / "ids.txt").write_text(ids_of(chapter), "utf-8", newline="\n")
    for path in sorted(SOLUTIONS.glob("*.ipynb")):
        build(path, running=path.name.startswith(tuple(sys.argv[1:]) or ""))
