import subprocess
import sys

import pytest

from grader import course
from grader.classroom.nbgrader.course import make_course
from tests.classroom.assign.setting import read, save, set_assignment
from tests.folders import files_in


def test_every_chapter_and_the_appendix_is_an_assignment_of_its_own_name(tmp_path):
    make_course(tmp_path)
    names = sorted([*(chapter.name for chapter in course.CHAPTERS), "14-python-appendix"])
    found = sorted(path.relative_to(tmp_path) for path in tmp_path.glob("source/*/*"))
    assert [path.as_posix() for path in found] == [f"source/{n}/{n}.ipynb" for n in names]


def test_a_second_run_leaves_the_instructors_edits_and_adds_what_is_missing(tmp_path):
    key_file = set_assignment(tmp_path).key_file
    course = tmp_path / "course"
    make_course(course, [key_file])
    for edited in ("source/hw1/hw1.ipynb", "source/06-leakage/06-leakage.ipynb"):
        (course / edited).write_text("mine", encoding="utf-8")
    with (course / "nbgrader_config.py").open("a", encoding="utf-8") as config:
        config.write("# mine\n")
    before = files_in(course)
    (course / "source/07-the-audit/07-the-audit.ipynb").unlink()
    assert "1 assignments added" in make_course(course, [key_file])[0]
    assert files_in(course) == before


def test_an_existing_courses_config_is_kept_and_told_how_to_load_ours(tmp_path):
    from traitlets.config.loader import PyFileConfigLoader

    config = tmp_path / "nbgrader_config.py"
    config.write_text('c.CourseDirectory.course_id = "pa"\n', encoding="utf-8")
    advice = make_course(tmp_path)[1]
    assert config.read_text(encoding="utf-8") == 'c.CourseDirectory.course_id = "pa"\n'

    with config.open("a", encoding="utf-8") as file:
        file.write(advice.partition("its end: ")[2])
    loaded = PyFileConfigLoader(config.name, path=str(tmp_path)).load_config()
    assert loaded.CourseDirectory.course_id == "pa"
    assert "grader.classroom.nbgrader.MarkAnswers" in loaded.Autograde.autograde_preprocessors
    assert len(make_course(tmp_path)) == 2  # no more advice


def test_another_issue_of_an_assignment_never_replaces_its_key(tmp_path):
    make_course(tmp_path / "course", [set_assignment(tmp_path).key_file])
    before = files_in(tmp_path / "course")
    with pytest.raises(ValueError, match="The course has handout hw1/"):
        make_course(tmp_path / "course", [set_assignment(tmp_path, force=True).key_file])
    assert files_in(tmp_path / "course") == before


def test_an_assignment_cannot_take_a_chapters_name(tmp_path):
    key_file = set_assignment(tmp_path, name="06-leakage").key_file
    with pytest.raises(ValueError, match="already has an assignment called 06-leakage"):
        make_course(tmp_path / "course", [key_file])
    assert not (tmp_path / "course").exists()


def test_the_names_in_existing_courses_configs_still_import():
    from traitlets import import_item

    for name in ("BlankAnswers", "NotebookReader", "MendCells", "MarkAnswers", "SaveGrades"):
        assert import_item(f"grader.classroom.nbgrader.{name}").__name__ == name


def test_square_brackets_in_the_courses_path_get_a_warning(tmp_path):
    assert "Warning" not in " ".join(make_course(tmp_path / "2026 course"))
    said = " ".join(make_course(tmp_path / "[2026] course"))
    assert "will find no notebooks" in said and "square brackets" in said


@pytest.mark.slow
def test_a_student_whom_nbgrader_skips_is_named(tmp_path):
    course, written = tmp_path / "course", set_assignment(tmp_path)
    make_course(course, [written.key_file])
    for student in ("a[1]", "b"):
        save(read(written.handout), course / "submitted" / student / "hw1" / "hw1.ipynb")
    assert "will skip the student a[1]" in " ".join(make_course(course))
    for step in ("generate_assignment", "autograde"):
        command = [sys.executable, "-m", "nbgrader", step, "hw1"]
        done = subprocess.run(command, cwd=course, capture_output=True, text=True, check=True)
    assert done.stderr.count("will skip the student a[1], because it reads square brackets") == 1
    assert [path.name for path in (course / "autograded").iterdir()] == ["b"]
