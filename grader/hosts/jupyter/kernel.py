"""The kernel's end of the JupyterLab extension, which reaches it through `kernel.js`."""

import json
import sys
from functools import cache
from typing import TYPE_CHECKING

from IPython.core.getipython import get_ipython
from IPython.display import display

from grader.apps.card.card import Notice
from grader.apps.notebook import open_notebook
from grader.apps.page.app import App, Message, script_of, style_of
from grader.hosts.jupyter import extension

if TYPE_CHECKING:
    from grader.apps.handout.live import Handout

REPLY = "application/vnd.like-for-like+json"
_handout: "Handout | Notice | None" = None  # what was found in the notebook when it was opened


def serve(text: str) -> None:
    # Merely opening a notebook must not import a numpy.py that lies beside it, now or when a lab
    # is moved. The folder returns to the path when the user runs a cell.
    sys.path[:] = filter(None, sys.path)
    global _handout
    message = json.loads(text)
    if "files" in message:
        _send({"script": script_of("apps/notebook/notebook"), "sheet": style_of("apps/form/block")})
    elif "app" in message:
        _send(_from_app(message.get("message"), **message["app"]))
    else:
        if message.get("opening"):
            shell = get_ipython()
            assert shell and shell.extension_manager
            shell.extension_manager.load_extension("grader")
            _handout = extension.use_handout(message["handout"]) if "handout" in message else None
        _send(open_notebook.reply(message, extension.session, _handout))
        if _handout is None:
            open_notebook.record(message, extension.session)


def _send(reply: Message) -> None:
    display({REPLY: reply}, raw=True)


def _from_app(message: Message | None, name: str, args: list[str]) -> Message:
    """With no message, all that is needed to show the app, or else a notice."""
    try:
        app = _app(name, *args)
    except ValueError as unknown:
        return Notice(str(unknown))._repr_mimebundle_()
    if message is not None:
        return app.reply(message)
    opening = app.reply({"action": "show"})
    return {"script": script_of(app.name), "sheet": style_of(app.name), "opening": opening}


@cache  # so that reloading the page keeps the quiz's open question
def _app(name: str, subject: str | None = None, preset: str | None = None) -> App:
    if name == "quiz":
        from grader.hosts.jupyter.quiz_widget import quiz_on

        return quiz_on(subject, extension.session.store)
    from grader.apps.lab.app import opened

    return opened(subject or "", preset)
