"""A student's newest answer wins: the rule of `newest.js`, for answers that only Python stores.

The same test cases hold both. A part's history is a set of edits, so merging is a union.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

CLOCK_SLACK = 5 * 60_000  # a time further ahead than this comes from a wrong clock


@dataclass(frozen=True, order=True)
class Edit:
    """`at` is in milliseconds since 1970, or 0 if no time was kept.

    Keystrokes that follow each other in one tab share a `run`, and only its last is kept.
    """

    at: int
    text: str
    run: str = ""


def merged(edits: Iterable[Edit]) -> list[Edit]:
    """Newest first. A blank with no time was never typed, so it erases nothing."""
    last_of_run = {edit.run or edit: edit for edit in sorted(edits) if edit.at or edit.text.strip()}
    return sorted(last_of_run.values(), reverse=True)


def typed(edits: Iterable[Edit], text: str, tab: str, now: int) -> Edit:
    """It is later than the edit that it changes, even if that came from a clock that is ahead."""
    last = max(edits, default=Edit(0, ""))
    at = max(now, last.at + 1)
    return Edit(at, text, last.run if last.run.startswith(f"{tab}.") else f"{tab}.{at}")


def replaced(edits: Iterable[Edit]) -> list[Edit]:
    """The other texts that can be got back, newest first."""
    first_of_text: dict[str, Edit] = {}
    for edit in merged(edits):
        first_of_text.setdefault(edit.text.strip(), edit)
    return [edit for edit in list(first_of_text.values())[1:] if edit.text.strip()]


def doubtful(mine: Sequence[Edit], theirs: Sequence[Edit], now: int) -> bool:
    """Whether the times cannot say which answer is newer, so the student must."""
    (earlier, later) = sorted(map(merged, (mine, theirs)))
    if not earlier:
        return False
    lost = earlier[0]
    seen = any(
        edit.text.strip() == lost.text.strip() or (edit.run == lost.run != "" and edit >= lost)
        for edit in later
    )
    return not seen and (lost.at == 0 or later[0].at > now + CLOCK_SLACK)
