"""Finding the workbook that a student began in another download of Like for Like."""

from contextlib import suppress
from pathlib import Path

from grader.apps.notebook.updates import is_untouched
from grader.course.workbook import NOTEBOOKS

# Windows unpacks a ZIP into a folder of the same name, so a download may lie two folders deep.
_PATTERNS = ("workbook", "*/workbook", "*/*/workbook")
_USUAL_PLACES = ("Downloads", "Desktop", "Documents", "OneDrive/Desktop", "OneDrive/Documents")


def last_worked(folder: Path) -> float:
    """When a chapter with work in it was last saved there, or 0 if there is none."""
    with suppress(OSError):
        chapters = (folder / each.name for each in NOTEBOOKS.glob("*.ipynb"))
        worked = (path for path in chapters if path.is_file() and not is_untouched(path))
        return max((path.stat().st_mtime for path in worked), default=0)
    return 0


def other_workbooks(folder: Path) -> list[Path]:
    """The user's own workbooks with work in them, near `folder` or where downloads are kept.

    The one saved last comes first. Folders that all accounts share are not searched.
    """
    folder, home = folder.resolve(), Path.home().resolve()
    nearby = [place for place in folder.parents[1:3] if place not in home.parents]
    found = set()
    for place in [*nearby, *(home / name for name in _USUAL_PLACES)]:
        for pattern in _PATTERNS:
            with suppress(OSError):
                found |= {path.resolve() for path in place.glob(pattern) if _is_own(path, home)}
    times = {path: last_worked(path) for path in found - {folder}}
    return sorted(filter(times.get, times), key=lambda path: -times[path])


def _is_own(path: Path, home: Path) -> bool:
    return path.is_dir() and path.stat().st_uid == home.stat().st_uid
