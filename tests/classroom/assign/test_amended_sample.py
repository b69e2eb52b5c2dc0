"""Every release must open the files in version2-amended/. Never edit them, nor make them again.

The made-up student answered 2.89 to q1, which is also accepted (2 points). q2 is dropped, and q3,
left blank, gives full credit (3). q4 was given 2 of 4 for the rubric's second line, which has
since come first, with 3/4 of 8 points (6).
"""

import shutil
from pathlib import Path

from grader.classroom.assignment import load_assignment
from grader.classroom.grading.gradebook import open_gradebook
from grader.classroom.run import grade_class

FROZEN = Path(__file__).parent / "version2-amended"


def test_the_results_and_the_key_each_give_the_same_grade(tmp_path):
    out = shutil.copytree(FROZEN / "results", tmp_path / "out")
    (stored,) = open_gradebook(out).grades()
    outcome = grade_class(load_assignment(FROZEN / "hw1.key.json"), FROZEN / "ana.ipynb", out)
    for grade in (stored, *outcome.grades):
        assert [question.score for question in grade.questions] == [2, 0, 3, 6]
        assert (grade.score, grade.out_of, grade.final) == (11, 13, True)
    assert outcome.score_changes == []
