"""What a question type is, and the small helpers that types are written with."""

from collections.abc import Callable, Iterator, Sequence, Sized
from dataclasses import dataclass, fields, replace
from functools import partial
from typing import ClassVar, Generic, TypeVar, get_type_hints

from grader.course.drawing.dice import Dice
from grader.course.parts import pruned
from grader.course.parts.text import with_minus_signs
from grader.files.errors import UserError
from grader.marking import Question, Written

MAX_ITEMS = 50
MAX_NUMBER = 10_000_000


@dataclass(frozen=True, kw_only=True)
class Givens:
    """The facts that a question is made from: numbers, words and tuples of them, as in JSON."""

    __pydantic_config__: ClassVar[dict[str, object]] = {"extra": "forbid", "allow_inf_nan": False}

    def __post_init__(self) -> None:
        for field in fields(self):
            value = getattr(self, field.name)
            items = value if isinstance(value, tuple) else (value,)
            require(len(items) <= MAX_ITEMS, f"{field.name} holds more than {MAX_ITEMS} values")
            small = all(abs(item) <= MAX_NUMBER for item in items if isinstance(item, int | float))
            require(small, f"{field.name} goes beyond {MAX_NUMBER:,}; use a larger unit")
        for holds, problem in self.rules():
            require(holds, problem)

    def rules(self) -> Iterator[tuple[bool, str]]:
        """What must be true, in order, each with what to say if it is not. Name the field."""
        yield from ()

    @property
    def suits_setting(self) -> bool:
        """Whether the numbers make sense where the story takes place. If not, all is redrawn."""
        return True

    def same_length(self, *names: str, least: int = 2) -> tuple[bool, str]:
        columns: list[Sized] = [getattr(self, name) for name in names]
        holds = len({len(column) for column in columns}) == 1 and len(columns[0]) >= least
        equally = ", and equally many" if len(names) > 1 else ""
        return holds, f"{' and '.join(names)} must hold at least {least} values{equally}"

    def each(self, test: Callable[[float], bool], what: str, *names: str) -> tuple[bool, str]:
        """A rule for every number in these fields."""
        for name in names:
            value = getattr(self, name)
            if not all(map(test, value if isinstance(value, tuple) else (value,))):
                return False, f"{name} must be {what}"
        return True, ""

    def positive(self, *names: str) -> tuple[bool, str]:
        return self.each(lambda value: value > 0, "above 0", *names)

    def not_negative(self, *names: str) -> tuple[bool, str]:
        return self.each(lambda value: value >= 0, "0 or more", *names)

    def shares(self, *names: str) -> tuple[bool, str]:
        return self.each(lambda value: 0 <= value <= 1, "from 0 to 1", *names)

    def both_classes(self, name: str) -> tuple[bool, str]:
        return set(getattr(self, name)) == {0, 1}, f"{name} must hold both 0 and 1, and no more"


G = TypeVar("G", bound=Givens)
T = TypeVar("T")


@dataclass(frozen=True)
class QuestionType(Generic[G]):
    """`sample` draws givens, and `compose` puts them into words and parts.

    All variants share their part ids, prompts and points, so that one answer block serves them
    all. A story holds no figure that is needed, so that an instructor's own can replace it.
    """

    id: str
    title: str
    sample: Callable[[Dice], G]
    compose: Callable[[G], Question]
    topic: str = ""  # the folder whose `drawn.py` lists it in `TYPES`

    @property
    def givens(self) -> type[G]:
        """The class that `compose` takes."""
        givens: type[G] = get_type_hints(self.compose)["g"]
        return givens

    @property
    def summary(self) -> str:
        """One line on what is asked."""
        return (self.compose.__doc__ or self.title).splitlines()[0]

    def build(self, givens: G) -> Question:
        question = with_minus_signs(pruned(self.compose(givens)))
        return replace(question, id=self.id, topic=self.topic, title=self.title)


def question_type(
    id: str, title: str, sample: Callable[[Dice], G]
) -> Callable[[Callable[[G], Question]], QuestionType[G]]:
    """Make a type of the function below, which composes a question from its givens, `g`."""
    return partial(QuestionType, id, title, sample)


# A question whose type has yet to give it an id, a topic and a title.
draft = partial(Question, id="", topic="", title="")


def require(holds: bool, problem: str) -> None:
    if not holds:
        raise UserError(problem)


def written_task(prompt: str, *points: tuple[str, str]) -> Written:
    """A written task, from each line of its rubric and the model answer's words for that line."""
    rubric, sentences = zip(*points, strict=True)
    return Written("why", prompt, rubric, " ".join(sentences), points=len(points))


def in_order(items: Sequence[T], order: int) -> tuple[T, ...]:
    """Options in the order that the givens' `order` number stands for."""
    return Dice(f"order {order}").shuffled(items)
