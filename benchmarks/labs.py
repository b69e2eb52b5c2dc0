"""From a key press to the new picture, in JupyterLab and Chromium: each lab beside `interact`.

The peer calls the lab's own view and draws the same shapes with matplotlib, once, straight to a
PNG. (`plt.show()` would draw them twice, to trim the margins.) Both are timed inside the page,
from the key's event to the end of the first frame that paints the new picture.

With --own, ours has 10,000 made-up cases of two models, and the peer is the lab's first preset.
Each press then goes to a new setting, and nothing is fetched ahead, so every picture is drawn anew.

Run from the repository's root: python -m benchmarks.labs [--own] [--turns N] [LAB ...]
"""

import argparse
import sys
import tempfile
from pathlib import Path
from statistics import median

from grader.course import labs
from grader.course.labs.lab import Control, NumberBox, Preset, Selector, Slider
from tests.apps.lab.notebooks import write
from tests.browser import Lab, chromium_page, grader_lab

TARGETS = {"threshold": 3.0, "error": 3.0}
USUAL_TARGET = 1.5
TURN = ("ArrowDown", "ArrowUp") * 2
REST_MS = 150  # between presses, so that neither side is timed while still busy with the last

PEER = """\
from ipywidgets import SelectionSlider, interact
from IPython.display import Image, display
from grader.course.labs import load
from grader.apps.lab.still import to_png

@interact(value=SelectionSlider(options={values!r}, index=1))
def draw(value):
    display(Image(to_png(load({lab!r}).preset({preset!r}).look({setting}=value))))
"""

OWN = """\
import grader
from tests.apps.lab.own_cases import frame_for
grader.lab({lab!r}, data=frame_for({lab!r}, 10_000))
"""
OWN_TARGET = 2.0
# The control has no focus, so the lab does not look ahead.
PRESS = """control => {
    dispatchEvent(new KeyboardEvent("keydown"));
    control.stepUp();
    control.dispatchEvent(new Event("input", {bubbles: true}));
}"""

STOPWATCH = """(cell, selector) => {
    const picture = () => cell.querySelector(selector);
    const look = () => picture()?.dataset.frame ?? picture();
    const old = look();
    let pressed;
    addEventListener("keydown", (key) => (pressed = key.timeStamp), {capture: true, once: true});
    window.stopwatch = new Promise((stop) => {
        const watcher = new MutationObserver(async () => {
            if (!picture() || look() === old) return;
            watcher.disconnect();
            await picture().decode?.();
            requestAnimationFrame(() => setTimeout(() => stop(performance.now() - pressed)));
        });
        watcher.observe(cell, {childList: true, subtree: true, attributeFilter: ["data-frame"]});
    });
}"""


def moved(preset: Preset) -> tuple[Control, list[object]]:
    """The control to move, and its value after and before a press of the down arrow."""
    for control in preset.controls:
        if isinstance(control, Slider):
            at = max(control.stops.index(control.value), 1)  # see `race` for the lowest stop
            return control, list(control.stops[at - 1 : at + 1])
        if isinstance(control, NumberBox):
            return control, [control.value - control.step, control.value]
    choice = next(control for control in preset.controls if isinstance(control, Selector))
    return choice, [choice.options[choice.options.index(choice.value) + 1], choice.value]


def sources(lab: str, preset: Preset) -> tuple[str, str]:
    control, values = moved(preset)
    peer = PEER.format(lab=lab, preset=preset.name, setting=control.name, values=values)
    return f"import grader\ngrader.lab({lab!r}, {preset.name!r})", peer


def time_turn(jupyter: Lab, source: str, control: str, picture: str) -> list[float]:
    """Milliseconds for each press of one turn."""
    cell = jupyter.cell(source)
    cell.locator(picture).wait_for()
    cell.locator(control).first.focus()
    times = []
    for key in TURN:
        jupyter.page.wait_for_timeout(REST_MS)
        cell.evaluate(STOPWATCH, picture)
        jupyter.page.keyboard.press(key)
        times.append(jupyter.page.evaluate("stopwatch"))
    return times


