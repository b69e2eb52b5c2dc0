"""From Canvas's download and gradebook to an upload, under Canvas's own import rules."""

import io
import re
import zipfile

import nbformat
import pytest
from markdown_it import MarkdownIt

from tests.classroom.handing_in import homework, write_zip
from tests.classroom.lms.canvas_rules import import_gradebook
from tests.classroom.lms.made_up import Run, full, half, zero

GRADEBOOK = """\
Student,ID,SIS User ID,SIS Login ID,Integration ID,Root Account,Section,Notes,\
Quiz 1 (11),Homework 1 (12),Final Score
,,,,,,,,,Manual Posting,
    Points Possible,,,,,,,,5.00,10.00,(read only)
"Lee, Sam",4821,004217,slee,,u.test,A,,4.00,,80
"Roe, Kim",4822,4821,kroe,,u.test,A,,,,
"Müller, Zoë",4823,004219,zm,,u.test,B,,3.00,,60
"Student, 4",4824,004220,s4,,u.test,B,,2.00,EX,40
"Poe, Al",4825,004221,apoe,,u.test,B,,1.00,6.00,20
"Total",,,,,,,,10.00,6.00,
"""


def test_a_class_reaches_the_gradebook_and_nothing_else_changes(tmp_path):
    handed_in = {
        "leesam_4821_901_hw1.ipynb": full("slee"),
        "roekim_LATE_4822_902_hw1-2.ipynb": half("kroe"),
        "müllerzoë_4823_903_hw1.ipynb": zero("zm"),
    }
    run = Run(tmp_path, handed_in, GRADEBOOK, "Homework 1")
    # Quiz 1 has been regraded since the export.
    untouched = {("4821", "11"): 5, ("4822", "11"): 4.5, ("4824", "12"): "EX", ("4825", "12"): 6}
    assert import_gradebook(run.upload(), untouched) == untouched | {
        ("4821", "12"): 10,
        ("4822", "12"): 5,
        ("4823", "12"): 0,
    }
    assert [who for who, status in run.statuses.items() if status == "missing"] == ["4825"]
    assert (run.rows["4822"]["notes"], run.notices) == ("Late.", "")


def test_feedback_opens_under_the_name_of_the_submitted_file(tmp_path):
    attachments = {("4821", "901"): "hw1.ipynb", ("4822", "902"): "hw 1.ZIP"}
    attachments["4823", "903"] = "hw1.html"
    handed_in = {
        "leesam_4821_901_hw1.ipynb": full("slee"),
        "roekim_LATE_4822_902_hw 1.ZIP": write_zip(
            io.BytesIO(), {"a.ipynb": half("kroe")}
        ).getvalue(),
        "müllerzoë_4823_903_hw1.html": b"<html>",
        "student4_4824_904_hw1.pdf": b"%PDF",
        "poeal_4825_text.html": b"<p>Done",
    }
    run = Run(tmp_path, handed_in, GRADEBOOK)
    # Canvas takes the first two numbers for the user and the attachment, whose name it then uses.
    received = {
        attachments[tuple(piece for piece in name.split("_") if piece.isdigit())[:2]]: data
        for name, data in run.feedback().items()
    }
    assert len(received) == 3
    notebook = nbformat.reads(received["hw1.ipynb"].decode(), nbformat.NO_CONVERT)
    nbformat.validate(notebook)
    assert "Lee, Sam" in notebook.cells[0].source and "only one error" in notebook.cells[0].source
    assert b"Roe, Kim" in zipfile.ZipFile(io.BytesIO(received["hw 1.ZIP"])).read("feedback.html")
    assert received["hw1.html"].startswith(b"<!doctype html>")
    assert "Student, 4 (4824), Poe, Al (4825) cannot be uploaded" in run.report


def test_a_students_text_stays_text_in_the_feedback_notebook(tmp_path):
    prose = "It costs $5 or $6.\n\n \n# Not a *heading* <b>x</b>\n\n    ![](x.png)"
    run = Run(tmp_path, {"leesam_4821_901_hw1.ipynb": homework("slee", why=prose)})
    (data,) = run.feedback().values()
    source = nbformat.reads(data.decode(), 4).cells[0].source
    assert [token.type for token in MarkdownIt().parse(source)] == ["html_block"]
    assert "*heading* &lt;b&gt;" in source and "$" not in source


@pytest.mark.parametrize("another", ["", "Al Xu,44824,,axu,,u.test,B,,,,\n"])
def test_a_quizs_file_uploads(tmp_path, another):
    handed_in = {
        "lee_sam4821_question_771203_901_hw1.ipynb": full("slee"),
        "mller_zo4823_question_771203_903_05_2026_hw1.ipynb": half("zm"),
        "student_44824_question_771203_904_hw1.ipynb": full("s4"),  # "Student, 4", with id 4824
    }
    run = Run(tmp_path, handed_in, GRADEBOOK.replace("EX", "") + another, "Homework 1")
    assert import_gradebook(run.upload(), {("4825", "12"): 9}) == {
        ("4821", "12"): 10,
        ("4823", "12"): 5,
        ("4824", "12"): 10,
        ("4825", "12"): 9,  # entered since the export, which has 6
    }
    assert "replaces the score of the whole quiz" in run.notices
    assert not (run.out / "feedback.zip").exists()


def test_a_students_own_file_name_is_not_taken_for_a_quiz(tmp_path):
    run = Run(tmp_path, {"leesam_4821_901_hw1_question_1_2_final.ipynb": full("slee")})
    assert run.statuses == {"4821": "graded"}


def test_a_group_download_says_why_the_other_members_are_missing(tmp_path):
    run = Run(tmp_path, {"teama_4821_901_hw1.ipynb": full("slee")}, GRADEBOOK, "Homework 1")
    assert run.statuses["4821"] == "graded" and "one member" in run.rows["4822"]["notes"]
    assert re.search("group assignment.*gives it to the whole group", run.notices)


def test_an_anonymous_download_says_what_to_do(tmp_path):
    run = Run(tmp_path, {"anon_x7Kq2_901_hw1.ipynb": full("")}, GRADEBOOK, "Homework 1")
    assert "anonymous" in run.rows["4821"]["notes"]
    assert re.search("anonymously.*Post the assignment's grades", run.notices)


def test_a_sheet_that_only_starts_like_canvass_may_hold_other_ids(tmp_path):
    sheet = "Student,ID,Quiz,HW\nJo Doe,4821,3,\nKim Roe,4822,4,\n"
    handed_in = {"leesam_4821_901_hw1.ipynb": full("x"), "roekim_4822_902_hw1.ipynb": half("4822")}
    run = Run(tmp_path, handed_in, sheet, "HW")
    assert run.statuses == {"4821": "review", "4822": "graded"}
    assert run.upload()[1:] == [["Jo Doe", "4821", "3", ""], ["Kim Roe", "4822", "4", "2"]]
