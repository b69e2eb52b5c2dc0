"""Several graders, each with a copy of the folder. student-01 has 6 points before the prose."""

import json
import shutil
import zipfile
from datetime import UTC, datetime
from itertools import permutations
from pathlib import Path
from types import SimpleNamespace

import pytest

from grader.classroom.grading.gradebook import open_gradebook
from grader.classroom.review.app import ReviewApp
from grader.classroom.review.graded_class import load_class
from grader.classroom.run import grade_class
from tests.classroom.handing_in import DRAWN, grade, homework
from tests.classroom.review.classes import SHORT, Class, act, opened
from tests.classroom.review.test_late_work import feedback


@pytest.fixture
def graded(tmp_path):
    return Class(tmp_path)


def on_laptop(graded, grader, *scores, comment=""):
    """Grade the prose that two students share in a copy of the folder, and send the file back."""
    copy = shutil.copytree(graded.out, graded.folder / grader)
    for score in scores:
        app = ReviewApp(load_class(copy, grader, ["q4"]))
        act(app, "step", "-9")
        assert app.answer.scored.automatic.typed == SHORT
        act(app, "save", score=score, comment=comment)
    return copy / f"marks-{grader.lower()}.jsonl"


def test_a_grade_says_who_gave_it_and_when(graded):
    start = datetime.now(UTC).replace(microsecond=0)
    shutil.copy(on_laptop(graded, "Ana", "3"), graded.out)
    mark = open_gradebook(graded.out).grades()[0].questions[3].parts[0].mark
    assert mark.by == "Ana" and start <= datetime.fromisoformat(mark.at) <= datetime.now(UTC)
    assert "Graded by Ana on" in opened(graded, typed=SHORT).html()
    assert graded.grade()["student-01"] == ("graded", 9, 0)


def test_a_disagreement_waits_for_a_decision_that_then_stands(graded):
    files = [on_laptop(graded, "Ana", "3"), on_laptop(graded, "Ben", "1")]
    for file in files:
        shutil.copy(file, graded.out)
    assert graded.grade()["student-01"] == ("review", 6, 4)
    app = opened(graded, typed=SHORT)
    assert "Ana gave 3 of 4" in app.html() and "Ben gave 1 of 4" in app.html()
    act(app, "save", score="2")
    shutil.copy(files[0], graded.out / "marks-ana (1).jsonl")
    assert graded.grade()["student-01"] == ("graded", 8, 0)


def test_a_disagreement_that_arrives_unseen_is_not_saved_over(graded):
    app = opened(graded, typed=SHORT)
    for file in [on_laptop(graded, "Ana", "3"), on_laptop(graded, "Ben", "1")]:
        shutil.copy(file, graded.out)
    assert "now disagree" in act(app, "save", score="2")["problem"]


def test_graders_who_agree_keep_both_comments(graded):
    for file in [on_laptop(graded, name, "3", comment=f"From {name}.") for name in ("Ana", "Ben")]:
        shutil.copy(file, graded.out)
    assert graded.grade()["student-01"] == ("graded", 9, 0)
    assert all(f"From {name}." in feedback(graded, "student-01") for name in ("Ana", "Ben"))


@pytest.mark.parametrize(("last", "score"), [("3", 3), ("1", None)])
def test_no_order_of_the_lines_changes_the_result(graded, tmp_path, last, score):
    files = [on_laptop(graded, "Ana", "4", "3"), on_laptop(graded, "Ben", "0", last)]
    lines = [each for f in files for each in f.read_text().splitlines() if "student-01" in each]
    assert len(lines) == 4
    for number, order in enumerate(permutations(lines)):
        (folder := tmp_path / f"order-{number}").mkdir()
        shutil.copy(graded.out / "results.jsonl", folder)
        (folder / "marks.jsonl").write_text("\n".join(order))
        part = open_gradebook(folder).grades()[0].questions[3].parts[0]
        assert (part.score, part.awaits) == ((score, "") if score else (0, "disputed"))


@pytest.mark.parametrize(
    ("first", "second", "score"), [([1], [1, 2], 2), ([1, 2, 1], [1, 2], 1), ([1, 2], [1, 3], None)]
)
def test_files_of_version_1_merge_by_their_history(graded, first, second, score):
    paper = f"{open_gradebook(graded.out).assignment.stamp} (0, 0, 0, 0)"
    line = {"version": 1, "student": "student-01", "paper": paper, "question": "q4"}
    line |= {"part": "answer", "answer": SHORT}
    for name, scores in [("marks.jsonl", first), ("marks-ta.jsonl", second)]:
        lines = (json.dumps(line | {"score": each}) + "\n" for each in scores)
        (graded.out / name).write_text("".join(lines))
    assert graded.grade()["student-01"] == (("graded", 6 + score, 0) if score else ("review", 6, 4))


