"""Chapters' answers going out of the browser and coming in. The page merges them: see loading.js.

The browser keeps a cell for each form, under its block's name. A cell has the block's `source`,
less the prompts, which a later edition may reword; and the `metadata` that the form has set.
"""

import json
from collections import defaultdict
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from grader import course
from grader.apps.card.card import Card
from grader.apps.notebook.session import Session
from grader.apps.progress.store import Store
from grader.marking import Written
from grader.marking.blocks import Block, read_block, split_blocks, write_block, write_written

Cells = dict[str, dict[str, Any]]

FORMS_METADATA = "like_for_like_"  # how the keys start


@dataclass
class ChapterWork:
    """`doubts` tell of text that may be an answer, and was not read."""

    answers: defaultdict[str, dict[str, str]] = field(default_factory=lambda: defaultdict(dict))
    metadata: dict[str, dict[str, Any]] = field(default_factory=dict)
    doubts: list[str] = field(default_factory=list)

    @property
    def cells(self) -> Cells:
        """As the browser keeps them."""
        cells = {}
        for name, answers in self.answers.items():
            written = [part.id for part in course.question(name).parts if isinstance(part, Written)]
            bodies = {f"{name}.{part}": answers.get(part, "") for part in written}
            bodies[name] = "\n".join(f"{p} = {t}" for p, t in answers.items() if p not in written)
            for block, body in bodies.items():
                if body or block in self.metadata:
                    metadata = self.metadata.get(block, {})
                    cells[block] = {"source": f"%%answer {block}\n{body}", "metadata": metadata}
        return cells


def name_of(block: Block) -> str:
    return f"{block.question}.{block.part}" if block.part else block.question


def points(answers: Mapping[str, Mapping[str, str]], chapter: str) -> float:
    begun = [each for each in course.chapter(chapter).questions if answers.get(each.id)]
    return sum(Card(each.check(**answers[each.id])).score for each in begun)


def work_in(cells: Iterable[Mapping[str, Any]]) -> ChapterWork:
    """As in grading, the last value that is not blank counts."""
    work = ChapterWork()
    for cell in cells:
        with suppress(LookupError, TypeError, ValueError):  # not a block of any chapter
            # Half an emoji is valid JSON, but cannot be stored.
            source = "".join(cell["source"]).encode("utf-8", "replace").decode()
            for block in split_blocks(source):
                if not (question := course.find_question(block.question)):
                    work.doubts.append(f'The text under "%%answer {block.question}" was not read.')
                    continue
                typed = read_block(block, question)
                work.answers[question.id] |= {p: text for p, text in typed.answers.items() if text}
                work.doubts += [f"In {question.title}: {doubt}" for doubt in typed.doubts]
                metadata = dict(cell.get("metadata", {}))
                if ours := {k: v for k, v in metadata.items() if k.startswith(FORMS_METADATA)}:
                    work.metadata[name_of(block)] = ours
    return work


def filled_notebook(blank: str, cells: Cells) -> str:
    """The chapter as it is given out, with the answers in its blocks and their cards below."""
    notebook, session = json.loads(blank), Session(store=Store(None))
    for cell in notebook["cells"]:
        for block in split_blocks("".join(cell["source"])) if cell["cell_type"] == "code" else ():
            question, name = course.question(block.question), name_of(block)
            work = work_in([cells[name]] if name in cells else [])
            answers = work.answers[question.id]
            part = next((each for each in question.parts if each.id == block.part), None)
            if part:
                source = write_written(question, part, answers.get(part.id, ""))
            else:
                source = write_block(question, answers)
            cell["source"] = source.splitlines(keepends=True)
            cell["metadata"] |= work.metadata.get(name, {})
            card = session.card(split_blocks(source)[0])
            if isinstance(card, Card) and not card.untouched:
                data = card._repr_mimebundle_()
                cell["outputs"] = [{"output_type": "display_data", "data": data, "metadata": {}}]
    return json.dumps(notebook, indent=1)
