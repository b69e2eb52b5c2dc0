"""Simulate how often the 95% intervals of `grader compare` hold the true difference.

Run with `python benchmarks/coverage.py [SAMPLES [METRIC...]]`. Samples are drawn from a made-up
population of 250,000 people with four cases each, whose own difference is the truth. The status is
1 if intervals that came without a warning cover clearly less than 92% of the time.
"""

import math
import sys
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from grader.comparison import Difference, paired_difference
from grader.comparison.paired_metrics import METRICS
from grader.metrics.inputs import DomainError

PEOPLE, YEARS = 250_000, 4
THRESHOLD, DEPTH = 0.3, 0.2
FLOOR = 0.92


@dataclass(frozen=True)
class Population:
    """Outcomes and two models' predictions: a row for each person, a column for each year."""

    name: str
    actual: NDArray[np.float64]
    a: NDArray[np.float64]
    b: NDArray[np.float64]

    def true_difference(self, metric: str) -> float:
        actual = self.actual.ravel()
        return figure(metric, actual, self.a.ravel()) - figure(metric, actual, self.b.ravel())


def figure(metric: str, actual: NDArray[np.float64], predicted: NDArray[np.float64]) -> float:
    chosen = METRICS[metric]
    return chosen.value(
        actual, predicted >= THRESHOLD if chosen.uses_threshold else predicted, DEPTH
    )


def populations() -> Iterator[tuple[Population, list[str]]]:
    """A person's risk, luck and each model's misjudgment of them persist from year to year."""
    random = np.random.default_rng(0)

    def persistent() -> NDArray[np.float64]:
        return 0.9 * random.normal(size=(PEOPLE, 1)) + 0.436 * random.normal(size=(PEOPLE, YEARS))

    risk, luck = persistent(), persistent()
    seen = [risk + noise * persistent() for noise in (0.5, 0.8)]
    event = (risk + 1.5 * luck > 1.5).astype(float)
    scores = [1 / (1 + np.exp(1.6 - view)) for view in seen]
    on_events = [name for name, m in METRICS.items() if not m.takes_amounts or m.judges == "order"]
    on_amounts = [name for name, m in METRICS.items() if m.takes_amounts]
    yield Population("events (20%)", event, *scores), on_events
    for name, spread in (("mild costs", 0.3), ("long-tailed costs", 1.2)):
        cost = np.exp(risk / 2 + spread * luck)
        estimates = [np.exp(view / 2 + spread**2 / 2) for view in seen]
        yield Population(name, cost, *estimates), on_amounts
    visits = random.poisson(np.exp(risk / 2 + luck / 2 - 1)).astype(float)
    yield Population("counts", visits, *(np.exp(view / 2 - 0.875) for view in seen)), on_amounts


def sample(
    population: Population, metric: str, cases: int, design: str, random: np.random.Generator
) -> Difference:
    years = 1 if design == "independent" else YEARS
    people = random.integers(PEOPLE * YEARS // years, size=cases // years)
    whole = (population.actual, population.a, population.b)
    columns = (column.reshape(-1, years)[people].ravel() for column in whole)
    groups = np.repeat(np.arange(len(people)), years) if design == "grouped" else None
    return paired_difference(*columns, metric, threshold=THRESHOLD, depth=DEPTH, groups=groups)


def simulate(
    population: Population, metric: str, truth: float, cases: int, design: str, samples: int
) -> bool:
    """Print one row of the table, and say whether it is up to the floor."""
    random = np.random.default_rng(cases)
    covered, warned = [], []
    while len(covered) < samples:
        try:
            result = sample(population, metric, cases, design, random)
        except ValueError:  # the metric is undefined on this sample, and no interval is claimed
            continue
        covered.append(bool(result.interval and result.interval[0] <= truth <= result.interval[1]))
        warned.append(result.caution is not None)
    trusted = np.array(covered)[~np.array(warned)]
    shown = f"{trusted.mean():.1%}" if len(trusted) >= 50 else "-"
    print(
        f"| {population.name} | {metric} | {cases:,} | {design} | {np.mean(covered):.1%} "
        f"| {np.mean(warned):.0%} | {shown} |",
        flush=True,
    )
    if len(trusted) < 50 or design == "groups ignored":
        return True
    return trusted.mean() >= FLOOR - 2 * math.sqrt(FLOOR * (1 - FLOOR) / len(trusted))


def main(samples: int, wanted: list[str]) -> bool:
    print(f"{samples:,} samples a row; a fifth as many for lift.\n")
    print("| Outcome | Metric | Cases | Design | Covered | Warned | Covered, if not warned |")
    print("|---|---|--:|---|--:|--:|--:|")
    plan = [(cases, "independent") for cases in (25, 200, 500, 2000)]
    plan += [(2000, "grouped"), (2000, "groups ignored")]
    met = True
    for population, names in populations():
        for metric in (name for name in names if name in wanted):
            try:
                truth = population.true_difference(metric)
            except DomainError:  # counts of 0 have no gamma deviance
                continue
            lift = metric == "lift"
            for cases, design in plan + [(30_000, "independent")] * lift:
                count = samples // 5 if lift else samples
                met &= simulate(population, metric, truth, cases, design, count)
    print("\nEvery row is up to the floor." if met else "\nA row is below the floor.")
    return met


if __name__ == "__main__":
    samples = int(sys.argv[1]) if len(sys.argv) > 1 else 1000
    sys.exit(0 if main(samples, sys.argv[2:] or list(METRICS)) else 1)
