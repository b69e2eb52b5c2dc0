"""From a notebook's cells to its answers. Both grading routes come through `read_answers`.

Only the cells' text is read: never their outputs, and their ids only where a header was lost.
"""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any

from grader import course
from grader.apps.handout.identity import folded
from grader.classroom.assignment import Assignment
from grader.classroom.doubts import Doubt, doubt
from grader.classroom.submissions.loose_text import (
    Cell,
    adopt,
    blank_parts,
    doubts_about,
    quoted,
    written_elsewhere,
)
from grader.classroom.submissions.scan import MAX_CELL, NOTHING, scan
from grader.course.editions import digest
from grader.marking import Question, Written
from grader.marking.blocks import Block, Typed, prompt_lines, read_block

DOUBTS_PER_BLOCK = 3
NO_ID = doubt("no-id")


@dataclass
class Answers:
    """`typed` has every question's id, and under it the text of each part that a block names.

    `notes` tell of what was irregular but certain; `doubts` call for review. If `withheld`, no
    score may be given until a person has looked: it is not certain which questions were answered.
    If `foreign`, this is some other notebook, and nothing was read from it.
    """

    questions: tuple[Question, ...]
    typed: dict[str, dict[str, str]]
    typed_id: str = ""
    notes: list[str] = field(default_factory=list)
    doubts: list[Doubt] = field(default_factory=list)
    withheld: bool = False
    foreign: bool = False

    @property
    def filled(self) -> int:
        """How many parts have something typed."""
        return sum(bool(text) for parts in self.typed.values() for text in parts.values())


def read_answers(cells: Iterable[Mapping[str, Any]], assignment: Assignment) -> Answers:
    """For each part, the last value that is not blank counts."""
    seen = _scanned(cells, assignment)
    ids = {folded(c.scan.typed_id): c.scan.typed_id for c in seen if c.scan.typed_id}
    typed_id = next((c.scan.typed_id for c in reversed(seen) if c.scan.typed_id), "")
    found = Answers(
        assignment.questions_for(typed_id), {q: {} for q in assignment.layout}, typed_id
    )
    stamps = {stamp for cell in seen for stamp in cell.scan.stamps}
    if not _is_another(seen, stamps, assignment):
        _collect(seen, assignment, found)
    if not any(found.typed.values()) and not found.doubts:
        found.doubts.append(_what_it_is(seen, stamps, assignment))
        found.foreign = found.withheld = True
        return found
    if assignment.drawn:
        _check_identity(found, stamps, list(ids.values()), assignment)
    _note_gaps(found)
    found.notes, found.doubts = list(dict.fromkeys(found.notes)), list(dict.fromkeys(found.doubts))
    return found


def _scanned(cells: Iterable[Mapping[str, Any]], assignment: Assignment) -> list[Cell]:
    """The cells that may matter. Those given to students are passed over, but for their blocks."""
    seen = []
    for index, cell in enumerate(cells):
        source = cell.get("source") or cell.get("input") or ""  # `input` in format 3
        text = (source if isinstance(source, str) else "".join(source)).strip()
        if assignment.stock and not text.startswith("%%") and digest(text) in assignment.stock:
            continue
        if (found := scan(text, assignment)) is not NOTHING:
            label = label_of(cell) if found.loose else ""
            seen.append(Cell(index, cell.get("cell_type") == "code", label, found))
    return seen


def _is_another(seen: list[Cell], stamps: set[str], assignment: Assignment) -> bool:
    """Handouts share their question ids, so only the stamp tells them apart."""
    if assignment.drawn and stamps:
        return assignment.stamp not in stamps
    if any(cell.scan.blocks for cell in seen):
        return False
    return bool(stamps) or any(cell.scan.strangers for cell in seen)


def label_of(cell: Mapping[str, Any]) -> str:
    """The name that a cell was released under, if anything of it is left."""
    try:
        return str(cell["metadata"]["nbgrader"]["grade_id"])
    except (KeyError, TypeError):
        return str(cell.get("id", ""))


