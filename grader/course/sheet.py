"""What each topic puts on the sheet to print, from its `sheet.toml`.

A formula is written out by the calculation that grades it, where there is one. A graph is drawn by
its question type, and a phrase is quoted from a model answer, so none can drift from the course.
"""

import tomllib
from dataclasses import dataclass
from functools import cache
from typing import Any

from grader.course import CHAPTERS, Chapter, drawing, slips


@dataclass(frozen=True)
class GraphNote:
    title: str
    reading: str
    prompt: str  # of a question that shows such a graph


@dataclass(frozen=True)
class TopicNotes:
    chapter: Chapter
    formulas: dict[str, str]
    graphs: list[GraphNote]
    phrases: list[str]


@cache
def notes() -> list[TopicNotes]:
    """Those of each topic that has any, in reading order."""
    return [
        _read(chapter, tomllib.loads(path.read_text("utf-8")))
        for chapter in CHAPTERS
        for path in chapter.folder.glob("sheet.toml")
    ]


def _read(chapter: Chapter, declared: dict[str, Any]) -> TopicNotes:
    formulas = {name: _written_out(each) for name, each in declared.get("formulas", {}).items()}
    graphs = [
        GraphNote(title, reading, drawing.draw(name, 1).prompt)
        for name, (title, reading) in declared.get("graphs", {}).items()
    ]
    return TopicNotes(chapter, formulas, graphs, declared.get("phrases", []))


def _written_out(formula: str | list[Any]) -> str:
    """A list names a calculation, and then any givens for which it has a value."""
    if isinstance(formula, str):
        return formula
    right = (each for each in slips.work_out(formula[0], tuple(formula[1:])) if not each.changes)
    return str(next(right).term)
