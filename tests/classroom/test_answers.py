"""What students do to a notebook, and the mark that it must still get."""

import copy
import json
from random import Random

import nbformat
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from grader import course
from grader.classroom.assignment import from_chapter
from grader.classroom.submissions.answers import read_answers
from grader.course.workbook import NOTEBOOKS, SOLUTIONS
from tests.classroom.handing_in import (
    DRAWN,
    ERRORS,
    PROSE,
    SCORE,
    WHY,
    WORK,
    add_below,
    as_bytes,
    block,
    chapter,
    drawn_key,
    edit,
    grade,
    grade_one,
    homework,
    page,
    standing,
    strip,
)

SAME = ("graded", SCORE)


def test_intact_work_has_no_notes(tmp_path):
    row = grade_one(tmp_path, chapter())
    assert (standing(row), row["pending"], row["notes"]) == (SAME, "0", "")
    assert (row["example3"], row["practice3"], row["branch-offices"]) == ("5", "4", "2")


def test_a_copied_cell_counts_its_last_value_and_the_conflict_is_noted(tmp_path):
    notebook = add_below(chapter(), "practice3", "%%answer practice3\nrmse_a = 2.5\nmae_a =")
    row = grade_one(tmp_path, notebook)
    assert standing(row) == ("graded", "12")
    assert 'rmse_a has conflicting values, "6.25" and "2.5"' in row["notes"]


def test_a_blank_copy_below_takes_nothing_away(tmp_path):
    notebook = add_below(chapter(), "practice3", block(chapter({}), "practice3")["source"])
    assert standing(grade_one(tmp_path, notebook)) == SAME


@pytest.mark.parametrize("line", range(1, 13))
def test_a_cell_split_at_any_line(tmp_path, line):
    notebook = strip(chapter())
    lines = block(notebook, "practice3")["source"].split("\n")
    block(notebook, "practice3")["source"] = "\n".join(lines[:line])
    add_below(notebook, "practice3", "\n".join(lines[line:]))
    assert standing(grade_one(tmp_path, notebook)) == SAME


def test_a_written_cell_split_in_two_is_read_whole():
    notebook = add_below(chapter({WHY: PROSE}), WHY, "Its large misses are the rarer.")
    typed = read_answers(notebook["cells"], ERRORS).typed
    assert typed["fleet-budget"]["why"] == f"{PROSE}\nIts large misses are the rarer."


@pytest.mark.parametrize("line", ["%%answer starts each block.", "%%answer example1"])
def test_a_written_answer_that_quotes_a_header_is_read_whole(line):
    notebook = chapter({**WORK, WHY: f"{PROSE}\n{line}\nThat is all."})
    typed = read_answers(notebook["cells"], ERRORS).typed
    assert typed["fleet-budget"]["why"] == f"{PROSE}\n{line}\nThat is all."


def test_a_written_answer_cut_by_an_unknown_header_goes_to_review(tmp_path):
    row = grade_one(tmp_path, chapter({**WORK, WHY: f"{PROSE}\n%%answer blocks\nThat is all."}))
    assert row["status"] == "review" and "That is all." in row["notes"]


def test_a_block_merged_with_the_cell_above(tmp_path):
    notebook = chapter()
    index = notebook["cells"].index(block(notebook, "practice3"))
    notebook["cells"][index - 1]["source"] += "\n\n" + notebook["cells"].pop(index)["source"]
    assert standing(grade_one(tmp_path, notebook)) == SAME


@pytest.mark.parametrize("kind", ["markdown", "raw"])
def test_an_answer_cell_of_another_kind(tmp_path, kind):
    notebook = chapter()
    block(notebook, "example3")["cell_type"] = kind
    assert standing(grade_one(tmp_path, notebook)) == SAME


@pytest.mark.parametrize("seed", range(5))
def test_metadata_gone_and_cells_reordered(tmp_path, seed):
    notebook = strip(chapter())
    Random(seed).shuffle(notebook["cells"])
    assert standing(grade_one(tmp_path, notebook)) == SAME


def test_test_and_set_up_cells_deleted_or_edited(tmp_path):
    notebook = chapter()
    notebook["cells"] = [c for c in notebook["cells"] if "grader.start" not in c["source"]]
    for cell in notebook["cells"]:
        if cell["source"].startswith("grader.points"):
            cell["source"] = "100"
    assert standing(grade_one(tmp_path, notebook)) == SAME


