"""The terminal's summary of a class run: first whatever needs attention, then what was written."""

import statistics
import textwrap
from pathlib import Path

from rich.console import Console
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from grader.apps.page.points import points_text
from grader.classroom.export.printable import printable
from grader.classroom.folder import manifest
from grader.classroom.grading.scores import Grade
from grader.classroom.reporting.concerns import (
    Concern,
    changes_heading,
    concerns,
    export_lines,
    label,
    remarks,
)
from grader.classroom.reporting.outcome import Outcome
from grader.marking.names import count

MOST_ROWS = 8  # of each concern; the report has them all
MOST_CHARACTERS = 220


def print_summary(outcome: Outcome, out: Path, console: Console) -> None:
    for notice in outcome.notices:
        console.print(_text(f"! {notice}", "bold red"), end="\n\n")
    for concern in concerns(outcome):
        _print_concern(concern, console)
    if written := outcome.written_to_mark.total():
        console.print(_text(f"! {count(written, 'written answer')} to grade", "bold yellow"))
        console.print()
    if flagged := outcome.copying.students:
        said = f"! Possible copying by {count(flagged, 'student')}. See {manifest.REPORT}."
        console.print(_text(said, "bold yellow"), end="\n\n")
    if changes := outcome.score_changes:
        console.print(_text(changes_heading(outcome), "bold"))
        _print_rows([(each.grade, f"From {each.amount}. {each.why}") for each in changes], console)
    console.print(_text(_headline(outcome), "bold"))
    for remark in remarks(outcome):
        console.print(_text(remark))
    console.print()
    console.print(_indented(_files(outcome, out)))
    if written or outcome.having("review"):
        place = f'"{out}"' if " " in str(out) else out
        console.print()
        console.print(_text(f"Next: grader review {place}", "bold"), soft_wrap=True)


def _text(text: str, style: str = "") -> Text:
    """Students' text is neither Rich's markup nor the terminal's escape codes."""
    return Text(printable(text), style)


def _indented(rows: list[tuple[str, str]]) -> Padding:
    table = Table.grid(padding=(0, 2))
    table.add_column(overflow="fold", max_width=34, style="cyan")
    table.add_column(overflow="fold")
    for left, right in rows:
        table.add_row(_text(left), _text(right))
    return Padding(table, (0, 0, 0, 2), expand=False)


def _print_concern(concern: Concern, console: Console) -> None:
    console.print(_text(f"! {concern.heading}", "bold yellow"))
    _print_rows(concern.rows, console)


def _print_rows(students: list[tuple[Grade, str]], console: Console) -> None:
    rows = [
        (label(grade), textwrap.shorten(why, MOST_CHARACTERS, placeholder=" ..."))
        for grade, why in students[:MOST_ROWS]
    ]
    if more := len(students) - len(rows):
        rows.append((f"and {more:,} more", f"See {manifest.REPORT}."))
    console.print(_indented(rows))
    console.print()


def _headline(outcome: Outcome) -> str:
    scores = [grade.score for grade in outcome.grades if grade.score is not None]
    graded = f"{len(outcome.having('graded')):,} of {count(len(outcome.grades), 'student')} graded"
    if not scores:
        return f"{outcome.assignment.title}: {graded}."
    median = f"Median {points_text(statistics.median(scores))} of {points_text(outcome.out_of)}"
    so_far = " so far" if any(grade.pending for grade in outcome.grades) else ""
    return f"{outcome.assignment.title}: {graded}. {median}{so_far}."


def _files(outcome: Outcome, out: Path) -> list[tuple[str, str]]:
    keys = (
        "with answers and worked solutions"
        if any(map(outcome.shows_solutions, outcome.grades))
        else "without answers"
    )
    rows = [
        ("Written to", str(out)),
        (manifest.REPORT, "Scores, questions, mistakes, and what to teach again"),
        (manifest.GRADES, "A row for each student"),
        (f"{manifest.FEEDBACK}/", f"{count(len(outcome.pages), 'page')}, {keys}"),
    ]
    if outcome.returned:
        rows.append((manifest.FEEDBACK_ZIP, f"The same feedback, to upload to {outcome.lms.name}"))
    if outcome.export:
        rows.append((manifest.UPLOAD, " ".join(export_lines(outcome))))
    return rows
