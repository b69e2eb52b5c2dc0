"""What the released editions of the workbook said, so that it is never taken for a student's text.

`scripts/add_edition.py` writes each JSON file here, and none is edited afterward. `cells` has the
digests of each chapter's cells. `prompts` has, for each question's parts, the `#` line in the block
or the prompt above the written answer: whole, since what was typed into one must be noticed.
`options` has the texts of lettered options, since a student may have copied one out as the answer.
"""

import json
from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import Any

FOLDER = Path(__file__).parent


def digest(text: str) -> str:
    """Line endings and the space around a cell's text make no difference."""
    plain = text.replace("\r\n", "\n").strip()
    return sha256(plain.encode("utf-8", "replace")).hexdigest()[:16]


def cells(chapter: str) -> list[frozenset[str]]:
    """The digests of a chapter's cells, in each edition that had the chapter."""
    found = (one["cells"].get(chapter) for one in _editions())
    return [frozenset(digests.split()) for digests in found if digests]


def prompts(question: str, part: str) -> list[str]:
    said = (one["prompts"].get(question, {}).get(part) for one in _editions())
    return [text for text in said if text]


def options(question: str, part: str) -> list[dict[str, str]]:
    said = (one["options"].get(question, {}).get(part) for one in _editions())
    return [texts for texts in said if texts]


@cache
def _editions() -> list[dict[str, Any]]:
    return [json.loads(path.read_bytes()) for path in sorted(FOLDER.glob("*.json"))]
