"""A workbook folder made by the first release gets this edition, and nothing in it is lost."""

import json
import sys
import zipfile
from pathlib import Path
from uuid import uuid4

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_output
from typer.testing import CliRunner

from grader import course
from grader.apps.notebook import updates
from grader.apps.notebook.contents import contents
from grader.classroom.assignment import from_chapter
from grader.classroom.submissions.answers import read_answers
from grader.cli import app
from grader.course import workbook
from grader.course.workbook import NOTEBOOKS
from tests.folders import files_in

RELEASED = Path(__file__).parents[2] / "released"
CHAPTERS = json.loads((RELEASED / "chapters.json").read_bytes())
FIVE = "05-mae-against-rmse"


def released(folder, chapter=FIVE, student="half-finished", edit=None):
    path = folder / f"{chapter}.ipynb"
    with zipfile.ZipFile(RELEASED / "chapters.zip") as saved:
        path.write_bytes(saved.read(f"{chapter}/{student}.ipynb"))
    if edit:
        notebook = nbformat.read(path, 4)
        edit(notebook.cells, {cell.id: cell for cell in notebook.cells})
        nbformat.write(notebook, path)
    return path


def sources(path):
    return [cell.source for cell in nbformat.read(path, 4).cells]


def typed(path):
    found = read_answers(workbook.saved_cells(path), from_chapter(course.chapter(path.stem)))
    given = {(q, p): text for q, parts in found.typed.items() for p, text in parts.items() if text}
    return given, len(found.doubts)


@pytest.fixture
def lab(tmp_path, monkeypatch):
    """Runs `grader lab` up to where JupyterLab would start. `reply` is typed at a terminal."""
    opened = []
    monkeypatch.setattr("grader.hosts.jupyter.lab.open_notebook", lambda *call: opened.append(call))

    def lab(*options, reply=None):
        monkeypatch.setattr(sys.modules["grader.cli.lab"], "_can_ask", lambda: reply is not None)
        result = CliRunner().invoke(app, ["lab", str(tmp_path), *options], input=reply)
        assert opened.pop() == (tmp_path / "00-start-here.ipynb", []), result.output
        return result.output

    return lab


@pytest.mark.parametrize("student", ["blank", "half-finished", "finished"])
def test_every_released_chapter_gets_the_new_text_and_keeps_its_answers(student, tmp_path, lab):
    paths = [released(tmp_path, chapter, student) for chapter in CHAPTERS]
    before, answers = files_in(tmp_path), list(map(typed, paths))
    lab("--update")
    assert list(map(typed, paths)) == answers
    for path in paths:
        nbformat.validate(json.loads(path.read_bytes()))
        for now, given in zip(sources(path), sources(NOTEBOOKS / path.name), strict=True):
            assert now == given or now.startswith("%%answer")
        if typed(path)[0]:
            assert (tmp_path / "earlier-editions" / path.name).read_bytes() == before[path]
    after = files_in(tmp_path)
    assert "edition" not in lab("--update")
    assert files_in(tmp_path) == after


def test_a_chapter_that_was_only_opened_and_run_is_replaced_without_asking(tmp_path, lab):
    def autosave(cells, by_id):
        by_id["practice3"].outputs = [new_output("stream", text="a card")]
        by_id["practice3"].execution_count = 7
        cells.append(new_code_cell(""))

    path = released(tmp_path, student="blank", edit=autosave)
    assert "?" not in lab(reply="")
    assert path.read_bytes() == (NOTEBOOKS / path.name).read_bytes()
    assert not (tmp_path / "earlier-editions").exists()


def test_own_cells_odd_blocks_and_opened_hints_are_carried_over(tmp_path, lab):
    def work(cells, by_id):
        block = by_id["practice3"]
        block.source = block.source.replace("mae_a = ", "mae_a = 9\nmy scribble")
        block.metadata.like_for_like_help = {"hints": 1}
        at = cells.index(block) + 1
        own = new_code_cell("5 / 4", id=str(uuid4()), outputs=[new_output("stream", text="1.25")])
        cells[at:at] = [own, new_code_cell("%%answer practice3\nmae_a = 1.25")]
        cells.insert(0, new_markdown_cell("My notes ✎"))
        cells[-1].source += "\n\nAsk about this in class."
        by_id["example3"].source = by_id["example3"].source.partition("\n")[2] + "B"

    path = released(tmp_path, student="blank", edit=work)
    before = typed(path)
    assert before[0]["practice3", "mae_a"] == "1.25"
    lab(reply="y\n")
    assert typed(path) == before
    cells = nbformat.read(path, 4).cells
    at = [cell.id for cell in cells].index("practice3")
    assert "my scribble" in cells[at].source
    assert cells[at].metadata.like_for_like_help == {"hints": 1}
    assert cells[at + 1].outputs[0].text == "1.25"
    assert cells[0].source == "My notes ✎"
    assert sum(cell.source.endswith("Ask about this in class.") for cell in cells) == 1
    assert updates.outdated(tmp_path) == []


