"""What is taught. `topics/` has a folder for each topic, and the registry that lists them.

Topics share `parts/` (builders of parts), `slips/` (the steps of calculations), `drawing/`
(question types) and `labs/`. `editions/` remembers what each release said.
"""

from functools import cache

from grader.course.topics import APPENDIX, CHAPTERS, PARTS, Chapter
from grader.files.errors import UserError
from grader.marking import Question
from grader.marking.names import resolve_name, unknown

__all__ = [
    "APPENDIX",
    "CHAPTERS",
    "PARTS",
    "Chapter",
    "chapter",
    "find_question",
    "question",
    "questions",
]


def chapter(name: str) -> Chapter:
    """A chapter, by its file name or its topic."""
    known = {key: each for each in CHAPTERS for key in (each.name, each.topic)}
    if found := resolve_name(name.removesuffix(".ipynb"), known):
        return known[found]
    raise UserError(unknown("chapter", name, [each.name for each in CHAPTERS]))


@cache
def questions() -> dict[str, Question]:
    """Every question of the workbook, by id. This loads every topic."""
    return {each.id: each for chapter in CHAPTERS for each in chapter.questions}


def find_question(id: str) -> Question | None:
    """The question with exactly this id. Only its own topic is loaded."""
    homes = (each for each in CHAPTERS if id in each.ids)
    return next((asked for home in homes for asked in home.questions if asked.id == id), None)


def question(name: str) -> Question:
    """A question, by its id or a near miss of it."""
    if exact := find_question(name):
        return exact
    if found := resolve_name(name, questions()):
        return questions()[found]
    raise UserError(unknown("question", name, questions()))
