"""The first pass of `nbgrader autograde`: read the answers as handed in, then mend the cells."""

import json
from pathlib import Path
from typing import Any

import nbformat
from nbconvert.exporters import NotebookExporter
from nbformat import NotebookNode
from nbformat.v4 import new_notebook
from nbgrader.api import Gradebook
from nbgrader.preprocessors import NbGraderPreprocessor

from grader.apps.form.cells import KERNELSPEC
from grader.classroom.export.printable import printable
from grader.classroom.nbgrader.cell_order import NEW_CELL, Expected, put_in_place
from grader.classroom.nbgrader.find_assignment import READING, assignment_of
from grader.classroom.nbgrader.path_warnings import path_warnings
from grader.classroom.submissions.answers import Answers, label_of, read_answers
from grader.files.errors import UserError
from grader.files.notebook import NotANotebook, read_cells
from grader.marking.blocks import find_block


class NotebookReader(NotebookExporter):
    """Opens every file that `grader grade` opens, such as one with a byte order mark."""

    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        # nbgrader makes one reader for the whole run, so this is said once.
        if course := getattr(self.parent, "coursedir", None):
            for warning in path_warnings(Path(course.root), course.submitted_directory):
                options["parent"].log.warning("%s", printable(warning))

    def from_file(
        self, file_stream: Any, resources: dict[str, Any] | None = None, **options: Any
    ) -> Any:
        autograde: Any = self.parent
        if not autograde._sanitizing:  # its second pass, on the notebook that we have mended
            return super().from_file(file_stream, resources, **options)
        try:
            cells = read_cells(file_stream.buffer.read())
        except NotANotebook as reason:
            raise UserError(f"{file_stream.name} {reason}.") from None
        notebook = new_notebook(metadata={"kernelspec": KERNELSPEC})
        notebook.cells = [_valid(cell) for cell in cells]
        return self.from_notebook_node(notebook, resources, **options)


def _valid(cell: dict[str, Any]) -> NotebookNode:
    source = cell.get("source") or cell.get("input") or ""  # `input` in format 3
    text = source if isinstance(source, str) else "".join(map(str, source))
    new_cell = NEW_CELL.get(str(cell.get("cell_type")), NEW_CELL["markdown"])
    valid: NotebookNode = new_cell(text.encode("utf-8", "replace").decode())
    label = label_of(cell)
    if label:
        valid.metadata.nbgrader = {"grade_id": label}
    if valid.cell_type == "markdown" and cell.get("attachments"):
        valid.attachments = nbformat.from_dict(cell["attachments"])
    return valid


class MendCells(NbGraderPreprocessor):
    """Copied, retyped, deleted and stripped cells neither stop the batch nor lose marks."""

    def preprocess(self, nb: NotebookNode, resources: Any) -> tuple[NotebookNode, Any]:
        expected = expected_cells(resources["nbgrader"])
        assignment = assignment_of([cell.source for cell in expected])
        written = {}
        nb.metadata.pop(READING, None)
        if assignment is not None:
            answers = read_answers(nb.cells, assignment)
            written = _written_cells(expected, answers)
            nb.metadata[READING] = {
                "typed_id": answers.typed_id,
                "typed": answers.typed,
                "notes": answers.notes,
                "doubts": json.loads(json.dumps(answers.doubts)),
                "withheld": answers.withheld,
            }
        nb.cells = put_in_place(nb.cells, expected, written)
        return nb, resources


def expected_cells(where: dict[str, str]) -> list[Expected]:
    """The cells that `nbgrader generate_assignment` recorded for this notebook."""
    with Gradebook(where["db_url"]) as gradebook:
        notebook = gradebook.find_notebook(where["notebook"], where["assignment"])
        solutions = {cell.name for cell in notebook.solution_cells}
        graded = {cell.name: cell.max_score for cell in notebook.grade_cells}
        tasks = {cell.name: cell.max_score for cell in notebook.task_cells}
        expected = []
        for cell in notebook.source_cells:
            flags = {
                "grade": cell.name in graded,
                "solution": cell.name in solutions,
                "task": cell.name in tasks,
                "locked": cell.locked,
                "grade_id": cell.name,
                "schema_version": 3,
            }
            if (points := (graded | tasks).get(cell.name)) is not None:
                flags["points"] = points
            expected.append(Expected(cell.name, cell.cell_type, cell.source, flags))
        return expected


def _written_cells(expected: list[Expected], answers: Answers) -> dict[str, str]:
    """A blank one is the released text exactly, by which nbgrader knows to give it 0."""
    texts = {}
    for cell in expected:
        if (block := find_block(cell.source)) and block.part and not answers.foreign:
            texts[cell.name] = cell.source + answers.typed[block.question].get(block.part, "")
    return texts
