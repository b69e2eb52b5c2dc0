"""The results folder. A run is written aside, and takes the earlier one's place only when whole."""

import hashlib
import os
import re
import shutil
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from grader.classroom.stored import manual_grades, results
from grader.tables import fold

GRADES, REPORT, FEEDBACK = "grades.csv", "report.html", "feedback"
UPLOAD, FEEDBACK_ZIP = "upload.csv", "feedback.zip"
FILES = (results.FILE_NAME, GRADES, REPORT, UPLOAD, FEEDBACK_ZIP)
HEADER = ["student", "status", "score", "out_of", "pending", "notes"]  # of grades.csv

_ASIDE = ".unfinished-"
_OUR_PAGE = b'class="lfl-feedback"'
_UNSAFE = re.compile(r'[\x00-\x1f\x7f<>:"/\\|?*]|^[. ]')
_RESERVED = re.compile(r"(con|prn|aux|nul|com\d|lpt\d) *(\..*)?", re.IGNORECASE)  # by Windows
_MAX_NAME_BYTES = 150


def check_folder(out: Path, name: str, stamp: str, roster: Path | None) -> None:
    """Refuse a folder in which this run would destroy something, or mix two assignments."""
    if out.exists() and not out.is_dir():
        raise ValueError(f"{out} is a file. --out names a folder.")
    if roster and roster.resolve() in [(out / name).resolve() for name in FILES]:
        raise ValueError(f"{roster} would be overwritten by this run. Move or rename it.")
    if not (out / results.FILE_NAME).exists():
        taken = [name for name in FILES if (out / name).exists()]
        if taken and not _starts_as_ours(out / GRADES):
            raise ValueError(f"{out / taken[0]} would be overwritten. Choose another --out folder.")
        return
    head = results.read_head(out)
    earlier, now = head.get("stamp") or head.get("name"), stamp or name
    if head.get("name") != name or (earlier != now and _has_marks(out)):
        raise ValueError(f"{out} holds the results of {earlier}. Give {now} a folder of its own.")


def _starts_as_ours(grades: Path) -> bool:
    return grades.is_file() and ",".join(HEADER).encode() in grades.read_bytes()[:100]


def _has_marks(out: Path) -> bool:
    return (out / manual_grades.FILE_NAME).exists()


def page_names(stems: Sequence[str]) -> list[str]:
    """A file name for each stem that is safe, and distinct, on Windows and macOS too."""
    uses = Counter(map(fold, stems))
    names, before = [], Counter[str]()
    for stem in stems:
        safe = _UNSAFE.sub("_", stem).encode("utf-8", "replace")[:_MAX_NAME_BYTES]
        name = safe.decode("utf-8", "ignore")
        if _RESERVED.fullmatch(name):
            name = f"_{name}"
        if name != stem or uses[fold(stem)] > 1:
            salted = stem + "\n" * before[stem]  # a roster may give two students one id
            name += "-" + hashlib.sha256(salted.encode("utf-8", "replace")).hexdigest()[:8]
            before[stem] += 1
        names.append(f"{name}.html")
    return names


@contextmanager
def aside(out: Path) -> Iterator[Path]:
    """A hidden folder to write the run into."""
    out.mkdir(parents=True, exist_ok=True)
    for left in out.glob(f"{_ASIDE}*"):  # by a run that was killed
        shutil.rmtree(left, ignore_errors=True)
    # Not tempfile's: on Windows, files would keep its private permissions once moved out.
    written = out / f"{_ASIDE}{os.getpid()}"
    (written / FEEDBACK).mkdir(parents=True)
    try:
        yield written
    finally:
        shutil.rmtree(written, ignore_errors=True)


def publish(written: Path, out: Path) -> int:
    """Put a finished run in place, and return how many pages of an earlier run were removed."""
    for target in (out / name for name in FILES):
        if target.exists():
            with _in_use(target, "Nothing was changed."):
                target.open("r+b").close()
    if (out / FEEDBACK).exists() and not (out / FEEDBACK).is_dir():
        raise ValueError(
            f"{out / FEEDBACK} is a file, where a folder must go. Nothing was changed."
        )
    for name in FILES:
        with _in_use(out / name, "Some files are from the earlier run."):
            if (written / name).exists():
                (written / name).replace(out / name)
            else:
                (out / name).unlink(missing_ok=True)  # it would not match the new grades
    return _publish_pages(written / FEEDBACK, out / FEEDBACK)


def _publish_pages(written: Path, folder: Path) -> int:
    if not folder.exists():
        written.replace(folder)
        return 0
    names = {page.name for page in written.iterdir()}
    stale = [
        page
        for page in folder.glob("*.html")
        if page.name not in names and page.is_file() and _OUR_PAGE in page.read_bytes()
    ]
    with _in_use(folder, "Some pages are from the earlier run."):
        for page in stale:
            page.unlink()
        for name in names:
            (written / name).replace(folder / name)
    return len(stale)


@contextmanager
def _in_use(path: Path, outcome: str) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise ValueError(
            f"{path} cannot be replaced ({error.strerror}). If it is open in Excel or another "
            f"program, close it and grade again. {outcome}"
        ) from None
