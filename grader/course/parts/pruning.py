"""Fit the builders' parts to one question's numbers."""

from dataclasses import replace

from grader.marking import Choice, Number, Part, Question, Slip


def pruned(question: Question) -> Question:
    """The question without slips that its numbers hide, or follow-through from absent parts."""
    parts = []
    earlier_ids: set[str] = set()
    for part in question.parts:
        if isinstance(part, Number | Choice) and part.follow and part.follow.uses - earlier_ids:
            part = replace(part, follow=None)
        parts.append(without_hidden_slips(part))
        earlier_ids.add(part.id)
    return replace(question, parts=tuple(parts))


def without_hidden_slips(part: Part) -> Part:
    """A slip that happens to give the right answer cannot be told from it."""
    if not isinstance(part, Number):
        return part
    return replace(part, slips=tuple(slip for slip in part.slips if not _is_hidden(part, slip)))


def _is_hidden(part: Number, slip: Slip) -> bool:
    if part.value is None or slip.value is None:
        return part.value == slip.value
    value = float(slip.value)
    if part.form == "count":
        return value == part.value
    # One unit of the last place is the tolerance, and rounding can move a slip half a unit more.
    reach = 1.5 / 10**part.decimals
    as_percent = part.form == "rate" and abs(value) > 1 and abs(value / 100 - part.value) < reach
    return bool(as_percent or abs(value - part.value) < reach)
