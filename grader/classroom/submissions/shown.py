"""Whose numbers a saved handout displays. It can raise a doubt, but never gives a mark."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from typing import Any

from grader.apps.handout.identity import NUMBERS_FOR

MAX_IDS = 5


def shown_ids(cells: Iterable[Mapping[str, Any]]) -> dict[str, str]:
    """The id under which each question was last run."""
    ids = {}
    for cell in cells:
        with suppress(LookupError, TypeError):  # no outputs, or not ours
            text = "".join(cell["outputs"][0]["data"]["text/plain"])
            if NUMBERS_FOR in text:
                typed_id = text.rpartition(NUMBERS_FOR)[2]
                question = "".join(cell["source"]).rpartition("%question")[2].strip()
                ids[question] = typed_id.encode("utf-8", "replace").decode()
    return ids
