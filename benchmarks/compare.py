"""Time `grader.compare` beside two calls of scikit-learn's `roc_auc_score`, and measure its memory.

Run with `python benchmarks/compare.py [ROWS]`. The status is 1 if a target is missed.
"""

import subprocess
import sys
import tempfile
import time
import timeit
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd
from sklearn.metrics import roc_auc_score

import grader
from grader.comparison.paired_metrics import METRICS

AUC_TARGET, OTHER_TARGET = 1, 5
# Ten times the rows: sorting adds a fifth to linear growth, and leaving the cache adds more.
GROWTH_TARGET = 20
MEMORY_TARGET_MB = 1000

# The command runs in a process of its own, so that its peak is not this script's.
PEAK_MEMORY = """
import resource, subprocess, sys
subprocess.run(sys.argv[1:], check=True, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
peak = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss
print(peak / 1e6 if sys.platform == "darwin" else peak * 1024 / 1e6)
"""


def made_up_table(rows: int) -> pd.DataFrame:
    """Events at about 10% and skewed costs, each with two models whose scores are all distinct."""
    random = np.random.default_rng(0)
    risk = random.normal(size=rows)
    table = {"event": (random.random(rows) < 1 / (1 + np.exp(2.6 - risk))).astype(int)}
    table["cost"] = random.gamma(2, 500 * np.exp(risk / 2))
    for model, noise in (("a", 0.5), ("b", 0.7)):
        seen = risk + random.normal(scale=noise, size=rows)
        table[f"event_{model}"] = 1 / (1 + np.exp(2.6 - seen))
        table[f"cost_{model}"] = 1000 * np.exp(seen / 2)
    return pd.DataFrame(table)


def comparison(table: pd.DataFrame, metric: str) -> dict[str, object]:
    """The whole comparison: the audit, the interval, the other metrics and the conclusion."""
    chosen = METRICS[metric]
    target = "cost" if chosen.takes_amounts and chosen.judges == "estimates" else "event"
    models = [f"{target}_a", f"{target}_b"]
    return grader.compare(table, actual=target, models=models, metric=metric).to_dict()


def peer(table: pd.DataFrame) -> list[float]:
    return [roc_auc_score(table["event"], table[model]) for model in ("event_a", "event_b")]


def seconds(work: partial[object]) -> float:
    return min(timeit.repeat(work, timer=time.process_time, number=1, repeat=5))


def from_a_file(table: pd.DataFrame) -> tuple[float, float]:
    """The seconds and peak megabytes of the command, on a CSV file, writing the page as well."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "table.csv"
        table.to_csv(path, index=False)
        command = [sys.executable, "-c", "from grader.cli import main; main()", "compare", path]
        command += ["--actual", "event", "--models", "event_a", "event_b", "--metric", "auc"]
        command += ["--html", path.with_suffix(".html")]
        start = time.perf_counter()
        peak = subprocess.check_output([sys.executable, "-c", PEAK_MEMORY, *command])
        return time.perf_counter() - start, float(peak)


def main(rows: int) -> bool:
    large, small = made_up_table(rows), made_up_table(rows // 10)
    baseline = seconds(partial(peer, large))
    growth = baseline / seconds(partial(peer, small))
    print(f"{rows:,} rows, processor time, best of 5. Growth is against {rows // 10:,} rows.")
    print(f"{'':<20}{'seconds':>8}{'ratio':>8}{'target':>8}{'growth':>8}")
    print(f"{'roc_auc_score twice':<20}{baseline:>8.3f}{'':>16}{growth:>8.1f}")
    met = True
    for metric in METRICS:
        taken = seconds(partial(comparison, large, metric))
        growth = taken / seconds(partial(comparison, small, metric))
        target = AUC_TARGET if metric == "auc" else OTHER_TARGET
        print(f"{metric:<20}{taken:>8.3f}{taken / baseline:>8.2f}{target:>8}{growth:>8.1f}")
        met &= taken <= target * baseline and growth <= GROWTH_TARGET
    taken, peak = from_a_file(large)
    print(f"The command on a CSV file, with --html: {taken:.1f} s, peak {peak:.0f} MB")
    met &= peak <= MEMORY_TARGET_MB
    print("Every target is met." if met else "A target is missed.")
    return met


if __name__ == "__main__":
    sys.exit(0 if main(int(sys.argv[1]) if len(sys.argv) > 1 else 1_000_000) else 1)
