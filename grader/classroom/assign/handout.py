"""The handout: one notebook for the whole class, made from the key."""

import re
from dataclasses import replace
from urllib.parse import unquote

from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from grader.apps.form import cells
from grader.apps.handout.identity import STUDENT, student_block
from grader.apps.handout.prompts import blind, pack
from grader.apps.page import markdown
from grader.apps.page.pictures import Pictures, embedded, pictures_in
from grader.apps.page.points import with_unit
from grader.classroom.key import Key, Pool
from grader.marking import Choice, Question, Selection, Written

Pools = tuple[tuple[Question, ...], ...]

_ADDRESS = re.compile(r"(?<=\]\()(<[^>\n]*>|[^\s)]+)")
HOW = """\
1. Enter your student ID below. Each question then shows your own numbers.
2. Fill in your answers, and press **Enter** or **Check**. You will see how each one was read, but
   not whether it is right. Fractions, percentages and arithmetic are all fine.
3. Save (**File → Save Notebook**), and hand in this file.

If you see cells of code instead of forms, type your ID after `id =`, and choose
**Run → Run All Cells**. Then type each answer after its `=` sign, and press **Shift+Enter**."""


def handout(key: Key) -> NotebookNode:
    opening = [
        f"# {cells.as_typed(key.title)}",
        f"{with_unit(key.points)} · Handout {key.stamp}",
        embedded(cells.as_rendered(key.instructions), key.pictures),
        HOW,
    ]
    pools = tuple(tuple(blind(each, pool.heading) for each in pool.variants) for pool in key.pools)
    pools, live_pictures = _with_numbered_pictures(pools, key.pictures)
    set_up = [
        "# Run this cell first. It holds the questions",
        f"# Handout {key.stamp}",
        cells.IMPORT_GRADER,
        f'grader.start(handout="{pack(key.stamp, pools, live_pictures)}")',
    ]
    student = new_code_cell(student_block(key.stamp))
    notebook: NotebookNode = new_notebook(
        cells=[
            new_markdown_cell("\n\n".join(filter(None, opening)), id="opening"),
            _folded("\n".join(set_up), "set-up"),
            cells.nbgrader_cell(student, STUDENT, solution=True),
            *(cell for pool in key.pools for cell in _question_cells(pool, key.pictures)),
        ],
        metadata={"kernelspec": cells.KERNELSPEC, "language_info": {"name": "python"}},
    )
    return notebook


def _with_numbered_pictures(pools: Pools, pictures: Pictures) -> tuple[Pools, dict[str, str]]:
    """A picture's name, such as overfit.png, may give the answer away."""
    if not pictures:
        return pools, {}
    numbers: dict[str, str] = {}

    def numbered(found: re.Match[str]) -> str:
        name = unquote(found[1].strip("<>"))
        return numbers.setdefault(name, f"#{len(numbers)}") if name in pictures else found[0]

    def renamed(each: Question) -> Question:
        parts = (
            replace(
                p, options=tuple(replace(o, text=_ADDRESS.sub(numbered, o.text)) for o in p.options)
            )
            if isinstance(p, Choice | Selection)
            else p
            for p in each.parts
        )
        story, task = (_ADDRESS.sub(numbered, text) for text in (each.story, each.task))
        return replace(each, story=story, task=task, parts=tuple(parts))

    pools = tuple(tuple(map(renamed, pool)) for pool in pools)
    return pools, _shown_live(pools, {**pictures, **{n: pictures[k] for k, n in numbers.items()}})


def _shown_live(pools: Pools, pictures: Pictures) -> dict[str, str]:
    """A question that is the same for everyone has its story in a cell, but its parts in a form."""
    live = (each if len(pool) > 1 else replace(each, story="") for pool in pools for each in pool)
    return pictures_in("".join(markdown(q.prompt) for q in live), pictures) if pictures else {}


def _question_cells(pool: Pool, pictures: Pictures) -> list[NotebookNode]:
    question = pool.variants[0]
    heading = f"## {cells.as_typed(pool.heading)} ({with_unit(question.points)})"
    answers = cells.answer_cells(question, {})
    if len(pool.variants) == 1:
        prompt = f"{heading}\n\n{cells.prompt_markdown(question, cells.as_rendered)}"
        return [
            new_markdown_cell(str(embedded(prompt, pictures)), id=f"{pool.id}--prompt"),
            *answers,
        ]
    # A written part's wording differs from variant to variant, so it is shown with the numbers.
    written = [part for part in question.parts if isinstance(part, Written)]
    asks = [cell for cell in answers if cell.cell_type == "markdown"]
    for part, ask in zip(written, asks, strict=True):
        ask.source = f"**In your own words.** Answer `{part.id}`, from the question above."
    show = f"# Run this cell to see your question, once your id is in\n%question {pool.id}"
    return [
        new_markdown_cell(heading, id=f"{pool.id}--prompt"),
        _folded(show, f"{pool.id}--numbers"),
        *answers,
    ]


def _folded(source: str, name: str) -> NotebookNode:
    metadata = {"jupyter": {"source_hidden": True}, "editable": False, "deletable": False}
    cell: NotebookNode = new_code_cell(source, id=name, metadata=metadata)
    return cell
