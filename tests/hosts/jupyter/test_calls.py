"""Which cells the extension runs on opening."""

import re

import nbformat

from grader.course.workbook import NOTEBOOKS
from tests.node import in_node

CALLS = "hosts/jupyter/data/labextensions/like-for-like/calls.js"


def test_every_chapters_plumbing_is_recognized():
    plumbing = re.compile(r"^grader\.(start|lab|score|quiz|points)\(", re.MULTILINE)
    notebooks = [nbformat.read(path, nbformat.NO_CONVERT) for path in NOTEBOOKS.glob("*.ipynb")]
    cells = [cell for notebook in notebooks for cell in notebook.cells]
    sources = [c.source for c in cells if c.cell_type == "code" and plumbing.search(c.source)]
    assert sources and in_node(CALLS, "all => all.filter(each => !callIn(each))", sources) == []
