"""Every figure that the questions quote, worked out again from the stored results."""

import numpy as np
import pandas as pd
import pytest
from sklearn import metrics as peer

from grader import data
from grader.data import figures

TRAINING, VALIDATION, TEST = (
    pd.DataFrame(data.predictions(part)) for part in ("training", "validation", "test")
)
COMPARED = {
    "auc": (peer.roc_auc_score, "admitted", "admission"),
    "rmse": (peer.root_mean_squared_error, "cost", "cost"),
    "mae": (peer.mean_absolute_error, "cost", "cost"),
}


def counts(part, scores, threshold):
    matrix = peer.confusion_matrix(part.admitted, part[scores] >= threshold, labels=[1, 0])
    return tuple(matrix.ravel())


def share_in_top_tenth(scores):
    """A tenth of 5,904 cases ends part of the way through the 591st."""
    costs = TEST.sort_values(scores, ascending=False).cost.to_numpy()
    return (costs[:590].sum() + 0.4 * costs[590]) / costs.sum()


def test_sizes():
    parts = {"training": TRAINING, "validation": VALIDATION, "test": TEST}
    for name, part in parts.items():
        assert figures.SIZES[name] == (len(part), part.person.nunique(), part.admitted.sum())


def test_the_colleagues_scores():
    expected = {
        "forest_training_auc": peer.roc_auc_score(TRAINING.admitted, TRAINING.forest_admission),
        "forest_outpatient_rmse": peer.root_mean_squared_error(
            TEST.outpatient, TEST.forest_outpatient
        ),
        "leaky_auc": peer.roc_auc_score(TEST.admitted, TEST.leaky_admission),
        "forest_sensitivity": peer.recall_score(TEST.admitted, TEST.forest_admission >= 0.1),
        "glm_sensitivity": peer.recall_score(TEST.admitted, TEST.glm_admission >= 0.2),
        "glm_gain": share_in_top_tenth("glm_cost"),
        "forest_gain": share_in_top_tenth("forest_cost"),
    }
    assert pytest.approx(expected, abs=5e-5) == figures.COLLEAGUE


@pytest.mark.parametrize("metric", COMPARED)
def test_like_for_like_scores(metric):
    score, actual, kind = COMPARED[metric]
    expected = [score(TEST[actual], TEST[f"{model}_{kind}"]) for model in ("glm", "forest")]
    assert figures.LIKE_FOR_LIKE[metric][:2] == pytest.approx(expected, abs=5e-5)


@pytest.mark.parametrize("metric", COMPARED)
@pytest.mark.slow
def test_intervals_agree_with_a_bootstrap_of_whole_people(metric):
    score, actual, kind = COMPARED[metric]
    people, person = np.unique(TEST.person, return_inverse=True)
    random = np.random.default_rng(0)

    def gap(weights):
        glm, forest = (
            score(TEST[actual], TEST[f"{model}_{kind}"], sample_weight=weights)
            for model in ("glm", "forest")
        )
        return glm - forest

    draws = random.multinomial(len(people), np.full(len(people), 1 / len(people)), size=300)
    margin = 1.96 * np.std([gap(times[person]) for times in draws])
    low, high = figures.LIKE_FOR_LIKE[metric][2:]
    assert (low + high) / 2 == pytest.approx(gap(None), abs=1e-4)
    assert (high - low) / 2 == pytest.approx(margin, rel=0.15)


def test_confusion_counts():
    for threshold, stored in figures.VALIDATION_COUNTS.items():
        assert stored == counts(VALIDATION, "glm_admission", threshold)
    for model, stored in figures.TEST_COUNTS.items():
        assert stored == counts(TEST, f"{model}_admission", 0.1)


def test_the_interval_for_total_cost():
    def cost(scores):
        flagged, admitted = TEST[scores] >= 0.1, TEST.admitted == 1
        return 900 * (admitted & ~flagged) + 100 * (~admitted & flagged)

    by_person = (cost("glm_admission") - cost("forest_admission")).groupby(TEST.person).sum()
    margin = 1.96 * by_person.std() * len(by_person) ** 0.5
    expected = (by_person.sum() - margin, by_person.sum() + margin)
    assert pytest.approx(expected, abs=100) == figures.COST_INTERVAL


def test_rank_correlation():
    models = pd.DataFrame(data.models())
    expected = models.auc_70.rank(ascending=False).corr(models.rmse.rank())
    assert pytest.approx(expected, abs=5e-5) == figures.RANK_CORRELATION
