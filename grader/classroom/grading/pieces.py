"""A piece of work, and the one rule for which of a person's pieces counts."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from datetime import UTC, datetime
from functools import reduce

from grader.apps.handout.identity import folded
from grader.classroom.doubts import Doubt, doubt, several_attempts
from grader.classroom.grading.matching import TYPED, Sender
from grader.classroom.record.decisions import OnWork, Who
from grader.classroom.record.work import Downloads, Work
from grader.classroom.submissions.loose_text import quoted
from grader.classroom.submissions.reading import FileContents

MOST_DOUBTS = 5
ZIP_SECONDS = 2  # a zip keeps a file's time no more exactly than this


def moment(when: str) -> float:
    """For putting the times of one LMS in order."""
    time = datetime.fromisoformat(when)
    return time.replace(tzinfo=time.tzinfo or UTC).timestamp()


@dataclass(eq=False, slots=True)
class Piece:
    """One set of answers, with every copy of it that came as the work of `origin`.

    Where several chapters are graded together, the piece that counts is made of `parts`.
    """

    seen_at: Downloads
    origin: Who
    copies: list[tuple[Work, Sender]] = field(default_factory=list)
    moved_to: str = ""
    parts: list["Piece"] = field(default_factory=list)

    @property
    def files(self) -> list[Work]:
        return [work for work, _ in self.copies]

    @property
    def work(self) -> Work:
        """The copy that stands for the rest."""
        if len(self.copies) == 1:
            return self.copies[0][0]
        return min(self.files, key=lambda w: (not w.file, len(w.reading.doubts), w.file, w.key))

    @property
    def sender(self) -> Sender:
        """The one that says most surely whose this is."""
        senders = (sender for _, sender in self.copies)
        return min(senders, key=lambda each: (not each.person, len(each.doubts), each.grounds))

    @property
    def fingerprint(self) -> str:
        return self.copies[0][0].fingerprint

    @property
    def reading(self) -> FileContents:
        return self.work.reading

    @property
    def file(self) -> str:
        return self.work.file or "the work graded earlier"

    @property
    def fault(self) -> str:
        return f"{self.work.file} {self.reading.fault}".lstrip()

    @property
    def downloads(self) -> set[str]:
        return {download for work in self.files for download in work.downloads}

    @property
    def added(self) -> bool:
        return any(work.added for work in self.files)

    @property
    def seen(self) -> int:
        """When it was first seen, or last added."""
        added = [self.seen_at[work.added] for work in self.files if work.added]
        return max(added) if added else min(self.seen_at[each] for each in self.downloads)

    @property
    def times(self) -> list[str]:
        """When it was submitted, earliest first. What a sheet said of it later is left out."""
        listed = [t for work in self.files for t in work.sheet_times if not self.predates(t)]
        own = [work.label.when for work in self.files if work.label.when]
        return sorted(own + sorted(listed, key=moment)[:1], key=moment)

    def predates(self, when: str) -> bool:
        """Whether it had been downloaded by then, so that this is the time of another attempt."""
        return any(work.fetched and work.fetched < when[:16] for work in self.files)

    @property
    def saved(self) -> float:
        return max(work.saved for work in self.files)

    @property
    def merit(self) -> tuple[bool, ...]:
        """A student may zip the whole workbook, with its folder of solutions."""
        reading, is_own = self.reading, "solutions" not in self.work.file.split("/")[:-1]
        return not reading.fault, not reading.foreign, is_own, reading.has_work


def _by_lms(a: Piece, b: Piece) -> float | None:
    """Above 0 if the LMS says that `a` is the later, and 0 if it gives both the same time."""
    if a.times and b.times:
        return moment(a.times[-1]) - moment(b.times[-1])
    first, second = (max(work.label.serial for work in each.files) for each in (a, b))
    # The files of one attempt are numbered too, so the numbers order only different downloads.
    is_ordered = first and second and first != second and a.downloads.isdisjoint(b.downloads)
    return first - second if is_ordered else None


def is_later(a: Piece, b: Piece) -> bool:
    """Whether `a` is known to have taken the place of `b`."""
    if a.added or b.added:
        return a.added and a.seen > b.seen
    is_saved_later = a.saved + ZIP_SECONDS * (a.saved % 1 == 0) >= b.saved
    if (lead := _by_lms(a, b)) is not None:
        # A sheet gives its time to whatever download is read with it, even an old one.
        return lead > 0 and (is_saved_later or not a.work.sheet_times or not a.work.file)
    if a.moved_to or b.moved_to or not a.downloads.isdisjoint(b.downloads):
        return False
    return a.seen > b.seen and is_saved_later


def counting(pieces: Sequence[Piece]) -> Piece:
    """Work beats what is blank or unreadable. Then the latest counts, or the likeliest to be."""

    def better(a: Piece, b: Piece) -> Piece:
        if a.merit != b.merit:
            return max(a, b, key=lambda each: each.merit)
        if is_later(a, b) or is_later(b, a):
            return a if is_later(a, b) else b
        if a.downloads.isdisjoint(b.downloads):
            return max(a, b, key=lambda each: each.seen)
        return max(a, b, key=lambda each: len(each.reading.answers[1]))

    if len(pieces) == 1:
        return pieces[0]
    return reduce(better, sorted(pieces, key=lambda each: (each.work.file, each.fingerprint)))


def arrived_since(decision: OnWork, best: Piece | None, pieces: Sequence[Piece]) -> list[Piece]:
    """The work that a decision does not hold for: what counts instead, or may be newer."""
    if best is None:
        return []
    if not best.fingerprint.startswith(decision.work[:1]):
        return [best]
    new = (each for each in pieces if not each.fingerprint.startswith(decision.work))
    return sorted((p for p in new if not is_later(best, p)), key=lambda p: (p.file, p.fingerprint))


def doubts_among(best: Piece, pieces: Sequence[Piece]) -> list[Doubt]:
    """Why another piece might be the one that the student meant, or `best` another student's."""
    others = sorted((p for p in pieces if p is not best), key=lambda p: (p.file, p.fingerprint))
    doubts = [each for other in others for each in _doubts(other, best)]
    if not best.added and _is_contested(best, pieces):
        doubts.append(doubt("rival-submission"))
    return list(dict.fromkeys(doubts))[:MOST_DOUBTS]


