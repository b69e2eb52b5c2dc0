"""Each type's answers from its givens, by scikit-learn, SciPy and fractions. No grader code.

None stands for 0/0. A `Says` stands for the lettered option that holds those words.
"""

from fractions import Fraction
from types import SimpleNamespace

import numpy as np
from scipy import optimize, stats
from sklearn import impute, preprocessing
from sklearn import metrics as sk

from tests.bank.drawn import judged
from tests.bank.drawn.judged import Says, higher, lower


def only(values, *names, suffix=""):
    return {name + suffix: values[name] for name in names}


def way(before, after):
    return {"A": "falls", "B": "rises", "tie": "unchanged"}[higher(before, after)]


def classes(actual, predicted, weights=None):
    tn, fp, fn, tp = sk.confusion_matrix(actual, predicted, sample_weight=weights).ravel()
    precision, recall, f1, _ = sk.precision_recall_fscore_support(
        actual, predicted, sample_weight=weights, zero_division=np.nan
    )
    return {
        **{"tp": tp, "fn": fn, "fp": fp, "tn": tn},
        "accuracy": np.average(np.equal(actual, predicted), weights=weights),
        "sensitivity": recall[1],
        "specificity": recall[0],
        "false_positive_rate": 1 - recall[0],
        "precision": None if np.isnan(precision[1]) else precision[1],
        "f1": f1[1],
    }


def matrix(tp, fn, fp, tn):
    return classes([1, 1, 0, 0], [1, 0, 1, 0], [tp, fn, fp, tn])


def of_table(g):
    return matrix(g.tp, g.fn, g.fp, g.tn)


def at(g, threshold):
    return classes(g.actual, [int(score >= threshold) for score in g.scores])


def two_models(g):
    pairs = zip(g.tp, g.fp, strict=True)
    return [matrix(tp, g.events - tp, fp, g.cases - g.events - fp) for tp, fp in pairs]


def amounts(actual, predicted):
    return {
        "mae": sk.mean_absolute_error(actual, predicted),
        "mse": sk.mean_squared_error(actual, predicted),
        "rmse": sk.root_mean_squared_error(actual, predicted),
    }


def of_errors(errors):
    return amounts([0] * len(errors), errors)


def signed(g):
    errors = np.subtract(g.actual, g.predicted)
    return errors if g.convention.startswith("actual") else -errors


def one_model_two_samples(g):
    rates = g.sensitivity, 1 - g.sensitivity, 1 - g.specificity, g.specificity
    one, two = (
        matrix(*np.multiply(rates, [events, events, cases - events, cases - events]))
        for cases, events in zip(g.cases, g.events, strict=True)
    )
    return {
        "accuracy_1": one["accuracy"],
        "accuracy_2": two["accuracy"],
        "gap": 100 * (one["accuracy"] - two["accuracy"]),
        "change": "unchanged" if g.measure == "AUC" else way(one["precision"], two["precision"]),
    }


def moving_the_threshold(g):
    old, new = at(g, g.old), at(g, g.new)
    change = "unchanged" if g.measure == "AUC" else way(old[g.measure], new[g.measure])
    return only(new, "sensitivity", "specificity", suffix="_new") | {"change": change}


def rare_event(g):
    model = matrix(g.tp, g.events - g.tp, g.fp, g.cases - g.events - g.fp)
    baseline = 1 - Fraction(g.events, g.cases)
    return only(model, "accuracy", "sensitivity", "precision") | {"baseline": baseline}


def rmse_in_dollars(g):
    in_dollars = amounts(np.multiply(g.actual, g.unit), np.multiply(g.predicted, g.unit))
    return only(amounts(g.actual, g.predicted), "mse", "rmse") | {"dollars": in_dollars["rmse"]}


def convert_and_compare(g):
    a, b = (
        np.sqrt(value * unit**2) if metric == "MSE" else value * unit
        for metric, value, unit in zip(g.metrics, g.values, g.units, strict=True)
    )
    return {"dollars_a": a, "dollars_b": b, "better": lower(a, b)}


