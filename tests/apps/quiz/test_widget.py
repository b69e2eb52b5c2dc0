import pytest

from grader.apps.progress.store import Store
from grader.hosts.jupyter import quiz_widget as widget


@pytest.fixture
def shown(monkeypatch):
    shown = []
    monkeypatch.setattr(widget, "display", lambda *outputs: shown.append(outputs))
    monkeypatch.setattr(widget, "_widgets", {})
    return shown


def test_running_the_cell_draws_nothing_and_makes_one_widget(shown):
    for name in ("errors", "Errors", "05-mae-against-rmse"):
        widget.show(name, Store(None))
    [live] = {live for live, _ in shown}
    assert (live.app.quiz.topic, live.app.quiz.practice) == ("errors", None)
    assert "Shift+Enter" in shown[0][1]._repr_mimebundle_()["text/plain"]


@pytest.mark.parametrize(("topic", "message"), [("leaks", "leakage"), ("start", "no quiz topic")])
def test_an_unknown_topic_gets_the_nearest(shown, topic, message):
    with pytest.raises(ValueError, match=message):
        widget.show(topic, Store(None))
