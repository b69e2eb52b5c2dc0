"""A question's parts, laid out as the fields of a form."""

from dataclasses import dataclass

from grader.marking import Number, Part, Question

CELLS = ("tp", "fn", "fp", "tn")  # by rows: the actual class in rows, the event first


@dataclass(frozen=True)
class Grid:
    """The four counts of one confusion matrix."""

    model: str
    cells: tuple[Part, ...]
    kind: str = "grid"


def fields_of(question: Question) -> list[Part | Grid]:
    """The parts in order, with each full set of counts gathered where its first stood."""
    counts = {p.id: p for p in question.parts if isinstance(p, Number) and p.form == "count"}
    fields: list[Part | Grid] = []
    for part in question.parts:
        cell, join, model = part.id.partition("_")
        names = [f"{each}{join}{model}" for each in CELLS]
        if cell not in CELLS or not set(names) <= counts.keys():
            fields.append(part)
        elif (grid := Grid(model.upper(), tuple(counts[name] for name in names))) not in fields:
            fields.append(grid)
    return fields
