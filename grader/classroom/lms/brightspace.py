"""Brightspace: a folder for each attempt, `101-2557369 - Jane Doe - Sep 24, 2026 926 PM/`.

The first number is the student's, but no sheet holds it, so students are found by name.
"""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import takewhile

from grader.classroom.lms.interface import DownloadedFile, FileLabel, Lms, Roster, RosterTable
from grader.classroom.lms.times import read_time
from grader.files.errors import UserError

# Some schools put a user name or a group before the name. A flat download ends with the file.
_ATTEMPT = re.compile(
    r"(?P<id>\d+)-\d+ ?- ?(?P<who>.+?) ?- ?"
    r"(?P<when>[^-]*?\b20\d\d\b[^-]*?\d\d[^-]*?|20\d\d-\d\d-\d\d [^-]+?)(?: ?- ?(?P<file>.+))?"
)
_POINTS = re.compile(r"\s*(Points Grade\s*)?(<.*>)?$", re.IGNORECASE)
_NOT_POINTS = re.compile(
    r"((Weighted|Text) Grade|Symbol|Numerator|Denominator|End-of-Line Indicator)\s*(<.*>)?$",
    re.IGNORECASE,
)
_MAXIMUM = re.compile(
    r"<(?:Numeric Max ?Points:|[^:<>]+ [^:<>]+: ?(?=\d))(?P<points>[^\s>]+)", re.IGNORECASE
)
_NOT_NUMERIC = re.compile(r"<(PassFail|SelectBox|Formula|Calculated|Text)\b", re.IGNORECASE)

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

    def labels(self, files: Sequence[DownloadedFile], roster: Roster | None) -> list[FileLabel]:
        tops = dict.fromkeys(file.path[0] for file in files)
        labels = [_label(match, roster) for top in tops if (match := _ATTEMPT.fullmatch(top))]
        # An attempt whose date cannot be read may be the latest.
        undated = {label.student for label in labels if not label.when}
        return [replace(each, when="") if each.student in undated else each for each in labels]

    def students(self, table: RosterTable) -> dict[int, str] | None:
        is_ours = "endoflineindicator" in table.names or "orgdefinedid" in table.names
        is_ours |= any(map(_MAXIMUM.search, table.titles)) or _ends_lines(table)
        return dict.fromkeys(table.body, "") if is_ours else None

    def translated(self, table: RosterTable) -> dict[int, str]:
        """The ids come first, each with its #, and then any names, the last name first."""
        if "endoflineindicator" in table.names or not _ends_lines(table):
            return {}
        last = len(table.names) - 1
        plain = list(takewhile(lambda column: "<" not in table.title(column), range(last)))
        ids = [c for c in plain if any(text.startswith("#") for text in table.column(c))]
        emails = [c for c in plain if c not in ids and "@" in "".join(table.column(c))]
        words = [c for c in plain if c not in ids + emails and _are_names(table.column(c))]
        return {
            **dict(zip(ids, ("orgdefinedid", "username"), strict=False)),
            **dict(zip(words, ("lastname", "firstname"), strict=False)),
            **dict.fromkeys(emails[:1], "email"),
            last: "endoflineindicator",
        }

    def assignment_name(self, title: str) -> str:
        return _POINTS.sub("", title)

    def maximum(self, roster: Roster, column: int) -> str:
        title = roster.table.title(column)
        stated = _MAXIMUM.search(title)
        is_other = _NOT_POINTS.search(title) or _NOT_NUMERIC.search(title)
        if is_other or (title.endswith(">") and not stated):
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


def _ends_lines(table: RosterTable) -> bool:
    return len(table.names) > 1 and set(table.column(len(table.names) - 1)) == {"#"}


def _are_names(texts: list[str]) -> bool:
    return bool(re.fullmatch(r"\D+", "".join(texts)))


def _label(match: re.Match[str], roster: Roster | None) -> FileLabel:
    *before, name = re.split(" ?- | - ?", match["who"])
    when = read_time(match["when"])
    label = FileLabel(match[0], match["id"], match["file"] or "", name, (*before, name), when=when)
    label = replace(label, unclear_time="" if when else match["when"])
    # One word may be a user name, unless the sheet shows that this student has another.
    is_known = roster and "username" in roster.table.names and roster.named(name)
    if roster and any((is_known or " " in text) and not roster.find(text) for text in before):
        absence = "Brightspace lists a group's work under one member only."
        return replace(label, notice=_GROUP_NOTICE, absence=absence)
    return label


LMS = Brightspace()
