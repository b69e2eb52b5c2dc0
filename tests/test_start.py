"""What `start.py` installs, and when. The installers are stand-ins, so no network is needed."""

import ast
import re
import runpy
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]


class Checkout:
    def __init__(self, folder, monkeypatch):
        for name in ("start.py", "pyproject.toml", "requirements.lock"):
            shutil.copy(ROOT / name, folder)
        self.folder, self.offline, self.steps = folder, False, []
        monkeypatch.setattr("venv.create", self.create)
        monkeypatch.setattr("subprocess.run", self.run)

    def create(self, home, **options):
        shutil.rmtree(home, ignore_errors=True)
        home.mkdir()
        self.steps.append("new environment")

    def run(self, command, **options):
        if self.offline:
            raise subprocess.CalledProcessError(1, command)
        if "-e" in command:
            self.steps.append(command[-1])

    def install(self, tools):
        self.steps = []
        runpy.run_path(str(self.folder / "start.py"))["install"](tools=tools)
        return self.steps


@pytest.fixture
def checkout(tmp_path, monkeypatch):
    return Checkout(tmp_path, monkeypatch)


def test_the_tools_are_added_for_the_tests_alone_and_once(checkout):
    assert checkout.install(tools=False) == ["new environment", "."]
    assert checkout.install(tools=False) == []
    assert checkout.install(tools=True) == [".[dev]"]
    assert checkout.install(tools=True) == []
    assert checkout.install(tools=False) == []


def test_a_new_lock_file_starts_afresh(checkout):
    checkout.install(tools=True)
    (checkout.folder / "requirements.lock").write_text("numpy==2.0.0\n")
    assert checkout.install(tools=False) == ["new environment", "."]
    assert checkout.install(tools=True) == [".[dev]"]


def test_a_failed_download_of_the_tools_leaves_the_workbook_ready(checkout):
    checkout.install(tools=False)
    checkout.offline = True
    with pytest.raises(subprocess.CalledProcessError):
        checkout.install(tools=True)
    assert checkout.install(tools=False) == []
    checkout.offline = False
    assert checkout.install(tools=True) == [".[dev]"]


def test_no_test_tool_is_a_dependency_but_conda_has_the_runners():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    needed = {re.match(r"[\w-]+", line)[0] for line in project["dependencies"]}
    assert not needed & {"pytest", "nbval", "playwright", "mypy", "ruff", "hypothesis"}
    listed = re.findall(r"- ([\w-]+)", (ROOT / "environment.yml").read_text(encoding="utf-8"))
    assert {"pytest", "nbval"} <= set(listed)


def test_an_old_python_gets_the_plain_message_before_anything_is_defined(monkeypatch):
    tree = ast.parse((ROOT / "start.py").read_text(encoding="utf-8"), feature_version=(3, 7))
    monkeypatch.setattr(sys, "version_info", (3, 8, 18))
    defined = {}
    with pytest.raises(SystemExit, match="needs Python 3.11 or later"):
        exec(compile(tree, "start.py", "exec"), defined)
    assert "command" not in defined
