"""Read a choice, or a set of them, as people type it. Nothing here knows the right answer."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

from grader.marking.names import normalize_name, resolve_name
from grader.marking.parts import Choice, Option, Selection
from grader.marking.result import Unreadable, within_limit
from grader.marking.terms import american, option_called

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
REMARK = re.compile(r"(.+?)(?:[,;:.)]\s+|\s+[-–—]\s+|\s+\()(.+)", re.DOTALL)
ASIDE = re.compile(r"(\w+)\s+\(([^()]*)\)")
# Remarks that take back the choice before them, as in `A (not)` and `sample (same)`.
DENIAL = re.compile(
    r"(?:it|that|this|is|s)*(?:no|nope|never|wrong|false|incorrect|worse|loses"
    r"|(?:not|isnt)(?:it|this|thisone|really|right|correct|true|lower|higher|better)?)"
)
NO_FAULT = re.compile(r"(?:the)?same|ok(?:ay)?|fine|match(?:es)?|no|not|nope")
# Any other symbol may change the meaning, as in ≠A, and so may the sign or point of a number.
SYMBOL = re.compile(
    r"(?<!\w)-(?=\d)|\.(?=\d)|[<>]=?|/=|(?<![\w!])!(?=[=(\w])"
    r"|[^\w\s.,;:!?'\"‘’“”*()\[\]{}&/\\|+=#$%€£•·×✓✔✅→⇒\u200b\ufe0f\ufeff-]"
)
PLAIN = str.maketrans({**dict.fromkeys("‐‑‒–—―−", "-"), "≤": "<=", "≥": ">=", "`": ""})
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


@lru_cache(maxsize=4096)
def _plain(text: str) -> str:
    """Text without full-width letters, arrows, backticks, unusual dashes or runs of spaces."""
    text = re.sub(r"[-=]+>", " ", unicodedata.normalize("NFKC", text).translate(PLAIN))
    return re.sub(r"[^\S\n]+", " ", text).strip()


@lru_cache(maxsize=4096)
def _spelling(text: str) -> tuple[str, ...]:
    """Text without its case and punctuation, followed by the symbols in it that have a meaning."""
    return american(normalize_name(text)), *SYMBOL.findall(text)


@lru_cache(maxsize=1024)
def _spellings(options: tuple[Option, ...]) -> dict[tuple[str, ...], str]:
    # Later entries win: an id over an alias, an alias over another option's text.
    texts = {text: o.id for o in options if o.text for text in (o.text, f"{o.id}) {o.text}")}
    named = texts | _words(options)
    return {_spelling(_plain(text)): name for text, name in named.items() if normalize_name(text)}


def _words(options: tuple[Option, ...]) -> dict[str, str]:
    return {alias: o.id for o in options for alias in o.aliases} | {o.id: o.id for o in options}


@lru_cache(maxsize=4096)
def _declared(options: tuple[Option, ...], typed: str) -> str | None:
    """The option that has `typed` as its id, its text or an alias."""
    bare, known = FILLER.sub("", typed), _spellings(options)
    if found := known.get(_spelling(typed)):
        return found
    if symbols := SYMBOL.findall(typed):
        return known.get((_spelling(bare)[0], *symbols))
    if found := known.get(_spelling(bare)):
        return found
    # Only words may be mistyped: between two sentences, one letter can be the whole difference.
    words = _words(options)
    meant = resolve_name(bare, [word for word in words if not re.search(r"[\d<>]", word)])
    return words[meant] if meant else None


def _option(options: tuple[Option, ...], typed: str) -> str | None:
    """The option that `typed` names, as declared or by one of the subject's usual terms."""
    if (found := _declared(options, typed)) or SYMBOL.search(typed):
        return found
    ids = [option.id for option in options]
    return option_called(typed, ids) or option_called(FILLER.sub("", typed), ids)


def _without_reason(typed: str) -> str:
    match = REASON.search(typed)
    return typed[: match.start()] if match and not HEDGE.search(match["reason"]) else typed


def _stems(texts: Iterable[str]) -> set[str]:
    return {word[:5] for text in texts for word in re.findall(r"\w{5,}", text.casefold())}


