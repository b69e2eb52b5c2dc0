"""Declaring a part's slips, by their ids in the catalog."""

from grader.course.slips.catalog import MESSAGES
from grader.marking import Slip


def slip(name: str, value: float | str) -> Slip:
    """The slip of this id, where the wrong calculation gives `value`."""
    return Slip(name, value, MESSAGES[name])


def slips(*pairs: tuple[str, float | str | None]) -> tuple[Slip, ...]:
    """Slips from (id, value) pairs. A wrong calculation that has no value is left out."""
    return tuple(slip(name, value) for name, value in pairs if value is not None)
