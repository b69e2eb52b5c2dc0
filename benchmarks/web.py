"""The web edition in Chromium: a first visit beside stock Pyodide, and a lab beside JupyterLab.

Each first visit has a new browser, and comes from a local host that compresses nothing. Times are
taken inside the page, from the start of navigation. The reader answers as soon as there is a form.

Run from the repository's root: python -m benchmarks.web [--turns N] [--site DIR]
"""

import argparse
import shutil
import sys
import tempfile
from pathlib import Path
from statistics import median

from benchmarks.labs import REST_MS, STOPWATCH, TURN, moved, sources, time_turn
from grader.course import labs
from grader.hosts.site import downloads
from grader.hosts.site.build import build
from tests.apps.lab.notebooks import write
from tests.browser import chromium_page, grader_lab
from tests.hosts.site.hosting import go, hosted, wait_for

MAX_MB, MAX_RATIO, LAB_TARGET = 14, 1.2, 2
STOCK_PAGE = """<!doctype html><script>
window.done = new Promise((stop) => {
    new Worker("stock.js", {type: "module"}).onmessage = () => stop(performance.now());
});
</script>"""
STOCK_WORKER = 'import {loadPyodide} from "./pyodide.mjs"; await loadPyodide(); postMessage(0);'
EAGER_READER = """
const appears = (selector) => new Promise((found) => {
    const watcher = new MutationObserver(() => {
        const element = document.querySelector(selector);
        if (element) { watcher.disconnect(); found(element); }
    });
    watcher.observe(document, {childList: true, subtree: true});
});
window.done = (async () => {
    const box = await appears('[data-answer="example3"] [name="mae_a"]');
    const form = performance.now();
    box.value = "4/5";
    box.dispatchEvent(new Event("input", {bubbles: true}));
    box.form.requestSubmit();
    await appears('[data-answer="example3"] .outcome.correct');
    const [text] = performance.getEntriesByName("first-contentful-paint");
    return {text: text.startTime, form, graded: performance.now()};
})();
"""


def stock_start(folder: Path) -> float:
    with hosted(folder) as host, chromium_page() as page:
        page.goto(host.address)
        return page.evaluate("done")


def visits(site: Path) -> dict[str, float]:
    """A first visit, a turn of the page, and a later visit."""
    with hosted(site) as host, chromium_page() as page:
        page.add_init_script(EAGER_READER)
        page.goto(f"{host.address}05-mae-against-rmse.html")
        first = page.evaluate("done")
        megabytes = sum(size for _, size in host.sent) / 1e6
        wait_for(page, "saved=ready")
        workers = page.workers
        go(page, "03-thresholds-and-rare-events.html")
        restarts = int(page.workers != workers)
        page.evaluate("localStorage.clear()")
        page.goto(f"{host.address}05-mae-against-rmse.html")
        later = page.evaluate("done")["graded"]
    return {**first, "megabytes": megabytes, "restarts": restarts, "later": later}


def redraws(site: Path, folder: Path, turns: int) -> tuple[float, float]:
    """The threshold lab on the site and in JupyterLab, in turns, so a busy spell slows both."""
    preset = labs.load("threshold").preset("example1")
    source, control = sources("threshold", preset)[0], f'[name="{moved(preset)[0].name}"]'
    ours, theirs = [], []
    with hosted(site) as host, chromium_page() as other:
        page = other.context.browser.new_page(viewport=other.viewport_size)
        page.goto(f"{host.address}03-thresholds-and-rare-events.html", timeout=0)
        page.set_default_timeout(0)
        wait_for(page, "saved=ready")
        lab = page.locator('[data-live-lab="threshold"]').first
        with grader_lab(other, write(folder / "lab.ipynb", source)) as jupyter:
            jupyter.run(jupyter.cell(source))
            for _ in range(1 + turns):
                lab.locator(control).first.focus()
                for key in TURN:
                    page.wait_for_timeout(REST_MS)
                    lab.evaluate(STOPWATCH, ".lfl-lab")
                    page.keyboard.press(key)
                    ours.append(page.evaluate("stopwatch"))
                theirs += time_turn(jupyter, source, control, ".lfl-lab")
    return median(ours[len(TURN) :]), median(theirs[len(TURN) :])  # the first turn warms up


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--turns", type=int, default=5)
    parser.add_argument("--site", type=Path, help="a site that is already built")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        site, stock = options.site or Path(scratch, "site"), Path(scratch, "stock")
        if not options.site:
            build(site, lambda _: None)
        shutil.copytree(downloads.pyodide(), stock)
        (stock / "index.html").write_text(STOCK_PAGE)
        (stock / "stock.js").write_text(STOCK_WORKER)
        runs = [{"stock": stock_start(stock), **visits(site)} for _ in range(options.turns)]
        got = {name: median(run[name] for run in runs) for name in runs[0]}
        ratio, restarts = got["graded"] / got["stock"], sum(run["restarts"] for run in runs)
        print(f"Medians of {options.turns} visits.\n\n| | | Target |\n|---|--:|---|")
        print(f"| Text appears | {got['text']:.0f} ms | before Python |")
        print(f"| Answers can be typed | {got['form']:.0f} ms | before Python |")
        print(f"| Stock Pyodide starts, and does nothing | {got['stock']:.0f} ms | |")
        print(f"| First graded answer | {got['graded']:.0f} ms, {ratio:.2f} times | {MAX_RATIO} |")
        print(f"| Transferred by then | {got['megabytes']:.1f} MB | {MAX_MB} |")
        print(f"| First graded answer on a later visit | {got['later']:.0f} ms | |")
        print(f"| Restarts of Python on changing chapter | {restarts} | 0 |", flush=True)
        ours, theirs = redraws(site, Path(scratch), options.turns)
        print(f"| Threshold lab in JupyterLab | {theirs:.0f} ms | |")
        print(f"| On the site | {ours:.0f} ms, {theirs / ours:.1f} times faster | {LAB_TARGET} |")
    missed = ratio > MAX_RATIO or got["megabytes"] > MAX_MB or theirs / ours < LAB_TARGET
    return int(missed or restarts > 0)


if __name__ == "__main__":
    sys.exit(main())
