"""The web edition in Chromium, beside stock Pyodide and beside a build of an earlier commit.

Each first visit has a new browser, and comes from a local host that compresses nothing. Times are
taken inside the page, from the start of navigation. The reader answers as soon as there is a form.
A lab is moved only to settings that it has not shown. All take turns, so a busy spell slows each.

Run from the repository's root: python -m benchmarks.web [--turns N] [--site DIR] [--earlier DIR]
"""

import argparse
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from statistics import median

from benchmarks.labs import REST_MS, STOPWATCH
from grader.hosts.site import downloads
from grader.hosts.site.build import build
from tests.browser import chromium_page
from tests.hosts.site.hosting import ERRORS, IIS_SERVES, go, hosted, wait_for

EARLIER = "9a048af"
MAX_MB, START_TARGET, LAB_TARGET = 8, 0.75, 0.5
SERVES = (*IIS_SERVES, ".mjs", ".wasm", ".zip", ".data", ".ipynb")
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
# A held key repeats 30 times a second. Each step is timed to the first frame that is as far along.
HELD_KEY = """async (lab) => {
    const slider = lab.querySelector("[name=threshold]");
    const sentence = lab.querySelector(".lfl-lab-sentence");
    const [pressed, painted] = [[], []];
    new MutationObserver(() => {
        const shown = Math.round(100 * /threshold of (0[.]\\d+)/.exec(sentence.textContent)[1]);
        requestAnimationFrame(() => setTimeout(() => painted.push([shown, performance.now()])));
    }).observe(sentence, {childList: true});
    for (const start = performance.now(); pressed.length < 30; ) {
        slider.stepUp();
        pressed.push([slider.valueAsNumber, performance.now()]);
        slider.dispatchEvent(new Event("input", {bubbles: true}));
        const next = start + pressed.length * 33;
        await new Promise((go) => setTimeout(go, next - performance.now()));
    }
    while (painted.at(-1)?.[0] !== slider.valueAsNumber) await new Promise(requestAnimationFrame);
    return pressed.map(([stop, at]) => painted.find(([shown]) => shown >= stop)[1] - at);
}"""


def stock_start(folder: Path) -> float:
    with hosted(folder, SERVES) as host, chromium_page() as page:
        page.goto(host.address)
        return page.evaluate("done")


def visits(site: Path) -> dict[str, float]:
    """A first visit, a lab in another chapter, and a return visit."""
    with hosted(site, SERVES) as host, chromium_page() as page:
        page.add_init_script(EAGER_READER)
        page.goto(host.address + ERRORS)
        first = page.evaluate("done")
        megabytes = sum(size for _, size in host.sent) / 1e6
        wait_for(page, "saved=ready")
        go(page, "03-thresholds-and-rare-events.html")
        lab = page.locator('[data-live-lab="threshold"]').first
        lab.locator("[name=threshold]").press("ArrowDown")
        lab.locator('[data-frame="1"]').wait_for()
        presses = []
        for _ in range(20):
            page.wait_for_timeout(REST_MS)
            lab.evaluate(STOPWATCH, ".lfl-lab")
            page.keyboard.press("ArrowDown")
            presses.append(page.evaluate("stopwatch"))
        lab.get_by_role("button", name="Reset").click()
        lab.locator("[name=threshold]").focus()
        page.wait_for_timeout(REST_MS)
        lab_times = {"press": median(presses), "held": median(lab.evaluate(HELD_KEY))}
        page.evaluate("localStorage.clear()")
        page.goto(host.address + ERRORS)
        return (
            first | lab_times | {"megabytes": megabytes, "return": page.evaluate("done")["graded"]}
        )


def build_earlier(out: Path, scratch: Path) -> None:
    archive, source = scratch / "earlier.zip", scratch / "source"
    subprocess.run(["git", "archive", "--output", archive, EARLIER], check=True)
    shutil.unpack_archive(archive, source)
    command = [sys.executable, "-m", "grader", "site", "--out", out]
    subprocess.run(command, cwd=source, check=True, capture_output=True)


def medians(runs: list[dict[str, float]]) -> dict[str, float]:
    return {name: median(run[name] for run in runs) for name in runs[0]}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--turns", type=int, default=5)
    parser.add_argument("--site", type=Path, help="a site that is already built")
    parser.add_argument("--earlier", type=Path, help=f"one that was built from {EARLIER}")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        site, stock = options.site or Path(scratch, "site"), Path(scratch, "stock")
        earlier = options.earlier or Path(scratch, "earlier")
        if not options.site:
            build(site, lambda _: None)
        if not options.earlier:
            build_earlier(earlier, Path(scratch))
        shutil.copytree(downloads.pyodide(), stock)
        (stock / "index.html").write_text(STOCK_PAGE)
        (stock / "stock.js").write_text(STOCK_WORKER)
        runs = [(stock_start(stock), visits(site), visits(earlier)) for _ in range(options.turns)]
    peer = median(run[0] for run in runs)
    now, then = (medians([run[side] for run in runs]) for side in (1, 2))
    rows = [
        ("Fetched before the first graded answer (MB)", "megabytes", 1, MAX_MB),
        ("The text appears, against the peer's start", "text", peer, 1),
        ("Answers can be typed, against the peer's start", "form", peer, 1),
        ("The first graded answer, against the peer's start", "graded", peer, START_TARGET),
        (f"A lab's key press, against {EARLIER}", "press", then["press"], LAB_TARGET),
        (f"A lab's held key, against {EARLIER}", "held", then["held"], LAB_TARGET),
        (f"A return visit, against {EARLIER}", "return", then["return"], 1),
    ]
    print(f"Medians of {options.turns} visits. The peer starts in {peer:.0f} ms.")
    print(f"A lab's key press takes {now['press']:.0f} ms, and took {then['press']:.0f} ms.\n")
    print(f"| | Now | {EARLIER} | At most |\n|---|--:|--:|--:|")
    for label, name, unit, target in rows:
        print(f"| {label} | {now[name] / unit:.2f} | {then[name] / unit:.2f} | {target} |")
    return int(any(now[name] / unit > target for _, name, unit, target in rows))


if __name__ == "__main__":
    sys.exit(main())