def _collect(seen: list[Cell], assignment: Assignment, found: Answers) -> None:
    blocks = {cell.index: list(cell.scan.blocks) for cell in seen if cell.scan.blocks}
    _merge(blocks, assignment, found)
    unplaced, adopted = [], []
    for cell in (cell for cell in seen if cell.scan.loose):
        before = blocks[cell.index - 1][-1] if blocks.get(cell.index - 1) else None
        block = adopt(cell, before, found.typed, assignment)
        if block is None:
            unplaced.append((cell, before))
            continue
        if before and block.part and (before.question, before.part) == (block.question, block.part):
            blocks[cell.index - 1].pop()
            block = Block(block.question, block.part, f"{before.body}\n{block.body}".strip())
        blocks.setdefault(cell.index, []).insert(0, block)
        adopted.append(f"{block.question}: A cell without its %%answer line was read as its block.")
    if adopted:
        _merge(blocks, assignment, found)
        found.notes += adopted
    blank = blank_parts(found.typed, assignment) if unplaced else {}
    for cell, before in unplaced:
        found.doubts += doubts_about(cell, before, found.typed, blank)
    if not found.filled and not found.doubts and any(found.typed.values()):
        found.doubts += written_elsewhere([cell for cell, _ in unplaced])
    unread = {cell.scan.unread for cell in seen}
    if "block" in unread:
        found.doubts.append(doubt("long-block", limit=f"{MAX_CELL:,}"))
    elif "text" in unread and _missing_cells(found):
        found.doubts.append(doubt("long-cell", limit=f"{MAX_CELL:,}"))


def _merge(blocks: Mapping[int, list[Block]], assignment: Assignment, found: Answers) -> None:
    """Read the blocks afresh, in the notebook's order."""
    found.typed, found.notes, found.doubts = {name: {} for name in assignment.layout}, [], []
    conflicts = []
    for block in (block for index in sorted(blocks) for block in blocks[index]):
        (said, doubts), answers = _read(block, assignment), found.typed[block.question]
        for part, text in said.answers.items():
            before = answers.get(part, "")
            if text and before and text != before:
                conflicts.append(block.question)
                found.notes.append(
                    f"{block.question}.{part} has conflicting values, {quoted(before, 40)} and "
                    f"{quoted(text, 40)}. The last one counts."
                )
            answers[part] = text or before
        found.notes += [f"{block.question}: {note}" for note in said.notes]
        found.doubts += doubts
    for name in conflicts:
        # `%%answer q2` for `%%answer q3` names a real question, so only this can show the slip.
        for other in assignment.layout.values():
            if not found.typed[other.id] and found.typed[name].keys() & {p.id for p in other.parts}:
                found.doubts.append(doubt("block-gone", other.id, doubled=name, question=other.id))


@lru_cache(maxsize=4096)
def _read(block: Block, assignment: Assignment) -> tuple[Typed, list[Doubt]]:
    """A block's answers. Its doubts quote what was typed, for whoever has to settle them."""
    question = assignment.layout[block.question]
    said = read_block(block, question)
    if not said.doubts:
        return said, []
    given = set(prompt_lines(question))
    given |= {f"{part} = {text}".strip() for part, text in said.answers.items()}
    own = [line for line in map(str.strip, block.body.splitlines()) if line and line not in given]
    message = " ".join(said.doubts[:DOUBTS_PER_BLOCK])
    text = quoted(" | ".join(own), 600)
    return said, [doubt("unread-lines", block.question, detail=message, text=text)]


def _what_it_is(seen: list[Cell], stamps: set[str], assignment: Assignment) -> Doubt:
    if other_stamps := sorted(stamps - {assignment.stamp}):
        return doubt(
            "other-handout", found=other_stamps[0], wanted=assignment.stamp or assignment.name
        )
    topics = Counter(course.questions()[q].topic for cell in seen for q in cell.scan.strangers)
    if topics:
        chapter = course.chapter(topics.most_common(1)[0][0])
        return doubt(
            "other-chapter", found=chapter.name, detail=chapter.title, wanted=assignment.name
        )
    return doubt("no-blocks", wanted=assignment.name)


def _check_identity(
    found: Answers, stamps: set[str], ids: list[str], assignment: Assignment
) -> None:
    """Marks are right only against the numbers that the student saw."""
    doubts = []
    if not stamps:
        doubts.append(doubt("no-stamp", wanted=assignment.stamp))
    elif other_stamps := sorted(stamps - {assignment.stamp}):
        doubts.append(doubt("mixed-handouts", found=other_stamps[0]))
    if len(ids) > 1:
        listed = ", ".join(quoted(each, 40) for each in ids[:5])
        doubts.append(doubt("several-ids", typed=listed))
    elif not ids and (found.filled or found.doubts):
        doubts.append(NO_ID)
    found.doubts[:0] = doubts
    found.withheld = bool(doubts)


def _missing_cells(found: Answers) -> list[str]:
    gone = []
    for question in found.questions:
        named = found.typed[question.id]
        if not named:
            gone.append(question.id)
        else:
            written = (part.id for part in question.parts if isinstance(part, Written))
            gone += [f"{question.id}.{part}" for part in written if part not in named]
    return gone


def _note_gaps(found: Answers) -> None:
    if gone := _missing_cells(found):
        found.notes.append(
            f"No answer cell was found for {', '.join(gone)}, so that counts as blank."
        )
    if not found.filled and not found.doubts:
        found.notes.append("Nothing was filled in.")
