"""The cases that hold every host to "a student's newest answer wins".

Each has one written answer as two places hold it, newest edit first. Whichever is merged into the
other, `text` counts and `replaced` can be got back. With `ask`, the times cannot be trusted.
"""

from dataclasses import dataclass

from grader.apps.handout.saved import EDITS

NOON, MINUTE = 1_767_268_800_000, 60_000  # January 1, 2026
NEXT_CENTURY = 4_102_444_800_000


def edit(text, minute, tab, since=None, **more):
    """Typed in `tab`, in a run of keystrokes that began at the minute `since`."""
    began = NOON + (minute if since is None else since) * MINUTE
    return {"text": text, "at": NOON + minute * MINUTE, "run": f"{tab}.{began}", **more}


def untimed(text):
    return {"text": text, "at": 0, "untimed": True}


@dataclass(frozen=True)
class MergeCase:
    name: str
    mine: list[dict]
    theirs: list[dict]
    text: str
    replaced: tuple[str, ...] = ()
    ask: bool = False


CASES = [
    MergeCase("a later edit", [edit("todo", 1, "a")], [edit("essay", 2, "b")], "essay", ("todo",)),
    MergeCase("an untyped blank", [edit("essay", 1, "a")], [], "essay"),
    MergeCase("a typed blank", [edit("essay", 1, "a")], [edit("", 2, "b")], "", ("essay",)),
    MergeCase("an older blank", [edit("", 1, "a")], [edit("essay", 2, "b")], "essay"),
    MergeCase("more typing", [edit("ess", 1, "a")], [edit("essay", 2, "a", since=1)], "essay"),
    MergeCase("the same text twice", [edit("essay", 1, "a")], [edit("essay", 2, "b")], "essay"),
    MergeCase("one instant", [edit("x", 1, "a")], [edit("y", 1, "b")], "y", ("x",)),
    MergeCase(
        "three versions",
        [edit("third", 3, "a"), edit("first", 1, "a")],
        [edit("second", 2, "b"), edit("first", 1, "a")],
        "third",
        ("second", "first"),
    ),
    MergeCase("no time, and a blank", [untimed("essay")], [], "essay"),
    MergeCase("no times, and equal", [untimed("essay")], [untimed("essay")], "essay"),
    MergeCase("no times", [untimed("x")], [untimed("y")], "y", ("x",), ask=True),
    MergeCase("one time", [untimed("old")], [edit("new", 1, "b")], "new", ("old",), ask=True),
    MergeCase(
        "typed over an answer with no time",
        [untimed("old")],
        [edit("new", 1, "b"), untimed("old")],
        "new",
        ("old",),
    ),
    MergeCase(
        "a clock that is ahead",
        [edit("today", 1, "a")],
        [{"text": "ahead", "at": NEXT_CENTURY, "run": "b.1"}],
        "ahead",
        ("today",),
        ask=True,
    ),
]


def stored(edits, block="practice2.why"):
    """A written answer's cell. With no times, it is as the release without them stored it."""
    timed = not all(each.get("untimed") for each in edits)
    return {
        "source": f"%%answer {block}\n{edits[0]['text'] if edits else ''}",
        "metadata": {EDITS: {block.partition(".")[2]: edits}} if timed else {},
    }
