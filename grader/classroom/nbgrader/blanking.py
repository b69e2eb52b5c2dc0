"""For `nbgrader generate_assignment`."""

from typing import Any

from nbformat import NotebookNode
from nbgrader.preprocessors import ClearSolutions

from grader.apps.handout.identity import STUDENT, student_block
from grader.classroom.nbgrader.find_assignment import assignment_of
from grader.files.errors import UserError
from grader.marking.blocks import Block, find_block, write_block, write_written
from grader.marking.names import resolve_name, unknown

APPENDIX = "14-python-appendix"
# nbgrader's stub raises an error, which would stop Run All.
APPENDIX_STUB = "return None  # replace this with your code"


class BlankAnswers(ClearSolutions):
    """ClearSolutions, except that a block is made afresh from its question: erasing would leak."""

    def preprocess(self, nb: NotebookNode, resources: Any) -> tuple[NotebookNode, Any]:
        code = [cell.source for cell in nb.cells if cell.cell_type == "code"]
        self.assignment = assignment_of(code)
        usual = self.code_stub
        if resources["nbgrader"]["notebook"] == APPENDIX:
            self.code_stub: dict[str, str] = {"python": APPENDIX_STUB}
        try:
            nb, resources = super().preprocess(nb, resources)
        finally:
            self.code_stub = usual
        nb.metadata.pop("widgets", None)  # saved widget state would be released with it
        return nb, resources

    def preprocess_cell(
        self, cell: NotebookNode, resources: Any, cell_index: int
    ) -> tuple[NotebookNode, Any]:
        if cell.cell_type == "code" and (block := find_block(cell.source)):
            cell.source = self._blank(block)
        else:
            cell, resources = super().preprocess_cell(cell, resources, cell_index)
        return cell, resources

    def _blank(self, block: Block) -> str:
        assert self.assignment is not None  # the notebook has a block
        if block.question == STUDENT:
            return student_block(self.assignment.stamp)
        questions = self.assignment.layout
        if (name := resolve_name(block.question, questions)) is None:
            raise UserError(unknown("question", block.question, questions))
        if block.part is None:
            return write_block(questions[name])
        parts = {part.id: part for part in questions[name].parts}
        if block.part not in parts:
            raise UserError(unknown(f"part of {name}", block.part, parts))
        return write_written(questions[name], parts[block.part])
