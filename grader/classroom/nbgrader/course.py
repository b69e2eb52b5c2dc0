"""Making an nbgrader course, or adding to one. Only an amended key changes what is there."""

import re
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import nbformat
from nbformat import NotebookNode
from nbformat.v4 import new_markdown_cell

from grader.apps.form.cells import points_cell
from grader.classroom.assign.handout import handout
from grader.classroom.assignment import from_key
from grader.classroom.export.printable import printable
from grader.classroom.key import (
    COURSE_KEYS,
    SUFFIX,
    Key,
    Pool,
    back_up_key,
    load_key,
    write_private,
)
from grader.classroom.nbgrader.amending import amend_gradebook, amended_points, set_points
from grader.classroom.nbgrader.path_warnings import path_warnings
from grader.course.workbook import SOLUTIONS
from grader.files.errors import UserError

CONFIG, BESIDE = "nbgrader_config.py", "like_for_like_config.py"
OUR_CONFIG = Path(__file__).with_name("nbgrader_config.txt")
POINTS_HEADING = "## For the gradebook\n\nThere is nothing for you to do in the cells below."


def make_course(folder: Path, key_files: Sequence[Path] = ()) -> list[str]:
    """Add what the course lacks, and say what was done."""
    keys = [load_key(path) for path in key_files]
    for index, key in enumerate(keys):
        _check_room(folder, key, keys[:index])
        _check_config(folder, key)
    chapters = sorted(SOLUTIONS.glob("*.ipynb"))
    sources = {chapter.stem: chapter.read_bytes() for chapter in chapters}
    for key in keys:
        # Not under source/: nbgrader copies every file there into the release.
        if not _key_file(folder, key).exists():
            write_private(_key_file(folder, key), key.to_json())
        sources[key.name] = f"{nbformat.writes(source_notebook(key))}\n".encode()
    added = [name for name, text in sources.items() if _add(_source_file(folder, name), text)]
    report = [f"{folder}: {len(added)} assignments added, {len(sources) - len(added)} left alone."]
    report += _add_config(folder)
    report += [f"Warning: {printable(warning)}" for warning in path_warnings(folder)]
    if regrade := [line for key in keys for line in _amend(folder, key)]:
        return report + regrade
    first = keys[0].name if keys else chapters[1].stem
    return [*report, f"Next, in that folder: nbgrader generate_assignment {first}"]


def source_notebook(key: Key) -> NotebookNode:
    """The handout with its test cells. They are hidden tests, so Validate gives no marks."""
    pools = tuple(Pool(pool.heading, pool.handed_out) for pool in key.pools)
    notebook = handout(replace(key, pools=pools))
    folded = {"jp-MarkdownHeadingCollapsed": True}
    notebook.cells.append(new_markdown_cell(POINTS_HEADING, id="points", metadata=folded))
    for pool in pools:
        if (cell := points_cell(pool.variants[0])) is not None:
            cell.metadata.nbgrader.points = round(cell.metadata.nbgrader.points, 6)
            hidden = f"### BEGIN HIDDEN TESTS\n{cell.source}\n### END HIDDEN TESTS"
            cell.source = f"# The points for {pool.id}\n{hidden}"
            notebook.cells.append(cell)
    set_points(notebook, amended_points(from_key(key)))
    return notebook


def _amend(folder: Path, key: Key) -> list[str]:
    """The key goes in last, so that a run that was stopped can be repeated."""
    key_file, source = _key_file(folder, key), _source_file(folder, key.name)
    held = load_key(key_file)
    before, now = from_key(held), from_key(key)
    moved = False
    if points := amended_points(now, before):
        notebook = nbformat.read(source, as_version=4)
        moved = set_points(notebook, points)
    if held.pools == key.pools and not moved:
        return []
    earlier = back_up_key(key_file)
    amend_gradebook(folder, before, now, earlier.with_suffix("").with_suffix(".gradebook.db"))
    if moved:
        nbformat.write(notebook, source)
    write_private(key_file, key.to_json())
    return [
        f"The key to {key.name} was replaced. The earlier one is kept as {earlier}.",
        f"Before you export, run this in that folder: nbgrader autograde {key.name} --force",
    ]


def _key_file(folder: Path, key: Key) -> Path:
    return folder / COURSE_KEYS / f"{key.name}{SUFFIX}"


def _source_file(folder: Path, name: str) -> Path:
    return folder / "source" / name / f"{name}.ipynb"


def _check_room(folder: Path, key: Key, other_keys: list[Key]) -> None:
    if _key_file(folder, key).exists():
        other_keys = [*other_keys, load_key(_key_file(folder, key))]
    elif _source_file(folder, key.name).parent.exists() or any(SOLUTIONS.glob(f"{key.name}.ipynb")):
        raise UserError(
            f"The course already has an assignment called {key.name}. Rename the TOML file and "
            "run grader assign again."
        )
    for other in other_keys:
        if other.name == key.name and other.stamp != key.stamp:
            raise UserError(
                f"The course has handout {other.stamp}, and this key is for {key.stamp}. To have "
                "both, rename the TOML file and run grader assign again."
            )


def _check_config(folder: Path, key: Key) -> None:
    config = b"".join(path.read_bytes() for n in (CONFIG, BESIDE) if (path := folder / n).exists())
    is_standard = b"BlankAnswers" in config and not re.search(rb"(?m)^[^#]*SaveGrades", config)
    if is_standard and any(pool.dropped or pool.credited for pool in key.pools):
        raise UserError(
            "This course uses nbgrader's standard execution, which cannot apply drop or "
            f"full_credit. Restore the c.Autograde settings from {OUR_CONFIG}, or use grader grade."
        )


def _add(path: Path, content: bytes) -> bool:
    if path.exists():
        return False
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content)
    return True


def _add_config(folder: Path) -> list[str]:
    ours, beside = OUR_CONFIG.read_bytes(), folder / BESIDE
    _add(folder / CONFIG, ours)
    config = (folder / CONFIG).read_bytes()
    if b"grader.classroom.nbgrader" in config or beside.name.encode() in config:
        return []
    _add(beside, ours)
    return [
        f"Your own {CONFIG} is unchanged, and these assignments will not work until you add "
        f'this line to its end: load_subconfig("{beside.name}")'
    ]
