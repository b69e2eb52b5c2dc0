"""What a written mock exam is, and the helpers that one is written with."""

import tomllib
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from grader.course import parts as p
from grader.course.drawing.question_type import written_task
from grader.marking import Question, Written

MINUTES_PER_POINT = 3  # Exam PA allows 210 minutes for 70 points


@dataclass(frozen=True)
class WrittenExam:
    """One made-up business problem, and its tasks by id.

    A stored exam holds only the ids and a seed, so a task must keep its id, parts and numbers.
    """

    subject: str
    minutes: int
    problem: Callable[[int], str]
    tasks: Mapping[str, Callable[[int], Question]]


def fitted_exam(subject: str, problem: str, *tasks: Question) -> WrittenExam:
    """An exam on models that were fitted once, in R, so that its seed changes nothing."""

    def fixed(task: Question) -> Callable[[int], Question]:
        return lambda _: p.pruned(task)

    minutes = 5 * round(MINUTES_PER_POINT * sum(task.points for task in tasks) / 5)
    whole = p.paragraphs(
        problem,
        "The data are simulated. Each subtask is graded on its own. Write for another actuary "
        "unless a subtask names a different reader.",
    )
    return WrittenExam(subject, minutes, lambda _: whole, {task.id: fixed(task) for task in tasks})


def results_beside(file: str) -> dict[str, Any]:
    """What R printed and plotted, as `scripts/fit_mock_exams.R` stored it."""
    return tomllib.loads(Path(file).with_name("results.toml").read_text("utf-8"))


def subtask(id: str, prompt: str, *points: tuple[str, str]) -> Written:
    """A point for each line of the rubric, given with the model answer's words for that line."""
    return replace(written_task(prompt, *points), id=id)