def mae_against_rmse(g):
    a, b = of_errors(g.errors_a), of_errors(g.errors_b)
    picks = {f"lower_{name}": lower(a[name], b[name]) for name in ("mae", "rmse")}
    return only(a, "mae", "rmse", suffix="_a") | only(b, "mae", "rmse", suffix="_b") | picks


def one_large_miss(g):
    before = only(of_errors(g.errors), "mae", "rmse", suffix="_before")
    return before | only(of_errors([*g.errors, g.extra]), "mae", "rmse", suffix="_after")


def prepare_without_leaking(g):
    training = np.reshape(g.training, (-1, 1)).astype(float)
    return {
        "fill": impute.SimpleImputer().fit(training).transform([[np.nan]]).item(),
        "scaled": preprocessing.MinMaxScaler().fit(training).transform([g.test[:1]]).item(),
    }


def paired_differences(g):
    a, b = of_errors(g.errors_a), of_errors(g.errors_b)
    return {"gap": a["mse"] - b["mse"], "lower_rmse": lower(a["rmse"], b["rmse"])}


def standard_error_by_hand(g):
    gap = of_errors(g.errors_a)["mae"] - of_errors(g.errors_b)["mae"]
    t = stats.ttest_rel(np.abs(g.errors_a), np.abs(g.errors_b)).statistic
    return {"gap": gap, "standard_error": gap / t}


def interval_for_a_gap(g):
    gap, error = g.maes[0] - g.maes[1], np.sqrt(g.deviation**2 / g.cases)
    # The question gives 1.96 as the multiplier, which is a shade over 95%.
    low, high = stats.norm.interval(1 - 2 * stats.norm.sf(1.96), gap, error)
    is_real = 2 * stats.norm.sf(abs(gap), scale=error) < 0.05
    noise = "more than noise" if is_real else "could be noise"
    return {"gap": gap, "standard_error": error, "low": low, "high": high, "noise": noise}


def reading_a_test(g):
    words = "and a gap this large would be rare" if g.p_value < 0.05 else "but a gap this large"
    return {"reading": Says(f"{higher(*g.aucs)} leads here, {words}")}


def auc_by_pairs(g):
    pairs = sum(first > second for first in g.actual for second in g.actual)
    return {"pairs": pairs, "auc": sk.roc_auc_score(g.actual, g.scores)}


def top_of(values, taken):
    """Lift as a ratio of means, which is not how the types work it out."""
    top = values[:taken]
    return {"gain": Fraction(sum(top), sum(values)), "lift": np.mean(top) / np.mean(values)}


def gain_of_amounts(g):
    return top_of([g.actual[case] for case in np.argsort(g.predicted)[::-1]], g.taken)


def threshold_under_a_cap(g):
    rows = zip(g.tp, g.fp, g.thresholds, strict=True)
    cap = Fraction(str(g.cap))
    tp, _, threshold = max(row for row in rows if Fraction(row[1], g.negatives) <= cap)
    return {"threshold": threshold, "sensitivity": Fraction(tp, g.positives)}


def bias(g):
    direction = {"A": "too high", "B": "too low"}[higher(sum(g.predicted), sum(g.actual))]
    return {"mean_error": signed(g).mean(), "direction": direction}


def medians(g):
    return {
        "median_error": np.median(signed(g)),
        "median_absolute_error": sk.median_absolute_error(g.actual, g.predicted),
        "mae": sk.mean_absolute_error(g.actual, g.predicted),
    }


def r_squared(g):
    return {
        "sse": np.square(np.subtract(g.actual, g.predicted)).sum(),
        "sst": len(g.actual) * np.var(g.actual),
        "r_squared": sk.r2_score(g.actual, g.predicted),
    }


def cost_of_errors(g):
    a, b = (g.flag * (m["tp"] + m["fp"]) + g.miss * m["fn"] for m in two_models(g))
    return {"cost_a": a, "cost_b": b, "cheaper": lower(a, b)}


