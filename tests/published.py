"""Outside data and its published figures, for tests marked `published`."""

import json

import pandas as pd
import pytest

from tests.conftest import PUBLISHED


def table(name):
    return pd.read_csv(PUBLISHED / name)


def figure(name, key):
    expected = json.loads((PUBLISHED / "expected.json").read_text(encoding="utf-8"))[name][key]
    return pytest.approx(expected["value"], abs=expected["tolerance"])
