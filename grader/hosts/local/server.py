"""Serving one app to whoever on this machine has its token. Each tab gets an app of its own."""

import asyncio
import errno
import json
import secrets
import threading
import webbrowser
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from socket import socket
from traceback import print_exc
from typing import Any
from urllib.parse import quote

from tornado.httpserver import HTTPServer
from tornado.netutil import bind_sockets
from tornado.web import Application, Finish, RequestHandler
from tornado.websocket import WebSocketHandler

from grader.apps.page.app import App, script_of, style_of
from grader.apps.page.pages import render, source
from grader.files.errors import UserError

ADDRESS = "127.0.0.1"
LOCAL_NAMES = (ADDRESS, "localhost", "[::1]")
PORTS_TRIED = 50
MAX_MESSAGE = 1_000_000  # bytes


@dataclass
class Door:
    """Other accounts can read a browser's command line, so it gets a token that works once."""

    token: str
    one_time: str = ""
    cookie: str = field(default_factory=secrets.token_hex)

    def admits(self, token: str, cookie: str) -> bool:
        if self.one_time and _same(token, self.one_time):
            self.one_time = ""
            return True
        return _same(token, self.token) or _same(cookie, self.cookie)


def _same(given: str, secret: str) -> bool:
    return secrets.compare_digest(given.encode(), secret.encode())


class _Guarded(RequestHandler):
    def prepare(self) -> None:
        door: Door = self.settings["door"]
        request = self.request
        # A browser shares cookies between ports, so each server has a cookie of its own name.
        cookie = f"like-for-like-{self.settings['port']}"
        own_origin = f"http://{request.host}"
        if not (
            request.host_name in LOCAL_NAMES  # another site could point its own name here
            and request.headers.get("Origin", own_origin) == own_origin
            and door.admits(self.get_argument("token", ""), self.get_cookie(cookie, ""))
        ):
            self.set_status(403)
            raise Finish(render("hosts/local/needs_token.html"))
        self.set_cookie(cookie, door.cookie, httponly=True, samesite="Lax")

    def set_default_headers(self) -> None:
        self.set_header("Content-Security-Policy", "frame-ancestors 'none'")
        self.set_header("Referrer-Policy", "no-referrer")
        self.set_header("Cache-Control", "no-store")


class _Page(_Guarded):
    def get(self, name: str) -> None:
        content_type, text = self.settings["files"][name]
        self.set_header("Content-Type", f"{content_type}; charset=utf-8")
        self.write(text)


class _Messages(_Guarded, WebSocketHandler):
    app: App | None = None

    def on_message(self, text: str | bytes) -> None:
        sent = json.loads(text)
        answer: dict[str, Any] = {"id": sent["id"]}
        try:
            self.app = self.app or self.settings["new_app"]()
            answer["reply"] = self.app.reply(sent["message"])
        except (UserError, OSError) as problem:
            answer["failure"] = str(problem)
        except Exception:  # the page stays open, with all that was typed on it
            print_exc()
            answer["failure"] = "That did not work. The window where you started this says why."
        self.write_message(answer)


def serve(
    name: str, new_app: Callable[[], App], port: int, token: str | None, browser: bool
) -> None:
    """Run the app of that name until Ctrl+C. If the port is in use, the next free one is taken."""
    token = secrets.token_hex() if token is None else token
    if not token.strip():
        raise UserError("This page needs a token. Leave out --token to have one created.")
    sockets = _listen(port)
    port, door = sockets[0].getsockname()[1], Door(token)
    files = {
        "": ("text/html", render("hosts/local/page.html", title=name.rpartition("/")[2])),
        "host.js": ("text/javascript", source("hosts/local/host.js")),
        "app.js": ("text/javascript", script_of(name)),
        "app.css": ("text/css", style_of(name)),
    }
    site = Application(
        [("/messages", _Messages), (r"/(|host\.js|app\.js|app\.css)", _Page)],
        door=door,
        port=port,
        files=files,
        new_app=new_app,
        websocket_max_message_size=MAX_MESSAGE,
        log_function=lambda _: None,  # an address may hold the token
    )
    link = f"http://{ADDRESS}:{port}/?token="
    print(f"The page is at {link}{quote(token, safe='')}")
    print("Leave this window open while you work. To stop, press Ctrl+C.", flush=True)
    if browser:
        door.one_time = secrets.token_hex()
        # Some browsers do not return until they are closed.
        threading.Thread(target=webbrowser.open, args=[link + door.one_time], daemon=True).start()
    with suppress(KeyboardInterrupt):
        asyncio.run(_run(site, sockets))


def _listen(first: int) -> list[socket]:
    if not 0 < first < 2**16:
        raise UserError(f"There is no port {first}. Choose one from 1024 to 65535.")
    for port in range(first, min(first + PORTS_TRIED, 2**16)):
        try:
            return bind_sockets(port, ADDRESS)
        except OSError as error:
            if error.errno != errno.EADDRINUSE:
                raise
    raise UserError(f"Port {first} is in use, as are those after it. Choose another with --port.")


async def _run(site: Application, sockets: list[socket]) -> None:
    HTTPServer(site, max_body_size=MAX_MESSAGE).add_sockets(sockets)
    await asyncio.Event().wait()
