"""Fit the models behind the leakage lab, and store their AUCs.

Each repeat draws made-up records, splits them in half, and fits a logistic regression twice: once
properly and once with one kind of leak. Run: python scripts/make_leakage_results.py
"""

import json
from collections.abc import Callable
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from sklearn.base import TransformerMixin
from sklearn.feature_selection import SelectKBest
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import roc_auc_score
from sklearn.preprocessing import StandardScaler

OUT = Path(__file__).parents[1] / "grader" / "course" / "topics" / "leakage" / "lab.json"
RECORDS = (60, 120, 250, 500, 1000)
REPEATS = 40
NEW_CASES = 2000
USEFUL, USELESS = 5, 500  # predictors
MISSING = 0.3

Array = NDArray[np.float64]
Aucs = tuple[float, float, float]  # done properly, with the leak, and the leaky model on new cases


def trial(kind: str, records: int, seed: int) -> Aucs:
    random = np.random.RandomState(seed)
    rows = records + NEW_CASES
    y = np.arange(rows) % 2
    x = random.normal(0.45 * y[:, None], size=(rows, USEFUL))
    train, test, new = slice(records // 2), slice(records // 2, records), slice(records, None)

    def aucs(columns: Array) -> tuple[float, float]:
        scores = LogisticRegression().fit(columns[train], y[train]).decision_function(columns)
        return roc_auc_score(y[test], scores[test]), roc_auc_score(y[new], scores[new])

    if kind == "late":
        # A field that is filled in once the outcome is known. For new cases it is still 0.
        late = (random.random(rows) < np.where(y, 0.9, 0.05)) & (np.arange(rows) < records)
        return aucs(x)[0], *aucs(np.column_stack([x, late]))

    step: Callable[[], TransformerMixin]
    if kind == "imputation":
        x, step = np.where(random.random(x.shape) < MISSING, np.nan, x), SimpleImputer
    elif kind == "scaling":
        x, step = x * 10.0 ** np.arange(USEFUL), StandardScaler
    else:
        x, step = np.hstack([x, random.normal(size=(rows, USELESS))]), lambda: SelectKBest(k=10)
    proper = step().fit(x[train], y[train]).transform(x)
    leaky = step().fit(x[:records], y[:records]).transform(x)
    return aucs(proper)[0], *aucs(leaky)


def main() -> None:
    results = {
        kind: {
            records: np.round([trial(kind, records, seed) for seed in range(REPEATS)], 4).tolist()
            for records in RECORDS
        }
        for kind in ("imputation", "scaling", "selection", "late")
    }
    OUT.write_text(json.dumps(results, separators=(",", ":")) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
