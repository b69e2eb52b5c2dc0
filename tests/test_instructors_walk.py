"""From an installed wheel, the manual alone leads from an idea to a right Canvas sheet."""

import csv
import json
import re
import shlex
import shutil
import zipfile
from pathlib import Path

import pytest
from playwright.sync_api import expect
from typer.testing import CliRunner

from grader.classroom.key import load_key
from grader.cli import app
from tests.browser import grader_lab
from tests.classroom.assign.driving import answer, begin, save
from tests.classroom.assign.setting import filled, model_answers, read
from tests.classroom.review.driving import grader_review

DOCS = Path(__file__).parents[1] / "docs"
MANUAL = (DOCS / "instructor.md").read_text(encoding="utf-8")
OWN_FILES = (DOCS / "assignments.md").read_text(encoding="utf-8")
GRADEBOOK = """\
Student,ID,SIS User ID,SIS Login ID,Section,Quiz 1 (11),Homework 1 (12),Final Score
    Points Possible,,,,,5.00,10.00,(read only)
"Student, 001",4801,00901,s001,A,5.00,,100
"Student, 002",4802,00902,s002,A,4.00,,80
"Student, 003",4803,00903,s003,B,3.00,,60
"Student, 004",4804,00904,s004,B,2.00,,40
"Student, 005",4805,00905,s005,B,1.00,,20
"Student, 006",4806,00906,s006,B,0.00,,0
"""
PROSE = {
    "s001": "Flagging nothing is 98% accurate too. Ask for its sensitivity.",
    "00902": "Doing nothing scores the same.",
}


def command(name):
    """The manual's own command line, without the word grader, for an assignment called hw1."""
    return commands(name, MANUAL.replace("regression", "hw1"))[0]


def commands(name, page):
    return list(map(shlex.split, re.findall(rf"(?m)^```\ngrader ({name} .*)\n```", page)))


def shown_table(question):
    """The rows of the table that the student sees, by their first cell."""
    table = question.locator("table").first
    expect(table).to_be_visible()
    rows = [row.locator("th, td").all_inner_texts() for row in table.locator("tr").all()]
    return {row[0]: row[1:] for row in rows}


def rates_by_hand(table):
    (_, columns), *rows = table.items()
    count = {}
    for row, values in rows:
        for column, value in zip(columns, values, strict=True):
            actual, predicted = sorted([row, column])
            negative = [bool(re.search(r": (no|not) ", side)) for side in (actual, predicted)]
            count[tuple(negative)] = int(value.replace(",", ""))
    tp, fn, fp, tn = (count[actual, predicted] for actual in (0, 1) for predicted in (0, 1))
    return {
        "accuracy": f"{tp + tn}/{tp + fn + fp + tn}",
        "sensitivity": f"{100 * tp / (tp + fn):.1f}%",
        "specificity": f"{tn / (tn + fp):.3f}",
        "precision": f"{tp}/({tp} + {fp})",
    }


def errors_by_hand(table):
    _, *rows = table.values()
    numbers = [[float(value.replace(",", "")) for value in row] for row in rows]
    errors = [a - b for a, b in (zip(*numbers, strict=True) if len(rows) == 2 else numbers)]
    return sum(map(abs, errors)) / len(errors), sum(error**2 for error in errors) / len(errors)


def worked(shown, *, take_the_root):
    """`shown` finds a question on the student's screen."""
    mae, mse = errors_by_hand(shown_table(shown("q2")))
    return {
        "q1": rates_by_hand(shown_table(shown("q1"))),
        "q2": {"mae": f"{mae:.2f}", "rmse": f"{mse**0.5 if take_the_root else mse:.2f}"},
    }


def answer_in_the_page(page, installed, typed_id, **how):
    begin(page, installed.folder / "hw1/handout/hw1.html", typed_id)
    answers = worked(lambda name: page.locator(f"#question-{name}"), **how)
    answer(page, answers | {"q3.answer": PROSE[typed_id]})
    return save(page, installed.folder / typed_id).read_bytes()


