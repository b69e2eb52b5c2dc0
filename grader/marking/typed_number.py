"""Read a number as people type it. Nothing here knows the right answer."""

import re
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache

from grader.marking.arithmetic import NOT_ARITHMETIC, evaluate
from grader.marking.parts import Number
from grader.marking.result import Unreadable

MAX_LENGTH = 1000
LARGEST = 10**15
SYMBOLS = str.maketrans(
    {
        **{chr(code): chr(code - 0xFEE0) for code in range(0xFF01, 0xFF5F)},  # full-width forms
        **dict.fromkeys("‐‑‒–—―−﹣", "-"),
        **dict.fromkeys("·∙⋅", "*"),
        **dict.fromkeys("÷⁄∕", "/"),
        **dict.fromkeys("£€", "$"),
        **dict.fromkeys('"`“”\u200b\ufeff', ""),
        **{"×": "x", "²": "^2", "√": "sqrt", "≈": "=", "[": "(", "]": ")", "’": "'"},
    }
)
MULTIPLES = {"hundred": 100, "thousand": 1000, "million": 10**6, "k": 1000, "m": 10**6}
UNDEFINED = {"undefined", "not defined", "undef", "nan", "#div/0!", "undefined (0/0)"}
NOUNS = (
    "(?:case|claim|account|pair|invoice|patient|customer|day|year)s?|polic(?:y|ies)|people"
    "|(?:true|false) (?:positive|negative)s?"
)
# Words that change the number before them, so that it cannot be read without them.
QUALIFIERS = re.compile(
    r"\b(?:loss|below|under|over|above|negative|minus|less|more|fewer|low|high|times|not|points?"
    r"|percent|dollars?|hundred|thousand|million|billion)|^squared"
)
BRACKETED = re.compile(r"\( ?(\.?\d[\d.,' ]*[km%]?) ?\)")
HEDGE = re.compile(r"\b(or|to|and|maybe|either)\b|±|\+/-")
LABEL = re.compile(
    r"\s*\(?(?:in )?(?:(?P<multiple>hundred|thousand|million)s?)?\s*(?:of )?"
    rf"(?P<dollars>dollars?|usd|\$)?(?(multiple)|(?(dollars)|(?:{NOUNS})))"
    r"(?:,? squared|\^2)?(?:(?<=[a-z$2])\)(?<!\d\)))?$"
)
LITERAL = re.compile(
    r"(?P<digits>[1-9]\d{0,2}(?:[ ']\d{3})+(?!\d)(?:[.,]\d+)?|[.,]?\d+(?:[.,]\d+)*\.?)"
    r"(?:e(?P<exponent>[+-]?\d{1,2})(?!\d))?\s?(?P<suffix>%|[km]\b)?",
    re.ASCII,
)
# A calculation gives a percentage only if it says so: 100/10 is a ratio upside down, not 10%.
IN_PERCENT = re.compile(r"[*x] ?100\)?$|^100 ?[-*x]")
SAFE = re.compile(r"(?:n\d+|sqrt|abs|ln|exp|[-+*/() ])+")


@dataclass(frozen=True)
class Reading:
    """One meaning of typed text, in the question's unit. None is 0/0.

    `literal` is the number as written, before any conversion. `step` is its last typed place, in
    the question's unit, and None for a calculation. `rival` marks the two meanings of `3,125`.
    """

    value: Fraction | None
    literal: Fraction | None = None
    step: Fraction | None = None
    percent: bool = False
    rival: bool = False


