"""Who a row of one assignment is, in the terms that can find them in another."""

import re
from dataclasses import dataclass

from grader.classroom.assignment import Assignment
from grader.classroom.grading.matching import personal_words
from grader.classroom.grading.scores import Grade
from grader.classroom.lms.interface import Person, name_words
from grader.files.tables import fold


@dataclass(frozen=True, slots=True)
class Identity:
    """`ids` say who this is. `hints`, a name and a typed ID, only say who it may be.

    `listed` has the roster's IDs alone, and is empty for someone who is on none.
    """

    id: str
    name: str
    section: str
    ids: tuple[str, ...]
    listed: tuple[str, ...]
    hints: tuple[str, ...]

    @property
    def label(self) -> str:
        return f"{self.name} ({self.id})" if self.name and self.name != self.id else self.id

    def conflicts_with(self, other: "Identity") -> bool:
        """Two systems, or two of Moodle's assignments, can give one number to different people."""
        if self.listed and other.listed and set(self.listed).isdisjoint(other.listed):
            return True
        if self.name == other.name:
            return False
        shared = {*self.ids} & {*other.ids}
        if self.name and other.name and all(re.fullmatch(r"\d{,3}", id) for id in shared):
            return name_words(self.name) != name_words(other.name)  # it may be a row's number
        return all(
            Person("", a.name, (), ()).contradicts(b.name)
            for a, b in [(self, other), (other, self)]
        )


def identity_of(grade: Grade, assignment: Assignment) -> Identity:
    who, piece = grade.who, grade.paper.piece
    name = " ".join(sorted(name_words(who.name)))
    typed = fold(piece.reading.typed_id) if piece else ""
    # A saved handout is called hw1-ana.html, and in a plain folder that is all that names Ana.
    around = rf"^{re.escape(assignment.name)}[\W_]+|[\W_]+{re.escape(assignment.name)}$"
    own = who.id if who.person else re.sub(around, "", who.id, flags=re.IGNORECASE) or who.id
    ids = [fold(each) for each in (own, *who.ids)]
    if not (who.person or personal_words(who.id, assignment.name)):  # such as hw1 (2)
        own, ids = typed or who.id, [typed] * bool(typed)
    listed = [
        each for each in ids if who.person and each in map(fold, (own, *who.person.identities))
    ]
    if name and typed and not who.person:
        ids.append(f"{name}, who typed {typed}")
    maybe = [fold(person.id) for sender in who.senders for person in sender.candidates]
    if maybe and not who.person:  # grading could not tell, so neither can the report
        ids = []
    hints = tuple(filter(None, dict.fromkeys([name, typed, *ids, *maybe])))
    return Identity(own, who.name, who.section, tuple(dict.fromkeys(ids)), tuple(listed), hints)
