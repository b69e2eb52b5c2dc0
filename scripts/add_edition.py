"""Record notebooks/ as a released edition, so that its text is recognized after any rewording.

python scripts/add_edition.py [FOLDER OF NOTEBOOKS]
"""

import json
import sys
from collections import defaultdict
from itertools import pairwise
from pathlib import Path

import nbformat

from grader import editions
from grader.marking.blocks import find_block
from grader.workbook import NOTEBOOKS


def edition(folder: Path) -> dict[str, dict]:
    cells, prompts = {}, defaultdict(dict)
    for path in sorted(folder.glob("*.ipynb")):
        sources = [cell.source for cell in nbformat.read(path, as_version=4).cells]
        cells[path.stem] = " ".join(map(editions.digest, sources))
        for above, source in pairwise(sources):
            if (block := find_block(source)) and block.part:
                prompts[block.question][block.part] = above
            elif block:
                for prompt, line in pairwise(block.body.splitlines()):
                    if prompt.startswith("#"):
                        prompts[block.question][line.partition(" =")[0]] = prompt
    if not cells:
        sys.exit(f"There are no notebooks in {folder}.")
    return {"cells": cells, "prompts": prompts}


if __name__ == "__main__":
    new = edition(Path(sys.argv[1]) if sys.argv[1:] else NOTEBOOKS)
    recorded = [json.loads(path.read_bytes()) for path in editions.FOLDER.glob("*.json")]
    if new in recorded:
        print("This edition is already recorded.")
    else:
        path = editions.FOLDER / f"{len(recorded) + 1}.json"
        path.write_text(json.dumps(new, ensure_ascii=False, indent=1) + "\n", encoding="utf-8")
        print(f"Wrote {path}")
