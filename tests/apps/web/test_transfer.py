import base64
import json
import re
from dataclasses import replace
from datetime import UTC, datetime
from pathlib import Path

import pytest

from grader.apps.notebook.session import Session
from grader.apps.progress.records import ExamAnswer, ExamRecord
from grader.apps.progress.store import Store
from grader.apps.web import transfer
from grader.apps.web.app import WebApp
from grader.course.workbook import NOTEBOOKS, SOLUTIONS

ERRORS = "05-mae-against-rmse"
VERSION_1 = Path(__file__).with_name("version-1-work.json")


@pytest.fixture
def host(tmp_path):
    return WebApp(Session(store=Store(tmp_path / "progress.sqlite")))


def cells(**bodies):
    return {name: {"source": f"%%answer {name}\n{body}"} for name, body in bodies.items()}


def load(host, content, mine=None, prefer=""):
    content = content.encode() if isinstance(content, str) else content
    return host.load("f", base64.b64encode(content).decode(), mine or {}, prefer)


def test_only_a_check_is_recorded_as_an_attempt(host):
    cell = {"id": "a", "source": "%%answer example3\nmae_a = 0.8"}
    message = {"cells": [cell], "draw": ["a"], "views": {}}
    assert (host.forms(ERRORS, message)["points"], host.session.store.attempts()) == (1, [])
    host.forms(ERRORS, message | {"check": "a"})
    assert [each.typed for each in host.session.store.attempts()] == ["0.8"]


def test_a_version_1_file_opens_whole(host):
    reply = load(host, VERSION_1.read_bytes())
    assert reply["points"] == {ERRORS: 1}
    assert reply["cells"]["example3"] == {
        "source": "%%answer example3\nmae_a = 4/5\nrmse_a = 3.2",
        "metadata": {"like_for_like_help": {"hints": 1, "solution": False}},
    }
    assert reply["cells"]["fleet-budget.why"]["source"].endswith("\nModel A.\n\nIt’s $170 lower.")
    assert [(a.typed, a.score) for a in host.session.store.attempts()] == [("4/5", 1), ("3.2", 0)]
    assert (
        load(host, VERSION_1.read_bytes(), reply["cells"])["said"][0] == "No answers were changed."
    )
    assert len(host.session.store.attempts()) == 2


@pytest.mark.slow
@pytest.mark.parametrize("path", sorted(SOLUTIONS.glob("0[1-9]*")), ids=lambda path: path.name[:2])
def test_model_answers_come_in_and_go_out_unchanged(host, path):
    reply = load(host, path.read_bytes())
    blank = (NOTEBOOKS / path.name).read_text("utf-8")

    def blocks(text):
        sources = ("".join(cell["source"]) for cell in json.loads(text)["cells"])
        return [re.sub("\n# .*", "", each) for each in sources if each.startswith("%%answer")]

    assert blocks(host.notebook(blank, reply["cells"])["file"]) == blocks(path.read_bytes())


def test_a_difference_is_asked_about_and_a_blank_never_erases(host):
    mine = cells(example3="mae_a = 9\nmae_b = 1")
    file = json.dumps(
        {"cells": list(cells(example3="MAE A: 0.8\nmae_b =\nrmse_b = 1\nhm").values())}
    )
    assert load(host, file, mine) == {"conflicts": 1}
    for prefer, mae_a, points in (("file", "0.8", 3), ("browser", "9", 2)):
        reply = load(host, file, mine, prefer)
        assert reply["cells"]["example3"]["source"].endswith(
            f"mae_a = {mae_a}\nmae_b = 1\nrmse_b = 1"
        )
        assert reply["points"] == {ERRORS: points}
        assert '"hm" was not read' in reply["said"][-1]


def test_a_block_that_names_no_question_is_told_of_and_hides_no_other(host):
    body = "mae_a = 0.8\n%%answer nothing\nx = 1\n%%answer practice3\nmae_b = 2"
    reply = load(host, json.dumps({"cells": list(cells(example3=body).values())}), {})
    assert reply["points"] == {ERRORS: 2}
    assert '"%%answer nothing" was not read' in reply["said"][-1]


def test_an_old_file_does_not_reopen_a_finished_exam(host):
    begun = ExamRecord(datetime(2026, 1, 1, tzinfo=UTC), "one", "short", 20, "[]")
    host.session.store.add([begun, ExamAnswer("one", 0, "mae", "1")])
    old = host.save({})["file"]
    host.session.store.add([replace(begun, state="submitted"), ExamAnswer("one", 0, "mae", "2")])
    load(host, old)
    assert [each.state for each in host.session.store.records(ExamRecord)] == ["submitted"]
    assert [each.typed for each in host.session.store.records(ExamAnswer)] == ["2"]


def work(**changes):
    whole = {"format": transfer.FORMAT, "version": 1, "progress": ""}
    return json.dumps(whole | {"cells": cells(example3="mae_a = 1")} | changes)


@pytest.mark.parametrize(
    ("content", "reason"),
    [
        (b"", "is neither a notebook"),
        (b"%PDF-1.7", "is neither a notebook"),
        (b'{"name": "other"}', "is neither a notebook"),
        (work()[:60], "is cut off or damaged"),
        (work(cells=3), "is cut off or damaged"),
        (work(version=2), "newer edition"),
        (work(progress="%%%"), "is damaged"),
        (work(progress="QUJD" * 100), "progress that cannot be read: it is damaged. Nothing"),
        (work(cells={"a": 1, "b": {"source": 2}} | cells(q1="a = 1")), "holds no answers"),
        ((NOTEBOOKS / f"{ERRORS}.ipynb").read_bytes(), "holds no answers"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_bad_file_is_refused_with_its_reason(host, content, reason):
    assert reason in load(host, content)["refusal"]
    assert not host.session.store.path.exists()
