"""Signs of copying, for the instructor alone. No score rests on them.

Many students share each variant, so equal numbers say nothing, and no source is ever named. What
does count is a wrong answer that is right for another variant. Students are never compared in
pairs, so the time grows in proportion to the class.
"""

import hashlib
import re
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from math import comb, prod

from grader.classroom.grading.scores import Grade
from grader.marking import Number, Question, Result, Written

FEWEST_ANSWERS = 3
MOST_CHANCE = 0.01  # of so good a fit by coincidence, by a rough estimate that errs high
FEWEST_WORDS = 25


@dataclass(frozen=True)
class Fit:
    """Wrong `answers` to one question, as parts and texts, that are right for another variant."""

    question: str
    own: int
    other: int
    answers: tuple[tuple[str, str], ...]
    chance: float

    def __str__(self) -> str:
        answers = ", ".join(f"{part} = {typed[:40]}" for part, typed in self.answers)
        return (
            f"{self.question}: {answers} would be correct for variant {self.other + 1}, but the "
            f"student has variant {self.own + 1}."
        )


@dataclass(frozen=True)
class SameProse:
    place: str
    text: str
    grades: list[Grade]


@dataclass(frozen=True)
class Copying:
    numbers: list[tuple[Grade, list[Fit]]]
    prose: list[SameProse]

    @property
    def students(self) -> int:
        sharing = (grade for each in self.prose for grade in each.grades)
        return len({id(grade) for grade, _ in self.numbers} | set(map(id, sharing)))


def find_copying(pools: Sequence[Sequence[Question]], grades: Sequence[Grade]) -> Copying:
    varying = {n: _Variants(pool) for n, pool in enumerate(pools) if len(pool) > 1}
    numbers = []
    for grade in grades:
        paper = grade.paper
        if paper.results and not paper.withheld:  # or its own variants are not known
            missed = [n for n in varying if _unexplained(paper.results[n])]
            found = (varying[n].best_fit(paper.results[n], paper.variants[n]) for n in missed)
            if fits := _convincing([fit for fit in found if fit], len(missed)):
                numbers.append((grade, fits))
    return Copying(numbers, _same_prose(grades))


def _convincing(fits: list[Fit], missed: int) -> list[Fit]:
    """A student who misses many questions has many chances to fit a few by accident."""
    chance = comb(missed, len(fits)) * prod(fit.chance for fit in fits)
    enough = sum(len(fit.answers) for fit in fits) >= FEWEST_ANSWERS
    return fits if enough and chance <= MOST_CHANCE else []


def _unexplained(result: Result) -> list[str]:
    """The wrong numbers that are no known mistake, and that follow from no earlier answer."""
    return [
        part.id
        for part in result.question.parts
        if isinstance(part, Number)
        and (got := result.parts[part.id]).status == "wrong"
        and not got.mistakes
    ]


class _Values:
    """One part's correct value in each variant, in order."""

    def __init__(self, parts: dict[int, Number]) -> None:
        known = sorted((p.value, variant) for variant, p in parts.items() if p.value is not None)
        self.values, self.variants = [v for v, _ in known], [n for _, n in known]
        self.places = min(part.places for part in parts.values())

    def fitting(self, value: float) -> list[int]:
        reach = 0.999 * 10**-self.places
        start, end = (
            bisect_left(self.values, value - reach),
            bisect_right(self.values, value + reach),
        )
        return self.variants[start:end]

    def chance(self, value: float) -> float:
        """That a stray answer fits a given variant. A round or a common value fits more easily."""
        count = len(self.values)
        spread = 2 * (self.values[3 * count // 4] - self.values[count // 4])
        units = round(value * 10**self.places)
        zeros = len(str(units)) - len(str(units).rstrip("0")) if units else 20
        step = 2 * 10.0 ** (zeros - self.places)
        return max(step / max(spread, step), (len(self.fitting(value)) - 1) / count)


class _Variants:
    def __init__(self, pool: Sequence[Question]) -> None:
        by_part: dict[str, dict[int, Number]] = defaultdict(dict)
        for variant, question in enumerate(pool):
            for part in question.parts:
                if isinstance(part, Number):
                    by_part[part.id][variant] = part
        self.count = len(pool)
        self.parts = {name: _Values(parts) for name, parts in by_part.items()}

    def best_fit(self, result: Result, own: int) -> Fit | None:
        """The variant has to fit most of the numbers typed, and not just the wrong ones."""
        typed = {
            name: float(number[0])
            for name, got in result.parts.items()
            if name in self.parts and (number := re.match(r"-?[\d.]+", got.read_as))
        }
        fitted: dict[int, list[str]] = defaultdict(list)
        for name, value in typed.items():
            for variant in self.parts[name].fitting(value):
                fitted[variant].append(name)
        wrong, fits = _unexplained(result), []
        for variant, names in fitted.items():
            distinct = {typed[name]: name for name in names if name in wrong}
            if variant != own and distinct and 2 * len(names) > len(typed):
                chances = (self.parts[name].chance(value) for value, name in distinct.items())
                answers = tuple((name, result.parts[name].typed) for name in distinct.values())
                chance = min(1, (self.count - 1) * prod(chances))
                fits.append(Fit(result.question.id, own, variant, answers, chance))
        return min(fits, key=lambda fit: (fit.chance, -len(fit.answers)), default=None)


def _words(text: str) -> str:
    return " ".join(re.findall(r"[^\W_]+", text.casefold()))


def _same_prose(grades: Sequence[Grade]) -> list[SameProse]:
    alike: dict[tuple[str, bytes], list[tuple[Grade, Question, Written, str]]] = defaultdict(list)
    for grade in grades:
        for result in grade.paper.results:
            for part in result.question.parts:
                if isinstance(part, Written):
                    text = result.parts[part.id].typed
                    if (words := _words(text)).count(" ") + 1 >= FEWEST_WORDS:
                        digest = hashlib.sha256(words.encode()).digest()
                        place = f"{result.question.id}.{part.id}"
                        alike[place, digest].append((grade, result.question, part, text))
    found = []
    for (place, _), answers in alike.items():
        _, question, part, text = answers[0]
        sharing = [grade for grade, *_ in answers]
        if len({each.paper.group or id(each) for each in sharing}) == 1:
            continue
        # Students can take these words from the question or the workbook, each on their own.
        if _words(text) not in _words(f"{question.givens} {part.prompt} {part.model_answer}"):
            found.append(SameProse(place, text, sharing))
    return found
