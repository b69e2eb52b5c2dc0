"""The local host's guards, tried on a quiz that the test itself starts."""

import asyncio
import json
import shlex
import socket
import sys
import time
from urllib.error import HTTPError
from urllib.parse import urlsplit
from urllib.request import HTTPCookieProcessor, ProxyHandler, Request, build_opener

import pytest
from playwright.sync_api import expect
from tornado.httpclient import HTTPClientError, HTTPRequest
from tornado.websocket import websocket_connect
from typer.testing import CliRunner

from grader.cli import app
from grader.hosts.local import server
from tests.apps.quiz.driving import QuizPage
from tests.browser import PATIENCE, served

fetch = build_opener(ProxyHandler({})).open


def at(link, path):
    return link.replace("/?", f"{path}?")


def refusal(request):
    with pytest.raises(HTTPError, match="403") as refused:
        fetch(request)
    return refused.value.read().decode()


def talk(link, *tabs, headers=None):
    """Each tab's replies to its messages. The tabs are all open before any of them speaks."""

    async def conversation():
        address = at(link, "/messages").replace("http", "ws", 1)
        sockets = [await websocket_connect(HTTPRequest(address, headers=headers)) for _ in tabs]
        replies = []
        for connection, messages in zip(sockets, tabs, strict=True):
            for number, message in enumerate(messages):
                connection.write_message(json.dumps({"id": number, "message": message}))
                replies.append(json.loads(await connection.read_message() or "null"))
            connection.close()
        return replies

    return asyncio.run(asyncio.wait_for(conversation(), PATIENCE))


@pytest.fixture(scope="module")
def link():
    with served("quiz", "--token=mine & yours") as link:
        yield link


@pytest.mark.parametrize("query", ["?", "?token=", "?token=wrong", "?token=%C3%A9"])
def test_without_the_token_there_is_no_page_and_no_reply(link, query):
    link = link.partition("?")[0] + query
    assert "Use the link in your terminal" in refusal(link)
    with pytest.raises(HTTPClientError, match="403"):
        talk(link, [])


def test_a_token_of_ones_own_opens_the_page(link):
    assert link.endswith("?token=mine%20%26%20yours")
    assert b"<title>Like for Like: quiz</title>" in fetch(link).read()


@pytest.mark.parametrize(
    "headers",
    [{"Host": "other.invalid"}, {"Origin": "http://other.invalid"}, {"Origin": "null"}],
)
def test_another_host_name_or_origin_is_refused_even_with_the_token(link, headers):
    refusal(Request(link, headers=headers))
    with pytest.raises(HTTPClientError, match="403"):
        talk(link, [], headers=headers)


def test_each_tab_has_its_own_state(link):
    show = {"action": "show"}
    replies = talk(link, [{"action": "topic", "value": "errors"}, show], [show])
    assert [each["reply"]["route"] for each in replies] == ["topic errors", "topic errors", "home"]


def test_a_message_past_the_limit_is_refused_and_a_faulty_one_ends_nothing(link):
    assert talk(link, [{"action": "show", "value": "x" * server.MAX_MESSAGE}]) == [None]
    faulty, sound = talk(link, [{}, {"action": "show"}])
    assert ("did not work" in faulty["failure"], sound["reply"]["route"]) == (True, "home")


def test_it_listens_on_this_machine_alone_and_passes_over_a_port_in_use():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        [listening] = server._listen(taken.getsockname()[1])
        with listening:
            address, port = listening.getsockname()
            assert (address, port > taken.getsockname()[1]) == ("127.0.0.1", True)


@pytest.mark.parametrize(
    ("option", "cause"), [("--token=", "needs a token"), ("--port=70000", "no port 70000")]
)
def test_an_unusable_option_is_named(option, cause):
    assert cause in str(CliRunner().invoke(app, ["quiz", "--no-browser", option]).exception)


@pytest.mark.slow
def test_the_browser_is_let_in_by_a_link_that_works_once(tmp_path):
    browser, opened = tmp_path / "browser.py", tmp_path / "opened"
    browser.write_text(
        f"import sys, pathlib; pathlib.Path({str(opened)!r}).write_text(sys.argv[1])"
    )
    env = {"BROWSER": f"{shlex.join([sys.executable, str(browser)])} %s"}
    with served("quiz", env=env, browser=True) as printed:
        deadline = time.monotonic() + PATIENCE
        while not (opened.exists() and (link := opened.read_text())):
            assert time.monotonic() < deadline
            time.sleep(0.05)
        assert urlsplit(link).query != urlsplit(printed).query
        with_cookies = build_opener(ProxyHandler({}), HTTPCookieProcessor()).open
        assert b"<main>" in with_cookies(link).read()
        assert b"<main>" in with_cookies(link.partition("?")[0]).read()  # a reload
        refusal(link)


@pytest.mark.browser
def test_the_page_keeps_the_text_and_says_so_when_it_is_too_long_or_the_server_stops(page):
    with served("quiz") as link:
        page.goto(link)
        quiz = QuizPage(page)
        quiz.click("MAE versus RMSE")
        assert "token" not in page.url
        box = quiz.root.locator("form input[type=text], form textarea").first
        quiz.skip_until(lambda _: box.count())
        box.evaluate("box => (box.value = 'é '.repeat(340_000))")
        box.dispatch_event("input")
        expect(page.locator("#failure")).to_contain_text("too long")
        box.fill("12")
        expect(page.locator("#failure")).to_be_hidden()
    expect(page.locator("#failure")).to_contain_text("nothing more can be saved")
    expect(box).to_have_value("12")
