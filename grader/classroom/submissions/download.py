"""Sorting a download's files by student."""

import re
from collections import defaultdict
from contextlib import suppress
from dataclasses import dataclass, field, replace

from grader.apps.web.work_file import FORMAT
from grader.classroom.lms import NO_LMS, SYSTEMS
from grader.classroom.lms.interface import FileLabel, Lms, Roster
from grader.classroom.lms.times import read_time
from grader.classroom.roster import refuse_lost_zeros
from grader.classroom.submissions.files import File
from grader.classroom.submissions.page import is_page
from grader.files.notebook import NotANotebook

_WRAPPERS = ("submitted", "submissions")
_TIMESTAMP = "timestamp.txt"
_HANDED_IN = re.compile(
    r"(?P<stem>.+?)\.(ipynb.*|zip|html?(\.txt)?|mht(ml)?|webarchive|pdf|py|docx?)", re.IGNORECASE
)
_MAYBE = re.compile(r"(?P<stem>.+?)(\.json|\.txt)?", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Upload:
    """One of a student's files. `shown` is its name in their notes."""

    file: File
    shown: str
    label: FileLabel


@dataclass
class Submission:
    """All of one student's files. If `elsewhere`, they were handed in for other assignments."""

    lms: Lms
    label: FileLabel
    elsewhere: bool = False
    uploads: list[Upload] = field(default_factory=list)

    @property
    def student(self) -> str:
        return self.label.student


@dataclass(frozen=True)
class Download:
    """`ignored` names the files that are nobody's work, such as a spreadsheet beside them."""

    lms: Lms
    submissions: list[Submission]
    ignored: list[str]


def sort_files(
    files: list[File], assignment: str, zip_name: str = "", roster: Roster | None = None
) -> Download:
    """An LMS's names say whose a file is. Otherwise it is STUDENT.ipynb, or in STUDENT/."""
    files, lms, labels = _unwrapped(files, zip_name, assignment, roster)
    labeled = defaultdict(list)
    for each in labels:
        labeled[each.top].append(each)
    stamps = {file.path[:-1]: file for file in files if file.name == _TIMESTAMP}
    found: dict[str, Submission] = {}
    ignored = []
    for file in files:
        if len(file.path) == 1 and file.name in lms.own_files:
            continue
        source = lms if file.path[0] in labeled else NO_LMS
        owners = labeled.get(file.path[0]) or _plain_labels(file, stamps.get(file.path[:-1]))
        if not owners:
            ignored.append(file.name)
        for label in owners:
            submission = found.setdefault(label.student, Submission(source, label))
            if not label.receipt and file.name != _TIMESTAMP:
                shown = "/".join(file.path[1:]) or label.file
                submission.uploads.append(Upload(file, shown, label))
    if roster:
        refuse_lost_zeros(roster, (each.label for each in found.values()))
    is_tree = any(len(folder) == 2 for folder in stamps)
    if is_tree or any(file.path[1:-1] == (assignment,) for file in files):
        for submission in found.values():
            _keep_to(assignment, submission)
    return Download(lms, list(found.values()), ignored)


def _read_labels(files: list[File], roster: Roster | None) -> tuple[Lms, list[FileLabel]]:
    for lms in SYSTEMS:
        if labels := lms.labels(files, roster):
            return lms, labels
    return NO_LMS, []


def _unwrapped(
    files: list[File], zip_name: str, assignment: str, roster: Roster | None
) -> tuple[list[File], Lms, list[FileLabel]]:
    """The files without a folder that only wraps the class, and what their LMS says about them."""
    if any(file.path == ("nbgrader_config.py",) for file in files):
        files = [file for file in files if file.path[0] == "submitted"]
    lms, labels = _read_labels(files, roster)
    tops = {file.path[0] for file in files if len(file.path) > 1}
    loose = [file for file in files if len(file.path) == 1]
    if not labels and len(tops) == 1 and not any(map(_plain_labels, loose)):
        inside = [replace(file, path=file.path[1:]) for file in files if len(file.path) > 1]
        (top,) = tops
        names = {file.path[0] for file in inside}
        wraps = top.lower() in _WRAPPERS or (zip_name and (top == zip_name or len(names) > 3))
        inner_lms, inner_labels = _read_labels(inside, roster)
        if assignment not in names and (wraps or inner_labels):
            return inside + loose, inner_lms, inner_labels
    return files, lms, labels


def _plain_labels(file: File, stamp: File | None = None) -> list[FileLabel]:
    """`stamp` is the file in which nbgrader says when this one was submitted."""
    top = file.path[0]
    if len(file.path) > 1:
        with suppress(NotANotebook):
            if stamp and len(file.path) == 3:
                return [
                    FileLabel(top, top, when=read_time(stamp.read().decode("ascii", "replace")))
                ]
        return [FileLabel(top, top)]
    if match := _HANDED_IN.fullmatch(top):
        return [FileLabel(top, match["stem"], top)]
    with suppress(NotANotebook):
        if (match := _MAYBE.fullmatch(top)) and _holds_work(file.read()):
            return [FileLabel(top, match["stem"], top)]
    return []


def _holds_work(data: bytes) -> bool:
    return b'"cell_type"' in data or is_page(data) or f'"{FORMAT}"'.encode() in data


def _keep_to(assignment: str, submission: Submission) -> None:
    """In nbgrader's STUDENT/ASSIGNMENT/ tree, a student's other folders are other assignments."""
    own = [upload for upload in submission.uploads if upload.file.path[1:2] == (assignment,)]
    if own:
        submission.uploads = own
    else:
        submission.elsewhere = all(len(upload.file.path) > 2 for upload in submission.uploads)
