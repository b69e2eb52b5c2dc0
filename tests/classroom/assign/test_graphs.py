"""A drawn graph reaches every page as it was drawn."""

import re

import pytest

from grader.apps.page.graphs import GRAPH
from grader.classroom.assignment import load_assignment
from grader.course.graphs import Graph
from tests.browser import grader_lab
from tests.classroom.assign.setting import filled, model_answers, read, set_assignment
from tests.classroom.handing_in import grade_one, standing
from tests.classroom.handing_in import page as feedback_page

SPEC = """
title = "Graphs"
variants = 3

[[question]]
type = "two-roc-curves"

[[question]]
type = "reading-a-qq-plot"
givens = { sample = 7, errors = "right" }
"""
SHOWN = """all => Promise.all(all.map(img => img.decode().then(
    () => [img.src, img.alt, img.getBoundingClientRect().right <= innerWidth])))"""


def graphs_for(key, student):
    return [GRAPH.search(question.prompt) for question in key.questions_for(student)]


def test_feedback_shows_the_graphs_as_drawn_after_the_drawing_has_changed(tmp_path, monkeypatch):
    written = set_assignment(tmp_path, SPEC)
    drawn = [each["svg"] for each in graphs_for(written.key, "sam")]
    monkeypatch.setattr(Graph, "svg", lambda *_: "<svg/>")
    answers = {"student": {"id": "sam"}} | model_answers(written.key.questions_for("sam"))
    notebook = filled(read(written.handout), answers)
    row = grade_one(tmp_path, notebook, load_assignment(written.key_file))
    assert standing(row) == ("graded", "6")
    assert re.findall(r'<img class="lfl-graph"[^>]* src="(.*?)"', feedback_page(tmp_path)) == drawn
    assert all(svg in written.preview.read_text(encoding="utf-8") for svg in drawn)


def test_another_variant_adds_less_than_a_kilobyte_to_a_handout(tmp_path):
    sizes = []
    for variants in (2, 22):
        (folder := tmp_path / str(variants)).mkdir()
        written = set_assignment(folder, SPEC.replace("= 3", f"= {variants}"))
        sizes.append([path.stat().st_size for path in (written.page, written.handout)])
    assert all(large - small < 20 * 1000 for small, large in zip(*sizes, strict=True))


@pytest.mark.browser
def test_both_handouts_show_a_students_own_graphs(tmp_path, page):
    written = set_assignment(tmp_path, SPEC)
    expected = [[each["svg"], each["alt"], True] for each in graphs_for(written.key, "sam")]
    with grader_lab(page, written.handout, "hw1.ipynb") as lab:
        lab.answer("student", {"id": "sam"})
        page.locator('img[alt*="Sensitivity"]:visible').wait_for()
        lab.form("q2")
        assert page.locator("img.lfl-graph:visible").evaluate_all(SHOWN) == expected
    page.set_viewport_size({"width": 360, "height": 740})
    page.goto(written.page.as_uri())
    page.locator("#student input").first.fill("sam")
    page.get_by_role("button", name="Show my questions").click()
    page.locator("#question-q2").wait_for()
    assert page.locator("img.lfl-graph:visible").evaluate_all(SHOWN) == expected
