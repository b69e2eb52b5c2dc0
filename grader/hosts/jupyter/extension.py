"""The IPython extension: it makes `%%answer` blocks work."""

import os
import re
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Protocol

from IPython.core.interactiveshell import InteractiveShell
from IPython.display import display

from grader.apps.card.card import Notice
from grader.apps.notebook.session import Session
from grader.marking import Question
from grader.marking.blocks import Block, find_block, split_blocks

if TYPE_CHECKING:
    from grader.apps.handout.live import Handout


class Responder(Protocol):
    def answer(self, block: Block) -> object:
        """What to display under the block."""

    def points(self, name: str) -> float:
        """The automatic points earned on a question."""


session = Session()
responder: Responder = session  # a handout puts its own here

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


def _allow_own_modules(_cell: object) -> None:
    """The notebook's folder is off the path until the user runs a cell."""
    if "" not in sys.path and not os.environ.get("PYTHONSAFEPATH"):
        sys.path.append("")


def start_handout(line: str) -> None:
    if isinstance(damage := use_handout(line), Notice):
        display(damage)


def use_handout(line: str) -> "Handout | Notice":
    """From now on, blocks answer the handout that `line` holds. A notice says why they cannot."""
    from grader.apps.handout.live import open_handout

    global responder
    try:
        responder = handout = open_handout(line, responder, _course_questions)
    except ValueError as damage:
        return Notice(str(damage))
    return handout


def _course_questions(stamp: str, typed_id: str) -> tuple[Question, ...]:
    """Only nbgrader's test cells need these, inside the instructor's course."""
    from grader.classroom.key import course_key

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
    from grader.apps.handout.live import Handout

    if isinstance(responder, Handout):
        responder.show(line.strip())
    else:
        display(NOT_STARTED)