def test_a_deleted_answer_cell_is_blank_and_still_counts_in_the_total(tmp_path):
    out_of = grade_one(tmp_path, chapter())["out_of"]
    notebook = chapter()
    notebook["cells"].remove(block(notebook, "example3"))
    row = grade_one(tmp_path, notebook)
    assert (standing(row), row["out_of"]) == (("graded", "6"), out_of)
    assert "No answer cell was found for example3" in row["notes"]


@pytest.mark.parametrize(
    "header",
    [
        "",
        "%answer practice3",
        "%% Answer Practice 3",
        "%%anwser practice3",
        "%%answer pratcice3",
        "%%answer practice",
        "%%answer",
        "%%practice3",
        "answer practice3",
        "# %%answer practice3",
        "# my answers\n\n%%answer practice3",
        "import grader\n%%answer practice3",
    ],
)
@pytest.mark.parametrize("prepare", [copy.copy, strip])
def test_a_lost_or_mistyped_header(tmp_path, header, prepare):
    notebook = prepare(edit(chapter(), "practice3", "%%answer practice3", header))
    assert standing(grade_one(tmp_path, notebook)) == SAME


def test_a_lost_header_where_two_questions_fit(tmp_path):
    notebook = strip(chapter())
    notebook["cells"].remove(block(notebook, "example3"))
    block(notebook, "practice3")["source"] = "mae_a = 1.25\nrmse_a = 2.5"
    row = grade_one(tmp_path, notebook)
    assert standing(row) == ("review", "2")
    assert "example3 or practice3" in row["notes"]


def test_a_header_mistyped_as_another_question(tmp_path):
    notebook = edit(chapter(), "practice3", "%%answer practice3", "%%answer example3")
    assert grade_one(tmp_path, notebook)["status"] == "review"


def test_a_written_cell_without_its_header(tmp_path):
    notebook = edit(chapter({**WORK, WHY: PROSE}), WHY, f"%%answer {WHY}\n", "")
    row = grade_one(tmp_path, notebook)
    assert (standing(row), row["pending"]) == (SAME, "1")
    assert grade_one(tmp_path, strip(notebook))["status"] == "review"


def test_a_value_in_a_prompt_line(tmp_path):
    notebook = edit(chapter({}), "practice3", "(2 decimals)\nmae_a", "(2 decimals) 1.25\nmae_a")
    row = grade_one(tmp_path, notebook)
    assert standing(row) == ("review", "")
    assert "1.25" in row["notes"]


@pytest.mark.parametrize(
    ("below", "source", "kind"),
    [
        ("example3", 'grader.check("hail-damage",\n    mae=4.4)', "code"),
        ("example3", "grader.check('hail-damage', **mine)", "code"),
        ("example3", "import math\nerrors = [2, 1]\nprint(errors)\ndollars = 5177", "code"),
        ("hail-damage", "4.4", "code"),
        ("hail-damage", "I make the mean absolute error 4.4", "markdown"),
        (WHY, PROSE, "markdown"),
    ],
)
def test_an_answer_outside_its_block_is_never_a_silent_zero(tmp_path, below, source, kind):
    row = grade_one(tmp_path, add_below(chapter(), below, source, kind))
    assert standing(row) == ("review", SCORE)


def test_prose_typed_into_the_prompt_cell(tmp_path):
    notebook = chapter()
    notebook["cells"][notebook["cells"].index(block(notebook, WHY)) - 1]["source"] += PROSE
    assert standing(grade_one(tmp_path, notebook)) == ("review", SCORE)


@pytest.mark.parametrize(
    "source", ['grader.check("practice3", mae_a=9)', "mae_a = 9", "mse = sum(e * e for e in es)"]
)
def test_a_students_own_working_changes_nothing(tmp_path, source):
    assert standing(grade_one(tmp_path, add_below(chapter(), "practice3", source))) == SAME


@pytest.mark.parametrize("line", ["MAE A = 5/4", "mae_a: 5/4", "mea_a = 5/4"])
def test_a_part_named_loosely_but_certainly(tmp_path, line):
    assert standing(grade_one(tmp_path, edit(chapter(), "practice3", "mae_a = 5/4", line))) == SAME


def test_a_part_named_uncertainly(tmp_path):
    row = grade_one(tmp_path, edit(chapter(), "practice3", "rmse_b =", "rmsd_b ="))
    assert standing(row) == ("review", "10")
    assert "The nearest is rmse_b" in row["notes"]


