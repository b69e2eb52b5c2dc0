"""Text outside any answer block: mended where its question is certain, else raised as a doubt."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache

from grader.classroom.assignment import Assignment
from grader.classroom.doubts import Doubt, doubt
from grader.classroom.submissions.scan import Scan
from grader.course import editions
from grader.marking import Part, Written, read
from grader.marking.blocks import Block
from grader.marking.names import normalize_name

BlockAnswers = Mapping[str, Mapping[str, str]]  # what the blocks say, by question and part

_ASK = "**In your own words.**"  # saved chapters and handouts have these words
_CODE = re.compile(r"^\s*(?:[#!%]|import |from \S+ import |def |while |for .*:$)|\w\(|\w ?= ?\w")


@dataclass(frozen=True)
class Cell:
    """`label` is the cell's id, a hint at best: `q1` for a block, `q1--why` for a written part."""

    index: int
    is_code: bool
    label: str
    scan: Scan


def quoted(text: str, limit: int = 200) -> str:
    text = " ".join(text[: limit * 4].split())
    return f'"{text}"' if len(text) <= limit else f'"{text[:limit]}..."'


def adopt(
    cell: Cell, before: Block | None, named: BlockAnswers, assignment: Assignment
) -> Block | None:
    """The block that a cell without a header must be, if that is certain.

    `before` is the block in the cell just above. `named` holds what the headed blocks say.
    """
    text = cell.scan.loose
    if written := _written_part(cell, before, named, assignment):
        return Block(*written, text)
    fits = list(cell.scan.fits)
    lacking = [q for q in fits if not cell.scan.values[q].keys() & named[q].keys()]
    for clue in (cell.scan.prompted, [cell.label], lacking):
        fits = [question for question in fits if question in clue] or fits
    if len(fits) != 1:
        return None
    # Beside a block that has these parts, bare `name = value` lines are the student's own working.
    was_a_block = cell.scan.unnamed or fits[0] in cell.scan.prompted
    # In a notebook with no block at all, `accuracy = 0.9` may be about anything.
    fills_a_gap = fits[0] in lacking and any(named.values())
    return Block(fits[0], None, text) if was_a_block or fills_a_gap else None


def _written_part(
    cell: Cell, before: Block | None, named: BlockAnswers, assignment: Assignment
) -> tuple[str, str] | None:
    if cell.scan.fits or cell.scan.checks or cell.scan.loose.startswith(_ASK):
        return None
    follows = (before.question, before.part or "") if before else ("", "")
    labelled = cell.label.partition("--")[::2]
    for question, part in (labelled, follows):
        parts = assignment.layout[question].parts if question in assignment.layout else ()
        if not any(isinstance(each, Written) and each.id == part for each in parts):
            continue
        if (question, part) == labelled and part not in named[question]:
            return question, part
        if (question, part) == follows and cell.is_code and is_prose(cell.scan.loose):
            return question, part  # the lower half of a cell that was split
    return None


@lru_cache(maxsize=256)
def is_prose(text: str) -> bool:
    """Whether this reads as sentences, and is neither code nor under a heading."""
    words = re.findall(r"[^\W\d_]{2,}", text)
    lines = text.splitlines()
    code = sum(bool(_CODE.search(line)) and len(line.split()) < 12 for line in lines)
    return len(words) >= 3 and not text.startswith("#") and 2 * code < len(lines)


def blank_parts(named: BlockAnswers, assignment: Assignment) -> dict[str, list[Part]]:
    return {
        question.id: [part for part in question.parts if not named[question.id].get(part.id)]
        for question in assignment.layout.values()
    }


def doubts_about(
    cell: Cell, before: Block | None, named: BlockAnswers, blank: Mapping[str, Sequence[Part]]
) -> Iterator[Doubt]:
    """Why a cell that was not adopted may still hold an answer to a part that is blank."""
    found, shown = cell.scan, quoted(cell.scan.loose)
    if found.checks:
        for question, parts in blank.items():
            if checked := [part.id for part in parts if (question, part.id) in found.checks]:
                yield doubt("only-checked", question, parts=", ".join(checked), text=shown)
    elif likely := _questions_with_values(found, blank):
        yield doubt("no-header", likely[0], questions=" or ".join(likely), text=shown)
    elif found.unnamed and not all(line.rstrip().endswith("=") for line in _spoken(found.loose)):
        yield doubt("unknown-question", text=shown)
    elif found.loose.startswith(_ASK):
        yield from _typed_into_prompt(found.loose, blank)
    elif before and _could_answer(found.loose, before, blank[before.question]):
        yield doubt("cell-below", before.question, text=shown)
    elif is_prose(found.loose) and any(named.values()):
        for question, parts in blank.items():
            for part in parts:
                if isinstance(part, Written) and part.id not in named[question]:
                    yield doubt("cell-gone", question, part=part.id, text=shown)


def written_elsewhere(cells: Sequence[Cell]) -> list[Doubt]:
    """Where every block is blank, any text of the student's own may be the whole paper."""
    texts = [c.scan.loose for c in cells if not c.is_code and not c.scan.loose.startswith(_ASK)]
    if not texts:
        return []
    shown = quoted(" | ".join(texts), 600)
    return [doubt("blocks-blank", text=shown)]


def _spoken(text: str) -> list[str]:
    return [line for line in text.splitlines() if line.strip() and not line.startswith("#")]


def _questions_with_values(found: Scan, blank: Mapping[str, Sequence[Part]]) -> list[str]:
    """In a block, any value counts. In the student's own code, only one that reads as an answer."""
    was_a_block = found.unnamed or bool(found.prompted)
    return [
        question
        for question in (found.fits if was_a_block and found.fits else found.values)
        if any(
            value and (was_a_block or read(part, value).status == "pending")
            for part in blank[question]
            if (value := found.values[question].get(part.id, "").partition("#")[0])
        )
    ]


def _could_answer(text: str, before: Block, blank: Sequence[Part]) -> bool:
    if before.part is not None:
        return any(part.id == before.part for part in blank) and is_prose(text)
    automatic = [part for part in blank if not isinstance(part, Written)]
    readable = any(read(part, text).status == "pending" for part in automatic)
    return readable or (bool(automatic) and is_prose(text))


def _asked(prompt: str) -> str:
    return normalize_name(re.sub(r"</?span>", "", prompt.removeprefix(_ASK)))


def _typed_into_prompt(text: str, blank: Mapping[str, Sequence[Part]]) -> Iterator[Doubt]:
    said = _asked(text)
    for question, parts in blank.items():
        for part in parts:
            asks = (
                normalize_name(part.prompt),
                normalize_name(f"Answer {part.id}, from the question above"),
                *map(_asked, editions.prompts(question, part.id)),
            )
            if isinstance(part, Written) and said.startswith(asks) and said not in asks:
                yield doubt("in-prompt", question, text=quoted(text[-200:]))
