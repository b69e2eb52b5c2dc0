"""The people in a class, and the pieces of work that each one has."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, field

from grader.apps.handout.identity import folded
from grader.apps.web.work_file import FORMAT as WORK_FILE
from grader.classroom.grading.matching import Sender, senders_in
from grader.classroom.grading.pieces import Piece
from grader.classroom.lms.interface import Person, Standing
from grader.classroom.record.decisions import Decision, Placement, Who, agreed, is_disputed, latest
from grader.classroom.record.facts import People, Record
from grader.classroom.record.work import ELSEWHERE
from grader.files.tables import fold

_NOTHING_SAID = Standing()


@dataclass(eq=False, slots=True)
class Student:
    """A row of the roster; or, with no `person`, whoever the download's ID stands for.

    `ids` are all that the roster and the downloads call them, other than their name. `aside` has
    the pieces that came as theirs, and were set aside or moved to someone else.
    """

    id: str
    name: str
    ids: tuple[str, ...]
    person: Person | None = None
    section: str = ""
    standing: Standing = _NOTHING_SAID
    excused: bool = False
    unmatched: str = ""
    senders: list[Sender] = field(default_factory=list)
    pieces: list[Piece] = field(default_factory=list)
    aside: list[Piece] = field(default_factory=list)
    files_disputed: bool = False

    @property
    def who(self) -> Who:
        return Who(self.id, self.ids, self.name)

    @property
    def lms(self) -> str:
        return next((each.lms.name for each in self.senders if each.lms.name), "")

    @property
    def is_stray(self) -> bool:
        """Whether this was only the name of a file, which has since been moved or set aside."""
        return bool(self.aside) and not (self.pieces or self.person or self.lms)


class Directory:
    """Finds the person whom a decision was about, whatever roster or file name it was made with."""

    def __init__(self, students: Iterable[Student]) -> None:
        self.students = list(students)
        self.heirs: dict[Student, Student] = {}
        self._index: dict[str, set[Student]] = defaultdict(set)
        self._named: dict[str, set[Student]] = defaultdict(set)
        self._found: dict[Who, Student | None] = {}

    def find(self, who: Who) -> Student | None:
        if who not in self._found:
            self._found[who] = self._best_fit(who)
        return self._found[who]

    def owner(self, who: Who) -> Student | None:
        """The same, but what was decided about a stray file goes where the file went."""
        return self.heirs.get(found, found) if (found := self.find(who)) else None

    def add(self, student: Student) -> Student:
        self.students.append(student)
        self._index.clear()
        self._found.clear()
        return student

    def _best_fit(self, who: Who) -> Student | None:
        for student in () if self._index else self.students:
            files = (work.label.top for sender in student.senders for work in sender.work)
            names = (name for top in files for name in (top, top.rpartition(".")[0]))
            for name in filter(None, (*student.ids, *names)):
                self._index[fold(name)].add(student)
            if name := student.name if student.person else student.unmatched and student.id:
                self._named[name].add(student)
        ids, named = {who.id, *who.ids}, self._named.get(who.name, set())

        def is_other(each: Student) -> bool:
            """A roster that numbers its rows gives the number to another when a student drops."""
            if not each.person or each in named or len(ids & {*each.ids}) > 1:
                return False
            return bool(named) or each.person.contradicts(who.name)

        fits = {
            each: (
                len(ids & {*each.ids}) / len(ids | {*each.ids}) + (each.id == who.id),
                each.name == who.name,
            )
            for id in ids
            for each in self._index.get(fold(id), ())
            if not is_other(each)
        }
        best = [each for each in fits if fits[each] == max(fits.values())] or list(named)
        return best[0] if len(best) == 1 else None


def gather(record: Record, decisions: Collection[Decision]) -> Directory:
    senders = senders_in(record)
    students: dict[object, Student] = dict(_on_roster(record.people) if record.people else ())
    renamed, names = _renamed(senders, record), _own_names(senders, record.assignment.name)
    for sender in sorted(senders, key=lambda each: each in renamed):
        known_as = renamed.get(sender, sender)
        key = known_as.person or names[known_as]
        if key not in students:
            students[key] = _unlisted(known_as, names[known_as], record.people)
        student = students[key]
        student.senders.append(sender)
        own = (sender.label.student, sender.stem, *sender.label.ids)
        student.ids = tuple(dict.fromkeys([*student.ids, *(i for i in own if i != student.name)]))
    for student in students.values():
        pieces: dict[str, Piece] = {}
        for sender in student.senders:
            for work in (each for each in sender.work if each.fingerprint != ELSEWHERE):
                piece = pieces.setdefault(work.fingerprint, Piece(record.downloads, student.who))
                piece.copies.append((work, sender))
        student.pieces = list(pieces.values())
    directory = Directory(students.values())
    _place(directory, [each for each in decisions if isinstance(each, Placement)], record)
    directory.students.sort(key=lambda each: (each.id, each.name))
    return directory


def _on_roster(people: People) -> Iterator[tuple[Person, Student]]:
    roster, excused = people.roster, set(people.excused)
    for person in roster.people:
        names = (person.name, " ".join(reversed(person.name.split(", "))))
        ids = dict.fromkeys([person.id, *(i for i in person.identities if i not in names)])
        section = roster.under(person, "section", "sections", "sectionname", "group")
        standing = roster.standing(person, people.column)
        is_excused = person.rows[0] in excused or standing.optional
        yield (
            person,
            Student(person.id, person.name, tuple(ids), person, section, standing, is_excused),
        )


def _unlisted(sender: Sender, id: str, people: People | None) -> Student:
    if people is None:
        return Student(id, sender.label.name, (id,))
    may_be = " or ".join(each.id for each in sender.candidates[:4])
    shown = f"{id} (unmatched)" if people.roster.with_id(id) else id  # the id has a row of its own
    why = f"may be {may_be}" if may_be else "not on the roster"
    return Student(shown, sender.label.name, (shown,), unmatched=why)


def _own_names(senders: list[Sender], assignment: str) -> dict[Sender, str]:
    """`ana (1)` is `ana`, if the same ID is typed in both and the student chose the name."""
    copies: dict[tuple[str, object], list[Sender]] = defaultdict(list)
    for each in senders:
        is_generic = each.stem in (*assignment.split(","), WORK_FILE) and not each.typed_id
        copies[each.stem, each if is_generic else folded(each.typed_id)].append(each)
    for stem, typed in list(copies):  # an unreadable or blank copy has no ID to agree with
        if not typed and (stem, folded(stem)) in copies:
            copies[stem, folded(stem)] += copies.pop((stem, typed))
    return {
        sender: min((each.label.student for each in group), key=lambda name: (len(name), name))
        for group in copies.values()
        for sender in group
    }


def _renamed(senders: list[Sender], record: Record) -> dict[Sender, Sender]:
    """Each name that fits nobody, and whose very work came at another time under a better one."""
    if len(record.downloads) < 2:
        return {}
    twins = defaultdict(list)
    for sender in senders:
        for work in sender.work:
            top = work.label.top
            for sign in {folded(work.reading.typed_id), top, top.rpartition(".")[0]} - {""}:
                twins[work.fingerprint, sign].append(sender)

    def rank(sender: Sender) -> tuple[bool, int]:
        return bool(sender.person), min(map(record.downloads.__getitem__, sender.downloads))

    def takes_over(new: Sender, old: Sender) -> bool:
        # An added copy of a classmate's download is no renaming, unless the roster says so.
        is_copy = any(w.added for w in new.work) and not any(w.added for w in old.work)
        is_apart = new.downloads.isdisjoint(old.downloads)
        return is_apart and rank(new) > rank(old) and bool(new.person or not is_copy)

    found = {}
    for old in (
        each for each in senders if not each.person and not (each.lms.name and each.label.top)
    ):
        signs = (folded(old.typed_id), old.label.student)
        others = (new for w in old.work for s in signs for new in twins.get((w.fingerprint, s), ()))
        if better := [new for new in others if takes_over(new, old)]:
            found[old] = max(better, key=rank)
    for old in found:
        while found[old] in found:
            found[old] = found[found[old]]
    return found


def _place(directory: Directory, placements: list[Placement], record: Record) -> None:
    """Set aside and move what the graders said to."""
    about = defaultdict(list)
    for each in sorted(placements, key=repr):
        about[directory.find(each.who), each.fingerprint].append(each)
    for (student, fingerprint), decisions in about.items():
        own = (p for p in student.pieces if not p.moved_to) if student else ()
        piece = next((each for each in own if each.fingerprint == fingerprint), None)
        if student is None or piece is None:
            continue
        student.files_disputed |= is_disputed(last := latest(decisions))
        if (placement := agreed(last)) is None:
            continue
        owner = placement.to and directory.find(placement.to)
        if placement.to and not owner:
            to, unmatched = placement.to, "not on the roster" if record.people else ""
            owner = directory.add(Student(to.id, to.name, to.ids, unmatched=unmatched))
        if owner is not student:
            student.pieces.remove(piece)
            student.aside.append(piece)
        if owner and owner is not student:
            piece.moved_to = owner.id
            owner.pieces.append(piece)
            if student.is_stray:
                directory.heirs[student] = owner
