"""Read a number as people type it. Nothing here knows the right answer."""

import re
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache

from grader.marking.arithmetic import NOT_ARITHMETIC
from grader.marking.parts import Number
from grader.marking.result import Unreadable, within_limit
from grader.marking.typed_calculation import MULTIPLES, Meaning, meanings, with_stars

SYMBOLS = str.maketrans(
    {
        **{chr(code): chr(code - 0xFEE0) for code in range(0xFF01, 0xFF5F)},  # full-width forms
        **dict.fromkeys("‐‑‒–—―−﹣", "-"),
        **dict.fromkeys("∙⋅", "·"),
        **dict.fromkeys("÷⁄∕", "/"),
        **dict.fromkeys("£€", "$"),
        **dict.fromkeys('"`“”\u200b\ufeff', ""),
        **{"×": "x", "²": "^2", "√": "sqrt", "≈": "=", "[": "(", "]": ")", "’": "'"},
    }
)
UNDEFINED = {"undefined", "not defined", "undef", "nan", "#div/0!"}
NOUNS = (
    "(?:case|claim|account|pair|invoice|patient|customer|day|year)s?|polic(?:y|ies)|people"
    "|(?:true|false) (?:positive|negative)s?"
)
# Words that change the number before them, so that it cannot be read without them.
QUALIFIERS = re.compile(
    r"\b(?:loss|below|under|over(?!all)|above|negative|minus|less|more|fewer|low|high|times|not\b"
    r"|points?|percent|dollars?|hundred|thousand|million|billion)|^squared"
)
# In a note, these also may: a sign, a unit, a further step, a second value or a second thought.
DOUBTFUL = re.compile(
    r"\b(?:neg|deficit|down|decrease|drop|cents?|pct|bps?|basis|(?:hundred|thousand|[mb]illion)\w*"
    r"|squared?|root|sqrt|half|halved|doubled?|twice|plus|or|maybe|either|perhaps|but|if|unless"
    r"|wrong|actually|least|most)\b|[^a-z ,.'/:;-]"
)
PRECISION = re.compile(r"\b\d ?(?:decimals?|d\.?p|places?)\b")
IN_PARENTHESES = re.compile(r"\( ?(\.?\d[\d.,' ]*[km%]?) ?\)")
# `30 of 40`, `1 in 4` or `30 of the 40 frauds`.
COUNTED = re.compile(r"^(\d[\d,]*) (?:out of|of|in) (?:the |all |every )?(\d[\d,]*)((?: [a-z]+)*)$")
HEDGE = re.compile(r"\b(or|to|and|maybe|either)\b|±|\+/-")
LABEL = re.compile(
    r"\s*\(?(?:in )?(?:(?P<multiple>hundred|thousand|million)s?)?\s*(?:of )?"
    rf"(?P<dollars>dollars?|usd|\$)?(?(multiple)|(?(dollars)|(?:{NOUNS})))"
    r"(?:,? squared|\^2)?(?:(?<=[a-z$2])\)(?<!\d\)))?$"
)
# A calculation gives a percentage only if it says so: 100/10 is a ratio upside down, not 10%.
IN_PERCENT = re.compile(r"\* ?\(?100\)?$|^100 ?[-*]")


@dataclass(frozen=True)
class Reading:
    """One meaning of typed text, in the question's unit. None is 0/0.

    `literal` is the number as written, before any conversion. `step` is its last typed place, in
    the question's unit, and None for a calculation. `rival` marks the less likely meaning of
    `3,125`, with its comma as the decimal point.
    """

    value: Fraction | None
    literal: Fraction | None = None
    step: Fraction | None = None
    percent: bool = False
    rival: bool = False


@lru_cache(maxsize=4096)
def read_number(part: Number, typed: str) -> tuple[Reading, ...]:
    """Every fair meaning of `typed`, the likeliest first."""
    text = " ".join(within_limit(typed).translate(SYMBOLS).lower().split())
    head, note = _split_note(text.rstrip(". "))
    if note and (readings := _if_readable(part, head)):
        return tuple(_noted(part, head, note, readings))
    return tuple(_readings(part, text))


def _split_note(text: str) -> tuple[str, str]:
    """The text before closing parentheses and the text in them, unless they are plainly a term."""
    depth = 0
    for place in reversed(range(len(text) if text.endswith(")") else 0)):
        depth += (text[place] == ")") - (text[place] == "(")
        if depth == 0:
            head = text[:place]
            is_term = head.rstrip().endswith(("=", " x"))
            return (text, "") if is_term else (head, text[place + 1 : -1].strip())
    return text, ""


