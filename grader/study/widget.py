"""The quiz in a notebook or on a Voila page: actions come in, and screens go out."""

from pathlib import Path
from typing import Any

from anywidget import AnyWidget
from IPython.display import display

from grader import bank
from grader.marking.names import unknown
from grader.render.card import Notice
from grader.study.progress import TOPICS
from grader.study.quiz import Quiz
from grader.study.screens import STYLE, TEMPLATES, screen_of
from grader.study.store import Store


class QuizWidget(AnyWidget):
    """It has no state of its own to save, and draws nothing until a browser asks."""

    _esm = (Path(__file__).parent / "static" / "quiz.js").read_text(encoding="utf-8")
    _css = STYLE

    def __init__(self, quiz: Quiz) -> None:
        super().__init__()
        self.quiz = quiz
        self.on_msg(self._answer)

    def __repr__(self) -> str:
        return "Quiz"

    def _answer(self, _widget: object, request: dict[str, Any], _buffers: object) -> None:
        quiz, action, reply = self.quiz, request["action"], {"view": request["view"]}
        screen = quiz.screen
        quiz.act(action, request.get("value", ""), request.get("form"))
        if action == "draft" and quiz.screen == screen:
            return
        if action == "export" and quiz.store.path:
            reply["file"] = quiz.store.export()
        self.send(reply | {"action": action, "html": screen_of(quiz)})


class _StandIn(Notice):
    """Follows the widget, and is hidden while that works."""

    def _repr_mimebundle_(self, **_: object) -> dict[str, str]:
        html = TEMPLATES.get_template("stand-in.html").render(message=self.message)
        return {"text/html": html, "text/plain": self.message}


# Running a cell again shows the same widget: nothing piles up, and the open question stays.
_widgets: dict[str | None, QuizWidget] = {}


def show(topic: str | None, store: Store) -> None:
    if topic is not None:
        name, topic = str(topic), bank.chapter(str(topic)).topic
        if topic not in TOPICS:
            raise ValueError(unknown("quiz topic", name, TOPICS))
    if topic not in _widgets or _widgets[topic].comm is None:
        _widgets[topic] = QuizWidget(Quiz(store, topic))
    message = (
        "For a question with fresh numbers, click this cell and press Shift+Enter. "
        "The quiz needs a running notebook that can show widgets, such as JupyterLab."
    )
    display(_widgets[topic], _StandIn(message))
