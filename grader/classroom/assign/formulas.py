"""An instructor's formulas over a question's variables: in answers, conditions and text."""

import re
from collections.abc import Mapping
from fractions import Fraction

from grader.apps.page.formulas import FORMULA
from grader.files.errors import UserError
from grader.marking import arithmetic
from grader.marking.names import unknown
from grader.marking.result import MAX_LENGTH, Unreadable
from grader.marking.rounding import fixed

Values = Mapping[str, Fraction | str]

LARGEST = 10**12  # beyond it, a float no longer holds the cents
SHOWN_DECIMALS = 8
PLACEHOLDER = re.compile(r"\{\{(?P<formula>[^{}:]+)(?::\s*(?P<decimals>[0-8])\s*)?\}\}")
COMPARISON = re.compile(r"(<=|>=|==|!=|<|>)")
_NAME = re.compile(r"(?<![\w.])[^\W\d]\w*")
_SIGNS = str.maketrans(
    {"^": "**", "×": "*", "÷": "/", "−": "-", "–": "-", "≤": "<=", "≥": ">=", "≠": "!="}
)


def names_in(formula: str) -> set[str]:
    return set(_NAME.findall(formula)) - arithmetic.FUNCTIONS.keys()


def spelled_out(formula: str, values: Values, kept: frozenset[str] = frozenset()) -> str:
    """The formula as the marker's arithmetic, with a number for each name that is not `kept`."""
    if len(formula) > MAX_LENGTH:
        raise UserError(f"a formula can have at most {MAX_LENGTH:,} characters.")
    for name in sorted(names_in(formula) - kept):
        if name not in values:
            known = [*values, *arithmetic.FUNCTIONS]
            raise UserError(unknown("variable, earlier part or function", name, known))
        if isinstance(values[name], str):
            raise UserError(f"{name} holds text, so it cannot be used in a calculation.")
    text = re.sub(r"(?<![<>=!])=(?!=)", "==", " ".join(formula.translate(_SIGNS).split()))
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


def filled(text: str, values: Values, *, given: bool = False) -> str:
    """Text with a value for each {{name}}. What a student works from must be `given` exactly."""
    if not values:
        return text
    typeset = [range(*found.span()) for found in FORMULA.finditer(text)]

    def shown(found: re.Match[str]) -> str:
        word = values.get(found["formula"].strip())
        if isinstance(word, str):
            return word
        number = _as_text(value_of(found["formula"], values), found, given)
        # Braces keep the digits together in x^{{n}}, and a comma from being spaced as in a list.
        in_formula = any(found.start() in span for span in typeset)
        return f"{{{number.replace(',', '{,}')}}}" if in_formula else number

    return PLACEHOLDER.sub(shown, text)


def _as_text(value: Fraction, found: re.Match[str], given: bool) -> str:
    exact = [n for n in range(SHOWN_DECIMALS + 1) if (value * 10**n).denominator == 1]
    usual = exact[0] if exact and (given or exact[0] <= 6) else 4 if abs(value) >= 0.01 else 6
    decimals = int(found["decimals"] or usual)
    may_be_year = 1900 <= value <= 2100 and not found.string.endswith("$", 0, found.start())
    text = fixed(float(value), decimals, commas=not may_be_year)
    if given and Fraction(text.replace(",", "")) != value:
        raise UserError(
            f"{found[0]} would be shown rounded, while the answers use its exact value. Make it "
            'a rounded variable, as in x = { formula = "a / b", decimals = 2 }.'
        )
    return text
