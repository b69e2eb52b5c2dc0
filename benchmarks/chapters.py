"""Run each chapter top to bottom on a fresh kernel, beside a notebook of one empty statement.

Run with `python benchmarks/chapters.py`. The status is 1 if a chapter takes longer than the limit.
"""

import os
import sys
import time

import nbformat
from nbclient import NotebookClient
from nbformat.v4 import new_code_cell, new_notebook

from grader.course.workbook import SOLUTIONS

LIMIT_SECONDS = 15


def seconds(notebook: nbformat.NotebookNode) -> float:
    start = time.perf_counter()
    NotebookClient(notebook).execute()
    return time.perf_counter() - start


def main() -> int:
    os.environ["GRADER_PROGRESS"] = "off"
    empty = min(seconds(new_notebook(cells=[new_code_cell("pass")])) for _ in range(3))
    print(f"{'An empty notebook':32}{empty:5.1f} s")
    slowest = 0.0
    for path in sorted(SOLUTIONS.glob("*.ipynb")):
        taken = seconds(nbformat.read(path, as_version=4))
        print(f"{path.stem:32}{taken:5.1f} s {taken / empty:5.1f} times")
        slowest = max(slowest, taken)
    return int(slowest > LIMIT_SECONDS)


if __name__ == "__main__":
    sys.exit(main())
