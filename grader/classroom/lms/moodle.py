"""Moodle: `Jane Doe_123_assignsubmission_file/`, where 123 is the worksheet's participant.

A group's folder has the group's name and the group's number, which is no participant's.
"""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace

from grader.classroom.doubts import worded
from grader.classroom.lms.interface import (
    DownloadedFile,
    FileLabel,
    Lms,
    Person,
    Roster,
    RosterTable,
    name_words,
)
from grader.classroom.lms.times import read_time
from grader.files.errors import UserError
from grader.files.tables import fold

_FOLDER = re.compile(r"(?P<name>.*?)(?:_(?P<id>\d+))?_assignsubmission_[a-z]+_?(?P<file>.*)")
# "Participant 123", in any language.
_PARTICIPANT = re.compile(r"(?P<word>[^\d@]{2,}?)\s*(?P<id>\d+)")

_LOCKED = (
    'Moodle will not import a grade where the worksheet says "No" under "Grade can be changed". '
    "Remove the lock or the override in Moodle's gradebook, then download the worksheet again."
)
_STRANGER = (
    "Some folders carry a name that the worksheet does not give to that participant, nor to one "
    "group. Download the worksheet and the submissions again from the same assignment, and keep "
    "the worksheet's Group column."
)


class Moodle(Lms):
    name = "Moodle"
    private_ids = True
    name_column = 1
    caps_grades = True
    sheet_advice = (
        "Use the file from Download grading worksheet as --roster. Only it says who is in a group."
    )
    import_advice = (
        "Import it before feedback.zip. Moodle skips any student who was graded or given feedback "
        "after the worksheet was downloaded, so download a fresh worksheet for each import."
    )
    feedback_limits = (
        "Some versions of Moodle would give a group's feedback to the participant who has the "
        "group's number."
    )

    def labels(self, files: Sequence[DownloadedFile], roster: Roster | None) -> list[FileLabel]:
        tops = dict.fromkeys(file.path[0] for file in files if "_assignsubmission_" in file.path[0])
        labels = [_label(match) for top in tops if (match := _FOLDER.fullmatch(top))]
        if not roster or roster.lms is not self:
            return labels
        return [
            _with_status(label, person, roster) if person else label
            for label, person in _from_worksheet(labels, roster)
        ]

    def students(self, table: RosterTable) -> dict[int, str] | None:
        """Its headers are translated, but not its shape. An added row, such as a total, is left."""
        is_english = "identifier" in table.names
        column = table.names.index("identifier") if is_english else 0
        cells = {row: table.cell(row, column) for row in table.body}
        matches = {row: m for row, cell in cells.items() if (m := _PARTICIPANT.fullmatch(cell))}
        words = {match["word"] for match in matches.values()}
        if len(words) != 1 or 2 * len(matches) < len(cells):
            return None
        (word,) = words
        # Unlike the letters before an ordinary id, such as s1234, this is a whole word.
        is_word = len(word) > 7 or not word.isascii() or " " in cells[min(matches)]
        is_ours = (is_english and word.lower() == "participant") or (
            is_word
            and _maximum_column(table, matches) is not None
            and not any(re.search(r"\d", cells[row]) for row in cells.keys() - matches)
            and table.names[:1] != ["student"]
        )
        return {row: match["id"] for row, match in matches.items()} if is_ours else None

    def owners(self, label: FileLabel, roster: Roster) -> list[Person] | None:
        return roster.with_id(label.student)

    def locked(self, roster: Roster, person: Person) -> bool:
        return fold(roster.under(person, "gradecanbechanged")) == "no"

    def maximum(self, roster: Roster, column: int) -> str:
        table, rows = roster.table, [person.rows[0] for person in roster.people]
        title = table.title(column)
        if "grade" in table.names and "maximumgrade" in table.names:
            grade, maximum = table.names.index("grade"), table.names.index("maximumgrade")
        else:  # the grade stands just before its maximum, whatever the language calls them
            maximum = _maximum_column(table, rows) or column + 1
            grade = maximum - 1
        if column != grade:
            right = table.title(grade)
            raise UserError(f"Moodle reads grades from the column {right!r}, not {title!r}.")
        stated = {table.cell(row, maximum) for row in rows}
        if len(stated) > 1 or not re.match(r"\d", min(stated)):
            raise UserError(
                f"{table.sheet.name} does not give every student one maximum for {title!r}. Set "
                "the assignment to be graded in points, and download the worksheet again."
            )
        # Moodle writes up to five decimals, and no thousands separators.
        return re.sub(r"^(\d+)[.,]0+$", r"\1", stated.pop())


