"""What a class was set: a chapter of the workbook, or a handout with its key."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import cache, cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from grader import course
from grader.apps.handout.identity import variant_number
from grader.course.serialize import to_json
from grader.course.workbook import stock_cells
from grader.files.errors import UserError
from grader.marking import Part, Question
from grader.marking.names import listed

if TYPE_CHECKING:
    from grader.classroom.key import Key


@dataclass(frozen=True)
class Amendments:
    """How the key differs from the handout. A part is named as in `q3.answer`.

    `original` has each amended question's variants as they were handed out.
    """

    original: dict[str, tuple[Question, ...]] = field(default_factory=dict)
    dropped: tuple[str, ...] = ()
    credited: tuple[str, ...] = ()

    def drops(self, question: Question, part: Part) -> bool:
        return f"{question.id}.{part.id}" in self.dropped

    def credits(self, question: Question, part: Part) -> bool:
        return f"{question.id}.{part.id}" in self.credited


@dataclass(frozen=True, eq=False, kw_only=True)
class Assignment:
    """`pools` holds each question's variants, which share an id, points and an answer block.

    `stamp` is the name that a handout gives itself, and is empty for a chapter. `stock` has the
    digests of the cells that students were given, in any edition, and `key` is the file that it
    was read from. A class's record stores all but those two and the `notices`.
    """

    name: str
    title: str
    pools: tuple[tuple[Question, ...], ...]
    stamp: str = ""
    stock: frozenset[str] = field(default=frozenset(), compare=False)
    notices: tuple[str, ...] = field(default=(), compare=False)
    key: Path | None = field(default=None, compare=False)
    pictures: dict[str, str] = field(default_factory=dict)
    amendments: Amendments = field(default_factory=Amendments)
    topics: dict[str, str] = field(default_factory=dict)  # that own questions name
    chapters: tuple[tuple[str, ...], ...] = ()  # the questions of each, if there are several

    @property
    def drawn(self) -> bool:
        return bool(self.stamp)

    @property
    def identity(self) -> str:
        return self.stamp or self.name

    @cached_property
    def as_json(self) -> str:
        return to_json(self)

    @cached_property
    def variants_for(self) -> Callable[[str], tuple[int, ...]]:
        """Which variant of each question a typed id gets."""
        sizes = [(pool[0].id, len(pool)) for pool in self.pools]
        return cache(lambda id: tuple(variant_number(self.stamp, q, id, n) for q, n in sizes))

    @cached_property
    def layout(self) -> dict[str, Question]:
        """A variant of each question as handed out: enough to read a block, not to mark it."""
        original = self.amendments.original
        return {pool[0].id: original.get(pool[0].id, pool)[0] for pool in self.pools}

    @cached_property
    def each_chapter(self) -> list["Assignment"]:
        return [from_chapter(course.chapter(name)) for name in self.name.split(",")]

    def questions_for(self, typed_id: str) -> tuple[Question, ...]:
        numbers = self.variants_for(typed_id)
        return tuple(pool[number] for pool, number in zip(self.pools, numbers, strict=True))


def load_assignment(name_or_key: str | Path) -> Assignment:
    """A chapter by its name, several with commas between, or a handout by the path of its key."""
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
        return replace(from_key(load_key(path)), key=path)
    named = {course.chapter(name.strip()).name for name in path.name.split(",") if name.strip()}
    chapters = [each for each in course.CHAPTERS if each.name in named] or [course.chapter("")]
    return from_chapter(chapters[0]) if len(chapters) == 1 else _from_chapters(chapters)


def _from_chapters(chapters: list[course.Chapter]) -> Assignment:
    each_one = [from_chapter(chapter) for chapter in sorted(chapters, key=lambda c: c.name)]
    return Assignment(
        name=",".join(each.name for each in each_one),
        title=f"Chapters {listed([str(each.number) for each in chapters], 'and')}",
        pools=tuple(pool for each in each_one for pool in each.pools),
        chapters=tuple(tuple(each.layout) for each in each_one),
    )


def from_chapter(chapter: course.Chapter) -> Assignment:
    return Assignment(
        name=chapter.name,
        title=chapter.title,
        pools=tuple((question,) for question in chapter.questions),
        stock=stock_cells(chapter.name),
    )


def from_key(key: "Key") -> Assignment:
    from grader.classroom.corrections import corrections

    return Assignment(
        name=key.name,
        title=key.title,
        pools=tuple(pool.variants for pool in key.pools),
        stamp=key.stamp,
        pictures=key.pictures,
        topics={pool.id: pool.topic for pool in key.pools if pool.topic},
        notices=tuple(corrections(key)),
        amendments=amendments_of(key),
    )


def amendments_of(key: "Key") -> Amendments:
    return Amendments(
        {pool.id: pool.original for pool in key.pools if pool.original},
        tuple(f"{pool.id}.{part}" for pool in key.pools for part in pool.dropped),
        tuple(f"{pool.id}.{part}" for pool in key.pools for part in pool.credited),
    )
