"""Work going out of the browser and coming in: a chapter as a notebook, or all of it as one file.

The browser keeps a cell for each form, under its block's name. A cell has the block's `source`,
less the prompts, which a later edition may reword; and the `metadata` that the form has set.
"""

import base64
import json
from collections import defaultdict
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from grader import course
from grader.apps.card.card import Card
from grader.apps.notebook.session import Session
from grader.apps.page.app import Message
from grader.apps.progress import database
from grader.apps.progress.records import ExamAnswer, ExamRecord, ProgressRecord, SelfScore
from grader.apps.progress.store import Store
from grader.files.errors import UserError
from grader.files.notebook import NotANotebook, read_cells
from grader.marking import Written
from grader.marking.blocks import Block, read_block, split_blocks, write_block, write_written
from grader.marking.names import resolve_name

Cells = dict[str, dict[str, Any]]

FORMAT, VERSION = "like-for-like-work", 1
FORMS_METADATA = "like_for_like_"  # how the keys start


class Refused(UserError):
    """Its message ends a sentence that starts with the file's name."""


@dataclass
class ChapterWork:
    """`doubts` tell of text that may be an answer, and was not read."""

    answers: defaultdict[str, dict[str, str]] = field(default_factory=lambda: defaultdict(dict))
    metadata: dict[str, dict[str, Any]] = field(default_factory=dict)
    doubts: list[str] = field(default_factory=list)


def name_of(block: Block) -> str:
    return f"{block.question}.{block.part}" if block.part else block.question


def points(answers: Mapping[str, Mapping[str, str]], chapter: str) -> float:
    begun = [each for each in course.chapter(chapter).questions if answers.get(each.id)]
    return sum(Card(each.check(**answers[each.id])).score for each in begun)


def filled_notebook(blank: str, cells: Cells) -> str:
    """The chapter as it is given out, with the answers in its blocks and their cards below."""
    notebook, work = json.loads(blank), _read(cells.values())
    session = Session(store=Store(None))
    for cell in notebook["cells"]:
        for block in split_blocks("".join(cell["source"])) if cell["cell_type"] == "code" else ():
            question = course.question(block.question)
            answers = work.answers[question.id]
            part = next((each for each in question.parts if each.id == block.part), None)
            if part:
                source = write_written(question, part, answers.get(part.id, ""))
            else:
                source = write_block(question, answers)
            cell["source"] = source.splitlines(keepends=True)
            cell["metadata"] |= work.metadata.get(name_of(block), {})
            card = session.card(split_blocks(source)[0])
            if isinstance(card, Card) and not card.untouched:
                data = card._repr_mimebundle_()
                cell["outputs"] = [{"output_type": "display_data", "data": data, "metadata": {}}]
    return json.dumps(notebook, indent=1)


def work_file(cells: Cells, store: Store) -> str:
    """`progress` is the quiz's SQLite file, which has a version of its own."""
    progress = store.path.read_bytes() if store.path and store.path.exists() else b""
    encoded = base64.b64encode(progress).decode()
    return json.dumps({"format": FORMAT, "version": VERSION, "cells": cells, "progress": encoded})


def load(file: bytes, cells: Cells, store: Store, prefer: str = "") -> Message:
    """Add a notebook's or a work file's contents to the browser's. A blank never erases.

    Where answers differ, `prefer` is "file" or "browser". Without it nothing is done, and the
    reply only counts the `conflicts`. Otherwise it has the `cells` to keep.
    """
    mine, (theirs, records) = _read(cells.values()), _open(file)
    given = [(q, part, text) for q, parts in theirs.answers.items() for part, text in parts.items()]
    if not given and not records:
        raise Refused("holds no answers to this workbook's chapters")
    conflicts = sum(mine.answers[q].get(part, text) != text for q, part, text in given)
    if conflicts and not prefer:
        return {"conflicts": conflicts}
    loaded = [(q, p, text) for q, p, text in given if prefer == "file" or p not in mine.answers[q]]
    loaded = [(q, part, text) for q, part, text in loaded if mine.answers[q].get(part) != text]
    for question, part, text in loaded:
        mine.answers[question][part] = text
    for name, metadata in theirs.metadata.items():
        own = mine.metadata.get(name, {})
        mine.metadata[name] = own | metadata if prefer == "file" else metadata | own
    topics = {course.question(question).topic for question, _, _ in loaded}
    changed = [chapter for chapter in course.CHAPTERS if chapter.topic in topics]
    return {
        "cells": _cells_of(mine),
        "points": {each.name: points(mine.answers, each.name) for each in changed},
        "said": [
            _summary(len(loaded), [each.title for each in changed]),
            *_add_progress(records, store),
            *theirs.doubts[:10],
        ],
    }


