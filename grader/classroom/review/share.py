"""One grader's share of a class: some of the questions, some of the sections, or both."""

from collections.abc import Sequence
from dataclasses import dataclass

from grader.classroom.grading.gradebook import Gradebook
from grader.classroom.grading.students import Student
from grader.files.errors import UserError
from grader.files.tables import fold


@dataclass(frozen=True)
class Share:
    """With no `questions` it has them all, and likewise with no `sections`."""

    questions: tuple[str, ...] = ()
    sections: tuple[str, ...] = ()

    def has_question(self, id: str) -> bool:
        return not self.questions or id in self.questions

    def has_student(self, student: Student) -> bool:
        return not self.sections or student.section in self.sections


def read_share(book: Gradebook, names: Sequence[str]) -> Share:
    """Each name is a question's id or a section, or several of them with commas between."""
    questions = {fold(id): id for id in book.assignment.layout}
    sections = sorted({student.section for student in book.students} - {""})
    known = {*questions, *map(fold, sections)}
    wanted = [
        each.strip()
        for name in names
        for each in ([name] if fold(name) in known else name.split(","))
    ]
    for name in wanted:
        if fold(name) not in known:
            listed = (
                f"The sections are {', '.join(sections)}."
                if sections
                else "To split by section, grade with a --roster that has a Section column."
            )
            raise UserError(
                f'There is no question or section called "{name[:60]}". The questions are '
                f"{', '.join(questions.values())}. {listed}"
            )
    folded = set(map(fold, wanted))
    return Share(
        tuple(id for key, id in questions.items() if key in folded),
        tuple(each for each in sections if fold(each) in folded - questions.keys()),
    )
