"""The real nbgrader, on one course, against `grader grade`."""

import copy
import csv
import shutil
import subprocess
import sys
from itertools import count
from operator import ne

import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell
from nbgrader.api import Gradebook

from grader.classroom.assignment import load_assignment
from grader.classroom.nbgrader.course import make_course
from grader.classroom.run import Options, grade_class
from grader.course import CHAPTERS, chapter
from grader.course.workbook import NOTEBOOKS, SOLUTIONS
from tests.classroom.assign.setting import (
    MIXED,
    block,
    filled,
    model_answers,
    read,
    save,
    set_assignment,
)

pytestmark = pytest.mark.slow

CHAPTER, APPENDIX = "05-mae-against-rmse", "14-python-appendix"
# Example 3: A's errors are 0, 0, 0, 0, -4 and B's are all -1. The RMSE lacks its root: 3 of 6.
PARTLY = {"example3": {"mae_a": "4/5", "rmse_a": "3.2", "mae_b": "1", "rmse_b": "1"}}


def nbgrader(course, *arguments, status=0):
    command = [sys.executable, "-m", "nbgrader", *arguments]
    done = subprocess.run(command, cwd=course, capture_output=True, encoding="utf-8")
    assert done.returncode == status, done.stderr
    return done.stderr


def automatic(questions):
    return sum(p.points for question in questions for p in question.parts if p.kind != "written")


def changed(notebook, change):
    notebook = copy.deepcopy(notebook)
    change(notebook)
    return notebook


def copy_cells(notebook):
    notebook.cells = [twin for cell in notebook.cells for twin in (cell, copy.deepcopy(cell))]


def strip_and_reverse(notebook):
    for number, cell in enumerate(notebook.cells):
        cell.metadata, cell.id = {}, f"new-{number}"
    notebook.cells.reverse()
    notebook.metadata = {"kernelspec": {"name": "gone", "display_name": "Gone"}}


def retype_as_markdown(notebook):
    blocks = [cell.source for cell in notebook.cells if cell.source.startswith("%%answer")]
    notebook.cells = [new_markdown_cell(source) for source in blocks]


def forge(notebook):
    notebook.cells.insert(0, new_code_cell("while True: pass"))
    notebook.metadata["like_for_like_reading"] = {"typed": {}}
    for cell in notebook.cells:
        if "points" in cell.metadata.get("nbgrader", {}) and not cell.metadata.nbgrader.solution:
            cell.source, cell.metadata.nbgrader.points = "1000", 1000


def lose_header(notebook):
    cell = block(notebook, "example3")
    cell.source = cell.source.partition("\n")[2]


def comment_out(notebook):
    cell = block(notebook, "example3")
    cell.source = cell.source.replace("\nmae_a = ", "\n# mae_a = ")


DAMAGE = [copy_cells, strip_and_reverse, retype_as_markdown, forge]


def chapter_class(release):
    right = filled(release, model_answers(chapter(CHAPTER).questions))
    partly = filled(release, PARTLY)
    return {
        "right": right,
        "partly": partly,
        "blank": release,
        "from-grader-lab": filled(read(NOTEBOOKS / f"{CHAPTER}.ipynb"), PARTLY),
        "commented": changed(partly, comment_out),
        "hedged": filled(release, {"example3": {"mae_a": "0.8 or 4", "mae_b": "1"}}),
        **{change.__name__: changed(partly, change) for change in [*DAMAGE, lose_header]},
    }


def drawn_class(release, key, earlier_handout):
    def answered(typed_id, numbers_of, notebook=release):
        answers = model_answers(key.questions_for(numbers_of))
        return filled(notebook, {"student": {"id": typed_id}, **answers})

    # Numbers that fit the file's name would look like a changed ID, which only we send to review.
    pairs = ((f"s{n}", key.variants_for(f"s{n}")[4:]) for n in count(100))
    named = key.variants_for("borrowed")[4:]
    lender = next(id for id, variants in pairs if all(map(ne, variants, named)))
    right = answered(" S014 ", "s014")
    return {
        "right": right,
        "partly": filled(release, {"student": {"id": "s2"}, "q1": {"answer": "2.50"}}),
        "blank": release,
        "borrowed": answered("s3", lender),
        "no-id": answered("", ""),
        "earlier": filled(earlier_handout, {"student": {"id": "s4"}, "q1": {"answer": "2.5"}}),
        **{change.__name__: changed(right, change) for change in DAMAGE},
    }


