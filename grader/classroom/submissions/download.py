"""Sorting a download's files by student."""

import re
from contextlib import suppress
from dataclasses import dataclass, field, replace

from grader.classroom.lms import NO_LMS, SYSTEMS
from grader.classroom.lms.interface import FileLabel, Lms, Roster
from grader.classroom.submissions.files import File
from grader.classroom.submissions.notebook import NotANotebook

_WRAPPERS = ("submitted", "submissions")
_HANDED_IN = re.compile(r"(?P<stem>.+?)\.(ipynb.*|zip|html?|pdf|py|docx?)", re.IGNORECASE)
_MAYBE = re.compile(r"(?P<stem>.+?)(\.json|\.txt)?", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Upload:
    """One of a student's files. `shown` is its name in their notes."""

    file: File
    shown: str
    when: str = ""
    prefix: str = ""


@dataclass
class Submission:
    """All of one student's files. If `elsewhere`, they were handed in for other assignments."""

    lms: Lms
    label: FileLabel
    late: bool = False
    elsewhere: bool = False
    uploads: list[Upload] = field(default_factory=list)

    @property
    def student(self) -> str:
        return self.label.student

    @property
    def name(self) -> str:
        return self.label.name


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
    files, is_tree = _unwrapped(files, zip_name, assignment)
    lms, labels = _read_labels(files, roster)
    found: dict[str, Submission] = {}
    ignored = []
    for file in files:
        label = labels.get(file.path[0]) or _plain_label(file)
        if label is None:
            ignored.append(file.name)
            continue
        source = lms if file.path[0] in labels else NO_LMS
        submission = found.setdefault(label.student, Submission(source, label))
        submission.late |= label.late
        if not label.receipt and file.name != "timestamp.txt":
            shown = "/".join(file.path[1:]) or label.file
            submission.uploads.append(Upload(file, shown, label.when, label.prefix))
    if is_tree or any(file.path[1:-1] == (assignment,) for file in files):
        for submission in found.values():
            _keep_to(assignment, submission)
    return Download(lms, list(found.values()), ignored)


def _read_labels(
    files: list[File], roster: Roster | None = None
) -> tuple[Lms, dict[str, FileLabel]]:
    for lms in SYSTEMS:
        if labels := lms.labels(files, roster):
            return lms, labels
    return NO_LMS, {}


def _unwrapped(files: list[File], zip_name: str, assignment: str) -> tuple[list[File], bool]:
    """The files without a folder that only wraps the class, and whether it is nbgrader's tree."""
    if any(file.path == ("nbgrader_config.py",) for file in files):
        files = [file for file in files if file.path[0] == "submitted"]
    tops = {file.path[0] for file in files if len(file.path) > 1}
    loose = [file for file in files if len(file.path) == 1]
    if len(tops) == 1 and not any(map(_plain_label, loose)):
        inside = [replace(file, path=file.path[1:]) for file in files if len(file.path) > 1]
        (top,) = tops
        names = {file.path[0] for file in inside}
        one_student = assignment in names or _read_labels(files)[1]
        wraps = top.lower() in _WRAPPERS or (zip_name and (top == zip_name or len(names) > 3))
        if not one_student and (wraps or _read_labels(inside)[1]):
            files = inside + loose
    return files, any(file.path[2:] == ("timestamp.txt",) for file in files)


def _plain_label(file: File) -> FileLabel | None:
    if len(file.path) > 1:
        return FileLabel(file.path[0], file.name)
    if match := _HANDED_IN.fullmatch(file.name):
        return FileLabel(match["stem"], file.name)
    with suppress(NotANotebook):
        if (match := _MAYBE.fullmatch(file.name)) and b'"cell_type"' in file.read():
            return FileLabel(match["stem"], file.name)
    return None


def _keep_to(assignment: str, submission: Submission) -> None:
    """In nbgrader's STUDENT/ASSIGNMENT/ tree, a student's other folders are other assignments."""
    own = [upload for upload in submission.uploads if upload.file.path[1:2] == (assignment,)]
    if own:
        submission.uploads = own
    else:
        submission.elsewhere = all(len(upload.file.path) > 2 for upload in submission.uploads)
