"""What a class run found, in the shape that the report and the summary both tell it."""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property

from grader.classroom.assignment import Assignment
from grader.classroom.export.upload import Export
from grader.classroom.grading.gradebook import Gradebook
from grader.classroom.grading.scores import Grade, GradeStatus
from grader.classroom.lms import BY_NAME, NO_LMS
from grader.classroom.lms.interface import FileLabel, Lms, Roster
from grader.classroom.record.facts import Settings
from grader.classroom.reporting.copying import Copying, find_copying
from grader.classroom.reporting.page_names import page_names
from grader.classroom.reporting.score_changes import ScoreChange
from grader.classroom.reporting.wrong_answers import PartAnswers, answers_by_part


@dataclass
class Outcome:
    """`warnings` and `remarks` are what the run has to say about the files that it read."""

    book: Gradebook
    grades: list[Grade]
    warnings: list[str]
    remarks: list[str]
    score_changes: list[ScoreChange]
    roster: Roster | None
    export: Export | None

    @property
    def assignment(self) -> Assignment:
        return self.book.assignment

    @property
    def settings(self) -> Settings:
        return self.book.record.settings

    @property
    def out_of(self) -> float:
        return self.book.out_of

    @cached_property
    def lms(self) -> Lms:
        """Where most of the work came from."""
        names = Counter(work.lms for work in self.book.record.work if work.lms)
        return BY_NAME.get(max(names, key=names.__getitem__, default=""), NO_LMS)

    @cached_property
    def pages(self) -> list[tuple[str, Grade]]:
        """Each feedback file's name, with its grade. An LMS tells whose it is by how it starts."""
        paged = [grade for grade in self.grades if grade.paper.piece or grade.has_total]
        labels = map(_answered, paged)
        stems = [
            f"{x.prefix}feedback" if x else g.student for x, g in zip(labels, paged, strict=True)
        ]
        return list(zip(page_names(stems), paged, strict=True))

    @cached_property
    def returned(self) -> dict[str, str]:
        """The pages that the LMS takes in a zip, each with the file type that it needs."""
        labels = {name: _answered(grade) for name, grade in self.pages}
        return {name: x.feedback_type for name, x in labels.items() if x and x.feedback_type}

    @cached_property
    def _answers(self) -> list[PartAnswers]:
        return answers_by_part(self.assignment, self.grades)

    @property
    def wrong_answers(self) -> list[PartAnswers]:
        return [part for part in self._answers if part.most_common]

    @cached_property
    def copying(self) -> Copying:
        return find_copying(self.assignment.pools, self.grades)

    @cached_property
    def notices(self) -> list[str]:
        """What the instructor must know before trusting the grades."""
        said = [*self.warnings, *filter(None, (part.warning for part in self._answers))]
        if unknown := [f'"{name}"' for name in self.book.deadlines.unknown]:
            said.append(
                f"The late policy names {', '.join(unknown)}, but no student in this class has "
                "that ID or name. Check the spelling."
            )
        if unchecked := sum(grade.paper.lateness.unchecked for grade in self.grades):
            said.append(
                f"The download has no submission times, so {unchecked:,} of the submissions were "
                "taken to be on time. List any late ones under [submitted] in the late policy."
            )
        if self.export and len(self.export.not_ours) > self.export.filled:
            said.append(
                f'The column "{self.export.column.title}" already holds other grades, so '
                f"upload.csv has ours for only {self.export.filled:,} of the students. "
                "Check that this is the right column. To replace its grades, add --overwrite."
            )
        return said

    def shows_solutions(self, grade: Grade) -> bool:
        deadlines = self.book.deadlines
        return bool(self.settings.solutions) and not deadlines.withholds_solutions(grade.who)

    def having(self, status: GradeStatus) -> list[Grade]:
        return [grade for grade in self.grades if grade.status == status]

    @property
    def written_to_mark(self) -> Counter[str]:
        """How many answers await a person, for each written part."""
        return Counter(
            f"{question.question.id}.{scored.part.id}"
            for grade in self.grades
            if not grade.has_total
            for question in grade.questions
            for scored in question.waiting
            if scored.awaits == "written"
        )

    @property
    def scale_notice(self) -> str:
        """How the exported grades relate to ours."""
        maximum = self.export.column.maximum if self.export else None
        if maximum is None:
            return f"No maximum was read from the sheet, so grades are out of {self.out_of:g}."
        if maximum == self.out_of:
            return f"Grades are out of {maximum:g}, as the sheet states."
        return f"Grades were scaled from {self.out_of:g} to the sheet's {maximum:g} points."


def _answered(grade: Grade) -> FileLabel | None:
    """The student's latest upload to the LMS, even if another file counts. Never a classmate's."""
    own = (piece for piece in grade.who.pieces if not piece.moved_to)
    labels = [work.label for piece in own for work in piece.files if work.label.prefix]
    counting = grade.paper.piece and grade.paper.piece.work.label
    return max(
        labels, key=lambda x: (bool(x.feedback_type), x.serial, x == counting, x.top), default=None
    )