def _doubts(other: Piece, best: Piece) -> Iterator[Doubt]:
    theirs, ours = other.reading, best.reading
    if is_later(best, other):
        ids = [each.typed_id for each in (ours, theirs)]
        is_loose = (best.added and other.added) or not best.sender.words
        is_unvouched = is_loose and not (best.sender.person or best.moved_to)
        if is_unvouched and all(ids) and len(set(map(folded, ids))) > 1:
            yield doubt("namesake", typed=quoted(ids[0], 60), other=quoted(ids[1], 60))
        return
    is_newer = is_later(other, best) or other.downloads.isdisjoint(best.downloads)
    if theirs.fault:
        if theirs.suspect or is_newer or not ours.has_work:
            yield doubt("unread-file", detail=other.fault)
    elif theirs.foreign and not ours.has_work and not ours.foreign:
        yield doubt("blank-beside-foreign", used=best.file, file=other.file)
    elif theirs.has_work:
        if differences := _differences(theirs, ours):
            more = f" and {len(differences) - 6} more" if len(differences) > 6 else ""
            yield several_attempts(best.file, other.file, ", ".join(differences[:6]) + more)
    elif is_newer:
        yield doubt("later-blank", file=other.file)


def _differences(theirs: FileContents, ours: FileContents) -> list[str]:
    found = [
        f"{question}.{part} {quoted(text, 40)}"
        for question in {**ours.typed, **theirs.typed}
        for other, own in [(theirs.typed.get(question, {}), ours.typed.get(question, {}))]
        for part in {**own, **other}
        if (text := other.get(part, "")) != own.get(part, "")
    ]
    if folded(theirs.typed_id) != folded(ours.typed_id):
        found.insert(0, f"the ID {quoted(theirs.typed_id, 40)}")
    return found + [str(each) for each in theirs.doubts if each not in ours.doubts]


def _is_contested(best: Piece, pieces: Sequence[Piece]) -> bool:
    """Whether two people claim to be this one, or a weak claim displaces a sure one.

    Two names are two people if they are in one download, or are two of an LMS's own numbers.
    """
    own = best.sender
    rivals = {s for each in pieces if not each.moved_to for _, s in each.copies if s is not own}
    return not best.moved_to and any(
        not other.downloads.isdisjoint(own.downloads)
        or (own.lms.private_ids and (other.lms, other.grounds) == (own.lms, own.grounds))
        or other.grounds < TYPED == own.grounds
        for other in rivals
        if other.stem != own.stem and other.person and own.person
    )
