"""Each student's paper: the work that counts, its automatic results, and what is in doubt."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import combinations
from typing import Literal

from grader.apps.handout.identity import folded
from grader.classroom.doubts import Doubt, doubt
from grader.classroom.grading.chapters import by_chapter, joined
from grader.classroom.grading.lateness import Deadlines, Lateness, time_text
from grader.classroom.grading.ledger import Ledger
from grader.classroom.grading.marker import Marker, filler
from grader.classroom.grading.matching import TYPED, ids_of
from grader.classroom.grading.pieces import Piece, arrived_since, counting, doubts_among, moment
from grader.classroom.grading.students import Student
from grader.classroom.record.decisions import Pick, agreed, is_disputed
from grader.classroom.record.facts import Record
from grader.classroom.submissions.answers import NO_ID
from grader.classroom.submissions.loose_text import quoted
from grader.classroom.submissions.page import PAGE_HOW
from grader.files.notebook import HOW
from grader.marking import Result

AWAITED = "awaited "
_STUDENT_MAY_ACT = ("draft", "later-blank", "several-attempts", "unread-file")


@dataclass(eq=False, slots=True)
class Paper:
    """`notes` and `doubts` are for the instructor, and the student reads only `for_student`.

    If `withheld`, there is no score until the doubts are settled.
    """

    piece: Piece | None
    lateness: Lateness
    variants: tuple[int, ...] = ()
    results: tuple[Result, ...] = ()
    withheld: bool = False
    notes: list[str] = field(default_factory=list)
    doubts: list[Doubt] = field(default_factory=list)
    for_student: list[str] = field(default_factory=list)
    fault: str = ""
    may_exist: bool = False  # it is missing, but there are signs that something was handed in

    @property
    def found(self) -> Literal["read", "unreadable", "missing"]:
        return "missing" if self.piece is None else "unreadable" if self.fault else "read"

    @property
    def group(self) -> str:
        """What the members of a group have in common."""
        label = self.piece and self.piece.work.label
        return label.top or label.group if label and label.group else ""


class Papers:
    """Some doubts come from comparing students, so the whole class is looked at first."""

    def __init__(self, record: Record, students: Sequence[Student], ledger: Ledger) -> None:
        self.record, self.ledger, self.marker = record, ledger, Marker(record.assignment)
        self.roster = record.people.roster if record.people else None
        self.deadlines = Deadlines(record, students)
        self.pieces = {each: self._counting(each) for each in students if each.pieces}
        # The members of a group share one file, and may type the id of any one of them.
        self.teams: dict[object, list[Student]] = defaultdict(list)
        for student in self.pieces:
            self.teams[self._team(student)].append(student)
        typed = {
            (self._team(s), folded(piece.reading.typed_id)) for s, piece in self.pieces.items()
        }
        self.uses = Counter(key for _, key in typed)
        self.anyones = {key for student in students for key in _public_ids(student)}
        self.maybe = {
            person
            for student in self.pieces
            if student.unmatched
            for sender in student.senders
            for person in sender.candidates
        }
        self.absences = sorted({work.label.absence for work in record.work} - {""})

    def _counting(self, student: Student) -> Piece:
        pick = self.ledger.in_force(student, Pick(who=student.who)) if student.pieces[1:] else None
        chosen = [each for each in student.pieces if pick and each.fingerprint == pick.work[0]]
        rivals = by_chapter(student.pieces, self.record.assignment)
        best = {
            questions: chosen[0] if chosen and chosen[0] in pieces else counting(pieces)
            for questions, pieces in rivals.items()
        }
        return joined(best, student.pieces)

    def _team(self, student: Student) -> object:
        label = self.pieces[student].work.label
        return (label.top, label.group) if label.group else student

    def of(self, student: Student) -> Paper:
        piece = self.pieces.get(student)
        paper = Paper(piece, self.deadlines.lateness(student, piece))
        if piece is None:
            return self._missing(paper, student)
        paper.notes += ["Late."] * paper.lateness.flagged + list(self._match_notes(student, piece))
        if group := piece.work.label.group:
            paper.notes.append(f"Submitted as part of {group}.")
            paper.for_student.append(f"This is the submission of {group}.")
        if piece.reading.fault:
            faults = [
                f"{each.fault}." for each in student.pieces if each.work.file and each.reading.fault
            ]
            paper.fault = " ".join(sorted(faults)[:3]) or f"{piece.fault}."
            drawn = self.record.assignment.drawn
            how = f"{PAGE_HOW} Or, if you used the notebook: {HOW}" if drawn else HOW
            paper.for_student.append(f"{paper.fault} {how}")
            return paper
        paper.doubts += [*_sheet_doubts(student, piece), *self._file_doubts(student, piece)]
        said = list(piece.reading.notes)
        if any(_is_beside(each, piece) for each in student.pieces):
            dated = f", from the attempt of {piece.times[-1][:10]}" if piece.times else ""
            said.insert(0, f"Of several files, {piece.file} was used{dated}.")
        paper.notes += said
        paper.for_student += [*(str(d) for d in paper.doubts if d.id in _STUDENT_MAY_ACT), *said]
        self._mark(paper, student, piece)
        paper.doubts += piece.sender.doubts if not piece.moved_to else ()
        self._check_typed_id(paper, student, piece)
        paper.doubts = list(
            {d.identity: d for d in (*paper.doubts, *paper.lateness.doubts)}.values()
        )
        return paper

    def awaited(self, student: Student, paper: Paper) -> dict[str, str]:
        """Each sign of work that is not here yet, under what a total is tied to."""
        standing, signs = student.standing, {}
        if paper.piece:
            return {d.identity: "the sheet shows a newer submission" for d in _newer_work(student)}
        if paper.may_exist:
            signs[f"sent {standing.submitted}"] = "the student may have submitted work"
        if self.deadlines.is_open(student):
            signs[f"due {paper.lateness.due} {standing.due}"] = "their deadline has not passed"
        return {f"{AWAITED}{sign}": words for sign, words in signs.items()}

    def _missing(self, paper: Paper, student: Student) -> Paper:
        standing = student.standing
        if student.aside:
            paper.notes.append("The student's files were set aside, or moved to their owner.")
        elif student.senders:
            paper.notes.append("Only other assignments were submitted.")
        elif student.person in self.maybe:
            paper.may_exist = True
            paper.notes.append(
                "A submission may be this student's, but it could not be matched for certain."
            )
        elif (standing.submitted or standing.unclear_time) and not standing.draft:
            when = standing.unclear_time or time_text(standing.submitted)
            paper.may_exist = True
            paper.notes.append(f"The sheet shows work from {when}, but no download has it.")
        else:
            paper.notes += ["No submission.", *self.absences]
        return paper

    def _match_notes(self, student: Student, piece: Piece) -> Iterator[str]:
        if piece.moved_to:
            yield f"This file was moved here from {piece.origin.id}."
        elif student.unmatched and not piece.sender.candidates:
            yield "Not on the roster."
        elif student.person and piece.sender.grounds == TYPED:
            yield "Matched to the roster by the ID typed in the handout."
        if piece.added and len(student.pieces) > len({*piece.parts} or [piece]):
            yield "This file was added later, and replaces an earlier submission."

    def _file_doubts(self, student: Student, piece: Piece) -> list[Doubt]:
        picks = self.ledger.latest(student, Pick(who=student.who)) if student.pieces[1:] else []
        doubts = [doubt("files-disputed")] * (student.files_disputed or is_disputed(picks))
        if len(student.pieces) == len(piece.copies) == 1:
            return doubts
        pick, rivals = agreed(picks), by_chapter(student.pieces, self.record.assignment)
        doubts += () if pick else _other_names(student.pieces)
        for best, pieces in zip(piece.parts or [piece], rivals.values(), strict=False):
            if pick and pick.work[0] == best.fingerprint:
                since = arrived_since(pick, best, pieces)
                doubts += [doubt("new-since-choice", used=best.file, file=p.file) for p in since]
            else:
                doubts += doubts_among(best, pieces)
        if len(rivals) < len(self.record.assignment.chapters):  # a PDF may be the missing chapter
            unread = (each for each in student.pieces if each.reading.fault and each.work.file)
            doubts += [doubt("unread-file", detail=each.fault) for each in unread]
        return doubts

    def _mark(self, paper: Paper, student: Student, piece: Piece) -> None:
        reading = piece.reading
        own = [*ids_of(piece.sender.label)[:1] * (not piece.moved_to), *student.ids]
        own += student.person.identities if student.person else ()

        def is_anothers(id: str) -> bool:
            is_taken = folded(id) in self.anyones or folded(id) in self.uses
            return is_taken and folded(id) not in map(folded, own)

        seen = self.marker.numbers_seen(reading, own, is_anothers)
        paper.variants, paper.withheld = seen.variants, seen.withheld or reading.withheld
        paper.results = self.marker.results(reading, seen.variants)
        paper.doubts += [*(each for each in reading.doubts if each != NO_ID), *seen.doubts]
        if self.record.settings.completion and (text := filler(paper.results)):
            paper.doubts.append(doubt("no-attempt", text=text))

    def _check_typed_id(self, paper: Paper, student: Student, piece: Piece) -> None:
        if not (typed_id := piece.reading.typed_id):
            return
        typed, key, team = quoted(typed_id, 60), folded(typed_id), self.teams[self._team(student)]
        named = self.roster.find(typed_id) if self.roster else []
        is_own = any(
            key in map(folded, ids_of(sender.label)) or not {*named}.isdisjoint(sender.candidates)
            for member in team
            for sender in member.senders
        ) or any(each.person in named or key == folded(each.id) for each in team)
        if not is_own and (named or key in self.anyones):
            paper.doubts.append(doubt("anothers-id", typed=typed))
        elif self.uses[key] > 1:
            paper.doubts.append(doubt("shared-id", typed=typed))
        elif not is_own and (self.roster or not piece.sender.lms.name):
            unknown = ", but is not on the roster" if self.roster else ""
            paper.notes.append(f"The ID typed, {typed}, determined the numbers{unknown}.")


def _is_beside(other: Piece, piece: Piece) -> bool:
    """Whether both were in one download, so that the student may wonder which was graded."""
    return other not in (piece, *piece.parts) and not other.downloads.isdisjoint(piece.downloads)


def _public_ids(student: Student) -> Iterator[str]:
    """The IDs that a classmate could know them by, which an LMS's own numbers are not."""
    yield from map(folded, student.person.identities if student.person else ())
    for sender in student.senders if student.pieces else ():
        yield from () if sender.lms.private_ids else map(folded, ids_of(sender.label))


