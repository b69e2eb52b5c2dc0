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
from grader.files.tables import fold

_ATTEMPT = re.compile(
    r"(?P<start>.+?)_attempt_(?P<day>\d{4}-\d\d-\d\d)-(?P<time>\d\d-\d\d-\d\d)"
    r"(?:_(?P<file>.+)|\.txt)?"
)
# "HW [Total Pts: 1,000 Score] |7". In another language, the column's id gives it away.
_POINTS = re.compile(
    r"\s*\[(?:Total Pts|[^]:：]*(?=.*\] ?\|\d+$))[:：] ?(?P<points>[^]]*?)"
    r"(?: (?P<display>[^]\d]+))?\][^[]*$",
    re.IGNORECASE,
)
# The displays that take an uploaded number as points. A percentage or a letter does not.
_SCORE = re.compile(
    r"(score|complete/incomplete|punt(uaci[oó]n?|aje|eggio)|pontuação|punkt(zahl|estand)|ergebnis"
    r"|not[ae]|résultat|poäng|wynik|puan|балл|[分點点][数數]|得分|スコア|점수)?"
)


class Blackboard(Lms):
    name = "Blackboard"
    sheet_advice = "Use the file from Work Offline > Download in the Grade Center as --roster."
    quotes_values = True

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

    def translated(self, table: RosterTable) -> dict[int, str]:
        """It starts with the two names and the user name. Any student ID is next."""
        first_grade = next(c for c, title in enumerate(table.titles) if _POINTS.search(title))
        if "username" in table.names or first_grade < 3:
            return {}
        names = {0: "lastname", 1: "firstname", 2: "username"}
        numbers = list(filter(None, table.column(3))) if first_grade > 3 else []
        is_id = len(set(numbers)) * 2 > len(numbers) and not re.search("[ :]", "".join(numbers))
        return names | {3: "studentid"} if is_id and re.search(r"\d", numbers[0]) else names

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
        if match and re.fullmatch(r"\D+ \d.*", match["points"]):  # "up to 100"
            raise UserError(f"Blackboard calculates {title!r} itself. Name an assignment's column.")
        if match and not _SCORE.fullmatch(fold(match["display"] or "")):
            raise UserError(
                f"Blackboard displays {title!r} as {match['display']}, so it would not import the "
                "grades as points. Set the column's primary display to Score, and download the "
                "sheet again. If that word means Score, change it to Score in the sheet."
            )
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
