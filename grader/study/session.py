"""The answers given in one running notebook."""

from collections import defaultdict
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from functools import lru_cache

from grader import bank
from grader.marking import Question, Result, Written
from grader.marking.blocks import Block, Typed, read_block
from grader.render.card import Card, Notice
from grader.render.score import ScoreCard
from grader.study.attempts import Clock, attempts_in, local_time
from grader.study.store import Store


@dataclass
class Session:
    """Holds the latest text of each part, by question, for the score at a chapter's end.

    `help` is the most that has been opened for each question: hint or solution.
    """

    answers: defaultdict[str, dict[str, str]] = field(default_factory=lambda: defaultdict(dict))
    store: Store = field(default_factory=Store)
    clock: Clock = local_time
    help: dict[str, str] = field(default_factory=dict)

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

    def points(self, name: str) -> float:
        """A built-in float within the maximum: nbgrader gives full points for anything else."""
        question = bank.question(name)
        return float(question.check(**self.answers[question.id]).score)

    def score(self, name: str) -> ScoreCard:
        chapter = bank.chapter(name)
        results = [_check(each.id, **self.answers[each.id]) for each in chapter.questions]
        return ScoreCard(chapter.title, results)


# With forms, every block comes again with each check, and the whole chapter is scored again.
@lru_cache(maxsize=256)
def _check(name: str, /, **answers: str) -> Result:
    return bank.question(name).check(**answers)


@lru_cache(maxsize=256)
def _read(block: Block) -> tuple[Question, Typed]:
    question = bank.question(block.question)
    return question, read_block(block, question)
