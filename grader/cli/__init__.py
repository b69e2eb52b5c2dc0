"""The `grader` command. Each module holds one thin command, which imports its work when called."""

import io
import sys
from pathlib import Path
from typing import Annotated

import typer

from grader.classroom.export.printable import printable
from grader.cli.assign import assign
from grader.cli.compare import compare
from grader.cli.course import course
from grader.cli.grade import grade
from grader.cli.lab import lab
from grader.cli.quiz import quiz
from grader.cli.report import report
from grader.cli.review import review
from grader.cli.sample import sample
from grader.cli.site import site
from grader.cli.types import types

# Plain help, because Rich's shows each flag as if it took a <bool>.
app = typer.Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)
app.command(context_settings={"ignore_unknown_options": True})(lab)  # the rest go to JupyterLab
app.command()(quiz)
app.command()(types)
app.command()(assign)
app.command()(grade)
app.command()(review)
app.command()(report)
app.command()(course)
app.command()(sample)
app.command()(compare)
app.command()(site)


def _print_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        print(f"Like for Like {version('like-for-like')}")
        raise typer.Exit


@app.callback()
def about(
    _: Annotated[
        bool, typer.Option("--version", callback=_print_version, help="Show the version.")
    ] = False,
) -> None:
    """Learn how to compare predictive models, or grade a class that is learning it."""


def main() -> None:
    """Run a command. A wrong call, ValueError or OSError is one line and exit status 2."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="replace")  # even into a pipe on Windows
    try:
        sys.exit(app(sys.argv[1:] or ["--help"], prog_name="grader", standalone_mode=False))
    except typer.Abort:
        sys.exit(130)
    except (typer.TyperException, ValueError, OSError) as error:
        print(f"grader: {printable(' '.join(_cause(error).split()))}", file=sys.stderr)
        sys.exit(2)


def _cause(error: Exception) -> str:
    """Python words a failure of the file system as `[Errno 2] ...`, which tells a user nothing."""
    if not isinstance(error, OSError) or not error.strerror:
        return str(getattr(error, "format_message", error.__str__)())
    if not error.filename:
        return f"{error.strerror}."
    path = Path(error.filename)
    if isinstance(error, FileNotFoundError) and not path.parent.exists():
        return (
            f"There is no folder {path.parent}. Create it, or choose another place for {path.name}."
        )
    return f"{path} cannot be used: {error.strerror}."
