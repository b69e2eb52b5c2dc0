"""A made-up class on one assignment, which the instructor corrects and grades again."""

from grader.classroom.amend.amended_files import amend_assignment
from grader.classroom.assign.spec_file import read_spec
from grader.classroom.assignment import load_assignment
from grader.classroom.run import grade_class
from tests.classroom.assign.setting import OWN, filled, read, save, set_assignment
from tests.classroom.review.classes import act, opened


def edited(text, *pairs):
    for old, new in zip(pairs[::2], pairs[1::2], strict=True):
        assert text.count(old) == 1, old
        text = text.replace(old, new)
    return text


def amend(folder, text, name="hw1"):
    (folder / f"{name}.toml").write_text(text, encoding="utf-8")
    return amend_assignment(read_spec(folder / f"{name}.toml"), folder / "set")


class Course:
    def __init__(self, folder, text=OWN):
        self.folder, self.text, self.out = folder, text, folder / "results"
        self.files = set_assignment(folder, text)

    def hand_in(self, student, into="in", **answers):
        """A number or a choice is given as `q1="2.5"`, and prose as `q4_answer="..."`."""
        typed = {"student": {"id": student}}
        for name, text in answers.items():
            plain = "_" not in name and isinstance(text, str)
            typed[name.replace("_", ".", 1)] = {"answer": text} if plain else text
        notebook = filled(read(self.files.handout), typed)
        return save(notebook, self.folder / into / f"{student}.ipynb")

    def amend(self, *pairs):
        """Edit the original file, so that each call replaces the amendment before it."""
        return amend(self.folder, edited(self.text, *pairs))

    def grade(self, options=None):
        assignment = load_assignment(self.files.key_file)
        self.outcome = grade_class(assignment, self.folder / "in", self.out, options)
        self.grades = {each.student: each for each in self.outcome.grades}
        return {student: each.score for student, each in self.grades.items()}

    def give(self, student, label, score, ticks=(), comment="", due=True):
        page = opened(self, label, due, student)
        assert "problem" not in act(page, "save", score=score, ticks=ticks, comment=comment)

    @property
    def changes(self):
        return {each.grade.student: (each.amount, each.why) for each in self.outcome.score_changes}
