"""`grader grade`."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer


class WrittenOption(StrEnum):
    pending = "pending"
    completion = "completion"
    skip = "skip"


def grade(
    assignment: Annotated[
        str,
        typer.Argument(
            metavar="ASSIGNMENT", help="A chapter, such as 05-mae-against-rmse, or a key's path."
        ),
    ],
    submissions: Annotated[
        Path,
        typer.Argument(
            metavar="SUBMISSIONS",
            help="A student's file, a folder, or your LMS's zip as downloaded.",
        ),
    ],
    out: Annotated[
        Path,
        typer.Option(metavar="DIR", help="Where the results go. Manual grades there are kept."),
    ],
    roster: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="A class roster, or a sheet exported by your LMS."),
    ] = None,
    column: Annotated[
        str | None,
        typer.Option(metavar="NAME", help="Fill in this roster column, and save DIR/upload.csv."),
    ] = None,
    written: Annotated[
        WrittenOption | None,
        typer.Option(
            case_sensitive=False,
            help="How a written answer counts: it waits for you to grade it (the default), earns "
            "full points for an attempt (the default with --completion), or is left out.",
        ),
    ] = None,
    completion: Annotated[
        bool, typer.Option("--completion", help="Give points for an attempt, right or wrong.")
    ] = False,
    solutions: Annotated[
        bool, typer.Option("--solutions", help="Include answers and solutions in the feedback.")
    ] = False,
    late: Annotated[
        Path | None,
        typer.Option(
            metavar="FILE",
            help="A TOML file with the deadline, the penalty and any extensions. Later runs with "
            "the same DIR reuse it.",
        ),
    ] = None,
    add: Annotated[
        bool, typer.Option("--add", help="Add these submissions to the class that is in DIR.")
    ] = False,
    overwrite: Annotated[
        bool,
        typer.Option(
            "--overwrite", help="Also replace grades in --column that came from elsewhere."
        ),
    ] = False,
) -> None:
    """Grade a class. You get grades.csv, a feedback page for each student, and a report."""
    with _without_cycle_search():
        from grader.classroom.assignment import load_assignment
        from grader.classroom.run import Options
        from grader.classroom.terminal import grade_in_terminal

        options = Options(
            written=written.value if written else None,
            completion=completion,
            roster=roster,
            column=column,
            solutions=solutions,
            late=late,
            add=add,
            overwrite=overwrite,
        )
        grade_in_terminal(load_assignment(assignment), submissions, out, options)


@contextmanager
def _without_cycle_search() -> Iterator[None]:
    """A run makes millions of objects and few cycles. Looking for some, even at exit, slows it."""
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        gc.enable()
