"""What marking returns."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal

if TYPE_CHECKING:
    from grader.marking.question import Question

MAX_LENGTH = 1000
Status = Literal["correct", "follow-through", "partial", "wrong", "blank", "unreadable", "pending"]


@dataclass(frozen=True)
class PartResult:
    """The outcome of one part. `read_as` says how the typed text was understood."""

    status: Status
    typed: str = ""
    read_as: str = ""
    score: float = 0.0
    out_of: float = 0.0
    message: str = ""
    mistakes: tuple[str, ...] = ()

    @property
    def mistake(self) -> str | None:
        """The id of the mistake. If several give this value, `mistakes` has them all."""
        return self.mistakes[0] if self.mistakes else None


@dataclass(frozen=True, repr=False)
class Result:
    """The outcome of a question. `out_of` includes written parts; `score` never does."""

    question: "Question"
    parts: Mapping[str, PartResult]

    @property
    def score(self) -> float:
        return round(sum(part.score for part in self.parts.values()), 6)

    @property
    def out_of(self) -> float:
        return round(sum(part.out_of for part in self.parts.values()), 6)

    @property
    def pending(self) -> float:
        """Points that still need to be graded manually."""
        return float(sum(p.out_of for p in self.parts.values() if p.status == "pending"))

    def __repr__(self) -> str:
        statuses = ", ".join(f"{name}: {part.status}" for name, part in self.parts.items())
        return f"<Result {self.question.id} {self.score:g}/{self.out_of:g} ({statuses})>"


class Unreadable(ValueError):
    """Typed text with no certain meaning. The message tells the student why."""


def within_limit(typed: str) -> str:
    """Every reader starts here, so that no answer can take long."""
    if len(typed) > MAX_LENGTH:
        raise Unreadable(f"This is longer than {MAX_LENGTH:,} characters. Type only the answer.")
    return typed
