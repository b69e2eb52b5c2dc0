"""Each type's answers from its givens. No grader code.

A number whose part declares mistakes is a `Worked`, which holds the value that each of them gives.
A `Says` stands for the lettered option that holds those words.
"""

from fractions import Fraction
from types import SimpleNamespace

import numpy as np
from scipy import stats

from grader.course import drawn  # only for the text that a student would read
from tests.course import worked
from tests.course import worked_likelihood as likelihood
from tests.course import worked_validation as validation
from tests.course import worked_writing as writing
from tests.course.drawn import judged
from tests.course.drawn.judged import Says, higher, lower
from tests.course.worked import Worked, amounts, classes, matrix, of_errors, only


def way(before, after):
    return {"A": "falls", "B": "rises", "tie": "unchanged"}[higher(before, after)]


def of_table(g):
    return matrix(g.tp, g.fn, g.fp, g.tn)


def at(g, threshold):
    return worked.at_cutoff(g.actual, g.scores, threshold)


def two_models(g):
    pairs = zip(g.tp, g.fp, strict=True)
    return [matrix(tp, g.events - tp, fp, g.cases - g.events - fp) for tp, fp in pairs]


def one_model_two_samples(g):
    one, two = (
        worked.from_rates(g.sensitivity, g.specificity, cases, events)
        for cases, events in zip(g.cases, g.events, strict=True)
    )
    a, b = 100 * one["accuracy"], 100 * two["accuracy"]
    return {
        "accuracy_1": one["accuracy"],
        "accuracy_2": two["accuracy"],
        "gap": Worked(a - b, relative_change=100 * (a / b - 1), opposite_sign=b - a),
        "change": "unchanged" if g.measure == "AUC" else way(one["precision"], two["precision"]),
    }


def moving_the_threshold(g):
    old, new = at(g, g.old), at(g, g.new)
    change = "unchanged" if g.measure == "AUC" else way(old[g.measure], new[g.measure])
    return only(new, "sensitivity", "specificity", suffix="_new") | {"change": change}


def rare_event(g):
    model = matrix(g.tp, g.events - g.tp, g.fp, g.cases - g.events - g.fp)
    return only(model, "accuracy", "baseline", "sensitivity", "precision")


def rmse_in_dollars(g):
    found = only(amounts(g.actual, g.predicted), "mse", "rmse")
    return found | {"dollars": worked.rmse_in_dollars(found["mse"], g.unit)}


