"""Seeded chance that is the same everywhere.

Python promises that only `random()` gives the same sequence in every version, so all else is
built on it here.
"""

from collections.abc import Iterable, Sequence
from random import Random
from typing import TypeVar

from grader.course.editions import EDITION

T = TypeVar("T")


class Dice:
    def __init__(self, seed: str, edition: int = EDITION) -> None:
        self.edition = edition
        self._random = Random(seed).random

    def chance(self, probability: float = 0.5) -> bool:
        return self._random() < probability

    def pick(self, options: Sequence[T]) -> T:
        return options[int(self._random() * len(options))]

    def integer(self, low: int, high: int, step: int = 1) -> int:
        """From `low` to `high`, both included."""
        return self.pick(range(low, high + 1, step))

    def integers(self, count: int, low: int, high: int) -> tuple[int, ...]:
        return tuple(self.integer(low, high) for _ in range(count))

    def shuffled(self, items: Iterable[T]) -> tuple[T, ...]:
        return tuple(sorted(items, key=lambda _: self._random()))

    def some(self, items: Iterable[T], count: int) -> tuple[T, ...]:
        """So many different items, in any order."""
        return self.shuffled(items)[:count]
