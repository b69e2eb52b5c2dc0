import json

import pytest

from grader.apps.notebook.session import Session
from grader.apps.progress.progress import TOPICS
from grader.apps.progress.store import Store
from grader.apps.web.app import WebApp


def new_page():
    """A reload starts Python afresh, and all that it hears comes as JSON."""
    host = WebApp(Session(store=Store(None)))

    def send(topic, action, value="", form=None, draft=None):
        message = {"action": action, "value": value, "form": form}
        request = {"to": "quiz", "topic": topic, "message": message, "draft": draft}
        return json.loads(host.carry(json.dumps(request)))

    return send


@pytest.mark.parametrize("topic", TOPICS)
def test_a_reload_returns_to_the_same_question_with_its_hint(topic):
    send = new_page()
    send("", "topic", topic)
    before = send("", "hint")
    after = new_page()("", "show", before["route"], draft=before["draft"])
    assert after["html"] == before["html"]


def test_a_question_that_a_new_build_asks_differently_is_dropped():
    draft = new_page()("errors", "show")["draft"]
    reworded = draft | {"asks": {"topic": "errors", "prompt": "Old words"}, "form": {"a": ["1"]}}
    for stale in (reworded, {"form": {}}):
        assert new_page()("errors", "show", draft=stale)["draft"]["item"] != draft["item"]
