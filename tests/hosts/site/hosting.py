"""A plain web host for the built site, and a reader of it. The benchmark uses them too."""

import threading
from contextlib import contextmanager
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from playwright.sync_api import expect

PATH = "/~some/Exam%20PA/"  # the site must work under any path
IIS_SERVES = ("", ".bin", ".css", ".html", ".js", ".json", ".png", ".svg", ".txt")  # and no others
ERRORS = "05-mae-against-rmse.html"
PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True}


class _Handler(SimpleHTTPRequestHandler):
    """It compresses nothing, and counts what it sends."""

    def translate_path(self, path):
        self.directory = str(self.server.folder)
        inside = path.startswith(PATH) and not any(part in path for part in self.server.missing)
        file = super().translate_path(path.replace(PATH, "/", 1))
        return file if inside and Path(file).suffix in self.server.serves else ""

    def copyfile(self, source, outputfile):
        content = source.read()
        self.server.sent.append((self.path, len(content)))
        outputfile.write(content)

    def log_message(self, *_):
        pass


class _Server(ThreadingHTTPServer):
    request_queue_size = 64

    def handle_error(self, *_):
        pass  # a page was left before all of it had been sent

    def stop(self):
        self.shutdown()
        self.server_close()


@contextmanager
def hosted(folder, serves=IIS_SERVES):
    """Its `folder` may be changed, and paths that contain anything in `missing` are not found."""
    server = _Server(("127.0.0.1", 0), _Handler)
    server.folder, server.sent, server.missing, server.serves = folder, [], [], serves
    server.address = f"http://127.0.0.1:{server.server_port}{PATH}"
    threading.Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
    try:
        yield server
    finally:
        server.stop()


def form(page, name):
    return page.locator(f'[data-answer="{name}"]')


def box(page, name, part):
    return form(page, name).locator(f'[name="{part}"]')


def choose(page, button, path):
    with page.expect_file_chooser() as chooser:
        page.get_by_role("button", name=button).click()
    chooser.value.set_files(path)


def fill(fields, **answers):
    """Type into boxes, and pick options, as the part calls for."""
    for part, text in answers.items():
        controls = fields.locator(f'[name="{part}"]')
        if controls.first.get_attribute("type") in ("radio", "checkbox"):
            for option in text.split(", "):
                fields.locator(f'[name="{part}"][value="{option}"]').check()
        else:
            controls.fill(text)


def check(page, name, **answers):
    fill(form(page, name), **answers)
    # A click would be lost if a reply moved the button between its press and its release.
    form(page, name).get_by_role("button", name="Check").press("Enter")
    expect(form(page, name)).to_have_attribute("aria-busy", "false")
    return form(page, name)


def go(page, file):
    """Follow a link in the contents."""
    if page.locator("#menu").is_visible():
        page.locator("#menu").click()
    page.locator(f'#contents a[href="{file}"]').click()
    expect(page.locator("#contents [aria-current]")).to_have_attribute("href", file)


def wait_for(page, state):
    """`grader=ready`, say, or `saved=ready` for the offline copy."""
    page.locator(f"html[data-{state}]").wait_for(state="attached")


def downloaded(page, button, folder):
    with page.expect_download() as download:
        page.get_by_role("button", name=button).click()
    path = folder / download.value.suggested_filename
    download.value.save_as(path)
    return path
