"""How often a wrong number that no question lists is named, rightly and by coincidence.

Run with `python benchmarks/mistakes.py [DRAWS]`. The status is 1 if more than 5% of random wrong
values near the key get a derived name, in any question type.
"""

import sys
from collections import Counter
from collections.abc import Callable
from math import sqrt
from random import Random
from statistics import fmean, median
from types import SimpleNamespace
from typing import Any

import grader
from grader import course
from grader.course import drawing
from grader.marking import Number, Question
from grader.marking.derived import DERIVED
from grader.marking.rounding import fixed

LIMIT, TRIES = 0.05, 30


def errors(g: Any) -> list[float]:
    return [p - a for a, p in zip(g.actual, g.predicted, strict=True)]


def sse(g: Any) -> float:
    return sum(e**2 for e in errors(g))


def pairs(g: Any) -> tuple[int, int, int]:
    """Won, tied and all."""
    cases = list(zip(g.actual, g.scores, strict=True))
    gaps = [s - t for a, s in cases if a for b, t in cases if not b]
    return sum(gap > 0 for gap in gaps), gaps.count(0), len(gaps)


def top(g: Any, more: int = 0) -> float:
    return float(sum(g.events[: g.taken + more]))


def pooled(g: Any, weights: list[float]) -> float:
    return sqrt(fmean([rmse**2 for rmse in g.rmses], weights))


# Made-up wrong calculations, worked from the givens alone. No question lists any of them.
PLAUSIBLE: list[tuple[str, str, Callable[[Any], float]]] = [
    ("rates-from-table", "sensitivity", lambda g: g.tp / (g.tp + g.tn)),
    ("rates-from-table", "sensitivity", lambda g: (g.tp + g.fp) / (g.tp + g.fn)),
    ("rates-from-table", "sensitivity", lambda g: g.tn / (g.tn + g.fn)),
    ("rates-from-table", "specificity", lambda g: g.tn / (g.tn + g.tp)),
    ("rates-from-table", "specificity", lambda g: g.fp / (g.fp + g.tp)),
    ("rates-from-table", "precision", lambda g: g.tp / g.fp),
    ("rates-from-table", "precision", lambda g: (g.tp + g.fp) / g.tp),
    ("rates-from-table", "accuracy", lambda g: g.tp / (g.tp + g.fn + g.fp + g.tn)),
    ("rates-from-table", "accuracy", lambda g: (g.tp + g.tn) / (g.fp + g.fn)),
    ("false-alarms-and-f1", "false_positive_rate", lambda g: g.fp / g.tn),
    ("false-alarms-and-f1", "false_positive_rate", lambda g: g.fn / (g.fn + g.tp)),
    ("false-alarms-and-f1", "f1", lambda g: g.tp / (g.tp + g.fp + g.fn)),
    ("false-alarms-and-f1", "f1", lambda g: g.tp / sqrt((g.tp + g.fp) * (g.tp + g.fn))),
    ("mae-and-rmse", "rmse", lambda g: sqrt(sse(g)) / len(g.actual)),
    ("mae-and-rmse", "rmse", lambda g: abs(fmean(errors(g)))),
    ("mae-and-rmse", "rmse", lambda g: sqrt(median(e**2 for e in errors(g)))),
    ("mae-and-rmse", "rmse", lambda g: sqrt(fmean(p**2 for p in g.predicted))),
    ("mae-and-rmse", "rmse", lambda g: sse(g) / (len(g.actual) - 1)),
    ("mae-and-rmse", "rmse", lambda g: sqrt(fmean(e**2 for e in errors(g)[:-1]))),
    ("mae-and-rmse", "mae", lambda g: max(map(abs, errors(g)))),
    ("mae-and-rmse", "mae", lambda g: sqrt(fmean(map(abs, errors(g))))),
    ("mae-and-rmse", "mae", lambda g: sum(map(abs, errors(g))) / sum(g.actual)),
    ("rmse-in-dollars", "mse", lambda g: fmean(errors(g)) ** 2),
    ("rmse-in-dollars", "mse", lambda g: sum(map(abs, errors(g))) ** 2 / len(g.actual)),
    ("rmse-in-dollars", "mse", lambda g: fmean(e * abs(e) for e in errors(g))),
    ("rmse-in-dollars", "dollars", lambda g: sqrt(sse(g) / len(g.actual)) * g.unit * 10),
    ("r-squared", "sst", lambda g: sum(a**2 for a in g.actual)),
    ("r-squared", "sst", lambda g: sum((a - fmean(g.predicted)) ** 2 for a in g.actual)),
    ("r-squared", "r_squared", lambda g: 1 - sse(g) / sum(a**2 for a in g.actual)),
    ("pooled-rmse", "rmse", lambda g: pooled(g, [sum(g.sizes) - size for size in g.sizes])),
    ("pooled-rmse", "rmse", lambda g: sqrt(fmean(g.rmses, g.sizes))),
    ("auc-by-pairs", "auc", lambda g: pairs(g)[0] / (pairs(g)[2] - pairs(g)[1])),
    ("auc-by-pairs", "auc", lambda g: (pairs(g)[0] + pairs(g)[1] / 2) / len(g.actual) ** 2),
    ("gain-and-lift", "gain", lambda g: top(g, 1) / sum(g.events)),
    ("gain-and-lift", "gain", lambda g: 1 - top(g) / sum(g.events)),
    ("gain-and-lift", "lift", lambda g: top(g) / sum(g.events) - g.taken / len(g.events)),
    ("gain-and-lift", "lift", lambda g: fmean(g.events[: g.taken]) / fmean(g.events[g.taken :])),
    ("interval-for-a-gap", "standard_error", lambda g: g.deviation**2 / g.cases),
    ("interval-for-a-gap", "high", lambda g: g.maes[0] - g.maes[1] + 1.96 * g.deviation),
    (
        "interval-for-a-gap",
        "low",
        lambda g: g.maes[0] - g.maes[1] - 1.645 * g.deviation / sqrt(g.cases),
    ),
    ("cost-of-errors", "cost_a", lambda g: g.flag * g.tp[0] + g.miss * (g.events - g.tp[0])),
    ("profit-and-roi", "net", lambda g: (g.value - g.cost) * g.selected - g.fixed),
    ("profit-and-roi", "roi", lambda g: (g.found * g.value - g.fixed) / (g.selected * g.cost) - 1),
    ("break-even", "break_even", lambda g: g.false_alarm / (g.miss - g.false_alarm)),
]


