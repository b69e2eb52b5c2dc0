"""The second pass of `nbgrader autograde`: mark what was read, and flag what a person must see."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_output
from nbgrader.api import Gradebook
from nbgrader.preprocessors import Execute, SaveAutoGrades
from nbgrader.utils import is_grade, is_solution

from grader.apps.card.card import Card, Notice
from grader.apps.handout.views import QuestionView, Receipt
from grader.apps.page.points import with_unit
from grader.classroom.assignment import Amendments, Assignment
from grader.classroom.doubts import Doubt, doubt
from grader.classroom.export.printable import printable
from grader.classroom.nbgrader.amending import amended_points, cell_points, decided_cells
from grader.classroom.nbgrader.find_assignment import READING, assignment_of, tested_question
from grader.classroom.nbgrader.repair import expected_cells
from grader.classroom.submissions.answers import label_of
from grader.files.errors import UserError
from grader.marking import Result, Written
from grader.marking.blocks import find_block

BY_HAND = "by_hand"  # in nbgrader's resources: the names of the cells that a person must look at
DECIDED = "decided"  # there too: whether a cell earns all its points or none, whatever it holds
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
            raise UserError("MarkAnswers needs MendCells, first of the sanitize_preprocessors.")

        questions = assignment.questions_for(reading["typed_id"])
        amendments = assignment.amendments
        results = {q.id: _amended(q.check(**reading["typed"][q.id]), amendments) for q in questions}
        notes = reading["notes"] + [f"{part} was dropped." for part in amendments.dropped]
        doubts = [*map(Doubt.from_json, reading["doubts"])] + _unreadable(results)
        doubts += _stale_points(nb.cells, assignment)
        if reading["withheld"]:
            doubts.append(doubt("other", text="No automatic points were given."))
        for cell in nb.cells:
            if cell.cell_type == "code":
                _write_outputs(cell, results, withheld=reading["withheld"])
                cell.source = PROMPTS.sub("...", cell.source)
        if not reading["withheld"]:
            _show_numbers(nb.cells, assignment, reading["typed_id"])
        if doubts or notes:
            nb.cells.insert(0, _notes_cell(doubts, notes))
        for remark in (*assignment.notices, *doubts):
            self.log.warning("%s needs review: %s", where["student"], printable(str(remark)))
        where[BY_HAND] = _doubted_cells(nb.cells, doubts)
        if not reading["withheld"]:
            points = cell_points(assignment)
            where[DECIDED] = {name: bool(points[name]) for name in decided_cells(assignment)}
        return nb, resources


class SaveGrades(SaveAutoGrades):
    """SaveAutoGrades, and then what is in doubt is listed in the formgrader as needing a mark."""

    def preprocess(self, nb: NotebookNode, resources: Any) -> tuple[NotebookNode, Any]:
        nb, resources = super().preprocess(nb, resources)
        where = resources["nbgrader"]
        with Gradebook(where["db_url"]) as gradebook:
            at = (where["notebook"], where["assignment"], where["student"])
            for grade in gradebook.find_submission_notebook(*at).grades:
                if grade.name in (decided := where.get(DECIDED, {})):
                    grade.auto_score = grade.max_score * decided[grade.name]
                    grade.needs_manual_grade = grade.manual_score is not None
                if grade.name in where.get(BY_HAND, []):
                    grade.needs_manual_grade = True
            gradebook.db.commit()
        return nb, resources


def _stale_points(cells: Sequence[NotebookNode], assignment: Assignment) -> list[Doubt]:
    """As when an amended key was copied into the course's folder."""
    points = amended_points(assignment)
    return [
        doubt(
            "other",
            _question_of(cell) or "",
            text=f"The amended key makes {name} worth {with_unit(points[name])}, but nbgrader does "
            "not. Add the key with grader course --add, and then run generate_assignment and "
            "autograde with --force.",
        )
        for cell in filter(is_grade, cells)
        if (name := label_of(cell)) in points and cell.metadata.nbgrader["points"] != points[name]
    ]


def _amended(result: Result, amendments: Amendments) -> Result:
    """Without the dropped parts, and with full points for those that everyone gets."""
    question, credit = result.question, "Everyone gets full credit for this part."
    parts = tuple(part for part in question.parts if not amendments.drops(question, part))
    outcomes = {part.id: result.parts[part.id] for part in parts}
    for part in parts:
        if amendments.credits(question, part):
            outcomes[part.id] = replace(
                outcomes[part.id], status="correct", score=part.points, message=credit, mistakes=()
            )
    return Result(replace(question, parts=parts), outcomes)


def _unreadable(results: dict[str, Result]) -> list[Doubt]:
    return [
        doubt("other", name, text=f"{part} is unreadable. {outcome.message}")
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
        earned = sum(result.parts[part.id].score for part in automatic)
        share = 0 if withheld or not earned else earned / sum(part.points for part in automatic)
        text = repr(min(most, round(share * most, 6)))
        cell.outputs = [new_output("execute_result", data={"text/plain": text})]
    elif is_grade(cell) or withheld or not automatic:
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
    doubted = {each.question for each in doubts}
    return [
        cell.metadata.nbgrader["grade_id"]
        for cell in cells
        if is_grade(cell) and (name := _question_of(cell)) and doubted & {name, ""}
    ]
