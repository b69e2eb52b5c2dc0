"""Which row of the roster each submission belongs to, and whether the id typed in it is its own."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field

from grader.classroom.lms.interface import Person, Roster
from grader.classroom.submissions.download import Submission
from grader.classroom.submissions.loose_text import quoted
from grader.handout.identity import folded

EXACT, LOOSE, TYPED = range(3)  # the grounds for a match, strongest first
# What browsers, file managers and Jupyter add to the name of a second copy.
_COPY = re.compile(r"(\s*\(\d+\)|[\s-]+copy\s*\d*)+$", re.IGNORECASE)


@dataclass
class Match:
    """`person` is None if there is no roster, or if `candidates` are not exactly one person.

    Notes and doubts reach the student's feedback page, so they never name anyone else.
    """

    person: Person | None = None
    candidates: list[Person] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    doubts: list[str] = field(default_factory=list)


def match_class(
    submissions: Sequence[Submission], typed_ids: Sequence[str], roster: Roster | None
) -> list[Match]:
    matches = [Match() for _ in submissions]
    if roster is not None:
        claims = defaultdict(list)
        for submission, typed_id, match in zip(submissions, typed_ids, matches, strict=True):
            grounds, match.candidates = _candidates(submission, typed_id, roster)
            if len(match.candidates) == 1:
                claims[match.candidates[0]].append((grounds, match))
                if _named_otherwise(submission, match.candidates[0], roster):
                    match.doubts.append(
                        f"{submission.lms.name} gives this student another name than the roster "
                        "does. Check whose work it is."
                    )
            elif match.candidates:
                match.doubts.append(f"This fits {len(match.candidates)} students on the roster.")
            else:
                match.notes.append("Not on the roster.")
        for person, rivals in claims.items():
            _award(person, rivals)
    _check_typed_ids(submissions, typed_ids, matches, roster)
    return matches


def _candidates(submission: Submission, typed_id: str, roster: Roster) -> tuple[int, list[Person]]:
    lms, label = submission.lms, submission.label
    if lms is roster.lms and (owners := lms.owners(label, roster)) is not None:
        return EXACT, owners
    own = lms.sought(label)
    exact = roster.find(own, exactly=True)
    by_name = exact or roster.find(own) or roster.find(_COPY.sub("", own))
    typed = roster.find(typed_id) if typed_id else []
    if len(by_name) == 1:
        return (EXACT if exact else LOOSE), by_name
    return TYPED, [person for person in typed if person in by_name] or by_name or typed


def _named_otherwise(submission: Submission, person: Person, roster: Roster) -> bool:
    """Whether the download's name has no word of the roster's, which is not that LMS's own sheet.

    Canvas runs the words together, and may drop the accented letters.
    """
    if not submission.name or not person.name or submission.lms is roster.lms:
        return False
    words = re.split(r"[\s,-]+", person.name)
    spellings = [_letters(w) for word in words for w in (word, re.sub(r"[^ -~]", "", word))]
    given = _letters(submission.name)
    telling = [word for word in spellings if len(word) > 1 or not word.isascii()]  # no initials
    return bool(given and telling) and not any(word in given for word in telling)


def _letters(text: str) -> str:
    return "".join(filter(str.isalpha, unicodedata.normalize("NFKD", text.casefold())))


def _award(person: Person, rivals: list[tuple[int, Match]]) -> None:
    best = min(grounds for grounds, _ in rivals)
    winners = [match for grounds, match in rivals if grounds == best]
    if len(winners) == 1:
        winners[0].person = person
        if best == TYPED:
            winners[0].notes.append("Matched to the roster by the id typed in the notebook.")
    if len(rivals) > 1:
        for _, match in rivals:
            match.doubts.append("Another submission fits the same student on the roster.")


def _check_typed_ids(
    submissions: Sequence[Submission],
    typed_ids: Sequence[str],
    matches: Sequence[Match],
    roster: Roster | None,
) -> None:
    uses = Counter(map(folded, typed_ids))
    owners = {folded(each.student) for each in submissions if not each.lms.private_ids}
    for submission, typed_id, match in zip(submissions, typed_ids, matches, strict=True):
        if not typed_id:
            continue
        said, key = f"The id typed, {quoted(typed_id, 60)},", folded(typed_id)
        named = roster.find(typed_id) if roster else []
        is_own = key == folded(submission.student) or any(p in named for p in match.candidates)
        if not is_own and (named or key in owners):
            match.doubts.append(f"{said} is another student's.")
        elif uses[key] > 1:
            match.doubts.append(f"{said} is in another submission too.")
        elif not is_own and (roster or not submission.lms.name):
            unknown = ", but is not on the roster" if roster else ""
            match.notes.append(f"{said} picked the numbers{unknown}.")
