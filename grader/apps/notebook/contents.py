"""How far the student has got in each chapter, read from the files saved in a workbook folder."""

from dataclasses import dataclass
from pathlib import Path

from grader import course
from grader.apps.card.card import Card
from grader.apps.notebook.session import Session
from grader.apps.page import render
from grader.apps.page.palette import LIGHT
from grader.apps.page.points import points_text
from grader.apps.progress.store import Store
from grader.course.workbook import saved_cells, text_of
from grader.marking.blocks import split_blocks


@dataclass(frozen=True)
class ChapterStanding:
    """`filled` and `parts` count the parts, written ones too. The score is the automatic one."""

    chapter: course.Chapter
    filled: int = 0
    parts: int = 1
    score: float = 0
    out_of: float = 0
    readable: bool = True

    @property
    def title(self) -> str:
        return f"{int(self.chapter.name[:2])}. {self.chapter.title}"

    @property
    def finished(self) -> bool:
        return self.filled == self.parts

    @property
    def summary(self) -> str:
        if not self.filled:
            return "Not started" if self.readable else "This file can't be read"
        done = "✓ Finished" if self.finished else f"{self.filled} of {self.parts} parts answered"
        return f"{done} · {points_text(self.score)} of {self.out_of:g} automatic points"


@dataclass(frozen=True)
class Contents:
    standings: list[ChapterStanding]

    @property
    def next(self) -> ChapterStanding | None:
        """The first unfinished chapter from the furthest one begun, or else a skipped one."""
        furthest = max((at for at, each in enumerate(self.standings) if each.filled), default=0)
        in_turn = self.standings[furthest:] + self.standings[:furthest]
        return next((each for each in in_turn if each.readable and not each.finished), None)

    def _repr_mimebundle_(self, **_: object) -> dict[str, str]:
        lines = [f"{each.title}: {each.summary}" for each in self.standings]
        html = render("apps/notebook/contents.html", contents=self, colour=LIGHT.accent)
        return {"text/html": html, "text/plain": "\n".join(lines)}


def contents(folder: Path) -> Contents:
    paths = {chapter: folder / f"{chapter.name}.ipynb" for chapter in course.CHAPTERS[1:]}
    return Contents([_standing(chapter, path) for chapter, path in paths.items() if path.exists()])


def _standing(chapter: course.Chapter, path: Path) -> ChapterStanding:
    cells = saved_cells(path)
    if cells is None:
        return ChapterStanding(chapter, readable=False)
    session = Session(store=Store(None))
    session.follow((block, "") for cell in cells for block in split_blocks(text_of(cell)))
    results = session.score(chapter.name).results
    typed = [part.typed for result in results for part in result.parts.values()]
    cards = [Card(result) for result in results]
    score, out_of = sum(card.score for card in cards), sum(card.out_of for card in cards)
    return ChapterStanding(chapter, sum(map(bool, typed)), len(typed), score, out_of)
