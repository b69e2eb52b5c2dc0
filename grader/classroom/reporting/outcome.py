"""What a class run found, in the shape that the report and the summary both tell it."""

from collections import Counter
from dataclasses import dataclass, field

from grader.apps.page.points import points_text, rounded
from grader.classroom.export.upload import Export
from grader.classroom.grading.lateness import withholds_solutions
from grader.classroom.grading.scores import Grade, GradeStatus, total_points
from grader.classroom.lms.interface import Lms, Roster
from grader.classroom.record.results import Results
from grader.classroom.reporting.copying import Copying
from grader.classroom.reporting.wrong_answers import PartAnswers


@dataclass(frozen=True)
class ScoreChange:
    """`before` and `out_of` are from the earlier run, and are None if it gave no score."""

    grade: Grade
    before: float | None
    out_of: float | None
    why: str

    @property
    def difference(self) -> float | None:
        if self.before is None or self.grade.score is None:
            return None
        return rounded(self.grade.score - self.before)

    @property
    def move(self) -> float:
        """The change as a share of the points possible, which is what a scaled sheet shows."""
        if self.before is None or self.grade.score is None or not self.out_of:
            return 0
        # Sharing new points over the parts in hundredths moves a share slightly, which is no loss.
        places = 9 if self.out_of == self.grade.out_of else 3
        return round(self.grade.score / self.grade.out_of - self.before / self.out_of, places)

    @property
    def amount(self) -> str:
        """Such as `6 of 10 to 8 of 10 (+2)`."""
        scores = ((self.before, self.out_of), (self.grade.score, self.grade.out_of))
        sides = [
            "no score" if score is None else f"{points_text(score)} of {points_text(out_of or 0)}"
            for score, out_of in scores
        ]
        if self.move and self.out_of != self.grade.out_of:
            return f"{' to '.join(sides)} ({100 * self.move:+.1f} percentage points)"
        return " to ".join(sides) + (f" ({self.difference:+g})" if self.move else "")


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
    score_changes: list[ScoreChange]
    wrong_answers: list[PartAnswers]
    copying: Copying
    file_notes: list[str] = field(default_factory=list)

    @property
    def out_of(self) -> float:
        return total_points(self.results)

    def shows_solutions(self, grade: Grade) -> bool:
        return self.solutions and not withholds_solutions(self.results.late_policy, grade.record)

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
