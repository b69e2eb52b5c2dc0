"""The review page in Voila."""

from pathlib import Path

from IPython.display import display

from grader.classroom.review.app import ReviewApp
from grader.classroom.review.graded_class import load_class
from grader.jupyter.bridge import Bridge
from grader.render.card import Notice


def show(folder: str) -> None:
    try:
        display(Bridge(ReviewApp(load_class(Path(folder))), "Review"))
    except (ValueError, OSError) as problem:
        display(Notice(str(problem)))
