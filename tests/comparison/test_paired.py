import numpy as np
import pytest
from scipy import stats
from sklearn import metrics as sk

from grader import metrics
from grader.comparison import paired_difference
from grader.comparison.paired_metrics import METRICS, lift
from tests.published import figure, table


def scored(n, seed=0):
    """Events, and two models' probabilities with many ties."""
    random = np.random.default_rng(seed)
    risk = random.normal(size=n)
    actual = (risk + random.normal(size=n) > 0.5).astype(int)
    a, b = (stats.norm.cdf(risk + random.normal(scale=s, size=n)).round(2) for s in (0.4, 0.9))
    return actual, a, b


def suited(metric, n):
    """The same, moved inside the metric's domain."""
    actual, a, b = scored(n)
    if metric in ("logloss", "poisson-deviance", "gamma-deviance"):
        a, b = a.clip(0.05, 0.95), b.clip(0.05, 0.95)
    return actual + 0.1 * (metric == "gamma-deviance"), a, b


def right_and_wrong(both, only_a, only_b, neither):
    counts = [both, only_a, only_b, neither]
    return np.ones(sum(counts)), np.repeat([1, 1, 0, 0], counts), np.repeat([1, 0, 1, 0], counts)


@pytest.mark.published
@pytest.mark.parametrize(("a", "b"), [("wfns", "s100b"), ("wfns", "ndka"), ("ndka", "s100b")])
def test_delong_reproduces_proc(a, b):
    asah = table("asah.csv")
    result = paired_difference(asah.outcome == "Poor", asah[a], asah[b], "auc")
    found = {"z": result.difference / result.standard_error, "p": result.p_value}
    found["ci_lo"], found["ci_hi"] = result.interval
    for name, value in found.items():
        assert value == figure("asah.csv", f"paired_{name}_{a}_minus_{b}")


@pytest.mark.published
@pytest.mark.parametrize("marker", ["wfns", "ndka", "s100b"])
def test_against_a_constant_the_variance_is_that_of_one_auc(marker):
    asah = table("asah.csv")
    result = paired_difference(asah.outcome == "Poor", asah[marker], np.zeros(113), "auc")
    assert result.standard_error**2 == figure("asah.csv", f"delong_var_{marker}")


@pytest.mark.published
def test_mcnemar_reproduces_agresti():
    result = paired_difference(*right_and_wrong(*table("mcnemar_agresti.csv")["count"]), "accuracy")
    assert result.p_value == figure("mcnemar_agresti.csv", "p_uncorrected")


def test_delong_agrees_with_counting_every_pair():
    actual, a, b = scored(80)
    won_a, won_b = (np.sign(s[actual == 1, None] - s[actual == 0]) / 2 for s in (a, b))
    variance = sum(stats.sem((won_a - won_b).mean(axis=axis)) ** 2 for axis in (0, 1))
    assert paired_difference(actual, a, b, "auc").standard_error ** 2 == pytest.approx(variance)


def test_few_disagreements_get_the_exact_test():
    result = paired_difference(*right_and_wrong(40, 9, 2, 9), "accuracy")
    assert result.p_value == pytest.approx(stats.binomtest(9, 11).pvalue)
    assert "exact" in result.method


@pytest.mark.parametrize("counts", [(40, 9, 2, 9), (10, 0, 6, 4), (50, 0, 0, 0), (0, 30, 12, 0)])
def test_each_end_of_tangos_interval_is_where_the_score_test_rejects(counts):
    both, only_a, only_b, neither = counts
    n = sum(counts)
    for gap in paired_difference(*right_and_wrong(*counts), "accuracy").interval:
        chance_b = np.linspace(max(0, -gap), (1 - gap) / 2, 200_001)
        cells = np.clip([chance_b + gap, chance_b, 1 - 2 * chance_b - gap], 1e-300, 1)
        likeliest = chance_b[np.argmax(np.array([only_a, only_b, both + neither]) @ np.log(cells))]
        z = (only_a - only_b - n * gap) / np.sqrt(n * (2 * likeliest + gap - gap**2))
        assert abs(z) == pytest.approx(1.96, abs=1e-3)


def test_mae_is_scipys_paired_t_test():
    actual, a, b = scored(50)
    result = paired_difference(actual, a, b, "mae")
    expected = stats.ttest_rel(abs(a - actual), abs(b - actual))
    assert result.p_value == pytest.approx(expected.pvalue)
    assert result.interval == pytest.approx(tuple(expected.confidence_interval()))


def test_equal_groups_give_the_t_test_on_their_means():
    actual, a, b = scored(120)
    result = paired_difference(actual, a, b, "mae", groups=np.repeat(range(40), 3))
    expected = stats.ttest_rel(*(abs(s - actual).reshape(40, 3).mean(axis=1) for s in (a, b)))
    assert result.interval == pytest.approx(tuple(expected.confidence_interval()))


PEERS = {
    "auc": sk.roc_auc_score,
    "accuracy": lambda y, s: sk.accuracy_score(y, s >= 0.5),
    "sensitivity": lambda y, s: sk.recall_score(y, s >= 0.5),
    "specificity": lambda y, s: sk.recall_score(y, s >= 0.5, pos_label=0),
    "precision": lambda y, s: sk.precision_score(y, s >= 0.5),
    "mae": sk.mean_absolute_error,
    "rmse": sk.root_mean_squared_error,
    "f1": lambda y, s: sk.f1_score(y, s >= 0.5),
    "r2": sk.r2_score,
    "logloss": sk.log_loss,
    "poisson-deviance": sk.mean_poisson_deviance,
    "gamma-deviance": sk.mean_gamma_deviance,
    "lift": lambda y, s: metrics.lift(y, s, 0.1),
}


