"""A comparison as text, as a notebook's output and as a page."""

import io
import textwrap
from collections.abc import Iterator, Sequence

import numpy as np
from rich.console import Console
from rich.table import Column, Table
from rich.text import Text

from grader.apps.page.pages import render
from grader.comparison.paired_metrics import METRICS
from grader.comparison.result import Comparison, figures

WIDTH = 88


class Report(Comparison):
    """A comparison that can show itself."""

    def __repr__(self) -> str:
        # A label from the user's file must not be able to steer the terminal.
        text = "\n".join(_lines(self))
        return "".join(c if c.isprintable() or c == "\n" else " " for c in text)

    def _repr_html_(self) -> str:
        return render("apps/comparison/comparison.html", **_context(self, themed=False))

    def to_html(self) -> str:
        """A self-contained page, with plots."""
        return render("apps/comparison/page.html", **_context(self, themed=True))


def _title(result: Comparison) -> str:
    return f"{result.cases.a.name} vs. {result.cases.b.name}: {result.label}"


def _facts(result: Comparison) -> list[tuple[str, str]]:
    """The figures, each beside its name."""
    cases, metric = result.cases, METRICS[result.metric]
    baseline = result.baseline
    a, b, trivial, difference, *interval = figures(
        result.a, result.b, baseline.value or 0, result.difference, *result.interval or ()
    )
    trivial = f"{'undefined' if baseline.value is None else trivial}, from {baseline.description}."
    direction = "Higher" if metric.higher_is_better else "Lower"
    groups = 0 if cases.groups is None else len(np.unique(cases.groups))
    cutoff = metric.uses_threshold and result.threshold is not None
    facts = [
        ("Cases", f"{result.n:,}" + (f", in {groups:,} groups by {cases.group}" if groups else "")),
        ("Target", cases.target + (f"; positive class {cases.positive}" if cases.positive else "")),
        ("Metric", f"{result.label}: {metric.meaning}. {direction} is better."),
        *[("Threshold", "A case is flagged when its score is at or above this cutoff.")] * cutoff,
        (cases.a.name, a),
        (cases.b.name, b),
        ("Trivial baseline", f"{trivial} {metric.baseline_note or ''}".strip()),
    ]
    if result.verdict != "can rank":  # an interval would lend the difference a meaning it lacks
        return facts
    return [
        *facts,
        ("Difference", f"{difference} ({cases.a.name} minus {cases.b.name})"),
        ("95% confidence interval", " to ".join(interval) or "not available"),
        ("p-value", _p_value(result.p_value)),
        ("Method", result.method),
    ]


def _p_value(p: float | None) -> str:
    if p is None:
        return "not available"
    return "below 0.0001" if p < 0.0001 else f"{p:.4f}"


def _findings(result: Comparison) -> list[tuple[str, str]]:
    found = [(finding.kind.capitalize(), finding.message) for finding in result.findings]
    return found or [("Note", "Both models scored every case, and the checks found no problems.")]


def _other_metric_rows(result: Comparison) -> list[tuple[str, ...]]:
    """A row for each other metric: its name, both figures, and which is ahead."""
    return [
        (
            other.label,
            *figures(other.a, other.b),
            (other.better or "tie") + (" (reversed)" if other in result.reversals else ""),
        )
        for other in result.other_metrics
    ]


def _context(result: Comparison, themed: bool) -> dict[str, object]:
    from grader.apps.comparison.plots import pictures  # text and JSON need no matplotlib

    return {
        "title": _title(result),
        "names": result.cases.names,
        "facts": _facts(result),
        "findings": _findings(result),
        "other_metrics": _other_metric_rows(result),
        "questions": result.questions,
        "conclusion": result.conclusion,
        "pictures": pictures(result, themed),
    }


def _lines(result: Comparison) -> Iterator[str]:
    yield _wrap(_title(result), "")
    yield "\nConclusion"
    yield _wrap(result.conclusion, "  ")
    yield "\nChecks on the data"
    for kind, message in _findings(result):
        yield _wrap(f"{kind}: {message}", "  - ")
    yield "\nResults"
    yield from _table(_facts(result), Column(max_width=24), Column())
    if metric_rows := _other_metric_rows(result):
        yield "\nOther metrics, not tested for significance"
        rows = [("Metric", *result.cases.names, "Ahead"), *metric_rows]
        yield from _table(
            rows, Column(), Column(justify="right"), Column(justify="right"), Column()
        )
    yield "\nQuestions that the data cannot answer"
    for question in result.questions:
        yield _wrap(question, "  - ")


def _table(rows: Sequence[Sequence[str]], *columns: Column) -> Iterator[str]:
    table = Table.grid(*columns, padding=(0, 2))
    for row in rows:
        table.add_row(*(Text(cell, overflow="fold") for cell in row))
    text = io.StringIO()
    Console(file=text, width=WIDTH - 2, force_jupyter=False, color_system=None).print(table)
    return (f"  {line}".rstrip() for line in text.getvalue().splitlines())


def _wrap(text: str, lead: str) -> str:
    indent = " " * len(lead)
    return textwrap.fill(
        text, WIDTH, initial_indent=lead, subsequent_indent=indent, break_on_hyphens=False
    )