def _label(match: re.Match[str]) -> FileLabel:
    name, number = match["name"], match["id"]
    label = FileLabel(match[0], number or name, match["file"], name, ids=(name,))
    if not number:  # the default group
        return label
    return replace(label, prefix=f"{name}_{number}_assignsubmission_file_", feedback_type=".html")


def _from_worksheet(
    labels: list[FileLabel], roster: Roster
) -> Iterator[tuple[FileLabel, Person | None]]:
    """A label for each member of a group. A number counts only if its name is that student's."""
    groups = _groups(roster, {_cleaned(label.name) for label in labels})
    numbers = defaultdict(set)
    for label in labels:
        numbers[_cleaned(label.name)].add(label.student)
    for label in labels:
        key = _cleaned(label.name)
        named = groups.get(key, {})
        listed = roster.with_id(label.student)
        without_feedback = replace(label, prefix="", feedback_type="")
        if len(named) == len(numbers[key]) == 1:
            ((group, members),) = named.items()
            for each in members:
                yield replace(without_feedback, student=each.id, name=each.name, group=group), each
        elif not named and listed and _is_participant(label.name, listed[0]):
            yield label, listed[0]
        elif named or listed:
            student = f"{label.name}_{label.student}"
            yield replace(without_feedback, student=student, notice=_STRANGER), None
        else:
            yield replace(label, notice=_STRANGER), None


def _groups(roster: Roster, folders: set[str]) -> dict[str, dict[str, list[Person]]]:
    """The groups that each folder's name may stand for, with their members."""
    table = roster.table
    if "identifier" in table.names:
        columns = [column for column, name in enumerate(table.names) if name == "group"]
    else:  # whatever its header is, the column of groups holds the folders' names
        folders = folders - {_cleaned(person.name) for person in roster.people}
        columns = [
            column
            for column in range(1, len(table.names))
            if any(_cleaned(table.cell(row, column)) in folders for row in table.body)
        ]
    groups: dict[str, dict[str, list[Person]]] = defaultdict(lambda: defaultdict(list))
    for person in roster.people if columns else ():
        group = table.cell(person.rows[0], columns[0])
        groups[_cleaned(group)][group].append(person)
    return groups


def _cleaned(name: str) -> str:
    """A name without what Moodle, or unzipping, changes in a folder's name."""
    return fold(re.sub(r"""&?amp;|[&<>"`|':\\/*?]""", "", name.replace("_", " ")))


def _is_participant(name: str, person: Person) -> bool:
    """Anonymous submissions are all called "Participant", as the worksheet's identifiers are."""
    given, own = name_words(name), name_words(person.name)
    if own and (own <= name_words(name.replace("-", " ")) or own <= given or given <= own):
        return True
    is_anonymous = any(
        name_words(identity.removesuffix(person.id)) == given for identity in person.identities
    )
    return is_anonymous or not own


def _with_status(label: FileLabel, person: Person, roster: Roster) -> FileLabel:
    status = fold(roster.under(person, "status"))
    return replace(
        label,
        when=read_time(roster.under(person, "lastmodifiedsubmission")),
        late=bool(re.search(r"\d \w+ late\b", status)),  # "Submitted for grading - 2 hours late"
        doubt=worded("draft") if status.startswith("draft") else "",
        notice=_LOCKED if LMS.locked(roster, person) else "",
    )


def _maximum_column(table: RosterTable, rows: Collection[int]) -> int | None:
    """The maximum grade is the same number in every row."""
    for column in range(len(table.sheet.rows[min(rows)]) - 1, 1, -1):
        texts = {table.cell(row, column) for row in rows}
        if len(texts) == 1 and re.fullmatch(r"\d+([.,]\d+)?", texts.pop()):
            return column
    return None


LMS = Moodle()
