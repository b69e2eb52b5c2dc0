"""Setting an assignment, and filling it in as a student would."""

import copy
import re

import nbformat

from grader.classroom.assign.files import write_assignment
from grader.classroom.assign.spec_file import read_spec

# Worth 2 + 1 + 3 + 4. Of errors 3, -4, 0 and 0 the MAE is 7/4, the MSE 25/4 and the RMSE 2.5.
OWN = """
title = "Own questions"

[[question]]
type = "number"
prompt = "A model's errors are $3, -$4, $0 and $0. What is its RMSE?"
answer = 2.5
unit = "dollars"
points = 2
chapter = "05-mae-against-rmse"
solution = "The root of 25 / 4."

[[question.slip]]
id = "no-square-root"
answer = 6.25
message = "One more step is needed."

[[question]]
type = "choice"
prompt = "Which measure is moved most by one large error?"
options = ["MAE", "RMSE", "The median absolute error"]
answer = "RMSE"

[[question]]
type = "choice"
prompt = "Which of these depend on the threshold?"
options = ["Accuracy", "AUC", "Precision", "Prevalence"]
answer = ["a", "c"]
points = 3

[[question]]
type = "written"
prompt = "Why might an insurer prefer RMSE?"
rubric = ["Says that squaring weighs large errors more", "Links that to the cost of a large miss"]
answer = "Squaring punishes the ruinous misses."
points = 4
"""

# And two drawn questions, of 3 points each.
MIXED = f"""{OWN}
[[question]]
type = "rates-from-table"
points = 3

[[question]]
type = "mae-and-rmse"
points = 3
"""


def set_assignment(folder, text=OWN, name="hw1", **options):
    (folder / f"{name}.toml").write_text(text, encoding="utf-8")
    return write_assignment(read_spec(folder / f"{name}.toml"), folder / "set", **options)


def block(notebook, name):
    return next(c for c in notebook.cells if c.source.split("\n")[0] == f"%%answer {name}")


def filled(notebook, answers):
    """`answers` maps a block's name to its values, or a written cell's name to its prose."""
    notebook = copy.deepcopy(notebook)
    for name, typed in answers.items():
        cell = block(notebook, name)
        if isinstance(typed, str):
            cell.source += typed
            continue
        for part, text in typed.items():
            cell.source, found = re.subn(rf"(?m)^{part} = ?$", f"{part} = {text}", cell.source)
            assert found == 1
    return notebook


def model_answers(questions):
    answers = {}
    for question in questions:
        for part in question.parts:
            if part.kind == "written":
                answers[f"{question.id}.{part.id}"] = part.key
            else:
                answers.setdefault(question.id, {})[part.id] = part.key
    return answers


def read(path):
    return nbformat.read(path, as_version=4)


def save(notebook, path):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(nbformat.v4.writes(notebook), encoding="utf-8")
    return path
