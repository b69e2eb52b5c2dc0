"""Fixtures and seeds for the whole suite, and the reasons for which a test may be skipped."""

import os
import secrets
from pathlib import Path
from random import Random, SystemRandom

import pytest
from hypothesis import settings

from tests.browser import chromium_page, find_chromium
from tests.installed import installed, wheel_python  # noqa: F401 (fixtures)

PUBLISHED = Path(__file__).parents[2] / "shared" / "published"

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

# An assignment is drawn in secret, so a test of one could fail by coincidence, as when two IDs get
# the same variant. In this process the secrets come from SEED and the name of the test or fixture.
SEED, DICE = os.environ.get("TEST_SEED", ""), Random()


@pytest.fixture(scope="session", autouse=True)
def seeded_secrets():
    with pytest.MonkeyPatch.context() as patch:
        for method in ("random", "getrandbits", "randbytes"):
            patch.setattr(SystemRandom, method, getattr(DICE, method))
        patch.setattr(secrets, "randbits", DICE.getrandbits)
        yield


@pytest.hookimpl(tryfirst=True)
def pytest_fixture_setup(fixturedef, request):
    DICE.seed(f"{SEED} {request.node.nodeid} {fixturedef.argname}")


@pytest.hookimpl(tryfirst=True)
def pytest_runtest_call(item):
    DICE.seed(f"{SEED} {item.nodeid}")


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
