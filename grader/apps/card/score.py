"""The card that ends a chapter: the score, and what to revisit."""

from collections.abc import Sequence
from dataclasses import dataclass

from grader.apps.card.card import OUTCOMES, Card
from grader.apps.card.rubric import Rubric
from grader.apps.page.pages import render, slip_name
from grader.apps.page.points import points_text, with_unit
from grader.marking import Result, Status, Written


@dataclass(frozen=True)
class ScoreCard:
    """If it `follows_the_file`, it counts every block, and not only those that have been run."""

    title: str
    results: Sequence[Result]
    follows_the_file: bool = False
    rubrics: Sequence[Rubric] = ()

    @property
    def headline(self) -> str:
        cards = [Card(result) for result in self.results]
        score, out_of = sum(c.score for c in cards), sum(c.out_of for c in cards)
        return f"{self.title} · {points_text(score)} of {out_of:g} automatically graded points"

    @property
    def revisit(self) -> list[tuple[str, Status, str]]:
        """For each question short of full credit: its title, how it stands, and why."""
        rows: list[tuple[str, Status, str]] = []
        for result in self.results:
            card = Card(result)
            short = card.score < card.out_of
            slips = {slip: None for _, got in card.marked for slip in got.mistakes}
            if short and all(got.status == "blank" for _, got in card.marked):
                rows.append((result.question.title, "blank", "not answered yet."))
            elif short:
                named = f" Mistakes to review: {slip_name(*slips)}." if slips else ""
                advice = f"{card.points}.{named}"
                rows.append((result.question.title, "partial" if card.score else "wrong", advice))
        return rows

    @property
    def footnote(self) -> str:
        written = [
            result.parts[part.id].status == "pending"
            for result in self.results
            for part in result.question.parts
            if isinstance(part, Written)
        ]
        notes = []
        if written:
            total = sum(result.out_of for result in self.results)
            writing = total - sum(Card(result).out_of for result in self.results)
            notes.append(
                f"Written answers completed: {sum(written)} of {len(written)}. Writing is not "
                f"graded automatically. It adds {with_unit(writing)}, for a total of {total:g}."
            )
        if scored := [rubric for rubric in self.rubrics if not rubric.left]:
            score, out_of = sum(r.score for r in scored), sum(r.part.points for r in scored)
            notes.append(f"Your self-score for writing: {points_text(score)} of {out_of:g}.")
        if not self.follows_the_file and any(status == "blank" for _, status, _ in self.revisit):
            notes.append("If you just reopened this chapter, run all its cells to update this.")
        return " ".join(notes)

    def _repr_mimebundle_(self, **_: object) -> dict[str, str]:
        lines = [self.headline, *(f"- {title}: {advice}" for title, _, advice in self.revisit)]
        html = render("apps/card/score.html", score=self, outcomes=OUTCOMES)
        return {"text/html": html, "text/plain": "\n".join([*lines, self.footnote]).strip()}
