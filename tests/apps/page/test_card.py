import re

import grader
from grader.apps.card.card import Card
from grader.marking import Option, Question, Selection


def test_typed_text_stays_text():
    html = Card(grader.check("practice2", accuracy="<script>{{ 7*7 }}</script>")).html()
    assert "&lt;script&gt;{{ 7*7 }}" in html and "<script" not in html


def test_a_card_needs_nothing_that_a_reopened_notebook_loses():
    html = Card(grader.check("example2", rmse_a=6.5)).html()
    assert not re.search(r"<style|<svg|<script|var\(", html)
    assert "mathjax_ignore" in html


def test_each_hint_is_folded_inside_the_one_before():
    result = grader.check("example2", rmse_a=6.5)
    count = len(result.question.hints)
    assert count > 1
    assert re.findall("</?details", Card(result).html())[: count + 1] == [
        *["<details"] * count,
        "</details",
    ]


def test_the_answer_stands_only_in_the_folded_solution():
    card = Card(grader.check("example2", rmse_a=6.5))
    shown, solution = card.html().split("Worked solution")
    assert "2.55" not in shown + card.text() and "2.5495" in solution
    assert "you gave 6.5" in solution
    assert "2.5495" not in Card(card.result, solution=False).html()


def test_a_card_rounds_half_a_hundredth_up_as_the_gradebook_does():
    part = Selection("both", "", tuple(map(Option, "abc")), (("a",), ("b",)), points=1.25)
    result = Question(id="q", topic="", title="", story="", parts=(part,)).check(both="a")
    assert (result.score, Card(result).points) == (0.625, "0.63 of 1.25 points")
