"""What an amendment did to a question, in the words that `assign` and a regrade both use."""

from collections.abc import Iterator

from grader.apps.page.points import points_text
from grader.classroom.assignment import Amendments
from grader.classroom.record.decisions import accepted_answers
from grader.marking import Number, Part, Question, Written
from grader.marking.rounding import settled


def grading_changes(
    old: Question, new: Question, before: Amendments, now: Amendments, *, values: bool = True
) -> list[str]:
    """Clauses for the changes that can move a score. `values` quotes the variant's answers."""
    said = []
    if old.points != new.points:
        said.append(
            f"its points changed from {points_text(old.points)} to {points_text(new.points)}"
        )
    by_clause: dict[str, list[str]] = {}
    old_parts = {part.id: part for part in old.parts}
    for part in new.parts:
        was, counts = _standing(old, part, before), _standing(new, part, now)
        clauses = [counts] if was != counts else []
        for clause in (*clauses, *_part_changes(old_parts.get(part.id, part), part, values)):
            by_clause.setdefault(clause, []).append(part.id)
    for clause, parts in by_clause.items():
        said.append(clause if len(parts) == len(new.parts) else f"for {', '.join(parts)}, {clause}")
    return said


def _standing(question: Question, part: Part, amendments: Amendments) -> str:
    if amendments.drops(question, part):
        return "it was dropped"
    return "everyone gets full credit" if amendments.credits(question, part) else "it counts again"


def _part_changes(old: Part, new: Part, values: bool) -> Iterator[str]:
    if isinstance(old, Written) or isinstance(new, Written):
        if _rubric(old) != _rubric(new):
            yield "the rubric changed"
        return
    was, now = accepted_answers(old), accepted_answers(new)
    if was[0] != now[0]:
        between = f" from {_answer(old)} to {_answer(new)}" if values else ""
        yield f"the correct answer changed{between}"
    if isinstance(old, Number) and isinstance(new, Number):
        was, now = was[:-1], now[:-1]
        if old.tolerance != new.tolerance:
            yield f"the precision changed to {new.instruction}"
        elif old.places != new.places and not new.tolerance:
            yield f"the decimals that count changed from {old.places} to {new.places}"
    if set(now[1:]) - set(was[1:]):
        yield "more answers are accepted"
    if set(was[1:]) - set(now):
        yield "an answer is no longer accepted"


def _rubric(part: Part) -> list[tuple[str, float]]:
    if not isinstance(part, Written):
        return []
    shares = (round(points / part.points, 6) for points in part.line_points)
    return list(zip(part.rubric, shares, strict=True))


def _answer(part: Part) -> str:
    if isinstance(part, Number) and part.value is not None:
        return f"{settled(round(part.value, part.places + 4)):f}"
    return f'"{part.key}"'
