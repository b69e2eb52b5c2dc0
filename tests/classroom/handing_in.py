"""Handed-in work for the tests: chapter 5, and a small drawn assignment."""

import csv
import json
import re
import zipfile

from grader.classroom.assign.handout import handout
from grader.classroom.assignment import from_key, load_assignment
from grader.classroom.key import Key, Pool
from grader.classroom.run import Options, grade_class
from grader.course.workbook import NOTEBOOKS
from grader.marking import Number, Question, Slip, Written

CHAPTER = "05-mae-against-rmse"
ERRORS = load_assignment(CHAPTER)

# From the syllabus, at a point each; but 6.25 is Model A's MSE, so one point is lost.
WORK = {
    "example3": {"mae_a": "0.8", "rmse_a": "1.79", "mae_b": "1", "rmse_b": "1", "lower_mae": "A"},
    "practice3": {"mae_a": "5/4", "rmse_a": "6.25", "mae_b": "2", "rmse_b": "2", "lower_mae": "A"},
    "branch-offices": {"mse": "28", "rmse": "5.29"},  # (10 x 2^2 + 30 x 6^2) / 40, and its root
}
SCORE = "11"
WHY = "fleet-budget.why"
PROSE = "Model A, because squared harm is what RMSE measures."


def chapter(work=WORK, name=CHAPTER):
    return filled(json.loads((NOTEBOOKS / f"{name}.ipynb").read_bytes()), work)


def filled(notebook, work):
    for cell in notebook["cells"]:
        cell["source"] = "".join(cell["source"])
    for name, typed in work.items():
        cell = block(notebook, name)
        if isinstance(typed, str):
            cell["source"] += typed
            continue
        for part, text in typed.items():
            line = re.search(rf"(?m)^{part} = ?$", cell["source"])
            cell["source"] = f"{cell['source'][: line.end()]}{text}{cell['source'][line.end() :]}"
    return notebook


def block(notebook, name):
    return next(c for c in notebook["cells"] if c["source"].split("\n")[0] == f"%%answer {name}")


def edit(notebook, name, old, new):
    cell = block(notebook, name)
    assert old in cell["source"]
    cell["source"] = cell["source"].replace(old, new)
    return notebook


def add_below(notebook, name, source, kind="code"):
    index = notebook["cells"].index(block(notebook, name))
    notebook["cells"].insert(index + 1, {"cell_type": kind, "source": source, "metadata": {}})
    return notebook


def strip(notebook):
    for cell in notebook["cells"]:
        cell["metadata"] = {}
        cell.pop("id", None)
    return notebook


def drawn_key(issue="0123abcd"):
    """Variant n has one error of n + 2, which is its RMSE: 2 points, and 2 more for saying why."""
    variants = tuple(
        Question(
            id="q1",
            topic="errors",
            title="One error",
            story=f"The only error is {size}.",
            parts=(
                Number(
                    "rmse",
                    "RMSE",
                    size,
                    slips=(Slip("no-square-root", size**2, "Root it."),),
                    points=2,
                ),
                Written("why", "Why?", ("Names the root", "Names the mean"), "One case.", points=2),
            ),
            solution=f"The root of {size**2}.",
        )
        for size in range(2, 52)
    )
    return Key(name="hw1", issue=issue, title="Homework 1", pools=(Pool("Question 1", variants),))


KEY = drawn_key()
DRAWN = from_key(KEY)


def shown_to(typed_id, key=KEY):
    """The right answer, read off the story that this id is shown."""
    return re.search(r"\d+", key.questions_for(typed_id)[0].story)[0]


def homework(typed_id, rmse=None, why="", key=KEY):
    rmse = shown_to(typed_id, key) if rmse is None else rmse
    work = {"student": {"id": typed_id}, "q1": {"rmse": rmse}, "q1.why": why}
    return filled(json.loads(json.dumps(handout(key))), work)


def as_bytes(content):
    return content if isinstance(content, bytes) else json.dumps(content).encode()


def write_folder(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(as_bytes(content))
    return folder


def write_zip(target, files):
    with zipfile.ZipFile(target, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, as_bytes(content))
    return target


def grade(tmp_path, files, assignment=ERRORS, *, zipped=False, roster=None, **options):
    """Grade these files into tmp_path / "out", and return grades.csv's rows by student."""
    source = tmp_path / ("download.zip" if zipped else "in")
    (write_zip if zipped else write_folder)(source, files)
    if roster is not None:
        options["roster"] = tmp_path / "roster.csv"
        options["roster"].write_bytes(roster.encode() if isinstance(roster, str) else roster)
    grade_class(assignment, source, tmp_path / "out", Options(**options))
    return grades_in(tmp_path / "out")


def grade_one(tmp_path, notebook, assignment=ERRORS, **options):
    return grade(tmp_path, {"sam.ipynb": notebook}, assignment, **options)["sam"]


def grades_in(out):
    with (out / "grades.csv").open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file))
    assert len({row["student"] for row in rows}) == len(rows)
    return {row["student"]: row for row in rows}


def standing(row):
    return row["status"], row["score"]


def page(tmp_path, name="sam"):
    return (tmp_path / "out" / "feedback" / f"{name}.html").read_text(encoding="utf-8")
