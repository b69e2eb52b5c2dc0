"""Every release must open the files in version1/. Never edit them, nor make them again.

The made-up student took no root in q1 (0 of 2), has q2 and q3 right (4), was given 2 by hand for
q4, and has q5 (counts 21, 9, 51, 319) and q6 (errors 0, 0, -2, 1) right (6).
"""

import re
import shutil
from pathlib import Path

from grader.apps.handout.live import open_handout
from grader.classroom.assignment import load_assignment
from grader.classroom.run import grade_class
from grader.marking.blocks import find_block
from tests.classroom.assign.setting import block, read

FROZEN = Path(__file__).parent / "version1"


def test_the_key_and_the_hand_marks_give_the_same_grade(tmp_path):
    shutil.copy(FROZEN / "marks.jsonl", tmp_path)
    assignment = load_assignment(FROZEN / "hw1.key.json")
    (grade,) = grade_class(assignment, FROZEN / "student-014.ipynb", tmp_path).grades
    assert [question.score for question in grade.questions] == [0, 1, 3, 2, 3, 3]
    assert (grade.status, grade.pending, assignment.notices) == ("graded", 0, ())


def test_the_handout_shows_the_same_numbers_and_reads_its_blocks(monkeypatch):
    shown = []
    monkeypatch.setattr("IPython.display.DisplayHandle.display", lambda _, view: shown.append(view))
    notebook = read(FROZEN / "student-014.ipynb")
    handout = open_handout(re.search(r'handout="(.*)"', notebook.cells[1].source)[1], None, None)
    handout.answer(find_block(block(notebook, "student").source))
    handout.show("q5")
    assert "| Actual: lawsuit | 9 | 21 |" in shown[0].question.givens
    receipt = handout.answer(find_block(block(notebook, "q6").source))
    assert [outcome.read_as.split()[0] for _, outcome in receipt.rows] == ["0.75", "1.12"]
