"""A written answer beside its rubric, for the student to score line by line and to copy."""

from dataclasses import dataclass

from grader.marking import Question, Written
from grader.render.pages import render
from grader.render.points import points_text

MET, MISSED, UNSCORED = "y", "n", "?"


def points_for(lines: str, out_of: float) -> float:
    """A rubric's lines share its points equally."""
    return out_of * lines.count(MET) / len(lines) if lines else 0.0


@dataclass(frozen=True)
class Rubric:
    """`lines` has a character for each line. A button sends `name`, its line, and y or n."""

    question: Question
    part: Written
    typed: str
    lines: str
    name: str = ""

    @property
    def score(self) -> float:
        return points_for(self.lines, self.part.points)

    @property
    def left(self) -> int:
        return self.lines.count(UNSCORED)

    def text(self) -> str:
        """For a study partner or a tutor. It leaves out the self-score, which would sway them."""
        points = f"{points_text(self.part.points)} point{'' if self.part.points == 1 else 's'}"
        rubric = "\n".join(f"{n}. {line}" for n, line in enumerate(self.part.rubric, 1))
        return (
            f"Question: {self.question.title}\n\n{self.question.givens}\n\n{self.part.prompt}\n\n"
            f"Rubric ({points}, shared equally)\n{rubric}\n\nMy answer\n{self.typed}\n"
        )

    def html(self) -> str:
        return render("rubric.html", rubric=self, choices={MET: "Yes", MISSED: "No"})
