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
def served(*arguments, env=None, python=sys.executable, cwd=None, browser=False):
    """Run `grader ARGUMENTS --port=N --no-browser` on scratch settings; give its address.

    For the quiz and the review page, that is the link that the command prints, with its token.
    """
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    options = [f"--port={port}"] if browser else [f"--port={port}", "--no-browser"]
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as home:
        folders = ("JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "IPYTHONDIR")
        own = {name: str(Path(home, name)) for name in folders}
        log = Path(home, "server.log")
        with log.open("w") as output:
            server = subprocess.Popen(
                [python, "-m", "grader", *map(str, arguments), *options],
                env={**os.environ, "GRADER_PROGRESS": "off", **own, **(env or {})},
                cwd=cwd,
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=output,
            )
        try:
            _wait_for(port, server, log)
            yield f"http://127.0.0.1:{port}" if arguments[0] == "lab" else _link(server, log)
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
    options = [
        "--allow-root",
        "--IdentityProvider.token=test",
        "--LabApp.expose_app_in_browser=True",
    ]
    with served("lab", target, *options, **how) as address:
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
        self.page.wait_for_function(
            "window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel?.status"
            " === 'idle' && !document.querySelector('#jupyterlab-splash')"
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

    def type(self, cell, part, text):
        """Click the line of `part`, and replace what follows its equals sign."""
        cell.locator(".cm-line").filter(has_text=re.compile(f"^{part} =")).last.click()
        self.page.keyboard.press("End")
        self.page.keyboard.press("Shift+Home")
        self.page.keyboard.type(f"{part} = {text}")

    def write(self, cell, text):
        """Type at the end of a cell, as for a written answer."""
        cell.locator(".cm-line").last.click()
        self.page.keyboard.press("Control+End")
        self.page.keyboard.type(text)

    def run(self, cell):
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
        self.page.keyboard.press("Control+s")
        self.page.wait_for_function("!jupyterapp.shell.currentWidget.context.model.dirty")
