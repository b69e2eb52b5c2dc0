import re

import pytest

import grader
from grader.apps.comparison import progress as comparison_progress


def compare(metric, name="first", b=(0.6, 0.5, 0.4, 0.1)):
    table = {"y": [1, 0, 1, 0], name: [0.9, 0.2, 0.6, 0.7], "second": b}
    return grader.compare(table, actual="y", models=[name, "second"], metric=metric, depth=0.5)


@pytest.mark.parametrize("metric", ["auc", "accuracy", "lift"])
def test_the_page_has_two_plots_for_each_theme_and_fetches_nothing(metric):
    sources = re.findall(r'(?:src|srcset|href)="([^"]{0,22})', compare(metric).to_html())
    assert sources == ["data:image/png;base64,"] * 4


def test_a_columns_name_stays_text():
    result = compare("auc", name="<b>$\\frac$ {{ x }}\x1b[2J")
    assert "<b>" not in result._repr_html_() and "&lt;b&gt;" in result._repr_html_()
    assert "\x1b" not in str(result)


def test_no_interval_is_shown_for_models_that_cannot_be_ranked():
    assert "95% confidence interval" in str(compare("accuracy"))
    assert "95% confidence interval" not in str(compare("accuracy", b=(60, 50, 40, 10)))


def test_the_conclusion_comes_first_and_the_models_keep_their_names():
    result = compare("auc", b=(0.6, 0.3, 0.4, 0.1))
    page = re.sub(r"<style>.*</style>|<[^>]*>", " ", result.to_html(), flags=re.DOTALL)
    for shown in (str(result), page):
        assert shown.index("Conclusion") < shown.index("Checks") < shown.index("Results")
        assert "first minus second" in shown and not re.search(r"\b[AB]\b", shown)
    assert re.search(r"Right of 0: +first is better", page)
    assert re.search(r"Left of 0:</strong> first is better", compare("rmse")._repr_html_())


def test_long_names_fit_the_terminal():
    assert max(map(len, str(compare("auc", name="x" * 150)).splitlines())) <= 88


@pytest.mark.browser
def test_long_names_fit_a_phone(page):
    page.set_viewport_size({"width": 390, "height": 800})
    page.set_content(compare("accuracy", name="x" * 150).to_html())
    assert page.evaluate("document.documentElement.scrollWidth") == 390


def test_only_slow_work_shows_progress(monkeypatch, capsys):
    monkeypatch.setattr(comparison_progress, "QUIET_SECONDS", 3600)
    compare("lift")
    assert capsys.readouterr().err == ""
    monkeypatch.setattr(comparison_progress, "QUIET_SECONDS", 0)
    compare("auc")
    assert capsys.readouterr() == ("", "Checking the values\nComparing 4 cases\n")
