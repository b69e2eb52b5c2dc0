"""One browser for each file of tests, and a fresh profile for each test."""

import pytest

from grader.classroom.assign.page import handout_page
from tests.browser import chromium_page
from tests.classroom.handing_in import KEY


@pytest.fixture
def small(tmp_path):
    """One question, whose answer stands in its story."""
    (tmp_path / "hw1.html").write_text(handout_page(KEY), encoding="utf-8")
    return tmp_path / "hw1.html"


@pytest.fixture(scope="module")
def chromium():
    with chromium_page() as first:
        yield first.context.browser


@pytest.fixture
def tab(chromium):
    """A phone's tab, which must raise no error and ask nothing of the network."""
    context = chromium.new_context(viewport={"width": 360, "height": 740})
    trouble = []
    context.on("weberror", lambda error: trouble.append(error.error))
    context.on("request", lambda each: each.url[:4] == "http" and trouble.append(each.url))
    yield context.new_page()
    for each in chromium.contexts:
        each.close()
    assert trouble == []
