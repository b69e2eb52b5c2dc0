"""Mark a number: precision, slips and follow-through."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import product

from grader.marking.derived import explain
from grader.marking.parts import Number, Slip
from grader.marking.result import Status, Unreadable
from grader.marking.rounding import settled
from grader.marking.typed_number import Reading

# The mistakes that any number can make. Names in braces are filled in from the part.
FORM = {
    "too-coarse": "This is rounded too much. Use the precision that the question asks for "
    "({instruction}).",
    "wrong-unit": "This is in dollars, but the question asks for {unit}.",
    "percent-twice": "This is a proportion with a percent sign after it. Give either a proportion "
    "or a percentage.",
    "percent-sign-missing": "This looks like a percentage without the percent sign. Add the %, or "
    "divide by 100.",
}


@lru_cache(maxsize=16_384)
def exact(value: float | str | None) -> Fraction | None:
    return None if value is None else Fraction(settled(float(value)))


def agrees(part: Number, value: Fraction | None, target: Fraction | None) -> bool:
    """Within the tolerance, or else one unit of the last place. Counts and 0/0 must be equal."""
    if value is None or target is None:
        return value == target
    if part.within and abs(value - target) <= Fraction(str(part.within)):
        return True
    if part.form == "count":
        return value == target
    if part.tolerance:
        return abs(value - target) <= abs(target) * Fraction(str(part.tolerance))
    # In whole numbers, because this runs for every known mistake and fractions are slow to build.
    apart = abs(value.numerator * target.denominator - target.numerator * value.denominator)
    return bool(apart * 10**part.decimals < value.denominator * target.denominator)


def shown(part: Number, reading: Reading) -> str:
    """A reading in words. It has no thousands separator, which is what may be in doubt."""
    if reading.value is None:
        return "undefined"
    digits = f"{float(reading.value):.{part.places + 4}f}".rstrip("0").rstrip(".")
    if part.unit and (part.unit > 1 or part.squared):
        return f"{digits} (in {part.unit_name})"
    unit = part.unit_name.removesuffix("s") if digits in ("1", "-1") else part.unit_name
    return f"{digits} {unit}".strip()


def shown_without_key(part: Number, readings: Sequence[Reading]) -> str:
    """What a handout says was read. Only the key can tell which meaning of `3,125` counts."""
    rivals = [each for each in readings if each.rival and each.step is not None]
    return " or ".join(shown(part, each) for each in (readings[0], *rivals[:1]))


def judge(
    part: Number, readings: Sequence[Reading], followed: Iterable[Fraction | None]
) -> tuple[Status, Reading, list[Slip]]:
    """The outcome, the reading that it rests on, and the slips that it looks like.

    `followed` holds what the student's own earlier values lead to, if they count.
    """
    accepted: dict[Status, Iterable[Fraction | None]] = {
        "correct": map(exact, (part.value, *part.also)),
        "follow-through": followed,
    }
    for status, targets in accepted.items():
        for target, reading in product(targets, readings):
            if agrees(part, reading.value, target):
                _refuse_if_rival_is_slip(part, reading, readings)
                return status, reading, []
    for reading in readings:
        if slips := [*_declared(part, reading), *_general(part, reading)]:
            # 0.9 may be 0.85 rounded, but a mistake that gives exactly 0.9 is the likelier cause.
            if [slip.id for slip in slips] == ["too-coarse"]:
                slips = [*_derived(part, reading), *slips]
            return "wrong", reading, slips
    _refuse_if_asked_in_percent(part, readings[0])
    return "wrong", readings[0], _derived(part, readings[0])


def _refuse_if_asked_in_percent(part: Number, reading: Reading) -> None:
    """An instructor may ask for accuracy "in percent", and key it as a plain 85."""
    may_be_percent = part.form == "plain" and part.unit is None and reading.percent
    if may_be_percent and reading.value and agrees(part, reading.value * 100, exact(part.value)):
        raise Unreadable("The percent sign may not belong here. Type the number without it.")


def _refuse_if_rival_is_slip(part: Number, right: Reading, readings: Sequence[Reading]) -> None:
    if not right.rival:
        return
    for other in readings:
        if other.literal != right.literal and _declared(part, other):
            raise Unreadable(
                f"This can be read as {shown(part, readings[0])} or as "
                f"{shown(part, readings[-1])}. Retype it with a period for the decimal point, "
                "and no commas."
            )


def _rounds_to(reading: Reading, target: Fraction | None, least_digits: int) -> bool:
    """Whether `target`, rounded or cut off at the last typed place, is what was typed."""
    value, step = reading.value, reading.step
    if value is None or step is None or target is None:
        return False
    short_by = abs(target.numerator) * value.denominator - abs(value.numerator) * target.denominator
    place = step.numerator * value.denominator * target.denominator  # in whole numbers, as above
    if not -place <= 2 * short_by * step.denominator < 2 * place:
        return False
    return abs(value) >= step * 10 ** (least_digits - 1) and value * target >= 0


@lru_cache(maxsize=4096)
def slips_of_form(part: Number) -> Mapping[str, Slip]:
    """The slips of unit, rounding and percent sign that a part can show without declaring them."""
    if not part.value or part.form == "count":
        return {}
    values: dict[str, float | None] = {"too-coarse": None}
    if part.unit and part.unit > 1:
        values["wrong-unit"] = part.value * part.unit ** (2 if part.squared else 1)
    if part.form == "rate":
        values |= {"percent-twice": None, "percent-sign-missing": None}
    words = {"instruction": part.instruction, "unit": part.unit_name}
    return {name: Slip(name, value, FORM[name].format(**words)) for name, value in values.items()}


def _declared(part: Number, reading: Reading) -> list[Slip]:
    """The part's own slips that give this reading, and those that a change of unit gives."""
    slips = list(part.slips)
    if in_dollars := slips_of_form(part).get("wrong-unit"):
        slips.append(in_dollars)
    values = [reading.value]
    if part.form == "rate":
        values.append(reading.literal)
    matches: dict[str, Slip] = {}
    for slip in slips:
        target = exact(slip.value)
        if any(agrees(part, value, target) for value in values) or (
            part.form != "count" and _rounds_to(reading, target, least_digits=3)
        ):
            matches.setdefault(slip.id, slip)
    return list(matches.values())


