"""The IPython extension: it makes `%%answer` blocks work, and answers JupyterLab's forms."""

import json
import os
import re
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Protocol

from IPython.core.getipython import get_ipython
from IPython.core.interactiveshell import InteractiveShell
from IPython.display import display

from grader.marking import Question
from grader.marking.blocks import Block, find_block, split_blocks
from grader.render.card import Notice
from grader.study.session import Session

if TYPE_CHECKING:
    from grader.handout.live import Handout


class Responder(Protocol):
    def answer(self, block: Block) -> object:
        """What to display under the block."""

    def points(self, name: str) -> float:
        """The automatic points earned on a question."""


session = Session()
responder: Responder = session  # a handout puts its own here
_opened: "Handout | Notice | None" = None  # the handout that the forms found in the notebook

REPLY = "application/vnd.like-for-like+json"
HANDOUT_BLOCK = re.compile(r"student|q\d+", re.IGNORECASE)
NOT_STARTED = Notice(
    "The assignment is not loaded yet. Choose Run, then Run All Cells. Your answers are safe."
)


def load(shell: InteractiveShell) -> None:
    shell.register_magic_function(_answer, magic_kind="cell", magic_name="answer")
    shell.register_magic_function(_question, magic_kind="line", magic_name="question")
    # A plain cell magic fails on an empty body, a comment above it or `%%Answer`, and IPython
    # edits its body. Going first hands us the cell as it is saved, and so as it is graded.
    if _pass_raw_block not in shell.input_transformers_cleanup:
        shell.input_transformers_cleanup.insert(0, _pass_raw_block)
        shell.events.register("pre_run_cell", _allow_own_modules)


def serve(text: str) -> None:
    """Answer a message from the JupyterLab extension, which sends it through `kernel.js`."""
    # Merely opening a notebook must not import a numpy.py that lies beside it, now or when a lab
    # is moved. The folder returns to the path when the user runs a cell.
    sys.path[:] = filter(None, sys.path)
    from grader import open_notebook

    global _opened
    message = json.loads(text)
    if "show" in message:
        _show(message["show"]["name"], message["show"]["args"])
        return
    if message.get("opening"):
        shell = get_ipython()
        assert shell and shell.extension_manager
        shell.extension_manager.load_extension("grader")
        _opened = _open_handout(message["handout"]) if "handout" in message else None
    display({REPLY: open_notebook.reply(message, session, _opened)}, raw=True)
    if _opened is None:
        open_notebook.record(message, session)


def _show(name: str, args: list[str]) -> None:
    """Nothing that is shown here is saved, so a lab needs no still picture."""
    try:
        if name == "lab" and args:
            from grader import labs

            labs.show(*args, still=False)
        elif name == "quiz":
            from grader.study import widget

            widget.show(args[0] if args else None, session.store)
    except ValueError as unknown:
        display(Notice(str(unknown)))


def _allow_own_modules(_cell: object) -> None:
    if "" not in sys.path and not os.environ.get("PYTHONSAFEPATH"):
        sys.path.append("")


def start_handout(line: str) -> None:
    """From now on, blocks answer the handout that `line` holds."""
    if isinstance(damage := _open_handout(line), Notice):
        display(damage)


def _open_handout(line: str) -> "Handout | Notice":
    from grader.handout.live import open_handout

    global responder
    try:
        responder = handout = open_handout(line, responder, _course_questions)
    except ValueError as damage:
        return Notice(str(damage))
    return handout


def _course_questions(stamp: str, typed_id: str) -> tuple[Question, ...]:
    """Only nbgrader's test cells need these, inside the instructor's course."""
    from grader.classroom.stored.key import course_key

    return course_key(Path.cwd(), stamp).questions_for(typed_id)


def _pass_raw_block(lines: list[str]) -> list[str]:
    source = "".join(lines)
    if find_block(source) is None:
        return lines
    return [f"get_ipython().run_cell_magic('answer', '', {source!r})\n"]


def _answer(line: str, cell: str) -> None:
    """Grade an answer block: `%%answer example1`, then a `name = value` line for each part."""
    for block in split_blocks(f"%%answer {line}\n{cell}" if line else cell):
        early = responder is session and HANDOUT_BLOCK.fullmatch(block.question)
        display(NOT_STARTED if early else responder.answer(block))


def _question(line: str) -> None:
    """In a handout, show a question with the student's own numbers: `%question q1`."""
    from grader.handout.live import Handout

    if isinstance(responder, Handout):
        responder.show(line.strip())
    else:
        display(NOT_STARTED)
