"""One manual grade, as it is stored."""

from dataclasses import dataclass


@dataclass(frozen=True, kw_only=True, slots=True)
class Mark:
    """A person's mark for the text `answer`. A `score` of None takes an earlier mark back.

    `paper` is what the student was answering: a chapter's name, or a handout with the variants
    that their id picked. `ticks` are the rubric's lines that were met, counted from 0.

    For `EVERYONE`, `paper` names the one question's variant and the answer's automatic status.
    With no question and part, it settles the doubts about a submission, whose ids `answer` holds.

    `out_of`, `rubric`, `line_points` and `accepted` are what the key said when it was given, so
    that it can follow an amendment. Version 1 has none of them.

    With no question, a `part` names an adjustment to the whole submission, `comment` is its
    reason, and `found` is what the record's was then. `by` gave it `at` that time, in UTC.
    `replaces` holds the `id` of each grade that was in force for this answer.
    """

    student: str
    paper: str
    question: str
    part: str
    answer: str
    score: float | None
    ticks: tuple[int, ...] = ()
    comment: str = ""
    out_of: float | None = None
    rubric: tuple[str, ...] = ()
    line_points: tuple[float, ...] = ()
    accepted: tuple[str, ...] = ()
    found: str = ""
    by: str = ""
    at: str = ""
    id: str = ""
    replaces: tuple[str, ...] = ()