def _explained(options: tuple[Option, ...], head: str, remark: str) -> str | None:
    """The option `head`, unless the remark qualifies it or points to another.

    So `no, different samples` is no, but `yes, with converted units` is not yes.
    """
    choice, said = _option(options, head), normalize_name(remark)
    if choice is None:
        return None
    if named := _declared(options, remark):
        return choice if named == choice else None
    if DENIAL.fullmatch(said) or (not said and SYMBOL.search(remark)):
        return None
    if quoted := [o.id for o in options if " " in remark and _begins(o.text, said)]:
        return choice if choice in quoted else None
    if HEDGE.search(remark) or CONDITION.search(remark):
        return None
    if any(_declared(options, word) not in (None, choice) for word in remark.split()):
        return None
    stems = {option.id: _stems((option.id, *option.aliases)) for option in options}
    return None if _stems([remark]) & set().union(*stems.values()) - stems[choice] else choice


def _begins(text: str, start: str) -> bool:
    return bool(start) and normalize_name(text).startswith(start)


def read_choice(part: Choice, typed: str) -> str:
    if any(typed == option.id for option in part.options):
        return typed
    text = _plain(within_limit(typed))
    choice = _option(part.options, text) or _option(part.options, _without_reason(text))
    if choice is None and (remarked := REMARK.fullmatch(text)):
        choice = _explained(part.options, *remarked.groups())
        if _option(part.options, remarked[2]) not in (None, choice):
            choice = None
    if choice is not None:
        return choice
    if HEDGE.search(text):
        raise Unreadable(f"This looks like more than one answer. Choose one: {part.instruction}.")
    raise Unreadable(f"This couldn't be read. Type only your choice: {part.instruction}.")


def read_selection(part: Selection, typed: str) -> tuple[str, ...]:
    """The options named, in the question's order."""
    text = _without_reason(_with_ids(part.options, _plain(within_limit(typed))))
    text = ASIDE.sub(lambda aside: _without_aside(part.options, aside), text)
    if text.casefold().strip(" .'\"*") in NOTHING:
        return ()
    if _spelling(text) in (("all",), ("everything",), ("allofthem",)):
        return tuple(option.id for option in part.options)
    if HEDGE.search(text):
        raise Unreadable("This looks undecided. List the choices you mean, separated by commas.")
    named: set[str | None] = set()
    for item in filter(normalize_name, re.split(r"[,;&+\n]|\band\b", text, flags=re.IGNORECASE)):
        named |= _options_in(part, item.strip().removeprefix("- "))
    if not named:
        raise Unreadable(f"This doesn't name any of the choices. Give {part.instruction}.")
    return tuple(option.id for option in part.options if option.id in named)


def _with_ids(options: tuple[Option, ...], text: str) -> str:
    """Text with ids in place of options copied out in full, whose commas would split them."""
    phrases = [option for option in options if " " in option.text]
    for option in sorted(phrases, key=lambda option: -len(option.text)):
        whole = _plain(option.text).rstrip(".")
        if whole and whole.casefold() in text.casefold():
            pattern = rf"(?<!\w){re.escape(whole)}(?!\w)\.?"
            text = re.sub(pattern, f"{option.id},", text, flags=re.IGNORECASE)
    return text


def _without_aside(options: tuple[Option, ...], aside: re.Match[str]) -> str:
    head, remark = aside.groups()
    # Where the question asks what must match, `same sample` is an alias, and no denial.
    denied = NO_FAULT.fullmatch(normalize_name(remark)) and not _option(options, f"{remark} {head}")
    return head if _explained(options, head, remark) and not denied else aside[0]


def _options_in(part: Selection, item: str) -> set[str | None]:
    """One option, or several with only spaces between them; or a run of letters."""
    if whole := _option(part.options, item):
        return {whole}
    letters = list(item.lower().replace("/", ""))
    if letters == [option.id for option in part.options if option.id in letters]:
        return set(letters)  # bce, in order: no word is taken for its letters
    words, found = item.split(), set[str | None]()
    while words:
        # No usual terms here: `target population` is one phrase, and not two choices.
        pair = _declared(part.options, " ".join(words[:2]))
        found.add(pair or _declared(part.options, words[0]))
        words = words[2:] if pair else words[1:]
    if None in found:
        raise Unreadable(f'"{item}" is not one of the choices. Give {part.instruction}.')
    return found
