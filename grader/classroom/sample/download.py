"""The sample class, as a Canvas download and a Canvas gradebook."""

import csv
import json
import zipfile
from collections.abc import Iterator
from pathlib import Path
from random import Random

from grader import course
from grader.classroom.sample.students import DOUBTFUL, MENDABLE, fill_in, saved
from grader.course.workbook import NOTEBOOKS
from grader.files.errors import UserError

CHAPTER = "05-mae-against-rmse"
COLUMN = "Homework 5"
STUDENTS = 40
SIGNATURE = b"A made-up class, written by grader sample"

DAMAGE = dict(zip((3, 8, 12, 19, 23, 31), (*MENDABLE, *DOUBTFUL), strict=True))
LATE, CUT_OFF, WRONG_CHAPTER, ABSENT = (6, 27), 14, 35, (10, 38)


def write_sample(folder: Path) -> tuple[Path, Path]:
    """Write the download and the gradebook, never over a real class, and return their paths."""
    download, gradebook = folder / "submissions.zip", folder / "gradebook.csv"
    is_ours = download.is_file() and download.read_bytes().endswith(SIGNATURE)
    if not is_ours and any(path.exists() for path in (download, gradebook, folder / "results")):
        raise UserError(f"{folder} holds files that the sample would overwrite. Name a new folder.")
    folder.mkdir(parents=True, exist_ok=True)
    with zipfile.ZipFile(download, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.comment = SIGNATURE
        for name, data in _uploads():
            archive.writestr(name, data)
    with gradebook.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows(_gradebook())
    return download, gradebook


def _uploads() -> Iterator[tuple[str, bytes]]:
    handout = json.loads((NOTEBOOKS / f"{CHAPTER}.ipynb").read_bytes())
    questions = {question.id: question for question in course.chapter(CHAPTER).questions}
    for number in range(1, STUDENTS + 1):
        notebook = fill_in(handout, questions, Random(number))
        if number in DAMAGE:
            DAMAGE[number](notebook)
        data = saved(notebook)
        if number == CUT_OFF:
            data = data[: len(data) // 2]
        if number == WRONG_CHAPTER:
            data = (NOTEBOOKS / "04-targets-and-units.ipynb").read_bytes()
        late = "_LATE" if number in LATE else ""
        if number not in ABSENT:
            yield f"student{number:03}{late}_{4800 + number}_{99300 + number}_hw5.ipynb", data


def _gradebook() -> list[list[str]]:
    rows = [
        ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", f"{COLUMN} (20417)"],
        ["    Points Possible", "", "", "", "", "10.00"],
    ]
    for n in range(1, STUDENTS + 1):
        rows.append([f"Student {n:03}", str(4800 + n), f"00{7100 + n}", f"s{n:03}", "Sample", ""])
    return rows
