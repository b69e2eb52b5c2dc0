"""The figures that part three's labs show, against scikit-learn and SciPy."""

import numpy as np
import pytest
from scipy import stats
from sklearn import metrics as reference
from sklearn.linear_model import LinearRegression, PoissonRegressor
from sklearn.model_selection import PredefinedSplit, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import PolynomialFeatures, StandardScaler

from grader import data
from grader.course.topics.likelihood import lab as likelihood
from grader.course.topics.validation import lab as validation
from tests.apps.lab.reading import after, figures, look


@pytest.mark.parametrize(("degree", "size"), [(1, 40), (4, 30), (9, 200)])
def test_the_overfitting_lab_agrees_with_scikit_learn(degree, size):
    ages, costs = validation.claims(draw=0)
    x, y = ages[:size, None], costs[:size]
    model = make_pipeline(StandardScaler(), PolynomialFeatures(degree), LinearRegression())
    folds = PredefinedSplit(np.arange(size) % 5)
    by_fold = -cross_val_score(model, x, y, cv=folds, scoring="neg_mean_squared_error")
    model.fit(x, y)
    expected = {
        "Training RMSE": reference.mean_squared_error(y, model.predict(x)),
        "Test RMSE": reference.mean_squared_error(costs[500:], model.predict(ages[500:, None])),
        "Cross-validation RMSE": np.sqrt(by_fold).mean() ** 2,  # the mean of the folds' RMSEs
        **{f"Fold {place}": mse for place, mse in enumerate(by_fold, 1)},
    }
    picture = look("validation", degree=degree, size=size)
    for label, mse in expected.items():
        assert figures(picture, label) == pytest.approx([mse**0.5], abs=0.51), label


def test_the_overfitting_lab_shows_what_its_chapter_says():
    def curve(label, **settings):
        return [figures(look("validation", degree=d, **settings), label)[0] for d in range(1, 13)]

    training, test = curve("Training RMSE"), curve("Test RMSE")
    assert training == sorted(training, reverse=True)
    assert min(test[0], test[-1]) > 1.3 * min(test)
    with_more = curve("Test RMSE", size=500)[-1] - curve("Training RMSE", size=500)[-1]
    assert abs(with_more) < (test[-1] - training[-1]) / 3
    assert "underfits" in look("validation", degree=1).sentence
    assert "overfits" in look("validation", degree=12).sentence


@pytest.mark.parametrize(("predictors", "size", "draw"), [(2, 500, 0), (12, 100, 3), (5, 5000, 1)])
def test_the_likelihood_lab_agrees_with_scikit_learn(predictors, size, draw):
    x, y = likelihood.policies(draw)
    x = x[:, 1 : predictors + 1]
    model = PoissonRegressor(alpha=0, solver="newton-cholesky", tol=1e-10)
    mu = model.fit(x[:size], y[:size]).predict(x)
    fit = -2 * stats.poisson.logpmf(y[:size], mu[:size]).sum()
    picture = look("likelihood", predictors=predictors, size=size, draw=draw)
    for label, expected, within in (
        ("AIC", fit + 2 * (predictors + 1), 0.051),
        ("BIC", fit + np.log(size) * (predictors + 1), 0.051),
        ("Training deviance", size * reference.mean_poisson_deviance(y[:size], mu[:size]), 0.051),
        ("Mean test deviance", reference.mean_poisson_deviance(y[5000:], mu[5000:]), 0.000051),
    ):
        assert in_the_table(picture, label)[0] == pytest.approx(expected, abs=within), label


def in_the_table(picture, label):
    """The value, and where it is lowest. The legend, which comes first, shares some labels."""
    return [float(text.replace(",", "")) for text in after(picture, label, 2)[-2:]]


def test_the_likelihood_lab_shows_what_its_chapter_says():
    for draw in range(10):
        picture = look("likelihood", draw=draw)
        by_bic, by_aic = (in_the_table(picture, name)[1] for name in ("BIC", "AIC"))
        assert by_bic <= by_aic <= in_the_table(picture, "Training deviance")[1] == 12
    assert min(in_the_table(look("likelihood", size=5000), n)[1] for n in ("AIC", "BIC")) >= 4


def test_mae_rewards_the_median_and_the_others_reward_the_mean():
    members = data.members()
    y = members["mdvis"][members["part"] == "test"]
    picture = look("likelihood", "constant", prediction=4.0)
    for label, score, best in (
        ("MAE", reference.mean_absolute_error, np.median(y)),
        ("RMSE", reference.root_mean_squared_error, y.mean()),
        ("Deviance", reference.mean_poisson_deviance, y.mean()),
    ):
        value, lowest = in_the_table(picture, label)
        assert value == pytest.approx(score(y, np.full(len(y), 4)), abs=0.00051)
        assert lowest == pytest.approx(best, abs=0.051)
