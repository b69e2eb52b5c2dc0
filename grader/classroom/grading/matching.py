"""Which row of the roster a download's name for a student points to."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from grader.apps.handout.identity import folded
from grader.apps.web.work_file import FORMAT as WORK_FILE
from grader.classroom.doubts import Doubt, doubt
from grader.classroom.lms import BY_NAME, NO_LMS, SYSTEM_NAMES
from grader.classroom.lms.interface import FileLabel, Lms, Person, Roster
from grader.classroom.record.facts import Record
from grader.classroom.record.work import Work
from grader.classroom.roster import as_id
from grader.classroom.submissions.download import Download
from grader.classroom.submissions.loose_text import quoted

OWN_SHEET, LISTED, TYPED = range(3)  # the grounds for a match, strongest first
# What browsers, file managers and Jupyter add to the name of a second copy.
_COPY = re.compile(r"(?<=.)(\s*\(\d+\)|[\s-]+copy\s*\d*)+$", re.IGNORECASE)
_GENERIC = re.compile(rf"({WORK_FILE}|hw|homework|assignment|chapter|untitled)[ _-]?\d{{,2}}")
_SHORT_NUMBER = re.compile(r"\d{1,5}")  # it could be a test score, a room or a ZIP code


@dataclass(eq=False)
class Sender:
    """The work that came under one name. The name and the typed ID are evidence of whose it is.

    It is a person's if they are its only candidate. `doubts` say why that may be wrong.
    """

    lms: Lms
    label: FileLabel
    typed_id: str
    work: list[Work]
    words: set[str]  # those of its name that could say whose it is
    grounds: int = TYPED
    candidates: list[Person] = field(default_factory=list)
    doubts: list[Doubt] = field(default_factory=list)

    @property
    def person(self) -> Person | None:
        return self.candidates[0] if len(self.candidates) == 1 else None

    @property
    def stem(self) -> str:
        return self.label.student if self.lms.name else _COPY.sub("", self.label.student)

    @property
    def downloads(self) -> set[str]:
        return {download for each in self.work for download in each.downloads}


def senders_in(record: Record) -> list[Sender]:
    """Two students may each send a file of the same name, so there the typed ID divides them."""
    named: dict[tuple[str, str], list[Work]] = defaultdict(list)
    for work in record.work:
        named[work.lms, work.label.student].append(work)
    senders: list[Sender] = []
    for (lms, name), files in named.items():
        words = personal_words(name, record.assignment.name)
        files.sort(key=lambda each: -max(map(record.downloads.__getitem__, each.downloads)))
        latest = next((each.reading.typed_id for each in files if each.reading.typed_id), "")
        by_id: dict[str, Sender] = {}
        for work in files:
            is_loose = not lms and (work.label.file or not work.label.top)
            typed = (is_loose and work.reading.typed_id) or latest
            sender = Sender(BY_NAME.get(lms, NO_LMS), work.label, typed, [], words)
            by_id.setdefault(folded(typed), sender).work.append(work)
        senders += by_id.values()
    if record.people:
        _match([each for each in senders if not each.work[0].unmatched], record.people.roster)
        _doubt_strangers(senders)
    return senders


def _match(senders: Sequence[Sender], roster: Roster) -> None:
    listed = [_listed(each.lms, each.label, roster) for each in senders]
    guessed = [
        _in_other_column(sender.label, people, roster)
        for sender, (_, people) in zip(senders, listed, strict=True)
    ]
    # A few numbers may be on a roster by chance, but not most of them.
    most = max(2, len(listed) / 2)
    most_fit = sum(len(people) == 1 for _, people in listed) > most
    most_guessed = sum(guessed) > most
    for sender, (grounds, people), is_guess in zip(senders, listed, guessed, strict=True):
        typed = roster.find(sender.typed_id)
        sender.grounds, sender.candidates = _with_typed_id(sender, grounds, people, typed)
        if person := sender.person:
            sender.doubts += _doubts(sender, person, people, roster, most_fit or person in typed)
            is_guess = is_guess and grounds != OWN_SHEET and not most_guessed
            if is_guess and not (sender.doubts or sender.label.name):
                sender.doubts.append(doubt("other-column"))
        elif sender.candidates:
            sender.doubts.append(doubt("fits-several", count=len(sender.candidates)))


def _doubt_strangers(senders: Sequence[Sender]) -> None:
    """A student who dropped may have typed a classmate's ID. Most names may say nothing."""
    strangers = list(filter(_is_stranger, senders))
    for sender in strangers if len(strangers) <= max(2, len(senders) / 2) else ():
        sender.doubts.append(doubt("named-otherwise", name=quoted(sender.stem, 60)))


