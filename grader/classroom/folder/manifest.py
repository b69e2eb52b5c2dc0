"""Which files in a results folder we wrote, and what they held when we wrote them."""

import hashlib
import json
import os
import re
from pathlib import Path

from grader.files.errors import UserError
from grader.files.writing import write_whole

GRADES, REPORT, FEEDBACK = "grades.csv", "report.html", "feedback"
UPLOAD, FEEDBACK_ZIP = "upload.csv", "feedback.zip"
RECORD, FORMAT = "results.jsonl", "like-for-like results"
FILES = (GRADES, RECORD, REPORT, UPLOAD, FEEDBACK_ZIP)
HEADER = ["student", "status", "score", "out_of", "pending", "notes"]  # of grades.csv

STATE = ".grader"
CURRENT, NEXT = f"{STATE}/manifest.json", f"{STATE}/next-manifest.json"
BACKUP = "backup-"  # and a number
VERSION = 1

# A checksum for each path inside the folder. It is empty where the file only looks like ours.
Manifest = dict[str, str]

_OUR_PAGE = b'class="lfl-feedback"'


def holds_record(folder: Path) -> bool:
    """Whether there is a record, as opposed to nothing, or a file of the user's by that name."""
    return (folder / RECORD).is_file() and RECORD in written_by_us(folder)


def decision_files(folder: Path) -> list[Path]:
    """Also as a browser, a shared drive or a mail program renames them."""
    is_one = re.compile(r"(copy of )?marks.*\.jsonl(\.txt)?", re.IGNORECASE).fullmatch
    return sorted(path for path in folder.glob("*") if is_one(path.name))


def record_copies(folder: Path) -> list[Path]:
    """A run leaves one hidden copy of its record."""
    return sorted((folder / STATE).glob("results-*.jsonl"))


def private(path: str, flags: int) -> int:
    """An opener for a file that its owner alone can read."""
    return os.open(path, flags, 0o600)


def checksum(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def outputs_in(folder: Path) -> dict[str, Path]:
    """The files in the places where a run writes, by their names in a manifest."""
    found = {path.name: path for path in folder.glob("*")}
    found |= {f"{FEEDBACK}/{path.name}": path for path in (folder / FEEDBACK).glob("*")}
    return {name: path for name, path in found.items() if path.is_file()}


def save_manifest(path: Path, manifest: Manifest) -> None:
    text = json.dumps({"version": VERSION, "files": manifest}, indent=1, sort_keys=True)
    write_whole(path, f"{text}\n", private=True)


def load_manifest(path: Path) -> Manifest:
    """A missing or damaged one vouches for nothing."""
    try:
        data = json.loads(path.read_bytes())
        version, manifest = data["version"], dict(data["files"])
    except (OSError, ValueError, LookupError, TypeError):
        return {}
    if version != VERSION:
        raise UserError(
            f"{path} is version {version}, and this release reads version {VERSION}. "
            "Upgrade like-for-like."
        )
    return manifest


def written_by_us(folder: Path) -> Manifest:
    """With no manifest, or one that a copy of the folder brought, their looks tell our files."""
    if (manifest := load_manifest(folder / CURRENT)) and len(record_copies(folder)) < 2:
        return manifest
    if not (
        _starts_with(folder / GRADES, ",".join(HEADER)) or _starts_with(folder / RECORD, FORMAT)
    ):
        return manifest
    found = outputs_in(folder).items()
    return {name: "" for name, path in found if name in FILES or _is_our_page(path)} | manifest


def _is_our_page(path: Path) -> bool:
    return path.parent.name == FEEDBACK and path.is_file() and _OUR_PAGE in path.read_bytes()


def _starts_with(path: Path, text: str) -> bool:
    if not path.is_file():
        return False
    with path.open("rb") as file:
        return text.encode() in file.read(100)


def not_submissions(folder: Path) -> set[Path]:
    """What grading has put in this folder, if anything. The rest may be a student's work."""
    try:
        names = written_by_us(folder) | load_manifest(folder / NEXT)
    except (OSError, ValueError):  # a student's folder may hold anything
        return set()
    if not names:
        return set()
    backups = [path.name for path in folder.iterdir() if re.fullmatch(rf"{BACKUP}\d+", path.name)]
    return {folder / name for name in (*names, *backups)} | set(decision_files(folder))
