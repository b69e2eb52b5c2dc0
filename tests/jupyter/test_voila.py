"""The guards of a page without code, tried on a quiz that the test itself starts."""

import asyncio
import json
import re
import subprocess
import sys
from urllib.error import HTTPError
from urllib.request import ProxyHandler, Request, build_opener

import pytest
from jupyter_client.session import Session
from tornado.websocket import websocket_connect

from tests.browser import served

fetch = build_opener(ProxyHandler({})).open


@pytest.fixture(scope="module")
def address():
    with served("quiz") as address:
        yield address


@pytest.fixture(scope="module")
def html(address):
    with fetch(address) as response:
        return response.read().decode()


def test_the_page_has_a_title_and_no_code(html):
    assert "<title>Like for Like: quiz</title>" in html
    assert "import grader" not in html


@pytest.mark.parametrize(
    ("path", "headers"), [("/voila/files/page.ipynb", {}), ("/", {"Host": "other.invalid"})]
)
def test_files_and_other_host_names_are_refused(address, path, headers):
    with pytest.raises(HTTPError, match="403"):
        fetch(Request(address + path, headers=headers))


def test_the_browser_cannot_run_code(address, html, tmp_path):
    kernel = re.search(r'"kernelId": "([\w-]+)"', html)[1]
    marker = tmp_path / "ran"
    code = {"code": f"open({str(marker)!r}, 'w').close()", "silent": False}

    async def talk():
        socket = await websocket_connect(f"ws{address[4:]}/api/kernels/{kernel}/channels")
        for kind, content in (("execute_request", code), ("comm_info_request", {})):
            message = Session().msg(kind, content) | {"channel": "shell"}
            await socket.write_message(json.dumps(message, default=str))
        # A kernel answers in order, so the first request has had its turn by now.
        while json.loads(await socket.read_message())["msg_type"] != "comm_info_reply":
            pass
        socket.close()

    asyncio.run(asyncio.wait_for(talk(), 60))
    assert not marker.exists()


def test_it_will_not_listen_on_another_address():
    # Another loopback address, so that nothing is exposed if the guard fails.
    command = [sys.executable, "-m", "grader", "quiz", "--no-browser", "--Voila.ip=127.0.0.2"]
    done = subprocess.run(command, capture_output=True, text=True, timeout=90)
    assert (done.returncode, "this machine only" in done.stderr) == (2, True)
