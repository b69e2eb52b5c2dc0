"""Answer blocks in a real IPython shell."""

import json
import sys

import pytest
from IPython.core.interactiveshell import InteractiveShell
from IPython.utils.capture import capture_output
from traitlets.config import Config

from grader.apps.form.cells import IMPORT_GRADER
from grader.apps.notebook.session import Session
from grader.hosts.jupyter import extension, kernel


@pytest.fixture
def run(monkeypatch, tmp_path):
    monkeypatch.setenv("IPYTHONDIR", str(tmp_path))
    session = Session()
    monkeypatch.setattr(extension, "session", session)
    monkeypatch.setattr(extension, "responder", session)
    shell = InteractiveShell.instance(config=Config(HistoryManager={"enabled": False}))

    def run(source):
        with capture_output() as captured:
            shell.run_cell(source).raise_error()
        return (
            captured.stdout
            + captured.stderr
            + "\n".join(output.data["text/plain"] for output in captured.outputs)
        )

    assert run("import grader\ngrader.start()\ngrader.start()") == ""
    yield run
    InteractiveShell.clear_instance()


@pytest.mark.parametrize(
    "header", ["%%answer example2", "# mine\n\t%%Answer Example2", " %answer example2"]
)
def test_a_block_shows_how_it_was_read(run, header):
    card = run(f"{header}\nrmse_a = $2,549.51\nrmse_b = (1.5")
    assert "rmse_a: correct, read as 2.54951 (in thousands of dollars)" in card
    assert "rmse_b: unreadable" in card


@pytest.mark.parametrize(
    ("source", "said"),
    [
        ("%%answer example2", "mse_a: blank"),
        ("%%answer", "Name the question"),
        ("%%answer example9\nx = 1", "The nearest is example"),
        ("%%answer practice3\nmae = 1", "The nearest is mae_"),
        ("%%answer practice2.because\nHm", 'no part of practice2 called "because"'),
        ("%%answer practice2\naccuracy = ''' {x} $HOME \\", "accuracy: unreadable"),
        ("%%answer practice2.why\n>>> It's {hidden}?", "why: written"),
    ],
)
def test_nothing_typed_gives_a_traceback(run, source, said):
    assert said in run(source)


def test_other_cells_are_left_alone(run):
    assert run("%%capture\nprint(1)") == ""
    assert run("print('%%answer example2')") == "%%answer example2\n"


def test_the_score_counts_the_latest_answers(run):
    run("%%answer practice3\nmae_a = 1.25\nmae_b = 2\nrmse_a = 2.5")
    run("%%answer practice3\nmae_a = 1.25\nmae_b = 2\nrmse_a = 6.25")
    assert run("print(repr(grader.points('practice3')))") == "2.0\n"
    score = run("grader.score('errors')")
    assert "· 2 of " in score and "no square root" in score


def test_a_line_that_is_replaced_no_longer_scores(run):
    run("%%answer practice3\nmae_a = 1.25\nmae_b = 2")
    assert "1 of 6" in run("%%answer practice3\n4\nmae_b = 2")
    assert "· 1 of " in run("grader.score('errors')")


def test_the_folder_is_off_the_path_until_a_cell_is_run(run, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", ["", *sys.path])
    (tmp_path / "my_notes.py").write_text("print('mine')")
    with capture_output():
        kernel.serve(json.dumps({"cells": [], "draw": [], "views": {}, "opening": True}))
    with pytest.raises(ModuleNotFoundError):
        __import__("my_notes")
    assert run("import my_notes") == "mine\n"


def test_without_the_package_a_notebook_says_what_to_install(monkeypatch):
    monkeypatch.setitem(sys.modules, "grader", None)
    with pytest.raises(ModuleNotFoundError, match="needs the Like for Like.*start.py.*pip install"):
        exec(IMPORT_GRADER)
