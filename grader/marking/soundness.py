"""Whether a question marks as it declares. A drawn question that does not is drawn again."""

from collections.abc import Iterator

from grader.marking import numbers
from grader.marking.derived import DERIVED, slip_ids
from grader.marking.parts import Number, Part, Selection, Slip, Written
from grader.marking.question import Question
from grader.marking.rounding import fixed


def slip_answer(part: Part, slip: Slip) -> str:
    """What a student who made this slip would type."""
    if isinstance(part, Number):
        return fixed(None if slip.value is None else float(slip.value), part.places, commas=False)
    if isinstance(part, Selection):
        named = [reason[0] for reason in part.required if slip.value not in reason]
        if len(named) == len(part.required):
            named = [*named[: part.need], str(slip.value)]
        return ", ".join(named) or "none"
    return str(slip.value)


def faults(question: Question) -> Iterator[str]:
    """Each key that misses full marks, and each slip that passes or is not diagnosed as itself."""
    keyed = question.check(**question.key)
    for part in question.parts:
        if isinstance(part, Written):
            continue
        if keyed.parts[part.id].status != "correct":
            yield f"{part.id}: the key is graded as {keyed.parts[part.id].status}"
        for slip in part.slips:
            if isinstance(part, Number) and numbers.agrees(
                part, numbers.exact(slip.value), numbers.exact(part.value)
            ):
                yield f"{part.id}: {slip.id} gives the correct answer"
                continue
            result = question.check(**{part.id: slip_answer(part, slip)}).parts[part.id]
            if slip.id not in result.mistakes:
                yield f"{part.id}: {slip.id} is graded as {result.status}, and is not recognized"


def slips_at(part: Part) -> dict[str, Slip]:
    """Every slip that an answer to this part can be told of."""
    if isinstance(part, Written):
        return {}
    found = dict(numbers.slips_of_form(part)) if isinstance(part, Number) else {}
    if isinstance(part, Number) and part.calculation:
        found |= {name: Slip(name, None, DERIVED[name]) for name in slip_ids(part.calculation)}
    return found | {slip.id: slip for slip in part.slips}


def slips_of(question: Question) -> set[str]:
    return {slip for part in question.parts for slip in slips_at(part)}
