import json
import sys

import pytest

from grader.cli import main
from tests.conftest import PUBLISHED
from tests.published import figure


@pytest.fixture
def run(monkeypatch, capsys, tmp_path):
    monkeypatch.chdir(tmp_path)
    table = "Observed;A;B\n10;12;11\n20;18;22\n30;33;28\n40;37;41\n"
    (tmp_path / "example2.csv").write_text(table, encoding="utf-8")

    def run(options, file="example2.csv"):
        monkeypatch.setattr(sys, "argv", ["grader", "compare", str(file), *options.split()])
        with pytest.raises(SystemExit) as stop:
            main()
        return stop.value.code or 0, *capsys.readouterr()

    return run


def test_example2_as_text_and_as_a_page(run, tmp_path):
    status, out, _ = run("--actual observed --models a b --metric rmse --html page.html")
    assert status == 0
    for shown in (out, (tmp_path / "page.html").read_text(encoding="utf-8")):
        assert "B is ahead of A" in shown and "2.5495" in shown and "1.5811" in shown
        assert "the delta method" in shown and "leakage" in shown


def test_depth_may_be_a_percentage(run):
    _, out, _ = run("--actual observed --models a b --metric lift --depth 25% --json")
    assert json.loads(out)["a"] == pytest.approx(40 / 25)


@pytest.mark.published
def test_proc_result_as_json(run):
    options = "--actual outcome --models wfns s100b --metric auc --positive Poor --json"
    result = json.loads(run(options, PUBLISHED / "asah.csv")[1])
    assert (result["n"], result["better"]) == (113, "wfns")
    assert result["a"] == figure("asah.csv", "auc_wfns")
    assert result["difference"] == result["a"] - result["b"]
    assert result["interval"][0] == figure("asah.csv", "paired_ci_lo_wfns_minus_s100b")
    assert result["p_value"] == figure("asah.csv", "paired_p_wfns_minus_s100b")


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--actual obs --metric mae", "no column 'obs'"),
        ("--actual observed --metric auc", "third outcome"),
        ("--actual observed --metric lift --depth top", "depth must be"),
        ("--actual observed --metric mae --html example2.csv", "must end in .html"),
        ("--actual observed --metric mae --html nodir/x.html", "there is no folder nodir"),
    ],
)
def test_unusable_input_is_one_line_and_status_2(run, options, cause):
    status, out, error = run(f"--models a b {options}")
    assert (status, out, error.count("\n")) == (2, "", 1)
    assert cause in error


def test_the_page_never_replaces_the_table(run, tmp_path):
    table = (tmp_path / "example2.csv").rename(tmp_path / "t.html")
    status, _, error = run("--actual observed --models a b --metric mae --html t.html", table)
    assert status == 2 and "the table being compared" in error
    assert table.read_text(encoding="utf-8").startswith("Observed;")
