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


class Remembered(StrEnum):
    roster = "roster"
    column = "column"
    late = "late"
    completion = "completion"
    written = "written"
    solutions = "solutions"


def grade(
    out: Annotated[
        Path,
        typer.Option(
            metavar="DIR",
            help="The class's folder. It keeps all work, manual grades and settings, so this alone "
            "grades the class again.",
        ),
    ],
    assignment: Annotated[
        str | None,
        typer.Argument(
            metavar="[ASSIGNMENT]",
            help="A key's path; or a chapter, such as 5 or 05-mae-against-rmse; or several "
            "chapters, such as 3,4,5.",
        ),
    ] = None,
    submissions: Annotated[
        Path | None,
        typer.Argument(
            metavar="[SUBMISSIONS]",
            help="A student's file, a folder, or your LMS's zip as downloaded.",
        ),
    ] = None,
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
            help="A TOML file with the deadline, the penalty and any extensions.",
        ),
    ] = None,
    add: Annotated[
        bool, typer.Option("--add", help="Count these files in place of the earlier work in DIR.")
    ] = False,
    overwrite: Annotated[
        bool,
        typer.Option(
            "--overwrite", help="Also replace grades in --column that came from elsewhere."
        ),
    ] = False,
    forget: Annotated[
        list[Remembered] | None,
        typer.Option(help="Stop using a setting that DIR remembers. You can repeat this option."),
    ] = None,
) -> None:
    """Grade a class. You get grades.csv, a feedback page for each student, and a report."""
    with _without_cycle_search():
        from grader.classroom.assignment import load_assignment
        from grader.classroom.run import Options
        from grader.classroom.terminal import grade_in_terminal

        options = Options(
            written=written.value if written else None,
            completion=completion or None,
            roster=roster,
            column=column,
            solutions=solutions or None,
            late=late,
            forget=tuple(each.value for each in forget or ()),
            add=add,
            overwrite=overwrite,
        )
        if assignment and not submissions and _is_work(Path(assignment), out):
            submissions, assignment = Path(assignment), None
        given = load_assignment(assignment) if assignment else None
        grade_in_terminal(given, submissions, out, options)


def _is_work(path: Path, out: Path) -> bool:
    """A folder that remembers its assignment needs only the new submissions to be named."""
    from grader.classroom.folder.manifest import holds_record

    kinds = (".zip", ".html", ".htm", ".ipynb")
    is_download = path.is_dir() and not (path / "private").exists()  # not the folder of assign
    return holds_record(out) and (is_download or path.suffix.lower() in kinds)


@contextmanager
def _without_cycle_search() -> Iterator[None]:
    """A run makes millions of objects and few cycles. Looking for some, even at exit, slows it."""
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        gc.enable()
