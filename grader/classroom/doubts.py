"""Every doubt that sends a submission to review, under a permanent id.

A settlement is tied to the ids and the facts, so the words can change. Results files, and the
first release's settlements, hold only words: when you reword a doubt, keep its old wording after
the new one. A fact called `detail` is itself wording, and is no part of the id.
"""

import json
import re
from functools import cache

_NO_ID = "No ID was typed, so it is not known which numbers the student saw."
_ACCEPTS = " Settling this accepts the grade for the numbers of {best}."
_ACCEPTED = " Settling this accepts the marks for the numbers of {best}."

# Letter case is not compared. Wordings that start with a fact come last, since they fit the most.
WORDINGS: dict[str, tuple[str, ...]] = {
    # Which assignment, and which numbers
    "other-chapter": ("This is chapter {found} ({detail}), not {wanted}.",),
    "other-handout": ("This is handout {found}, not {wanted}.",),
    "no-blocks": (
        "The notebook has none of the answer blocks for {wanted}.",
        "The notebook has no answer block of {wanted}.",
    ),
    "no-stamp": ("Nothing in the notebook says it is handout {wanted}.",),
    "mixed-handouts": ("Some cells come from another handout, {found}.",),
    "several-ids": (
        "Several IDs were typed ({typed}). The last one determines the numbers.",
        "Several ids were typed ({typed}); the last picks the numbers.",
    ),
    "no-id": (_NO_ID,),
    "no-id-best-fit": (_NO_ID + _ACCEPTS, _NO_ID + _ACCEPTED),
    "id-changed": tuple(
        "The ID seems to have been changed to {typed} after the work was done." + ending
        for ending in (_ACCEPTS, _ACCEPTED)
    ),
    "fits-anothers-numbers": tuple(
        "The answers fit another student's numbers better than those of the ID typed, {typed}, "
        "which were used for " + ending
        for ending in ("grading.", "marking.")
    ),
    # Whose work it is
    "anothers-id": ("The ID typed, {typed}, is another student's.",),
    "shared-id": ("The ID typed, {typed}, is in another submission too.",),
    "fits-several": ("This fits {count} students on the roster.",),
    "rival-submission": ("Another submission fits the same student on the roster.",),
    "number-only": (
        "Only {lms}'s own number for this student is on the roster, which may be a coincidence. "
        "Check whose work it is.",
    ),
    "other-column": (
        "The number in this submission's name is on the roster, but not in a column headed as an "
        "ID, so it may be a coincidence. Check whose work it is.",
    ),
    "no-owner": ("Gradescope's export does not say whose work this is. Check whose it is.",),
    # Which file, and when
    "draft": (
        "Moodle lists this work as a draft that was never submitted. The instructor can settle "
        "this to accept it, or the student can still submit it.",
    ),
    "outdated-copy": (
        "The file's name shows that it came from the browser's own Save command, which left out "
        "the latest changes. The student can open it in the same browser to get them back, and "
        "click Save my work. Settling this accepts the earlier answers.",
    ),
    "later-blank": ("A later attempt, {file}, has no answers.",),
    "several-attempts": tuple(
        "Several attempts are filled in, and the download does not say which is the latest. "
        "{used} was " + word + "; {file} has {differences}."
        for word in ("graded", "marked")
    ),
    "time-unknown": (
        "This may be late, but the download does not say when it was submitted. Add the time "
        "under [submitted] in the late policy, or settle this to accept it with no late penalty.",
    ),
    # Text that may be an answer
    "long-block": ("A block of over {limit} characters was not read.",),
    "long-cell": ("A cell of over {limit} characters was not read, and may hold an answer.",),
    "block-gone": ("Its block is gone, and {doubled} has two. One may be meant for {question}.",),
    "no-header": ("A cell without its %%answer line may answer {questions}: {text}",),
    "unknown-question": ("An answer block names no question of this assignment: {text}",),
    "cell-below": ("The cell below the block may hold an answer: {text}",),
    "cell-gone": (
        "The cell for a written part ({part}) is gone. It may be {text}",
        "The cell for {part} is gone. It may be {text}",
    ),
    "blocks-blank": ("No block is filled in, but other cells may hold answers: {text}",),
    "in-prompt": ("Text was added to the prompt: {text}",),
    "only-checked": ("{parts} was given to grader.check, but is not in the block: {text}",),
    "unread-lines": ("{detail} Typed: {text}",),
    "other-name": (
        "{lms} lists this student under a different name than the roster does. Check whose work "
        "it is.",
        "{lms} gives this student another name than the roster does. Check whose work it is.",
    ),
    "blank-beside-foreign": ("{used} is blank, and {file} is not this assignment.",),
    "unread-file": (
        "{fault}; it may hold work that was not graded.",
        "{fault}; it may hold work that was not marked.",
    ),
}


def worded(id: str, **facts: object) -> str:
    return WORDINGS[id][0].format(**facts)


def identified(doubts: str) -> str:
    """Doubts in any release's words, one to a line, as their ids and facts."""
    return "\n".join(map(_identify, doubts.split("\n")))


def _identify(doubt: str) -> str:
    if not doubt.startswith("#"):  # or it is an id already
        for id, pattern in _patterns():
            if match := pattern.fullmatch(doubt):
                facts = {n: text for n, text in match.groupdict().items() if text and n != "detail"}
                if id == "several-attempts":  # it quotes the other attempt's own doubts
                    facts["differences"] = _quotations(facts["differences"])
                return f"#{id} {json.dumps(facts, ensure_ascii=False, sort_keys=True)}"
    return doubt


def _quotations(text: str) -> str:
    return " ".join(re.findall(r'(?:\S+\.\S+ )?"[^"]*"|\d+(?= more$)', text))


@cache
def _patterns() -> list[tuple[str, re.Pattern[str]]]:
    """A doubt about one question starts with that question's id."""
    patterns = []
    for id, wordings in WORDINGS.items():
        for wording in wordings:
            body = re.sub(r"\\\{(\w+)\\\}", r"(?P<\1>.+?)", re.escape(wording))
            patterns.append((id, re.compile(rf"(?:(?P<about>[\w-]+): )?{body}", re.IGNORECASE)))
    return patterns
