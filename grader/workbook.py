"""Where the workbook's notebooks are, and giving a student a copy."""

import json
import shutil
from pathlib import Path

from grader import editions

# A wheel carries the notebooks inside the package; a checkout has them beside it.
_PACKAGED = Path(__file__).parent / "_workbook"
_HOME = _PACKAGED if _PACKAGED.is_dir() else Path(__file__).parents[1]
NOTEBOOKS = _HOME / "notebooks"
SOLUTIONS = _HOME / "solutions"


def stock_cells(chapter: str) -> frozenset[str]:
    """The digests of a chapter's cells as they are given out, now or in a released edition."""
    cells = json.loads((NOTEBOOKS / f"{chapter}.ipynb").read_bytes())["cells"]
    return editions.cells(chapter) | {editions.digest("".join(cell["source"])) for cell in cells}


def copy_workbook(folder: Path) -> Path:
    """Add the chapters that `folder` lacks, leave all that it has, and return the first."""
    folder.mkdir(parents=True, exist_ok=True)
    chapters = sorted(NOTEBOOKS.glob("*.ipynb"))
    for chapter in chapters:
        if not (folder / chapter.name).exists():
            shutil.copyfile(chapter, folder / chapter.name)
    return folder / chapters[0].name