def outcome(question: Question, part: Number, value: float) -> str:
    typed = fixed(value, part.places, commas=False)
    got = question.check(**{part.id: typed}).parts[part.id]
    if got.status != "wrong":
        return "not wrong"
    return "unnamed" if not got.mistake else "derived" if got.mistake in DERIVED else "listed"


def false_alarms(questions: list[Question], reach: float) -> Counter[str]:
    """Random values within this share of the key, on the parts that can derive a name."""
    random = Random(0)
    return Counter(
        outcome(question, part, part.value * random.uniform(1 - reach, 1 + reach))
        for question in questions
        for part in question.parts
        if isinstance(part, Number) and part.calculation and part.value
        for _ in range(TRIES)
    )


def share(counts: Counter[str]) -> float:
    return counts["derived"] / (counts.total() - counts["not wrong"] or 1)


def named(name: str, part_id: str, work_out: Callable[[Any], float], draws: int) -> Counter[str]:
    counts: Counter[str] = Counter()
    for seed in range(draws):
        givens = drawing.draw_givens(name, seed)
        question = drawing.build(name, givens)
        (part,) = (each for each in question.parts if each.id == part_id)
        assert isinstance(part, Number)
        counts[outcome(question, part, work_out(SimpleNamespace(**givens)))] += 1
    return counts


def main(draws: int = 20) -> int:
    groups = {name: [grader.draw(name, seed) for seed in range(draws)] for name in drawing.TYPES}
    groups["the chapters"] = list(course.questions().values())
    highest = 0.0
    for reach in (0.1, 0.25, 0.5):
        counts = {name: false_alarms(questions, reach) for name, questions in groups.items()}
        worst, total = max(counts, key=lambda n: share(counts[n])), sum(counts.values(), Counter())
        highest = max(highest, share(counts[worst]))
        print(
            f"Within {reach:.0%} of the key: {share(total):.1%} of "
            f"{total.total() - total['not wrong']:,} wrong values get a derived name. "
            f"The highest is {share(counts[worst]):.1%}, in {worst}."
        )
    rows = [named(*row, draws) for row in PLAUSIBLE]
    for (name, part_id, _), row in zip(PLAUSIBLE, rows, strict=True):
        print(f"  {name} {part_id}: {dict(row)}")
    total, usually = sum(rows, Counter()), sum(row["derived"] > row["unnamed"] for row in rows)
    print(
        f"{usually} of {len(rows)} unlisted calculations are named on most draws. Of the values "
        f"that no listed mistake gives, {total['derived']} of "
        f"{total['derived'] + total['unnamed']} are named."
    )
    return int(highest > LIMIT)


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
