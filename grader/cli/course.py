"""`grader course`."""

from pathlib import Path
from typing import Annotated

import typer


def course(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="The course's folder.")],
    add: Annotated[
        list[Path] | None,
        typer.Option(
            metavar="KEY", help="Add or amend an assignment, with the key from `grader assign`."
        ),
    ] = None,
) -> None:
    """Create an nbgrader course with each chapter as an assignment. Your edits are kept."""
    from grader.classroom.nbgrader.course import make_course

    for line in make_course(folder, add or []):
        print(line)
