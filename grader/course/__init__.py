"""What is taught. `CHAPTERS` is the registry, and each of its topics is a folder in `topics/`.

Topics share `parts/` (builders of parts), `slips/` (the steps of calculations), `drawing/`
(question types) and `labs/`. `editions/` remembers what each release said.
"""

import re
from dataclasses import dataclass
from functools import cache, cached_property
from importlib import import_module
from pathlib import Path

from grader.course.editions import with_history
from grader.course.parts.text import with_minus_signs
from grader.files.errors import UserError
from grader.marking import Question
from grader.marking.names import resolve_name, unknown


@dataclass(frozen=True)
class Chapter:
    """`name` is the notebook's file name without `.ipynb`. `part` heads it in the contents."""

    name: str
    topic: str
    title: str
    part: str = ""

    @property
    def number(self) -> int:
        return int(self.name.partition("-")[0])

    @property
    def folder(self) -> Path:
        return Path(__file__).with_name("topics") / self.topic

    @property
    def package(self) -> str:
        return f"{__name__}.topics.{self.topic}"

    @cached_property
    def questions(self) -> tuple[Question, ...]:
        declared = import_module(f"{self.package}.questions").QUESTIONS
        return tuple(with_history(with_minus_signs(each)) for each in declared)

    @cached_property
    def ids(self) -> frozenset[str]:
        """Those of its questions and types, known without importing them. Building writes them."""
        return frozenset(
            name for path in self.folder.glob("ids.txt") for name in path.read_text("utf-8").split()
        )


ONE = "Part one: comparing like for like"
TWO = "Part two: measuring what the business needs"
THREE = "Part three: comparing models as the exam does"
FOUR = "Part four: graphs, and choosing a model"

CHAPTERS = (
    Chapter("00-start-here", "start", "Start here"),
    Chapter("01-what-must-match", "match", "What must match", ONE),
    Chapter("02-different-samples", "samples", "Different samples and confusion counts", ONE),
    Chapter("03-thresholds-and-rare-events", "thresholds", "Thresholds and rare events", ONE),
    Chapter("04-targets-and-units", "targets", "Different targets and units", ONE),
    Chapter("05-mae-against-rmse", "errors", "MAE versus RMSE", ONE),
    Chapter("06-leakage", "leakage", "Leakage", ONE),
    Chapter("07-the-audit", "audit", "The audit and the scope of a conclusion", ONE),
    Chapter("08-is-the-gap-real", "gap", "Is the difference real?", TWO),
    Chapter("09-ranking-a-population", "ranking", "Ranking a population", TWO),
    Chapter("10-judging-estimates", "estimates", "Evaluating numeric predictions", TWO),
    Chapter("11-goal-to-metric", "goals", "From business goal to metric", TWO),
    Chapter("12-when-metrics-disagree", "disagree", "When metrics disagree", TWO),
    Chapter("13-case-study", "case", "Case study: medical costs", TWO),
    Chapter(
        "15-training-and-test-error",
        "validation",
        "Training error, test error and cross-validation",
        THREE,
    ),
    Chapter("16-likelihood-aic-and-deviance", "likelihood", "Likelihood, AIC and deviance", THREE),
    Chapter("17-writing-for-the-grader", "writing", "Writing for the grader", THREE),
    Chapter("18-diagnostic-graphs", "diagnostics", "Diagnostic graphs", FOUR),
    Chapter("19-graphs-that-compare", "charts", "Graphs that compare models", FOUR),
    Chapter("20-tuning-curves", "tuning", "Tuning curves", FOUR),
    Chapter("21-choosing-a-model", "choosing", "Choosing among models", FOUR),
)
# It has coding exercises, and no topic or questions. It comes after every part.
APPENDIX = Chapter("14-python-appendix", "", "Appendix: the metrics in Python", "Optional")
PARTS = {
    part: tuple(each for each in CHAPTERS if each.part == part)
    for part in dict.fromkeys(each.part for each in CHAPTERS if each.part)
}


def chapter(name: str) -> Chapter:
    """A chapter, by its file name, its topic or its number."""
    if number := re.fullmatch(r"(?:chapter\W*)?(\d+)", name.strip(), re.IGNORECASE):
        for each in (each for each in CHAPTERS if each.number == int(number[1])):
            return each
        numbers = ", ".join(str(each.number) for each in CHAPTERS)
        raise UserError(f"No chapter with questions has the number {name}. They are {numbers}.")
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
