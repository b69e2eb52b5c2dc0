"""The chapters in reading order. A chapter's questions are in the bank file named for its topic."""

from dataclasses import dataclass
from functools import cache, cached_property
from importlib import import_module

from grader.course.parts.text import with_minus_signs
from grader.files.errors import UserError
from grader.marking import Question
from grader.marking.names import resolve_name, unknown


@dataclass(frozen=True)
class Chapter:
    """`name` is the notebook's file name without `.ipynb`."""

    name: str
    topic: str
    title: str

    @cached_property
    def questions(self) -> tuple[Question, ...]:
        return tuple(
            map(
                with_minus_signs,
                import_module(f"grader.course.topics.{self.topic}.questions").QUESTIONS,
            )
        )


CHAPTERS = (
    Chapter("00-start-here", "start", "Start here"),
    Chapter("01-what-must-match", "match", "What must match"),
    Chapter("02-different-samples", "samples", "Different samples and confusion counts"),
    Chapter("03-thresholds-and-rare-events", "thresholds", "Thresholds and rare events"),
    Chapter("04-targets-and-units", "targets", "Different targets and units"),
    Chapter("05-mae-against-rmse", "errors", "MAE versus RMSE"),
    Chapter("06-leakage", "leakage", "Leakage"),
    Chapter("07-the-audit", "audit", "The audit and the scope of a conclusion"),
    Chapter("08-is-the-gap-real", "gap", "Is the difference real?"),
    Chapter("09-ranking-a-population", "ranking", "Ranking a population"),
    Chapter("10-judging-estimates", "estimates", "Evaluating numeric predictions"),
    Chapter("11-goal-to-metric", "goals", "From business goal to metric"),
    Chapter("12-when-metrics-disagree", "disagree", "When metrics disagree"),
    Chapter("13-case-study", "case", "Case study: medical costs"),
    Chapter(
        "15-training-and-test-error",
        "validation",
        "Training error, test error and cross-validation",
    ),
    Chapter("16-likelihood-aic-and-deviance", "likelihood", "Likelihood, AIC and deviance"),
    Chapter("17-writing-for-the-grader", "writing", "Writing for the grader"),
)


def chapter(name: str) -> Chapter:
    """A chapter, by its file name or its topic."""
    known = {key: each for each in CHAPTERS for key in (each.name, each.topic)}
    if found := resolve_name(name.removesuffix(".ipynb"), known):
        return known[found]
    raise UserError(unknown("chapter", name, [each.name for each in CHAPTERS]))


@cache
def questions() -> dict[str, Question]:
    """Every question of the workbook, by id."""
    return {each.id: each for chapter in CHAPTERS for each in chapter.questions}


def question(name: str) -> Question:
    if found := resolve_name(name, questions()):
        return questions()[found]
    raise UserError(unknown("question", name, questions()))
