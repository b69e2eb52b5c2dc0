"""Where the workbook's notebooks are, and giving a student a copy."""

from pathlib import Path
from typing import Any

from grader.course import editions
from grader.files.notebook import read_cells
from grader.files.writing import write_whole

# A wheel carries the notebooks inside the package; a checkout has them beside it.
_PACKAGED = Path(__file__).parents[1] / "_workbook"
_HOME = _PACKAGED if _PACKAGED.is_dir() else Path(__file__).parents[2]
LICENSE = _HOME / "LICENSE"
NOTEBOOKS = _HOME / "notebooks"
SOLUTIONS = _HOME / "solutions"

SavedCell = dict[str, Any]  # as it stands in the file


def text_of(cell: SavedCell) -> str:
    return "".join(cell["source"])


def saved_cells(path: Path) -> list[SavedCell] | None:
    """A notebook's cells, or None if the file is missing or damaged."""
    try:
        cells = read_cells(path.read_bytes())
        return [cell | {"source": text_of(cell).splitlines(keepends=True)} for cell in cells]
    except (OSError, ValueError, LookupError, TypeError):
        return None


def present_cells(chapter: str) -> frozenset[str]:
    """The digests of a chapter's cells, as they are given out now."""
    cells = read_cells((NOTEBOOKS / f"{chapter}.ipynb").read_bytes())
    return frozenset(editions.digest(text_of(cell)) for cell in cells)


def stock_cells(chapter: str) -> frozenset[str]:
    """The digests of a chapter's cells, in this edition or any released one."""
    return present_cells(chapter).union(*editions.cells(chapter))


def copy_workbook(folder: Path) -> Path:
    """Add the chapters that `folder` lacks, leave all that it has, and return the first."""
    folder.mkdir(parents=True, exist_ok=True)
    chapters = sorted(NOTEBOOKS.glob("*.ipynb"))
    for chapter in chapters:
        if not (folder / chapter.name).exists():
            write_whole(folder / chapter.name, chapter.read_bytes())
    return folder / chapters[0].name
