"""The graph library: R's axes, what is drawn, and what is said of it."""

import re
from base64 import b64decode
from xml.etree import ElementTree

import pytest

from grader.apps.page.graphs import GRAPH, graphs_in_words
from grader.apps.page.pages import markdown
from grader.course.graphs import Axis, Curve, Graph, Rule, Scatter, reading
from grader.marking import Number, Question, Slip

UNIT = Axis("x", 0, 1)


@pytest.mark.parametrize(
    ("ends", "ticks"),
    [  # from axTicks(1) in R 4.5.3
        ((0, 1), "0.0 0.2 0.4 0.6 0.8 1.0"),
        ((1, 0), "1.0 0.8 0.6 0.4 0.2 0.0"),
        ((-2.7, 2.7), "-2 -1 0 1 2"),
        ((130, 2870), "500 1000 1500 2000 2500"),
        ((0.62, 1.07), "0.7 0.8 0.9 1.0"),
        ((-7.3, -0.4), "-7 -6 -5 -4 -3 -2 -1"),
        ((0, 37), "0 10 20 30"),
        ((1, 10), "2 4 6 8 10"),
        ((0, 0.13), "0.00 0.02 0.04 0.06 0.08 0.10 0.12"),
        ((-410, 950), "-400 -200 0 200 400 600 800 1000"),
    ],
)
def test_the_ticks_are_those_of_r(ends, ticks):
    assert " ".join(Axis("", *ends).ticks.values()) == ticks


def test_a_point_is_drawn_level_with_its_tick_labels():
    graph = Graph(Axis("x", 1, 0), Axis("y", 0, 50), [Scatter([0.8], [30])])
    svg = ElementTree.fromstring(b64decode(GRAPH.fullmatch(graph.markdown)["svg"].split(",")[1]))
    labels = {each.text: each.attrib for each in svg.findall("{*}text")}
    [point] = [each for each in svg.findall(".//{*}path") if each.get("marker-mid")]
    x, y = point.get("d")[1:].split()[:2]
    assert labels["0.8"]["x"] == x and f" {y})" in labels["30"]["transform"]
    assert int(labels["1.0"]["x"]) < int(x) < int(labels["0.6"]["x"])


def test_a_long_number_at_the_top_of_the_vertical_axis_is_not_cut_off():
    svg = Graph(UNIT, Axis("RMSE", 2000, 9705), [Rule(h=5000)]).svg()
    (middle,) = re.findall(r'(\d+)\)rotate\(-90\)">10000<', svg)
    assert int(middle) >= 5 * 0.556 * 27 / 2  # five digits of Helvetica at a size of 27


def test_the_words_are_no_more_exact_than_the_picture():
    line = Curve([0, 0.5, 1], [0.1234, 0.5678, 1], "Model A")
    words = Graph(UNIT, UNIT, [line, Rule(h=0.4321)]).in_words
    assert "Model A, a solid line, passes through (0, 0.12), (0.5, 0.57), (1, 1)." in words
    assert "A dotted horizontal line is at 0.43." in words


def test_a_label_stays_text():
    graph = Graph(Axis("a<b & [c]($5) *d*", 0, 1), UNIT, [Rule(h=0)], title='"><script>')
    html = markdown(f"Before {graph.markdown} after")
    assert re.fullmatch(r'<p>Before <img class="lfl-graph" [^<>]*> after</p>\n', html)
    texts = [each.text for each in ElementTree.fromstring(graph.svg()).findall("{*}text")]
    assert {"a<b & [c]($5) *d*", '"><script>'} <= set(texts)
    assert graphs_in_words(graph.markdown) == f"[{graph.in_words}]"


def test_lines_that_differ_only_in_color_are_refused():
    with pytest.raises(ValueError, match="black and white"):
        Graph(UNIT, UNIT, [Curve([0, 1], [0, 1], "A"), Curve([0, 1], [1, 0], "B", color="red")])


@pytest.mark.parametrize(
    ("typed", "score"), [("0.68", 1), ("0.715", 1), ("72%", 1), ("0.67", 0), ("0.73", 0)]
)
def test_a_reading_may_be_as_far_off_as_its_prompt_says(typed, score):
    part = reading(Number("gain", "Gain", 0.7, "rate"), within=0.02)
    question = Question(id="q", topic="", title="", story="", parts=(part,))
    assert "to within 0.02" in question.prompt
    assert question.check(gain=typed).score == score


def test_a_mistake_is_named_though_it_was_read_a_little_off():
    part = Number("gain", "Gain", 0.7, "rate", slips=(Slip("other-curve", 0.5, "Look again."),))
    question = Question(id="q", topic="", title="", story="", parts=(reading(part, within=0.02),))
    assert question.check(gain=0.52).parts["gain"].mistake == "other-curve"


def test_a_long_label_at_the_right_edge_is_not_cut_off():
    svg = ElementTree.fromstring(Graph(Axis("x", 6000, 17600), UNIT, [Rule(h=0)]).svg())
    [label] = [each for each in svg.findall("{*}text") if each.text == "18000"]
    half = 2.5 * 0.556 * int(svg.get("font-size"))  # Helvetica's digits are 0.556 em wide
    assert int(label.get("x")) + half <= int(svg.get("viewBox").split()[2])
