"""Writing an assignment's files: what is handed out in one folder, what is not in another."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from string import ascii_uppercase

import nbformat

from grader.classroom.assign.drawing import draw_key
from grader.classroom.assign.handout import handout
from grader.classroom.assign.media import web_pictures
from grader.classroom.assign.own import confusable
from grader.classroom.assign.page import handout_page
from grader.classroom.assign.paper import form_files
from grader.classroom.assign.preview import preview_page
from grader.classroom.assign.spec import Own, Spec
from grader.classroom.assign.variant_table import rounded_answers
from grader.classroom.key import SUFFIX, Key, write_private
from grader.files.errors import UserError
from grader.files.writing import write_whole
from grader.marking import Choice, Selection


@dataclass(frozen=True)
class AssignmentFiles:
    key: Key
    handout: Path
    key_file: Path
    preview: Path
    earlier_key: Path | None
    warnings: list[str]

    @property
    def page(self) -> Path:
        return self.handout.with_suffix(".html")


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
        preview_page(key),
    )
    page = handout_page(key)

    handout_file.parent.mkdir(parents=True, exist_ok=True)
    private.mkdir(0o700, exist_ok=True)
    forms = [path for letter in ascii_uppercase for path in form_files(spec.name, folder, letter)]
    old_key_file = _set_aside(spec.name, key_file, handout_file, page_file, preview_file, *forms)
    write_private(key_file, key.to_json())  # before its handout exists
    write_private(preview_file, preview)
    # A ready assignment becomes a file that the instructor can edit and set again.
    if not (copy := private / f"{spec.name}.toml").exists() and spec.is_ready:
        write_private(copy, spec.path.read_bytes())
    write_whole(handout_file, f"{notebook}\n")
    write_whole(page_file, page)
    return AssignmentFiles(
        key, handout_file, key_file, preview_file, old_key_file, [*_warnings(spec, key)]
    )


def _warnings(spec: Spec, key: Key) -> Iterator[str]:
    yield from web_pictures(key)
    for asked, pool in zip(spec.questions, key.pools, strict=True):
        if not isinstance(asked, Own):
            continue
        if isinstance(asked.variables, Path):
            yield from rounded_answers(asked, pool)
        yield from (
            f'In {pool.id}, a student who types {own.id.upper()} for "{other.text}" gets option '
            f'{own.id}, "{own.text}". Put the options in an order where the letters agree.'
            for part in pool.variants[0].parts
            if isinstance(part, Choice | Selection)
            for own, other in confusable(part.options).values()
        )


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
    for path in kept.values():
        path.chmod(0o600)
    return kept.get(key_file)
