"""Record notebooks/ as a released edition, so that its text is recognized after any rewording.

python scripts/add_edition.py [FOLDER OF NOTEBOOKS]
"""

import json
import re
import sys
from collections import defaultdict
from itertools import pairwise
from pathlib import Path

import nbformat

from grader.course import editions
from grader.course.workbook import NOTEBOOKS
from grader.marking.blocks import find_block

LETTERED = re.compile(r"^\*\*`(\w+)`\*\* .*\n((?:\n- `\w+` .*)+)", re.MULTILINE)


def options_in(prompt: str) -> dict[str, dict[str, str]]:
    """For each part whose options a question's prompt spells out, their texts by id."""
    plain = prompt.replace(r"<span>\$</span>", "$")
    return {
        part: dict(re.findall(r"- `(\w+)` (.*)", lines)) for part, lines in LETTERED.findall(plain)
    }


def edition(folder: Path) -> dict[str, dict]:
    cells, prompts, options = {}, defaultdict(dict), {}
    for path in sorted(folder.glob("*.ipynb")):
        sources = [cell.source for cell in nbformat.read(path, as_version=4).cells]
        cells[path.stem] = " ".join(map(editions.digest, sources))
        for above, source in pairwise(sources):
            if (block := find_block(source)) and block.part:
                prompts[block.question][block.part] = above
            elif block:
                if texts := options_in(above):
                    options[block.question] = texts
                for prompt, line in pairwise(block.body.splitlines()):
                    if prompt.startswith("#"):
                        prompts[block.question][line.partition(" =")[0]] = prompt
    if not cells:
        sys.exit(f"There are no notebooks in {folder}.")
    return {"cells": cells, "prompts": prompts, "options": options}


if __name__ == "__main__":
    new = edition(Path(sys.argv[1]) if sys.argv[1:] else NOTEBOOKS)
    recorded = [json.loads(path.read_bytes()) for path in editions.FOLDER.glob("*.json")]
    if new in recorded:
        print("This edition is already recorded.")
    else:
        path = editions.FOLDER / f"{len(recorded) + 1}.json"
        path.write_text(json.dumps(new, ensure_ascii=False, indent=1) + "\n", encoding="utf-8")
        print(f"Wrote {path}")
