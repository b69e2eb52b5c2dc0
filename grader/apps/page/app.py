"""What the quiz, a lab and the review page have in common. None of them knows its host.

An app's script, `NAME.js`, exports `mount(element, send)`. The host carries each
message from `send` to the app's `reply`, and the reply back. The first is `{"action": "show"}`.
"""

import re
from dataclasses import asdict
from functools import cache
from pathlib import Path
from typing import Any, ClassVar, Protocol

from grader.apps.page.pages import render
from grader.apps.page.palette import DARK, LIGHT

Message = dict[str, Any]  # only what JSON can hold
_IMPORT = re.compile(r'^import \{[^}]*\} from "(.+)";\n', re.MULTILINE)


class App(Protocol):
    name: ClassVar[str]  # the path of its script and its style sheet, such as "apps/quiz/quiz"

    def reply(self, message: Message) -> Message: ...


def script_of(name: str) -> str:
    """One module, with the exports of `name` alone."""
    script = Path(__file__).parents[2] / f"{name}.js"
    return joined(script, set(), exports=True)


def joined(script: Path, done: set[Path], *, exports: bool = False) -> str:
    """A module after all that it imports, as one script: a widget or a saved page has no files."""
    if (script := script.resolve()) in done:
        return ""
    done.add(script)
    text = script.read_text(encoding="utf-8")
    imported = [joined(script.parent / name, done) for name in _IMPORT.findall(text)]
    own = _IMPORT.sub("", text)
    return "".join([*imported, own if exports else re.sub(r"(?m)^export ", "", own)])


@cache
def style_of(name: str) -> str:
    return render(f"{name}.css", light=asdict(LIGHT), dark=asdict(DARK))
