"""Decisions in words, with who made each and when."""

from collections.abc import Iterable
from datetime import datetime

from grader.apps.page.points import points_text, with_unit
from grader.classroom.record.decisions import Decision, Extra, Mark, Pick, Placement, Total


def told(decisions: Iterable[Decision], *, names: bool = True) -> list[str]:
    """Without `names`, it does not say whose file was moved, or to whom."""
    lines = (
        f"{each.by or 'An unnamed grader'} {_did(each, names)}{when(each)}{_reason(each)}"
        for each in decisions
    )
    return list(dict.fromkeys(lines))


def _did(decision: Decision, names: bool) -> str:
    file = decision.comment if names else "a file"
    match decision:
        case Mark(question=question, part=part, score=score, out_of=out_of):
            given = f"gave {points_text(score)} of {points_text(out_of)}"
            return (
                f"{'took back the grade' if decision.withdrawn else given} for {question} · {part}"
            )
        case Extra(kind=kind, score=score):
            what = "penalty" if kind == "penalty" else "extra credit"
            given = f"gave {'a ' * (kind == 'penalty')}{what} of {with_unit(score)}"
            return f"took back the {what}" if decision.withdrawn else given
        case Total(score=score):
            return (
                "took back the total"
                if decision.withdrawn
                else f"set the total to {points_text(score)}"
            )
        case Pick():
            return "took back the choice of a file" if decision.withdrawn else f"chose {file}"
        case Placement(to=to):
            moved = (
                f"moved {file} to {to.id if names else 'its owner'}" if to else f"set {file} aside"
            )
            return f"put {file} back" if decision.withdrawn else moved
    return "opened the doubts again" if decision.withdrawn else "settled the doubts"


def _reason(decision: Decision) -> str:
    has_reason = decision.comment and not isinstance(decision, Pick | Placement)
    return f": “{decision.comment}”" if has_reason else ""


def when(decision: Decision) -> str:
    """In this computer's time zone."""
    try:
        time = datetime.fromisoformat(decision.at).astimezone()
    except ValueError:
        return ""
    return f" on {time:%b} {time.day} at {time.hour % 12 or 12}:{time:%M %p}"
