"""Bring solutions/ up to date with the bank, run it, and generate notebooks/ from it.

python scripts/build_notebooks.py [START OF A FILE NAME ...]
"""

import copy
import os
import re
import sys
from pathlib import Path
from pkgutil import resolve_name

import nbformat
from nbclient import NotebookClient
from nbformat import NotebookNode
from nbformat.v4 import new_markdown_cell

from grader import course
from grader.apps.form import cells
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


def with_questions(notebook: NotebookNode, *, filled: bool) -> NotebookNode:
    """The notebook with its set-up, and each question's cells from the bank, written afresh."""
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


def build(path: Path) -> None:
    solution = with_questions(nbformat.read(path, as_version=4), filled=True)
    run(solution)
    nbformat.write(solution, path)
    nbformat.write(for_students(solution), NOTEBOOKS / path.name)
    print(path.name)


if __name__ == "__main__":
    for path in sorted(SOLUTIONS.glob("*.ipynb")):
        if path.name.startswith(tuple(sys.argv[1:]) or ""):
            build(path)
