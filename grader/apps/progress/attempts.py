"""An attempt is one automatically graded answer to one part."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime
from typing import ClassVar

from grader.marking import Result, Written
from grader.marking.soundness import slips_at

Clock = Callable[[], datetime]


def local_time() -> datetime:
    return datetime.now().astimezone()


class Stored:
    """A record of the progress file. Those that agree in `KEY` are one, and `rank` picks which."""

    KEY: ClassVar[tuple[str, ...]]

    @property
    def identity(self) -> tuple[object, ...]:
        return tuple(getattr(self, name) for name in self.KEY)

    @property
    def rank(self) -> tuple[object, ...]:
        raise NotImplementedError


@dataclass(frozen=True)
class PartAttempt(Stored):
    """`at` carries the student's own UTC offset, so its date is the day on their calendar."""

    # The same text in the same place is the same attempt, however often it is run.
    KEY = ("question", "seed", "part", "typed")

    at: datetime
    source: str  # chapter, topic, review or mock
    topic: str
    question: str  # a chapter's question, or a question type
    seed: str  # empty in a chapter
    part: str
    typed: str
    score: float
    out_of: float
    help: str = ""  # the most that had been opened: hint or solution
    slips: tuple[str, ...] = ()
    tested: tuple[str, ...] = ()  # the slips that this part could have shown

    @property
    def rank(self) -> tuple[object, ...]:
        """The first stands, with the help that had been opened by then."""
        return -int(self.at.timestamp()), -["", "hint", self.help].index(self.help)


def attempts_in(
    result: Result, at: datetime, source: str, drawn: tuple[str, int] | None = None, help: str = ""
) -> list[PartAttempt]:
    """`drawn` is the type and the seed. Blank, unreadable and written parts are no attempts."""
    question = result.question
    name, seed = drawn or (question.id, "")
    return [
        PartAttempt(
            at=at,
            source=source,
            topic=question.topic,
            question=name,
            seed=str(seed),
            part=part.id,
            typed=got.typed,
            score=got.score,
            out_of=got.out_of,
            help=help,
            slips=got.mistakes,
            tested=tuple(sorted(slips_at(part))),
        )
        for part, got in zip(question.parts, result.parts.values(), strict=True)
        if not isinstance(part, Written) and got.status not in ("blank", "unreadable")
    ]