def _sheet_doubts(student: Student, piece: Piece) -> Iterator[Doubt]:
    """What the LMS says that this work may not be: final, the latest, or anyone's."""
    standing, label = student.standing, piece.work.label
    if label.doubt and not piece.moved_to:
        yield doubt(label.doubt)
    if standing.draft and not piece.added:
        yield doubt("draft")
    if standing.odd_status and not piece.added:
        yield doubt("odd-status", text=quoted(standing.odd_status))
    yield from _newer_work(student)


def _newer_work(student: Student) -> Iterator[Doubt]:
    pieces, latest = [*student.pieces, *student.aside], student.standing.submitted
    listed = [when for each in pieces for work in each.files for when in work.sheet_times]
    if listed or (latest and all(p.added or p.times or p.predates(latest) for p in pieces)):
        newest = max(filter(None, (latest, *listed)), key=moment)
        if all(moment(when) + 60 <= moment(newest) for each in pieces for when in each.times):
            yield doubt("newer-exists", when=time_text(newest))


def _other_names(pieces: Sequence[Piece]) -> Iterator[Doubt]:
    """Two sites of one LMS may give the same number to different students."""
    for pair in combinations((each for each in pieces if not each.moved_to), 2):
        ours, theirs = (
            {(w.label.student, w.label.name) for w in each.files if w.label.top and w.label.name}
            for each in pair
        )
        typed = {folded(each.reading.typed_id) for each in pair}
        is_vouched = len(typed) == 1 and all(typed)
        if dict(ours).keys() & dict(theirs) and ours.isdisjoint(theirs) and not is_vouched:
            yield doubt("two-names", names=" and ".join(sorted({n for _, n in ours | theirs})))
