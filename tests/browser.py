"""Driving the product in Chromium, for tests, benchmarks and screenshots."""

import os
import re
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager, suppress
from pathlib import Path

from playwright.sync_api import expect, sync_playwright

PATIENCE = 90  # seconds
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]
JUPYTER = ["--allow-root", "--IdentityProvider.token=test", "--LabApp.expose_app_in_browser=True"]
expect.set_options(timeout=PATIENCE * 1000)


def find_chromium():
    names = [os.environ.get("CHROMIUM", "chromium"), "chromium-browser", "google-chrome"]
    return next(filter(None, map(shutil.which, names)), None)


@contextmanager
def chromium_page(**options):
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=find_chromium(), args=QUIET)
        page = browser.new_page(**{"viewport": {"width": 1280, "height": 1000}, **options})
        page.set_default_timeout(PATIENCE * 1000)
        yield page
        browser.close()


def reload_but_stay(page):
    """Reload, expect to be asked whether to leave, and say no."""
    page.once("dialog", lambda dialog: dialog.dismiss())
    with page.expect_event("dialog"):
        page.evaluate("setTimeout(() => location.reload())")


@contextmanager
def served(
    *arguments, env=None, python=sys.executable, cwd=None, browser=False, module="grader", port=0
):
    """Run `grader ARGUMENTS --port=N --no-browser` on scratch settings; give its address.

    For the quiz and the review page, that is the link that the command prints, with its token.
    """
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = port or probe.getsockname()[1]
    options = [f"--port={port}"] if browser else [f"--port={port}", "--no-browser"]
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as home:
        folders = ("JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "IPYTHONDIR")
        own = {name: str(Path(home, name)) for name in folders}
        log = Path(home, "server.log")
        with log.open("w") as output:
            server = subprocess.Popen(
                [python, "-m", module, *map(str, arguments), *options],
                env={**os.environ, "GRADER_PROGRESS": "off", **own, **(env or {})},
                cwd=cwd,
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=output,
            )
        try:
            _wait_for(port, server, log)
            has_token = arguments[0] in ("quiz", "review")
            yield _link(server, log) if has_token else f"http://127.0.0.1:{port}"
        finally:
            server.terminate()
            server.wait(PATIENCE)


def _link(server, log):
    deadline = time.monotonic() + PATIENCE
    while server.poll() is None and time.monotonic() < deadline:
        if found := re.search(r"The page is at (\S+)\n", log.read_text()):
            return found[1]
        time.sleep(0.1)
    raise RuntimeError(f"The server printed no link:\n{log.read_text()}")


def _wait_for(port, server, log):
    deadline = time.monotonic() + PATIENCE
    while server.poll() is None and time.monotonic() < deadline:
        with suppress(OSError), socket.create_connection(("127.0.0.1", port)):
            return
        time.sleep(0.1)
    raise RuntimeError(f"The server did not start:\n{log.read_text()}")


@contextmanager
def grader_lab(page, target, notebook=None, **how):
    """`grader lab TARGET`, open in `page` with its kernel ready."""
    with served("lab", target, *JUPYTER, **how) as address:
        page.goto(f"{address}{f'/lab/tree/{notebook}' if notebook else '/'}?token=test")
        lab = Lab(page)
        lab.wait_until_idle()
        yield lab
        page.goto("about:blank")


class Lab:
    """The open notebook, as a student handles it."""

    def __init__(self, page):
        self.page = page

    def wait_until_idle(self):
        """A kernel is also idle just before it is asked for the forms, which move the page."""
        self.page.wait_for_function(
            """() => {
                const panel = window.jupyterapp?.shell.currentWidget;
                return panel?.sessionContext?.session?.kernel?.status === "idle"
                    && !document.querySelector("#jupyterlab-splash")
                    && !panel.content.widgets.some(
                        cell => ["waiting", "starting"].includes(cell.node.dataset.lfl));
            }"""
        )

    def text(self):
        """All that a reader would see. Jupyter and the browser skip cells that are out of view."""
        return self.page.evaluate(
            """async () => {
                const notebook = jupyterapp.shell.currentWidget.content;
                let text = "";
                for (const [index, {node, model, ready}] of notebook.widgets.entries()) {
                    const drawn = () => model.type !== "markdown"
                        || node.querySelector(".jp-RenderedMarkdown > *");
                    if (getComputedStyle(node).display === "none") continue;
                    await notebook.scrollToItem(index, "start");
                    await ready;
                    while (!drawn()) await new Promise(requestAnimationFrame);
                    const walker = document.createTreeWalker(node, NodeFilter.SHOW_TEXT);
                    while (walker.nextNode()) {
                        const {parentElement, data} = walker.currentNode;
                        if (parentElement.checkVisibility()) text += data;
                    }
                }
                return text;
            }"""
        )

    def cell(self, text):
        """The first code cell whose source holds `text`, scrolled into view."""
        cell_id = self.page.evaluate(
            """async text => {
                const notebook = jupyterapp.shell.currentWidget.content;
                const index = notebook.widgets.findIndex(cell =>
                    cell.model.type === "code" && cell.model.sharedModel.source.includes(text));
                await notebook.scrollToItem(index, "start");
                const cell = notebook.widgets[index];
                return (cell.node.dataset.cellId = cell.model.id);
            }""",
            text,
        )
        return self.page.locator(
            f'.jp-NotebookPanel:not(.lm-mod-hidden) [data-cell-id="{cell_id}"]'
        )

    def close_all(self):
        self.page.evaluate(
            """async () => {
                for (const panel of [...jupyterapp.shell.widgets("main")]) {
                    await panel.sessionContext?.shutdown();
                    panel.dispose();
                }
            }"""
        )

    def open(self, path):
        """Another notebook, in place of those that are open."""
        self.close_all()
        self.page.evaluate(
            "path => jupyterapp.commands.execute('docmanager:open', {path}).then(() => {})", path
        )
        self.wait_until_idle()

    def sources(self):
        return self.page.evaluate(
            "jupyterapp.shell.currentWidget.content.widgets.map(c => c.model.sharedModel.source)"
        )

    def form(self, name):
        """The form of the block `%%answer NAME`, scrolled into view."""
        form = self.cell(f"%%answer {name}\n").locator(".lfl-form")
        expect(form).to_be_visible()
        return form

    def answer(self, name, values):
        """Fill in a form as a student would, check it, and wait for the outcome."""
        form = self.form(name)
        for part, text in values.items():
            field = form.locator(f'[name="{part}"]')
            if field.first.get_attribute("type") in ("radio", "checkbox"):
                for option in text.split(", "):
                    form.locator(f'[name="{part}"][value="{option}"]').check()
            else:
                field.fill(text)
        form.locator("button.main").click()
        expect(form.locator('[data-outcome=""]')).not_to_have_attribute("hidden", "")
        return form

    def score(self):
        return self.cell("grader.score(").locator(".lfl-view")

    def run(self, cell):
        """A cell of code that is in sight."""
        prompt = cell.locator(".jp-InputPrompt")
        prompt.click()
        # The new count may equal a saved one, so forget the old.
        self.page.evaluate(
            "jupyterapp.shell.currentWidget.content.activeCell.model.executionCount = null"
        )
        self.page.keyboard.press("Control+Enter")
        expect(prompt).to_have_text(re.compile(r"\d"))

    def run_all(self):
        self.page.evaluate("jupyterapp.commands.execute('notebook:run-all-cells')")
        self.wait_until_idle()

    def save(self):
        """Ctrl+S. After an autosave, a clean notebook would not show that this save had ended."""
        self.page.evaluate(
            """() => {
                window.saves = [];
                jupyterapp.shell.currentWidget.context.saveState.connect((_, state) => {
                    if (state === "started" || saves.length) saves.push(state);
                });
            }"""
        )
        self.page.keyboard.press("Control+s")
        self.page.wait_for_function(
            "saves.at(-1) === 'completed' && !jupyterapp.shell.currentWidget.context.model.dirty"
        )
