"""An amended key in a course. nbgrader keeps its own points, so they are changed to match."""

from collections import defaultdict
from contextlib import suppress
from pathlib import Path

from nbformat import NotebookNode, from_dict
from nbgrader.api import Gradebook, GradeCell, MissingEntry
from nbgrader.utils import compute_checksum, is_grade

from grader.classroom.assignment import Assignment
from grader.classroom.key import write_private
from grader.classroom.nbgrader.repair import expected_cells
from grader.classroom.submissions.answers import label_of
from grader.marking import Part, Question, Written

GRADEBOOK = "gradebook.db"


def cell_of(question: Question, part: Part) -> str:
    return f"{question.id}--{part.id if isinstance(part, Written) else 'points'}"


def cell_points(assignment: Assignment, *, handed_out: bool = False) -> dict[str, float]:
    points: dict[str, float] = defaultdict(float)
    for question, *_ in assignment.pools:
        for part in (assignment.layout[question.id] if handed_out else question).parts:
            counts = handed_out or not assignment.amendments.drops(question, part)
            points[cell_of(question, part)] += part.points * counts
    return {cell: round(total, 6) for cell, total in points.items()}


def amended_points(now: Assignment, before: Assignment | None = None) -> dict[str, float]:
    """Only the cells that an amendment changes, since any other may have the instructor's own."""
    first, last = cell_points(now, handed_out=True), cell_points(before or now)
    return {cell: p for cell, p in cell_points(now).items() if not p == first[cell] == last[cell]}


def decided_cells(assignment: Assignment) -> set[str]:
    """Those where no answer matters, because every part is dropped or earns full credit."""
    amendments = assignment.amendments
    return set(cell_points(assignment)) - {
        cell_of(question, part)
        for question, *_ in assignment.pools
        for part in question.parts
        if not (amendments.drops(question, part) or amendments.credits(question, part))
    }


def set_points(notebook: NotebookNode, points: dict[str, float]) -> bool:
    """Say whether any cell changed."""
    cells = [c for c in notebook.cells if is_grade(c) and label_of(c) in points]
    stale = [c for c in cells if c.metadata.nbgrader.get("points") != points[label_of(c)]]
    for cell in stale:
        cell.metadata.nbgrader.points = points[label_of(cell)]
    return bool(stale)


def amend_gradebook(course: Path, before: Assignment, now: Assignment, backup: Path) -> None:
    """The stored scores are flagged as out of date, until `nbgrader autograde` replaces them."""
    if not (course / GRADEBOOK).exists():
        return
    write_private(backup, (course / GRADEBOOK).read_bytes())
    where = {
        "db_url": f"sqlite:///{course / GRADEBOOK}",
        "notebook": now.name,
        "assignment": now.name,
    }
    points, decided, ours = amended_points(now, before), decided_cells(now), cell_points(now)
    with suppress(MissingEntry), Gradebook(where["db_url"]) as gradebook:
        expected = {cell.name: cell for cell in expected_cells(where)}
        for cell in gradebook.find_notebook(now.name, now.name).grade_cells:
            if cell.name in points:
                _rescale(cell, points[cell.name])
                # nbgrader tells a blank or an altered cell by a checksum that covers its points.
                was = expected[cell.name]
                metadata = {"nbgrader": {**was.flags, "points": cell.max_score}}
                new = {"cell_type": was.cell_type, "source": was.source, "metadata": metadata}
                source = gradebook.find_source_cell(cell.name, now.name, now.name)
                source.checksum = compute_checksum(from_dict(new))
            for grade in cell.grades if cell.name in ours else ():
                grade.needs_manual_grade = True
                if cell.name in decided:
                    grade.manual_score = None
        gradebook.db.commit()


def _rescale(cell: GradeCell, points: float) -> None:
    for grade in cell.grades:
        if grade.manual_score and cell.max_score:
            grade.manual_score = round(grade.manual_score * points / cell.max_score, 6)
    cell.max_score = points
