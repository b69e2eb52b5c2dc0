"""A student downloads a new ZIP, and runs `start.py` in its folder."""

import os
import runpy
import sys
import zipfile
from pathlib import Path

import pytest
from typer.testing import CliRunner

from grader.cli import app
from grader.course.workbook import NOTEBOOKS, copy_workbook

ROOT = Path(__file__).parents[3]
CHAPTER = "05-mae-against-rmse.ipynb"


@pytest.fixture
def home(tmp_path, monkeypatch):
    (tmp_path / "ana").mkdir()
    monkeypatch.setattr(Path, "home", lambda: tmp_path / "ana")
    return tmp_path / "ana"


@pytest.fixture
def start(monkeypatch):
    """Gives the folder that JupyterLab would open, and what was said. `reply` is typed."""
    opened = []
    monkeypatch.setattr("grader.hosts.jupyter.lab.open_notebook", lambda *call: opened.append(call))
    arguments = runpy.run_path(str(ROOT / "start.py"))["command"]([])[3:]

    def start(download, reply=None):
        monkeypatch.setattr(sys.modules["grader.cli.lab"], "_can_ask", lambda: reply is not None)
        here = [each.replace(str(ROOT), str(download)) for each in arguments]
        said = CliRunner().invoke(app, here, input=reply).output
        return opened.pop()[0].parent, said

    return start


def worked_in(download, day=1):
    """A workbook with a chapter that was half finished in a released edition."""
    (folder := download / "workbook").mkdir(parents=True)
    with zipfile.ZipFile(ROOT / "tests/released/chapters.zip") as saved:
        (folder / CHAPTER).write_bytes(saved.read(f"{CHAPTER[:-6]}/half-finished.ipynb"))
    os.utime(folder / CHAPTER, (86400 * day, 86400 * day))
    return folder


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("Downloads/like-for-like-main", "Downloads/like-for-like-main (1)"),
        ("Exams/main/like-for-like-main", "Exams/main (1)/like-for-like-main"),
        ("OneDrive/Desktop/PA/like-for-like-main", "Downloads/like-for-like-main"),
    ],
)
def test_the_workbook_is_opened_where_it_is_every_time(home, start, old, new):
    workbook = worked_in(home / old)
    before = (workbook / CHAPTER).read_bytes()
    for _ in range(2):
        opened, said = start(home / new)
        assert (opened, f"already have a workbook, in {workbook}" in said) == (workbook, True)
    assert (workbook / CHAPTER).read_bytes() == before
    assert not (home / new / "workbook").exists()


def test_the_latest_work_is_offered_first_and_a_blank_workbook_never(home, start):
    older, newer = worked_in(home / "Desktop/a", day=1), worked_in(home / "Downloads/b", day=2)
    copy_workbook(home / "Downloads/c/workbook")
    opened, said = start(home / "Downloads/c")
    assert (opened, str(older) in said) == (newer, True)
    assert start(home / "Downloads/d", reply="n\ny\nn\n")[0] == older
    assert start(home / "Downloads/d", reply="n\nn\n")[0] == home / "Downloads/d/workbook"


def test_a_workbook_with_work_in_it_is_kept_and_other_accounts_are_not_searched(home, start):
    worked_in(home.with_name("ben") / "like-for-like")
    opened, _ = start(home / "like-for-like")
    assert opened == home / "like-for-like/workbook"
    (opened / CHAPTER).write_bytes((NOTEBOOKS / CHAPTER).read_bytes().replace(b"_a =", b"_a = 1"))
    worked_in(home / "Downloads/other", day=40_000)
    assert start(home / "like-for-like")[0] == opened
