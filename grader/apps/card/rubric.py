"""A written answer beside its rubric, for the student to score line by line and to copy."""

from dataclasses import dataclass

from grader.apps.page.graphs import graphs_in_words
from grader.apps.page.pages import render
from grader.apps.page.points import line_worth, with_unit
from grader.marking import Question, Written

MET, MISSED, UNSCORED = "y", "n", "?"


@dataclass(frozen=True)
class Rubric:
    """`lines` has a character for each line. A button sends `name`, its line, and y or n."""

    question: Question
    part: Written
    typed: str
    lines: str
    name: str = ""
    reworded: bool = False  # since it was scored

    @property
    def score(self) -> float:
        return self.part.points_for({n for n, mark in enumerate(self.lines) if mark == MET})

    @property
    def left(self) -> int:
        return self.lines.count(UNSCORED)

    def text(self) -> str:
        """For a study partner or a tutor. It leaves out the self-score, which would sway them."""
        points = with_unit(self.part.points) + ("" if self.part.weights else ", shared equally")
        lines = enumerate(self.part.rubric)
        rubric = "\n".join(f"{n + 1}. {line}{line_worth(self.part, n)}" for n, line in lines)
        return graphs_in_words(
            f"Question: {self.question.title}\n\n{self.question.givens}\n\n{self.part.prompt}\n\n"
            f"Rubric ({points})\n{rubric}\n\nMy answer\n{self.typed}\n"
        )

    def html(self) -> str:
        return render("apps/card/rubric.html", rubric=self, choices={MET: "Yes", MISSED: "No"})