def read_number(part: Number, typed: str) -> list[Reading]:
    """Every fair meaning of `typed`, the likeliest first."""
    text = _result_of(typed)
    if text in UNDEFINED:
        return [Reading(None)]
    text, multiple, dollars = _without_labels(part, "0" if text == "zero" else text)
    text = _without_brackets(part, text, dollars)
    meanings = _meanings(text)
    rivals = len(meanings) == 2 and meanings[0][0] != meanings[1][0]
    if rivals and multiple == 1 and ("$" in typed or _not_decimals(part, *meanings[1])):
        rivals = False  # $5,180 is never five dollars and a bit
    readings = []
    for index, (value, step) in enumerate(meanings if rivals else meanings[:1]):
        # Beside a currency or in a calculation, a comma that can mark thousands very likely does.
        rival = rivals and (index == 1 or not (dollars or step is None))
        if value is None:
            readings.append(Reading(None))
            continue
        for factor in _factors(part, text, value, step is not None, multiple, dollars):
            scaled_step = None if step is None else step * factor
            readings.append(Reading(value * factor, value, scaled_step, "%" in text, rival))
    return readings


def _not_decimals(part: Number, value: Fraction | None, step: Fraction | None) -> bool:
    """Nobody gives a count three decimals, or pads any whole number to 18,000."""
    if value is None or part.places or step != Fraction(1, 1000):
        return False
    return part.form == "count" or value.denominator == 1


@lru_cache(maxsize=4096)
def _meanings(text: str) -> tuple[tuple[Fraction | None, Fraction | None], ...]:
    """The value and its last place, with a decimal point and then with a decimal comma."""
    meanings, problems = [], []
    for point in ".,":
        try:
            meanings.append(_calculate(text, point))
        except Unreadable as problem:
            problems.append(str(problem))  # the exception itself would keep its frames alive
    if not meanings:
        raise Unreadable(problems[0])
    return tuple(meanings)


def _result_of(typed: str) -> str:
    """The text after the last `=`, in plain symbols."""
    if len(typed) > MAX_LENGTH:
        raise Unreadable(f"This is longer than {MAX_LENGTH:,} characters. Type the result alone.")
    text = " ".join(typed.translate(SYMBOLS).lower().split())
    if HEDGE.search(text):
        raise Unreadable("This looks like more than one answer. Give a single value.")
    if re.search("[<>!]=", text):
        raise Unreadable(NOT_ARITHMETIC)
    text = text.rstrip("=.,; ").rpartition("=")[2].strip(" '")
    text = re.sub(r"^(?:minus|negative) ", "-", text)
    return re.sub(r"^(?:about|approx(?:imately|\.)?|roughly|~) ?", "", text)


def _without_labels(part: Number, text: str) -> tuple[str, int, bool]:
    """The bare arithmetic, the multiple that a closing word states, and whether it is dollars."""
    text = re.sub(r"\s?(?:per ?cent|pct)$", "%", text)
    if part.form == "points":
        text = re.sub(r"\s?(?:(?:percentage|%) )?(?:points?|pts?|pp)$", "", text)
    if part.form == "lift":
        text = re.sub(r"^x|\s?(?:x|times)$", "", text)
    if part.form == "rate":
        text = text.replace(" out of ", " / ")
    text = _without_echo(part, text)
    multiple, dollars = 1, False
    if label := LABEL.search(text):
        multiple, dollars = MULTIPLES.get(label["multiple"], 1), bool(label["dollars"])
        text = text[: label.start()]
    text, signs = re.subn(r"(?:(?:us)?\$|usd) ?", "", text)
    return text.strip(), multiple, dollars or signs > 0


def _without_echo(part: Number, text: str) -> str:
    """Text without closing words that only repeat the prompt, as in `38 years`."""
    match = re.fullmatch(r"(.*[\d%)]) ([a-z]{2,}(?: [a-z]+)*)", text)
    if not match or QUALIFIERS.search(match[2]):
        return text
    asked = {word.removesuffix("s") for word in re.findall("[a-z]+", part.prompt.lower())}
    echoed = all(word.removesuffix("s") in {*asked, "of", "the"} for word in match[2].split())
    return match[1] if echoed else text


def _without_brackets(part: Number, text: str, dollars: bool) -> str:
    """Accounts write a negative amount in brackets. A count, a rate or a lift is never one."""
    match = BRACKETED.fullmatch(text)
    if not match:
        return text
    if dollars:
        return f"-{match[1]}"
    if part.form in ("plain", "points"):
        raise Unreadable("Brackets may mean a negative number. Leave them out, or use a minus.")
    return match[1].strip()


