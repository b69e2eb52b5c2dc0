"""The review page in Voila."""

from collections.abc import Sequence
from pathlib import Path

from IPython.display import display

from grader.apps.card.card import Notice
from grader.classroom.review.app import ReviewApp
from grader.classroom.review.graded_class import load_class
from grader.hosts.jupyter.bridge import Bridge


def show(folder: str, grader: str = "", only: Sequence[str] = ()) -> None:
    try:
        display(Bridge(ReviewApp(load_class(Path(folder), grader, only)), "Review"))
    except (ValueError, OSError) as problem:
        display(Notice(str(problem)))
