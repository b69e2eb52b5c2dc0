"""What the open notebook held when it was last saved, so that a restart forgets no change of id."""

import json
import os
from dataclasses import dataclass
from pathlib import Path

from grader.apps.handout.identity import NUMBERS_FOR, stamps_in
from grader.marking.blocks import Block, split_blocks


@dataclass(frozen=True)
class Saved:
    """The blocks, and the id whose numbers stood beside them."""

    typed_id: str = ""
    blocks: tuple[Block, ...] = ()


def last_saved(stamp: str) -> Saved:
    """Nothing, where Jupyter does not say which file is open. It serves only for a warning."""
    try:
        cells = json.loads(Path(os.environ["JPY_SESSION_NAME"]).read_bytes())["cells"]
        sources = ["".join(cell["source"]) for cell in cells]
        outputs = (output for cell in cells for output in cell.get("outputs", []))
        shown = ["".join(output.get("data", {}).get("text/plain", "")) for output in outputs]
    except (OSError, ValueError, LookupError, TypeError):
        return Saved()
    ids = [text.rpartition(NUMBERS_FOR)[2] for text in shown if NUMBERS_FOR in text]
    if not ids or not any(stamp in stamps_in(source) for source in sources):
        return Saved()
    return Saved(ids[0], tuple(block for source in sources for block in split_blocks(source)))
