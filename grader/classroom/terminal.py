"""A class run as the terminal sees it: progress, then the summary."""

from collections.abc import Iterable, Sequence
from functools import partial
from pathlib import Path
from typing import Any

from rich.console import Console

from grader.classroom.assignment import Assignment
from grader.classroom.reporting.summary import print_summary
from grader.classroom.run import Options, grade_class
from grader.marking.names import count


def grade_in_terminal(
    assignment: Assignment | None, source: Path | None, out: Path, options: Options
) -> None:
    console = Console(highlight=False)
    outcome = grade_class(assignment, source, out, options, partial(_track, console))
    print_summary(outcome, out, console)


def _track(console: Console, items: Sequence[Any], doing: str) -> Iterable[Any]:
    """A bar on a terminal; in a log, a line."""
    description = f"{doing} {count(len(items), 'submission' if doing == 'Reading' else 'page')}"
    if not console.is_terminal:
        console.print(description)
        return items
    from rich.progress import track

    return track(items, description, console=console, transient=True)
