"""The variables of an instructor's own question: drawing them, and working out the rest."""

import math
from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from itertools import product
from random import Random

from grader.classroom.assign.formulas import value_of
from grader.classroom.assign.spec import Derived, Own, Range
from grader.classroom.toml_file import place
from grader.files.errors import UserError
from grader.marking.rounding import fixed

# What a key stores for a variant. Derived variables stay out, so that they can be amended.
Draw = Mapping[str, object]

MAX_DRAWS = 5000


def draws(asked: Own, dice: Random) -> Iterator[dict[str, object]]:
    """Draws in a secret order. Where there are few, each is tried, so a rare good one is found."""
    drawn = {name: each for name, each in asked.declared.items() if not isinstance(each, Derived)}
    sizes = [each.size if isinstance(each, Range) else len(each) for each in drawn.values()]
    rows: Sequence[Sequence[int]]
    if math.prod(sizes) <= MAX_DRAWS:
        rows = dice.sample(list(product(*map(range, sizes))), math.prod(sizes))
    else:
        rows = [[dice.randrange(size) for size in sizes] for _ in range(MAX_DRAWS)]
    for row in rows:
        yield {name: each[n] for (name, each), n in zip(drawn.items(), row, strict=True)}


def values_of(asked: Own, draw: Draw) -> dict[str, Fraction | str]:
    """Every variable. A formula may use any that is drawn, and the formulas above it."""
    for name in sorted(asked.declared.keys() - asked.derived.keys() - draw.keys()):
        raise UserError(f"variables: {name} was not drawn when this was handed out.")
    values = {name: v if isinstance(v, str) else Fraction(str(v)) for name, v in draw.items()}
    for name, variable in asked.derived.items():
        with place(f"variables: {name}"):
            value = value_of(variable.formula, values)
        if variable.decimals is not None:
            value = Fraction(fixed(float(value), variable.decimals, commas=False))
        values[name] = value
    return values


def described(draw: Draw) -> str:
    return ", ".join(f"{name} = {str(value).removesuffix('.0')}" for name, value in draw.items())
