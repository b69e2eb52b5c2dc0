"""A student's answers and cells, moved from one edition of a chapter into another."""

from collections import defaultdict
from collections.abc import Container
from uuid import uuid4

from grader import course
from grader.course import editions
from grader.course.workbook import SavedCell, text_of
from grader.marking.blocks import find_block, prompt_line, prompt_lines


def carry_over(
    old: list[SavedCell], new: list[SavedCell], stock: Container[str]
) -> list[SavedCell]:
    """The new cells, with all that the student typed. `stock` has the digests of our own text.

    An answer goes into its cell exactly as it was typed, so it is graded as before. Any other cell
    that the student added or changed goes below the cell that it followed.
    """
    places = {name: index for index, cell in enumerate(new) for name in _names(cell)}
    cells, answered, reached = list(new), set(), -1
    below: defaultdict[int, list[SavedCell]] = defaultdict(list)
    for cell in old:
        text = text_of(cell)
        typed = bool(text.strip()) and editions.digest(text) not in stock
        place = next((places[name] for name in _names(cell) if name in places), None)
        if place is not None and _is_answer(new[place]) and place not in answered:
            # Its metadata records the hints that were opened.
            cells[place] = new[place] | {
                "metadata": cell.get("metadata", {}) | new[place]["metadata"]
            }
            reached = place
            if typed:
                cells[place]["source"] = _with_new_prompts(text)
                answered.add(place)
            continue
        if place is not None:
            reached = max(reached, place)
        if typed:
            below[reached].append(_as_own(cell, was_ours=cell.get("id") in places))
    return below[-1] + [each for at, cell in enumerate(cells) for each in (cell, *below[at])]


def _names(cell: SavedCell) -> list[str]:
    """What tells which cell this is, the surest first."""
    block = find_block(text_of(cell))
    named = [f"%%answer {block.question}.{block.part}"] if block else []
    return [*named, editions.digest(text_of(cell)), cell.get("id", "")]


def _is_answer(cell: SavedCell) -> bool:
    return bool(cell["metadata"].get("nbgrader", {}).get("solution"))


def _with_new_prompts(text: str) -> list[str]:
    block = find_block(text)
    if block and block.part is None and (question := course.questions().get(block.question)):
        now = {part.id: prompt_line(part) for part in question.parts}
        reworded = {line: now[part] for line, part in prompt_lines(question).items()}
        text = "\n".join(reworded.get(line, line) for line in text.split("\n"))
    return text.splitlines(keepends=True)


def _as_own(cell: SavedCell, *, was_ours: bool) -> SavedCell:
    """By its UUID, JupyterLab's forms know to leave a cell in sight and unlocked."""
    return cell | {"id": str(uuid4())} | ({"metadata": {}} if was_ours else {})
