"""Python's side of a notebook with forms. Each message says what all its blocks hold just now.

A message has `cells`, and the ids of those to `draw`; `views`, the calls whose HTML follows the
answers; and, as the case may be, `opening`, the `handout` line, and the id of the cell to `check`.
All of it is data from a file that anyone may have written, and none of it is run.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from grader import course
from grader.apps.card.card import Card, Notice, Shown
from grader.apps.form.block_form import BlockForm, Help
from grader.apps.handout.identity import STUDENT, read_id
from grader.apps.handout.views import READINGS, Receipt
from grader.apps.notebook.contents import contents
from grader.apps.notebook.session import Session
from grader.apps.page.app import Message
from grader.apps.page.pictures import embedded
from grader.marking import Question, read
from grader.marking.blocks import Block, split_blocks
from grader.marking.names import resolve_name

if TYPE_CHECKING:
    from grader.apps.handout.live import Handout

NO_ID = "Enter your student ID at the top of this notebook, and your question will appear here."
NO_HANDOUT = Notice("This assignment's setup cell is missing. Download the assignment again.")
TWICE = (
    "This notebook answers this question in more than one cell. For each part, the lowest answer "
    "that is not blank is graded. To avoid a mix-up, delete the cell that you added."
)


@dataclass(frozen=True)
class CodeCell:
    """A cell that may hold a block. `label` is its nbgrader id.

    `newest` tells of each part's last edit: the student `id` then in use, its self-`score`, and
    whether it was `reworded` after it was scored.
    """

    id: str
    source: str
    label: str = ""
    hints: int = 0
    solution: bool = False
    newest: Mapping[str, Message] = field(default_factory=dict)

    @cached_property
    def blocks(self) -> list[Block]:
        # Half an emoji is valid JSON, but cannot be sent back.
        return split_blocks(self.source.encode("utf-8", "replace").decode())

    @property
    def help(self) -> Help:
        return Help(self.hints, self.solution)


def reply(message: Message, session: Session, handout: "Handout | Notice | None") -> Message:
    """`handout` is None in a chapter, and a notice if the handout could not be opened."""
    cells = [CodeCell(**cell) for cell in message["cells"]]
    if isinstance(handout, Notice):
        forms = {cell.id: BlockForm([handout]).drawing() for cell in cells if cell.blocks}
    elif handout:
        forms = _handout_forms(cells, handout)
    else:
        forms = _chapter_forms(cells, session, message)
    views = {
        name: _view(call["name"], call["args"], session, handout)._repr_mimebundle_()
        for name, call in message["views"].items()
    }
    student = "" if handout is None or isinstance(handout, Notice) else handout.typed_id
    return {"forms": dict.fromkeys(message["draw"]) | forms, "views": views, "student": student}


def record(message: Message, session: Session) -> None:
    """Store the answers that a chapter's message checks. The reply does not wait for the disk."""
    for cell in message["cells"]:
        if cell["id"] == message.get("check"):
            for block in CodeCell(**cell).blocks:
                session.record(session.card(block))


def _view(
    name: str, args: Sequence[str], session: Session, handout: "Handout | Notice | None"
) -> Shown:
    try:
        match name, args:
            case "score", []:
                return contents(Path.cwd())
            case "score", [chapter]:
                return replace(session.score(chapter), follows_the_file=True)
            case "question", [question]:
                if handout is None or isinstance(handout, Notice):
                    return handout or NO_HANDOUT
                return handout.view(question) if handout.typed_id else Notice(NO_ID)
    except ValueError as unknown:
        return Notice(str(unknown))
    return Notice(f"The call to {name} in this cell was changed, so nothing can be shown.")


def _chapter_forms(
    cells: Sequence[CodeCell], session: Session, message: Message
) -> dict[str, Message]:
    check = message.get("check")
    # Checking one block of a question may bring out the options or the rubric of another.
    checked = {block.question for cell in cells if cell.id == check for block in cell.blocks}
    draw = {cell.id for cell in cells if any(block.question in checked for block in cell.blocks)}
    draw.update(message["draw"])
    session.follow([(block, cell.help.most) for cell in cells for block in cell.blocks])
    session.self_scores = {
        (block.question.lower(), part): (edit["score"], edit["reworded"])
        for cell in cells
        for block in cell.blocks
        for part, edit in cell.newest.items()
        if edit["score"]
    }
    forms: dict[str, Message] = {}
    for cell in (cell for cell in cells if cell.id in draw):
        cards = [session.card(block) for block in cell.blocks]
        match cards:
            case [Card() as card] if card.rows:
                forms[cell.id] = _noting_copies(_graded(card, cell, session), cell, cells).drawing()
            case []:
                forms |= _lost(cell, course.questions().get)
            case _:
                forms[cell.id] = BlockForm(cards).drawing()
    return forms


