"""Blackboard: `HW1_jdoe_attempt_2026-10-01-09-00-00_hw1.ipynb`, with a receipt for each attempt."""

import os
import re
from collections.abc import Sequence
from contextlib import suppress

from grader.classroom.lms.interface import (
    DownloadedFile,
    FileLabel,
    Lms,
    Person,
    Roster,
    RosterTable,
)
from grader.files.errors import UserError

_ATTEMPT = re.compile(
    r"(?P<start>.+?)_attempt_(?P<day>\d{4}-\d\d-\d\d)-(?P<time>\d\d-\d\d-\d\d)"
    r"(?:_(?P<file>.+)|\.txt)?"
)
# "HW [Total Pts: 1,000 Score] |7". In another language, the column's id gives it away.
_POINTS = re.compile(
    r"\s*\[(?:Total Pts|[^]:]*(?=.*\] ?\|\d+$)): (?P<points>[^]]*?)(?: [^]\d]+)?\][^[]*$",
    re.IGNORECASE,
)


class Blackboard(Lms):
    name = "Blackboard"
    sheet_advice = "Use the file from Work Offline > Download in the Grade Center as --roster."
    import_advice = (
        "The grades are points, so the column's primary display must be Score. If you have entered "
        "grades for this assignment since the sheet was downloaded, download it again and grade "
        "again first."
    )

    def labels(self, files: Sequence[DownloadedFile], roster: Roster | None) -> list[FileLabel]:
        tops = {file.path[0]: file for file in files if "_attempt_" in file.path[0]}
        found = [match for top in tops if (match := _ATTEMPT.fullmatch(top))]
        receipts = [(match["start"], tops[match[0]]) for match in found if not match["file"]]
        title = _title({match["start"] for match in found}, receipts, roster)
        return [
            FileLabel(
                match[0],
                match["start"].removeprefix(title),
                match["file"] or match[0],
                when=f"{match['day']}T{match['time'].replace('-', ':')}",
                receipt=not match["file"],
            )
            for match in found
        ]

    def students(self, table: RosterTable) -> dict[int, str] | None:
        return dict.fromkeys(table.body, "") if any(map(_POINTS.search, table.titles)) else None

    def owners(self, label: FileLabel, roster: Roster) -> list[Person] | None:
        # A user name of digits may be another student's id.
        if "username" in roster.table.names and roster.find(label.student):
            return roster.listed_as("username", label.student)
        return None

    def assignment_name(self, title: str) -> str:
        return _POINTS.sub("", title)

    def maximum(self, roster: Roster, column: int) -> str:
        title = roster.table.title(column)
        match = _POINTS.search(title)
        if match and match["points"].lower().startswith("up to"):
            raise UserError(f"Blackboard calculates {title!r} itself. Name an assignment's column.")
        points = match["points"] if match else ""
        # The title stays as Blackboard wrote it, even if Excel saved the rest with decimal commas.
        return re.sub(r",(?=\d{3})", "", points) if "[total pts" in title.lower() else points

    def grade_columns(self, roster: Roster) -> list[int]:
        return [column for column, title in enumerate(roster.table.titles) if _POINTS.search(title)]


def _title(
    starts: set[str], receipts: list[tuple[str, DownloadedFile]], roster: Roster | None
) -> str:
    """Titles and user names may both hold underscores, but every file has the same title."""
    shared = os.path.commonprefix(list(starts))
    titles = [shared[: cut.end()] for cut in re.finditer("_", shared)] or [""]
    for start, receipt in receipts[:5]:
        with suppress(ValueError):
            first_line = receipt.read().decode("utf-8", "replace").partition("\n")[0]
            for title in titles:
                if f"({start.removeprefix(title)})" in first_line:  # "Name: Sam Lee (sam_lee)"
                    return title

    def on_roster(title: str) -> int:
        return sum(bool(roster and roster.find(start.removeprefix(title))) for start in starts)

    return max(titles, key=lambda title: (on_roster(title), len(title)))


LMS = Blackboard()
