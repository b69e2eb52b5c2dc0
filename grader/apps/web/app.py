"""Python's side of the web edition. It hands each message to the app that the notebook uses."""

import base64
import json
from contextlib import suppress
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from grader.apps.notebook import open_notebook
from grader.apps.notebook.session import Session
from grader.apps.page.app import Message
from grader.apps.web import transfer

if TYPE_CHECKING:
    from grader.apps.quiz.app import QuizApp


@dataclass
class WebApp:
    """The labs and the quiz are imported when first asked for, to keep the start quick."""

    session: Session = field(default_factory=Session)
    _quizzes: dict[str, "QuizApp"] = field(default_factory=dict)

    def carry(self, text: str) -> str:
        """A message is JSON with `to`, which names a method, and that method's arguments."""
        message = json.loads(text)
        return json.dumps(getattr(self, message.pop("to"))(**message))

    def forms(self, chapter: str, message: Message) -> Message:
        reply = open_notebook.reply(message, self.session, None)
        open_notebook.record(message, self.session)
        return reply | {"points": transfer.points(self.session.answers, chapter)}

    def lab(self, name: str, message: Message) -> Message:
        from grader.apps.lab.app import LabApp
        from grader.course import labs

        lab = labs.load(name)
        return LabApp(lab, lab.preset(None)).reply(message)

    def quiz(self, topic: str, message: Message, draft: Message | None = None) -> Message:
        from grader.apps.quiz.app import QuizApp
        from grader.apps.quiz.quiz import Quiz
        from grader.apps.web.drafts import draft_of, restore

        if topic not in self._quizzes:
            self._quizzes[topic] = QuizApp(Quiz(self.session.store, topic or None, in_browser=True))
        app = self._quizzes[topic]
        if draft:
            with suppress(LookupError, TypeError):  # another build of the site wrote it
                restore(app.quiz, draft)
        return app.reply(message) | {"draft": draft_of(app.quiz)}

    def notebook(self, blank: str, cells: transfer.Cells) -> Message:
        return {"file": transfer.filled_notebook(blank, cells)}

    def save(self, cells: transfer.Cells) -> Message:
        return {"file": transfer.work_file(cells, self.session.store)}

    def load(self, name: str, file: str, cells: transfer.Cells, prefer: str = "") -> Message:
        """`file` is in base 64."""
        try:
            return transfer.load(base64.b64decode(file), cells, self.session.store, prefer)
        except transfer.Refused as reason:
            return {"refusal": f"{name} {reason}. Nothing was changed."}
