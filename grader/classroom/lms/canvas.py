"""Canvas: `doejane_LATE_4821_99310_hw1.ipynb`, where 4821 is the gradebook's `ID`."""

import re
from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import replace
from pathlib import PurePosixPath

from grader.classroom.lms.interface import (
    DownloadedFile,
    FileLabel,
    Lms,
    Person,
    Roster,
    RosterTable,
    Standing,
    name_words,
)
from grader.files.errors import UserError
from grader.files.tables import fold

_LATE = "(?P<late>_LATE|_late)?"
_UPLOAD = re.compile(rf"(?={_LATE}_(?P<id>[1-9]\d*)_(?P<upload>[1-9]\d*)_(?P<file>.+))")
_ANONYMOUS = re.compile(r"(?P<late>LATE_)?(?P<id>anon_[^_]+)_(?P<upload>\d+)_(?P<file>.+)")
_TEXT_ENTRY = re.compile(rf"(?P<name>.+?){_LATE}_(?P<id>\d+)_(?P<file>(text|link)\.html)")
_QUIZ = re.compile(r"(?P<name>.*?)(?<!\d)(?P<id>\d+)_question_\d+_(?P<upload>\d+)_(?P<file>.+)")
_COLUMN_ID = re.compile(r"\s*\(\d+\)\s*$")  # Homework 1 (20417)
# A student gets their feedback under the name of the file that they submitted.
_FEEDBACK_TYPES = {".ipynb": ".ipynb", ".zip": ".zip", ".html": ".html", ".htm": ".html"}

_QUIZ_NOTICE = (
    "These are a Canvas quiz's file uploads. An imported grade replaces the score of the whole "
    "quiz, so enter the grades in SpeedGrader if the quiz has other questions."
)
_ANONYMOUS_NOTICE = (
    "Canvas is grading this assignment anonymously, so its download names no students, and it "
    "ignores imported grades. Post the assignment's grades in Canvas, then download the "
    "submissions and export the gradebook again."
)
_GROUP_NOTICE = (
    "This looks like a Canvas group assignment: some files carry a name that is not the "
    "student's. Canvas includes one member's copy for each group and does not list the others, "
    "so the others are listed as missing here. When you import that member's grade, Canvas gives "
    "it to the whole group. Check afterward that every member has it."
)


class Canvas(Lms):
    name = "Canvas"
    tried_last = private_ids = fixed_headers = flags_late = may_deduct = True
    sheet_advice = "Use the file from Export in the Canvas gradebook as --roster."
    feedback_limits = (
        "Canvas takes none for a quiz or a text entry, and otherwise names it after the submitted "
        "file, so that file must be a notebook, a web page or a zip."
    )

    def labels(self, files: Sequence[DownloadedFile], roster: Roster | None) -> list[FileLabel]:
        tops = dict.fromkeys(file.path[0] for file in files)
        gradebook = roster if roster and roster.lms is self and _is_export(roster.table) else None
        quiz = [match for top in tops if "_question_" in top and (match := _QUIZ.fullmatch(top))]
        if quiz and not any(_UPLOAD.search(match["name"] + match["id"]) for match in quiz):
            return [_quiz_label(match, gradebook) for match in quiz]
        labels = _assignment_labels(tops, roster)
        if not _is_download(labels, tops):
            return []
        return [_with_group(label, gradebook) for label in labels] if gradebook else labels

    def students(self, table: RosterTable) -> dict[int, str] | None:
        names = table.names
        starts = names[:2] == ["student", "id"] or names[:3] == ["lastname", "firstname", "id"]
        starts |= names[1:2] == ["id"] and any(map(_COLUMN_ID.search, table.titles[5:]))
        if starts or ("id" in names and any(name.startswith("sis") for name in names)):
            # The rows for points possible and manual posting have no id.
            return {row: "" for row in table.body if table.under(row, "id")}
        return None

    def translated(self, table: RosterTable) -> dict[int, str]:
        """After the name and the ID come other ids, and last the section."""
        titles = table.titles
        end = next((c for c, title in enumerate(titles) if _COLUMN_ID.search(title)), 0)
        if table.names[1:2] != ["id"] or "section" in table.names or end < 5:
            return {}
        return {0: "student", 2: "sisuserid", 3: "sisloginid", end - 1: "section"}

    def standing(self, roster: Roster, person: Person, column: int | None) -> Standing:
        """Student View's test student has a hash for a login, whatever the language calls them."""
        has_hash = re.fullmatch("[0-9a-f]{40}", roster.under(person, "sisloginid"))
        is_test = has_hash or name_words(person.name) == {"test", "student"}
        return Standing(optional=bool(is_test) and not roster.under(person, "sisuserid"))

    def owners(self, label: FileLabel, roster: Roster) -> list[Person] | None:
        if label.student.startswith("anon_") or not _is_export(roster.table):
            return None
        # One student's Canvas id may be another's student number, so only its own column counts.
        return roster.with_id(label.student)

    def assignment_name(self, title: str) -> str:
        return _COLUMN_ID.sub("", title)

    def maximum(self, roster: Roster, column: int) -> str:
        table = roster.table
        first = roster.people[0].rows[0]
        stated = [
            table.cell(row, column)
            for row in table.body
            if row < first or fold(table.cell(row, 0)) == "points possible"
        ]
        if any(re.fullmatch(r"[(（]\D+[)）]", text) for text in stated):  # "(read only)"
            raise UserError(
                f"Canvas calculates {table.title(column)!r} itself. Name an assignment's column."
            )
        return next((text for text in stated if re.search(r"\d", text)), "")  # not "Manual Posting"

    def grade_columns(self, roster: Roster) -> list[int]:
        names = roster.table.names
        if not _is_export(roster.table):
            return []
        return [
            c for c, name in enumerate(names) if c not in roster.fixed and name != "rootaccount"
        ]


