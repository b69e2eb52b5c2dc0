"""Python's side of the web edition. It hands each message to the app that the notebook uses."""

import base64
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from grader import course
from grader.apps.notebook import open_notebook
from grader.apps.notebook.session import Session
from grader.apps.page.app import Message
from grader.apps.web import transfer
from grader.apps.web.work_file import write_work
from grader.files.errors import UserError

if TYPE_CHECKING:
    from grader.apps.quiz.app import QuizApp


@dataclass
class WebApp:
    """The labs and the quiz are imported when first asked for, to keep the start quick.

    A chosen `file` comes in base 64.
    """

    session: Session = field(default_factory=Session)
    _quizzes: dict[str, "QuizApp"] = field(default_factory=dict)

    def forms(self, chapter: str, message: Message) -> Message:
        reply = open_notebook.reply(message, self.session, None)
        open_notebook.record(message, self.session)
        return reply | {"points": transfer.points(self.session.answers, chapter)}

    def lab(self, name: str, message: Message) -> Message:
        from grader.apps.lab.app import LabApp
        from grader.course import labs

        lab = labs.load(name)
        return LabApp(lab, lab.preset(None)).reply(message)

    def quiz(self, topic: str, message: Message) -> Message:
        from grader.apps.quiz.app import QuizApp
        from grader.apps.quiz.quiz import Quiz

        if topic not in self._quizzes:
            quiz = Quiz(self.session.store, topic or None, self.session.clock, in_browser=True)
            self._quizzes[topic] = QuizApp(quiz)
        return self._quizzes[topic].reply(message)

    def record(self, cells: list[Message]) -> None:
        from grader.apps.web.catching_up import record_answers

        record_answers(cells, self.session.store, self.session.clock)

    def recover(self, edits: list[Message]) -> None:
        from grader.apps.web.catching_up import recover_typing

        recover_typing(edits, self.session.store, self.session.clock)

    def adopt(self, draft: Message) -> None:
        from grader.apps.web.catching_up import adopt_question

        adopt_question(draft, self.session.store, self.session.clock)

    def notebook(self, blank: str, cells: transfer.Cells) -> Message:
        return {"file": transfer.filled_notebook(blank, cells)}

    def save(self, cells: transfer.Cells) -> Message:
        path = self.session.store.path
        return {"file": write_work(cells, path.read_bytes() if path and path.exists() else b"")}

    def read(self, name: str, file: str) -> Message:
        """What a file holds. Nothing is changed."""
        from grader.apps.web.loading import opened

        try:
            chosen = opened(base64.b64decode(file))
        except UserError as reason:
            return {"refusal": f"{name} {reason}. Nothing was changed."}
        return {
            "cells": chosen.work.cells,
            "labels": chosen.labels,
            "doubts": chosen.work.doubts[:10],
            "conflicts": list(chosen.conflicts(self.session.store, self.session.clock)),
        }

    def add(self, file: str, picks: list[Message], cells: transfer.Cells) -> Message:
        """Add a file's progress. Its chapters' answers are among the `cells` by now."""
        from grader.apps.web.loading import opened

        chosen, answers = opened(base64.b64decode(file)), transfer.work_in(cells.values()).answers
        chapters = {course.chapter(course.question(q).topic).name for q in chosen.work.answers}
        points = {name: transfer.points(answers, name) for name in chapters}
        return chosen.add_progress(picks, self.session.store, self.session.clock) | {
            "points": points
        }
