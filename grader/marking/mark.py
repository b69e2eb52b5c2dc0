"""The one marker. Notebook, quiz, nbgrader and class run all come through here."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction

from grader.marking import arithmetic, numbers
from grader.marking.parts import (
    Choice,
    Follow,
    Number,
    Part,
    Selection,
    Slip,
    Wording,
    Written,
    label,
)
from grader.marking.result import PartResult, Status, Unreadable
from grader.marking.typed_choice import read_choice, read_selection
from grader.marking.typed_number import read_number

MESSAGES: dict[Status, str] = {
    "follow-through": "This follows correctly from your earlier answer, so it earns full credit.",
    "wrong": "This is not correct yet. Check your work.",
    "pending": "Written answers are graded by a person.",
}


def mark_parts(
    parts: Sequence[Part], answers: Mapping[str, object], history: Mapping[str, Wording]
) -> dict[str, PartResult]:
    """Mark each part in order, so that later parts can follow from earlier values."""
    own_values: dict[str, Fraction] = {}
    results = {}
    for part in parts:
        typed = as_text(answers.get(part.id))
        try:
            results[part.id] = _mark(part, typed, own_values)
        except Unreadable as reason:
            results[part.id] = _result(part, "unreadable", typed, message=str(reason))
            for worded in _as_released(part, history.get(part.id, Wording())):
                with suppress(Unreadable):
                    results[part.id] = _mark(worded, typed, own_values)
    return results | _without_unlikely_slips(parts, results) | _allowances(parts, results)


def read(part: Part, typed: str) -> PartResult:
    """Only read, as a handout does: `blank`, `unreadable` or `pending`. No key is looked at."""
    typed = typed.strip()
    if not typed:
        return _result(part, "blank", "")
    try:
        return PartResult("pending", typed, _read_as(part, typed), out_of=part.points)
    except Unreadable as reason:
        return _result(part, "unreadable", typed, message=str(reason))


def as_text(answer: object) -> str:
    """An answer from Python, as it would be typed."""
    if isinstance(answer, list | tuple | set | frozenset):
        return ", ".join(sorted(map(str, answer))) or "none"
    return "" if answer is None else str(answer).strip()


def _as_released(part: Part, earlier: Wording) -> list[Part]:
    """The part with its options in each edition's words, which a saved answer may quote."""
    if not isinstance(part, Choice | Selection):
        return []
    return [
        replace(part, options=tuple(replace(o, text=texts.get(o.id, "")) for o in part.options))
        for texts in earlier.options
    ]


def _read_as(part: Part, typed: str) -> str:
    match part:
        case Number():
            return numbers.shown_without_key(part, read_number(part, typed))
        case Choice():
            return label(read_choice(part, typed))
        case Selection():
            return ", ".join(read_selection(part, typed)) or "none"
        case Written():
            return ""


def _mark(part: Part, typed: str, own_values: dict[str, Fraction]) -> PartResult:
    if not typed:
        return _result(part, "blank", "")
    status: Status
    match part:
        case Number():
            followed = _followed(part.follow, own_values)
            status, reading, slips = numbers.judge(part, read_number(part, typed), followed)
            if reading.value is not None and (part.form != "count" or _is_count(reading.value)):
                own_values[part.id] = reading.value
            return _result(part, status, typed, numbers.shown(part, reading), slips)
        case Choice():
            return _mark_choice(part, typed, own_values)
        case Selection():
            named = read_selection(part, typed)
            share, remark, slips = judge_selection(part, named)
            status = "correct" if share == 1 else "partial" if share else "wrong"
            return _result(part, status, typed, ", ".join(named) or "none", slips, remark, share)
        case Written():
            return _result(part, "pending", typed)


def _mark_choice(part: Choice, typed: str, own_values: Mapping[str, Fraction]) -> PartResult:
    choice = read_choice(part, typed)
    if choice in part.right:
        return _result(part, "correct", typed, choice)
    if choice == _followed_choice(part.follow, own_values):
        return _result(part, "follow-through", typed, choice)
    slips = [slip for slip in part.slips if slip.value == choice]
    message = "" if slips else "This is not the correct choice."
    return _result(part, "wrong", typed, choice, slips, message)


