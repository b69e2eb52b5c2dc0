"""Writing an assignment's files: what is handed out in one folder, what is not in another."""

import os
from dataclasses import dataclass
from pathlib import Path

import nbformat

from grader.apps.page import render
from grader.classroom.assign.drawing import draw_key
from grader.classroom.assign.handout import handout
from grader.classroom.assign.media import web_pictures
from grader.classroom.assign.own import confusable
from grader.classroom.assign.page import handout_page
from grader.classroom.assign.spec import Spec
from grader.classroom.key import SUFFIX, Key
from grader.files.errors import UserError
from grader.marking import Choice, Selection


@dataclass(frozen=True)
class AssignmentFiles:
    key: Key
    handout: Path
    key_file: Path
    preview: Path
    earlier_key: Path | None

    @property
    def page(self) -> Path:
        return self.handout.with_suffix(".html")

    @property
    def warnings(self) -> list[str]:
        return web_pictures(self.key) + [
            f'In {pool.id}, a student who types {own.id.upper()} for "{other.text}" gets option '
            f'{own.id}, "{own.text}". Put the options in an order where the letters agree.'
            for pool in self.key.pools
            for part in pool.variants[0].parts
            if pool.type is None and isinstance(part, Choice | Selection)
            for own, other in confusable(part.options).values()
        ]


def write_assignment(spec: Spec, folder: Path, *, force: bool = False) -> AssignmentFiles:
    """Nothing is written until every question has been drawn, and no file is ever lost."""
    private = folder / "private"
    key_file = private / f"{spec.name}{SUFFIX}"
    handout_file = folder / "handout" / f"{spec.name}.ipynb"
    page_file = handout_file.with_suffix(".html")
    preview_file = private / f"{spec.name}-preview.html"
    for existing in (key_file, handout_file, page_file, preview_file):
        if existing.exists() and not force:
            raise UserError(
                f"{existing} exists, and students may have that handout. Add --amend to correct "
                "its key, add --force to draw it again, or choose another --out."
            )
    key = draw_key(spec)
    notebook, preview = (
        nbformat.writes(handout(key)),
        render("classroom/assign/preview.html", key=key),
    )
    page = handout_page(key)

    handout_file.parent.mkdir(parents=True, exist_ok=True)
    private.mkdir(exist_ok=True)
    old_key_file = _set_aside(spec.name, key_file, handout_file, page_file, preview_file)
    write_key(key, key_file)
    preview_file.write_text(preview, encoding="utf-8")
    # A ready assignment becomes a file that the instructor can edit and set again.
    if not (copy := private / f"{spec.name}.toml").exists() and spec.is_ready:
        copy.write_bytes(spec.path.read_bytes())
    handout_file.write_text(f"{notebook}\n", encoding="utf-8")
    page_file.write_text(page, encoding="utf-8")
    return AssignmentFiles(key, handout_file, key_file, preview_file, old_key_file)


def write_key(key: Key, path: Path) -> None:
    """On the disk before its handout exists, and never over another key."""
    with path.open("xb") as file:
        file.write(key.to_json())
        file.flush()
        os.fsync(file.fileno())


def _set_aside(name: str, key_file: Path, *companions: Path) -> Path | None:
    """Keep the last drawing, which may have been edited, beside its key. Return that key."""
    number = 1
    while any(key_file.parent.glob(f"{name}-earlier-{number}[.-]*")):
        number += 1
    kept = {
        path: path.rename(
            key_file.with_name(path.name.replace(name, f"{name}-earlier-{number}", 1))
        )
        for path in (key_file, *companions)
        if path.exists()
    }
    return kept.get(key_file)
