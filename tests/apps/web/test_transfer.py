import base64
import json
import re
from pathlib import Path

import pytest

from grader.apps.notebook.session import Session
from grader.apps.progress.records import DraftEdit, SelfScore
from grader.apps.progress.store import Store
from grader.apps.quiz.app import screen_of
from grader.apps.quiz.drafts import Drafts
from grader.apps.quiz.quiz import Quiz
from grader.apps.web.app import WebApp
from grader.apps.web.work_file import FORMAT, cells_in
from grader.course.workbook import NOTEBOOKS, SOLUTIONS
from tests.apps.form.newest_cases import CASES
from tests.apps.quiz.driving import another_tab
from tests.apps.quiz.made_up import NOON, Clock, slipped

ERRORS = "05-mae-against-rmse"
VERSION_1 = Path(__file__).with_name("version-1-work.json")


def device(folder, clock=None):
    return WebApp(Session(store=Store(folder / "progress.sqlite"), clock=clock or Clock()))


@pytest.fixture
def host(tmp_path):
    return device(tmp_path)


def quiz_on(host):
    return Quiz(host.session.store, clock=host.session.clock)


def cells(**bodies):
    return {name: {"source": f"%%answer {name}\n{body}"} for name, body in bodies.items()}


def load(host, content, picks=()):
    """Both of the page's messages, into a browser with no answers to the chapters."""
    file = base64.b64encode(content.encode() if isinstance(content, str) else content).decode()
    read = host.read("f", file)
    return read if "refusal" in read else read | host.add(file, picks, read["cells"])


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
    load(host, VERSION_1.read_bytes())
    assert [cell["cell_type"] for cell in cells_in(VERSION_1.read_bytes())] == ["code"] * 2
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


def test_text_that_was_not_read_is_told_of_and_hides_no_answer(host):
    body = "MAE A: 0.8\nhm\n%%answer nothing\nx = 1\n%%answer practice3\nmae_b = 2"
    reply = load(host, json.dumps({"cells": list(cells(example3=body).values())}))
    assert reply["points"] == {ERRORS: 2}
    assert '"hm" was not read' in reply["doubts"][0]
    assert '"%%answer nothing" was not read' in reply["doubts"][1]


@pytest.mark.parametrize("case", CASES, ids=lambda case: case.name)
def test_an_open_exam_takes_the_newest_answer_from_a_file_or_asks(tmp_path, case):
    for way, sides in enumerate([(case.mine, case.theirs), (case.theirs, case.mine)]):
        here, there = device(tmp_path / f"here{way}"), device(tmp_path / f"there{way}")
        quiz = quiz_on(here)
        quiz.act("mock", "case")
        for host, edits in zip((here, there), sides, strict=True):
            rows = [(e["text"], e["at"], e.get("run", f"0 {e['text']}")) for e in edits]
            drafts = [DraftEdit(quiz.sheet, "critique", *row) for row in rows]
            host.session.store.add([quiz.mock.record, *drafts])
        file = there.save({})["file"]
        asked = load(here, file)["conflicts"]
        history = Drafts(quiz.store, quiz.clock).history(quiz.sheet)["critique"]
        assert another_tab(quiz).mock.typed[0]["critique"] == case.text
        assert {edit.text for edit in history} >= set(case.replaced)
        task = "Written exam on large injury claims, task 1"
        assert [each["label"][0][: len(task)] for each in asked] == [task] * case.ask
        if asked:
            load(here, file, [{"sheet": quiz.sheet, "part": "critique", "text": case.replaced[0]}])
            assert another_tab(quiz).mock.typed[0]["critique"] == case.replaced[0]


def test_an_old_file_does_not_reopen_a_finished_exam_and_a_newer_one_completes_it(tmp_path):
    laptop, phone = (device(tmp_path / name) for name in ("laptop", "phone"))
    quiz = quiz_on(laptop)
    quiz.act("mock", "case")
    quiz.act("go", "3")
    quiz.act("draft", form={"sensitivity_glm": ["0"]})
    old = laptop.save({})["file"]
    quiz.clock.move(minutes=5)
    right = quiz.mock.items[3].question.key["sensitivity_glm"]
    quiz.act("hand-in", form={"sensitivity_glm": [right]})
    assert load(laptop, old)["changed"] == 0
    assert [each.score for each in quiz.past_exams] == [1]

    load(phone, old)
    phone.session.clock.move(days=1)
    assert another_tab(quiz_on(phone)).mock.record.score == 0  # its time ran out there
    assert load(phone, laptop.save({})["file"])["changed"] == 1
    assert [(e.score, e.seconds_used) for e in quiz_on(phone).past_exams] == [(1, 300)]


@pytest.mark.parametrize(("days", "is_open"), [(None, True), (-2, True), (0, False)])
def test_an_unchecked_answer_counts_from_when_it_was_typed(host, days, is_open):
    host.session.store.add([slipped(day=-1)])
    edit = {} if days is None else {"at": (NOON.timestamp() + days * 86400) * 1000}
    number = {"source": "%%answer example3\nrmse_a = 1.79", "newest": {"rmse_a": edit}}
    prose = {"source": "%%answer practice2.why\nMine.", "newest": {"why": {"score": "yn"}}}
    host.record([number | {"help": ""}, prose | {"help": ""}])
    progress = quiz_on(host).progress
    assert (progress.topics["errors"].answered, progress.slips[0].open) == (2, is_open)
    assert [each.lines for each in host.session.store.records(SelfScore)] == ["yn"]


def test_typing_from_a_closed_tab_is_there_when_the_quiz_opens(host):
    quiz = quiz_on(host)
    quiz.act("mock", "case")
    at = round(NOON.timestamp() * 1000)
    host.recover([{"sheet": quiz.sheet, "form": {"critique": ["Last words"]}, "at": at}])
    assert "Last words" in screen_of(another_tab(quiz))


def work(**changes):
    whole = {"format": FORMAT, "version": 1, "progress": ""}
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
        (work(progress="%%%"), "or damaged"),
        (work(progress="QUJD" * 100), "progress that cannot be read: it is damaged. Nothing"),
        (work(cells={"a": 1, "b": {"source": 2}} | cells(q1="a = 1")), "holds no answers"),
        ((NOTEBOOKS / f"{ERRORS}.ipynb").read_bytes(), "holds no answers"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_bad_file_is_refused_with_its_reason(host, content, reason):
    assert reason in load(host, content)["refusal"]
    assert not host.session.store.path.exists()
