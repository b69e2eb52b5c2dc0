"""Gradescope: `submission_123/`, and a file of metadata that says whose each folder is."""

import re
from collections import defaultdict
from collections.abc import Sequence
from datetime import datetime, timedelta
from typing import Any

from grader.classroom.lms.interface import (
    DownloadedFile,
    FileLabel,
    Lms,
    Person,
    Roster,
    RosterTable,
    Standing,
)
from grader.classroom.lms.times import read_time
from grader.files.errors import UserError

_METADATA = "submission_metadata.yml"
_FOLDER = re.compile(r"submission_\d+")
_DETAIL = re.compile(r"(^| - )(Max Points|Submission Time|Lateness \(H:M:S\))$", re.IGNORECASE)

_NOBODYS_NOTICE = (
    f"This looks like a Gradescope export, but {_METADATA} is missing, or names no student for "
    "some folders. Match every submission to a student in Gradescope, export the submissions "
    "again, and leave the zip as it is."
)


class Gradescope(Lms):
    name = "Gradescope"
    own_files = (_METADATA,)
    id_headers = ("sid", "email")
    fixed_headers = True
    sheet_advice = "Use a roster that has the students' email addresses or Gradescope's SIDs."
    import_advice = (
        "It is for your records. To import the grades into your LMS, use its sheet as --roster."
    )

    def labels(self, files: Sequence[DownloadedFile], roster: Roster | None) -> list[FileLabel]:
        tops = dict.fromkeys(file.path[0] for file in files if len(file.path) > 1)
        folders = [top for top in tops if _FOLDER.fullmatch(top)]
        metadata = next((file for file in files if file.path == (_METADATA,)), None)
        if not folders or (not metadata and len(folders) < len(tops)):
            return []
        entries = _entries(metadata) if metadata else {}
        submitters = {top: _submitters(entries.get(top)) for top in folders}
        # Students may enter their own SID, so two of them can have the same one.
        emails = defaultdict(set)
        for people in submitters.values():
            for email, sid, _ in people:
                emails[sid].add(email)
        labels = []
        for top, people in submitters.items():
            if not people:
                labels.append(FileLabel(top, top, doubt="no-owner", notice=_NOBODYS_NOTICE))
            labels += [
                FileLabel(
                    top,
                    sid if sid and len(emails[sid]) == 1 else email or top,
                    name=name,
                    ids=tuple(filter(None, (email, sid, name))),
                    group=f"a group of {len(people)}" if len(people) > 1 else "",
                    when=read_time(str(entries[top].get(":created_at"))),
                )
                for email, sid, name in people
            ]
        return labels

    def students(self, table: RosterTable) -> dict[int, str] | None:
        names = set(table.names)
        is_ours = any(f"{name}maxpoints" in names for name in names - {""})
        is_ours |= {"sid", "totalscore", "maxpoints"} <= names
        return dict.fromkeys(table.body, "") if is_ours else None

    def owners(self, label: FileLabel, roster: Roster) -> list[Person] | None:
        if label.ids and "@" in label.ids[0] and "email" in roster.table.names:
            return roster.listed_as("email", label.ids[0])
        return None

    def standing(self, roster: Roster, person: Person, column: int | None) -> Standing:
        """Its lateness allows for extensions, so it tells the deadline, or that none was missed."""
        names = roster.table.names
        starts = [n.removesuffix("latenesshms") for n in names if n.endswith("latenesshms")]
        start = names[column] if column is not None and names[column] in starts else ""
        if not (own := starts if len(starts) == 1 else [each for each in starts if each == start]):
            return Standing()
        lateness = roster.under(person, f"{own[0]}latenesshms")
        submitted = read_time(roster.under(person, f"{own[0]}submissiontime"))
        match = re.fullmatch(r"(\d{1,6}):(\d\d):(\d\d)", lateness)
        hours, minutes, seconds = map(int, match.groups()) if match else (0, 0, 0)
        late_by = timedelta(hours=hours, minutes=minutes, seconds=seconds)
        if late_by and submitted:
            due = (datetime.fromisoformat(submitted) - late_by).isoformat()
            return Standing(submitted=submitted, late=True, due=due)
        unclear = lateness and f"Lateness: {lateness}"
        return Standing(submitted=submitted, late=bool(late_by), unclear_due=unclear)

    def maximum(self, roster: Roster, column: int) -> str:
        table = roster.table
        title, name = table.title(column), table.names[column]
        if _DETAIL.search(title):
            raise UserError(f"{title!r} does not hold scores. Name an assignment's column.")
        beside = "maxpoints" if name == "totalscore" else f"{name}maxpoints"
        if beside not in table.names:
            return ""
        # "HW 1.1" and "HW 11" have one name, but each one's maximum comes after it.
        after = table.names.index(beside, column if beside in table.names[column:] else 0)
        stated = {table.cell(each.rows[0], after) for each in roster.people} - {""}
        if len(stated) != 1:
            raise UserError(
                f"{table.sheet.name} does not give every student one maximum for {title!r}. "
                "Download the grades from Gradescope again."
            )
        return stated.pop()


def _entries(metadata: DownloadedFile) -> dict[str, Any]:
    import yaml  # slow to import, and only this system needs it

    try:
        # This loader builds nothing but text, lists and mappings, so SID 004217 keeps its zeros.
        entries = yaml.load(metadata.read(), yaml.CBaseLoader)
    except (ValueError, yaml.YAMLError):
        entries = None
    if not isinstance(entries, dict):
        raise UserError(
            f"{_METADATA} cannot be read, and only it says whose each submission is. Export the "
            "submissions from Gradescope again."
        )
    return entries


def _submitters(entry: Any) -> list[tuple[str, ...]]:
    """The email address, SID and name of each."""
    people = entry.get(":submitters") if isinstance(entry, dict) else None
    found = [
        tuple(str(person.get(key, "")).strip() for key in (":email", ":sid", ":name"))
        for person in (people if isinstance(people, list) else ())
        if isinstance(person, dict)
    ]
    return [person for person in found if any(person)]


LMS = Gradescope()
