"""What the released editions of the workbook said, so that it is never taken for a student's text.

`scripts/add_edition.py` writes each JSON file here, and none is edited afterward. `cells` has the
digests of each chapter's cells. `prompts` has, for each question's parts, the `#` line in the block
or the prompt above the written answer: whole, since what was typed into one must be noticed.
`options` has the texts of lettered options, since a student may have copied one out as the answer.
"""

import json
from dataclasses import replace
from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import Any

from grader.marking import Question
from grader.marking.parts import Wording

FOLDER = Path(__file__).parent
# Drawn questions have editions too. Each has its own range of seeds, so that what it adds changes
# no question that was drawn before. Edition 1 added settings, and subtasks to grade.
EDITION, SEEDS = 1, 2**32


def digest(text: str) -> str:
    """Line endings and the space around a cell's text make no difference."""
    plain = text.replace("\r\n", "\n").strip()
    return sha256(plain.encode("utf-8", "replace")).hexdigest()[:16]


def cells(chapter: str) -> list[frozenset[str]]:
    """The digests of a chapter's cells, in each edition that had the chapter."""
    found = (one["cells"].get(chapter) for one in _editions())
    return [frozenset(digests.split()) for digests in found if digests]


def with_history(question: Question) -> Question:
    """The question, knowing what each edition said for its parts."""
    history = {
        part.id: Wording(
            _said("prompts", question.id, part.id), _said("options", question.id, part.id)
        )
        for part in question.parts
    }
    return replace(question, history=history)


def prompts(question: str, part: str) -> tuple[str, ...]:
    return _said("prompts", question, part)


def _said(kind: str, question: str, part: str) -> tuple[Any, ...]:
    said = (one[kind].get(question, {}).get(part) for one in _editions())
    return tuple(filter(None, said))


@cache
def _editions() -> list[dict[str, Any]]:
    return [json.loads(path.read_bytes()) for path in sorted(FOLDER.glob("*.json"))]