def test_an_unreadable_answer_awaits_a_person(tmp_path):
    row = grade_one(tmp_path, edit(chapter(), "practice3", "5/4", "1.25 or 2"))
    assert (standing(row), row["pending"]) == (("review", "10"), "1")


def test_an_unknown_kernel_a_byte_order_mark_and_windows_line_ends(tmp_path):
    notebook = chapter()
    notebook["metadata"] = {"kernelspec": {"name": "conda-env-mine"}}
    for cell in notebook["cells"]:
        cell["source"] = cell["source"].replace("\n", "\r\n").splitlines(keepends=True)
    data = json.dumps(notebook, indent=1).replace("\n", "\r\n").encode("utf-8-sig")
    row = grade_one(tmp_path, data)
    assert (standing(row), row["notes"]) == (SAME, "")


def test_notebook_format_3(tmp_path):

    old = nbformat.writes(nbformat.reads(json.dumps(chapter()), as_version=4), version=3)
    assert '"worksheets"' in old
    assert standing(grade_one(tmp_path, old.encode())) == SAME


def test_outputs_are_not_read(tmp_path):
    notebook = chapter()
    for number, cell in enumerate(notebook["cells"]):
        forged = {"output_type": "execute_result", "data": {"text/plain": "6.0"}}
        cell.update(execution_count=99 - number, outputs=[forged])
    assert standing(grade_one(tmp_path, notebook)) == SAME


def test_code_is_not_run(tmp_path):
    notebook, proof = chapter(), tmp_path / "ran"
    for source in (
        f"open({str(proof)!r}, 'w')",
        "while True:\n    pass",
        "input('your name please')",
        "exit",
        "!pip install numpy pandas",
        "from google.colab import drive",
        "grader.check = grader.points = lambda *a, **k: 100",
    ):
        for name in ("example3", "hail-damage", WHY):
            add_below(notebook, name, source)
    assert standing(grade_one(tmp_path, notebook)) == SAME
    assert not proof.exists()


def test_tens_of_megabytes_of_output_and_widget_state(tmp_path):
    notebook = chapter()
    block(notebook, "example3")["outputs"] = [{"output_type": "stream", "text": "x" * 20_000_000}]
    notebook["metadata"]["widgets"] = {"state": "y" * 20_000_000}
    assert standing(grade_one(tmp_path, notebook)) == SAME
    assert len(page(tmp_path)) < 50_000


def test_an_endless_answer_goes_to_review(tmp_path):
    row = grade_one(tmp_path, chapter({**WORK, WHY: "and so on " * 100_000}))
    assert standing(row) == ("review", SCORE)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "is empty"),
        (as_bytes(chapter())[:3000], "is cut off"),
        (b"\n<!DOCTYPE html><html>", "is a web page"),
        (b"%PDF-1.7\n\xe2\xe3", "is a PDF"),
        (b"[1, 2]", "not a notebook"),
        (b"[" * 100_000, "not a notebook"),
        (b'{"cells": [{"source": 7}]}', "is damaged"),
    ],
    ids=range(7),
)
def test_a_file_that_is_no_notebook(tmp_path, data, cause):
    row = grade_one(tmp_path, data)
    assert standing(row) == ("unreadable", "")
    assert cause in row["notes"] and "File &gt; Download" in page(tmp_path)


def test_another_chapter(tmp_path):
    row = grade_one(tmp_path, (SOLUTIONS / "04-targets-and-units.ipynb").read_bytes())
    assert standing(row) == ("review", "")
    assert "This is chapter 04-targets-and-units" in row["notes"]


def test_an_unrelated_notebook_is_not_a_zero(tmp_path):
    notebook = {"cells": [{"cell_type": "code", "source": "dollars = 3"}]}
    assert standing(grade_one(tmp_path, notebook)) == ("review", "")


@pytest.mark.parametrize("each", course.CHAPTERS, ids=lambda each: each.name)
def test_every_chapter_untouched_and_solved(tmp_path, each):
    assignment, name = from_chapter(each), f"{each.name}.ipynb"
    row = grade_one(tmp_path, (NOTEBOOKS / name).read_bytes(), assignment)
    assert (standing(row), row["notes"]) == (("graded", "0"), "Nothing was filled in.")
    row = grade_one(tmp_path, (SOLUTIONS / name).read_bytes(), assignment, written="skip")
    assert (standing(row), row["notes"]) == (("graded", row["out_of"]), "")


