"""Which row of the roster each submission belongs to, and whether the id typed in it is its own."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field

from grader.apps.handout.identity import folded
from grader.classroom.doubts import worded
from grader.classroom.lms import NO_LMS, SYSTEM_NAMES
from grader.classroom.lms.interface import Person, Roster
from grader.classroom.roster import as_id
from grader.classroom.submissions.download import Download, Submission
from grader.classroom.submissions.loose_text import quoted

OWN_SHEET, EXACT, LOOSE, TYPED = range(4)  # the grounds for a match, strongest first
# What browsers, file managers and Jupyter add to the name of a second copy.
_COPY = re.compile(r"(\s*\(\d+\)|[\s-]+copy\s*\d*)+$", re.IGNORECASE)
_SHORT_NUMBER = re.compile(r"\d{1,5}")  # it could be a test score, a room or a ZIP code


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
        listed = [_listed(submission, roster) for submission in submissions]
        guessed = [
            _in_other_column(submission, people, roster)
            for submission, (_, people) in zip(submissions, listed, strict=True)
        ]
        # A few numbers may be on a roster by chance, but not most of them.
        most = max(2, len(listed) / 2)
        most_fit = sum(len(people) == 1 for _, people in listed) > most
        most_guessed = sum(guessed) > most
        claims = defaultdict(list)
        for submission, typed_id, match, (grounds, people), is_guess in zip(
            submissions, typed_ids, matches, listed, guessed, strict=True
        ):
            typed = roster.find(typed_id)
            grounds, match.candidates = _with_typed_id(submission, grounds, people, typed)
            if len(match.candidates) == 1:
                (person,) = match.candidates
                claims[person].append((grounds, match))
                if grounds != OWN_SHEET:
                    is_confirmed = most_fit or person in typed
                    match.doubts += _doubts(submission, person, people, roster, is_confirmed)
                    if is_guess and not (most_guessed or match.doubts or submission.name):
                        match.doubts.append(worded("other-column"))
            elif match.candidates:
                match.doubts.append(worded("fits-several", count=len(match.candidates)))
            else:
                match.notes.append("Not on the roster.")
        for person, rivals in claims.items():
            _award(person, rivals)
    _check_typed_ids(submissions, typed_ids, matches, roster)
    return matches


def download_notices(download: Download, roster: Roster | None) -> list[str]:
    """What the instructor must know about the download as a whole, each with its remedy."""
    submissions, lms = download.submissions, download.lms
    notices = list(dict.fromkeys(each.label.notice for each in submissions if each.label.notice))
    if roster is None or notices:
        return notices
    unlisted = [each for each in submissions if not _listed(each, roster)[1]]
    if 2 * len(unlisted) <= len(submissions):
        return []
    if lms is NO_LMS:
        cause = (
            f"The layout of this download is not recognized: it is not from any of {SYSTEM_NAMES}, "
            f"and most of its names, such as {quoted(unlisted[0].student, 60)}, are not on the "
            "roster."
        )
        remedy = "Name each file STUDENT.ipynb, or use the download just as your LMS gave it."
    else:
        cause = f"Most of the students in this {lms.name} download were not found on the roster."
        remedy = lms.sheet_advice
    return [f"{cause} They can be matched only by an ID typed in the handout. {remedy}"]


def _listed(submission: Submission, roster: Roster) -> tuple[int, list[Person]]:
    """Whom the download alone points to. Its first id on the roster counts; others narrow it."""
    lms = submission.lms
    if lms is roster.lms and (owners := lms.owners(submission.label, roster)) is not None:
        return OWN_SHEET, owners
    grounds = LOOSE
    found: list[Person] = []
    for text in submission.ids:
        exact = roster.find(text, exactly=True)
        people = exact or roster.find(text) or roster.find(_COPY.sub("", text))
        if text == submission.name:
            people = people or roster.named(text)
        if exact and not found:
            grounds = EXACT
        found = [person for person in found if person in people] or found or people
    return grounds, found


def _in_other_column(submission: Submission, people: list[Person], roster: Roster) -> bool:
    """Whether all that fits is a short number, under a header that does not say it is an id."""
    if len(people) != 1 or not all(map(_SHORT_NUMBER.fullmatch, submission.ids)):
        return False
    cells = (roster.table.cell(people[0].rows[0], column) for column in roster.fixed)
    return {as_id(cell, roster.lms) for cell in cells}.isdisjoint(submission.ids)


def _with_typed_id(
    submission: Submission, grounds: int, listed: list[Person], typed: list[Person]
) -> tuple[int, list[Person]]:
    """The id typed in the handout decides only what the download leaves open."""
    if grounds == OWN_SHEET:
        return grounds, listed
    if typed and _by_private_number(submission):
        listed = [person for person in listed if not person.contradicts(submission.name)]
    if len(listed) == 1:
        return grounds, listed
    return TYPED, [person for person in typed if person in listed] or listed or typed


def _by_private_number(submission: Submission) -> bool:
    return submission.lms.private_ids and not submission.label.ids


def _doubts(
    submission: Submission, person: Person, listed: list[Person], roster: Roster, is_confirmed: bool
) -> list[str]:
    lms, name = submission.lms, submission.name
    # One system spells a name one way, so there it is not enough to share a word of it.
    differs = lms is roster.lms and name and person.name and person not in listed
    if differs or person.contradicts(name):
        return [worded("other-name", lms=lms.name)]
    if _by_private_number(submission) and not (person.name and name) and not is_confirmed:
        return [worded("number-only", lms=lms.name)]
    return []


def _award(person: Person, rivals: list[tuple[int, Match]]) -> None:
    best = min(grounds for grounds, _ in rivals)
    winners = [match for grounds, match in rivals if grounds == best]
    if len(winners) == 1:
        winners[0].person = person
        if best == TYPED:
            winners[0].notes.append("Matched to the roster by the ID typed in the handout.")
    if len(rivals) > 1:
        for _, match in rivals:
            match.doubts.append(worded("rival-submission"))


def _check_typed_ids(
    submissions: Sequence[Submission],
    typed_ids: Sequence[str],
    matches: Sequence[Match],
    roster: Roster | None,
) -> None:
    # The members of a group share one notebook, and may type the id of any one of them.
    works = [
        each.label.top if each.label.group else index for index, each in enumerate(submissions)
    ]
    uses = Counter(key for _, key in set(zip(works, map(folded, typed_ids), strict=True)))
    own_ids: dict[object, set[str]] = defaultdict(set)
    members: dict[object, set[Person]] = defaultdict(set)
    for work, submission, match in zip(works, submissions, matches, strict=True):
        own_ids[work].update(map(folded, submission.ids))
        members[work].update(match.candidates)
    anyones = {folded(i) for each in submissions if not each.lms.private_ids for i in each.ids}
    for work, submission, typed_id, match in zip(
        works, submissions, typed_ids, matches, strict=True
    ):
        if not typed_id:
            continue
        typed, key = quoted(typed_id, 60), folded(typed_id)
        named = roster.find(typed_id) if roster else []
        is_own = key in own_ids[work] or not members[work].isdisjoint(named)
        if not is_own and (named or key in anyones):
            match.doubts.append(worded("anothers-id", typed=typed))
        elif uses[key] > 1:
            match.doubts.append(worded("shared-id", typed=typed))
        elif not is_own and (roster or submission.lms is NO_LMS):
            unknown = ", but is not on the roster" if roster else ""
            match.notes.append(f"The ID typed, {typed}, determined the numbers{unknown}.")
