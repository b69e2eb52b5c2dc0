"""A self-contained feedback page for each student. Keys appear only if the instructor asks."""

import zipfile
from collections.abc import Iterable
from contextlib import nullcontext
from pathlib import Path
from typing import Any

from grader.apps.card.card import OUTCOMES
from grader.apps.page.pages import TEMPLATES
from grader.apps.page.pictures import embedded
from grader.classroom.grading.scores import Grade, PartScore, QuestionScore
from grader.classroom.reporting.feedback_file import as_file_type
from grader.classroom.reporting.outcome import Outcome
from grader.marking.mark import MESSAGES

MAX_PIECES = 30_000  # kept for reuse; past that, memory matters more than the time saved


def write_feedback(
    outcome: Outcome, pages: Iterable[tuple[str, Grade]], folder: Path, bundle: Path | None
) -> None:
    """Write the pages into `folder`, and also into the zip `bundle` if there is one."""
    writers = {solutions: _Pages(outcome, solutions) for solutions in (False, True)}
    packing = bundle and zipfile.ZipFile(bundle, "w", zipfile.ZIP_DEFLATED, compresslevel=1)
    with packing or nullcontext() as archive:
        for name, grade in pages:
            page = writers[outcome.shows_solutions(grade)].page(grade).encode("utf-8", "replace")
            (folder / name).write_bytes(page)
            if archive and (suffix := outcome.returned.get(name)):
                archive.writestr(name.removesuffix(".html") + suffix, as_file_type(page, suffix))


class _Pages:
    """Most of a page is the same as some other student's, so each piece is rendered once."""

    def __init__(self, outcome: Outcome, solutions: bool) -> None:
        self.assignment, self.settings = outcome.assignment, outcome.settings
        self.withheld = outcome.settings.solutions and not solutions
        self.column = outcome.export.column if outcome.export else None
        self.template = TEMPLATES.get_template("classroom/reporting/feedback.html")
        context = {
            "outcomes": OUTCOMES,
            "amendments": outcome.assignment.amendments,
            "solutions": solutions,
            "try_again": MESSAGES["wrong"],
        }
        self.macros: Any = TEMPLATES.get_template(
            "classroom/reporting/feedback_pieces.html"
        ).make_module(context)
        self.pieces: dict[object, str] = {}

    def page(self, grade: Grade) -> str:
        if len(self.pieces) > MAX_PIECES:
            self.pieces.clear()
        # Where no score is given, the outcomes may be those of the wrong numbers.
        shown = grade.questions if grade.score is not None else ()
        questions = embedded("".join(map(self._question, shown)), self.assignment.pictures)
        return self.template.render(
            grade=grade,
            assignment=self.assignment,
            settings=self.settings,
            column=self.column,
            withheld=self.withheld,
            questions=questions,
        )

    def _question(self, scored: QuestionScore) -> str:
        question = scored.question
        top = (id(question), scored.score, scored.pending)
        if top not in self.pieces:
            self.pieces[top] = self.macros.top(scored)
        if id(question) not in self.pieces:
            self.pieces[id(question)] = self.macros.bottom(question)
        rows = [self._row(each) for each in scored.parts]
        return "".join([self.pieces[top], *rows, self.pieces[id(question)]])

    def _row(self, scored: PartScore) -> str:
        # Equal outcomes are one object. The text is not enough: slips rest on other answers too.
        mark = scored.mark and (scored.mark.ticks, scored.mark.comment)
        key = (id(scored.part), id(scored.automatic), scored.score, scored.awaits, mark)
        if key not in self.pieces:
            self.pieces[key] = self.macros.row(scored)
        return self.pieces[key]