def _is_export(table: RosterTable) -> bool:
    """An instructor's own sheet may also start with Student and ID, but hold other ids."""
    return "sisloginid" in table.names or any(map(_COLUMN_ID.search, table.titles))


def _assignment_labels(tops: Collection[str], roster: Roster | None) -> list[FileLabel]:
    readings = {top: list(_UPLOAD.finditer(top, 1)) for top in tops}
    lengths = Counter(len(found[0]["upload"]) for found in readings.values() if len(found) == 1)
    labels = []
    for top, found in readings.items():
        feedback_type = _FEEDBACK_TYPES.get(PurePosixPath(top).suffix.lower(), "")
        if match := _ANONYMOUS.fullmatch(top):
            name = ""
        elif found:
            # A name may end in digits, and a file's name may start with them.
            match = max(found, key=lambda each: _fit(each, roster, lengths))
            name = top[: match.start()]
        elif match := _TEXT_ENTRY.fullmatch(top):
            name, feedback_type = match["name"], ""
        else:
            continue
        label = FileLabel(
            top,
            match["id"],
            match["file"],
            name,
            serial=int(match.groupdict().get("upload") or 0),
            late=bool(match["late"]),
            prefix=top[: match.start("file")],
            feedback_type=feedback_type,
        )
        if match.re is _ANONYMOUS:
            absence = "Canvas's download is anonymous."
            label = replace(label, notice=_ANONYMOUS_NOTICE, absence=absence)
        labels.append(label)
    return labels


def _with_group(label: FileLabel, gradebook: Roster) -> FileLabel:
    """A group's file has the group's name, and the id of one member."""
    if not any(person.contradicts(label.name) for person in gradebook.with_id(label.student)):
        return label
    absence = "Canvas lists a group's work under one member only."
    return replace(label, notice=_GROUP_NOTICE, absence=absence)


def _quiz_label(match: re.Match[str], gradebook: Roster | None) -> FileLabel:
    """Nothing separates the name from the id, and a name may end in digits."""
    name, digits = match["name"], match["id"]
    label = FileLabel(
        match[0], digits, match["file"], name, serial=int(match["upload"]), notice=_QUIZ_NOTICE
    )
    for cut in range(1, len(digits[:20])):
        whole = re.sub(r"[\W_]", "", name + digits[:cut])
        for person in gradebook.with_id(digits[cut:]) if gradebook else ():
            if sorted(whole) == sorted(re.sub(r"[^a-z0-9]", "", person.name.lower())):
                return replace(label, student=person.id, name=whole)
    return label


def _is_download(labels: list[FileLabel], tops: Collection[str]) -> bool:
    # Ordinary names such as sam_2026_10_hw.ipynb fit the pattern too, but share their "user id".
    people = {(label.student, label.name) for label in labels}
    unlabeled = set(tops) - {label.top for label in labels}
    unlabeled_work = sum(top.lower().endswith((".ipynb", ".html")) for top in unlabeled)
    if len(people) != len(dict(people)) or len(labels) < unlabeled_work:
        return False
    # So do hw_2026_10_sam.ipynb and its like, but they share their "attachment id".
    # Our own feedback shares the id of the file that it answers.
    work = [label for label in labels if label.prefix and label.file != "feedback.html"]
    prefixes = [label.prefix for label in work if label.file.endswith((".ipynb", ".html"))]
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
