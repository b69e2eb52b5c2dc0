"""What Python tells the forms. In practice3, A has an MAE of 1.25 and an RMSE of 2.5."""

import json
import re
import zipfile
from pathlib import Path

import pytest

from grader import course
from grader.apps.card.card import Notice
from grader.apps.form.cells import answer_cells
from grader.apps.notebook.open_notebook import record, reply
from grader.apps.notebook.session import Session
from grader.apps.progress.store import Store


@pytest.fixture
def session(tmp_path):
    return Session(store=Store(tmp_path / "progress.sqlite"))


def ask(session, *sources, handout=None, check=None, **cell):
    cells = [{"id": str(n), "source": source, **cell} for n, source in enumerate(sources)]
    views = {"score": {"name": "score", "args": ["errors"]}}
    message = {"cells": cells, "draw": [c["id"] for c in cells], "views": views, "check": check}
    got = reply(message, session, handout)
    record(message, session)
    return list(got["forms"].values()), got["views"]["score"]["text/plain"]


@pytest.mark.parametrize("chapter", course.CHAPTERS, ids=lambda each: each.name)
def test_every_part_has_a_field_and_a_place_for_its_outcome(session, chapter):
    for question in chapter.questions:
        cells = [cell for cell in answer_cells(question, {}) if cell.cell_type == "code"]
        forms, _ = ask(session, *(cell.source for cell in cells))
        html = "".join(form["form"] for form in forms)
        assert sorted(re.findall(r'data-outcome="(\w+)"', html)) == sorted(question.key)
        assert set(re.findall(r' name="(\w+)"', html)) == set(question.key)
        assert [form["header"] for form in forms] == [c.source.split("\n")[0] for c in cells]


def test_a_released_chapter_gets_its_forms_with_no_complaint(session):
    with zipfile.ZipFile(Path(__file__).parents[2] / "released/chapters.zip") as saved:
        notebooks = [json.loads(saved.read(name)) for name in saved.namelist() if "half" in name]
    sources = ["".join(cell["source"]) for each in notebooks for cell in each["cells"]]
    forms, _ = ask(session, *(source for source in sources if source.startswith("%%answer")))
    assert forms and all(
        form["header"] and "remark" not in form["slots"]["remarks"] for form in forms
    )


def test_help_is_sent_only_once_it_is_asked_for_and_is_then_recorded(session):
    text = "%%answer practice3\nrmse_a = 6.25"
    [form], _ = ask(session, text, check="0")
    assert "2.5" not in str([form["form"], form["slots"], form["outcomes"]])
    [form], _ = ask(session, text, solution=True)
    assert "2.50" in form["slots"]["help"]
    ask(session, text.replace("6.25", "2.5"), check="0", solution=True)
    assert [(a.typed, a.help) for a in session.store.attempts()] == [
        ("6.25", ""),
        ("2.5", "solution"),
    ]


def test_the_score_is_that_of_the_text_as_it_stands(session):
    twice = ["%%answer practice3\nmae_a = 9\nrmse_a = 2.5", "%%answer practice3\nmae_a = 1.25"]
    assert "· 2 of" in ask(session, *twice, "%%answer practice3\nrmse_a =")[1]
    assert "· 1 of" in ask(session, twice[0])[1]
    assert session.store.attempts() == []


def test_a_block_that_is_typed_a_second_time_is_pointed_out_in_both_forms(session):
    forms, _ = ask(session, "%%answer practice3\nmae_a = 1.25", "%%answer Practice3\nmae_a = 9")
    assert all("in more than one cell" in form["slots"]["remarks"] for form in forms)


def test_a_score_that_only_the_progress_file_has_belongs_to_that_text_alone(session):
    text, newest = "%%answer fleet-budget.why\nA.", {"id": "", "score": "yn", "reworded": False}
    ask(session, text, check="0", newest={"why": newest})
    assert "self-score for writing: 0.5 of 1" in ask(session, text)[1]
    assert "self-score" not in ask(session, text.replace("A.", "B."))[1]


def test_what_is_not_one_known_block_gets_no_fields(session):
    merged = "%%answer practice3\nmae_a = 1.25\n%%answer example3"
    forms, score = ask(session, merged, "%%answer nonsense", "%%answer practice3.x", "%alias")
    assert forms.pop() is None and "· 1 of" in score
    assert not any("<input" in form["form"] for form in forms)
    assert "no question called" in forms[1]["outcomes"][""]


def test_typed_text_stays_text(session):
    [form], _ = ask(session, "%%answer practice3\nmae_a = <img src=x>\ud83d\n<script>")
    assert not re.search("<img|<script", str([form["slots"], form["outcomes"]]))
    assert str(form["cards"]).encode("utf-8")


def test_a_damaged_handout_says_so_under_each_block(session):
    [form], _ = ask(session, "%%answer q1\nanswer = 1", handout=Notice("It is damaged."))
    assert "It is damaged." in form["outcomes"][""]
