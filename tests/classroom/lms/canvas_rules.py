"""What Canvas does with an imported gradebook, after `lib/gradebook_importer.rb`."""

import re

IDENTITY = ["SIS User ID", "SIS Login ID", "Integration ID", "Root Account"]


def import_gradebook(rows, live):
    """The grades, by user and assignment, after the import. A blank cell erases a grade."""
    header, *rows = rows
    section = header.index("Section")
    assert header[:2] == ["Student", "ID"] and header[2:section] == IDENTITY[: section - 2]
    # Any other title would create an assignment, or overwrite a column of notes.
    columns = {
        column: re.fullmatch(r".* \((\d+)\)", title)[1]
        for column, title in enumerate(header)
        if column > section and not re.search("(Current|Final) (Score|Points|Grade)", title)
    }
    grades = dict(live)
    for row in rows:
        if "Points Possible" in row[0] or set(row) <= {"", "Muted", "Manual Posting"}:
            continue
        assert row[1].isdigit(), f"Canvas would ask who {row[0]} is"
        for column, assignment in columns.items():
            grades.pop((row[1], assignment), None)
            if text := row[column].strip():
                grades[row[1], assignment] = "EX" if text.upper() == "EX" else float(text)
    return grades
