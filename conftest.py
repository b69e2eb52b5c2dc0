"""For every test, the notebooks included."""

import os

import pytest

# Leave the developer's own progress alone.
os.environ["GRADER_PROGRESS"] = "off"


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Whatever needs a kernel, a browser or a built wheel is left out of the quick tests."""
    for item in items:
        if (
            item.path.suffix == ".ipynb"
            or item.get_closest_marker("browser")
            or "wheel_python" in getattr(item, "fixturenames", ())
        ):
            item.add_marker("slow")
