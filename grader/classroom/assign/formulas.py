"""An instructor's formulas over a question's variables: in answers and conditions."""

import re
from collections.abc import Collection, Mapping
from fractions import Fraction

from grader.files.errors import UserError
from grader.marking import arithmetic
from grader.marking.names import listed, unknown
from grader.marking.result import MAX_LENGTH, Unreadable

Values = Mapping[str, Fraction | str]

LARGEST = 10**12  # beyond it, a float no longer holds the cents
COMPARISON = re.compile(r"(<=|>=|==|!=|<|>)")
_NAME = re.compile(r"(?<![\w.])[^\W\d](?:\.?\w)*")  # R's names may have periods
_CALL = re.compile(rf"({_NAME.pattern})\(")
_NO_FUNCTION = (
    "Write the arithmetic out, with * for each product. Or calculate it in R or Excel, and name "
    'that table with variables = "variants.csv".'
)
_SIGNS = str.maketrans(
    {"^": "**", "×": "*", "÷": "/", "−": "-", "–": "-", "≤": "<=", "≥": ">=", "≠": "!="}
)


def names_in(formula: str) -> set[str]:
    return set(_NAME.findall(formula)) - arithmetic.FUNCTIONS.keys()


def plain(formula: str) -> str:
    """With Python's signs."""
    return re.sub(r"(?<![<>=!])=(?!=)", "==", " ".join(formula.translate(_SIGNS).split()))


def check_formula(formula: str, known: Collection[str] | None) -> None:
    """Refuse what no values can make work. With no names `known`, any name will do."""
    ones = dict.fromkeys(names_in(formula) if known is None else known, Fraction(1))
    for side in COMPARISON.split(spelled_out(formula, ones))[::2]:
        try:
            arithmetic.evaluate(side, {})
        except Unreadable as reason:
            if str(reason) == arithmetic.NOT_ARITHMETIC:
                raise _unreadable(formula) from None


def _check_names(formula: str, known: Collection[str]) -> None:
    if len(formula) > MAX_LENGTH:
        raise UserError(f"a formula can have at most {MAX_LENGTH:,} characters.")
    for name in (each for each in _CALL.findall(formula) if each not in arithmetic.FUNCTIONS):
        advice = "Write ln for the natural logarithm." if name.lower() == "log" else _NO_FUNCTION
        raise UserError(
            f'"{formula[:60]}" uses {name}(), but the only functions are '
            f"{listed(list(arithmetic.FUNCTIONS), 'and')}. {advice}"
        )
    for name in sorted(names_in(formula) - set(known)):
        raise UserError(unknown("variable or earlier part", name, [*known, *arithmetic.FUNCTIONS]))


def spelled_out(formula: str, values: Values, kept: frozenset[str] = frozenset()) -> str:
    """The formula as the marker's arithmetic, with a number for each name that is not `kept`."""
    _check_names(formula, {*values, *kept})
    for name in sorted(names_in(formula) - kept):
        if isinstance(values[name], str):
            raise UserError(f"{name} holds text, so it cannot be used in a calculation.")
    text = plain(formula)
    if "#" in text:  # Python would drop the rest as a comment
        raise _unreadable(formula)
    replaced = names_in(formula) - kept
    return _NAME.sub(lambda at: f"({values[at[0]]})" if at[0] in replaced else at[0], text)


def value_of(formula: float | str, values: Values) -> Fraction:
    if not isinstance(formula, str):
        return Fraction(str(formula))
    try:
        value = arithmetic.evaluate(spelled_out(formula, values), {})
    except Unreadable as reason:
        if str(reason) == arithmetic.NOT_ARITHMETIC:
            raise _unreadable(formula) from None
        raise UserError(f'"{formula[:60]}" has no value. {reason}') from None
    if value is None:
        raise UserError(f'"{formula[:60]}" has no value. This divides by zero.')
    if abs(value) >= LARGEST:
        raise UserError(f'"{formula[:60]}" comes to a trillion or more, which is too large.')
    return value


def _unreadable(formula: str) -> ValueError:
    return UserError(
        f'"{formula[:60]}" should be a valid number or formula. Use + - * / ^, parentheses and '
        f"{', '.join(arithmetic.FUNCTIONS)}, with no commas, units or percent signs."
    )


def is_true(condition: str, values: Values) -> bool:
    pieces = COMPARISON.split(spelled_out(condition, values, frozenset(values)))
    if len(pieces) == 1:
        raise UserError(f'"{condition[:60]}" should be a comparison, such as "a < b".')
    pieces[::2] = [f"({value_of(side.strip(), values)})" for side in pieces[::2]]
    return arithmetic.holds("".join(pieces), {})
