"""Names: how they are listed in a sentence, and how people mistype them."""

import re
from collections.abc import Iterable, Sequence
from difflib import get_close_matches
from functools import lru_cache


@lru_cache(maxsize=4096)
def normalize_name(name: str) -> str:
    """A name without its letter case, spaces and punctuation."""
    return re.sub(r"[\W_]+", "", name.casefold())


def nearest(name: str, known: Iterable[str]) -> str:
    """The known name that is most like `name`, however far off."""
    names = {normalize_name(each): each for each in known}
    matches = get_close_matches(normalize_name(name)[:80], names, n=1, cutoff=0)
    return names[matches[0]] if matches else ""


def listed(words: Sequence[str], last: str = "or") -> str:
    """`a or b`; `a, b, or c`."""
    if len(words) < 3:
        return f" {last} ".join(words)
    return f"{', '.join(words[:-1])}, {last} {words[-1]}"


def count(number: float, noun: str, plural: str = "") -> str:
    """`1 file`; `1,200 files`; `2.5 points`. Give the plural where adding an s does not make it."""
    return f"{number:,.12g} {noun if number == 1 else plural or noun + 's'}"


def unknown(noun: str, name: str, known: Iterable[str]) -> str:
    return f'There is no {noun} called "{name[:80]}". The nearest is {nearest(name, known)}.'


def resolve_name(name: str, known: Iterable[str]) -> str | None:
    """The known name that `name` must mean, if there is one.

    One wrong letter is not enough to go on: `mae_a` is no misspelling of `mse_a`, nor `example4`
    of `example3`. So only swapped neighbors count and, in long names, one letter more or less.
    """
    typed = normalize_name(name)
    names = {normalize_name(each): each for each in known}
    if typed in names:
        return names[typed]
    matches = [each for plain, each in names.items() if _mistyped(typed, plain)]
    return matches[0] if len(matches) == 1 else None


def _mistyped(typed: str, name: str) -> bool:
    if re.findall(r"\d", typed) != re.findall(r"\d", name):
        return False
    if len(typed) == len(name):
        swaps = (name[:i] + name[i + 1] + name[i] + name[i + 2 :] for i in range(len(name) - 1))
        return len(name) > 3 and typed in swaps
    short, long = sorted((typed, name), key=len)
    if len(long) - len(short) > 1 or len(name) < 7:
        return False
    # A last letter is often the model's name: `accuracy_b` is not `accuracy`.
    droppable = len(long) - (long[-1] != "s")
    return any(short == long[:i] + long[i + 1 :] for i in range(droppable))