def break_even(g):
    def saving(chance):
        return chance * g.miss - (1 - chance) * g.false_alarm

    decision = "flag" if saving(g.chance) > 0 else "leave"
    return {"break_even": optimize.brentq(saving, 0, 1), "decision": decision}


def profit_and_roi(g):
    income, spent = g.found * g.value, g.selected * g.cost + g.fixed
    return {"net": income - spent, "roi": Fraction(income, spent) - 1}


def how_deep(g):
    totals = np.cumsum(np.multiply(g.events, g.value) - g.size * g.cost)
    return {"bands": totals.argmax() + 1, "net": totals.max()}


def accuracy_against_sensitivity(g):
    rates, (a, b) = ("accuracy", "sensitivity"), two_models(g)
    picks = {f"by_{rate}": higher(a[rate], b[rate]) for rate in rates}
    return only(a, *rates, suffix="_a") | only(b, *rates, suffix="_b") | picks


def whole_list_or_top(g):
    a, b = (Fraction(found, g.selected) / Fraction(g.events, g.cases) for found in g.found)
    return {"lift_a": a, "lift_b": b, "pick": higher(a, b) if g.use == "top" else higher(*g.aucs)}


def rank_correlation(g):
    merits = np.negative(g.rmses)
    squares = np.square(stats.rankdata(g.aucs) - stats.rankdata(merits)).sum()
    return {"squares": squares, "correlation": stats.spearmanr(g.aucs, merits).statistic}


CELLS = ("tp", "fn", "fp", "tn")
RATES = ("accuracy", "sensitivity", "specificity", "precision")
ANSWERS = {
    "two-reports": judged.reports,
    "what-must-match": judged.what_must_match,
    "counts-from-labels": lambda g: only(classes(g.actual, g.predicted), *CELLS, "accuracy"),
    "counts-from-table": lambda g: only(of_table(g), *CELLS, "sensitivity"),
    "rates-from-table": lambda g: only(of_table(g), *RATES),
    "one-model-two-samples": one_model_two_samples,
    "counts-from-scores": lambda g: only(at(g, g.threshold), *CELLS, "sensitivity"),
    "moving-the-threshold": moving_the_threshold,
    "rare-event": rare_event,
    "false-alarms-and-f1": lambda g: only(of_table(g), "false_positive_rate", "precision", "f1"),
    "rmse-in-dollars": rmse_in_dollars,
    "convert-and-compare": convert_and_compare,
    "pooled-rmse": lambda g: only(of_errors(np.repeat(g.rmses, g.sizes)), "mse", "rmse"),
    "off-the-log-scale": lambda g: only(amounts(g.actual, g.predicted), "rmse"),
    "mae-and-rmse": lambda g: only(amounts(g.actual, g.predicted), "mae", "rmse"),
    "mae-against-rmse": mae_against_rmse,
    "one-large-miss": one_large_miss,
    "spot-the-leak": judged.spot_the_leak,
    "prepare-without-leaking": prepare_without_leaking,
    "full-audit": judged.reports,
    "supported-conclusion": judged.supported_conclusion,
    "paired-differences": paired_differences,
    "standard-error-by-hand": standard_error_by_hand,
    "interval-for-a-gap": interval_for_a_gap,
    "reading-a-test": reading_a_test,
    "auc-by-pairs": auc_by_pairs,
    "gain-and-lift": lambda g: top_of(g.events, g.taken),
    "gain-of-amounts": gain_of_amounts,
    "threshold-under-a-cap": threshold_under_a_cap,
    "bias": bias,
    "medians": medians,
    "r-squared": r_squared,
    "cost-of-errors": cost_of_errors,
    "break-even": break_even,
    "profit-and-roi": profit_and_roi,
    "how-deep": how_deep,
    "choose-a-measure": judged.choose_a_measure,
    "accuracy-against-sensitivity": accuracy_against_sensitivity,
    "whole-list-or-top": whole_list_or_top,
    "rank-correlation": rank_correlation,
}


def answers(name, givens):
    return ANSWERS[name](SimpleNamespace(**givens))
