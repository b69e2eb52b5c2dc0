"""Moodle: `Jane Doe_123_assignsubmission_file/`, where 123 is the worksheet's participant.

A group's folder has the group's name and the group's number, which is no participant's.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from statistics import multimode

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
from grader.classroom.lms.times import YEAR, read_time
from grader.files.errors import UserError
from grader.files.tables import fold

_FOLDER = re.compile(r"(?P<name>.*?)(?:_(?P<id>\d+))?_assignsubmission_[a-z]+_?(?P<file>.*)")
# "Participant 123", in any language.
_PARTICIPANT = re.compile(r"(?P<word>[^\d@]{2,}?)\s*(?P<id>\d+)")
_NUMBER = re.compile(r"\d+([.,]\d+)?")
# A status is a state, then any remarks: "Draft (not submitted) - 2 hours late - Graded".
_REMARK = re.compile(r"\s[-–—]\s|\n")
_DRAFT = re.compile(r"^draft|[(（]", re.IGNORECASE)  # each translation keeps the parentheses
_STATUS_HEADER = re.compile("sta[tnv]|esta|état|стат|сост|[状狀][态態]|상태|durum|tila")
_NO = {"no", "non", "nein", "nee", "não", "nie", "ne", "nej", "nei", "нет", "tidak", "否", "いいえ"}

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
    private_ids = times_in_sheet = True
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
        labeled = []
        for label, person in _from_worksheet(labels, roster):
            if person and roster.standing(person).locked:
                label = replace(label, notice=_LOCKED)
            labeled.append(label)
        return labeled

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
        students = replace(table, body=list(matches))
        maximum, times = _maximum_column(students), _time_columns(students)
        has_decimals = maximum and not students.column(maximum)[0].isdigit()
        has_shape = (is_word or has_decimals) and maximum
        is_ours = (is_english and word.lower() == "participant") or (
            (has_shape or (len(times) > 1 and not students.column(1)[0].isdigit()))
            and (is_word or len(word) > 4 or times)
            and not any(re.search(r"\d", cells[row]) for row in cells.keys() - matches)
            and table.names[:1] != ["student"]
        )
        return {row: match["id"] for row, match in matches.items()} if is_ours else None

    def translated(self, table: RosterTable) -> dict[int, str]:
        """The order is: who, status, any three dates, any group, grade, maximum, the two times."""
        if "maximumgrade" in table.names or not (maximum := _maximum_column(table)):
            return {}
        names = {maximum - 1: "grade", maximum: "maximumgrade"}
        times = _time_columns(table)
        after = [column for column in times if column > maximum]
        if len(after) > 1:
            names[after[0]] = "lastmodifiedsubmission"
        if after and after[0] > maximum + 1:
            names[after[0] - 1] = "gradecanbechanged"
        if status := _status_column(table, maximum - 1):
            names[status] = "status"
            if status + 3 < maximum - 1 and status + 2 in times:
                names[status + 2] = "duedate"
        return names

    def standing(self, roster: Roster, person: Person, column: int | None) -> Standing:
        state, *remarks = _REMARK.split(roster.under(person, "status"))
        modified = roster.under(person, "lastmodifiedsubmission").strip("-")
        # Moodle puts an extension before an override, which has a column of its own.
        extension = next((each for each in remarks if YEAR.search(each)), "")
        deadline = extension or roster.under(person, "duedate").strip("-")
        submitted, due = read_time(modified), read_time(re.sub(r"^\D*[:：]", "", deadline))
        is_draft = bool(_DRAFT.search(state))
        is_odd = bool(modified and state) and fold(state) != _submitted_state(roster.table)
        # The only other remark with a number, "overdue by 2 days", is for those with no work.
        spans = [each for each in remarks if re.search(r"\d", each) and each != extension]
        return Standing(
            submitted=submitted,
            unclear_time="" if submitted else modified,
            late=any(modified or fold(each).endswith(" late") for each in spans),
            due=due,
            unclear_due="" if due else deadline,
            draft=is_draft,
            odd_status=state if fold(state) == "reopened" or (is_odd and not is_draft) else "",
            locked=fold(roster.under(person, "gradecanbechanged")) in _NO,
        )

    def owners(self, label: FileLabel, roster: Roster) -> list[Person] | None:
        return roster.with_id(label.student)

    def maximum(self, roster: Roster, column: int) -> str:
        table, title = roster.table, roster.table.title(column)
        if "grade" in table.names and (grade := table.names.index("grade")) != column:
            right = table.title(grade)
            raise UserError(f"Moodle reads grades from the column {right!r}, not {title!r}.")
        stated = {roster.under(person, "maximumgrade") for person in roster.people}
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


def _maximum_column(table: RosterTable) -> int | None:
    """The maximum grade is the same number in every row. Only comments follow the last time."""
    end = max(_time_columns(table), default=0)
    places = range(len(table.names) - 1, 1, -1)
    for column in sorted(places, key=lambda place: place > end):
        texts = set(table.column(column))
        if len(texts) == 1 and _NUMBER.fullmatch(texts.pop()):
            return column
    return None


def _time_columns(table: RosterTable) -> list[int]:
    """Those that hold nothing but dates and dashes."""
    columns = {column: set(table.column(column)) - {""} for column in range(2, len(table.names))}
    return [
        column
        for column, texts in columns.items()
        if texts and all(text == "-" or _is_time(text) for text in texts)
    ]


def _is_time(text: str) -> bool:
    return bool(YEAR.search(text) and re.search(r"\d[:.h]\d\d", text)) and not _REMARK.search(text)


def _status_column(table: RosterTable, grade: int) -> int | None:
    """A department or a group may stand beside it, but has no remarks and no drafts."""

    def likeness(column: int) -> tuple[bool, int]:
        marked = (_REMARK.search(text) or _DRAFT.search(text) for text in table.column(column))
        return bool(_STATUS_HEADER.match(fold(table.title(column)))), any(marked)

    wordy = [
        column
        for column in range(2, grade)
        if all(re.fullmatch(r"[^\d@]+", _REMARK.split(text)[0]) for text in table.column(column))
    ]
    return max(wordy, key=likeness, default=None)


@lru_cache(maxsize=1)
def _submitted_state(table: RosterTable) -> str:
    """What this language calls submitted work: the commonest state of those who have a time."""
    states = [
        fold(_REMARK.split(table.under(row, "status"))[0])
        for row in table.body
        if table.under(row, "lastmodifiedsubmission").strip("-")
    ]
    if english := next((state for state in states if state.startswith("submitted")), ""):
        return english
    common = multimode(state for state in states if not _DRAFT.search(state))
    return common[0] if len(common) == 1 else ""


LMS = Moodle()
