"""The answers given in one running notebook."""

from collections import defaultdict
from dataclasses import dataclass, field

from grader import bank
from grader.marking import Written
from grader.marking.blocks import Block, read_block
from grader.render.card import Card, Notice
from grader.render.score import ScoreCard
from grader.study.attempts import Clock, attempts_in, local_time
from grader.study.store import Store


@dataclass
class Session:
    """Holds the latest text of each part, by question, for the score at a chapter's end."""

    answers: defaultdict[str, dict[str, str]] = field(default_factory=lambda: defaultdict(dict))
    store: Store = field(default_factory=Store)
    clock: Clock = local_time

    def answer(self, block: Block) -> Card | Notice:
        if not block.question:
            return Notice("Name the question after %%answer, as in %%answer example1.")
        try:
            question = bank.question(block.question)
        except ValueError as unknown:
            return Notice(f"{unknown} In an assignment, run the notebook's first cell first.")
        typed = read_block(block, question)
        self.answers[question.id].update(typed.answers)
        shown = set(typed.answers)
        if block.part is None:
            shown |= {part.id for part in question.parts if not isinstance(part, Written)}
        result = question.check(**typed.answers)
        self.store.add(attempts_in(result, self.clock(), "chapter"))
        return Card(result, only=shown, remarks=[*typed.doubts, *typed.notes])

    def points(self, name: str) -> float:
        """A built-in float within the maximum: nbgrader gives full marks for anything else."""
        question = bank.question(name)
        return float(question.check(**self.answers[question.id]).score)

    def score(self, name: str) -> ScoreCard:
        chapter = bank.chapter(name)
        results = [each.check(**self.answers[each.id]) for each in chapter.questions]
        return ScoreCard(chapter.title, results)
