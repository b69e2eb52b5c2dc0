"""Helpers for types that ask what a graph shows."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

from grader.course import parts as p
from grader.course.drawing.dice import Dice
from grader.course.drawing.question_type import G, QuestionType, in_order
from grader.marking import Choice, Question, Written


def plain(make: Callable[[int], G], dice: Dice) -> G:
    """Call `make` with a new number until the givens' rules find its graph plain to the eye.

    Choose the pattern beforehand, or one that is more often plain would be more often the answer.
    """
    while True:
        with suppress(ValueError):
            return make(dice.integer(1, 999_999))


def one_of(
    id: str, prompt: str, seen: str, order: int, *options: tuple[str, str, p.Mistake]
) -> Choice:
    """A lettered part, from each option's name, text and mistake. The one named `seen` is right."""
    said = [p.right(text) if name == seen else p.wrong(text, why) for name, text, why in options]
    return p.lettered(id, prompt, in_order(said, order))


def in_chapter(
    kind: QuestionType[G], givens: G, *written: Written, id: str, topic: str, title: str, story: str
) -> Question:
    """A chapter's question: a type with fixed givens, under a story of its own."""
    made = kind.build(givens)
    parts = (*made.parts, *written)
    return replace(made, id=id, topic=topic, title=title, story=story, parts=parts, discussion=None)