def _general(part: Number, reading: Reading) -> Iterator[Slip]:
    """Slips that any number can make."""
    value, true, slips = reading.value, exact(part.value), slips_of_form(part)
    if value is None or not true or not slips:
        return
    if _rounds_to(reading, true, least_digits=1 if abs(value) != 1 else 2):
        yield slips["too-coarse"]
    if part.form == "rate" and reading.percent and agrees(part, value * 100, true):
        yield slips["percent-twice"]
    elif part.form == "rate" and abs(value) <= 1 and agrees(part, value, true * 100):
        yield slips["percent-sign-missing"]


def _derived(part: Number, reading: Reading) -> list[Slip]:
    """Only the likeliest reading is explained: later parts follow from it, so it must not move."""
    if part.calculation is None or reading.value is None:
        return []
    # Typed arithmetic is exact. A short number, such as 0.2, is taken to end in zeros.
    step, asked = float(reading.step or 1e-7), 10**-part.places
    typed = {float(reading.value): min(step, asked)}
    if part.form == "rate" and not reading.percent and reading.literal not in (None, reading.value):
        typed[float(100 * reading.value)] = min(100 * step, asked)  # 3.5 may be odds, and not 3.5%
    # A single digit is too likely to be a guess to suppose two mistakes behind it.
    one_digit = reading.step is not None and abs(reading.value) < 10 * reading.step
    found = explain(part.calculation, typed, most_changes=1 if one_digit else 2)
    return [Slip(found[0], float(reading.value), found[1])] if found else []
