"""The quiz in a notebook."""

from IPython.display import display

from grader import course
from grader.apps.card.card import OUTCOMES, Notice
from grader.apps.page import render
from grader.apps.progress.progress import TOPICS
from grader.apps.progress.store import Store
from grader.apps.quiz.app import QuizApp
from grader.apps.quiz.quiz import Quiz
from grader.files.errors import UserError
from grader.hosts.jupyter.bridge import Bridge
from grader.marking.names import unknown


class _StandIn(Notice):
    """Follows the widget, and is hidden while that works."""

    def _repr_mimebundle_(self, **_: object) -> dict[str, str]:
        html = render("apps/quiz/stand-in.html", message=self.message, outcomes=OUTCOMES)
        return {"text/html": html, "text/plain": self.message}


# Running a cell again shows the same widget: nothing piles up, and the open question stays.
_widgets: dict[str | None, Bridge] = {}


def quiz_on(topic: str | None, store: Store) -> QuizApp:
    if topic is not None:
        name, topic = str(topic), course.chapter(str(topic)).topic
        if topic not in TOPICS:
            raise UserError(unknown("quiz topic", name, TOPICS))
    return QuizApp(Quiz(store, topic))


def show(topic: str | None, store: Store) -> None:
    app = quiz_on(topic, store)
    topic = topic and course.chapter(str(topic)).topic
    if topic not in _widgets or _widgets[topic].comm is None:
        _widgets[topic] = Bridge(app, "Quiz")
    message = (
        "To get a question with new numbers, click this cell and press Shift+Enter. "
        "The quiz needs a running notebook that can show widgets, such as JupyterLab."
    )
    display(_widgets[topic], _StandIn(message))
