"""Made-up answers to our own written tasks, each with a grader's comment.

They are no part of a `Written`, so no key or handout can carry them. A topic's or a mock exam's
`sample_answers.toml` has a table `[question.part.level]` for each answer.
"""

import tomllib
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from grader import course
from grader.marking import Question, Written


@dataclass(frozen=True)
class SampleAnswer:
    """`level` is weak, partial or full. `meets` numbers the rubric's lines from 1."""

    level: str
    answer: str
    meets: tuple[int, ...]
    comment: str


@cache
def stored() -> dict[tuple[str, str], tuple[SampleAnswer, ...]]:
    """By the ids of the question and the part."""
    return {
        (question, part): tuple(
            SampleAnswer(level, each["answer"], tuple(each["meets"]), each["comment"])
            for level, each in levels.items()
        )
        for path in sorted(Path(__file__).parent.glob("*/*/sample_answers.toml"))
        for question, parts in tomllib.loads(path.read_text(encoding="utf-8")).items()
        for part, levels in parts.items()
    }


def sample_answers(question: Question, part: Written) -> tuple[SampleAnswer, ...]:
    """A task's answers, the weakest first. An instructor's task that shares its ids has none."""
    found = stored().get((question.id, part.id), ())
    return found if found and part in _ours(question.id).parts else ()


def _ours(name: str) -> Question:
    if in_a_chapter := course.find_question(name):
        return in_a_chapter
    from grader.course import mocks  # a chapter's page has no use for them

    return mocks.task(name, seed=0)
