"""A comparison as text, as a notebook's output and as a page."""

import textwrap
from collections.abc import Iterator

import numpy as np

from grader.comparison.paired_metrics import METRICS
from grader.comparison.result import Comparison, figures
from grader.render.pages import render
from grader.render.palette import DARK, LIGHT

WIDTH = 88


class Report(Comparison):
    """A comparison that can show itself."""

    def __repr__(self) -> str:
        # A label from the user's file must not be able to steer the terminal.
        text = "\n".join(_lines(self))
        return "".join(c if c.isprintable() or c == "\n" else " " for c in text)

    def _repr_html_(self) -> str:
        return render("comparison.html", **_context(self, themed=False))

    def to_html(self) -> str:
        """A self-contained page, with plots."""
        return render("comparison_page.html", **_context(self, themed=True))


def _title(result: Comparison) -> str:
    return f"{result.cases.a.name} against {result.cases.b.name}, on {result.label}"


def _facts(result: Comparison) -> list[tuple[str, str]]:
    """The figures, each beside its name."""
    cases, metric = result.cases, METRICS[result.metric]
    a, b, gap, *interval = figures(result.a, result.b, result.difference, *result.interval or ())
    direction = "higher" if metric.higher_is_better else "lower"
    groups = 0 if cases.groups is None else len(np.unique(cases.groups))
    facts = [
        ("Cases", f"{result.n:,}" + (f", in {groups:,} groups by {cases.group}" if groups else "")),
        ("Target", cases.target + (f"; positive class {cases.positive}" if cases.positive else "")),
        ("Metric", f"{result.label}: {metric.meaning}; {direction} is better"),
        ("Model A", f"{a} ({cases.a.name})"),
        ("Model B", f"{b} ({cases.b.name})"),
    ]
    if result.verdict != "can rank":  # an interval would lend the gap a meaning that it lacks
        return facts
    return [
        *facts,
        ("Gap, A - B", gap),
        ("95% interval", " to ".join(interval) or "none can be found"),
        ("p-value", _p_value(result.p_value)),
        ("Method", result.method),
    ]


def _p_value(p: float | None) -> str:
    if p is None:
        return "none can be found"
    return "below 0.0001" if p < 0.0001 else f"{p:.4f}"


def _findings(result: Comparison) -> list[tuple[str, str]]:
    found = [(finding.kind.capitalize(), finding.message) for finding in result.findings]
    return found or [("Note", "Both models scored every case, and no mismatch shows in the data.")]


def _others(result: Comparison) -> list[tuple[str, ...]]:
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
    from grader.render.comparison_plots import pictures  # text and JSON need no matplotlib

    return {
        "title": _title(result),
        "facts": _facts(result),
        "findings": _findings(result),
        "others": _others(result),
        "questions": result.questions,
        "conclusion": result.conclusion,
        "pictures": pictures(result, LIGHT, DARK if themed else None),
    }


def _lines(result: Comparison) -> Iterator[str]:
    yield _title(result)
    yield "\nWhat the data show"
    for kind, message in _findings(result):
        yield _wrap(f"{kind}: {message}", "  - ")
    yield "\nThe figures"
    for name, value in _facts(result):
        yield _wrap(value, f"  {name:<14}")
    if others := _others(result):
        yield "\nOther metrics, not tested for chance"
        rows = [("Metric", "A", "B", "Ahead"), *others]
        name_width, a_width, b_width = (max(len(row[i]) for row in rows) for i in range(3))
        for name, a, b, ahead in rows:
            yield f"  {name:<{name_width}}  {a:>{a_width}}  {b:>{b_width}}  {ahead}"
    yield "\nWhat the data cannot show: ask the author"
    for question in result.questions:
        yield _wrap(question, "  - ")
    yield "\nConclusion"
    yield _wrap(result.conclusion, "  ")


def _wrap(text: str, lead: str) -> str:
    return textwrap.fill(text, WIDTH, initial_indent=lead, subsequent_indent=" " * len(lead))
