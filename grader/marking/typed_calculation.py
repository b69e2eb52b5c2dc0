"""Work out bare arithmetic as people type it: its separators, signs and implied products."""

import re
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from grader.marking.arithmetic import NOT_ARITHMETIC, evaluate
from grader.marking.result import Unreadable

LARGEST = 10**15
MULTIPLES = {"hundred": 100, "thousand": 1000, "million": 10**6, "k": 1000, "m": 10**6}
LITERAL = re.compile(
    r"(?P<digits>[1-9]\d{0,2}(?:[ ']\d{3})+(?!\d)(?:[.,]\d+)?|[.,]?\d+(?:[.,]\d+)*\.?)"
    r"(?:e(?P<exponent>[+-]?\d{1,2})(?!\d))?(?:\s?(?P<suffix>%|[km]\b))?",
    re.ASCII,
)
SAFE = re.compile(r"(?:n\d+|sqrt|abs|ln|exp|[-+*/^() ])+")
RAISED_POINT = re.compile(r"(?<=\d)·(?=\d)")
MIXED_NUMBER = re.compile(r"\d (?P<top>\d{3}) ?/ ?(?P<bottom>\d{3,})")
IMPLIED_PRODUCT = re.compile(r"(?<=[\d%)])(?=\(|sqrt|abs|ln|exp)|(?<=\))(?=\.?\d)")


class Meaning(NamedTuple):
    """None is 0/0. `step` is the last typed place of a lone number, and None for a calculation."""

    value: Fraction | None
    step: Fraction | None


@lru_cache(maxsize=4096)
def meanings(text: str) -> tuple[Meaning, ...]:
    """What `text` comes to. There are two meanings where a comma or a dot may be the point."""
    ways = [(text, ".")]
    if "," in text or text.count(".") > 1:
        ways.append((text, ","))
    if RAISED_POINT.search(text) and not re.search(r"[.,]\d", text):
        if re.fullmatch(r"[-+]?\d+·\d+ ?[%km]?", text):
            raise Unreadable("A raised dot can mean a decimal point or times. Use a period or *.")
        ways.append((RAISED_POINT.sub(".", text), "."))
    found: dict[Fraction | None, Meaning] = {}
    problems = []
    for way in ways:
        try:
            meaning = _calculate(*way)
            found.setdefault(meaning.value, meaning)
        except Unreadable as problem:
            problems.append(str(problem))  # the exception itself would keep its frames alive
    if not found:
        raise Unreadable(problems[0])
    return tuple(found.values())


def with_stars(text: str) -> str:
    """Text with every multiplication written as `*`."""
    return re.sub(r"(?<![a-z])x(?![a-z])|·", "*", IMPLIED_PRODUCT.sub("*", text))


def _calculate(text: str, point: str) -> Meaning:
    names: dict[str, Fraction] = {}
    steps = []

    def name(match: re.Match[str]) -> str:
        value, step = _literal(match, point)
        steps.append(step)
        names[f"n{len(steps)}"] = value
        return f" n{len(steps)} "

    _refuse_unclear_fractions(text)
    expression = LITERAL.sub(name, with_stars(text)).replace("**", "^")
    expression = re.sub(r"\|([^|]+)\|", r"abs(\1)", expression)
    expression = re.sub(r"sqrt +(n\d+)", r"sqrt(\1)", expression)
    if re.search(r"n\d+[ ,;]+n\d+", expression) or re.search(r"n\d+ *[,;][ ,;]*-", expression):
        raise Unreadable("This looks like more than one number. Give a single value.")
    if not SAFE.fullmatch(expression):
        raise Unreadable(NOT_ARITHMETIC)
    if re.search(r"[\d)] *\(", expression):
        raise Unreadable("To multiply, put * before the parenthesis, as in 2 * (3 + 4).")
    if re.search(r"(?:^|[-+*/^(]) *- *n\d+ *\^", expression):
        raise Unreadable("Spreadsheets and algebra read -2^2 differently. Write (-2)^2 or -(2^2).")
    value = evaluate(expression.replace("^", "**"), names)
    if value is not None and abs(value) > LARGEST:
        raise Unreadable("This number is too large to be the answer.")
    return Meaning(value, steps[0] if re.fullmatch(r"[-+ ]*n1 ", expression) else None)


def _literal(match: re.Match[str], point: str) -> tuple[Fraction, Fraction]:
    """A typed number and its last place, where `point` is the decimal mark."""
    digits = match["digits"].rstrip(".")
    whole, _, decimals = digits.partition(point)
    # 2.549 is never read as thousands: that takes a second group, or a decimal comma after it.
    group = "[, ']" if point == "." else "[. ']" if decimals or whole.count(".") > 1 else "[ ']"
    if not re.fullmatch(rf"(\d*|[1-9]\d{{0,2}}({group}\d{{3}})+) \d*", f"{whole} {decimals}"):
        raise Unreadable("Check the commas and decimal points in this number.")
    step = Fraction(10) ** (int(match["exponent"] or 0) - len(decimals))
    step *= Fraction(1, 100) if match["suffix"] == "%" else MULTIPLES.get(match["suffix"], 1)
    return int(re.sub(r"\D", "", whole) + decimals) * step, step


def _refuse_unclear_fractions(text: str) -> None:
    """`1 100/400` may be 1¼ or 1100/400, and `1/2(3)` may be 3/2 or 1/6."""
    if any(int(each["top"]) < int(each["bottom"]) for each in MIXED_NUMBER.finditer(text)):
        raise Unreadable("Write a mixed number with a plus sign, as in 1 + 1/4, or as a decimal.")
    # With each implied product shown as @, look at each level of parentheses by itself.
    level, opened = IMPLIED_PRODUCT.subn("@", text)
    while opened:
        if re.search(r"/ ?-?(?:[^-+*·/()x]|\*\*|exp)*@|sqrt ?[\d.,]+@", level):
            raise Unreadable("This can be read in two ways. Use * and parentheses to show which.")
        level, opened = re.subn(r"\([^()]*\)", "n", level)
