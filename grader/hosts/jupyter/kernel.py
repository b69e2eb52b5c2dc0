"""The kernel's end of the JupyterLab extension, which reaches it through `kernel.js`."""

import json
import sys
from typing import TYPE_CHECKING

from IPython.core.getipython import get_ipython
from IPython.display import display

from grader.apps.card.card import Notice
from grader.apps.notebook import open_notebook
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
    if "show" in message:
        _show(message["show"]["name"], message["show"]["args"])
        return
    if message.get("opening"):
        shell = get_ipython()
        assert shell and shell.extension_manager
        shell.extension_manager.load_extension("grader")
        _handout = extension.use_handout(message["handout"]) if "handout" in message else None
    display({REPLY: open_notebook.reply(message, extension.session, _handout)}, raw=True)
    if _handout is None:
        open_notebook.record(message, extension.session)


def _show(name: str, args: list[str]) -> None:
    """Nothing that is shown here is saved, so a lab needs no still picture."""
    try:
        if name == "lab" and args:
            from grader.hosts.jupyter import lab_widget

            lab_widget.show(*args, still=False)
        elif name == "quiz":
            from grader.hosts.jupyter import quiz_widget

            quiz_widget.show(args[0] if args else None, extension.session.store)
    except ValueError as unknown:
        display(Notice(str(unknown)))
