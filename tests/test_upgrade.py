"""From a git URL: the last release is installed and used, and then upgraded with pip."""

import subprocess
import sys
import tomllib
from urllib.request import ProxyHandler, build_opener

import pytest

from tests.browser import served
from tests.installed import CHECKOUT, Installed, install, run

RELEASED = "9a048af"
URL = f"git+{CHECKOUT.as_uri()}"
CHAPTER = "05-mae-against-rmse"
fetch = build_opener(ProxyHandler({})).open


@pytest.mark.slow
def test_pip_upgrades_the_last_release_and_every_command_then_runs(tmp_path):
    known = subprocess.run(["git", "-C", CHECKOUT, "cat-file", "-e", RELEASED], capture_output=True)
    if known.returncode:
        pytest.skip("this is not a git checkout with its history")
    installed = Installed(install(f"{URL}@{RELEASED}", tmp_path / "env"), tmp_path)
    # With this option JupyterLab prints its settings and stops, where it would otherwise serve.
    installed.grader("lab", "mine", "--show-config-json")
    grade = ("grade", CHAPTER, f"mine/{CHAPTER}.ipynb", "--out", "results")
    installed.grader(*grade)

    pip = (sys.executable, "-m", "pip", "--python", installed.python)
    run(*pip, "install", "--upgrade", "--no-deps", URL, cwd=tmp_path)
    version = tomllib.loads((CHECKOUT / "pyproject.toml").read_text("utf-8"))["project"]["version"]
    assert installed.grader("--version") == f"Like for Like {version}\n"
    assert f"## {version}\n" in (CHECKOUT / "CHANGELOG.md").read_text("utf-8")
    assert list((tmp_path / "env").rglob("grader/bank/*.py")) == []

    assert "updated to the new edition" in installed.grader("lab", "mine", "--show-config-json")
    installed.grader(*grade)
    assert "Nothing was filled in" in (tmp_path / "results/grades.csv").read_text("utf-8")
    installed.grader("assign", "regression", "--out", "homework")
    assert (tmp_path / "homework/handout/regression.html").is_file()
    how = {"python": installed.python, "cwd": tmp_path, "env": {"PYTHONPATH": ""}}
    for command in (["quiz"], ["review", "results"]):
        with served(*command, **how) as link:
            assert b"mount" in fetch(link.replace("/?", "/app.js?")).read()
    installed.grader("site", "--out", "site")
    assert (tmp_path / "site/index.html").is_file()
