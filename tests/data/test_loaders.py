"""The stored tables are the published data, split by person, with predictions that go with it."""

import numpy as np
import pandas as pd
import pytest
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import mean_absolute_error, roc_auc_score, root_mean_squared_error
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from grader import data

PARTS = ("training", "validation", "test")


@pytest.fixture(scope="module")
def members():
    return pd.DataFrame(data.members())


def refitted(members, predictors, strength):
    """A logistic regression's test probabilities, with the training people's preparation."""
    training, test = members[members.part == "training"], members[members.part == "test"]
    model = LogisticRegression(C=strength)
    pipeline = make_pipeline(SimpleImputer(strategy="median"), StandardScaler(), model)
    pipeline.fit(training[predictors], training.totadm > 0)
    return pipeline.predict_proba(test[predictors])[:, 1]


def test_the_extract_matches_what_is_published_about_the_experiment(members):
    assert len(members) == 20_190
    assert members.meddol.mean() == pytest.approx(171.57, abs=0.01)
    assert (members.totadm > 0).mean() == pytest.approx(0.09, abs=0.005)
    assert members.ghindx.isna().mean() == pytest.approx(0.26, abs=0.005)


def test_race_is_left_out_and_no_predictor_is_known_only_afterwards(members):
    afterwards = {"mdvis", "notmdvis", "totadm", "binexp", "lnmeddol", "meddol", "outpdol"}
    assert "black" not in members
    assert not afterwards & set(data.PREDICTORS)


def test_nobody_is_in_two_parts(members):
    assert set(members.part) == set(PARTS)
    assert members.groupby("zper").part.nunique().max() == 1


@pytest.mark.parametrize("part", PARTS)
def test_predictions_line_up_with_the_members(members, part):
    stored, own = pd.DataFrame(data.predictions(part)), members[members.part == part]
    assert stored.person.tolist() == own.zper.tolist()
    assert stored.year.tolist() == own.year.tolist()
    assert stored.cost.tolist() == own.meddol.tolist()
    assert stored.admitted.tolist() == (own.totadm > 0).tolist()
    assert not stored.isna().any(axis=None)


def test_an_unknown_part_is_refused():
    with pytest.raises(ValueError, match="training, validation, or test"):
        data.predictions("train")


def test_a_caller_cannot_change_what_the_next_one_gets():
    with pytest.raises(ValueError, match="read-only"):
        data.models()["auc"][0] = 1
    data.models().clear()
    assert "auc" in data.models()


def test_the_stored_glm_is_what_fitting_it_again_gives(members):
    again = refitted(members, list(data.PREDICTORS), strength=1e6)
    assert np.abs(again - data.predictions("test")["glm_admission"]).max() < 0.005


def test_there_are_200_models_with_every_measure():
    models = pd.DataFrame(data.models())
    assert models.model.tolist() == list(range(1, 201))
    assert models.family.value_counts().tolist() == [40] * 5
    assert np.isfinite(models[list(data.MEASURES)]).all(axis=None)


def test_a_stored_model_has_the_metrics_that_scikit_learn_gives_it(members):
    models = pd.DataFrame(data.models())
    whole = models[(models.family == "Logistic regression") & (models.predictors == 16)].iloc[0]
    scores = refitted(members, list(data.PREDICTORS), float(whole.settings.removeprefix("C=")))
    admitted = data.predictions("test")["admitted"]
    assert whole.auc == pytest.approx(roc_auc_score(admitted, scores), abs=1e-3)
    assert whole.rmse == pytest.approx(root_mean_squared_error(admitted, scores), abs=1e-4)
    assert whole.mae == pytest.approx(mean_absolute_error(admitted, scores), abs=1e-3)
