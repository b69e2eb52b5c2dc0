"""One row for each person across the assignments. A doubtful join is shown, and not made."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import combinations

from grader.classroom.unit.graded import Entry, GradedAssignment
from grader.classroom.unit.identity import Identity

MOST_ALIKE = 10  # a hint that more rows share, such as a typed "student", tells nothing


@dataclass(eq=False)
class Joined:
    """`may_be` has the other rows that could be the same person."""

    who: Identity
    entries: dict[GradedAssignment, Entry] = field(default_factory=dict)
    may_be: list["Joined"] = field(default_factory=list)

    def could_be(self, other: "Joined") -> bool:
        """Not if one assignment has both, unless it could not match one of them to its roster."""
        both = [
            (self.entries[each], other.entries[each])
            for each in self.entries.keys() & other.entries
        ]
        return all(
            bool(a.who.listed) != bool(b.who.listed)
            and {a.state, b.state} & {"missing", "not due", "in review"}
            for a, b in both
        )


def joined(assignments: Sequence[GradedAssignment]) -> list[Joined]:
    """Rosters come first, since their rows tie the most IDs together."""
    people: list[Joined] = []
    by_id: dict[str, set[Joined]] = defaultdict(set)
    for assignment in sorted(assignments, key=lambda each: not each.has_roster):
        uses = Counter(id for entry in assignment.entries for id in entry.who.ids)
        ids = [[id for id in entry.who.ids if uses[id] == 1] for entry in assignment.entries]
        fits = [
            {p for id in own for p in by_id.get(id, ()) if not p.who.conflicts_with(entry.who)}
            for entry, own in zip(assignment.entries, ids, strict=True)
        ]
        claims = Counter(person for fit in fits for person in fit)
        for entry, own, fit in zip(assignment.entries, ids, fits, strict=True):
            if len(fit) != 1 or claims[person := next(iter(fit))] > 1:
                people.append(person := Joined(entry.who))
            person.entries[assignment] = entry
            for id in own:
                by_id[id].add(person)
    _find_doubts(people)
    return people


def _find_doubts(people: list[Joined]) -> None:
    alike: dict[str, list[Joined]] = defaultdict(list)
    for person in people:
        for hint in sorted({hint for entry in person.entries.values() for hint in entry.who.hints}):
            alike[hint].append(person)
    assignments = len({each for person in people for each in person.entries})
    for rows in (each for each in alike.values() if len(each) <= assignments + MOST_ALIKE):
        for one, other in combinations(rows, 2):
            if other not in one.may_be and one.could_be(other):
                one.may_be.append(other)
                other.may_be.append(one)
