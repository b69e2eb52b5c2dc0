"""Canvas: `doejane_LATE_4821_99310_hw1.ipynb`, where 4821 is the gradebook's `ID`."""

import re
from collections import Counter
from collections.abc import Collection, Sequence

from grader.classroom.lms.interface import (
    DownloadedFile,
    FileLabel,
    Lms,
    Person,
    Roster,
    RosterTable,
)
from grader.tables import fold

_LATE = "(?P<late>_LATE|_late)?"
_UPLOAD = re.compile(rf"(?={_LATE}_(?P<id>[1-9]\d*)_(?P<upload>[1-9]\d*)_(?P<file>.+))")
_ANONYMOUS = re.compile(r"(?P<late>LATE_)?(?P<id>anon_[^_]+)_\d+_(?P<file>.+)")
_TEXT_ENTRY = re.compile(rf"(?P<name>.+?){_LATE}_(?P<id>\d+)_(?P<file>(text|link)\.html)")
_COLUMN_ID = re.compile(r"\s*\(\d+\)\s*$")  # Homework 1 (20417)


class Canvas(Lms):
    name = "Canvas"
    tried_last = private_ids = fixed_headers = takes_feedback = True

    def labels(
        self, files: Sequence[DownloadedFile], roster: Roster | None
    ) -> dict[str, FileLabel]:
        readings = {file.path[0]: list(_UPLOAD.finditer(file.path[0], 1)) for file in files}
        lengths = Counter(len(found[0]["upload"]) for found in readings.values() if len(found) == 1)
        labels = {}
        for top, found in readings.items():
            if match := _ANONYMOUS.fullmatch(top):
                name = ""
            elif found:
                # A name may end in digits, and a file's name may start with them.
                match = max(found, key=lambda each: _fit(each, roster, lengths))
                name = top[: match.start()]
            elif match := _TEXT_ENTRY.fullmatch(top):
                name = match["name"]
            else:
                continue
            prefix = top[: match.start("file")]
            labels[top] = FileLabel(match["id"], match["file"], name, prefix, bool(match["late"]))
        return labels if _is_download(labels, readings) else {}

    def students(self, table: RosterTable) -> dict[int, str] | None:
        names = table.names
        is_ours = "id" in names and any(name.startswith("sis") for name in names)
        if (
            is_ours
            or names[:2] == ["student", "id"]
            or names[:3] == ["lastname", "firstname", "id"]
        ):
            # The rows for points possible and manual posting have no id.
            return {row: "" for row in table.body if table.under(row, "id")}
        return None

    def owners(self, label: FileLabel, roster: Roster) -> list[Person] | None:
        if label.student.startswith("anon_"):
            return None
        # One student's Canvas id may be another's student number, so only its own column counts.
        return [person for person in roster.find(label.student) if person.id == label.student]

    def assignment_name(self, title: str) -> str:
        return _COLUMN_ID.sub("", title)

    def maximum(self, roster: Roster, column: int) -> str:
        table = roster.table
        above_students = range(table.header + 1, roster.people[0].rows[0])
        stated = [table.cell(row, column) for row in above_students]
        if "(read only)" in map(fold, stated):
            title = table.cell(table.header, column)
            raise ValueError(f"Canvas works out {title!r} itself. Name an assignment's column.")
        return next((text for text in stated if re.search(r"\d", text)), "")  # not "Manual Posting"


def _is_download(labels: dict[str, FileLabel], tops: Collection[str]) -> bool:
    # Ordinary names such as sam_2026_10_hw.ipynb fit the pattern too, but share their "user id".
    people = {(label.student, label.name) for label in labels.values()}
    others = sum(top.lower().endswith(".ipynb") and top not in labels for top in tops)
    if len(people) != len(dict(people)) or len(labels) < others:
        return False
    # So do hw_2026_10_sam.ipynb and its like, but they share their "attachment id".
    prefixes = [label.prefix for label in labels.values() if label.file.endswith(".ipynb")]
    return not prefixes or 2 * len(set(prefixes)) > len(prefixes)


def _fit(
    match: re.Match[str], roster: Roster | None, lengths: Counter[int]
) -> tuple[bool, bool, int, int, bool]:
    user, upload = match["id"], match["upload"]
    shortest = min(len(user), len(upload))
    return (
        bool(match["late"]),
        bool(roster and roster.find(user)),
        lengths[len(upload)],
        shortest,
        int(upload) > int(user),
    )


LMS = Canvas()
