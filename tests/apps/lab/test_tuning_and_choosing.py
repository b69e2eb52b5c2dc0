"""The figures that the labs on tuning and on penalties show, against scikit-learn."""

import numpy as np
import pytest
from sklearn.ensemble import GradientBoostingRegressor
from sklearn.linear_model import ElasticNet, Ridge
from sklearn.metrics import root_mean_squared_error as rmse
from sklearn.model_selection import PredefinedSplit, cross_val_predict
from sklearn.tree import DecisionTreeRegressor

from grader.course.topics.choosing import lab as choosing
from grader.course.topics.tuning import lab as tuning
from tests.apps.lab.reading import figures, look

STRONG, WEAK = choosing.TRUTHS


@pytest.mark.parametrize(("trees", "rate", "draw"), [(30, 0.1, 0), (7, 1.0, 3)])
def test_boosting_agrees_with_scikit_learn(trees, rate, draw):
    ages, costs, _, _ = tuning.claims(draw)
    x = ages[:, None]
    model = GradientBoostingRegressor(n_estimators=trees, learning_rate=rate, max_depth=1)
    held_out = cross_val_predict(model, x, costs, cv=PredefinedSplit(np.arange(80) % 5))
    picture = look("tuning", trees=trees, rate=rate, draw=draw)
    expected = {"Cross-validation": held_out, "Training": model.fit(x, costs).predict(x)}
    for name, predicted in expected.items():
        assert figures(picture, f"{name} RMSE") == pytest.approx([rmse(costs, predicted)], abs=0.51)


def test_the_forest_agrees_with_scikit_learns_trees():
    ages, costs, test_ages, test_costs = tuning.claims(0)
    bags = tuning.bootstrap_samples(0)[:20]
    trees = [DecisionTreeRegressor().fit(ages[bag, None], costs[bag]) for bag in bags]
    own, new = (np.array([t.predict(x[:, None]) for t in trees]) for x in (ages, test_ages))
    unseen = [~np.isin(np.arange(80), bag) for bag in bags]
    expected = {
        "Training": rmse(costs, own.mean(axis=0)),
        "Out-of-bag": rmse(costs, np.average(own, axis=0, weights=unseen)),
        "Test": rmse(test_costs, new.mean(axis=0)),
    }
    picture = look("tuning", "forest", trees=20)
    for name, error in expected.items():
        assert figures(picture, f"{name} RMSE") == pytest.approx([error], abs=0.51)


def test_the_lab_on_trees_shows_what_its_chapter_says():
    fast, slow = (tuning.boosted(rate, 0).errors for rate in (0.1, 0.01))
    assert (np.diff(fast["Training"]) < 0).all()
    assert fast["Cross-validation"][-1] > 1.1 * fast["Cross-validation"].min()
    assert 8 < slow["Cross-validation"].argmin() / fast["Cross-validation"].argmin() < 12
    assert "underfits" in look("tuning").sentence
    assert "overfits" in look("tuning", trees=1000).sentence
    out_of_bag, test, training = tuning.forest(0).errors.values()
    assert test[-1] < 1.01 * test.min()
    assert abs(out_of_bag[-1] - test[-1]) < (test[-1] - training[-1]) / 10


@pytest.mark.parametrize(
    ("method", "penalty", "model"),
    [
        ("Lasso", 0.01, ElasticNet(alpha=0.01, l1_ratio=1, tol=1e-8)),
        ("Elastic net", 0.5, ElasticNet(alpha=0.5, l1_ratio=0.5, tol=1e-8)),
        ("Ridge", 2, Ridge(alpha=2 * 30)),
    ],
)
def test_the_penalty_lab_agrees_with_scikit_learn(method, penalty, model):
    model.set_params(fit_intercept=False)
    fits = np.array([model.fit(x, y).coef_ for x, y in zip(*choosing.samples(STRONG), strict=True)])
    errors = fits - choosing.TRUTHS[STRONG]
    picture = look("choosing", method=method, penalty=penalty, draw=2)
    expected = {
        "Bias squared": np.sum(errors.mean(axis=0) ** 2),
        "+ Variance": np.trace(np.cov(fits.T, bias=True)),
        "= Expected squared error": np.mean(np.sum(errors**2, axis=1)) + 4,
    }
    for label, value in expected.items():
        assert figures(picture, label) == pytest.approx([value], abs=0.0051), label
    assert f"{np.sum(fits[2] == 0)} of the 10" in picture.sentence


def test_the_lasso_wins_with_a_few_strong_predictors_and_ridge_with_many_weak_ones():
    for truth, winner in ((STRONG, 1.0), (WEAK, 0.0)):
        assert min((0.0, 1.0), key=lambda a: choosing.refits(truth, a).expected.min()) == winner
    assert choosing.refits(STRONG, 0.0).coefficients.all()