def appendix_class(release):
    def one_function(notebook):
        cell = next(cell for cell in notebook.cells if cell.source.startswith("def mae("))
        cell.source = cell.source.replace(
            "return None", "return sum(abs(p - y) for y, p in zip(actual, predicted)) / len(actual)"
        )

    def without_tests(notebook):
        notebook.cells = [cell for cell in notebook.cells if "visible tests" not in cell.source]

    partly = changed(release, one_function)
    damaged = changed(changed(changed(partly, without_tests), copy_cells), strip_and_reverse)
    return {"partly": partly, "blank": release, "damaged": damaged}


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    """Released, handed in, graded with our preprocessors, fed back and exported."""
    folder = tmp_path_factory.mktemp("course")
    earlier = read(set_assignment(folder, MIXED).handout)
    written = set_assignment(folder, MIXED, force=True)
    make_course(folder, [written.key_file])
    nbgrader(folder, "generate_assignment", "*")

    def release(name):
        return read(folder / "release" / name / f"{name}.ipynb")

    classes = {path.stem: {"solution": read(path)} for path in SOLUTIONS.glob("*.ipynb")}
    classes[CHAPTER] |= chapter_class(release(CHAPTER))
    classes[APPENDIX] |= appendix_class(release(APPENDIX))
    classes["hw1"] = drawn_class(release("hw1"), written.key, earlier)
    for name, notebooks in classes.items():
        for student, notebook in notebooks.items():
            save(notebook, folder / "submitted" / student / name / f"{name}.ipynb")
    windows = save(classes[CHAPTER]["partly"], folder / f"submitted/bom/{CHAPTER}/{CHAPTER}.ipynb")
    windows.write_bytes(b"\xef\xbb\xbf" + windows.read_bytes().replace(b"\n", b"\r\n"))

    (folder / "autograde.log").write_text(nbgrader(folder, "autograde", "*"), encoding="utf-8")
    nbgrader(folder, "generate_feedback", "*", "--CourseDirectory.student_id=[ch][oe]*")
    nbgrader(folder, "export")
    return folder


def exported(course, name):
    with (course / "grades.csv").open(encoding="utf-8") as file:
        rows = [row for row in csv.DictReader(file) if row["assignment"] == name]
    handed_in = {path.parent.name for path in course.glob(f"submitted/*/{name}")}
    return {r["student_id"]: float(r["score"]) for r in rows if r["student_id"] in handed_in}


def ours(course, name, tmp_path):
    for path in course.glob(f"submitted/*/{name}/*.ipynb"):
        (tmp_path / name).mkdir(exist_ok=True)
        shutil.copy(path, tmp_path / name / f"{path.parents[1].name}.ipynb")
    assignment = load_assignment(course / "keys/hw1.key.json" if name == "hw1" else name)
    run = grade_class(assignment, tmp_path / name, tmp_path / f"{name}-out", Options())
    return {grade.student: grade for grade in run.grades}


def needing_a_person(course, name, student):
    with Gradebook(f"sqlite:///{course / 'gradebook.db'}") as gradebook:
        grades = gradebook.find_submission_notebook(name, name, student).grades
        return {grade.name for grade in grades if grade.needs_manual_grade}


@pytest.mark.parametrize("chapter", CHAPTERS, ids=lambda chapter: chapter.name)
def test_each_solution_earns_every_automatic_mark_by_both_routes(course, chapter, tmp_path):
    full = pytest.approx(automatic(chapter.questions))
    assert exported(course, chapter.name)["solution"] == full
    grade = ours(course, chapter.name, tmp_path)["solution"]
    assert (grade.score, grade.status) == (full, "graded")
    prose = {f"{q.id}--{p.id}" for q in chapter.questions for p in q.parts if p.kind == "written"}
    assert needing_a_person(course, chapter.name, "solution") == prose


def test_a_release_is_the_students_workbook_and_holds_no_key(course):
    for path in NOTEBOOKS.glob("*.ipynb"):
        released = read(course / "release" / path.stem / path.name)
        assert [c.source for c in released.cells] == [c.source for c in read(path).cells]
    assert {path.suffix for path in (course / "release").rglob("*") if path.is_file()} == {".ipynb"}
    assert "grader.points" not in (course / "release/hw1/hw1.ipynb").read_text(encoding="utf-8")


def test_damage_to_a_chapter_costs_no_marks(course, tmp_path):
    scores = exported(course, CHAPTER)
    same = ["partly", "from-grader-lab", "bom", "lose_header", *(d.__name__ for d in DAMAGE)]
    assert {student: scores[student] for student in same} == dict.fromkeys(same, 3)
    assert (scores["blank"], scores["commented"], scores["hedged"]) == (0, 2, 1)
    assert scores == {student: g.score for student, g in ours(course, CHAPTER, tmp_path).items()}
    assert not any(needing_a_person(course, CHAPTER, student) for student in [*same, "blank"])