def answer_in_jupyter(page, installed, typed_id, **how):
    notebook = installed.folder / typed_id / "hw1.ipynb"
    notebook.parent.mkdir()
    shutil.copy(installed.folder / "hw1/handout/hw1.ipynb", notebook)
    with grader_lab(page, notebook, python=installed.python, cwd=notebook.parent) as lab:
        lab.answer("student", {"id": typed_id})
        answers = worked(lambda name: lab.cell(f"%question {name}").locator(".lfl-view"), **how)
        for question, values in answers.items():
            form = lab.answer(question, values)
            expect(form.locator(".outcome.pending")).to_have_count(len(values))
        lab.answer("q3.answer", {"answer": PROSE[typed_id]})
        lab.save()
    return notebook.read_bytes()


def uploaded(installed):
    text = (installed.folder / "results/upload.csv").read_text(encoding="utf-8")
    return list(csv.reader(text.splitlines()))


def gradebook_with(marks):
    rows = list(csv.reader(GRADEBOOK.splitlines()))
    graded = [[*row[:5], marks[row[1]]] for row in rows if row[1] in marks]
    return [*([*row[:5], row[6]] for row in rows[:2]), *graded]


@pytest.mark.browser
def test_from_an_idea_to_marks_in_canvas(page, installed):
    folder = installed.folder
    spec = re.search(r"```toml\n(.*?)```", OWN_FILES, re.DOTALL)[1]
    (folder / "hw1.toml").write_text(spec, encoding="utf-8")
    installed.grader(*commands("assign", OWN_FILES)[0])

    first = answer_in_the_page(page, installed, "s001", take_the_root=True)
    second = answer_in_jupyter(page, installed, "00902", take_the_root=False)
    blank = (folder / "hw1/handout/hw1.ipynb").read_bytes()
    with zipfile.ZipFile(folder / "submissions.zip", "w") as download:
        download.writestr("student001_4801_70001_hw1-s001.html", first)
        download.writestr("student002_LATE_4802_70002_hw1 (1).ipynb", b"\xef\xbb\xbf" + second)
        download.writestr("student003_4803_70003_hw1.ipynb", second[: len(second) // 2])
        download.writestr("student004_4804_70004_hw1.ipynb", b"%PDF-1.7")
        download.writestr("student005_4805_70005_hw1.ipynb", blank)
    (folder / "gradebook.csv").write_text(GRADEBOOK, encoding="utf-8")

    installed.grader(*command("grade"))
    assert uploaded(installed) == gradebook_with({"4805": "0"})  # the prose is not yet marked

    with grader_review(page, command("review")[1], python=installed.python, cwd=folder) as review:
        for _ in PROSE:
            ticks = "12" if review.answer.inner_text() == PROSE["s001"] else "1"
            review.press(*ticks, "Enter")
        expect(review.root).to_contain_text("Nothing is waiting")

    installed.grader(*commands("grade", MANUAL)[1])
    # The second student loses 2 for the RMSE and 1 for the prose.
    assert uploaded(installed) == gradebook_with({"4801": "10", "4802": "7", "4805": "0"})
    with zipfile.ZipFile(folder / "results/feedback.zip") as feedback:
        name = next(each for each in feedback.namelist() if "_4802_70002_" in each)
        assert "square root" in feedback.read(name).decode()
    assert "30 points" in installed.grader("assign", "regression", "--out", "ready")


@pytest.mark.slow
def test_the_manual_works_as_written_with_a_ready_assignment(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(arguments):
        assert CliRunner().invoke(app, arguments, catch_exceptions=False).exit_code == 0

    run(commands("assign", MANUAL)[0])
    named = re.findall(r"`(hw1/[^`]+)`", MANUAL)
    assert len(named) == 5 and all(Path(each).is_file() for each in named)
    questions = load_key(Path("hw1/private/regression.key.json")).questions_for("s001")
    answers = {name: typed for name, typed in model_answers(questions).items() if "." not in name}
    notebook = filled(read("hw1/handout/regression.ipynb"), answers | {"student": {"id": "s001"}})
    with zipfile.ZipFile("submissions.zip", "w") as download:
        download.writestr("student001_4801_70001_regression.ipynb", json.dumps(notebook))
    Path("gradebook.csv").write_text(GRADEBOOK.replace("10.00", "30.00"), encoding="utf-8")
    for arguments in commands("grade", MANUAL):
        run(arguments)
    automatic = sum(question.check(**question.key).score for question in questions)
    upload = Path("results/upload.csv").read_text(encoding="utf-8")
    assert f"s001,A,{automatic:g}" in upload
