"""What the package draws, grades and plots. It is run in CPython and in Pyodide, to compare."""

import re

import grader
from grader import course
from grader.apps.card.card import Card
from grader.apps.lab.app import LabApp
from grader.course import labs

SEEDS = (1, 2**32 - 1)  # Pyodide has 32-bit integers where CPython has 64


def graded(question):
    """The prompt, and the cards for the key, the key with a digit changed, and nonsense."""
    off = {
        part: re.sub(r"\d", lambda d: str(9 - int(d[0])), key, count=1)
        for part, key in question.key.items()
    }
    tries = [question.key, off, dict.fromkeys(question.key, "1/0 or so")]
    return [question.prompt, *(Card(question.check(**answers)).html() for answers in tries)]


def everything():
    found = {name: graded(question) for name, question in course.questions().items()}
    for name in grader.question_types():
        for seed in SEEDS:
            found[f"{name} {seed}"] = graded(grader.draw(name, seed).with_discussion())
    for name in labs.NAMES:
        lab = labs.load(name)
        for preset in lab.presets:
            message = {"action": "draw", "preset": preset.name, "settings": {}}
            found[f"lab {name} {preset.name}"] = LabApp(lab, preset).reply(message)
    return found