def _literal(match: re.Match[str], point: str) -> tuple[Fraction, Fraction]:
    """A typed number and its last place, where `point` is the decimal mark."""
    digits = match["digits"].rstrip(".")
    whole, _, decimals = digits.partition(point)
    # 2.549 is never read as thousands: that takes a second group, or a decimal comma after it.
    group = "[, ']" if point == "." else "[. ']" if decimals or whole.count(".") > 1 else "[ ']"
    if not re.fullmatch(rf"(\d*|[1-9]\d{{0,2}}({group}\d{{3}})+) \d*", f"{whole} {decimals}"):
        raise Unreadable("The commas and points in this number do not fit together.")
    step = Fraction(10) ** (int(match["exponent"] or 0) - len(decimals))
    step *= Fraction(1, 100) if match["suffix"] == "%" else MULTIPLES.get(match["suffix"], 1)
    return int(re.sub(r"\D", "", whole) + decimals) * step, step


def _calculate(text: str, point: str) -> tuple[Fraction | None, Fraction | None]:
    """The value of `text` and, if it is a lone number, its last place."""
    names: dict[str, Fraction] = {}
    steps = []

    def name(match: re.Match[str]) -> str:
        value, step = _literal(match, point)
        steps.append(step)
        names[f"n{len(steps)}"] = value
        return f" n{len(steps)} "

    expression = LITERAL.sub(name, text).replace("^", "**")
    expression = re.sub(r"(?<![a-z])x(?![a-z])", "*", expression)
    expression = re.sub(r"\|([^|]+)\|", r"abs(\1)", expression)
    expression = re.sub(r"sqrt +(n\d+)", r"sqrt(\1)", expression)
    if re.search(r"n\d+[ ,;]+-? ?n\d+", re.sub(r"(n\d+) *-", r"\1+", expression)):
        raise Unreadable("This looks like more than one number. Give a single value.")
    if not SAFE.fullmatch(expression):
        raise Unreadable(NOT_ARITHMETIC)
    if re.search(r"n\d+ *\(", expression):
        raise Unreadable("Put * before a bracket to multiply. Put working first: 17/20 = 0.85.")
    if re.search(r"(?:^|[-+*/(]) *- *n\d+ *\*\*", expression):
        raise Unreadable("Spreadsheets and algebra read -2^2 differently. Write (-2)^2 or -(2^2).")
    value = evaluate(expression, names)
    if value is not None and abs(value) > LARGEST:
        raise Unreadable("This number is too large to be an answer here.")
    return value, steps[0] if re.fullmatch(r"[-+ ]*n1 ", expression) else None


def _factors(
    part: Number, text: str, value: Fraction, lone: bool, multiple: int, dollars: bool
) -> list[Fraction]:
    """What may turn the typed number into the question's unit."""
    if part.unit is not None:
        power = 2 if part.squared else 1
        from_dollars = Fraction(1, part.unit**power)
        if multiple > 1:
            return list(dict.fromkeys([multiple**power * from_dollars, multiple * from_dollars]))
        if suffix := re.search(r"\d ?([km])\b", text):
            again = MULTIPLES[suffix[1]] ** (power - 1)
            return list(dict.fromkeys([again * from_dollars, from_dollars]))
        if dollars and part.unit > 1:
            either = [from_dollars, Fraction(1)]
            return either if abs(value) >= part.unit / 2 else either[::-1]
    elif "%" in text:
        times_100 = re.search(r"[*x] ?100(?![\d.,%])", text)
        return [Fraction(100 if part.form == "points" and not times_100 else 1)]
    elif part.form == "rate" and 1 < abs(value) <= 100 and (lone or IN_PERCENT.search(text)):
        return [Fraction(multiple, 100)]
    return [Fraction(multiple)]
