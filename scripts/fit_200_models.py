"""Fit 200 models of hospital admission, and store each one's metrics on the same test cases.

    python scripts/fit_200_models.py

There are 40 models from each of five families. Each draws its settings and its predictors at
random, as a wide search for a model would. None is dropped or reweighted to steer the result.
"""

import numpy as np
import pandas as pd
from extract_randhie import store
from fit_case_study import admission
from rich.progress import track
from sklearn.base import BaseEstimator
from sklearn.ensemble import GradientBoostingClassifier, RandomForestClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.neighbors import KNeighborsClassifier
from sklearn.tree import DecisionTreeClassifier

from grader import data, metrics

COUNT = 200
FEWEST_PREDICTORS = 6
LEAVES = [5, 10, 20, 50, 100]
FAMILIES = {
    "Logistic regression": (LogisticRegression, {"C": [0.001, 0.01, 0.1, 1, 10]}),
    "Decision tree": (
        DecisionTreeClassifier,
        {"max_depth": [2, 3, 4, 6, 8], "min_samples_leaf": LEAVES},
    ),
    "Random forest": (
        RandomForestClassifier,
        {"n_estimators": [25, 50], "max_depth": [3, 5, 8, 12], "min_samples_leaf": LEAVES},
    ),
    "Boosted trees": (
        GradientBoostingClassifier,
        {"n_estimators": [25, 50], "max_depth": [1, 2, 3], "learning_rate": [0.03, 0.1, 0.3]},
    ),
    "Nearest neighbours": (KNeighborsClassifier, {"n_neighbors": [25, 50, 100, 200]}),
}


def draw_model(family: str, random: np.random.Generator) -> tuple[BaseEstimator, str]:
    kind, choices = FAMILIES[family]
    settings = {name: values[random.integers(len(values))] for name, values in choices.items()}
    model = kind(**settings)
    if "random_state" in model.get_params():
        model.set_params(random_state=0)
    return model, ", ".join(f"{name}={value}" for name, value in settings.items())


def measure(admitted: pd.Series, scores: pd.Series) -> dict[str, float | None]:
    """The errors are those of the predicted probability against an outcome of 0 or 1."""
    return {
        "auc_70": metrics.auc(admitted, scores, depth=0.7),
        "rmse": metrics.rmse(admitted, scores),
        "auc": metrics.auc(admitted, scores),
        "lift_1": metrics.lift(admitted, scores, 0.01),
        "lift_10": metrics.lift(admitted, scores, 0.1),
        "gain_33": metrics.gain(admitted, scores, 0.33),
        "accuracy": metrics.confusion_at(admitted, scores, 0.5).accuracy,
        "mae": metrics.mae(admitted, scores),
        "r_squared": metrics.r_squared(admitted, scores),
        "bias": abs(metrics.mean_error(admitted, scores, convention="actual - predicted")),
    }


def fit_one(number: int, members: pd.DataFrame) -> dict[str, object]:
    """The model's number is its seed, so any one of them can be fitted again alone."""
    random = np.random.default_rng(number)
    family = list(FAMILIES)[(number - 1) % len(FAMILIES)]
    model, settings = draw_model(family, random)
    count = random.integers(FEWEST_PREDICTORS, len(data.PREDICTORS), endpoint=True)
    predictors = random.choice(data.PREDICTORS, count, replace=False).tolist()
    test = members["part"] == "test"
    scores = admission(model, members, predictors)[test]
    described = {"model": number, "family": family, "settings": settings, "predictors": count}
    return described | measure((members["totadm"][test] > 0).astype(int), scores)


if __name__ == "__main__":
    everyone = pd.DataFrame(data.members())
    rows = [fit_one(number, everyone) for number in track(range(1, COUNT + 1), "Fitting")]
    store(pd.DataFrame(rows), data.MODELS)
