"""Bringing this edition to a student's workbook folder."""

import json
from contextlib import suppress
from itertools import count
from pathlib import Path

from grader.apps.notebook.carry_over import carry_over
from grader.course import editions, workbook
from grader.course.workbook import present_cells, saved_cells, stock_cells, text_of
from grader.files.writing import write_whole

KEPT = "earlier-editions"
DECLINED = ".declined-edition"


def outdated(folder: Path) -> list[Path]:
    """The chapters that are more like an earlier edition than like this one."""
    found = []
    for chapter in sorted(workbook.NOTEBOOKS.glob("*.ipynb")):
        held = _digests(folder / chapter.name)
        distance = len(held ^ present_cells(chapter.stem))
        if any(held & old and len(held ^ old) < distance for old in editions.cells(chapter.stem)):
            found.append(folder / chapter.name)
    return found


def is_untouched(path: Path) -> bool:
    """Opening, running and saving a chapter change its outputs, and none of its text."""
    return _digests(path) in (present_cells(path.stem), *editions.cells(path.stem))


def update(path: Path) -> None:
    """A file with work in it is kept before it is replaced, so an interruption loses nothing."""
    if not is_untouched(path):
        _keep(path)
    notebook = json.loads((workbook.NOTEBOOKS / path.name).read_bytes())
    old = saved_cells(path)
    if old is None:
        raise OSError(f"{path} can no longer be read")
    notebook["cells"] = carry_over(old, notebook["cells"], stock_cells(path.stem))
    text = json.dumps(notebook, indent=1, sort_keys=True, ensure_ascii=False) + "\n"
    write_whole(path, text.encode("utf-8", "backslashreplace"))  # half an emoji is valid JSON


def decline(folder: Path) -> None:
    write_whole(folder / DECLINED, _this_edition())


def was_declined(folder: Path) -> bool:
    with suppress(OSError):
        return (folder / DECLINED).read_bytes() == _this_edition()
    return False


def _this_edition() -> bytes:
    cells = (
        each for path in workbook.NOTEBOOKS.glob("*.ipynb") for each in present_cells(path.stem)
    )
    return editions.digest(" ".join(sorted(cells))).encode()


def _digests(path: Path) -> frozenset[str]:
    texts = map(text_of, saved_cells(path) or [])
    return frozenset(editions.digest(text) for text in texts if text.strip())


def _keep(path: Path) -> None:
    """Never over a different file that was kept earlier."""
    folder, content = path.parent / KEPT, path.read_bytes()
    folder.mkdir(exist_ok=True)
    for number in count(1):
        kept = folder / (path.name if number == 1 else f"{path.stem} ({number}).ipynb")
        if not kept.exists() or kept.read_bytes() == content:
            break
    write_whole(kept, content)