def judge_selection(part: Selection, named: tuple[str, ...]) -> tuple[Fraction, str, list[Slip]]:
    """The share earned, max(0, required named - wrong named) / required, with what to say."""
    allowed = {name for reason in part.required for name in reason} | set(part.tolerated)
    wrong = [name for name in named if name not in allowed]
    missed = [reason for reason in part.required if not set(reason) & set(named)]
    need = part.need or len(part.required)
    found = min(need, len(part.required) - len(missed))
    if len(named) == len(part.options) and wrong:
        return Fraction(0), "Choosing every option earns no points. Keep only those that apply.", []
    share = Fraction(max(0, found - len(wrong)), need) if need else Fraction(not wrong)
    left_out = {name for reason in missed for name in reason} if found < need else set()
    slips = [slip for slip in part.slips if slip.value in {*wrong, *left_out}]
    remarks = []
    if wrong:
        remarks.append("One of these does" if len(wrong) == 1 else f"{len(wrong)} of these do")
        remarks.append("not belong.")
    if found < need:
        remarks.append("Something is missing.")
    return share, " ".join(remarks), slips


def _without_unlikely_slips(
    parts: Sequence[Part], results: Mapping[str, PartResult]
) -> dict[str, PartResult]:
    """Where two slips give one value, drop one that the other answers speak against.

    FP and FN swapped look like the other class taken as positive, but not beside a right TP.
    """
    marked = [(part, results[part.id]) for part in parts if isinstance(part, Number)]
    if not any(len(got.mistakes) > 1 for _, got in marked):
        return {}
    avoided = {slip.id for part, got in marked if got.status == "correct" for slip in part.slips}
    made = [name for _, got in marked for name in got.mistakes]
    borne_out = {name for name in made if made.count(name) > 1} - avoided
    narrowed = {}
    for part, got in marked:
        if borne_out.intersection(got.mistakes):
            likely = tuple(slip for slip in part.slips if slip.id not in avoided)
            narrowed[part.id] = _mark(replace(part, slips=likely), got.typed, {})
    return narrowed


def _allowances(parts: Sequence[Part], results: Mapping[str, PartResult]) -> dict[str, PartResult]:
    allowed = {}
    for part in parts:
        if isinstance(part, Choice | Selection) and (allowance := part.allowance):
            got, given = results[part.id], results.get(allowance.given)
            if got.read_as in allowance.answers and given and given.status == "correct":
                allowed[part.id] = _result(
                    part, "correct", got.typed, got.read_as, message=allowance.message
                )
    return allowed


def _is_count(value: Fraction) -> bool:
    return value >= 0 and value.denominator == 1


def _followed(
    follow: Follow | None, own_values: Mapping[str, Fraction]
) -> Iterator[Fraction | None]:
    """What the student's own values lead to; nothing if one is absent, impossible or trivial.

    It is worked out only on demand, since most answers are simply correct.
    """
    if follow is None or not follow.uses <= own_values.keys():
        return
    try:
        if not all(arithmetic.holds(condition, own_values) for condition in follow.when):
            return
        value = arithmetic.evaluate(follow.formula, own_values)
    except (Unreadable, ArithmeticError):
        return
    if follow.table:
        yield from (numbers.exact(row) for key, row in follow.table if numbers.exact(key) == value)
    elif value is not None:
        yield value


def _followed_choice(follow: Follow | None, own_values: Mapping[str, Fraction]) -> str | None:
    for value in _followed(follow, own_values):
        if follow is not None and value is not None:
            return follow.signs[(value > 0) - (value < 0) + 1]
    return None


def _result(
    part: Part,
    status: Status,
    typed: str,
    read_as: str = "",
    slips: list[Slip] | None = None,
    message: str = "",
    share: Fraction | None = None,
) -> PartResult:
    if share is None:
        share = Fraction(status in ("correct", "follow-through"))
    slips = slips or []
    joiner = " " if isinstance(part, Selection) else " Or: "
    diagnosis = joiner.join(dict.fromkeys(slip.message for slip in slips))
    return PartResult(
        status=status,
        typed=typed,
        read_as=label(read_as),
        score=float(share * part.points),
        out_of=float(part.points),
        message=f"{message} {diagnosis}".strip() or MESSAGES.get(status, ""),
        mistakes=tuple(dict.fromkeys(slip.id for slip in slips)),
    )
