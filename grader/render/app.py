"""What the quiz, a lab and the review page have in common. None of them knows its host.

An app's script, `templates/NAME/NAME.js`, exports `mount(element, send)`. The host carries each
message from `send` to the app's `reply`, and the reply back. The first is `{"action": "show"}`.
"""

from dataclasses import asdict
from functools import cache
from typing import Any, ClassVar, Protocol

from grader.render.pages import render, source
from grader.render.palette import DARK, LIGHT

Message = dict[str, Any]  # only what JSON can hold


class App(Protocol):
    name: ClassVar[str]

    def reply(self, message: Message) -> Message: ...


def script_of(name: str) -> str:
    return source(f"{name}/{name}.js")


@cache
def style_of(name: str) -> str:
    return render(f"{name}/{name}.css", light=asdict(LIGHT), dark=asdict(DARK))
