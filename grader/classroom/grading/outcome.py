"""What a class run found, in the shape that the report and the summary both tell it."""

from collections import Counter
from dataclasses import dataclass, field

from grader.classroom.gradebook.export import Export
from grader.classroom.lms.interface import Lms, Roster
from grader.classroom.scores import Grade, GradeStatus, total_points
from grader.classroom.stored.results import Results


@dataclass(kw_only=True)
class Outcome:
    """`pages` pairs each feedback file's name with its grade.

    `returned` holds the pages that the LMS takes in a zip, each with the file type that it needs.
    `unused_marks` are students who have hand marks in the folder but are not in this run.
    """

    results: Results
    grades: list[Grade]
    pages: list[tuple[str, Grade]]
    notices: tuple[str, ...]
    lms: Lms
    returned: dict[str, str]
    roster: Roster | None
    unmatched: list[tuple[Grade, str]]
    export: Export | None
    ignored: list[str]
    unused_marks: list[str]
    solutions: bool
    file_notes: list[str] = field(default_factory=list)

    @property
    def out_of(self) -> float:
        return total_points(self.results)

    def having(self, status: GradeStatus) -> list[Grade]:
        return [grade for grade in self.grades if grade.status == status]

    @property
    def written_to_mark(self) -> Counter[str]:
        """How many answers await a person, for each written part."""
        return Counter(
            f"{question.question.id}.{scored.part.id}"
            for grade in self.grades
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
