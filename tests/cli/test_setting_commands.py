"""`grader assign`, `types`, `course` and `review`, as they are typed."""

import os
import subprocess
import sys

import pytest

from grader.cli import main
from tests.classroom.assign.setting import OWN


@pytest.fixture
def grader(monkeypatch, capsys, tmp_path):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "hw1.toml").write_text(OWN, encoding="utf-8")

    def grader(line):
        monkeypatch.setattr(sys, "argv", ["grader", *line.split()])
        with pytest.raises(SystemExit) as stop:
            main()
        return stop.value.code or 0, "".join(capsys.readouterr())

    return grader


def test_an_assignment_is_set_once_and_added_to_a_course(grader, tmp_path):
    status, said = grader("assign hw1.toml --out set")
    assert (status, said.partition(" (")[0]) == (0, "Own questions: 4 questions, 10 points")
    assert grader("assign hw1.toml --out set")[0] == 2
    assert "hw1-earlier-1.key.json" in grader("assign hw1.toml --out set --force")[1]
    assert grader("course pa --add set/private/hw1.key.json")[0] == 0
    assert [path.name for path in (tmp_path / "pa/source/hw1").iterdir()] == ["hw1.ipynb"]


def test_types_lists_the_ready_assignments(grader):
    status, said = grader("types")
    assert status == 0
    assert all(name in said for name in ("mae-and-rmse", "classification", "business-goals"))


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("assign hw2.toml --out set", "There is no file hw2.toml"),
        ("assign hw1.toml --out hw1.toml", "hw1.toml"),
        ("types mae-and-mse", "The nearest is mae-and-rmse"),
        ("course pa --add hw1.toml", "is not a key"),
        ("review .", "holds no graded class"),
    ],
)
def test_a_wrong_call_is_one_line(grader, line, cause):
    status, said = grader(line)
    assert (status, said.count("\n")) == (2, 1)
    assert cause in said


def test_a_types_example_can_be_piped_into_a_file_under_any_encoding():
    command = [sys.executable, "-m", "grader", "types", "mae-against-rmse"]
    printed = subprocess.check_output(command, env={**os.environ, "PYTHONIOENCODING": "cp1252"})
    assert "predicted − actual" in printed.decode("utf-8")


def test_an_assignment_is_amended(grader, tmp_path):
    grader("assign hw1.toml --out set")
    assert "nothing was changed" in grader("assign hw1.toml --out set --amend")[1]
    (tmp_path / "hw1.toml").write_text(f"{OWN}drop = true", encoding="utf-8")
    assert grader("assign hw1.toml --out set --amend --force")[0] == 2
    assert "name its copy" in grader("assign regression --out set --amend")[1]
    status, said = grader("assign hw1.toml --out set --amend")
    assert status == 0 and "worth 6 points" in said and "q4: it was dropped." in said
