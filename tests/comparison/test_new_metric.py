"""The manual's example of a new metric works as it stands, with no other file changed."""

import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]


@pytest.mark.slow
def test_one_file_adds_a_metric_to_the_command(tmp_path):
    manual = (ROOT / "docs/contributing.md").read_text(encoding="utf-8")
    example = re.search(r"## Adding a metric.*?```python\n(.*?)```", manual, re.DOTALL)[1]
    shutil.copytree(ROOT / "grader", tmp_path / "grader")
    (tmp_path / "grader/comparison/paired_metrics/mse.py").write_text(example, encoding="utf-8")
    (tmp_path / "t.csv").write_text("y,a,b\n10,12,11\n20,18,22\n30,33,28\n40,37,41\n")
    command = "-m grader compare t.csv --actual y --models a b --metric mse"
    shown = subprocess.check_output([sys.executable, *command.split()], cwd=tmp_path, text=True)
    assert "its MSE is 2.5000, compared with 6.5000" in " ".join(shown.split())