def _summary(count: int, titles: list[str]) -> str:
    if not count:
        return "No answers were changed."
    where = f'"{titles[0]}"' if len(titles) == 1 else f"{len(titles)} chapters"
    return f"{count} {'answer was' if count == 1 else 'answers were'} loaded into {where}."


def _read(cells: Iterable[Mapping[str, Any]]) -> ChapterWork:
    """As in grading, the last value that is not blank counts."""
    work = ChapterWork()
    for cell in cells:
        with suppress(LookupError, TypeError, ValueError):  # not a block of any chapter
            # Half an emoji is valid JSON, but cannot be stored.
            source = "".join(cell["source"]).encode("utf-8", "replace").decode()
            for block in split_blocks(source):
                if not resolve_name(block.question, course.questions()):
                    work.doubts.append(f'The text under "%%answer {block.question}" was not read.')
                    continue
                question = course.question(block.question)
                typed = read_block(block, question)
                work.answers[question.id] |= {p: text for p, text in typed.answers.items() if text}
                work.doubts += [f"In {question.title}: {doubt}" for doubt in typed.doubts]
                metadata = dict(cell.get("metadata", {}))
                if ours := {k: v for k, v in metadata.items() if k.startswith(FORMS_METADATA)}:
                    work.metadata[name_of(block)] = ours
    return work


def _cells_of(work: ChapterWork) -> Cells:
    cells = {}
    for name, answers in work.answers.items():
        question = course.question(name)
        written = [part.id for part in question.parts if isinstance(part, Written)]
        bodies = {f"{name}.{part}": answers.get(part, "") for part in written}
        bodies[name] = "\n".join(f"{p} = {text}" for p, text in answers.items() if p not in written)
        for block, body in bodies.items():
            if body or block in work.metadata:
                metadata = work.metadata.get(block, {})
                cells[block] = {"source": f"%%answer {block}\n{body}", "metadata": metadata}
    return cells


def _open(file: bytes) -> tuple[ChapterWork, list[ProgressRecord]]:
    with suppress(NotANotebook):
        return _read(read_cells(file)), []
    try:
        content = json.loads(file)
    except (ValueError, RecursionError):
        content = None
    match content:
        case {"format": kind, "version": int(version)} if kind == FORMAT and version > VERSION:
            raise Refused("was saved by a newer edition. Reload this page, and try again")
        case {"format": kind, "cells": dict(cells), "progress": str(progress)} if kind == FORMAT:
            return _read(cells.values()), _records(progress)
    if file.lstrip().startswith(b"{") and (content is None or FORMAT.encode() in file):
        raise Refused("is cut off or damaged. Download it again")
    raise Refused("is neither a notebook (.ipynb) nor a file from Download all my work (.json)")


def _records(encoded: str) -> list[ProgressRecord]:
    with TemporaryDirectory() as folder:
        path = Path(folder, "progress.sqlite")
        try:
            path.write_bytes(base64.b64decode(encoded, validate=True))
        except ValueError:
            raise Refused("is damaged. Download it again") from None
        other = Store(path)
        records: list[ProgressRecord] = []
        for kind in database.TABLES:
            records += other.records(kind)
    if other.trouble:
        cause = other.trouble.rpartition(": ")[2].rstrip(".")
        raise Refused(f"holds quiz progress that cannot be read: {cause}")
    return records


def _add_progress(records: list[ProgressRecord], store: Store) -> list[str]:
    """An old file must not reopen an exam that was finished here, nor undo a later self-score."""
    if not records:
        return []
    if not store.on:
        return ["The quiz progress was not loaded, because progress is turned off in the quiz."]
    finished = {each.exam for each in store.records(ExamRecord) if each.state != "open"}
    scored = {each.identity: each.at for each in store.records(SelfScore)}

    def is_stale(record: ProgressRecord) -> bool:
        if isinstance(record, ExamRecord | ExamAnswer):
            return record.exam in finished
        return isinstance(record, SelfScore) and scored.get(record.identity, record.at) > record.at

    store.add(record for record in records if not is_stale(record))
    return [store.trouble or "The file's quiz progress was added to what was here."]
