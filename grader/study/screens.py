"""The quiz's state as HTML. It holds no key until the student has asked for the solution."""

from dataclasses import asdict
from datetime import date
from pathlib import Path

from jinja2 import ChoiceLoader, PackageLoader

from grader import bank
from grader.render.card import OUTCOMES, Card
from grader.render.form import fields_of
from grader.render.pages import TEMPLATES as SHARED
from grader.render.palette import DARK, LIGHT
from grader.study.mock import EXAM_PLANS
from grader.study.picker import advice_on
from grader.study.progress import ENOUGH, LATEST, SECURE, WEIGHTS
from grader.study.quiz import Quiz
from grader.study.reader import pieces_of


def when_due(due: date | None, today: date) -> str:
    if due is None:
        return "not begun"
    days = (due - today).days
    return "due now" if days <= 0 else "review tomorrow" if days == 1 else f"review in {days} days"


TEMPLATES = SHARED.overlay(
    loader=ChoiceLoader([PackageLoader("grader.study", "static"), PackageLoader("grader.render")])
)
TEMPLATES.globals = SHARED.globals | {
    "Card": Card,
    "advice_on": advice_on,
    "chapter_of": bank.chapter,
    "fields_of": fields_of,
    "is_here": lambda chapter: Path(f"{chapter.name}.ipynb").is_file(),
    "outcomes": OUTCOMES,
    "exam_plans": EXAM_PLANS,
    "pieces_of": pieces_of,
    "rules": {"enough": ENOUGH, "latest": LATEST, "secure": SECURE, "weights": WEIGHTS},
    "when_due": when_due,
}
STYLE = TEMPLATES.get_template("quiz.css").render(light=asdict(LIGHT), dark=asdict(DARK))


def screen_of(quiz: Quiz) -> str:
    name = "chapter" if quiz.reading else quiz.screen
    # Read before the template looks at the store's trouble, which reading may bring to light.
    progress = quiz.progress if name in ("home", "progress") else None
    return TEMPLATES.get_template(f"{name}.html").render(quiz=quiz, progress=progress)
