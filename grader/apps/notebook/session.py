"""The answers given in one running notebook."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import lru_cache

from grader import course
from grader.apps.card.card import Card, Notice
from grader.apps.card.rubric import UNSCORED, Rubric
from grader.apps.card.score import ScoreCard
from grader.apps.progress.attempts import Clock, attempts_in, local_time
from grader.apps.progress.records import SelfScore, unscored
from grader.apps.progress.store import Store
from grader.marking import Choice, Question, Result, Selection, Written
from grader.marking.blocks import Block, Typed, read_block


@dataclass
class Session:
    """Holds the latest text of each part, by question, for the score at a chapter's end.

    `help` is the most that has been opened for each question: hint or solution.
    `self_scores` are those that the notebook holds, by question and part, each with whether the
    answer was reworded afterward. For any other answer, the progress file is asked.
    """

    answers: defaultdict[str, dict[str, str]] = field(default_factory=lambda: defaultdict(dict))
    store: Store = field(default_factory=Store)
    clock: Clock = local_time
    help: dict[str, str] = field(default_factory=dict)
    self_scores: dict[tuple[str, str], tuple[str, bool]] = field(default_factory=dict)

    def answer(self, block: Block) -> Card | Notice:
        """A block has been run. A part whose line is gone is blank, as its card says."""
        card = self.card(block)
        if isinstance(card, Card):
            self.answers[card.result.question.id] |= {part.id: got.typed for part, got in card.rows}
        self.record(card)
        return card

    def card(self, block: Block) -> Card | Notice:
        """Grade a block, and leave no trace."""
        if not block.question:
            return Notice("Name the question after %%answer, as in %%answer example1.")
        try:
            question, typed = _read(block)
        except ValueError as unknown:
            return Notice(f"{unknown} In an assignment, run the notebook's first cell first.")
        shown = set(typed.answers)
        if block.part is None:
            shown |= {part.id for part in question.parts if not isinstance(part, Written)}
        result = _check(question.id, **typed.answers)
        return Card(result, only=shown, remarks=[*typed.doubts, *typed.notes])

    def record(self, card: Card | Notice) -> None:
        if isinstance(card, Card):
            help = self.help.get(card.result.question.id, "")
            self.store.add(attempts_in(card.result, self.clock(), "chapter", help=help))
            for _, own, _ in self._written(card):
                stored = self.store.scored(replace(own, lines=UNSCORED * len(own.lines)))
                if own.lines != stored.lines:
                    self.store.add([replace(stored, lines=own.lines)])

    def follow(self, blocks: Iterable[tuple[Block, str]]) -> None:
        """Take the answers from all the notebook's blocks, each with the help opened for it.

        As in grading, the last value that is not blank counts.
        """
        self.answers.clear()
        for block, help in blocks:
            with suppress(ValueError):  # its card says that there is no such question
                question, typed = _read(block)
                self.answers[question.id] |= {p: text for p, text in typed.answers.items() if text}
                if help and block.part is None and self.help.get(question.id) != "solution":
                    self.help[question.id] = help

    def rubrics(self, card: Card) -> list[Rubric]:
        """One for each written answer on the card, with the student's scores so far."""
        return [
            Rubric(card.result.question, part, own.typed, own.lines, part.id, reworded)
            for part, own, reworded in self._written(card)
        ]

    def _written(self, card: Card) -> Iterator[tuple[Written, SelfScore, bool]]:
        question = card.result.question
        for part, got in card.rows:
            if isinstance(part, Written) and got.typed:
                own = unscored(question, part, got.typed, self.clock(), "chapter")
                lines, reworded = self.self_scores.get((question.id, part.id), ("", False))
                if re.fullmatch(f"[yn?]{{{len(part.rubric)}}}", lines):
                    yield part, replace(own, lines=lines), reworded
                else:
                    yield part, self.store.scored(own), False

    def waits_for(self, card: Card) -> str:
        """What must be answered before the card's options, or its rubric, may be shown.

        Once an option is chosen, as in a chapter saved earlier, there is nothing to hold back.
        """
        question = card.result.question
        given = self.answers[question.id]
        options = [part.id for part in question.parts if isinstance(part, Choice | Selection)]
        if not options or any(map(given.get, options)):
            return ""
        if not card.marked:
            return "options"
        tasks = [part.id for part in question.parts if isinstance(part, Written)]
        return "" if all(map(given.get, tasks)) else "writing"

    def points(self, name: str) -> float:
        """A built-in float within the maximum: nbgrader gives full points for anything else."""
        question = course.question(name)
        return float(question.check(**self.answers[question.id]).score)

    def score(self, name: str) -> ScoreCard:
        chapter = course.chapter(name)
        results = [_check(each.id, **self.answers[each.id]) for each in chapter.questions]
        rubrics = [rubric for result in results for rubric in self.rubrics(Card(result))]
        return ScoreCard(chapter.title, results, rubrics=rubrics)


# With forms, every block comes again with each check, and the whole chapter is scored again.
@lru_cache(maxsize=256)
def _check(name: str, /, **answers: str) -> Result:
    return course.question(name).check(**answers)


@lru_cache(maxsize=256)
def _read(block: Block) -> tuple[Question, Typed]:
    question = course.question(block.question)
    return question, read_block(block, question)
