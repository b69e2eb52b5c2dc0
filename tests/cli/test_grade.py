"""`grader grade` and `grader sample`, as commands."""

import os
import subprocess
import sys

import pytest

from tests.classroom.handing_in import CHAPTER, KEY, chapter, grades_in, homework, write_folder

pytestmark = pytest.mark.slow  # each test starts a new Python


def grader(folder, *arguments, python=(), **environment):
    return subprocess.run(
        [sys.executable, *python, "-m", "grader", *arguments],
        cwd=folder,
        env={**os.environ, "COLUMNS": "200", **environment},
        capture_output=True,
        encoding="utf-8",
    )


def test_attention_comes_first_and_nothing_heavy_is_imported(tmp_path):
    handed_in = {"sam.ipynb": homework("sam"), "[bold]李.ipynb": homework("x", "\x1b[2J or 2")}
    write_folder(tmp_path / "in", handed_in)
    (tmp_path / "hw1.key.json").write_bytes(KEY.to_json())
    command = ["grade", "hw1.key.json", "in", "--out", "out"]
    done = grader(tmp_path, *command, python=["-X", "importtime"], PYTHONIOENCODING="ascii")
    assert done.returncode == 0
    assert done.stdout.index("1 submission to review") < done.stdout.index("1 of 2 students graded")
    assert "[bold]李" in done.stdout and "\x1b" not in done.stdout
    imported = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert "jinja2" in imported
    assert not imported & {"pandas", "matplotlib", "nbformat", "IPython", "nbgrader", "scipy"}


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["05-mae", "in"], "The nearest is"),
        (["hw1.key.json", "in"], "There is no key"),
        ([CHAPTER, "nowhere"], "There is no notebook, folder or zip"),
        ([CHAPTER, "empty"], "holds no submissions"),
        ([CHAPTER, "cut.zip"], "Download it again"),
        ([CHAPTER, "in", "--written", "never"], "never"),
    ],
)
def test_unusable_input_is_one_line_and_status_2(tmp_path, arguments, cause):
    write_folder(tmp_path, {"in/sam.ipynb": chapter(), "empty/.keep": b"", "cut.zip": b"PK\3\4"})
    done = grader(tmp_path, "grade", *arguments, "--out", "out")
    assert (done.returncode, done.stderr.count("\n")) == (2, 1)
    assert cause in done.stderr


def test_the_sample_class(tmp_path):
    done = grader(tmp_path, "sample", "--no-browser")
    results = tmp_path / "sample-class" / "results"
    assert (results / "report.html").as_uri() in done.stdout
    statuses = [row["status"] for row in grades_in(results).values()]
    counts = [statuses.count(each) for each in ("graded", "review", "unreadable", "missing")]
    assert counts == [34, 3, 1, 2]
    assert grader(tmp_path, "sample", "--no-browser").returncode == 0


def test_the_sample_never_overwrites_a_real_class(tmp_path):
    write_folder(tmp_path, {"gradebook.csv": b"mine"})
    assert grader(tmp_path, "sample", ".", "--no-browser").returncode == 2
    assert (tmp_path / "gradebook.csv").read_bytes() == b"mine"


def test_a_file_in_a_folder_that_does_not_exist(tmp_path):
    done = grader(tmp_path, "quiz", "--export", "nodir/x.csv", GRADER_PROGRESS="p.db")
    assert done.returncode == 2
    assert "There is no folder nodir." in done.stderr and "Errno" not in done.stderr


CAPPED = """
import os, resource, sys
import grader.classroom.terminal
from grader.cli import main
used = int(open("/proc/self/statm").read().split()[0]) * os.sysconf("SC_PAGE_SIZE")
resource.setrlimit(resource.RLIMIT_AS, (used + 150_000_000,) * 2)
main()
"""


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces a cap on memory")
def test_a_notebook_that_exhausts_memory_costs_only_that_student(tmp_path):
    hungry = b'{"cells": [], "metadata": [' + b'"ab",' * 5_000_000 + b"0]}"  # 300 MB once parsed
    write_folder(tmp_path / "in", {"kim.ipynb": hungry, "sam.ipynb": chapter()})
    command = [sys.executable, "-c", CAPPED, "grade", CHAPTER, "in", "--out", "out"]
    subprocess.run(command, cwd=tmp_path, check=True, capture_output=True)
    rows = grades_in(tmp_path / "out")
    assert (rows["kim"]["status"], rows["sam"]["score"]) == ("unreadable", "11")
    assert "too large to read" in rows["kim"]["notes"]
