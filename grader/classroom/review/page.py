"""The marking page's widget. Views travel as messages, and every decision is the sitting's."""

from dataclasses import asdict
from pathlib import Path
from typing import Any

from anywidget import AnyWidget
from IPython.display import display
from traitlets import Unicode

from grader.classroom.review.desk import open_desk
from grader.classroom.review.sitting import Sitting
from grader.render import render
from grader.render.card import Notice
from grader.render.palette import DARK, LIGHT


class ReviewPage(AnyWidget):
    _esm = (Path(__file__).parent / "review.js").read_text(encoding="utf-8")
    _css = render("review.css", light=asdict(LIGHT), dark=asdict(DARK))
    page = Unicode().tag(sync=True)

    def __init__(self, sitting: Sitting) -> None:
        super().__init__(page=sitting.html())
        self.sitting = sitting
        self.on_msg(self._answer)

    def _answer(self, _widget: object, request: dict[str, Any], _buffers: object) -> None:
        self.send(self.sitting.act(request))


def show(folder: str) -> None:
    try:
        display(ReviewPage(Sitting(open_desk(Path(folder)))))
    except (ValueError, OSError) as problem:
        display(Notice(str(problem)))