def _graded(card: Card, cell: CodeCell, session: Session) -> BlockForm:
    question = card.result.question
    return BlockForm(
        [card],
        _header(question, cell.blocks[0]),
        question,
        card.rows,
        card.remarks,
        summary=card.points if card.marked and not card.untouched else "",
        shown=replace(card, hints=False, solution=False),
        help=cell.help,
        rubric=None if card.marked else next(iter(session.rubrics(card)), None),
        waits_for=session.waits_for(card),
    )


def _noting_copies(form: BlockForm, cell: CodeCell, cells: Sequence[CodeCell]) -> BlockForm:
    """A block that the student typed again is graded in place of the one above it."""
    names = [(block.question.lower(), block.part) for each in cells for block in each.blocks]
    if names.count((cell.blocks[0].question.lower(), cell.blocks[0].part)) == 1:
        return form
    return replace(form, remarks=[*form.remarks, TWICE])


def _handout_forms(cells: Sequence[CodeCell], handout: "Handout") -> dict[str, Message]:
    """All of them, since a new id changes every question."""
    blocks = [block for cell in cells for block in cell.blocks]
    ids = [block for block in blocks if resolve_name(block.question, [STUDENT])]
    # As in grading, the last id that is not blank counts, wherever it stands.
    student = next((b for b in reversed(ids) if read_id(b.body)), Block(STUDENT, None, ""))
    for cell in cells:
        for block in cell.blocks:
            handout.recall(block, {part: edit["id"] for part, edit in cell.newest.items()})
    greeting = handout.answer(student)
    forms: dict[str, Message] = {}
    for cell in cells:
        receipts = [greeting if block in ids else handout.answer(block) for block in cell.blocks]
        if not receipts:
            forms |= _lost(cell, lambda name: name == STUDENT or name in handout.pools)
        else:
            read_form = _read(receipts, cell.blocks[0], handout)
            drawing = _noting_copies(read_form, cell, cells).drawing(READINGS)
            form = str(embedded(str(drawing["form"]), handout.prompts.pictures))
            forms[cell.id] = {**drawing, "form": form}
    return forms


def _read(receipts: Sequence[Receipt | Notice], block: Block, handout: "Handout") -> BlockForm:
    receipt, *merged = receipts
    name = resolve_name(block.question, [STUDENT, *handout.pools])
    if merged or name is None:
        return BlockForm(receipts)
    if name == STUDENT:
        form = BlockForm(receipts, f"%%answer {STUDENT}", asks_id=True)
    elif not handout.typed_id:
        return BlockForm(
            receipts, remarks=["Enter your student ID before you answer."], closed=True
        )
    else:
        question = handout.question(name)
        own = block.part and resolve_name(block.part, [p.id for p in question.parts])
        parts = [p for p in question.parts if (p.id == own if block.part else p.kind != "written")]
        if not (blank := [(part, read(part, "")) for part in parts]):
            return BlockForm(receipts)
        form = BlockForm(receipts, _header(question, block), question, blank)
    if isinstance(receipt, Notice):
        return form
    begun = receipt.rows or form.asks_id
    summary = receipt.headline if begun else ""
    rows = receipt.rows or form.rows
    stale = bool(handout.stale(name).keys() & {part.id for part, _ in rows})
    return replace(form, rows=rows, remarks=receipt.remarks, summary=summary, stale=stale)


def _header(question: Question, block: Block) -> str:
    part = block.part and resolve_name(block.part, [p.id for p in question.parts])
    return f"%%answer {question.id}" + (f".{part}" if part else "")


def _lost(cell: CodeCell, is_question: Callable[[str], object]) -> dict[str, Message]:
    """A cell that was given out as a block, and is one no longer."""
    if not is_question(cell.label.partition("--")[0]):
        return {}
    header = f"%%answer {cell.label.replace('--', '.')}"
    return {cell.id: BlockForm([], header, lost=True).drawing()}
