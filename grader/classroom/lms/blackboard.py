"""Blackboard: `HW1_jdoe_attempt_2026-10-01-09-00-00_hw1.ipynb`, with a receipt for each attempt."""

import os
import re
from collections.abc import Sequence
from contextlib import suppress

from grader.classroom.lms.interface import DownloadedFile, FileLabel, Lms, Roster, RosterTable

_ATTEMPT = re.compile(r"(?P<start>.+?)_attempt_(?P<when>\d{4}(?:-\d\d){5})(?:_(?P<file>.+)|\.txt)?")
_POINTS = re.compile(r"\s*\[Total Pts: (?P<points>[\d.,]+)[^]]*\].*")  # HW [Total Pts: 10] |7


class Blackboard(Lms):
    name = "Blackboard"

    def labels(
        self, files: Sequence[DownloadedFile], roster: Roster | None
    ) -> dict[str, FileLabel]:
        found = [(match, file) for file in files if (match := _ATTEMPT.fullmatch(file.path[0]))]
        receipts = [(match["start"], file) for match, file in found if not match["file"]]
        title = _title({match["start"] for match, _ in found}, receipts, roster)
        return {
            match[0]: FileLabel(
                match["start"].removeprefix(title),
                match["file"] or match[0],
                when=match["when"],
                receipt=not match["file"],
            )
            for match, _ in found
        }

    def students(self, table: RosterTable) -> dict[int, str] | None:
        is_ours = table.names and any(map(_POINTS.search, table.sheet.rows[table.header]))
        return dict.fromkeys(table.body, "") if is_ours else None

    def assignment_name(self, title: str) -> str:
        return _POINTS.sub("", title)

    def maximum(self, roster: Roster, column: int) -> str:
        match = _POINTS.search(roster.table.cell(roster.table.header, column))
        return match["points"] if match else ""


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
