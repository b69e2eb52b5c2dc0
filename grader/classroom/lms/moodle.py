"""Moodle: `Jane Doe_123_assignsubmission_file/`, where 123 is the worksheet's participant."""

import re
from collections.abc import Collection, Sequence

from grader.classroom.lms.interface import (
    DownloadedFile,
    FileLabel,
    Lms,
    Person,
    Roster,
    RosterTable,
)

_FOLDER = re.compile(r"(?P<name>.*?)_(?P<id>\d+)_assignsubmission_[a-z]+_?(?P<file>.*)")
# "Participant 123", in any language.
_PARTICIPANT = re.compile(r"(?P<word>[^\d@]{2,}?)\s*(?P<id>\d+)")


class Moodle(Lms):
    name = "Moodle"
    private_ids = takes_feedback = True
    name_column = 1

    def labels(
        self, files: Sequence[DownloadedFile], roster: Roster | None
    ) -> dict[str, FileLabel]:
        return {
            match[0]: FileLabel(
                match["id"],
                match["file"],
                match["name"],
                prefix=f"{match['name']}_{match['id']}_assignsubmission_file_",
            )
            for file in files
            if (match := _FOLDER.fullmatch(file.path[0]))
        }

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
        return [person for person in roster.find(label.student) if person.id == label.student]

    def sought(self, label: FileLabel) -> str:
        return label.name  # the number belongs to the assignment, not to the person

    def maximum(self, roster: Roster, column: int) -> str:
        table, rows = roster.table, [person.rows[0] for person in roster.people]
        title = table.cell(table.header, column)
        if "grade" in table.names and "maximumgrade" in table.names:
            grade, maximum = table.names.index("grade"), table.names.index("maximumgrade")
        else:  # the grade stands just before its maximum, whatever the language calls them
            maximum = _maximum_column(table, rows) or column + 1
            grade = maximum - 1
        if column != grade:
            right = table.cell(table.header, grade)
            raise ValueError(f"Moodle reads marks from the column {right!r}, not {title!r}.")
        stated = {table.cell(row, maximum) for row in rows}
        if len(stated) > 1 or not re.match(r"\d", min(stated)):
            raise ValueError(
                f"{table.sheet.name} does not give every student one maximum for {title!r}. Set "
                "the assignment to be graded in points, and download the worksheet again."
            )
        return stated.pop()


def _maximum_column(table: RosterTable, rows: Collection[int]) -> int | None:
    """The maximum grade is the same number in every row."""
    for column in range(len(table.sheet.rows[min(rows)]) - 1, 1, -1):
        texts = {table.cell(row, column) for row in rows}
        if len(texts) == 1 and re.fullmatch(r"\d+([.,]\d+)?", texts.pop()):
            return column
    return None


LMS = Moodle()
