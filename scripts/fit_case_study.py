"""Fit the case study's models on the training people, and store their predictions for everyone.

    python scripts/fit_case_study.py
    python scripts/summarise_case_study.py

Another version of scikit-learn may give slightly different predictions, and so different keys.
That is why they are stored: run this only to change the case study.
"""

import pandas as pd
from extract_randhie import store
from sklearn.base import BaseEstimator
from sklearn.ensemble import RandomForestClassifier, RandomForestRegressor
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LogisticRegression, TweedieRegressor
from sklearn.pipeline import Pipeline, make_pipeline
from sklearn.preprocessing import StandardScaler

from grader import data

FOREST = {"n_estimators": 200, "min_samples_leaf": 20, "max_features": 4, "random_state": 0}


def prepared(model: BaseEstimator) -> Pipeline:
    """Inside a pipeline, imputation and scaling are learned from the training rows alone."""
    return make_pipeline(SimpleImputer(strategy="median"), StandardScaler(), model)


def admission(model: BaseEstimator, members: pd.DataFrame, predictors: list[str]) -> pd.Series:
    training = members[members["part"] == "training"]
    fitted = prepared(model).fit(training[predictors], training["totadm"] > 0)
    return pd.Series(fitted.predict_proba(members[predictors])[:, 1]).round(5)


def dollars(model: BaseEstimator, members: pd.DataFrame, target: str) -> pd.Series:
    training, predictors = members[members["part"] == "training"], list(data.PREDICTORS)
    fitted = prepared(model).fit(training[predictors], training[target])
    return pd.Series(fitted.predict(members[predictors])).round(2)


def predict(members: pd.DataFrame) -> pd.DataFrame:
    known = list(data.PREDICTORS)
    tweedie = TweedieRegressor(power=1.5, link="log", alpha=0, max_iter=1000)
    return pd.DataFrame(
        {
            "person": members["zper"],
            "year": members["year"],
            "part": members["part"],
            "admitted": (members["totadm"] > 0).astype(int),
            "glm_admission": admission(LogisticRegression(C=float("inf")), members, known),
            "forest_admission": admission(RandomForestClassifier(**FOREST), members, known),
            "cost": members["meddol"],
            "glm_cost": dollars(tweedie, members, "meddol"),
            "forest_cost": dollars(RandomForestRegressor(**FOREST), members, "meddol"),
            # The colleague's two extra models: an easier target, and a predictor that leaks.
            "outpatient": members["outpdol"],
            "forest_outpatient": dollars(RandomForestRegressor(**FOREST), members, "outpdol"),
            "leaky_admission": admission(
                RandomForestClassifier(**FOREST), members, [*known, "mdvis"]
            ),
        }
    )


if __name__ == "__main__":
    store(predict(pd.DataFrame(data.members())), data.PREDICTIONS)
