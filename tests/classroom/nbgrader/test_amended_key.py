"""An amended key in the real nbgrader. The assignment is worth 2 + 1 + 3 + 4 as handed out."""

import csv
import shutil
import subprocess
import sys

import pytest
from nbgrader.api import Gradebook

from grader.classroom.nbgrader.course import make_course
from tests.classroom.assign.amending import Course
from tests.classroom.assign.setting import block, read

FIXED = ("answer = 2.5\n", "answer = 3\n")
DROP_Q2 = ('answer = "RMSE"', 'answer = "RMSE"\ndrop = true')


class NbgraderCourse(Course):
    def __init__(self, folder):
        super().__init__(folder)
        self.root = folder / "course"
        self.add()
        self.run("generate_assignment", "hw1")
        self.submit("ana", q1="3", q2="b", q3="a, c", q4_answer="Big misses cost more.")
        self.submit("ben", q1="2.5", q2="a or b?", q3="b")

    def add(self):
        return " ".join(make_course(self.root, [self.files.key_file]))

    def submit(self, student, **answers):
        into = self.root / "submitted" / student / "hw1"
        path = self.hand_in(student, into, **answers)
        path.rename(into / "hw1.ipynb")

    def run(self, *arguments):
        command = [sys.executable, "-m", "nbgrader", *arguments]
        done = subprocess.run(command, cwd=self.root, capture_output=True, encoding="utf-8")
        assert done.returncode == 0, done.stderr
        return done.stderr

    def gradebook(self):
        return Gradebook(f"sqlite:///{self.root / 'gradebook.db'}")

    def flagged(self, student):
        with self.gradebook() as gradebook:
            grades = gradebook.find_submission_notebook("hw1", "hw1", student).grades
            return {grade.name for grade in grades if grade.needs_manual_grade}

    def regraded(self):
        """Ana's and Ben's scores, and the points possible."""
        self.log = self.run("autograde", "hw1", "--force")
        with self.gradebook() as gradebook:
            ana, ben = (gradebook.find_submission("hw1", who) for who in ("ana", "ben"))
            return ana.score, ben.score, ana.max_score


@pytest.mark.slow
def test_the_scores_follow_each_amendment_and_its_undoing(tmp_path):
    course = NbgraderCourse(tmp_path)
    assert course.regraded() == (4, 2, 10)
    with course.gradebook() as gradebook:
        gradebook.find_grade("q4--answer", "hw1", "hw1", "ana").manual_score = 3
        gradebook.db.commit()

    course.amend(
        *FIXED,
        *DROP_Q2,
        *("points = 2", "points = 5"),
        *("points = 3", "points = 3\nfull_credit = true"),
        *("points = 4", "points = 8"),
    )
    assert "nbgrader autograde hw1 --force" in course.add()
    assert "q1--points" in course.flagged("ben")  # until it has been graded again
    assert course.regraded() == (5 + 3 + 6, 3, 16)
    assert (course.flagged("ana"), course.flagged("ben")) == ({"q4--answer"}, set())
    assert "replaced" not in course.add()
    course.run("generate_assignment", "hw1", "--force")
    course.run("export")
    with (course.root / "grades.csv").open(encoding="utf-8") as file:
        rows = [(row["score"], row["max_score"]) for row in csv.DictReader(file)]
    assert rows == [("14.0", "16.0"), ("3.0", "16.0")]

    course.amend()
    course.add()
    assert course.regraded() == (4 + 3, 2, 10)
    assert course.flagged("ben") == {"q2--points"}  # it is unreadable, and counts again

    course.amend("points = 4", "points = 4\nfull_credit = true")
    course.add()
    assert course.regraded() == (4 + 4, 2 + 4, 10) and not course.flagged("ana")
    backup = course.root / "keys/hw1-before-amendment-3.gradebook.db"
    with Gradebook(f"sqlite:///{backup}") as gradebook:
        assert gradebook.find_grade("q4--answer", "hw1", "hw1", "ana").manual_score == 3


@pytest.mark.slow
def test_a_key_that_was_copied_in_is_flagged_until_it_is_added(tmp_path):
    course = NbgraderCourse(tmp_path)
    course.amend(*DROP_Q2, "points = 4", "points = 4\ndrop = true")
    shutil.copy(course.files.key_file, course.root / "keys")
    assert course.regraded() == (3, 2, 10)
    assert {"q2--points", "q4--answer"} <= course.flagged("ana")
    assert "ana needs review: q2: The amended key makes q2--points worth 0 points" in course.log
    course.add()
    assert course.regraded() == (3, 2, 5) and not course.flagged("ana")


def test_a_course_made_after_the_amendment_has_the_handouts_blocks_and_the_new_points(tmp_path):
    course = Course(tmp_path)
    course.amend(*DROP_Q2, "points = 2", "points = 5\ndecimals = 1")
    make_course(tmp_path / "course", [course.files.key_file])
    source = read(tmp_path / "course/source/hw1/hw1.ipynb")
    assert block(source, "q1").source == block(read(course.files.handout), "q1").source
    points = {cell.id: cell.metadata.get("nbgrader", {}).get("points") for cell in source.cells}
    assert [points[f"q{number}--points"] for number in (1, 2, 3)] == [5, 0, 3]


def test_standard_execution_takes_no_drop(tmp_path):
    course, root = Course(tmp_path), tmp_path / "course"
    make_course(root, [course.files.key_file])
    config = root / "nbgrader_config.py"
    config.write_text(config.read_text("utf-8").partition("c.Autograde")[0], encoding="utf-8")
    course.amend(*DROP_Q2)
    with pytest.raises(ValueError, match="cannot apply drop or full_credit"):
        make_course(root, [course.files.key_file])
