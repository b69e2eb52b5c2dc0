"""The card: how each value was read, its outcome and any mistake; then hints and the solution."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Protocol

from grader.apps.page.pages import render
from grader.apps.page.palette import LIGHT
from grader.apps.page.points import points_text, with_unit
from grader.marking import Part, PartResult, Result, Status, Written

# A word, a shape and a colour for each outcome. The colours carry white text in either theme.
OUTCOMES: dict[Status, tuple[str, str, str]] = {
    "correct": ("Correct", "✓", LIGHT.good),
    "follow-through": ("Follow-through", "↳", LIGHT.good),
    "partial": ("Partly correct", "◐", LIGHT.b),
    "wrong": ("Wrong", "✗", LIGHT.bad),
    "blank": ("Blank", "○", LIGHT.muted),
    "unreadable": ("Unreadable", "?", LIGHT.b),
    "pending": ("Written", "✎", LIGHT.a),
}


class Shown(Protocol):
    """Something that displays itself in a notebook, as HTML and as text."""

    def _repr_mimebundle_(self, **_: object) -> dict[str, str]: ...


def unrepeated(rows: Iterable[tuple[Part, PartResult]]) -> Iterator[tuple[Part, PartResult, bool]]:
    """Each row, and whether its message has been given above it."""
    said = set()
    for part, outcome in rows:
        yield part, outcome, outcome.message in said
        said.add(outcome.message)


@dataclass(frozen=True)
class Card:
    """Displays itself in a notebook. `only` limits it to the parts that one block holds.

    `remarks` tell of text that was not read. `paste` is a block for the student to paste.
    Without `ids`, as under a form, each part goes by its prompt.
    """

    result: Result
    only: Collection[str] | None = None
    remarks: Sequence[str] = ()
    hints: bool = True
    solution: bool = True
    paste: str = ""
    ids: bool = True

    @property
    def rows(self) -> list[tuple[Part, PartResult]]:
        parts = [p for p in self.result.question.parts if self.only is None or p.id in self.only]
        return [(part, self.result.parts[part.id]) for part in parts]

    @property
    def marked(self) -> list[tuple[Part, PartResult]]:
        return [row for row in self.rows if not isinstance(row[0], Written)]

    @property
    def untouched(self) -> bool:
        return all(outcome.status == "blank" for _, outcome in self.rows)

    @property
    def score(self) -> float:
        return sum(outcome.score for _, outcome in self.marked)

    @property
    def out_of(self) -> float:
        return sum(outcome.out_of for _, outcome in self.marked)

    @property
    def points(self) -> str:
        return f"{points_text(self.score)} of {with_unit(self.out_of)}"

    def html(self) -> str:
        question, rows = self.result.question, unrepeated(self.rows)
        return render(
            "apps/card/card.html", card=self, question=question, rows=rows, outcomes=OUTCOMES
        )

    def text(self) -> str:
        head = self.result.question.title
        if self.marked:
            head += f": {points_text(self.score)} of {self.out_of:g}"
        lines = [head, *(f"! {remark}" for remark in self.remarks)]
        for part, outcome in self.rows:
            word, shape, _ = OUTCOMES[outcome.status]
            reading = f", read as {outcome.read_as}" if outcome.read_as else ""
            lines.append(f"{shape} {part.id}: {word.lower()}{reading}. {outcome.message}".strip())
            if isinstance(part, Written) and outcome.typed and self.solution:
                lines += [f"  [ ] {line}" for line in part.rubric]
        if self.paste:
            lines += ["", "Only answer blocks are graded. Paste this into one:", self.paste]
        return "\n".join(lines)

    def _repr_mimebundle_(self, **_: object) -> dict[str, str]:
        return {"text/html": self.html(), "text/plain": self.text()}


@dataclass(frozen=True)
class Notice:
    """A sentence or two where there is nothing to grade."""

    message: str

    def _repr_mimebundle_(self, **_: object) -> dict[str, str]:
        html = render("apps/card/notice.html", message=self.message, outcomes=OUTCOMES)
        return {"text/html": html, "text/plain": self.message}
