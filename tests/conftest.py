"""Fixtures for the whole suite, and the reasons for which a test may be skipped."""

import os
from pathlib import Path

import pytest
from hypothesis import settings

from tests.browser import chromium_page, find_chromium
from tests.installed import installed, wheel_python  # noqa: F401 (fixtures)

PUBLISHED = Path(__file__).parents[2] / "shared" / "published"

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


def pytest_runtest_setup(item):
    if item.get_closest_marker("browser") and not find_chromium():
        reason = "Chromium was not found: put it on PATH, or set CHROMIUM to its path"
        (pytest.fail if os.environ.get("REQUIRE_BROWSER") else pytest.skip)(reason)
    if item.get_closest_marker("published") and not PUBLISHED.is_dir():
        pytest.skip("the published data in ../shared/published is absent")


@pytest.fixture
def page():
    with chromium_page() as page:
        yield page
