"""The guards of a page without code, tried on a quiz that the test itself starts."""

import asyncio
import json
import re
import shlex
import subprocess
import sys
from urllib.error import HTTPError
from urllib.request import HTTPCookieProcessor, ProxyHandler, Request, build_opener

import pytest
from jupyter_client.session import Session
from tornado.httpclient import HTTPClientError
from tornado.websocket import websocket_connect

from tests.browser import served

pytestmark = pytest.mark.slow
fetch = build_opener(ProxyHandler({})).open


def at(link, path):
    return link.replace("/?", f"{path}?")


def refusal(request):
    with pytest.raises(HTTPError, match="403") as refused:
        fetch(request)
    return refused.value.read().decode()


@pytest.fixture(scope="module")
def link():
    with served("quiz") as link:
        yield link


@pytest.fixture(scope="module")
def html(link):
    with fetch(link) as response:
        return response.read().decode()


@pytest.fixture(scope="module")
def kernel(link, html):
    return at(link, "/api/kernels/" + re.search(r'"kernelId": "([\w-]+)"', html)[1])


def channels(kernel):
    return kernel.replace("http", "ws", 1).replace("?", "/channels?")


@pytest.mark.parametrize("query", ["?", "?token=", "?token=wrong"])
def test_without_the_token_there_is_no_page_and_no_kernel(link, kernel, query):
    page, kernel = (each.partition("?")[0] + query for each in (link, kernel))
    assert "Use the link in your terminal" in refusal(page)
    refusal(kernel)

    async def connect():
        await websocket_connect(channels(kernel))

    with pytest.raises(HTTPClientError, match="403"):
        asyncio.run(connect())


def test_the_browser_is_let_in_by_a_link_that_works_once(tmp_path):
    browser, opened = tmp_path / "browser.py", tmp_path / "opened"
    browser.write_text(
        f"import sys, pathlib; pathlib.Path({str(opened)!r}).write_text(sys.argv[1])"
    )
    env = {"BROWSER": f"{shlex.join([sys.executable, str(browser)])} %s"}
    with served("quiz", env=env, browser=True) as printed:
        fetch(at(printed, "/voila/static/voila-style.js")).close()  # it serves once it has opened
        link = opened.read_text()
        with_cookies = build_opener(ProxyHandler({}), HTTPCookieProcessor()).open
        assert b"kernelId" in with_cookies(link).read()
        assert b"kernelId" in with_cookies(link.partition("?")[0]).read()  # a reload
        refusal(link)


def test_the_page_has_a_title_and_no_code(html):
    assert "<title>Like for Like: quiz</title>" in html
    assert "import grader" not in html


@pytest.mark.parametrize(
    ("path", "headers"), [("/voila/files/page.ipynb", {}), ("/", {"Host": "other.invalid"})]
)
def test_files_and_other_host_names_are_refused(link, path, headers):
    refusal(Request(at(link, path), headers=headers))


def test_the_browser_cannot_run_code(kernel, tmp_path):
    marker = tmp_path / "ran"
    code = {"code": f"open({str(marker)!r}, 'w').close()", "silent": False}

    async def talk():
        socket = await websocket_connect(channels(kernel))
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