def convert_and_compare(g):
    a, b = (
        worked.rmse_in_dollars(value if metric == "MSE" else value**2, unit)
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


def paired_differences(g):
    better = lower(of_errors(g.errors_a)["rmse"], of_errors(g.errors_b)["rmse"])
    return {"gap": worked.difference_in_mse(g.errors_a, g.errors_b), "lower_rmse": better}


def standard_error_by_hand(g):
    a, b = np.abs(g.errors_a), np.abs(g.errors_b)
    return {"gap": worked.mean_difference(a, b), "standard_error": worked.standard_error(a, b)}


def interval_for_a_gap(g):
    gap = Worked(g.maes[0] - g.maes[1], opposite_sign=g.maes[1] - g.maes[0])
    error = Worked(
        np.sqrt(g.deviation**2 / g.cases),
        gives_standard_deviation=g.deviation,
        forgets_the_root_of_n=g.deviation / g.cases,
    )
    is_real = 2 * stats.norm.sf(abs(gap), scale=error) < 0.05
    noise = "statistically significant" if is_real else "not statistically significant"
    return {"gap": gap, "standard_error": error, "noise": noise} | worked.interval(gap, error)


def reading_a_test(g):
    words = (
        "and a difference this large would be rare" if g.p_value < 0.05 else "but a difference this"
    )
    return {"reading": Says(f"{higher(*g.aucs)} has the higher AUC here, {words}")}


def gain_of_amounts(g):
    def top(values, by):
        return worked.top_bands([values[case] for case in np.argsort(by)[::-1]], 1, g.taken)

    found = top(g.actual, by=g.predicted)
    gain = found["gain"].also(
        sorts_by_the_outcome=top(g.actual, by=g.actual)["gain"],
        adds_up_the_predictions=top(g.predicted, by=g.predicted)["gain"],
    )
    return found | {"gain": gain}


def threshold_under_a_cap(g):
    best = worked.cutoff_under_a_cap(g.thresholds, g.tp, g.fp, Fraction(str(g.cap)) * g.negatives)
    tp, fp = (counts[g.thresholds.index(best)] for counts in (g.tp, g.fp))
    there = matrix(tp, g.positives - tp, fp, g.negatives - fp)
    return {"threshold": best, "sensitivity": there["sensitivity"]}


def bias(g):
    direction = {"A": "too high", "B": "too low"}[higher(sum(g.predicted), sum(g.actual))]
    found = amounts(g.actual, g.predicted, g.convention)
    return {"mean_error": found["mean_error"], "direction": direction}


def medians(g):
    found = amounts(g.actual, g.predicted, g.convention)
    return only(found, "median_error", "median_absolute_error", "mae")


def cost_of_errors(g):
    a, b = (worked.total_cost(model, flag=g.flag, miss=g.miss) for model in two_models(g))
    return {"cost_a": a, "cost_b": b, "cheaper": lower(a, b)}


def break_even(g):
    decision = "flag" if g.chance * g.miss > (1 - g.chance) * g.false_alarm else "leave"
    return {"break_even": worked.break_even(g.miss, g.false_alarm), "decision": decision}


def how_deep(g):
    depths = {
        taken: worked.mailing(taken * g.size, sum(g.events[:taken]), g.cost, g.value)
        for taken in range(1, len(g.events) + 1)
    }
    best = max(depths, key=lambda taken: depths[taken]["net"])
    bands = Worked(
        best,
        best_roi_for_best_profit=max(depths, key=lambda taken: depths[taken]["roi"]),
        past_the_peak=max(taken for taken in depths if depths[taken]["net"] >= 0),
    )
    return {"bands": bands, "net": depths[best]["net"]}


def accuracy_against_sensitivity(g):
    rates, (a, b) = ("accuracy", "sensitivity"), two_models(g)
    picks = {f"by_{rate}": higher(a[rate], b[rate]) for rate in rates}
    return only(a, *rates, suffix="_a") | only(b, *rates, suffix="_b") | picks


def whole_list_or_top(g):
    a, b = (worked.lift_of(found, g.selected, g.events, g.cases) for found in g.found)
    return {"lift_a": a, "lift_b": b, "pick": higher(a, b) if g.use == "top" else higher(*g.aucs)}


CELLS = ("tp", "fn", "fp", "tn")
RATES = ("accuracy", "sensitivity", "specificity", "precision")
ANSWERS = {
    "two-reports": judged.reports,
    "what-must-match": judged.what_must_match,
    "counts-from-labels": lambda g: only(classes(g.actual, g.predicted), *CELLS, "accuracy"),
    "counts-from-table": lambda g: only(of_table(g), *CELLS, "sensitivity"),
    "rates-from-table": lambda g: only(of_table(g), *RATES),
    "one-model-two-samples": one_model_two_samples,
    "comparable-samples": judged.comparable_samples,
    "counts-from-scores": lambda g: only(at(g, g.threshold), *CELLS, "sensitivity"),
    "moving-the-threshold": moving_the_threshold,
    "rare-event": rare_event,
    "false-alarms-and-f1": lambda g: only(of_table(g), "false_positive_rate", "precision", "f1"),
    "rmse-in-dollars": rmse_in_dollars,
    "convert-and-compare": convert_and_compare,
    "pooled-rmse": lambda g: worked.pooled(g.sizes, g.rmses),
    "off-the-log-scale": lambda g: only(amounts(g.actual, g.predicted), "rmse"),
    "mae-and-rmse": lambda g: only(amounts(g.actual, g.predicted), "mae", "rmse"),
    "mae-against-rmse": mae_against_rmse,
    "one-large-miss": one_large_miss,
    "spot-the-leak": judged.spot_the_leak,
    "prepare-without-leaking": lambda g: worked.prepared(g.training, g.test),
    "full-audit": judged.reports,
    "supported-conclusion": judged.supported_conclusion,
    "paired-differences": paired_differences,
    "standard-error-by-hand": standard_error_by_hand,
    "interval-for-a-gap": interval_for_a_gap,
    "reading-a-test": reading_a_test,
    "auc-by-pairs": lambda g: worked.auc_by_pairs(g.actual, g.scores),
    "gain-and-lift": lambda g: worked.top_bands(g.events, g.size, g.taken),
    "gain-of-amounts": gain_of_amounts,
    "threshold-under-a-cap": threshold_under_a_cap,
    "bias": bias,
    "medians": medians,
    "r-squared": lambda g: only(amounts(g.actual, g.predicted), "sse", "sst", "r_squared"),
    "cost-of-errors": cost_of_errors,
    "break-even": break_even,
    "profit-and-roi": lambda g: worked.mailing(g.selected, g.found, g.cost, g.value, g.fixed),
    "how-deep": how_deep,
    "choose-a-measure": judged.choose_a_measure,
    "accuracy-against-sensitivity": accuracy_against_sensitivity,
    "whole-list-or-top": whole_list_or_top,
    "rank-correlation": lambda g: worked.rank_correlation(g.aucs, g.rmses),
    "choosing-complexity": lambda g: validation.complexity(
        g.sizes, g.training, g.validation, g.favored
    ),
    "cross-validation-error": lambda g: validation.folds(g.mse_a, g.mse_b),
    "counting-folds": lambda g: validation.search(g.cases, g.test, g.folds, g.candidates),
    "reading-a-cp-table": lambda g: validation.cp_table(
        g.errors, g.cases, g.splits, g.rel_error, g.xerror, g.xstd
    ),
    "fair-validation": lambda g: validation.fair_designs(g.comparisons),
    "undo-oversampling": lambda g: validation.oversampled(g.cases, g.events, g.copies, g.predicted),
    "reading-caret": lambda g: validation.caret(g.tp, g.fn, g.fp, g.tn),
    "aic-and-bic": lambda g: likelihood.criteria(g.loglikelihoods, g.parameters, g.cases),
    "reading-drop1": likelihood.drawn_deletions,
    "reading-two-summaries": likelihood.summaries,
    "fair-likelihoods": lambda g: likelihood.fair_reports(g.comparisons),
    "log-loss-by-hand": lambda g: {"log_loss": likelihood.log_loss(g.actual, g.predicted)},
    "deviance-with-exposure": lambda g: likelihood.claim_counts(g.exposures, g.rates, g.actual),
    "best-constant": lambda g: likelihood.constants(g.costs),
    "follow-the-verb": lambda g: writing.response(g.situation, g.verb),
    "be-the-grader": lambda g: writing.lines_met(drawn.build("be-the-grader", vars(g)), g.aucs),
    "put-it-in-dollars": lambda g: writing.budget(g.predicted, g.actual, g.rmse, g.cases),
}


def answers(name, givens):
    return ANSWERS[name](SimpleNamespace(**givens))
