"""The outcome of one part."""

from dataclasses import dataclass
from typing import Literal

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


class Unreadable(ValueError):
    """Typed text with no certain meaning. The message tells the student why."""


def within_limit(typed: str) -> str:
    """Every reader starts here, so that no answer can take long."""
    if len(typed) > MAX_LENGTH:
        raise Unreadable(f"This is longer than {MAX_LENGTH:,} characters. Type only the answer.")
    return typed
