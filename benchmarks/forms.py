"""A chapter in JupyterLab and Chromium: from Enter to the outcome, and from opening to a live lab.

The first is timed beside a bare ipywidgets button in the same notebook, inside the page, from the
key's event to the end of the first frame that paints the change. Every answer is new, and is
written to the progress store. The second is timed beside an empty notebook's first output, each
on a new kernel. Last, it gives the longest wait from a keystroke until the answer is on disk.

Run from the repository's root: python -m benchmarks.forms [--rounds N] [--openings N]
"""

import argparse
import sys
import tempfile
import time
from pathlib import Path
from statistics import median
from uuid import uuid4

import nbformat
from playwright.sync_api import expect

from benchmarks.quiz import WARM_UP, enter
from grader.apps.progress.store import Store
from grader.course.workbook import copy_workbook
from tests.apps.lab.notebooks import write
from tests.browser import Lab, chromium_page, grader_lab

CHAPTER = "05-mae-against-rmse.ipynb"
TARGET = 2
SETTLE_MS = 1000  # for the last answer to be stored, so that it does not slow the button
BUTTON = """\
from ipywidgets import Button, Label, VBox
button, label = Button(description="Add"), Label("0")
button.on_click(lambda _: setattr(label, "value", str(int(label.value) + 1)))
VBox([button, label])"""
OPEN = """async ([path, awaited, run]) => {
    const start = performance.now();
    const panel = await jupyterapp.commands.execute("docmanager:open", {path});
    await panel.context.ready;
    if (run) panel.sessionContext.ready.then(() => jupyterapp.commands.execute(run));
    while (!panel.node.querySelector(awaited)) await new Promise(requestAnimationFrame);
    return performance.now() - start;
}"""


def add_button(path: Path) -> None:
    notebook = nbformat.read(path, as_version=4)
    index = [cell.id for cell in notebook.cells].index("practice3")
    notebook.cells.insert(index + 1, nbformat.v4.new_code_cell(BUTTON, id=str(uuid4())))
    nbformat.write(notebook, path)


def checks(lab: Lab, rounds: int) -> list[float]:
    """The button's median and the form's. They take turns, so that a busy spell slows both."""
    lab.run(lab.cell("VBox("))
    box, form = lab.cell("VBox(").locator(".widget-vbox"), lab.form("practice3")
    lab.answer("practice3", {"mae_a": "5/4", "mae_b": "2", "rmse_b": "2", "lower_mae": "A"})
    field, outcome = form.locator("[name=rmse_a]"), form.locator("[data-outcome=rmse_a]")
    times = []
    for turn in range(WARM_UP + rounds):
        lab.page.wait_for_timeout(SETTLE_MS)
        bare = enter(box.get_by_role("button"), box)
        field.fill(f"{turn} - {turn} + {6.25 if turn % 2 else 2.5}")
        times.append((bare, enter(field, outcome)))
        expect(outcome).to_contain_text("no square root" if turn % 2 else "Correct")
    return [median(column) for column in zip(*times[WARM_UP:], strict=True)]


def slowest_save(lab: Lab, path: Path, rounds: int) -> float:
    field, waits = lab.form("practice3").locator("[name=mae_b]"), []
    for turn in range(rounds):
        start = time.monotonic()
        field.fill(f"{turn}.125")
        while f"mae_b = {turn}.125" not in path.read_text(encoding="utf-8"):
            lab.page.wait_for_timeout(20)
        waits.append(time.monotonic() - start)
    return max(waits)


def opening(lab: Lab, path: str, awaited: str, run: str = "") -> float:
    lab.close_all()
    time.sleep(1)  # for the last kernel to end
    return float(lab.page.evaluate(OPEN, [path, awaited, run]))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=30)
    parser.add_argument("--openings", type=int, default=5)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as name, chromium_page() as page:
        folder = copy_workbook(Path(name)).parent
        add_button(folder / CHAPTER)
        write(folder / "empty.ipynb", "1")
        store = folder / "progress.sqlite"
        with grader_lab(page, folder / CHAPTER, env={"GRADER_PROGRESS": str(store)}) as lab:
            bare, ours = checks(lab, options.rounds)
            saved = slowest_save(lab, folder / CHAPTER, options.openings)
            turns = [
                (
                    opening(lab, "empty.ipynb", ".jp-OutputArea-output", "notebook:run-all-cells"),
                    opening(lab, CHAPTER, '.lfl-lab[aria-busy="false"]'),
                )
                for _ in range(options.openings)
            ]
        assert len(Store(store).attempts()) >= options.rounds
    empty, live = (median(column) for column in zip(*turns, strict=True))
    print(f"Medians of {options.rounds} rounds and {options.openings} openings.\n")
    print("| From | To | Ours (ms) | Peer | Peer (ms) | Ratio | Target |")
    print("|---|---|--:|---|--:|--:|--:|")
    print(f"| Enter | the outcome | {ours:.1f} | a button | {bare:.1f} | {ours / bare:.2f} | 2 |")
    print(f"| opening | a live lab | {live:.0f} | an output | {empty:.0f} | {live / empty:.2f} | |")
    print(f"\nAn answer was on disk at most {saved:.1f} s after the last keystroke.")
    return int(ours > TARGET * bare)


if __name__ == "__main__":
    sys.exit(main())
