"""Every doubt that sends a submission to review: a permanent id and its facts.

The words are only for display, so they can change without opening a settled doubt again.
"""

import re
from typing import Any, NamedTuple

_ACCEPTS = " Settling this accepts the grade for the numbers of {best}."
_ONLY_SHOWN = ("detail", "file", "used")  # wording, and names that change with every download

# Text in a file that may be an answer. It is part of what the student handed in.
ABOUT_TEXT = {
    "long-block": "A block of over {limit} characters was not read.",
    "long-cell": "A cell of over {limit} characters was not read, and may hold an answer.",
    "block-gone": "Its block is gone, and {doubled} has two. One may be meant for {question}.",
    "no-header": "A cell without its %%answer line may answer {questions}: {text}",
    "unknown-question": "An answer block names no question of this assignment: {text}",
    "cell-below": "The cell below the block may hold an answer: {text}",
    "cell-gone": "The cell for a written part ({part}) is gone. It may be {text}",
    "blocks-blank": "No block is filled in, but other cells may hold answers: {text}",
    "in-prompt": "Text was added to the prompt: {text}",
    "only-checked": "{parts} was given to grader.check, but is not in the block: {text}",
    "unread-lines": "{detail} Typed: {text}",
}
ANOTHER_ASSIGNMENT = {
    "other-chapter": "This is chapter {found} ({detail}), not {wanted}.",
    "other-handout": "This is handout {found}, not {wanted}.",
    "no-blocks": "The notebook has none of the answer blocks for {wanted}.",
}
WORDINGS = {
    **ANOTHER_ASSIGNMENT,
    # Which numbers
    "no-stamp": "Nothing in the notebook says it is handout {wanted}.",
    "mixed-handouts": "Some cells come from another handout, {found}.",
    "several-ids": "Several IDs were typed ({typed}). The last one determines the numbers.",
    "no-id": "No ID was typed, so it is not known which numbers the student saw.",
    "no-id-best-fit": "No ID was typed, so it is not known which numbers the student saw."
    + _ACCEPTS,
    "id-changed": "The ID seems to have been changed to {typed} after the work was done."
    + _ACCEPTS,
    "answered-as": "This was answered under the ID {shown}, before the ID was changed to {typed}, "
    "so it is graded on the numbers that the student saw then.",
    "partly-answered-as": "Part of this was answered under the ID {shown}, and is correct for "
    "those numbers, but it is graded on the numbers of {typed}. Give that part its points.",
    "fits-anothers-numbers": "The answers fit another student's numbers better than those of the "
    "ID typed, {typed}, which were used for grading.",
    "no-attempt": "The points are for completion, but most of the numbers are {text}, which may "
    "not be a real attempt.",
    # Whose work it is
    "anothers-id": "The ID typed, {typed}, is another student's.",
    "shared-id": "The ID typed, {typed}, is in another submission too.",
    "fits-several": "This fits {count} students on the roster.",
    "rival-submission": "Another submission fits the same student on the roster.",
    "namesake": "Two files came under this name with different IDs, {typed} and {other}. If "
    "they are two students' work, move one to its owner.",
    "two-names": "The downloads give this student's number to {names}. If they are two students, "
    "set the other's file aside, and grade their class in a folder of its own.",
    "named-otherwise": "Only the ID typed in the handout fits this student. The work came under "
    "the name {name}, which is not on the roster. Check whose it is.",
    "number-only": "Only {lms}'s own number for this student is on the roster, which may be a "
    "coincidence. Check whose work it is.",
    "other-column": "The number in this submission's name is on the roster, but not in a column "
    "headed as an ID, so it may be a coincidence. Check whose work it is.",
    "no-owner": "Gradescope's export does not say whose work this is. Check whose it is.",
    "other-name": "{lms} lists this student under a different name than the roster does. Check "
    "whose work it is.",
    # Which file
    "draft": "Moodle lists this work as a draft that was never submitted. The instructor can "
    "settle this to accept it, or the student can still submit it.",
    "odd-status": "The sheet gives this work the status {text}, so it may not be final.",
    "outdated-copy": "The file's name shows that it came from the browser's own Save command, "
    "which left out the latest changes. The student can open it in the same browser to get them "
    "back, and click Save my work. Settling this accepts the earlier answers.",
    "later-blank": "A later attempt, {file}, has no answers.",
    "several-attempts": "Several attempts are filled in, and the download does not say which is "
    "the latest. {used} was graded; {file} has {detail}.",
    "blank-beside-foreign": "{used} is blank, and {file} is not this assignment.",
    "unread-file": "{detail}; it may hold work that was not graded.",
    "newer-exists": "The sheet shows a newer submission, from {when}. Download the submissions "
    "again, or settle this to accept this work with its earlier time. If this is the newer work, "
    "first give its time under [submitted] in the late policy.",
    "new-since-choice": "{used} was chosen before {file} arrived, and it still counts. Settle this "
    "to accept that, or choose another of the student's files.",
    "files-disputed": "The graders disagree about this student's files. Decide again under Files.",
    # When
    "time-unknown": "This may be late, but the download does not say when it was submitted. Add "
    "the time under [submitted] in the late policy, or settle this to accept it with no late "
    "penalty.",
    "time-outdated": "The time under [submitted] in the late policy was there before this work "
    "arrived. Correct that line, or settle this to apply it to the new work too.",
    "due-unclear": "This is late by the policy, but the sheet says {text}. Add the student under "
    "[extensions] in the late policy, or settle this to accept the penalty.",
    "name-misspelled": "This is penalized, but the late policy names {name}, which fits nobody and "
    "is much like this student. Correct it, or settle this to accept the penalty.",
    **ABOUT_TEXT,
    "other": "{text}",
}


class Doubt(NamedTuple):
    """`question` is empty if it concerns the whole submission."""

    id: str
    question: str = ""
    facts: tuple[tuple[str, str], ...] = ()

    def __str__(self) -> str:
        words = WORDINGS[self.id].format(**dict(self.facts))
        return f"{self.question}: {words}" if self.question else words

    @property
    def identity(self) -> str:
        """What a settlement is tied to."""
        facts = (f"{name}={text}" for name, text in self.facts if name not in _ONLY_SHOWN)
        return " ".join([self.id, self.question, *facts])

    @classmethod
    def from_json(cls, data: Any) -> "Doubt":
        id, question, facts = data
        return doubt(id, question, **dict(facts))


def doubt(id: str, about: str = "", /, **facts: object) -> Doubt:
    return Doubt(id, about, tuple(sorted((name, str(fact)) for name, fact in facts.items())))


def several_attempts(used: str, file: str, detail: str) -> Doubt:
    """`detail` lists how the files differ. Its facts are the student's words that it quotes."""
    quoted = " ".join(re.findall(r'(?:\S+\.\S+ )?"[^"]*"|\d+(?= more$)', detail))
    return doubt("several-attempts", used=used, file=file, detail=detail, quoted=quoted)
