"""Question types that draw their own givens. The same type and seed give the same question."""

from collections.abc import Mapping
from dataclasses import asdict, replace
from functools import cache
from importlib import import_module
from importlib.util import find_spec
from random import Random
from typing import Any

from grader.course import CHAPTERS
from grader.course.drawing.dice import Dice
from grader.course.drawing.question_type import Givens, QuestionType
from grader.course.editions import EDITION, SEEDS
from grader.course.parts import without_hidden_slips
from grader.course.serialize import from_data
from grader.files.errors import UserError
from grader.marking import Part, Question, Selection
from grader.marking.names import resolve_name, unknown
from grader.marking.soundness import faults

__all__ = [
    "TYPES",
    "QuestionType",
    "build",
    "draw",
    "draw_givens",
    "new_seed",
    "parts_from",
    "types_for",
]

TYPES: dict[str, QuestionType[Any]]  # loaded on first use, since grading needs only a few topics
MAX_REDRAWS = 5000


def __getattr__(name: str) -> dict[str, QuestionType[Any]]:
    if name != "TYPES":
        raise AttributeError(name)
    return _types()


@cache
def _types(only_topic: str | None = None) -> dict[str, QuestionType[Any]]:
    homes = [each for each in CHAPTERS if only_topic in (None, each.topic)]
    return {
        question_type.id: replace(question_type, topic=home.topic)
        for home in homes
        if find_spec(f"{home.package}.drawn")
        for question_type in import_module(f"{home.package}.drawn").TYPES
    }


def new_seed(random: Random) -> int:
    """Progress stores only the type and the seed, so a seed also says which edition drew it."""
    return EDITION * SEEDS + random.randrange(SEEDS)


def types_for(topic: str) -> list[str]:
    """The ids of the types that one chapter teaches."""
    return list(_types(topic))


def draw(type_id: str, seed: int | str) -> Question:
    """A question whose numbers tell every declared slip from the right answer."""
    return _drawn(_type(type_id), seed)[1]


def draw_givens(type_id: str, seed: int | str) -> dict[str, Any]:
    """The givens of `draw(type_id, seed)`, fit for JSON or TOML. `build` makes it from them."""
    givens = asdict(_drawn(_type(type_id), seed)[0])
    return {name: list(v) if isinstance(v, tuple) else v for name, v in givens.items()}


def build(type_id: str, givens: Mapping[str, object]) -> Question:
    """A question from givens of one's own. A `story` among them replaces the type's story."""
    question_type = _type(type_id)
    facts = dict(givens)
    story = facts.pop("story", None)
    if not isinstance(story, str | None):
        raise UserError("story must be text")
    try:
        question = question_type.build(_validated(question_type, facts))
        fault = next(faults(question), None)
    except ArithmeticError:
        raise UserError(
            "these givens lead to a number that is too large to work with. Check for a value that "
            "is very close to 0."
        ) from None
    if fault:
        raise UserError(f"these givens make a question that cannot be graded fairly ({fault})")
    return replace(question, story=story) if story else question


def parts_from(type_id: str, givens: Mapping[str, object], topic: str = "") -> tuple[Part, ...]:
    """The parts alone, with their right answers. It skips the checks that make `build` slow."""
    question_type = _types(topic).get(type_id) or _type(type_id)
    facts = {name: value for name, value in givens.items() if name != "story"}
    return question_type.compose(_validated(question_type, facts)).parts


def _type(name: str) -> QuestionType[Any]:
    for home in CHAPTERS:
        if name in home.ids and name in _types(home.topic):
            return _types(home.topic)[name]
    if found := resolve_name(name, _types()):
        return _types()[found]
    raise UserError(unknown("question type", name, _types()))


def _drawn(question_type: QuestionType[Any], seed: int | str) -> tuple[Givens, Question]:
    edition = max(0, seed // SEEDS) if isinstance(seed, int) else EDITION
    dice = Dice(f"{question_type.id} {seed}", edition)
    for _ in range(MAX_REDRAWS):
        givens = question_type.sample(dice)
        if edition and not givens.suits_setting:
            continue
        if all(without_hidden_slips(part) == part for part in question_type.compose(givens).parts):
            question = question_type.build(givens)
            if not any(faults(question)) and not _rewards_ticking_all(question):
                return givens, question
    raise RuntimeError(f"{question_type.id} drew no sound question in {MAX_REDRAWS} tries")


def _rewards_ticking_all(question: Question) -> bool:
    """With enough amiss, every option is a fair reason, and the part would test nothing."""
    sets = {part.id: "all" for part in question.parts if isinstance(part, Selection)}
    return bool(sets) and question.check(**sets).score > 0


def _validated(question_type: QuestionType[Any], facts: dict[str, object]) -> Givens:
    from pydantic import ValidationError

    known = list(question_type.givens.__dataclass_fields__)
    for name in facts:
        if name not in known:
            raise UserError(unknown(f"given of {question_type.id}", name, known))
    try:
        givens: Givens = from_data(question_type.givens, facts)
    except ValidationError as error:
        first = error.errors()[0]
        place = [f"value {at + 1}" if isinstance(at, int) else at for at in first["loc"]]
        problem = first["msg"].removeprefix("Value error, ")
        raise UserError(f"{', '.join(place)}: {problem}" if place else problem) from None
    return givens
