"""The results folder holds one whole run, and loses no file that is not ours to replace.

A run is written into a hidden folder. Saving its manifest as NEXT commits it: from then on,
whichever command comes next can finish putting it in place. The old grades.csv goes first and the
new one comes last, so whenever there is one, all that stands beside it is from the same run.
"""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path

from filelock import FileLock, Timeout

from grader.classroom.folder.manifest import (
    BACKUP,
    CURRENT,
    FEEDBACK,
    FILES,
    GRADES,
    NEXT,
    RECORD,
    REPORT,
    STATE,
    Manifest,
    checksum,
    decision_files,
    load_manifest,
    outputs_in,
    save_manifest,
    written_by_us,
)
from grader.files.errors import UserError

_LOCK, _STAGED = f"{STATE}/lock", f"{STATE}/next"


@contextmanager
def locked(out: Path, patience: float = 0) -> Iterator[None]:
    """Keep other runs out, after waiting so many seconds. The lock goes if we are killed."""
    if blocker := next((path for path in (out, *out.parents) if path.is_file()), None):
        raise UserError(f"{blocker} is a file. --out names a folder.")
    is_new = not out.exists()
    out.mkdir(0o700, parents=True, exist_ok=True)
    (out / STATE).mkdir(0o700, exist_ok=True)
    try:
        held = FileLock(out / _LOCK, mode=0o600).acquire(timeout=patience)
    except Timeout:
        raise UserError(f"Another run is grading into {out}. Wait for it to finish.") from None
    try:
        with held:
            yield
    finally:
        with suppress(OSError):  # a first run that is refused leaves nothing behind
            if {*(out / STATE).iterdir()} <= {out / _LOCK}:
                shutil.rmtree(out / STATE)
                if is_new:
                    out.rmdir()


def repair(out: Path) -> list[str]:
    """Finish a run that was stopped while its files were being put in place, and say so."""
    if not (out / NEXT).exists():
        return []
    with locked(out):
        backed_up = _put_in_place(out) if (out / NEXT).exists() else []
    return [f"The last run in {out} was stopped partway. Its files are now in place.", *backed_up]


def check_folder(out: Path, inputs: list[Path]) -> None:
    """Refuse a folder in which this run would touch its own input."""
    root, ours = out.resolve(), written_by_us(out)
    outputs = {root / each for each in (*FILES, FEEDBACK, *ours)}
    for path in inputs:
        if path.resolve() in outputs or path.resolve().is_relative_to(root / STATE):
            raise UserError(f"{path} would be overwritten by this run. Move or rename it.")
    _check_room(out, [GRADES, REPORT, RECORD])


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
    staged, old = outputs_in(out / _STAGED), written_by_us(out)
    _check_room(out, list(staged))
    _check_closed(out, old)
    for path in staged.values():
        path.chmod(0o600)
    for path in (*decision_files(out), out / STATE, out / FEEDBACK, *out.glob(f"{BACKUP}[0-9]*")):
        with suppress(OSError):  # it is not there yet, or is another account's
            path.chmod(0o700 if path.is_dir() else 0o600)
    save_manifest(out / CURRENT, old)
    save_manifest(out / NEXT, {name: checksum(path) for name, path in staged.items()})
    return _put_in_place(out)


def withdraw_outputs(out: Path) -> list[str]:
    """Take away all that a decision is about to make out of date. The record stays."""
    if not any((out / name).exists() for name in (*FILES, FEEDBACK) if name != RECORD):
        return []
    old = written_by_us(out)
    _check_closed(out, old)
    save_manifest(out / CURRENT, old)
    with _in_use(out, ""):
        said = _clear(out, old.keys() - {RECORD}, old)
    with suppress(OSError):  # it holds a file of the user's
        (out / FEEDBACK).rmdir()
    return said


def _check_closed(out: Path, ours: Manifest) -> None:
    for path in (out / name for name in FILES if name in ours and (out / name).exists()):
        with _in_use(path, "Nothing was changed."):
            path.open("r+b").close()


def _put_in_place(out: Path) -> list[str]:
    """Every step can be done again, wherever an earlier attempt was stopped."""
    old, staged = load_manifest(out / CURRENT), outputs_in(out / _STAGED)
    with _in_use(out, "The next run will finish this one first."):
        said = _clear(out, {*old, *staged}, old)
        (out / CURRENT).unlink(missing_ok=True)
        (out / FEEDBACK).mkdir(0o700, exist_ok=True)
        for name in sorted(staged, key=lambda name: (name == GRADES, name != RECORD)):
            staged[name].replace(out / name)
        (out / NEXT).replace(out / CURRENT)
    return said


def _clear(out: Path, names: set[str], ours: Manifest) -> list[str]:
    """Delete those that are as we wrote them, and back up the rest. A record is always there."""
    present, saved = outputs_in(out), []
    backup = next(path for n in count(1) if not (path := out / f"{BACKUP}{n}").exists())
    for name in sorted(present.keys() & names, key=lambda name: (name != GRADES, name)):
        if ours.get(name) != checksum(present[name]):
            backup.mkdir(0o700, exist_ok=True)
            (backup / name).parent.mkdir(exist_ok=True)
            (shutil.copy if name == RECORD else shutil.move)(present[name], backup / name)
            saved.append(name)
        elif name != RECORD:
            present[name].unlink()
    more = f" and {len(saved) - 3:,} more" if len(saved) > 3 else ""
    said = (
        f"Files that may have been changed since grader wrote them were moved to {backup}: "
        f"{', '.join(saved[:3])}{more}."
    )
    return [said] if saved else []


@contextmanager
def _in_use(path: Path, outcome: str) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise UserError(
            f"{error.filename or path} cannot be replaced ({error.strerror}). If it is open in "
            f"Excel or another program, close it and try again. {outcome}"
        ) from None
