"""Chapters 18 and 19: the fits against R, the chapters' claims, and the labs' lessons."""

import re

import numpy as np
import pytest
from sklearn.metrics import auc

from grader import course
from grader.apps.page.graphs import GRAPH
from grader.course import drawing, labs
from grader.course.topics.diagnostics import examples
from grader.course.topics.diagnostics.glm import Glm, QuantilePairs, lowess
from grader.course.topics.diagnostics.plots import ResidualPlot

X = np.array([0.05, 0.12, 0.2, 0.31, 0.38, 0.47, 0.55, 0.63, 0.7, 0.82, 0.9, 0.97])
AMOUNTS = [1.2, 0.8, 2.1, 1.7, 3.9, 2.6, 5.5, 4.1, 9.3, 6.8, 15.2, 11.9]
COUNTS = [0, 1, 0, 0, 2, 1, 0, 3, 1, 4, 2, 6]
EVENTS = [0, 0, 1, 0, 0, 1, 0, 1, 1, 0, 1, 1]


@pytest.mark.parametrize(
    ("y", "family", "link", "printed"),
    [  # residuals(m, "pearson") and rstandard(m) for cases 1, 6 and 11, from R 4.5.3
        (AMOUNTS, "normal", "identity", [1.8398, -2.3178, 4.5923, 0.9722, -1.0808, 2.3381]),
        (AMOUNTS, "normal", "log", [-0.0648, -1.1648, 3.6989, -0.035, -0.6548, 2.2847]),
        (AMOUNTS, "gamma", "log", [0.1088, -0.2687, 0.2651, 0.3949, -0.9867, 0.8863]),
        (AMOUNTS, "gamma", "identity", [0.3945, -0.4417, 0.779, 1.6585, -1.3332, 1.6254]),
        (COUNTS, "Poisson", "log", [-0.515, 0.0049, -0.9443, -0.7802, 0.0052, -1.2271]),
        (EVENTS, "binomial", "logit", [-0.4276, 1.0731, 0.4834, -0.6582, 1.3109, 0.7298]),
    ],
)
def test_the_residuals_are_those_of_r(y, family, link, printed):
    fit = Glm(X, np.array(y, dtype=float), family, link)
    assert [*fit.pearson[::5], *fit.standardized[::5]] == pytest.approx(printed, abs=2e-4)


def test_the_red_line_and_the_qq_line_are_those_of_r():
    case = np.arange(1, 50)
    y = np.where(case == 25, 4, np.sin(case / 10) + (case * 37 % 11 - 5) / 10)
    for rounds, printed in ((0, [0.3308, 0.7025, -1.2821]), (3, [0.3929, 0.5045, -1.2258])):
        assert lowess(case / 49, y, rounds)[1][::12] == pytest.approx(printed, abs=0.002)
    whole, half = QuantilePairs.of(y), QuantilePairs.of(y, half=True)
    found = whole.slope, whole.theoretical[-1], half.theoretical[-1]
    assert found == pytest.approx((1.006106, 2.318758, 2.568836), abs=1e-5)


def test_the_worked_example_shows_what_its_text_says():
    linear, gamma = ResidualPlot(examples.LINEAR, is_lm=True), ResidualPlot(examples.GAMMA)
    line = linear.smooth[1]
    assert line[0] > 0 > line[12] and line[-1] > 0 and examples.LINEAR.mean.min() < 0
    assert linear.widening > 3 and QuantilePairs.of(examples.LINEAR.standardized).above_line[-1] > 1
    assert (gamma.trend, gamma.spread) == ("level", "even")


def test_the_fraud_story_states_the_areas_under_its_curves():
    question = course.question("fraud-roc-curves")
    words = GRAPH.search(question.prompt)["alt"]
    curves = re.findall(r"Model \w, .*? passes through (.*?\))\.", words)
    points = (np.array(re.findall(r"\((.*?), (.*?)\)", each), dtype=float).T for each in curves)
    assert [f"{auc(*each):.2f}" for each in points] == re.findall(r"0\.\d\d", question.story)


def test_the_key_follows_the_plotted_values():
    givens = drawing.draw_givens("two-roc-curves", 1)
    key = drawing.build("two-roc-curves", givens).key
    swapped = drawing.build("two-roc-curves", givens | {"a": givens["b"], "b": givens["a"]}).key
    assert swapped["sensitivity_a"] == key["sensitivity_b"] and swapped["better"] != key["better"]
    with pytest.raises(ValueError, match="apart at the limit"):
        drawing.build("two-roc-curves", givens | {"a": givens["b"]})


def test_a_residual_plot_that_is_not_plain_is_refused():
    with pytest.raises(ValueError, match="try another sample number"):
        drawing.build("reading-a-residual-plot", {"sample": 2, "curved": False, "grows": False})


def said(name, preset, **settings):
    return labs.load(name).preset(preset).look(**settings).sentence


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("draw", [0, 1, 2, 12])  # the last needs the gamma fit to start with care
def test_the_link_removes_the_curve_and_the_distribution_the_funnel(draw):
    def seen(distribution, link):
        words = said("diagnostics", "costs", distribution=distribution, link=link, draw=draw)
        return "bends" in words, float(re.search(r"([\d.]+) times", words)[1]) > 1.5

    assert seen("Normal", "Identity") == (True, True)
    assert seen("Normal", "Log") == (False, True)
    assert seen("Gamma", "Identity")[0]
    assert seen("Gamma", "Log") == (False, False)
    assert "bends" in said("diagnostics", "lapses", draw=draw)


def test_the_comparison_lab_shows_its_three_lessons():
    assert "so A is better" in said("charts", "roc")
    assert "so B is better" in said("charts", "roc", limit=0.5)
    assert "so B tracks" in said("charts", "lift")
    assert "so A tracks" in said("charts", "lift", weight=3)
    assert "is flat" in said("charts", "dependence", city=0.5)
    assert "falls by $240" in said("charts", "dependence")  # 0.8 × −400 + 0.2 × 400
