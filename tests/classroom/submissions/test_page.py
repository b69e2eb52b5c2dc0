"""Handed-in web pages. Never edit version-1.html, nor make it again.

It is the handout of ../assign/version1/hw1.key.json, as Chromium saved it for a made-up student who
gave that folder's answers: no root in q1 (0 of 2), and q2, q3, q5 and q6 right (10).
"""

import io
import re
from pathlib import Path

import pytest

from grader.classroom.assign.page import handout_page
from grader.classroom.assignment import load_assignment
from grader.classroom.key import load_key
from grader.classroom.run import grade_class
from grader.classroom.submissions.page import MAX_BLOCKS_BYTES, read_page
from tests.classroom.handing_in import DRAWN, ERRORS, grade, page, standing, write_folder, write_zip

KEY = Path(__file__).parents[1] / "assign/version1/hw1.key.json"
NOTEBOOK = KEY.with_name("student-014.ipynb").read_bytes()
SAVED = Path(__file__).with_name("version-1.html").read_bytes()
HW1 = load_assignment(KEY)
RIGHT = ("graded", "10")
BLOCKS = SAVED.index(b'<details id="answer-blocks"')
END = SAVED.index(b"</details>", BLOCKS)
BARE = re.sub(rb"(?s)<(head|script|style)\b.*?</\1>", b"", SAVED)


def one(tmp_path, data, assignment=HW1):
    return grade(tmp_path, {"Student 014.html": data}, assignment)["Student 014"]


def test_version_1_is_graded_as_its_notebook_is(tmp_path):
    row = one(tmp_path, SAVED)
    assert [row[f"q{n}"] for n in (1, 2, 3, 5, 6)] == ["0", "1", "3", "3", "3"]
    assert (*standing(row), row["pending"], row["notes"]) == (*RIGHT, "4", "")
    assert "Big misses cost more: 4 &lt; 16 &amp; “so on”." in page(tmp_path, "Student 014")


@pytest.mark.parametrize(
    "data",
    [
        SAVED.replace(b"\n", b"\r\n"),
        SAVED.replace(b"\n", b"\r"),
        b"\xef\xbb\xbf" + SAVED,
        SAVED.replace(b'<pre class="block">', b'<pre style="color: red" class="block"><font>'),
        SAVED[: END + len(b"</details>")],
        SAVED.replace(b"<head>", b"<head><style>" + b"a { color: red }" * 9000 + b"</style>"),
        BARE,
        re.sub(rb"<(\w+) [^<>]*>", rb"<\1>", re.sub(rb"</?(details|summary)[^<>]*>", b"", BARE)),
    ],
    ids=["crlf", "cr", "bom", "markup", "cut after", "dark styles", "no head", "no attributes"],
)
def test_what_leaves_the_answers_whole_changes_nothing(tmp_path, data):
    row = one(tmp_path, data)
    assert (standing(row), row["notes"]) == (RIGHT, "")


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (SAVED[:600], "is cut off"),
        (SAVED[: BLOCKS + 400], "is cut off"),
        (SAVED[: END - 20], "is cut off"),
        (SAVED.replace(b"like-for-like page 1", b"like-for-like page 2"), "is a version 2 page"),
        (SAVED[: END - 99] + b"x" * MAX_BLOCKS_BYTES + SAVED[END - 99 :], "more than 5 MB"),
        (SAVED.replace(b"pre", b"div"), "is damaged"),
        (handout_page(load_key(KEY)).encode(), "is the blank assignment page"),
        (b"%PDF-1.7", "is a PDF"),
        (b"bplist00", "Safari's Save command"),
    ],
    ids=lambda each: each if isinstance(each, str) else "",
)
def test_a_page_without_readable_answers_gets_no_score(tmp_path, data, cause):
    row = one(tmp_path, data)
    assert standing(row) == ("unreadable", "") and cause in row["notes"]
    assert "click Save my work" in page(tmp_path, "Student 014")


@pytest.mark.parametrize("assignment", [DRAWN, ERRORS], ids=["handout", "chapter"])
def test_another_assignments_page_is_named(tmp_path, assignment):
    row = one(tmp_path, SAVED, assignment)
    assert standing(row) == ("review", "") and "This is handout hw1/3db62050" in row["notes"]


def test_our_other_pages_are_not_work(tmp_path):
    one(tmp_path, SAVED)
    ours = {path.name: path.read_bytes() for path in (tmp_path / "out").rglob("*.html")}
    assert [read_page(data) for data in ours.values()] == [None, None]
    ours["hw1.html"] = handout_page(load_key(KEY)).encode()
    handed_in = {f"sam/{name}": data for name, data in (ours | {"z.html": SAVED}).items()}
    row = grade(tmp_path / "again", handed_in, HW1)["sam"]
    assert standing(row) == RIGHT and "Of several files, z.html was used." in row["notes"]


@pytest.mark.parametrize(
    "other",
    [SAVED[:BLOCKS], SAVED.replace(b"answer = 6.25", b"answer = 2.5"), NOTEBOOK],
    ids=["cut off", "another attempt", "a notebook with other prose"],
)
def test_a_second_file_that_may_be_the_one_calls_for_review(tmp_path, other):
    row = grade(tmp_path, {"sam/a.html": SAVED, "sam/b.html": other}, HW1)["sam"]
    assert row["status"] == "review" and "b.html" in row["notes"]


@pytest.mark.parametrize("name", ["sam.HTM", "sam.txt", "sam.html.txt", "sam", "sam.zip"])
def test_a_page_may_be_renamed_or_zipped(tmp_path, name):
    data = write_zip(io.BytesIO(), {"a.html": SAVED}).getvalue() if "zip" in name else SAVED
    assert standing(grade(tmp_path, {name: data}, HW1)["sam"]) == RIGHT


@pytest.mark.parametrize(
    "name",
    [
        "sam/(Use Save my work) Homework 1.html",
        "leesam_4821_901_(Use+Save+my+work)+Homework+1-1.htm",
        "sam/_Use_Save_my_work__Homework_1.html",
    ],
)
def test_a_browsers_copy_of_the_file_as_it_was_opened_calls_for_review(tmp_path, name):
    (row,) = grade(tmp_path, {name: SAVED}, HW1).values()
    assert row["status"] == "review" and "left out the latest changes" in row["notes"]
    # A "Complete" copy has the same name, and holds the answers as they stood.
    complete = SAVED.replace(b' data-saved=""', b"")
    (row,) = grade(tmp_path / "complete", {name: complete}, HW1).values()
    assert standing(row) == RIGHT


def test_pages_named_by_date_are_not_a_canvas_download(tmp_path):
    names = ["hw_2026_10_ann", "hw_2026_10_sam"]
    assert list(grade(tmp_path, {f"{name}.html": SAVED for name in names}, HW1)) == names


def test_a_page_in_the_out_folder_is_work_and_the_feedback_is_not(tmp_path):
    source, out = write_folder(tmp_path, {"sam.html": SAVED}), tmp_path / "kim"
    for _ in range(2):
        assert [each.student for each in grade_class(HW1, source, out).grades] == ["sam"]
    (out / "mine.html").write_bytes(SAVED)
    assert [each.student for each in grade_class(HW1, source, out).grades] == ["kim", "sam"]