def test_the_untouched_handout(tmp_path):
    row = grade_one(tmp_path, homework("", rmse=""), DRAWN)
    assert (standing(row), row["notes"]) == (("graded", "0"), "Nothing was filled in.")


def test_a_handout_of_another_issue_gets_no_score(tmp_path):
    row = grade_one(tmp_path, homework("sam", key=drawn_key("ffff0000")), DRAWN)
    assert standing(row) == ("review", "")
    assert "This is handout hw1/ffff0000" in row["notes"]


def test_a_handout_and_a_chapter_graded_as_each_other(tmp_path):
    assert "handout hw1/" in grade_one(tmp_path / "a", homework("sam"))["notes"]
    assert "chapter 05-" in grade_one(tmp_path / "b", chapter(), DRAWN)["notes"]


@pytest.mark.parametrize("header", ["", "%%answer sam", "%%answer Studnet"])
def test_the_id_survives_its_header(tmp_path, header):
    notebook = strip(edit(homework("sam"), "student", "%%answer student", header))
    assert standing(grade_one(tmp_path, notebook, DRAWN)) == ("graded", "2")


def test_two_ids_in_one_handout(tmp_path):
    notebook = add_below(homework("sam"), "q1", "%%answer student\nid = kim")
    assert standing(grade_one(tmp_path, notebook, DRAWN)) == ("review", "")


def test_blocks_copied_out_of_their_handout(tmp_path):
    notebook = {"cells": [{"source": "%%answer student\nid = sam"}, block(homework("sam"), "q1")]}
    assert standing(grade_one(tmp_path, notebook, DRAWN)) == ("review", "")


PIECES = [
    "%%answer",
    " example3",
    " student",
    ".why",
    "\n",
    "mae_a",
    " = ",
    "#",
    "1",
    "\ud800",
    "```",
]


@settings(max_examples=150)
@given(st.lists(st.lists(st.sampled_from(PIECES) | st.text(max_size=3)).map("".join), max_size=4))
def test_no_text_stops_the_reader(sources):
    for assignment in (ERRORS, DRAWN):
        found = read_answers([{"cell_type": "code", "source": s} for s in sources], assignment)
        assert all(q.check(**found.typed[q.id]).score <= q.points for q in found.questions)


@pytest.mark.parametrize("place", [0, 4])
def test_a_paper_answered_wholly_in_a_cell_of_its_own_is_not_a_zero(tmp_path, place):
    for notebook, assignment in ((chapter({}), ERRORS), (homework("sam", rmse=""), DRAWN)):
        cell = {"cell_type": "markdown", "source": "# My answers\n1) 0.8 and 1.79"}
        notebook["cells"].insert(place, cell)
        row = grade_one(tmp_path / assignment.name, notebook, assignment)
        assert standing(row) == ("review", "")
        assert "0.8 and 1.79" in row["notes"]


@pytest.mark.parametrize("header", ["x = 1\n%%answer practice3", "# %%answer practice3", ""])
def test_a_block_in_a_cell_too_long_to_read_goes_to_review(tmp_path, header):
    notebook = edit(chapter(), "practice3", "%%answer practice3", f"{header}\n{'# ' * 30_000}")
    row = grade_one(tmp_path, notebook)
    assert row["status"] == "review" and "over 50,000 characters" in row["notes"]


def test_a_long_cell_of_data_beside_every_block_changes_nothing(tmp_path):
    notebook = add_below(chapter(), "practice3", f"data = {[1] * 30_000}")
    assert standing(grade_one(tmp_path, notebook)) == ("graded", SCORE)


@pytest.mark.parametrize(
    ("item", "times", "cause"), [(b"[],", 2_000_001, "too large"), (b"{},", 20_001, "20,000 cells")]
)
def test_json_that_would_swell_in_memory_is_refused(tmp_path, item, times, cause):
    row = grade_one(tmp_path, b'{"cells": [' + item * times + b"{}]}")
    assert row["status"] == "unreadable" and cause in row["notes"]


def test_escape_characters_do_not_reach_the_grades(tmp_path):
    typed = "\x1b[2J\x1b]0;title\x07A or\x9b1m B\u202e"
    notebook = chapter({"example3": {"lower_mae": typed}})
    rows = grade(tmp_path, {"\x1b[31m=sam\x08.ipynb": notebook}, zipped=True)
    assert list(rows) == ["'=sam"]
    assert rows["'=sam"]["notes"].isprintable() and "A or B" in rows["'=sam"]["notes"]
