"""The work that was handed in. A download only ever adds to it."""

import hashlib
import time
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from grader.classroom.assignment import Assignment
from grader.classroom.lms.interface import FileLabel, Roster
from grader.classroom.submissions.download import Submission
from grader.classroom.submissions.reading import FileContents, read_files

NO_FILE = FileContents(fault="No file was submitted")
ELSEWHERE = "elsewhere"  # as a fingerprint: the student handed in only other assignments

Downloads = dict[str, int]  # when each was first graded, in nanoseconds since 1970


@dataclass(frozen=True, kw_only=True, slots=True)
class Work:
    """One file of one student. Every file with the same `fingerprint` is the same piece of work.

    `label` is what the `lms` said of it, and `saved` is the file's own time. `sheet_times` are the
    times that a sheet gave for the student when it was read, and `fetched` is when it was first
    downloaded from such an LMS. It was in each of the `downloads`, and `added` is the one that last
    brought it with --add.

    Work that was migrated has no file. All that is known of it may be that it was `unmatched` on
    the roster, or that it `replaces` other work.
    """

    fingerprint: str
    file: str
    lms: str
    label: FileLabel
    reading: FileContents
    saved: float = 0
    sheet_times: tuple[str, ...] = ()
    fetched: str = ""
    downloads: tuple[str, ...] = ()
    added: str = ""
    unmatched: bool = False
    replaces: str = ""

    @property
    def key(self) -> tuple[str, str, str]:
        """The same whenever this file is read, even if another sheet says whose it is."""
        return self.label.top or self.label.student, self.file, self.fingerprint


def read_work(submission: Submission, assignment: Assignment, roster: Roster | None) -> list[Work]:
    lms, label = submission.lms, submission.label
    owners = (
        lms.owners(label, roster) if roster and roster.lms is lms and lms.times_in_sheet else None
    )
    listed = roster.standing(owners[0]).submitted if roster and owners else ""
    times = (listed,) if listed else ()
    work = [
        Work(
            fingerprint=fingerprint,
            file=upload.shown,
            lms=lms.name,
            label=upload.label,
            reading=reading,
            saved=upload.file.saved,
            sheet_times=times,
        )
        for upload, reading, fingerprint in read_files(submission, assignment)
    ]
    if submission.elsewhere and all(each.reading.fault or each.reading.foreign for each in work):
        return [Work(fingerprint=ELSEWHERE, file="", lms=lms.name, label=label, reading=NO_FILE)]
    nothing = NO_FILE.fingerprint()
    return work or [Work(fingerprint=nothing, file="", lms=lms.name, label=label, reading=NO_FILE)]


def with_download(
    work: Sequence[Work], downloads: Downloads, new: Sequence[Work], *, added: bool
) -> tuple[tuple[Work, ...], Downloads]:
    """A download is known by its files, so grading one again does not make it the latest.

    Adding a file again does, since the instructor means it to count.
    """
    name = hashlib.sha256(ascii(sorted({each.key for each in new})).encode()).hexdigest()[:8]
    latest = max(downloads, key=downloads.__getitem__, default="")
    if added:
        name = latest if latest.startswith(f"{name}+") else f"{name}+{len(downloads)}"
    downloads = {name: now_after(downloads.values()), **downloads}
    marked = [replace(each, downloads=(name,), added=name * added) for each in new]
    return united(work, marked), dict(sorted(downloads.items(), key=lambda item: item[1]))


def now_after(times: Iterable[int]) -> int:
    """The time now, but never before one of these, whatever happened to the clock."""
    return max(time.time_ns(), max(times, default=0) + 1)


def united(earlier: Sequence[Work], later: Sequence[Work]) -> tuple[Work, ...]:
    """Where both have a file, it is read as the later one reads it, and keeps all its history."""
    known = {each.key: each for each in earlier}
    own_times = {(each.key, each.label.student): each.sheet_times for each in earlier}
    again = {each.key for each in later}
    work = [each for each in earlier if each.key not in again]
    for each in later:
        if old := known.get(each.key):
            times = own_times.get((each.key, each.label.student), ())
            each = replace(
                each,
                saved=max(old.saved, each.saved),
                sheet_times=tuple(sorted({*times, *each.sheet_times})),
                fetched=min(filter(None, (old.fetched, each.fetched)), default=""),
                downloads=tuple(sorted({*old.downloads, *each.downloads})),
                added=each.added or old.added,
            )
        work.append(old if old and old == each else each)  # one copy is enough in memory
    return tuple(sorted(work, key=lambda each: (each.key, each.label.student)))
