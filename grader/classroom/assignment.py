"""What a class was set: a chapter of the workbook, or a handout with its key."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cache, cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from grader import course
from grader.classroom.record.results import Amendments
from grader.course.workbook import stock_cells
from grader.files.errors import UserError
from grader.marking import Question

if TYPE_CHECKING:
    from grader.classroom.key import Key


@dataclass(frozen=True, eq=False, kw_only=True)
class Assignment:
    """`pools` holds each question's variants, which share an id, points and an answer block.

    `variants_for` says which of them a typed id gets. `stamp` is the name that a handout gives
    itself, and is empty for a chapter. `stock` has the digests of the cells that students were
    given, in any edition.
    """

    name: str
    title: str
    pools: tuple[tuple[Question, ...], ...]
    variants_for: Callable[[str], tuple[int, ...]]
    stamp: str = ""
    stock: frozenset[str] = frozenset()
    notices: tuple[str, ...] = ()
    pictures: dict[str, str] = field(default_factory=dict)
    amendments: Amendments = field(default_factory=Amendments)

    @property
    def drawn(self) -> bool:
        return bool(self.stamp)

    @cached_property
    def layout(self) -> dict[str, Question]:
        """A variant of each question as handed out: enough to read a block, not to mark it."""
        original = self.amendments.original
        return {pool[0].id: original.get(pool[0].id, pool)[0] for pool in self.pools}

    def questions_for(self, typed_id: str) -> tuple[Question, ...]:
        numbers = self.variants_for(typed_id)
        return tuple(pool[number] for pool, number in zip(self.pools, numbers, strict=True))


def load_assignment(name_or_key: str | Path) -> Assignment:
    """A chapter by its name, or a drawn assignment by the path of its key."""
    path = Path(name_or_key)
    if path.suffix.lower() == ".ipynb" and path.stem not in [each.name for each in course.CHAPTERS]:
        raise UserError(f"{path} is a notebook. Name a chapter, or the handout's private key.")
    if path.suffix.lower() == ".toml":
        raise UserError(f"{path} is the assignment's file. Grade with the key that assign wrote.")
    if path.stem == "14-python-appendix":
        raise UserError("The appendix's code has to be run, so nbgrader grades it: grader course.")
    if path.suffix.lower() == ".json" or (path.is_file() and path.suffix.lower() != ".ipynb"):
        from grader.classroom.key import load_key  # pydantic is slow to import

        if not path.is_file():
            raise UserError(f"There is no key at {path}.")
        return from_key(load_key(path))
    return from_chapter(course.chapter(path.name))


def from_chapter(chapter: course.Chapter) -> Assignment:
    firsts = (0,) * len(chapter.questions)
    return Assignment(
        name=chapter.name,
        title=chapter.title,
        pools=tuple((question,) for question in chapter.questions),
        variants_for=lambda typed_id: firsts,
        stock=stock_cells(chapter.name),
    )


def from_key(key: "Key") -> Assignment:
    from grader.classroom.corrections import corrections

    return Assignment(
        name=key.name,
        title=key.title,
        pools=tuple(pool.variants for pool in key.pools),
        variants_for=cache(key.variants_for),
        stamp=key.stamp,
        pictures=key.pictures,
        notices=tuple(corrections(key)),
        amendments=amendments_of(key),
    )


def amendments_of(key: "Key") -> Amendments:
    return Amendments(
        {pool.id: pool.original for pool in key.pools if pool.original},
        tuple(f"{pool.id}.{part}" for pool in key.pools for part in pool.dropped),
        tuple(f"{pool.id}.{part}" for pool in key.pools for part in pool.credited),
    )