def test_graders_with_no_name_replace_nothing_whatever_they_copy_back(graded):
    laptops = [shutil.copytree(graded.out, graded.folder / name) for name in ("one", "two")]
    act(opened(graded), "save", score="4")
    graded.hand_in("late", "2.5", "")
    graded.grade()
    for laptop, student in zip(laptops, ("student-01", "student-02"), strict=True):
        page = opened(SimpleNamespace(out=laptop), "Penalty", False, student)
        act(page, "save", score="1", comment="No units.")
    shutil.copytree(laptops[0], graded.out, dirs_exist_ok=True)  # with its older record
    for file in laptops[1].glob("marks*.jsonl"):
        shutil.copy(file, graded.out)
    scores = {each.student: each.score for each in grade_class(None, None, graded.out).grades}
    assert [scores[each] for each in ("student-01", "student-02", "late")] == [9, 7, 6]


def test_a_file_of_the_same_name_replaces_no_grade(graded):
    theirs = on_laptop(graded, "Ana", "3")
    page = ReviewApp(load_class(graded.out, "Ana"))
    act(page, "find", "student-01")
    act(page, "pile", str([pile.label for pile in page.piles].index("Extra credit")))
    act(page, "save", score="1", comment="You found a typo.")
    shutil.copy(theirs, graded.out)
    assert graded.grade()["student-01"] == ("graded", 10, 0)


def test_a_section_is_graded_apart_from_the_others(tmp_path):
    files = {f"{who}.ipynb": homework(who, "2 or 3") for who in ("sam", "kim")}
    options = {"roster": "id,Section\nsam,Mon 9\nkim,Tue 2\njo,Tue 2\n"}
    grade(tmp_path, files, DRAWN, **options)
    app = ReviewApp(load_class(tmp_path / "out", "Ana", ["tue 2"]))
    assert [each.id for each in app.answer.students] == ["kim"]
    assert not app.answer.for_everyone and "problem" in act(app, "find", "sam")
    act(app, "save", score="1")
    act(app, "find", "jo")
    act(app, "pile", "2")
    act(app, "save", score="0", comment="Nothing was submitted.")
    rows = grade(tmp_path, files, DRAWN, **options)
    assert [(row["status"], row["score"]) for row in rows.values()] == [
        ("graded", "0"),
        ("graded", "1"),
        ("review", "0"),
    ]
    assert "Nothing was submitted." in (tmp_path / "out/feedback/jo.html").read_text()
    with pytest.raises(ValueError, match="The sections are Mon 9, Tue 2"):
        load_class(tmp_path / "out", "Ana", ["Wed"])


def test_the_frozen_sample_of_a_teams_folder_opens_whole(tmp_path):
    """Never edit it. Of 20 points, 16 are automatic, and each day late costs 2.

    Ben was 2 days late, has 1.5 of extra credit, and two graders disagree about his prose. Di had
    an extension, Ed got a zero for a PDF, and Flo's file was added, 1 day late.
    """
    with zipfile.ZipFile(Path(__file__).with_name("version-2-team.zip")) as archive:
        archive.extractall(tmp_path)
    graded = load_class(tmp_path, "Ana", ["B"])
    grades = {g.student: (g.status, g.score) for g in graded.book.grades()}
    assert [grades[who] for who in ("ana", "ben", "di", "ed", "flo")] == [
        ("graded", 20),
        ("review", 13.5),
        ("graded", 16),
        ("graded", 0),
        ("graded", 14),
    ]
    assert [each.id for each in graded.students] == ["cy", "di", "ed", "flo"]
    assert graded.book.record.policy.extensions == {"di": "2026-10-04T23:59:00-04:00"}
    assert graded.book.record.told.exported["ana"] == ["20"]


@pytest.mark.parametrize("encoding", ["utf-16", "utf-16-be"])
def test_a_file_that_an_editor_saved_as_utf_16_loses_no_grade_unseen(graded, encoding):
    text = on_laptop(graded, "Ana", "3").read_text(encoding="utf-8")
    (graded.out / "marks-ana.jsonl").write_text(text, encoding=encoding)
    with pytest.raises(ValueError, match="Save it again as UTF-8"):
        graded.grade()
