"""The quiz and the labs need no host: only JSON in and out, and few libraries."""

import json
import subprocess
import sys
from pathlib import Path
from random import Random

import pytest

from grader.apps.lab.app import LabApp
from grader.apps.page.app import script_of, style_of
from grader.apps.progress.progress import TOPICS
from grader.apps.progress.store import Store
from grader.apps.quiz.app import QuizApp
from grader.apps.quiz.mock import EXAM_PLANS
from grader.apps.quiz.quiz import Quiz
from grader.course import labs

ABSENT = ["IPython", "anywidget", "ipywidgets", "traitlets", "nbformat", "sklearn"]
ABSENT += ["scipy", "pandas", "matplotlib", "pydantic"]


def send(app, action, **message):
    return json.loads(json.dumps(app.reply(json.loads(json.dumps({"action": action, **message})))))


def use_every_lab():
    for lab in map(labs.load, labs.NAMES):
        for preset in lab.presets:
            app = LabApp(lab, preset)
            opening = send(app, "show")["html"]
            assert send(app, "draw", preset=preset.name, settings={})["svg"] in opening


def use_the_quiz(folder):
    app = QuizApp(Quiz(Store(Path(folder, "progress.sqlite")), random=Random(1)))
    assert "Progress" in send(app, "show")["html"]
    for topic in TOPICS:
        send(app, "topic", value=topic)
        question = app.quiz.practice.turn.item.question
        form = {name: key.split(", ") for name, key in question.key.items()}
        edits = [{"sheet": app.quiz.sheet, "form": form, "at": 0}]
        send(app, "submit", edits=edits)  # any options come once the prose is in
        assert "lfl-overall-correct" in send(app, "submit", edits=edits)["html"], question.id
        send(app, "solution")
    for plan in EXAM_PLANS:
        send(app, "mock", value=plan)
        assert "html" not in send(app, "draft")
        send(app, "hand-in")
        send(app, "home")
    send(app, "read", value="05-mae-against-rmse.ipynb")
    send(app, "progress")
    assert len(send(app, "export")["file"].splitlines()) > len(TOPICS)


@pytest.mark.slow
def test_the_quiz_and_every_lab_run_without_jupyter_or_the_large_libraries(tmp_path):
    code = f"""
import runpy, sys
sys.modules.update(dict.fromkeys({ABSENT}))  # importing any of them now fails
here = runpy.run_path({__file__!r})
here["use_every_lab"]()
here["use_the_quiz"]({str(tmp_path)!r})
"""
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr


@pytest.mark.browser
def test_the_scripts_run_on_a_bare_page_that_only_carries_messages(page):
    lab = labs.load("threshold")
    apps = {"lab": LabApp(lab, lab.preset()), "quiz": QuizApp(Quiz(Store(None), "errors"))}
    page.expose_function("reply", lambda name, message: apps[name].reply(message))
    for name in apps:
        page.add_style_tag(content=style_of(apps[name].name))
        start = "mount(document.body.appendChild(document.createElement('div')), send)"
        send = f"const send = (message) => reply({name!r}, message)"
        page.add_script_tag(type="module", content=f"{script_of(apps[name].name)}\n{send}; {start}")
    page.locator("[name=threshold]").press("ArrowLeft")
    page.locator(".lfl-lab-sentence", has_text="of 0.49").wait_for()
    page.locator("[data-action=hint]").click()
    page.locator("[data-after~=hint]").wait_for()
    assert apps["quiz"].quiz.practice.turn.hints == 1
