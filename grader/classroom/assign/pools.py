"""The variants of a type from the bank: from a secret seed, or the instructor's own givens."""

from collections.abc import Mapping
from random import Random

from grader.classroom.assign.spec import Drawn, type_named
from grader.classroom.key import Pool
from grader.classroom.toml_file import place
from grader.course import drawing
from grader.files.errors import UserError
from grader.marking import Question
from grader.marking.blocks import write_block

TRIES = 3  # draws for each variant wanted: a type with few numbers repeats itself


def pool_of_type(asked: Drawn, size: int, dice: Random) -> Pool:
    name = type_named(asked.type)
    if asked.givens is not None:
        givens = {**asked.givens, **({"story": asked.story} if asked.story else {})}
        with place("givens"):
            question = drawing.build(name, givens)
        return Pool("", (_as_asked(question, asked),), name, (givens,))

    secret = dice.randbytes(16).hex()
    variants: dict[str, tuple[Question, dict[str, object]]] = {}
    for attempt in range(size * TRIES):
        givens = _retold(drawing.draw_givens(name, f"{secret} {attempt}"), asked.story)
        question = _as_asked(drawing.build(name, givens), asked)
        variants.setdefault(question.prompt, (question, givens))
        if len(variants) == size:
            break
    questions, all_givens = zip(*variants.values(), strict=True)
    if len({_form(question) for question in questions}) > 1:
        raise UserError(
            f"the draws of {name} differ in their parts, prompts or points, so one answer block "
            "cannot serve the whole class."
        )
    return Pool("", questions, name, all_givens)


def _retold(givens: Mapping[str, object], story: str | None) -> dict[str, object]:
    """Under the instructor's story the nouns are neutral: a drawn setting would contradict it."""
    if story is None:
        return dict(givens)
    return {**{name: value for name, value in givens.items() if name != "setting"}, "story": story}


def _as_asked(question: Question, asked: Drawn) -> Question:
    if asked.discussion and question.discussion is None:
        raise UserError(f"{question.id} has no discussion. Add a written question of your own.")
    return question.with_discussion() if asked.discussion else question


def _form(question: Question) -> object:
    return write_block(question), tuple((part.id, part.points) for part in question.parts)
