"""Follow-through for an instructor's parts, read from formulas that name earlier parts."""

from collections.abc import Mapping, Sequence

from grader.classroom.assign.formulas import COMPARISON, Values, is_true, names_in, spelled_out
from grader.marking import Follow, Number, Option


def follow_formula(
    formula: str, values: Values, earlier_parts: Mapping[str, Number]
) -> Follow | None:
    used = frozenset(names_in(formula) & earlier_parts.keys())
    if not used:
        return None
    when = []
    for name in sorted(used):
        # A 0 or a 1 would make most later steps free, unless it is the true value.
        when += [f"{name} != {easy}" for easy in (0, 1) if values[name] != easy]
        if earlier_parts[name].form == "rate":
            when.append(f"0 <= {name} <= 1")
    return Follow(spelled_out(formula, values, used), tuple(when))


def follow_conditions(
    conditions: Sequence[str],
    options: Sequence[Option],
    values: Values,
    earlier_parts: Mapping[str, Number],
) -> Follow | None:
    """Only where all the conditions compare the same two things, as "a < b" and "b < a" do."""
    names = frozenset(values)
    split = [
        COMPARISON.split(spelled_out(each, values, names).replace(" ", "")) for each in conditions
    ]
    left, right = split[0][0], split[0][-1]
    if any(len(each) != 3 or {each[0], each[2]} != {left, right} for each in split):
        return None
    follow = follow_formula(f"({left}) - ({right})", values, earlier_parts)
    if follow is None:
        return None
    signs = []
    for sign in (-1, 0, 1):
        sides = {left: sign, right: 0}
        holding = [
            option.id
            for option, (first, compared, second) in zip(options, split, strict=True)
            if is_true(f"{sides[first]} {compared} {sides[second]}", {})
        ]
        signs.append(holding[0] if len(holding) == 1 else "")
    return Follow(follow.formula, follow.when, tuple(signs))
