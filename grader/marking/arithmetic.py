"""Arithmetic on exact fractions: a short whitelist over `ast`, with bounded powers."""

import ast
import math
import operator
from collections.abc import Callable, Mapping
from fractions import Fraction
from functools import lru_cache
from typing import Any

from grader.marking.result import Unreadable

MAX_BITS = 2000
ROOT_DIGITS = 30
NOT_ARITHMETIC = "This couldn't be read as a number or a calculation."


class Undefined(ArithmeticError):
    """0/0."""


def _subtract(left: Fraction, right: Fraction) -> Fraction:
    """Roots and logarithms are approximate, so ln(6) - ln(2) - ln(3) leaves a trace. That is 0."""
    rest = left - right
    is_trace = 10**8 % rest.denominator and abs(rest) * 10**12 < abs(left)
    return Fraction(0) if is_trace else rest


def _divide(top: Fraction, bottom: Fraction) -> Fraction:
    if bottom == 0:
        raise Undefined if top == 0 else Unreadable("This divides by zero.")
    return top / bottom


def _sqrt(value: Fraction) -> Fraction:
    if value < 0:
        raise Unreadable("This takes the square root of a negative number.")
    scale = 10**ROOT_DIGITS
    root = math.isqrt(value.numerator * value.denominator * scale**2)
    return Fraction(root, value.denominator * scale)


def _bits(value: Fraction) -> int:
    return max(value.numerator.bit_length(), value.denominator.bit_length())


def _power(base: Fraction, exponent: Fraction) -> Fraction:
    if exponent == Fraction(1, 2):
        return _sqrt(base)
    if exponent.denominator == 1 and abs(exponent) * _bits(base) <= MAX_BITS:
        return base**exponent.numerator
    return _approximately(math.pow(base, exponent)) if base else base**exponent.numerator


def _approximately(value: float) -> Fraction:
    """A value, not 0, whose exact digits would take too long. 0.99^300 has 600 of them."""
    if not value:
        raise OverflowError
    return Fraction(value)


OPERATORS: dict[type, Callable[..., Any]] = {
    ast.Add: lambda left, right: _subtract(left, -right),
    ast.Sub: _subtract,
    ast.Mult: operator.mul,
    ast.Div: _divide,
    ast.Pow: _power,
    ast.UAdd: operator.pos,
    ast.USub: operator.neg,
}
COMPARISONS: dict[type, Callable[[Fraction, int], bool]] = {
    ast.Eq: operator.eq,
    ast.NotEq: operator.ne,
    ast.Lt: operator.lt,
    ast.LtE: operator.le,
    ast.Gt: operator.gt,
    ast.GtE: operator.ge,
}
FUNCTIONS: dict[str, Callable[[Fraction], Fraction]] = {
    "sqrt": _sqrt,
    "abs": abs,
    "ln": lambda value: Fraction(math.log(value)),
    "exp": lambda value: Fraction(math.exp(value)),
}


@lru_cache(maxsize=4096)
def _parse(text: str) -> ast.expr:
    try:
        return ast.parse(text.strip(), mode="eval").body
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        raise Unreadable(NOT_ARITHMETIC) from None


def _value(node: ast.expr, names: Mapping[str, Fraction]) -> Fraction:
    match node:
        case ast.Constant(value=int() | float() as number):
            value = Fraction(str(number))
        case ast.Name(id=name) if name in names:
            value = names[name]
        case ast.UnaryOp(op=op, operand=operand) if type(op) in OPERATORS:
            value = OPERATORS[type(op)](_value(operand, names))
        case ast.BinOp(left=left, op=op, right=right) if type(op) in OPERATORS:
            value = OPERATORS[type(op)](_value(left, names), _value(right, names))
        case ast.Call(func=ast.Name(id=name), args=[inner], keywords=[]) if name in FUNCTIONS:
            value = FUNCTIONS[name](_value(inner, names))
        case _:
            raise Unreadable(NOT_ARITHMETIC)
    return value if _bits(value) <= MAX_BITS else _approximately(float(value))


def evaluate(text: str, names: Mapping[str, Fraction]) -> Fraction | None:
    """The value of an expression over `names`, or None for 0/0."""
    try:
        return _value(_parse(text), names)
    except Undefined:
        return None
    except Unreadable:
        raise
    except OverflowError:
        raise Unreadable("A number in this calculation is too large or too small.") from None
    except (ArithmeticError, ValueError, RecursionError):
        raise Unreadable("This calculation has no value.") from None


def holds(text: str, names: Mapping[str, Fraction]) -> bool:
    """Whether a comparison from a question, such as `0 < mse < 10`, is true."""
    node = _parse(text)
    if not isinstance(node, ast.Compare):
        raise TypeError(f"{text!r} is not a comparison")
    values = [_value(side, names) for side in (node.left, *node.comparators)]
    pairs = zip(node.ops, values, values[1:], strict=False)
    return all(COMPARISONS[type(op)](_subtract(left, right), 0) for op, left, right in pairs)
