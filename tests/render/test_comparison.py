import re

import pytest

import grader
from grader.render import comparison_progress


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
    assert "95% interval" in str(compare("accuracy"))
    assert "95% interval" not in str(compare("accuracy", b=(60, 50, 40, 10)))


def test_only_slow_work_shows_progress(monkeypatch, capsys):
    monkeypatch.setattr(comparison_progress, "QUIET_SECONDS", 3600)
    compare("lift")
    assert capsys.readouterr().err == ""
    monkeypatch.setattr(comparison_progress, "QUIET_SECONDS", 0)
    compare("auc")
    assert capsys.readouterr() == ("", "Checking the values\nComparing 4 cases\n")
