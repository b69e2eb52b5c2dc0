import os
import shutil

import pytest

from tests.browser import PATIENCE
from tests.conftest import SEED
from tests.hosts.site.hosting import hosted
from tests.installed import Installed


@pytest.fixture(scope="session")
def command(wheel_python, tmp_path_factory):
    return Installed(wheel_python, tmp_path_factory.mktemp("site"))


@pytest.fixture(scope="session")
def site(command):
    """Built by the installed wheel, away from the checkout. Its quiz is then given a seed."""
    if not shutil.which("npm"):
        (pytest.fail if os.environ.get("REQUIRE_BROWSER") else pytest.skip)("npm was not found")
    assert "Copy that folder to any web host" in command.grader("site", "--out", "built")
    [worker] = command.folder.glob("built/app-*/**/worker.js")
    before, first_import, after = worker.read_text("utf-8").partition(
        "from grader.hosts.site.carrying"
    )
    assert first_import
    seed = f"import random; random.Random.__init__.__defaults__ = ({SEED.encode().hex()!r},); "
    worker.write_text(before + seed + first_import + after, "utf-8")
    return command.folder / "built"


@pytest.fixture
def host(site):
    with hosted(site) as host:
        yield host


@pytest.fixture
def device(page):
    """Makes a tab in a browser profile of its own, and fails on any script error in it."""
    errors = []

    def new(**options):
        context = page.context.browser.new_context(**options)
        context.set_default_timeout(PATIENCE * 1000)
        context.on("weberror", lambda fault: errors.append(fault.error))
        return context.new_page()

    yield new
    assert errors == []


@pytest.fixture
def no_python(host):
    """Much works without it, and is quicker so."""
    host.missing.append("wasm.bin")
    return host.address