def _noted(part: Number, head: str, note: str, readings: list[Reading]) -> list[Reading]:
    """`readings` are those of `head`. The note may be a unit, a remark, the work, or a factor."""
    noted = _if_readable(part, note)
    if not noted:
        if with_unit := _if_readable(part, f"{head.rstrip()} {note}"):
            return with_unit
        remark = PRECISION.sub("", note)
        if part.form == "count":
            remark = re.sub(r"^(?:out )?of (?:the )?\d[\d,]*", "of all", remark)
        if QUALIFIERS.search(remark) or DOUBTFUL.search(remark) or len(remark) < 3:
            raise Unreadable("The note in parentheses might change the number. Leave the note out.")
        return readings
    agreed = [each for each in readings if any(_same(part, each, other) for other in noted)]
    is_lone = readings[0].step is not None and not head.endswith(")")
    is_bare = is_lone or re.fullmatch(r"[\d.,]+/[\d.,]+", head)
    if head.endswith(" ") or (is_bare and head != note):
        if agreed:
            return agreed
    elif not is_bare and "=" not in note and (head.endswith(")") or not agreed):
        return _readings(part, f"{head}({note})")
    raise Unreadable(
        "It is not clear whether the parentheses hold a note or a factor. To multiply, use *. "
        "To show your work, put it first, as in 6/8 = 0.75."
    )


def _same(part: Number, one: Reading, other: Reading) -> bool:
    """Whether two readings differ only by rounding."""
    if one.value is None or other.value is None:
        return one.value == other.value
    return abs(one.value - other.value) <= min(Fraction(1, 10**part.places), abs(one.value) / 20)


def _if_readable(part: Number, text: str) -> list[Reading]:
    try:
        return _readings(part, text)
    except Unreadable:
        return []


def _readings(part: Number, typed: str) -> list[Reading]:
    text = _result_of(typed)
    if text in UNDEFINED:
        return [Reading(None)]
    text, multiple, dollars = _without_labels(part, "0" if text == "zero" else text)
    text = _without_parentheses(part, text, dollars)
    found = meanings(text)
    if multiple == 1 and "," in text and _has_thousands(part, typed, found[-1]):
        found = found[:1]
    readings = []
    for index, (value, step) in enumerate(found):
        if value is None:
            readings.append(Reading(None))
            continue
        for factor in _factors(part, text, value, step is not None, multiple, dollars):
            scaled_step = None if step is None else step * factor
            readings.append(Reading(value * factor, value, scaled_step, "%" in text, index > 0))
    return readings


def _has_thousands(part: Number, typed: str, as_decimal: Meaning) -> bool:
    """$5,180 is never five dollars and a bit, and a whole number never has three decimals."""
    return "$" in typed or (not part.places and as_decimal.step == Fraction(1, 1000))


def _result_of(text: str) -> str:
    """The text after the last `=`."""
    if HEDGE.search(text):
        raise Unreadable("This looks like more than one answer. Give a single value.")
    if re.search(r"[<>!/]=|\bnot ?=", text):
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
        text = COUNTED.sub(_as_fraction, text).replace(" out of ", " / ")
    text = _without_echo(part, text)
    multiple, dollars = 1, False
    if label := LABEL.search(text):
        multiple, dollars = MULTIPLES.get(label["multiple"], 1), bool(label["dollars"])
        text = text[: label.start()]
    text, signs = re.subn(r"(?:(?:us)?\$|usd) ?", "", text)
    return text.strip(), multiple, dollars or signs > 0


def _as_fraction(counted: re.Match[str]) -> str:
    """Unless its closing words might change it, as in `3 of 4 thousand` or `10 of 40 missed`."""
    part, whole, words = counted.groups()
    is_noun = len(words.split()) <= 2 and (not words or words.endswith("s"))
    is_plain = is_noun and not (QUALIFIERS.search(words) or DOUBTFUL.search(words))
    return f"{part} / {whole}" if is_plain else counted[0]


def _without_echo(part: Number, text: str) -> str:
    """Text without closing words that only repeat the prompt, as in `38 years`."""
    match = re.fullmatch(r"(.*[\d%)]) ([a-z]{2,}(?: [a-z]+)*)", text)
    if not match or QUALIFIERS.search(match[2]):
        return text
    asked = {word.removesuffix("s") for word in re.findall("[a-z]+", part.prompt.lower())}
    echoed = all(word.removesuffix("s") in {*asked, "of", "the"} for word in match[2].split())
    return match[1] if echoed else text


def _without_parentheses(part: Number, text: str, dollars: bool) -> str:
    """Accounts write a negative amount in parentheses. A count, a rate or a lift is never one."""
    match = IN_PARENTHESES.fullmatch(text)
    if not match:
        return text
    if dollars:
        return f"-{match[1]}"
    if part.form in ("plain", "points"):
        raise Unreadable("Parentheses can mean a negative number. Remove them, or use a minus.")
    return match[1].strip()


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
        times_100 = re.search(r"\* ?\(?100(?![\d.,%])", with_stars(text))
        return [Fraction(100 if part.form == "points" and not times_100 else 1)]
    elif part.form == "rate" and 1 < abs(value) <= 100:
        in_percent = lone or IN_PERCENT.search(with_stars(text))
        return [Fraction(multiple, 100 if in_percent else 1)]
    return [Fraction(multiple)]
