"""`grader report`."""

from pathlib import Path
from typing import Annotated

import typer


def report(
    folders: Annotated[
        list[Path],
        typer.Argument(metavar="DIR...", help="Results folders of grader grade, earliest first."),
    ],
    out: Annotated[Path, typer.Option(metavar="DIR", help="Where to write the report.")],
) -> None:
    """See who needs help, and with what, across several graded assignments."""
    from grader.classroom.unit.report import PAGE, SHEET, write_report
    from grader.marking.names import count

    unit = write_report(folders, out)
    size = f"{count(len(unit.rows), 'student')} in {count(len(unit.columns), 'assignment')}"
    print(f"{size}, of whom {len(unit.needing_help):,} may need help.")
    if doubtful := sum(bool(row.person.may_be) for row in unit.rows):
        print(
            f"{count(doubtful, 'row')} may belong together, and are kept apart. The page has them."
        )
    print(f"Read:         {out / PAGE}")
    print(f"Spreadsheet:  {out / SHEET}")
