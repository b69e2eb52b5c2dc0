"""Results as each release wrote them. Never edit the samples. A right RMSE earns 2 of 4 points."""

import shutil
from pathlib import Path

from grader.classroom.grading.gradebook import open_gradebook
from grader.classroom.run import Options, grade_class
from tests.classroom.handing_in import homework, write_folder

HERE = Path(__file__).parent


def standings(grades):
    return {each.student: (each.status, each.score) for each in grades}


def test_version_2_gives_the_same_grades_with_or_without_its_download(tmp_path):
    """Kim's added file replaced a wrong answer, and has a penalty. Jo got a zero for another
    handout. 4219 has left the course, and typed Al's ID.
    """
    shutil.unpack_archive(HERE / "version-2-semester.zip", tmp_path)
    out, sheet = tmp_path / "results", Options(roster=tmp_path / "roster.csv", column="HW")
    expected = {
        "4219": ("review", 2),
        "4821": ("graded", 0),
        "4822": ("graded", 1.5),
        "4823": ("graded", 0),
        "4824": ("missing", None),
    }
    assert standings(open_gradebook(out).grades()) == expected
    for source, options in [(None, None), (tmp_path / "canvas.zip", sheet), (None, None)]:
        outcome = grade_class(None, source, out, options)
        assert (standings(outcome.grades), outcome.score_changes) == (expected, [])
    assert "any change to the key was not applied" in outcome.notices[0]
    assert not list(out.glob("backup*")) and (out / "feedback.zip").exists()
    again = write_folder(tmp_path / "again", {"doejo_4823_950_hw.ipynb": homework("jo")})
    assert standings(grade_class(None, again, out).grades)["4823"] == ("review", 0)


def test_version_3_opens_whole(tmp_path):
    """Ana has 1 for her prose. Bo is a day late (0.4), with 1 of extra credit. Cy's second file was
    chosen, Di's PDF was given 3, and Jo a zero. One stray file went to Hao, and one was set aside.
    """
    out = shutil.copytree(HERE / "version-3", tmp_path / "course") / "out"
    scores = {"ana": 3, "bo": 2.6, "cy": 2, "di": 3, "hli": 2, "jo": 0}
    outcome = grade_class(None, None, out)
    assert standings(outcome.grades) == {who: ("graded", score) for who, score in scores.items()}
    assert (outcome.score_changes, outcome.export.filled) == ([], 6)
