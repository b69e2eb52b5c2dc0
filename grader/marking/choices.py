"""Read and mark choices and sets."""

import re
from collections.abc import Iterable
from fractions import Fraction
from functools import lru_cache

from grader.marking.names import normalize_name, resolve_name
from grader.marking.parts import Choice, Option, Selection, Slip
from grader.marking.result import Unreadable

MAX_LENGTH = 1000
NOTHING = {
    "none",
    "nothing",
    "no mismatch",
    "no mismatches",
    "none of them",
    "none of these",
    "n/a",
}
REASON = re.compile(r"[,;:]?\s+\(?(?:because|since)\b(?P<reason>.*)", re.IGNORECASE | re.DOTALL)
REMARK = re.compile(r"(.+?)(?:[,;:.]\s+|\s+[-–—]\s+|\s+\()(.+)", re.DOTALL)
ASIDE = re.compile(r"(\w+)\s+\(([^()]*)\)")
CONDITION = re.compile(
    r"\?|\b(but|if|unless|once|after|until|when|provided|except|though|although|however|yet|sure"
    r"|actually|wait|mean|meant)\b",
    re.IGNORECASE,
)
FILLER = re.compile(
    r"^\W*(?:(?:the|options?|answer|it|they|is|are|will|also|only|different)\s+)+(?=\S)"
    r"|\s+(?:only|on average)$",
    re.IGNORECASE,
)
HEDGE = re.compile(r"\b(or|maybe|either|perhaps)\b", re.IGNORECASE)


def _spelling(text: str) -> tuple[str, ...]:
    """Text without its case and punctuation, but for the signs and points of its numbers."""
    return normalize_name(text), *re.findall(r"(?<!\w)-(?=\d)|\.(?=\d)|[<>]", text)


@lru_cache(maxsize=4096)
def _option(options: tuple[Option, ...], typed: str) -> str | None:
    # Later entries win: an id over an alias, an alias over another option's text.
    words = {alias: o.id for o in options for alias in o.aliases} | {o.id: o.id for o in options}
    texts = {text: o.id for o in options if o.text for text in (o.text, f"{o.id}) {o.text}")}
    exact = {
        _spelling(text): name for text, name in (texts | words).items() if normalize_name(text)
    }
    bare = FILLER.sub("", typed)
    if found := exact.get(_spelling(typed)) or exact.get(_spelling(bare)):
        return found
    # Only words may be mistyped: between two sentences, one letter can be the whole difference.
    meant = resolve_name(bare, [word for word in words if not re.search(r"[\d<>]", word)])
    return words[meant] if meant else None


def _without_reason(typed: str) -> str:
    if len(typed) > MAX_LENGTH:
        raise Unreadable(f"This is longer than {MAX_LENGTH:,} characters. Type the choice alone.")
    match = REASON.search(typed)
    return typed[: match.start()] if match and not HEDGE.search(match["reason"]) else typed


def _stems(texts: Iterable[str]) -> set[str]:
    return {word[:5] for text in texts for word in re.findall(r"\w{5,}", text.casefold())}


def _explained(options: tuple[Option, ...], head: str, remark: str) -> str | None:
    """The option `head`, unless the remark qualifies it or points to another.

    So `no, different samples` is no, but `yes, with converted units` is not yes.
    """
    choice = _option(options, head)
    if choice is None or HEDGE.search(remark) or CONDITION.search(remark):
        return None
    if any(_option(options, words) not in (None, choice) for words in (remark, *remark.split())):
        return None
    stems = {option.id: _stems((option.id, *option.aliases)) for option in options}
    return None if _stems([remark]) & set().union(*stems.values()) - stems[choice] else choice


def read_choice(part: Choice, typed: str) -> str:
    choice = _option(part.options, typed) or _option(part.options, _without_reason(typed))
    remarked = REMARK.fullmatch(typed)
    if choice is None and remarked:
        choice = _explained(part.options, *remarked.groups())
    if choice is not None:
        return choice
    if HEDGE.search(typed):
        raise Unreadable(f"This looks like more than one answer. Give one: {part.instruction}.")
    raise Unreadable(f"This could not be read. Type one choice alone: {part.instruction}.")


def read_selection(part: Selection, typed: str) -> tuple[str, ...]:
    """The options named, in the question's order."""
    text = ASIDE.sub(
        lambda aside: aside[1] if _explained(part.options, *aside.groups()) else aside[0],
        _without_reason(typed),
    )
    if text.casefold().strip(" .'\"") in NOTHING:
        return ()
    if normalize_name(text) in ("all", "everything", "allofthem"):
        return tuple(option.id for option in part.options)
    if HEDGE.search(text):
        raise Unreadable("This hedges between answers. List the ones you mean, with commas.")
    named: set[str | None] = set()
    for item in filter(normalize_name, re.split(r"[,;&+\n]|\band\b", text, flags=re.IGNORECASE)):
        named |= _options_in(part, item)
    if not named:
        raise Unreadable(f"This names none of the choices. Give {part.instruction}.")
    return tuple(option.id for option in part.options if option.id in named)


def _options_in(part: Selection, item: str) -> set[str | None]:
    """One option, or several with only spaces between them; or a run of letters."""
    if whole := _option(part.options, item):
        return {whole}
    letters = list(item.strip().lower().replace("/", ""))
    if letters == [option.id for option in part.options if option.id in letters]:
        return set(letters)  # bce, in order: no word is taken for its letters
    words, found = item.split(), set[str | None]()
    while words:
        pair = _option(part.options, " ".join(words[:2]))
        found.add(pair or _option(part.options, words[0]))
        words = words[2:] if pair else words[1:]
    if None in found:
        raise Unreadable(f'"{item.strip()}" is not one of the choices. Give {part.instruction}.')
    return found


def judge_selection(part: Selection, named: tuple[str, ...]) -> tuple[Fraction, str, list[Slip]]:
    """The share earned, max(0, required named - wrong named) / required, with what to say."""
    allowed = {name for reason in part.required for name in reason} | set(part.tolerated)
    wrong = [name for name in named if name not in allowed]
    missed = [reason for reason in part.required if not set(reason) & set(named)]
    need = part.need or len(part.required)
    found = min(need, len(part.required) - len(missed))
    if len(named) == len(part.options) and wrong:
        return Fraction(0), "Naming everything earns nothing. Keep those you can point to.", []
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
