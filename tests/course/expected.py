"""The independent answers of every topic, gathered from each folder's `expected.py`.

A number whose part declares mistakes is a `Worked`, which holds the value that each of them gives.
A `Says` stands for the lettered option that holds those words. Judgments are model-labelled. A
choice with several right options, or a set, lists them with commas.
"""

from importlib import import_module
from types import SimpleNamespace

from grader import course

_TOPICS = [import_module(f"{each.package}.expected") for each in course.CHAPTERS]


def _declared(name):
    return [getattr(topic, name) for topic in _TOPICS if hasattr(topic, name)]


def _merged(name):
    return {key: value for table in _declared(name) for key, value in table.items()}


QUESTIONS, TYPES = _merged("QUESTIONS"), _merged("TYPES")
# For a type, the givens that its text does not print as they are.
NOT_SHOWN = _merged("NOT_SHOWN")
# Types whose givens are all situations in words.
WORDS_ONLY = set().union(*_declared("WORDS_ONLY"))
# Mistakes about one story, with no numbers to draw. Review asks that question again.
OF_ONE_STORY = set().union(*_declared("OF_ONE_STORY"))


def answers(name, givens):
    return TYPES[name](SimpleNamespace(**givens))
