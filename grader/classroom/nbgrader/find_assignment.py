"""Which questions a course's notebook asks, told from its cells, since it may have been edited."""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from pathlib import Path

from grader import course
from grader.apps.form.cells import OURS
from grader.apps.handout.identity import stamps_in
from grader.classroom.assignment import Assignment, from_chapter, from_key
from grader.classroom.key import course_key
from grader.marking.blocks import find_block

_POINTS = re.compile(r"""^grader\.points\(["']([\w-]+)["']\)$""", re.MULTILINE)
READING = f"{OURS}_reading"  # in a notebook's metadata, from one pass of autograde to the next


def tested_question(source: str) -> str | None:
    """The question whose points a test cell gives, if it is one of ours."""
    match = _POINTS.search(source)
    return match[1] if match else None


def assignment_of(sources: Sequence[str]) -> Assignment | None:
    """`sources` are the instructor's cells, never a student's. None if they have no blocks."""
    # nbgrader works from the course's folder.
    return _assignment(tuple(source for source in sources if find_block(source)), Path.cwd())


@lru_cache(maxsize=8)
def _assignment(blocks: tuple[str, ...], folder: Path) -> Assignment | None:
    if not blocks:
        return None
    for stamp in sorted({stamp for source in blocks for stamp in stamps_in(source)}):
        return from_key(course_key(folder, stamp))
    named = [course.question(block.question) for block in map(find_block, blocks) if block]
    asked = list({question.id: question for question in named}.values())
    return replace(
        from_chapter(course.chapter(asked[0].topic)),
        pools=tuple((question,) for question in asked),
    )
