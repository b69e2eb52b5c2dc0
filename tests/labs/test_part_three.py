"""The figures that part three's labs show, against scikit-learn and SciPy."""

import numpy as np
import pytest
from sklearn import metrics as reference
from sklearn.linear_model import LinearRegression
from sklearn.model_selection import PredefinedSplit, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import PolynomialFeatures, StandardScaler

from grader.labs.topics import validation
from tests.labs.reading import figures, look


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
        "Cross-validation RMSE": by_fold.mean(),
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
    assert min(test[0], test[-1]) > 1.05 * min(test)
    with_more = curve("Test RMSE", size=500)[-1] - curve("Training RMSE", size=500)[-1]
    assert abs(with_more) < (test[-1] - training[-1]) / 3
    assert "underfits" in look("validation", degree=1).sentence
    assert "overfits" in look("validation", degree=12).sentence