def test_a_drawn_assignment_is_marked_on_each_students_own_numbers(course, tmp_path):
    scores, grades = exported(course, "hw1"), ours(course, "hw1", tmp_path)
    full = ["right", *(change.__name__ for change in DAMAGE)]
    assert [scores[student] for student in full] == [pytest.approx(12)] * 5
    assert (scores["partly"], scores["blank"]) == (2, 0)
    assert scores == pytest.approx({student: g.score or 0 for student, g in grades.items()})
    for student in full:
        assert needing_a_person(course, "hw1", student) == {"q4--answer"}


@pytest.mark.parametrize(
    ("name", "student", "cell", "cause"),
    [
        (CHAPTER, "commented", "example3--points", 'Put it after "mae_a ="'),
        (CHAPTER, "hedged", "example3--points", "mae_a is unreadable"),
        ("hw1", "no-id", "q1--points", "No ID was typed"),
        ("hw1", "earlier", "q1--points", "This is handout hw1/"),
    ],
)
def test_a_doubt_is_never_a_silent_zero(course, name, student, cell, cause):
    assert cell in needing_a_person(course, name, student)
    log = (course / "autograde.log").read_text(encoding="utf-8").splitlines()
    assert any(f"{student} needs review" in line and cause in line for line in log)
    graded = read(course / "autograded" / student / name / f"{name}.ipynb")
    assert cause in graded.cells[0].outputs[0].data["text/plain"]


def test_the_formgrader_is_shown_the_students_numbers(course):
    key = load_assignment(course / "keys/hw1.key.json")
    for student in ("right", "retype_as_markdown"):
        cells = read(course / f"autograded/{student}/hw1/hw1.ipynb").cells
        shown = [out.data["text/plain"] for cell in cells for out in cell.get("outputs", [])]
        assert any(key.questions_for("s014")[4].givens in text for text in shown)


def test_feedback_names_the_slip_and_keeps_the_solution_back(course):
    page = (course / f"feedback/commented/{CHAPTER}/{CHAPTER}.html").read_text(encoding="utf-8")
    assert "Mistake: no square root" in page
    assert "Worked solution</summary>" not in page


def test_the_appendix_is_run(course):
    assert exported(course, APPENDIX) == {"solution": 6, "partly": 2, "blank": 0, "damaged": 2}


def test_intact_notebooks_score_the_same_under_stock_execution(course, tmp_path):
    stock = tmp_path / "stock"
    shutil.copytree(course, stock, ignore=shutil.ignore_patterns("autograded", "submitted"))
    config = (stock / "nbgrader_config.py").read_text(encoding="utf-8")
    kept = config.partition("# To grade with nbgrader's stock execution")[0]
    assert "Autograde" not in kept
    (stock / "nbgrader_config.py").write_text(kept + "c.Execute.timeout = 300", encoding="utf-8")
    intact = [(name, each) for name in (CHAPTER, "hw1") for each in ("right", "partly", "blank")]
    with Gradebook(f"sqlite:///{stock / 'gradebook.db'}") as gradebook:
        for name, student in intact:
            gradebook.remove_submission(name, student)
            handed_in = f"submitted/{student}/{name}"
            shutil.copytree(course / handed_in, stock / handed_in)

    nbgrader(stock, "autograde", "*")
    with Gradebook(f"sqlite:///{stock / 'gradebook.db'}") as gradebook:
        for name, student in intact:
            score = gradebook.find_submission(name, student).score
            assert score == pytest.approx(exported(course, name)[student])


def test_a_file_that_is_no_notebook_stops_nobody_else(course, tmp_path):
    copied = tmp_path / "course"
    shutil.copytree(course, copied, ignore=shutil.ignore_patterns("autograded", "submitted"))
    for student in ("a-pdf", "z-late"):
        shutil.copytree(course / "submitted/partly/hw1", copied / "submitted" / student / "hw1")
    (copied / "submitted/a-pdf/hw1/hw1.ipynb").write_bytes(b"%PDF-1.7")
    assert "is a PDF, not a notebook" in nbgrader(copied, "autograde", "hw1", status=1)
    with Gradebook(f"sqlite:///{copied / 'gradebook.db'}") as gradebook:
        assert gradebook.find_submission("hw1", "z-late").score == 2
