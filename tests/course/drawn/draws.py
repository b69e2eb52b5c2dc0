"""The seeded draws that the tests share. GRADER_DRAWS sets how many there are of each type."""

import os
from functools import cache

from grader.course import drawing
from grader.course.editions import EDITION, SEEDS

DRAWS = int(os.environ.get("GRADER_DRAWS", "15"))
# A guess's score is a mean over draws, and says little on fewer than these.
MANY = max(DRAWS, 120)
# These are the draws that students get now. tests/released pins those of earlier editions.
FIRST = EDITION * SEEDS


@cache
def question(name, seed):
    return drawing.draw(name, FIRST + seed)


@cache
def givens(name, seed):
    return drawing.draw_givens(name, FIRST + seed)


def questions(name, count=DRAWS):
    return [question(name, seed) for seed in range(count)]


def with_givens(name, count=DRAWS):
    return [(question(name, seed), givens(name, seed)) for seed in range(count)]
