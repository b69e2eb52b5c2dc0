"""Numbers and names as they appear in prompts, tables and worked solutions."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace

from grader.marking import Question, Table
from grader.marking.rounding import fixed


def num(value: float | None) -> str:
    """A value to at most 4 decimals, with no trailing zeros: 1,250 or 6.5."""
    return "undefined" if value is None else fixed(value, 4).rstrip("0").rstrip(".")


def rounded(value: float | None) -> str:
    """A result as worked solutions show it: 0.7500."""
    return fixed(value, 4)


def aligned(values: Sequence[float]) -> list[str]:
    """Values with equally many decimals, so that they are easy to put in order: 0.30, 0.25."""
    decimals = max(len(num(value).partition(".")[2]) for value in values)
    return [fixed(value, decimals) for value in values]


def percent(share: float) -> str:
    return f"{num(100 * share)}%"


def dollars(amount: float) -> str:
    """$2,549.51, $80 or −$300."""
    return f"{'−' if amount < 0 else ''}${fixed(abs(amount), 2).removesuffix('.00')}"


def series(values: Iterable[float]) -> str:
    return ", ".join(map(num, values))


def added(values: Iterable[float]) -> str:
    """A sum written out: 2 − 2 + 3."""
    return " + ".join(map(num, values)).replace("+ -", "− ")


def with_minus_signs(question: Question) -> Question:
    """−2 for -2 in the hints and the solution. Givens keep the hyphen, which spreadsheets read."""
    solution, *hints = (
        re.sub(r"(?<![^\s(*])-(?=\d)", "−", text) for text in (question.solution, *question.hints)
    )
    return replace(question, solution=solution, hints=tuple(hints))


def bullets(lines: Iterable[str]) -> str:
    return "\n".join(f"- {line}" for line in lines)


def paragraphs(*pieces: str) -> str:
    return "\n\n".join(piece for piece in pieces if piece)


def table(header: Sequence[str], rows: Iterable[Sequence[float | str]], caption: str = "") -> Table:
    """A table of text and numbers."""
    cells = tuple(tuple(c if isinstance(c, str) else num(c) for c in row) for row in rows)
    return Table(tuple(header), cells, caption)


def case_table(
    rows: Mapping[str, Sequence[float | str]], case: str = "Case", caption: str = ""
) -> Table:
    """A numbered column for each case, and a row for each entry of `rows`."""
    numbers = range(1, len(next(iter(rows.values()))) + 1)
    return table([case, *map(str, numbers)], [[name, *row] for name, row in rows.items()], caption)


@dataclass(frozen=True, kw_only=True)
class ForModel:
    """Whose figures these are. `model="A"` ends ids in `_a`, and prompts in "for Model A".

    `label` replaces those last words: `model="low", label="at threshold 0.30"`.
    """

    model: str = ""
    label: str = ""

    def id(self, stem: str) -> str:
        return f"{stem}_{self.model.lower()}" if self.model else stem

    def titled(self, measure: str) -> str:
        whose = self.label or (f"for Model {self.model}" if self.model else "")
        return f"{measure} {whose}".strip()
