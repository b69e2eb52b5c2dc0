"""Take the case study's columns of the RAND Health Insurance Experiment from a statsmodels wheel.

    pip download --no-deps statsmodels
    python scripts/extract_randhie.py statsmodels-*.whl

The loader in statsmodels has no dollar columns, so this reads the source file that it ships.
"""

import argparse
import zipfile
import zlib
from pathlib import Path

import pandas as pd

from grader import data

SOURCE = "statsmodels/datasets/randhie/src/randhie.csv"
COLUMNS = ["zper", "year", *data.PREDICTORS, "mdvis", "outpdol", "meddol", "totadm"]
TENTHS = ["training"] * 5 + ["validation"] * 2 + ["test"] * 3


def part_of(person: int) -> str:
    """A checksum of the id, not a random draw, so that no library's version can move a person."""
    return TENTHS[zlib.crc32(str(person).encode("ascii")) % len(TENTHS)]


def extract(wheel: Path) -> pd.DataFrame:
    with zipfile.ZipFile(wheel) as archive, archive.open(SOURCE) as source:
        members = pd.read_csv(source, usecols=COLUMNS, encoding="utf-8")[COLUMNS].round(2)
    members.insert(2, "part", members["zper"].map(part_of))
    return members


def store(table: pd.DataFrame, path: Path) -> None:
    """With no time stamp in the archive, the same table always gives the same file."""
    table.to_csv(
        path,
        index=False,
        float_format="%.10g",
        lineterminator="\n",
        encoding="utf-8",
        compression={"method": "gzip", "mtime": 0},
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="Write grader/data/randhie.csv.gz.")
    parser.add_argument("wheel", type=Path, help="a statsmodels wheel")
    store(extract(parser.parse_args().wheel), data.MEMBERS)
