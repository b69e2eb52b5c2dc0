"""Brightspace: a folder for each attempt, `101-2557369 - Jane Doe - Sep 24, 2026 926 PM/`.

The first number is the student's, but no sheet holds it, so students are found by name.
"""

import re
from collections.abc import Sequence
from dataclasses import replace

from grader.classroom.lms.interface import DownloadedFile, FileLabel, Lms, Roster, RosterTable
from grader.classroom.lms.times import read_time
from grader.files.errors import UserError

# Some schools put a user name or a group before the name. A flat download ends with the file.
_ATTEMPT = re.compile(
    r"(?P<id>\d+)-\d+ - (?P<who>.+?) ?- (?P<when>(?:(?! - ).)*\b20\d\d\b(?:(?! - ).)+)"
    r"(?: - (?P<file>.+))?"
)
_POINTS = re.compile(r"\s*(Points Grade\s*)?(<.*>)?$", re.IGNORECASE)
_NOT_POINTS = re.compile(
    r"((Weighted|Text) Grade|Symbol|Numerator|Denominator|End-of-Line Indicator)\s*(<.*>)?$",
    re.IGNORECASE,
)
_MAXIMUM = re.compile(r"<Numeric Max ?Points:(?P<points>[^\s>]+)", re.IGNORECASE)

_GROUP_NOTICE = (
    "This looks like a Brightspace group assignment. Its download names only the member who "
    "submitted, so only that member is graded here. Enter the group's grade in Brightspace."
)


class Brightspace(Lms):
    name = "Brightspace"
    private_ids = fixed_headers = True
    own_files = ("index.html",)
    id_headers = ("orgdefinedid", "username")
    id_prefix = "#"
    sheet_advice = (
        "Use the file from Grades > Export as --roster, with Last Name and First Name selected."
    )
    import_advice = (
        "If you have entered grades for this assignment since the export, export again and grade "
        "again first."
    )

    def labels(self, files: Sequence[DownloadedFile], roster: Roster | None) -> list[FileLabel]:
        tops = dict.fromkeys(file.path[0] for file in files)
        labels = [_label(match, roster) for top in tops if (match := _ATTEMPT.fullmatch(top))]
        # An attempt whose date cannot be read may be the latest.
        undated = {label.student for label in labels if not label.when}
        return [replace(each, when="") if each.student in undated else each for each in labels]

    def students(self, table: RosterTable) -> dict[int, str] | None:
        is_ours = "endoflineindicator" in table.names or "orgdefinedid" in table.names
        is_ours |= any(map(_MAXIMUM.search, table.titles))
        return dict.fromkeys(table.body, "") if is_ours else None

    def assignment_name(self, title: str) -> str:
        return _POINTS.sub("", title)

    def maximum(self, roster: Roster, column: int) -> str:
        title = roster.table.title(column)
        stated = _MAXIMUM.search(title)
        if _NOT_POINTS.search(title) or (title.endswith(">") and not stated):
            raise UserError(
                f"Brightspace does not import points into {title!r}. Export a numeric grade item "
                "with Points grade selected, and name that column."
            )
        return stated["points"] if stated else ""

    def grade_columns(self, roster: Roster) -> list[int]:
        return [
            column
            for column, name in enumerate(roster.table.names)
            if column not in roster.fixed and name != "endoflineindicator"
        ]


def _label(match: re.Match[str], roster: Roster | None) -> FileLabel:
    *before, name = match["who"].split(" - ")
    when = read_time(match["when"])
    label = FileLabel(match[0], match["id"], match["file"] or "", name, (*before, name), when=when)
    # One word may be a user name, unless the sheet shows that this student has another.
    is_known = roster and "username" in roster.table.names and roster.named(name)
    if roster and any((is_known or " " in text) and not roster.find(text) for text in before):
        absence = "Brightspace lists a group's work under one member only."
        return replace(label, notice=_GROUP_NOTICE, absence=absence)
    return label


LMS = Brightspace()