def test_the_appendixs_code_is_carried_over(tmp_path, lab, monkeypatch):
    old = nbformat.read(NOTEBOOKS / "14-python-appendix.ipynb", 4)
    old.cells[0].source = "An earlier introduction"
    edition = frozenset(updates.editions.digest(cell.source) for cell in old.cells)
    monkeypatch.setattr(updates.editions, "cells", lambda chapter: [edition] * ("14" in chapter))
    expected = sources(NOTEBOOKS / "14-python-appendix.ipynb")
    at = [cell.id for cell in old.cells].index("mae")
    old.cells[at].source = expected[at] = "def mae(actual, predicted):\n    return 0"
    nbformat.write(old, tmp_path / "14-python-appendix.ipynb")
    lab("--update")
    assert sources(tmp_path / "14-python-appendix.ipynb") == expected


def test_a_declined_offer_is_not_made_again_until_the_next_edition(tmp_path, lab, monkeypatch):
    path = released(tmp_path)
    before = path.read_bytes()
    assert "--update" in lab()  # with no terminal, nobody has been asked yet
    assert "Update them now?" in lab(reply="n\n")
    assert "edition" not in lab(reply="y\n")
    monkeypatch.setattr(updates, "_this_edition", lambda: b"a later one")
    assert "Update them now?" in lab(reply="n\n")
    assert path.read_bytes() == before
    lab("--update")
    assert path.read_bytes() != before


def test_a_declined_second_edition_stays_declined(tmp_path, monkeypatch):
    marker = Path(__file__).with_name("version-1-declined-edition").read_bytes()
    (tmp_path / ".declined-edition").write_bytes(marker)
    for edition, declined in (("2.json", True), ("1.json", False)):
        cells = json.loads((updates.editions.FOLDER / edition).read_bytes())["cells"]
        monkeypatch.setattr(
            updates, "present_cells", lambda name, cells=cells: set(cells.get(name, "").split())
        )
        assert updates.was_declined(tmp_path) == declined


@pytest.mark.parametrize("failing", ["earlier-editions", ""])
def test_an_interrupted_update_loses_nothing_and_can_be_run_again(failing, tmp_path, lab):
    workbook.copy_workbook(tmp_path)
    path = released(tmp_path)
    before, answers, replace = path.read_bytes(), typed(path), Path.replace

    def disk_full(draft, target):
        if target.parent == tmp_path / failing:
            raise OSError("No space left")
        replace(draft, target)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Path, "replace", disk_full)
        assert "No space left" in lab("--update")
    assert path.read_bytes() == before
    lab("--update")
    assert typed(path) == answers
    assert list(files_in(tmp_path / "earlier-editions").values()) == [before]


def test_a_file_kept_earlier_is_not_overwritten(tmp_path, lab):
    kept = set()
    for student in ("half-finished", "finished"):
        kept.add(released(tmp_path, student=student).read_bytes())
        lab("--update")
    assert set(files_in(tmp_path / "earlier-editions").values()) == kept


@pytest.mark.parametrize("text", ['{"cells": [{"sou', "[]", '{"cells": [{"source": "mine"}]}'])
def test_a_file_that_is_not_our_chapter_is_left_alone(text, tmp_path, lab):
    (tmp_path / f"{FIVE}.ipynb").write_text(text)
    lab("--update")
    assert (tmp_path / f"{FIVE}.ipynb").read_text() == text


def test_the_start_page_shows_saved_scores_and_where_to_continue(tmp_path):
    workbook.copy_workbook(tmp_path)
    assert contents(tmp_path).next.chapter.topic == "match"
    released(tmp_path, "01-what-must-match", "finished")
    released(tmp_path, "02-different-samples", "half-finished")
    (tmp_path / f"{FIVE}.ipynb").write_text("{")
    first, second, third, _, fifth, *_ = contents(tmp_path).standings
    assert first.summary == "✓ Finished · 16 of 16 automatic points"
    assert second.summary.endswith("answered · 24 of 35 automatic points")
    assert (third.summary, fifth.summary) == ("Not started", "This file can't be read")
    assert contents(tmp_path).next == second
    released(tmp_path, "04-targets-and-units", "finished")
    assert contents(tmp_path).next.chapter.topic == "leakage"
