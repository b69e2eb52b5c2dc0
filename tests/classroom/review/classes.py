"""A small made-up class, graded and ready to be marked by hand."""

from grader.classroom.assignment import load_assignment
from grader.classroom.run import grade_class
from tests.classroom.assign.setting import filled, read, save, set_assignment

SHORT = "Big misses cost more."
# Each is right on the choices, worth 4 of the 10 points.
TYPED = {
    "student-01": ("2.5", SHORT),
    "student-02": ("6.25", "Big  misses cost more.\n"),
    "student-03": ("2.5 or 3", "<script>alert(1)</script> {{ 7 * 7 }} costs $5 or $6"),
    "student-04": ("2.5\nI think", ""),
}


class Class:
    def __init__(self, folder):
        self.written, self.folder, self.out = set_assignment(folder), folder, folder / "results"
        for student, typed in TYPED.items():
            self.hand_in(student, *typed)
        self.grade()

    def hand_in(self, student, number, prose):
        answers = {
            "student": {"id": student},
            "q1": {"answer": number},
            "q2": {"answer": "b"},
            "q3": {"answer": "a, c"},
            "q4.answer": prose,
        }
        save(filled(read(self.written.handout), answers), self.folder / f"in/{student}.ipynb")

    def grade(self):
        """Each student's status, score and pending points."""
        run = grade_class(load_assignment(self.written.key_file), self.folder / "in", self.out)
        return {each.student: (each.status, each.score, each.pending) for each in run.grades}