def race(jupyter: Lab, name: str, preset: Preset, turns: int) -> tuple[float, float]:
    """Our median and the peer's. They take turns, so that a busy spell slows both."""
    ours, peer = sources(name, preset)
    for source in (ours, peer):
        jupyter.run(jupyter.cell(source))
    control, (_, before) = moved(preset)
    if before != control.value:  # a slider that opens on its lowest stop cannot go down
        jupyter.cell(ours).locator(f'[name="{control.name}"]').press("ArrowUp")
    live, slow = [], []
    for _ in range(1 + turns):
        live += time_turn(jupyter, ours, f'[name="{control.name}"]', ".lfl-lab")
        slow += time_turn(jupyter, peer, ".noUi-handle", "img")
    return median(live[len(TURN) :]), median(slow[len(TURN) :])  # the first turn warms up


def race_own(jupyter: Lab, cells: list[str], presses: int) -> list[float]:
    """The median for each cell's lab. They take turns, so that a busy spell slows both."""
    times: dict[str, list[float]] = {source: [] for source in cells}
    for source in cells:
        jupyter.run(jupyter.cell(source))
    for _ in range(presses):
        for source in cells:
            cell = jupyter.cell(source)
            control = cell.locator(".lfl-lab-controls input:is([type=range], [type=number])").first
            control.wait_for()
            jupyter.page.wait_for_timeout(REST_MS)
            cell.evaluate(STOPWATCH, ".lfl-lab")
            control.evaluate(PRESS)
            times[source].append(jupyter.page.evaluate("stopwatch"))
    return [median(each[1:]) for each in times.values()]  # the first press warms up


def own_data(names: list[str]) -> int:
    presses = 10  # as far as the shortest slider goes
    runs = {
        name: [OWN.format(lab=name), sources(name, labs.load(name).preset())[0]]
        for name in names
        if labs.load(name).own
    }
    missed = False
    with tempfile.TemporaryDirectory() as folder, chromium_page() as page:
        cells = [cell for run in runs.values() for cell in run]
        notebook = write(Path(folder, "labs.ipynb"), *cells)
        with grader_lab(page, notebook, env={"PYTHONPATH": str(Path.cwd())}) as jupyter:
            print("| Lab | 10,000 cases (ms) | Preset (ms) | Times as long | Target |")
            print("|---|--:|--:|--:|--:|")
            for name, run in runs.items():
                own, preset = race_own(jupyter, run, presses)
                missed |= own / preset > OWN_TARGET
                figures = f"{own:.0f} | {preset:.0f} | {own / preset:.1f} | {OWN_TARGET:g}"
                print(f"| {name} | {figures} |", flush=True)
    return int(missed)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", default=labs.NAMES, metavar="LAB")
    parser.add_argument("--turns", type=int, default=5)
    parser.add_argument("--own", action="store_true")
    options = parser.parse_args()
    if options.own:
        return own_data(options.names)
    runs = [(name, preset) for name in options.names for preset in labs.load(name).presets]
    missed = False
    with tempfile.TemporaryDirectory() as folder, chromium_page() as page:
        cells = [cell for run in runs for cell in sources(*run)]
        notebook = write(Path(folder, "labs.ipynb"), *cells)
        with grader_lab(page, notebook) as jupyter:
            print(f"Medians of {options.turns * len(TURN)} key presses.\n")
            print("| Lab | Preset | Ours (ms) | `interact` (ms) | Times faster | Target |")
            print("|---|---|--:|--:|--:|--:|")
            for name, preset in runs:
                live, slow = race(jupyter, name, preset, options.turns)
                target = TARGETS.get(name, USUAL_TARGET)
                missed |= slow / live < target
                figures = f"{live:.0f} | {slow:.0f} | {slow / live:.1f} | {target:g}"
                print(f"| {name} | {preset.name} | {figures} |", flush=True)
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
