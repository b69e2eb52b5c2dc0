"""The written mock exams, a folder for each. Stored exams hold the names in `EXAMS`."""

from dataclasses import replace

from grader.course import parts as p
from grader.course.mocks import absence, claims, lapses, water
from grader.marking import Question

EXAMS = {"case": claims.EXAM, "water": water.EXAM, "lapses": lapses.EXAM, "absence": absence.EXAM}
TASKS = {name: exam for exam in EXAMS.values() for name in exam.tasks}


def task(name: str, seed: int, *, alone: bool = False) -> Question:
    """One task. If it is asked `alone`, as in review, it begins with the business problem."""
    exam = TASKS[name]
    question = exam.tasks[name](seed)
    return replace(
        question, id=name, story=p.paragraphs(exam.problem(seed) if alone else "", question.story)
    )
