"""From Enter to the card, in JupyterLab and Chromium, beside a bare ipywidgets button.

One page holds the button, which changes a label, a quiz with an empty store, and a quiz with
10,000 made-up attempts. They take turns. Each is timed inside the page, from the key's event to
the end of the first frame that paints the change. Every submission is written to its store.

Run from the repository's root: python -m benchmarks.quiz [--rounds N]
"""

import argparse
import sys
import tempfile
from datetime import timedelta
from pathlib import Path
from statistics import median

import nbformat
from nbformat.v4 import new_code_cell, new_notebook
from playwright.sync_api import Locator

from grader.apps.form.cells import KERNELSPEC
from grader.apps.progress.attempts import PartAttempt, local_time
from grader.apps.progress.progress import TOPICS
from grader.apps.progress.store import Store
from tests.apps.quiz.driving import QuizPage
from tests.browser import chromium_page, grader_lab

STORED = 10_000
WARM_UP = 2
REST_MS = 150

PAGE = """\
from pathlib import Path
from random import Random
from ipywidgets import Button, Label, VBox
from grader.hosts.jupyter.bridge import Bridge
from grader.apps.quiz.app import QuizApp
from grader.apps.quiz.quiz import Quiz
from grader.apps.progress.store import Store

button, label = Button(description="Add"), Label("0")
button.on_click(lambda _: setattr(label, "value", str(int(label.value) + 1)))
display(VBox([button, label]))
for name in ("empty", "full"):
    quiz = Quiz(Store(Path({folder!r}, name)), "errors", random=Random(1))
    display(Bridge(QuizApp(quiz), name))
"""
STOPWATCH = """(box) => {
    let pressed;
    addEventListener("keydown", (key) => (pressed = key.timeStamp), {capture: true, once: true});
    window.stopwatch = new Promise((stop) => {
        const watcher = new MutationObserver(() => {
            watcher.disconnect();
            requestAnimationFrame(() => setTimeout(() => stop(performance.now() - pressed)));
        });
        watcher.observe(box, {childList: true, subtree: true});
    });
}"""


def history() -> list[PartAttempt]:
    """A hundred a day. No type is named, so that both quizzes ask the same questions."""
    now, topics = local_time(), list(TOPICS)
    days = (now - timedelta((STORED - n) / 100) for n in range(STORED))
    return [
        PartAttempt(at, "review", topics[n % len(topics)], "made-up", str(n), "mae", "1", n % 2, 1)
        for n, at in enumerate(days)
    ]


def enter(control: Locator, box: Locator) -> float:
    control.scroll_into_view_if_needed()
    control.focus()
    box.page.wait_for_timeout(REST_MS)
    box.evaluate(STOPWATCH)
    box.page.keyboard.press("Enter")
    return float(box.page.evaluate("stopwatch"))


def one_question(quiz: QuizPage) -> tuple[float, float]:
    """The milliseconds to the card, and then to the next question."""
    quiz.fill(quiz.question.key)
    card = enter(quiz.root.locator("form input").last, quiz.root)
    quiz.root.locator(".lfl-overall-correct").wait_for()
    return card, enter(quiz.root.locator("[data-action=next]"), quiz.root)


def measure(notebook: Path, rounds: int) -> list[float]:
    with chromium_page() as page, grader_lab(page, notebook) as lab:
        lab.run_all()
        empty, full = QuizPage(page, 0), QuizPage(page, 1)
        button, label = (
            page.get_by_role("button", name="Add", exact=True),
            page.locator(".widget-vbox"),
        )
        times = [
            (enter(button, label), *one_question(empty), *one_question(full))
            for _ in range(WARM_UP + rounds)
        ]
    return [median(column) for column in zip(*times[WARM_UP:], strict=True)]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=30)
    rounds = parser.parse_args().rounds
    with tempfile.TemporaryDirectory() as folder:
        Store(Path(folder, "full")).add(history())
        notebook, cell = Path(folder, "quiz.ipynb"), new_code_cell(PAGE.format(folder=folder))
        nbformat.write(new_notebook(cells=[cell], metadata={"kernelspec": KERNELSPEC}), notebook)
        bare, empty, next_empty, full, next_full = measure(notebook, rounds)
        assert len(Store(Path(folder, "full")).attempts()) >= STORED + rounds
    print(f"Medians of {rounds} rounds.\n")
    print("| From Enter to | ms | Ratio | Target |\n|---|--:|---|--:|")
    print(f"| a bare button's label | {bare:.1f} | | |")
    print(f"| the card, empty store | {empty:.1f} | {empty / bare:.2f} of the button | 3 |")
    print(f"| the card, {STORED:,} attempts | {full:.1f} | {full / empty:.2f} of empty | 1.5 |")
    print(f"| the next question, empty store | {next_empty:.1f} | | |")
    print(f"| the next question, {STORED:,} attempts | {next_full:.1f} | | |")
    return int(empty > 3 * bare or full > 1.5 * empty)


if __name__ == "__main__":
    sys.exit(main())
