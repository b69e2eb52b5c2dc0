"""The results folder holds one whole run, and loses no file that is not ours to replace.

A run is written into a hidden folder. Saving its manifest as NEXT commits it: from then on,
whichever command comes next can finish putting it in place. The old grades.csv goes first and the
new one comes last, so whenever there is one, all that stands beside it is from the same run.
"""

import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path

from grader.classroom.folder.manifest import (
    BACKUP,
    CURRENT,
    FEEDBACK,
    FEEDBACK_ZIP,
    FILES,
    GRADES,
    NEXT,
    REPORT,
    STATE,
    UPLOAD,
    checksum,
    load_manifest,
    outputs_in,
    save_manifest,
    written_by_us,
)
from grader.classroom.record import manual_grades, results
from grader.files.errors import UserError

__all__ = ["FEEDBACK", "FEEDBACK_ZIP", "GRADES", "REPORT", "UPLOAD"]

_LOCK, _STAGED = f"{STATE}/lock", f"{STATE}/next"


@contextmanager
def locked(out: Path) -> Iterator[None]:
    """Keep other runs out. The system releases the lock if we are killed."""
    if blocker := next((path for path in (out, *out.parents) if path.is_file()), None):
        raise UserError(f"{blocker} is a file. --out names a folder.")
    is_new = not out.exists()
    (out / STATE).mkdir(parents=True, exist_ok=True)
    lock = (out / _LOCK).open("ab")
    try:
        _lock(lock.fileno())
    except (BlockingIOError, PermissionError):
        lock.close()
        raise UserError(
            f"Another run is grading into {out}. Wait for it to finish, or choose another --out."
        ) from None
    try:
        yield
    finally:
        lock.close()
        with suppress(OSError):  # a first run that is refused leaves nothing behind
            if list((out / STATE).iterdir()) == [out / _LOCK]:
                (out / _LOCK).unlink()
                (out / STATE).rmdir()
                if is_new:
                    out.rmdir()


def _lock(descriptor: int) -> None:
    if sys.platform == "win32":
        import msvcrt

        msvcrt.locking(descriptor, msvcrt.LK_NBLCK, 1)
    else:
        import fcntl

        fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)


def repair(out: Path) -> list[str]:
    """Finish a run that was stopped while its files were being put in place, and say so."""
    if not (out / NEXT).exists():
        return []
    with locked(out):
        backed_up = _put_in_place(out) if (out / NEXT).exists() else []
    return [f"The last run in {out} was stopped partway. Its files are now in place.", *backed_up]


def check_folder(out: Path, name: str, stamp: str, inputs: list[Path]) -> None:
    """Refuse a folder in which this run would touch its own input, or mix two assignments."""
    root, ours = out.resolve(), written_by_us(out)
    outputs = {root / each for each in (*FILES, FEEDBACK, *ours)}
    for path in inputs:
        if path.resolve() in outputs or path.resolve().is_relative_to(root / STATE):
            raise UserError(f"{path} would be overwritten by this run. Move or rename it.")
    if results.FILE_NAME in ours and (out / results.FILE_NAME).exists():
        head = results.read_head(out)
        before, now = head.get("stamp") or head.get("name"), stamp or name
        if head.get("name") != name or (before != now and manual_grades.files_in(out)):
            raise UserError(f"{out} holds the results of {before}. Give {now} a folder of its own.")
    _check_room(out, [GRADES, REPORT, results.FILE_NAME])


def _check_room(out: Path, names: list[str]) -> None:
    if (out / FEEDBACK).is_file():
        raise UserError(f"{out / FEEDBACK} is a file, where a folder must go. Nothing was changed.")
    ours = {name.casefold() for name in written_by_us(out)}  # as Windows and macOS match names
    for name in names:
        if (out / name).is_dir() or ((out / name).exists() and name.casefold() not in ours):
            raise UserError(
                f"{out / name} would be overwritten, and grader did not write it. Move or rename "
                "it, or choose another --out folder. Nothing was changed."
            )


@contextmanager
def staging(out: Path) -> Iterator[Path]:
    """A hidden folder to write the run into."""
    # Not tempfile's: on Windows, files would keep its private permissions once moved out.
    staged = out / _STAGED
    if (out / NEXT).exists():  # another run was killed between our repair and our lock
        _put_in_place(out)
    shutil.rmtree(staged, ignore_errors=True)  # left by a run that was killed before its commit
    (staged / FEEDBACK).mkdir(parents=True)
    try:
        yield staged
    finally:
        if not (out / NEXT).exists():
            shutil.rmtree(staged, ignore_errors=True)


def publish(out: Path) -> list[str]:
    """Put the staged run in place, and say what became of files that it did not replace."""
    new = {name: checksum(path) for name, path in outputs_in(out / _STAGED).items()}
    _check_room(out, list(new))
    old = written_by_us(out)
    for path in (out / name for name in FILES if name in old and (out / name).exists()):
        with _in_use(path, "Nothing was changed."):
            path.open("r+b").close()
    save_manifest(out / CURRENT, old)
    save_manifest(out / NEXT, new)
    said = _put_in_place(out)
    if gone := sum(name.startswith(f"{FEEDBACK}/") for name in old.keys() - new.keys()):
        said.append(f"Feedback pages of the last run that were removed: {gone:,}.")
    return said


def _put_in_place(out: Path) -> list[str]:
    """Every step can be done again, wherever an earlier attempt was stopped."""
    old, present = load_manifest(out / CURRENT), outputs_in(out)
    staged = outputs_in(out / _STAGED)
    backup = next(path for n in count(1) if not (path := out / f"{BACKUP}{n}").exists())
    saved = []
    with _in_use(out, "The next run will finish this one first."):
        for name in sorted(present.keys() & {*old, *staged}, key=lambda name: name != GRADES):
            if old.get(name) == checksum(present[name]):
                present[name].unlink()
            else:
                (backup / name).parent.mkdir(parents=True, exist_ok=True)
                present[name].rename(backup / name)
                saved.append(name)
        (out / CURRENT).unlink(missing_ok=True)
        (out / FEEDBACK).mkdir(exist_ok=True)
        for name in sorted(staged, key=lambda name: name == GRADES):
            staged[name].rename(out / name)
        (out / NEXT).replace(out / CURRENT)
    if not saved:
        return []
    more = f" and {len(saved) - 3:,} more" if len(saved) > 3 else ""
    return [
        f"Files that may have been changed since grader wrote them were moved to {backup}: "
        f"{', '.join(saved[:3])}{more}."
    ]


@contextmanager
def _in_use(path: Path, outcome: str) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise UserError(
            f"{error.filename or path} cannot be replaced ({error.strerror}). If it is open in "
            f"Excel or another program, close it and grade again. {outcome}"
        ) from None
