"""`--amend` on the disk: the key, the preview and the forms' keys change, but no handout."""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from grader.classroom.amend.amending import amended_key
from grader.classroom.amend.key_changes import grading_changes
from grader.classroom.assign.paper import write_forms
from grader.classroom.assign.preview import preview_page
from grader.classroom.assign.spec import Spec
from grader.classroom.assignment import amendments_of
from grader.classroom.key import SUFFIX, Key, back_up_key, load_key, write_private
from grader.files.errors import UserError
from grader.marking import Question, Written


@dataclass(frozen=True)
class AmendedFiles:
    """`earlier_key` is None if there was nothing to change."""

    key: Key
    key_file: Path
    preview: Path
    earlier_key: Path | None
    changes: list[str]


def amend_assignment(spec: Spec, folder: Path) -> AmendedFiles:
    """Wherever this is stopped, the key's file holds a whole key."""
    private = folder / "private"
    key_file, preview = private / f"{spec.name}{SUFFIX}", private / f"{spec.name}-preview.html"
    if spec.is_ready:
        raise UserError(
            f"To amend {spec.name}, edit and name its copy, {private / spec.path.name}."
        )
    if not key_file.is_file():
        raise UserError(
            f"There is no key to amend at {key_file}. Use the same file name and --out folder as "
            "when you created the assignment."
        )
    before = load_key(key_file)
    key = amended_key(before, spec)
    if key.pools == before.pools:
        return AmendedFiles(before, key_file, preview, None, [])
    page = preview_page(key)

    old_key_file = back_up_key(key_file)
    write_private(preview, page)
    write_forms(key, folder)
    write_private(key_file, key.to_json())
    return AmendedFiles(key, key_file, preview, old_key_file, list(_changes(before, key)))


def unchanged_key(spec: Spec, folder: Path) -> Key | None:
    """The key that `folder` has for this file, unless the file has been edited since."""
    with suppress(FileNotFoundError, UserError):
        key = load_key(folder / "private" / f"{spec.name}{SUFFIX}")
        if amended_key(key, spec).pools == key.pools:
            return key
    return None


def _changes(before: Key, after: Key) -> Iterator[str]:
    was, now = amendments_of(before), amendments_of(after)
    for old, new in zip(before.pools, after.pools, strict=True):
        size, clauses = len(new.variants), Counter[str]()
        for one, other in zip(old.variants, new.variants, strict=True):
            clauses.update(grading_changes(one, other, was, now, values=size == 1))
            clauses.update(_feedback_changes(one, other))
        said = [c if n == size else f"{c} in {n} of {size} variants" for c, n in clauses.items()]
        if old != new:
            yield f"{new.id}: {'; '.join(said) or 'its feedback changed'}."


def _feedback_changes(old: Question, new: Question) -> Iterator[str]:
    if old.solution != new.solution:
        yield "the solution changed" if new.solution else "the solution was removed"
    for one, other in zip(old.parts, new.parts, strict=True):
        if isinstance(one, Written) and one.key != other.key:
            yield "the model answer changed"
