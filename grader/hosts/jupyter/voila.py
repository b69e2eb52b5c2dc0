"""Voila, serving one page without code to whoever on this machine has its token."""

import logging
import secrets
import tempfile
import webbrowser
from collections.abc import Sequence
from pathlib import Path
from urllib.parse import quote

import nbformat
from jupyter_server import DEFAULT_STATIC_FILES_PATH
from jupyter_server.auth import IdentityProvider
from nbformat.v4 import new_code_cell, new_notebook
from tornado.web import RequestHandler
from traitlets.config import Config
from voila import app

from grader.apps.page import render
from grader.files.errors import UserError
from grader.hosts.jupyter import add_data_folder

LOCAL = ("127.0.0.1", "localhost", "::1")


def _issue_cookie(request: RequestHandler, **_: object) -> None:
    """Reading the token sets its cookie. Without it, a page that is left cannot end its kernel."""
    request.xsrf_token  # noqa: B018


class _NeedsToken(RequestHandler):
    """Jupyter's own login page gives advice that does not hold here."""

    def get(self) -> None:
        self.set_status(403)
        self.write(render("hosts/jupyter/needs_token.html"))


class _Tokens(IdentityProvider):
    """Other accounts can read a browser's command line, so it gets a token that works once."""

    one_time = ""

    def get_token(self, handler: RequestHandler) -> str | None:
        token = super().get_token(handler)
        if self.one_time and token == self.one_time:
            self.one_time = ""
            return str(self.token)
        return token

    def get_handlers(self) -> list[tuple[str, object]]:
        return [("/login", _NeedsToken)]


SETTINGS = {
    "Voila": {
        "ip": LOCAL[0],
        "auto_token": True,
        "identity_provider_class": _Tokens,
        "tornado_settings": {
            # Voila would answer to any host name, and so to any site that points its name here.
            "allow_remote_access": False,
            "static_path": DEFAULT_STATIC_FILES_PATH,  # or a refusal ends in a traceback
            "ws_ping_interval": 0,  # no proxy to keep awake, and Tornado warns of the default
        },
    },
    "VoilaConfiguration": {
        "template": "like-for-like",
        "allow_template_override": "NO",
        "allow_theme_override": "NO",
        "prelaunch_hook": _issue_cookie,
        "file_allowlist": [],
        "extension_allowlist": [
            "anywidget",
            "@jupyter-widgets/jupyterlab-manager",
            "@voila-dashboards/widgets-manager8",
        ],
    },
}


class Voila(app.Voila):
    """It keeps the name, by which the options on the command line find it."""

    @property
    def display_url(self) -> str:
        return f"{self.connection_url}?token={quote(self.identity_provider.token)}"

    def listen(self) -> None:
        if not self.identity_provider.token:
            raise UserError("This page needs a token. Leave out --token to have one created.")
        if self.ip not in LOCAL:
            raise UserError("This page is available on this machine only. Leave out the address.")
        if not 0 < self.port < 2**16:
            raise UserError(f"There is no port {self.port}. Choose one from 1024 to 65535.")
        super().listen()

    def exit(self, exit_status: int | str | None = 0) -> None:
        """Voila has just logged the cause. Unusable input has status 2 in all our commands."""
        super().exit(2 if exit_status else 0)

    def launch_browser(self) -> None:
        """Listening has begun, and the port is known. Voila's own way asks a CDN for a font."""
        self.identity_provider.one_time = token = secrets.token_hex(24)
        webbrowser.open(f"{self.connection_url}?token={token}")


class _Announce(logging.Filter):
    """Of Voila's chatter keep the address, and what went wrong."""

    def filter(self, record: logging.LogRecord) -> bool:
        if "is running at" in record.getMessage():
            print(f"The page is at {record.getMessage().split()[-1]}")
            print("Leave this window open while you work. To stop, press Ctrl+C.", flush=True)
        harmless = ("is not trusted", "expired login cookie")
        return record.levelno != logging.INFO and not any(
            each in record.getMessage() for each in harmless
        )


def serve(code: str, title: str, options: Sequence[str] = ()) -> None:
    """Show what `code` displays until stopped. `options` are Voila's own, such as `--port=8866`.

    Each visit runs `code` in a kernel of its own, in an empty folder: give it absolute paths.
    """
    for option in options:
        name = option.lstrip("-").partition("=")[0]
        # Voila would only warn of it, and start.
        if option.startswith("-") and "." not in name and name not in Voila.aliases | Voila.flags:
            raise UserError(f"There is no option {option}.")
    add_data_folder()
    kernelspec = {"name": "python3", "display_name": "Python 3", "language": "python"}
    notebook = new_notebook(
        cells=[new_code_cell(code)], metadata={"title": title, "kernelspec": kernelspec}
    )
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        path = Path(folder, "page.ipynb")
        nbformat.write(notebook, path)
        page = Voila.instance(config=Config(SETTINGS), config_file_paths=[])
        page.log.addFilter(_Announce())
        page.initialize([str(path), *options])
        page.start()
