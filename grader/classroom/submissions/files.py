"""The files in a folder or a zip. Nothing is unpacked to disk, so no entry's name is a path."""

import io
import re
import time
import zipfile
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from grader.classroom.folder.manifest import not_submissions
from grader.classroom.submissions.page import is_page
from grader.files.errors import UserError
from grader.files.notebook import TOO_BIG, NotANotebook

MAX_FILE_BYTES = 100_000_000
MAX_FILES = 200_000
MAX_DEPTH = 12

# In Moodle, someone with one name may have "." for the other.
_LITTER = re.compile(
    r"\.(?! ).*|~\$.*|.*~|#.*#|.*\.(swp|tmp|bak)|.*zone\.identifier"
    r"|__macosx|__pycache__|thumbs\.db|desktop\.ini",
    re.IGNORECASE,
)


@dataclass(frozen=True, slots=True)
class File:
    """`path` runs from the top of the download to the file's name. `saved` is its own time."""

    path: tuple[str, ...]
    size: int
    load: Callable[[], bytes]
    saved: float = 0

    @property
    def name(self) -> str:
        return self.path[-1]

    @property
    def is_html(self) -> bool:
        return self.name.lower().endswith((".html", ".htm"))

    def read(self) -> bytes:
        if self.size > MAX_FILE_BYTES:
            raise NotANotebook(
                f"is past the limit of {MAX_FILE_BYTES // 10**6} MB: clear its outputs, and save it"
            )
        try:
            return self.load()
        except OSError as error:
            raise NotANotebook(f"cannot be opened ({error.strerror or error})") from None
        except MemoryError:
            raise NotANotebook(TOO_BIG) from None
        except Exception:  # zipfile raises its own, zlib's, end-of-file and run-time errors
            raise NotANotebook("is damaged or locked inside its zip") from None


@contextmanager
def open_files(source: Path, leave_out: Collection[Path] = ()) -> Iterator[list[File]]:
    """The files of a folder or a zip, in order and without litter; or one notebook."""
    if source.is_dir():
        root = source.resolve()
        yield _limited(_walk(root, (), {path.resolve() for path in leave_out}), source.name)
    elif not source.is_file():
        raise UserError(f"There is no notebook, folder or zip at {source}.")
    elif source.suffix.lower() == ".zip" or (
        source.suffix.lower() != ".ipynb" and zipfile.is_zipfile(source)
    ):
        try:
            archive = zipfile.ZipFile(source)
        except (zipfile.BadZipFile, NotImplementedError, UnicodeError):
            raise UserError(f"{source} is cut off or is not a zip. Download it again.") from None
        with archive:
            yield _limited(_entries(archive), source.name)
    else:
        yield [_on_disk((source.name,), source)]


def downloaded_at(source: Path, files: list[File]) -> str:
    """By this computer's clock. A zip's entries have no time zone, but a copy has a new date."""
    newest, own = max(file.saved for file in files), source.stat().st_mtime
    when = own if source.is_file() and own < newest + 24 * 3600 else newest
    return time.strftime("%Y-%m-%dT%H:%M:%S", time.localtime(when))


def _on_disk(path: tuple[str, ...], file: Path) -> File:
    facts = file.stat()
    return File(path, facts.st_size, file.read_bytes, facts.st_mtime)


def inner_files(file: File) -> list[File]:
    """The files in a student's own zip."""
    data = file.read()
    try:
        return _limited(_entries(zipfile.ZipFile(io.BytesIO(data))), file.name)
    except (zipfile.BadZipFile, NotImplementedError, ValueError):
        raise NotANotebook("is a zip that cannot be opened") from None


def _limited(files: Iterator[File], name: str) -> list[File]:
    found = []
    for file in files:
        found.append(file)
        if len(found) > MAX_FILES:
            raise UserError(f"{name} is past the limit of {MAX_FILES:,} files.")
    return sorted(found, key=lambda file: file.path)


def _walk(folder: Path, above: tuple[str, ...], leave_out: set[Path]) -> Iterator[File]:
    """The --out folder of a run is passed over, unless it also holds a student's work."""
    try:
        entries = list(folder.iterdir())
    except OSError:
        if not above:
            raise
        yield File((*above, folder.name), 0, folder.read_bytes)  # fails again, for this student
        return
    outputs = not_submissions(folder)
    files = _files(entries, above, leave_out | outputs, outputs)
    if above and (outputs or folder in leave_out):
        rest = list(files)
        files = iter(rest if any(map(_is_work, rest)) else [])
    yield from files


def _is_work(file: File) -> bool:
    with suppress(NotANotebook):
        if file.is_html:
            return is_page(file.read())
    return file.name.lower().endswith((".ipynb", ".zip"))


def _files(
    entries: list[Path], above: tuple[str, ...], leave_out: set[Path], outputs: set[Path]
) -> Iterator[File]:
    for entry in entries:
        if _LITTER.fullmatch(entry.name) or entry in outputs:
            continue
        path = (*above, entry.name.encode("utf-8", "backslashreplace").decode())
        if entry.is_file() and entry not in leave_out:
            yield _on_disk(path, entry)
        elif entry.is_dir() and len(path) < MAX_DEPTH and not (above and entry.is_symlink()):
            yield from _walk(entry, path, leave_out)


def _entries(archive: zipfile.ZipFile) -> Iterator[File]:
    for entry in archive.infolist():
        name = entry.filename
        if not entry.flag_bits & 0x800:  # macOS writes UTF-8 names without saying so
            with suppress(UnicodeError):
                name = name.encode("cp437").decode("utf-8")
        if entry.create_system == 0:  # some Windows programs write their own separator
            name = name.replace("\\", "/")
        path = tuple(piece for piece in name.split("/") if piece not in ("", ".", ".."))
        if path and not name.endswith("/") and not any(map(_LITTER.fullmatch, path)):
            saved = time.mktime((*entry.date_time, 0, 0, -1))
            yield File(path, entry.file_size, partial(_unpack, archive, entry), saved)


def _unpack(archive: zipfile.ZipFile, entry: zipfile.ZipInfo) -> bytes:
    with archive.open(entry) as file:
        return file.read(entry.file_size + 1)  # no more than it declared, whatever it holds
