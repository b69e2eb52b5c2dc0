"""What a grader can decide. A decision is never changed: a later one names those it replaces.

So the decisions in force are those that no other names, whatever the order of the files and their
lines, and no clock has to be right.
"""

from collections.abc import Collection, Hashable, Sequence
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple, TypeVar

from grader.classroom.submissions.reading import same_text
from grader.marking import Choice, Number, Part, Selection, Written
from grader.marking.rounding import settled


class Who(NamedTuple):
    """A person as they were known then, so that they can be found on another roster, or none."""

    id: str
    ids: tuple[str, ...] = ()
    name: str = ""


EVERYONE = Who("")  # whoever gives an answer, now or later


@dataclass(frozen=True, kw_only=True, slots=True)
class Decision:
    """`by` made it `at` that time, in UTC. If `withdrawn`, it takes back what it `replaces`."""

    who: Who
    comment: str = ""
    withdrawn: bool = False
    by: str = ""
    at: str = ""
    id: str = ""
    replaces: tuple[str, ...] = ()

    @property
    def topic(self) -> tuple[Hashable, ...]:
        """Two decisions about one person and one topic are answers to the same question."""
        return (type(self).__name__,)

    @property
    def verdict(self) -> Hashable:
        """What two graders must agree on."""
        return True


@dataclass(frozen=True, kw_only=True, slots=True)
class Mark(Decision):
    """Points for the text `answer`. `ticks` are the rubric's lines that were met, counted from 0.

    `out_of`, `rubric`, `line_points` and `accepted` are what the key said then, so that it can
    follow an amendment. For `EVERYONE`, the same text is another answer where it `follows` through.
    """

    question: str
    part: str
    variant: int
    answer: str
    follows: bool = False
    score: float = 0
    ticks: tuple[int, ...] = ()
    out_of: float = 0
    rubric: tuple[str, ...] = ()
    line_points: tuple[float, ...] = ()
    accepted: tuple[str, ...] = ()

    @property
    def topic(self) -> tuple[Hashable, ...]:
        return self.question, self.part, self.variant, same_text(self.answer), self.follows

    @property
    def verdict(self) -> Hashable:
        return round(self.score / (self.out_of or 1), 5)


@dataclass(frozen=True, kw_only=True, slots=True)
class Extra(Decision):
    """A penalty or extra credit. It is about the person, and so follows them to any new work."""

    kind: Literal["penalty", "extra"]
    score: float = 0

    @property
    def topic(self) -> tuple[Hashable, ...]:
        return (self.kind,)

    @property
    def verdict(self) -> Hashable:
        return round(self.score, 5)


@dataclass(frozen=True, kw_only=True, slots=True)
class OnWork(Decision):
    """`work` has the fingerprints of all that the person had then, with the one that counted first.

    Each stands for any fingerprint that starts with it.
    """

    work: tuple[str, ...] = ()


@dataclass(frozen=True, kw_only=True, slots=True)
class Total(OnWork):
    """The final score, in place of everything else."""

    score: float = 0
    out_of: float = 0

    @property
    def verdict(self) -> Hashable:
        return round(self.score / (self.out_of or 1), 5)


@dataclass(frozen=True, kw_only=True, slots=True)
class Settlement(OnWork):
    """Someone looked into the doubts that have these identities, and accepted the work."""

    doubts: tuple[str, ...] = ()


@dataclass(frozen=True, kw_only=True, slots=True)
class Pick(OnWork):
    """The first of its `work` is the piece that counts."""

    @property
    def verdict(self) -> Hashable:
        return self.work[:1]


@dataclass(frozen=True, kw_only=True, slots=True)
class Placement(Decision):
    """A piece that seemed to be this person's goes `to` its owner, or else is set aside."""

    fingerprint: str
    to: Who | None = None

    @property
    def topic(self) -> tuple[Hashable, ...]:
        return "Placement", self.fingerprint

    @property
    def verdict(self) -> Hashable:
        return self.to and self.to.id


KINDS = {kind.__name__: kind for kind in (Mark, Extra, Total, Settlement, Pick, Placement)}
D = TypeVar("D", bound=Decision)


def given_under(mark: Mark, part: Part) -> Mark:
    """The grade, with all that it rests on in the key."""
    if isinstance(part, Written):
        return replace(mark, out_of=part.points, rubric=part.rubric, line_points=part.line_points)
    return replace(mark, out_of=part.points, accepted=accepted_answers(part))


def accepted_answers(part: Number | Choice | Selection) -> tuple[str, ...]:
    """The correct answer, and then whatever else decides which answers earn points."""
    if isinstance(part, Number):
        values = ["undefined" if v is None else str(settled(v)) for v in (part.value, *part.also)]
        return *values, part.instruction if part.tolerance else f"{part.places} decimals"
    if isinstance(part, Choice):
        return part.right
    return ", ".join(map("/".join, part.required)), *part.tolerated


def in_order(decisions: Collection[D]) -> list[D]:
    """Oldest first. Within one second, a decision comes after those that it replaces."""
    by_id = {each.id: each for each in decisions}

    def depth(decision: D, seen: frozenset[str]) -> int:
        before = (by_id[id] for id in decision.replaces if id in by_id and id not in seen)
        same_time = (each for each in before if each.at == decision.at)
        return max((1 + depth(each, seen | {each.id}) for each in same_time), default=0)

    return sorted(decisions, key=lambda each: (each.at, depth(each, frozenset()), repr(each)))


def latest(decisions: Collection[D]) -> list[D]:
    """Of the decisions on one topic, those that no other replaces."""
    replaced = {id for each in decisions for id in each.replaces}
    left = [each for each in decisions if each.id not in replaced] or list(decisions)
    return in_order(left) if len(left) > 1 else left


def is_disputed(decisions: Sequence[Decision]) -> bool:
    return len(decisions) > 1 and len({each.withdrawn or (each.verdict,) for each in decisions}) > 1


def agreed(decisions: Sequence[D]) -> D | None:
    """One decision for all of these, with every comment, if it is in force."""
    if not decisions or decisions[0].withdrawn or is_disputed(decisions):
        return None
    if len(decisions) == 1:
        return decisions[0]
    comments = dict.fromkeys(each.comment for each in decisions if each.comment)
    return replace(decisions[-1], comment="\n".join(comments))
