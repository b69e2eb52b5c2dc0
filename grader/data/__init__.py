"""The case study's data and the stored results of fitting models to it. See CREDIT.md.

Each loader gives a table as a dictionary of columns, which `pandas.DataFrame` accepts.
"""

import csv
import gzip
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

__all__ = ["PREDICTORS", "members", "models", "predictions"]

Columns = dict[str, NDArray[Any]]

MEMBERS = Path(__file__).with_name("randhie.csv.gz")
PREDICTIONS = Path(__file__).with_name("predictions.csv.gz")
MODELS = Path(__file__).with_name("models.csv.gz")

# Only what is known before the year starts.
PREDICTORS = (
    *("xage", "female", "child", "fchild", "num", "income", "educdec", "coins", "idp"),
    *("disea", "physlm", "mhi", "ghindx", "hlthg", "hlthf", "hlthp"),
)
_TEXT = {"part", "family", "settings"}
_WHOLE = {"zper", "person", "year", "admitted", "model", "predictors"}


@dataclass(frozen=True)
class Measure:
    label: str
    higher_is_better: bool


# The columns of `models()` that hold a metric.
MEASURES = {
    "auc_70": Measure("AUC to 70% depth", True),
    "rmse": Measure("RMSE", False),
    "auc": Measure("AUC", True),
    "lift_1": Measure("Lift at 1% depth", True),
    "lift_10": Measure("Lift at 10% depth", True),
    "gain_33": Measure("Gain at 33% depth", True),
    "accuracy": Measure("Accuracy at 0.50", True),
    "mae": Measure("MAE", False),
    "r_squared": Measure("R²", True),
    "bias": Measure("Size of the mean error", False),
}


def members() -> Columns:
    """The RAND experiment's 20,190 person-years, under its own column names. Missing is NaN."""
    return dict(_read(MEMBERS))


def predictions(part: Literal["training", "validation", "test"] = "test") -> Columns:
    """Outcomes and stored predictions for one part of the people. Models saw only `training`."""
    table = _read(PREDICTIONS)
    chosen = table["part"] == part
    if not chosen.any():
        raise ValueError(f"part must be training, validation, or test, not {part!r}")
    return {name: column[chosen] for name, column in table.items() if name != "part"}


def models() -> Columns:
    """200 models of hospital admission, each with its `MEASURES` on the same test cases."""
    return dict(_read(MODELS))


@cache
def _read(path: Path) -> Columns:
    with gzip.open(path, "rt", encoding="utf-8", newline="") as file:
        header, *rows = csv.reader(file)
    columns = zip(header, zip(*rows, strict=True), strict=True)
    return {name: _column(name, cells) for name, cells in columns}


def _column(name: str, cells: tuple[str, ...]) -> NDArray[Any]:
    convert = str if name in _TEXT else int if name in _WHOLE else float
    column = np.array([convert(cell or "nan") for cell in cells])
    column.flags.writeable = False  # The table is cached, so every caller shares it.
    return column
