"""The second pass of `nbgrader autograde`: mark what was read, and flag what a person must see."""

import re
from collections.abc import Sequence
from typing import Any

from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_output
from nbgrader.api import Gradebook
from nbgrader.preprocessors import Execute, SaveAutoGrades
from nbgrader.utils import is_grade, is_solution

from grader.classroom.assignment import Assignment
from grader.classroom.nbgrader.find_assignment import READING, assignment_of, tested_question
from grader.classroom.nbgrader.repair import expected_cells
from grader.classroom.printable import printable
from grader.classroom.submissions.answers import Doubt
from grader.handout.views import QuestionView, Receipt
from grader.marking import Result, Written
from grader.marking.blocks import find_block
from grader.render.card import Card, Notice

BY_HAND = "by_hand"  # in nbgrader's resources: the names of the cells that a person must look at
PROMPTS = re.compile(r'(?<=grader\.start\(handout=")[^"]*')


class MarkAnswers(Execute):
    """Marks the blocks from their text. Code is run only if the notebook has other test cells."""

    def preprocess(
        self, nb: NotebookNode, resources: Any = None, km: Any = None
    ) -> tuple[NotebookNode, Any]:
        where, reading = resources["nbgrader"], nb.metadata.pop(READING, None)
        assignment = assignment_of([cell.source for cell in expected_cells(where)])
        tests = [
            c for c in nb.cells if c.cell_type == "code" and is_grade(c) and not is_solution(c)
        ]
        if assignment is None or not all(tested_question(cell.source) for cell in tests):
            nb, resources = super().preprocess(nb, resources, km)
        if assignment is None:
            return nb, resources
        if reading is None:
            raise ValueError("MarkAnswers needs MendCells, first of the sanitize_preprocessors.")

        questions = assignment.questions_for(reading["typed_id"])
        results = {q.id: q.check(**reading["typed"][q.id]) for q in questions}
        doubts = [Doubt(**doubt) for doubt in reading["doubts"]] + _unreadable(results)
        if reading["withheld"]:
            doubts.append(Doubt("", "No automatic points were given."))
        for cell in nb.cells:
            if cell.cell_type == "code":
                _write_outputs(cell, results, withheld=reading["withheld"])
                cell.source = PROMPTS.sub("...", cell.source)
        if not reading["withheld"]:
            _show_numbers(nb.cells, assignment, reading["typed_id"])
        if doubts or reading["notes"]:
            nb.cells.insert(0, _notes_cell(doubts, reading["notes"]))
        for remark in (*assignment.notices, *_not_applied(assignment), *doubts):
            self.log.warning("%s needs review: %s", where["student"], printable(str(remark)))
        where[BY_HAND] = _doubted_cells(nb.cells, doubts)
        return nb, resources


class SaveGrades(SaveAutoGrades):
    """SaveAutoGrades, and then what is in doubt is listed in the formgrader as needing a mark."""

    def preprocess(self, nb: NotebookNode, resources: Any) -> tuple[NotebookNode, Any]:
        nb, resources = super().preprocess(nb, resources)
        where = resources["nbgrader"]
        with Gradebook(where["db_url"]) as gradebook:
            for name in where.get(BY_HAND, []):
                at = (where["notebook"], where["assignment"], where["student"])
                gradebook.find_grade(name, *at).needs_manual_grade = True
            gradebook.db.commit()
        return nb, resources


def _not_applied(assignment: Assignment) -> list[str]:
    """nbgrader's database has the points, and an amended key cannot change them."""
    amended = assignment.amendments
    names = {part.partition(".")[0] for part in (*amended.dropped, *amended.credited)}
    names |= {p[0].id for p in assignment.pools if p[0].points != assignment.layout[p[0].id].points}
    return [
        f"{name}: the key changes its points, drops it or gives full credit, but nbgrader keeps "
        "its own points. Make that change in nbgrader, or use grader grade."
        for name in sorted(names)
    ]


def _unreadable(results: dict[str, Result]) -> list[Doubt]:
    return [
        Doubt(name, f"{part} is unreadable. {outcome.message}")
        for name, result in results.items()
        for part, outcome in result.parts.items()
        if outcome.status == "unreadable"
    ]


def _question_of(cell: NotebookNode) -> str | None:
    """The question that a mended cell answers or tests."""
    if not (is_grade(cell) or is_solution(cell)):
        return None
    return tested_question(cell.source) if not is_solution(cell) else _named(cell.source)


def _named(source: str) -> str | None:
    block = find_block(source)
    return block.question if block else None


def _shown(view: Card | Notice | QuestionView | Receipt) -> NotebookNode:
    output: NotebookNode = new_output("display_data", data=view._repr_mimebundle_())
    return output


def _write_outputs(cell: NotebookNode, results: dict[str, Result], *, withheld: bool) -> None:
    """A test cell gets its points, and a block its card, with no solution."""
    result = results.get(_question_of(cell) or "")
    if result is None:
        return
    automatic = [part for part in result.question.parts if not isinstance(part, Written)]
    if not is_solution(cell):
        # The instructor may have changed the cell's points. More than that fails the submission.
        most = float(cell.metadata.nbgrader["points"])
        share = 0 if withheld else result.score / sum(part.points for part in automatic)
        text = repr(min(most, round(share * most, 6)))
        cell.outputs = [new_output("execute_result", data={"text/plain": text})]
    elif is_grade(cell) or withheld:
        cell.outputs = []
    else:
        only = [part.id for part in automatic]
        cell.outputs = [_shown(Card(result, only=only, hints=False, solution=False))]


def _show_numbers(cells: list[NotebookNode], assignment: Assignment, typed_id: str) -> None:
    """Whoever marks prose in the formgrader has to see the variant that it answers."""
    for pool, question in zip(assignment.pools, assignment.questions_for(typed_id), strict=True):
        if len(pool) > 1 and typed_id:
            code = [cell for cell in cells if cell.cell_type == "code"]
            view = _shown(QuestionView(question, typed_id, assignment.pictures))
            if own := [c for c in code if c.source.endswith(f"\n%question {question.id}")]:
                own[0].outputs = [view]
            elif answers := [c for c in code if _question_of(c) == question.id]:
                answers[0].outputs.insert(0, view)


def _notes_cell(doubts: Sequence[Doubt], notes: Sequence[str]) -> NotebookNode:
    headline = "This needs the instructor's review" if doubts else "How this notebook was read"
    receipt = Receipt(headline, remarks=[*map(str, doubts), *notes])
    cell: NotebookNode = new_code_cell("# Notes from grading", outputs=[_shown(receipt)])
    return cell


def _doubted_cells(cells: Sequence[NotebookNode], doubts: Sequence[Doubt]) -> list[str]:
    doubted = {doubt.question for doubt in doubts}
    return [
        cell.metadata.nbgrader["grade_id"]
        for cell in cells
        if is_grade(cell) and (name := _question_of(cell)) and doubted & {name, ""}
    ]
