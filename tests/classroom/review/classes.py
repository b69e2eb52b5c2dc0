"""A small made-up class, graded and ready for the review page."""

from grader.classroom.assignment import load_assignment
from grader.classroom.review.app import ReviewApp
from grader.classroom.review.graded_class import load_class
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


def saved_in(out):
    """The lines of every grader's file."""
    return [line for path in out.glob("marks*.jsonl") for line in path.read_bytes().splitlines()]


def act(app, action, value="", score=None, ticks=(), comment=""):
    grade = None if score is None else {"score": score, "ticks": list(ticks), "comment": comment}
    return app.reply({"action": action, "value": value, "grade": grade, "view": str(app.view)})


def opened(graded, label="q4 · answer", due=True, student="", typed=None):
    """A new page on one pile, for the class or one student, at the answer `typed` if given."""
    app = ReviewApp(load_class(graded.out))
    act(app, "find", student)
    act(app, "pile", str([(p.label, p.due) for p in app.piles].index((label, due))))
    if typed is not None:
        answers = [each.scored.automatic.typed for each in app.piles[app.pile].answers]
        act(app, "step", str(answers.index(typed) - app.index))
    return app
