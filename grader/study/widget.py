"""The quiz in a notebook or on a Voila page."""

from IPython.display import display

from grader import bank
from grader.jupyter.bridge import Bridge
from grader.marking.names import unknown
from grader.render import render
from grader.render.card import OUTCOMES, Notice
from grader.study.app import QuizApp
from grader.study.progress import TOPICS
from grader.study.quiz import Quiz
from grader.study.store import Store


class _StandIn(Notice):
    """Follows the widget, and is hidden while that works."""

    def _repr_mimebundle_(self, **_: object) -> dict[str, str]:
        html = render("quiz/stand-in.html", message=self.message, outcomes=OUTCOMES)
        return {"text/html": html, "text/plain": self.message}


# Running a cell again shows the same widget: nothing piles up, and the open question stays.
_widgets: dict[str | None, Bridge] = {}


def show(topic: str | None, store: Store) -> None:
    if topic is not None:
        name, topic = str(topic), bank.chapter(str(topic)).topic
        if topic not in TOPICS:
            raise ValueError(unknown("quiz topic", name, TOPICS))
    if topic not in _widgets or _widgets[topic].comm is None:
        _widgets[topic] = Bridge(QuizApp(Quiz(store, topic)), "Quiz")
    message = (
        "To get a question with new numbers, click this cell and press Shift+Enter. "
        "The quiz needs a running notebook that can show widgets, such as JupyterLab."
    )
    display(_widgets[topic], _StandIn(message))