def _is_stranger(sender: Sender) -> bool:
    """Whether only the typed ID fits, and the work's name may be someone else's."""
    person, label, words = sender.person, sender.label, sender.words
    if not person or sender.grounds != TYPED or sender.doubts or label.name or label.absence:
        return False
    is_theirs = any(_words(each) <= _words(sender.stem) for each in person.identities)
    return bool(words) and not is_theirs and words.isdisjoint(_words(person.name))


def personal_words(file: str, assignment: str) -> set[str]:
    """The words of a file's name that could say whose it is."""
    return _words(_GENERIC.sub("", _COPY.sub("", file).lower())) - _words(assignment)


def _words(text: str) -> set[str]:
    return set(re.findall(r"[^\W_]+", folded(text)))


def download_notices(download: Download, roster: Roster | None) -> list[str]:
    """What the instructor must know about the download as a whole, each with its remedy."""
    submissions, lms = download.submissions, download.lms
    notices = list(dict.fromkeys(each.label.notice for each in submissions if each.label.notice))
    if roster is None or notices:
        return notices
    unlisted = [each.label for each in submissions if not _listed(each.lms, each.label, roster)[1]]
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


def ids_of(label: FileLabel) -> tuple[str, ...]:
    """What to look for in a roster, best first."""
    return label.ids or (label.student,)


def _listed(lms: Lms, label: FileLabel, roster: Roster) -> tuple[int, list[Person]]:
    """Whom the download alone points to. Its first id on the roster counts; others narrow it."""
    if label.ids and not label.top:  # with no file, it is known by the row that it had
        rows = [each for each in roster.with_id(label.ids[0]) if not each.contradicts(label.name)]
        if rows:
            return LISTED, rows
    elif lms is roster.lms and (owners := lms.owners(label, roster)) is not None:
        return OWN_SHEET, owners
    found: list[Person] = []
    for text in (*ids_of(label), *[label.name] * (not label.top)):
        people = roster.find(text, exactly=True) or roster.find(text)
        people = people or roster.find(_COPY.sub("", text))
        if text == label.name:
            people = people or roster.named(text)
        found = [person for person in found if person in people] or found or people
    return LISTED, found


def _in_other_column(label: FileLabel, people: list[Person], roster: Roster) -> bool:
    """Whether all that fits is a short number, under a header that does not say it is an id."""
    if len(people) != 1 or not all(map(_SHORT_NUMBER.fullmatch, ids_of(label))):
        return False
    cells = (roster.table.cell(people[0].rows[0], column) for column in roster.fixed)
    return {as_id(cell, roster.lms) for cell in cells}.isdisjoint(ids_of(label))


def _with_typed_id(
    sender: Sender, grounds: int, listed: list[Person], typed: list[Person]
) -> tuple[int, list[Person]]:
    """The id typed in the handout decides only what the download leaves open."""
    if grounds == OWN_SHEET:
        return grounds, listed
    if typed and _by_private_number(sender):
        listed = [person for person in listed if not person.contradicts(sender.label.name)]
    if len(listed) == 1:
        return grounds, listed
    return TYPED, [person for person in typed if person in listed] or listed or typed


def _by_private_number(sender: Sender) -> bool:
    return sender.lms.private_ids and not sender.label.ids


def _doubts(
    sender: Sender, person: Person, listed: list[Person], roster: Roster, is_confirmed: bool
) -> Iterable[Doubt]:
    lms, name = sender.lms, sender.label.name
    if sender.grounds == OWN_SHEET:
        # The sheet may be another assignment's. A group's or an anonymous file has no own name.
        is_nameless = sender.label.absence or any(i.startswith(name) for i in person.identities)
        differs = not is_nameless and person.contradicts(name)
    else:  # one system spells a name one way, so there it is not enough to share a word of it
        is_named = person.name if name else lms.name and "username" in roster.table.names
        is_unlisted = lms is roster.lms and is_named and person not in listed
        differs = bool(is_unlisted) or person.contradicts(name)
    if differs:
        yield doubt("other-name", lms=lms.name or "The download")
    elif sender.grounds != OWN_SHEET and _by_private_number(sender):
        yield from [doubt("number-only", lms=lms.name)] * (
            not (person.name and name) and not is_confirmed
        )