@pytest.mark.parametrize("metric", METRICS)
def test_the_figures_are_the_usual_ones(metric):
    actual, a, b = suited(metric, 203)
    result = paired_difference(actual, a, b, metric)
    expected = PEERS[metric](actual, a), PEERS[metric](actual, b)
    assert (result.a, result.b) == pytest.approx(expected)
    assert result.difference == pytest.approx(expected[0] - expected[1])
    predicted = a >= 0.5 if METRICS[metric].uses_threshold else a
    assert METRICS[metric].value(actual, predicted, 0.1) == pytest.approx(expected[0])


@pytest.mark.parametrize(
    ("metric", "formula"),
    [
        ("precision", lambda y, s: y[s >= 0.5].mean()),
        ("rmse", lambda y, s: np.sqrt(np.mean((y - s) ** 2))),
        ("f1", lambda y, s: 2 * y[s >= 0.5].sum() / (y.sum() + np.sum(s >= 0.5))),
        ("r2", lambda y, s: 1 - np.mean((y - s) ** 2) / y.var()),
        ("lift", PEERS["lift"]),
    ],
)
def test_standard_errors_agree_with_scipys_bootstrap(metric, formula):
    data = scored(1000)
    expected = stats.bootstrap(
        data,
        lambda y, a, b: formula(y, a) - formula(y, b),
        paired=True,
        n_resamples=1500,
        method="percentile",
        random_state=0,
    )
    error = paired_difference(*data, metric).standard_error
    assert error == pytest.approx(expected.standard_error, rel=0.08)


@pytest.mark.parametrize("metric", ["logloss", "poisson-deviance", "gamma-deviance"])
def test_a_mean_loss_gets_scipys_paired_t_test_on_scikit_learns_losses(metric):
    actual, a, b = suited(metric, 40)
    options = {"labels": [0, 1]} if metric == "logloss" else {}
    losses = (
        [PEERS[metric]([y], [p], **options) for y, p in zip(actual, model, strict=True)]
        for model in (a, b)
    )
    expected = tuple(stats.ttest_rel(*losses).confidence_interval())
    assert paired_difference(actual, a, b, metric).interval == pytest.approx(expected)


def test_r2_allows_for_the_outcomes_variance_being_an_estimate_too():
    random = np.random.default_rng(0)
    y = random.normal(size=2000)
    a = y + random.normal(scale=0.2, size=2000)
    # Against the mean, the difference is A's own R², whose variance is 4 r⁴ / n for r = 0.2.
    error = paired_difference(y, a, np.full(2000, y.mean()), "r2").standard_error
    assert error == pytest.approx(2 * 0.2**2 / 2000**0.5, rel=0.15)


@pytest.mark.parametrize("depth", [0.1, 0.7])
def test_the_large_sample_formula_for_lift_agrees_with_the_bootstrap(monkeypatch, depth):
    data = scored(8000)
    resampled = paired_difference(*data, "lift", depth=depth)
    monkeypatch.setattr(lift, "BOOTSTRAP_UP_TO", 0)
    direct = paired_difference(*data, "lift", depth=depth)
    assert "bootstrap" in resampled.method and "delta" in direct.method
    assert direct.standard_error == pytest.approx(resampled.standard_error, rel=0.12)


@pytest.mark.parametrize("metric", METRICS)
def test_copies_of_a_case_add_no_certainty_once_grouped(metric):
    data = suited(metric, 300)
    copies = [np.tile(column, 4) for column in data]
    grouped = paired_difference(*copies, metric, groups=np.tile(range(300), 4))
    once = paired_difference(*data, metric)
    assert grouped.standard_error == pytest.approx(once.standard_error, rel=0.1)


@pytest.mark.parametrize("metric", METRICS)
def test_row_order_changes_nothing(metric):
    data = suited(metric, 150)
    backwards = paired_difference(*(column[::-1] for column in data), metric)
    assert backwards.interval == pytest.approx(paired_difference(*data, metric).interval)


@pytest.mark.parametrize("metric", METRICS)
def test_identical_models_have_no_gap(metric):
    actual, a, _ = suited(metric, 100)
    result = paired_difference(actual, a, a, metric)
    assert (result.difference, result.p_value) == (0, 1)


@pytest.mark.parametrize("metric", METRICS)
def test_small_samples_and_few_groups_are_cautioned(metric):
    assert "too small" in paired_difference(*suited(metric, 20), metric).caution
    assert paired_difference(*suited(metric, 400), metric).caution is None
    few = paired_difference(*suited(metric, 400), metric, groups=np.arange(400) % 5)
    assert "number of groups is 5" in few.caution


@pytest.mark.parametrize("metric", METRICS)
def test_a_single_group_gives_no_interval(metric):
    result = paired_difference(*suited(metric, 400), metric, groups=np.zeros(400))
    assert (result.interval, result.p_value) == (None, None)


def test_a_gap_that_never_varies_gives_no_interval():
    actual = np.linspace(0, 1, 50)
    result = paired_difference(actual, actual + 0.1, actual + 0.3, "mae")
    assert result.difference == pytest.approx(-0.2)
    assert (result.interval, result.p_value) == (None, None)


def test_one_extreme_case_is_cautioned_however_many_there_are():
    actual, a, b = scored(2000)
    a[0] = 500
    assert "one extreme case" in paired_difference(actual, a, b, "rmse").caution


def test_long_tailed_errors_need_more_cases_for_rmse():
    def caution(quantile, n):
        errors = quantile(np.linspace(0.01, 0.99, n)) ** 3
        return paired_difference(np.zeros(n), errors, np.roll(errors, n // 3), "rmse").caution

    assert "long-tailed" in caution(stats.norm.ppf, 200)
    assert caution(stats.norm.ppf, 600) is None
    assert caution(stats.uniform.ppf, 200) is None
