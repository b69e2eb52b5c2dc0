"""An LMS is one module, and nothing outside it knows its name."""

import ast
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import grader
from grader.classroom.lms import SYSTEMS
from tests.classroom.handing_in import KEY, homework, write_folder
from tests.classroom.lms.made_up import Run

PACKAGE = Path(grader.__file__).parent


@pytest.mark.slow
def test_the_module_in_the_contributing_guide_is_all_that_it_takes(tmp_path):
    guide = (PACKAGE.parent / "docs" / "contributing.md").read_text(encoding="utf-8")
    module = re.search(r"## Adding an LMS.*?```python\n(.*?)```", guide, re.DOTALL)[1]
    shutil.copytree(PACKAGE, tmp_path / "grader")
    files = {
        "grader/classroom/lms/example.py": module.encode(),
        "in/jdoe~hw1.ipynb": homework("jdoe"),  # 2 of 4
        "sheet.csv": b"Learner,HW1 /30\njdoe,\n",
        "hw1.key.json": KEY.to_json(),
    }
    command = "-m grader grade hw1.key.json in --out out --roster sheet.csv --column HW1"
    subprocess.run(
        [sys.executable, *command.split()], cwd=write_folder(tmp_path, files), check=True
    )
    assert (tmp_path / "out" / "upload.csv").read_bytes() == b"Learner,HW1 /30\njdoe,15\n"


def test_no_code_compares_or_imports_a_system_by_name():
    named = re.compile("|".join(lms.name for lms in SYSTEMS), re.IGNORECASE)
    found = [
        (path.name, node.lineno)
        for path in (PACKAGE / "classroom").rglob("*.py")
        if path.parent.name != "lms"
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8")))
        if isinstance(node, ast.Compare | ast.ImportFrom | ast.MatchValue)
        and named.search(ast.unparse(node))
    ]
    assert found == []


def test_nbgraders_timestamp_is_kept(tmp_path):
    handed_in = {
        "submitted/sam/hw1/hw1.ipynb": homework("sam"),
        "submitted/sam/hw1/timestamp.txt": b"2026-10-01 12:00:00.123456 UTC\n",
    }
    assert Run(tmp_path, handed_in).times() == {"sam": "2026-10-01T12:00:00+00:00"}
