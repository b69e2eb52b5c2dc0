"""Questions and chapters as they were released. The data beside this file is never edited.

These tests guard against change, and say nothing about whether a key is right.
"""

import csv
import json
import zipfile
from pathlib import Path

import pytest
from typer.testing import CliRunner

import grader
from grader import course
from grader.cli import app
from tests.released.pins import pin

HERE = Path(__file__).parent
QUESTIONS = [
    json.loads(line)
    for path in sorted(HERE.glob("questions*.jsonl"))
    for line in path.read_bytes().splitlines()
]
CHAPTERS = json.loads((HERE / "chapters.json").read_bytes())
# This question gives no actual values, so no student could have divided by them.
WITHDRAWN = {("mistyped-estimate", "gives-mape")}
# These verdicts were once counted as mistakes, and can be defended.
NOW_ACCEPTED = {
    ("vendor-notes", "cannot rank"),
    ("credit-files", "cannot rank"),
    ("pet-cover", "cannot rank"),
    ("practice1", "not enough stated"),
    ("vendor-lifts", "not enough stated"),
}


@pytest.mark.parametrize("then", QUESTIONS, ids=lambda row: f"{row['question']}-{row['seed']}")
def test_a_question_keeps_its_numbers_points_key_and_mistakes(then):
    name, seed = then["question"], then["seed"]
    question = course.question(name) if seed is None else grader.draw(name, seed)
    now = pin(question)
    assert set(then["numbers"]) <= set(now["numbers"])
    assert now["points"] == then["points"]
    assert now["values"] == pytest.approx(then["values"])
    result = question.check(**then["key"])
    assert {result.parts[part].status for part in then["key"]} <= {"correct"}
    for part, slip, typed in then["slips"]:
        outcome = question.check(**{part: typed}).parts[part]
        widened = outcome.status == "correct" and (name, typed) in NOW_ACCEPTED
        assert slip in outcome.mistakes or widened or (name, slip) in WITHDRAWN, (part, typed)


@pytest.mark.parametrize("chapter", CHAPTERS)
def test_a_saved_chapter_keeps_its_status_and_score(chapter, tmp_path):
    with zipfile.ZipFile(HERE / "chapters.zip") as saved:
        saved.extractall(tmp_path, [n for n in saved.namelist() if n.startswith(chapter)])
    call = ["grade", chapter, str(tmp_path / chapter), "--out", str(tmp_path / "out")]
    assert CliRunner().invoke(app, call).exit_code == 0
    with (tmp_path / "out" / "grades.csv").open(encoding="utf-8-sig", newline="") as file:
        rows = {row["student"]: row for row in csv.DictReader(file)}
    for student, then in CHAPTERS[chapter].items():
        assert {column: rows[student][column] for column in then} == then, student
