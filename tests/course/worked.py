"""Each calculation done right and done wrong, by scikit-learn, SciPy and plain arithmetic.

No grader code is used here. A mistake's value is worked out from what its id says a student did.
"""

import math
from itertools import combinations

import numpy as np
from scipy import optimize, stats
from sklearn import impute, preprocessing
from sklearn import metrics as sk


class Worked(float):
    """A right value, with the value or list of values that each mistake gives. NaN is 0/0."""

    def __new__(cls, value, **mistakes):
        self = super().__new__(cls, value)
        self.mistakes = {name.replace("_", "-"): each for name, each in mistakes.items()}
        return self

    def also(self, **mistakes):
        return Worked(self, **self.mistakes, **mistakes)


def same(a, b):
    return math.isclose(a, b, rel_tol=1e-10, abs_tol=1e-8) or (math.isnan(a) and math.isnan(b))


def disagreements(part, expected):
    """Where a number part differs from its calculation. A mistake with none counts as differing."""
    if not same(math.nan if part.value is None else part.value, expected):
        yield f"{part.id} is {part.value}, and should be {float(expected)}"
    for name in dict.fromkeys(slip.id for slip in part.slips):
        if name not in getattr(expected, "mistakes", {}):
            yield f"{part.id}: {name} has no independent calculation; give it one, as a Worked"
            continue
        declared = [slip.value for slip in part.slips if slip.id == name]
        values = np.ravel(expected.mistakes[name]).astype(float).tolist()
        # A question leaves out a value that is too near the key to be told from it.
        needed = [value for value in values if abs(value - expected) > 2 / 10**part.decimals]
        for some, among in ((declared, values), (needed, declared)):
            if not all(any(same(a, b) for b in among) for a in some):
                yield f"{part.id}: {name} gives {declared}, and should give {values}"
                break


def over(top, bottom):
    return top / bottom if bottom else math.nan


def only(values, *names, suffix=""):
    return {name + suffix: values[name] for name in names}


# Classes


def classes(actual, predicted, weights=None):
    (tn, fp), (fn, tp) = sk.confusion_matrix(
        actual, predicted, sample_weight=weights, labels=[0, 1]
    ).tolist()
    (npv, precision), (specificity, sensitivity), (_, f1), _ = sk.precision_recall_fscore_support(
        actual, predicted, sample_weight=weights, labels=[0, 1], zero_division=np.nan
    )
    accuracy, n = np.average(np.equal(actual, predicted), weights=weights), tp + fn + fp + tn
    flagged, false_alarms = (tp + fp) / n, over(fp, tp + fp)
    return {
        "tp": Worked(
            tp,
            other_class_positive=tn,
            cells_read_by_position=tn,
            total_for_a_cell=[tp + fn, tp + fp],
        ),
        "fn": Worked(fn, other_class_positive=fp, table_transposed=fp, fp_and_fn_swapped=fp),
        "fp": Worked(fp, other_class_positive=fn, table_transposed=fn, fp_and_fn_swapped=fn),
        "tn": Worked(tn, other_class_positive=tp, cells_read_by_position=tp),
        "accuracy": Worked(
            accuracy,
            gives_error_rate=(fp + fn) / n,
            averages_the_two_rates=(sensitivity + specificity) / 2,
            gives_a_count=tp + tn,
        ),
        "sensitivity": Worked(
            sensitivity,
            gives_precision=precision,
            other_class_positive=specificity,
            divides_by_all_cases=tp / n,
            gives_miss_rate=1 - sensitivity,
            gives_odds=over(tp, fn),
            gives_accuracy=accuracy,
        ),
        "specificity": Worked(
            specificity,
            gives_npv=npv,
            gives_false_positive_rate=1 - specificity,
            one_minus_sensitivity=1 - sensitivity,
            other_class_positive=sensitivity,
            divides_by_all_cases=tn / n,
        ),
        "precision": Worked(
            precision,
            gives_sensitivity=sensitivity,
            gives_false_alarm_share=false_alarms,
            gives_flagged_share=flagged,
            divides_by_all_cases=tp / n,
            overlooks_the_denominator=0,
        ),
        "false_positive_rate": Worked(
            1 - specificity,
            gives_false_alarm_share=false_alarms,
            divides_by_all_cases=fp / n,
            gives_specificity=specificity,
        ),
        "f1": Worked(
            f1,
            f1_arithmetic_mean=(precision + sensitivity) / 2,
            f1_without_the_two=over(precision * sensitivity, precision + sensitivity),
        ),
        "prevalence": Worked((tp + fn) / n, gives_flagged_share=flagged, gives_a_count=tp + fn),
        "baseline": Worked((fp + tn) / n, gives_prevalence=(tp + fn) / n, assumes_a_coin_flip=0.5),
    }


def matrix(tp, fn, fp, tn):
    return classes([1, 1, 0, 0], [1, 0, 1, 0], [tp, fn, fp, tn])


def from_rates(sensitivity, specificity, cases, events):
    rates = sensitivity, 1 - sensitivity, 1 - specificity, specificity
    return matrix(*np.multiply(rates, [events, events, cases - events, cases - events]))


def at_cutoff(actual, scores, cutoff):
    right, strict, low = (
        classes(actual, rule(scores, cutoff).astype(int))
        for rule in (np.greater_equal, np.greater, np.less)
    )
    return {
        name: value.also(strict_threshold=strict[name], flags_low_scores=low[name])
        for name, value in right.items()
    }


def total_cost(counts, *, miss, flag=0, false_alarm=0):
    tp, fn, fp = counts["tp"], counts["fn"], counts["fp"]
    return Worked(
        flag * (tp + fp) + false_alarm * fp + miss * fn,
        charges_only_false_alarms=(flag + false_alarm) * fp + miss * fn,
        fp_and_fn_swapped=flag * (tp + fn) + false_alarm * fn + miss * fp,
    )


def break_even(miss, false_alarm):
    def root(gain, loss):
        return optimize.brentq(lambda chance: chance * gain - (1 - chance) * loss, 0, 1)

    chance = root(miss, false_alarm)
    return Worked(
        chance,
        break_even_costs_swapped=root(false_alarm, miss),
        weighs_errors_alike=root(1, 1),
        break_even_as_odds=chance / (1 - chance),
    )


def cutoff_under_a_cap(cutoffs, tp, fp, most_fp):
    within = {each: found for each, found, n in zip(cutoffs, tp, fp, strict=True) if n <= most_fp}
    best = max(within, key=within.get)
    return Worked(
        best,
        stops_short_of_the_cap=[each for each in within if each != best],
        breaks_the_cap=[each for each in cutoffs if each not in within],
    )


# Amounts


def of_errors(errors):
    """What can be said from the errors alone, in the sign convention that they come in."""
    n, zeros, sizes = len(errors), np.zeros(len(errors)), np.abs(errors)
    mae, mse = sk.mean_absolute_error(zeros, errors), sk.mean_squared_error(zeros, errors)
    rmse, sse, mean = np.sqrt(mse), np.square(errors).sum(), np.mean(errors)
    middle = slice((n - 1) // 2, n // 2 + 1)
    return {
        "mae": Worked(
            mae,
            signed_errors_cancel=[mean, -mean],
            sum_not_mean=sizes.sum(),
            median_not_mean=np.median(sizes),
            divides_by_n_minus_1=sizes.sum() / (n - 1),
            gives_mse=mse,
            gives_rmse=rmse,
        ),
        "mse": Worked(
            mse,
            sum_not_mean=sse,
            divides_by_n_minus_1=sse / (n - 1),
            gives_rmse=rmse,
            gives_mae=mae,
            squares_the_mean=sizes.mean() ** 2,
        ),
        "rmse": Worked(
            rmse,
            no_square_root=mse,
            root_of_the_sum=np.linalg.norm(errors),
            gives_sse=sse,
            divides_by_n_minus_1=np.sqrt(sse / (n - 1)),
            divides_by_n_minus_2=np.sqrt(over(sse, n - 2)),
            gives_mae=mae,
            root_of_mae=np.sqrt(mae),
        ),
        "mean_error": Worked(
            mean,
            opposite_sign=-mean,
            sum_not_mean=np.sum(errors),
            gives_mae=mae,
            median_not_mean=np.median(errors),
        ),
        "median_error": Worked(
            np.median(errors),
            opposite_sign=-np.median(errors),
            mean_not_median=mean,
            middle_of_unsorted=np.mean(errors[middle]),
        ),
        "median_absolute_error": Worked(
            np.median(sizes), mean_not_median=mae, middle_of_unsorted=sizes[middle].mean()
        ),
        "sse": sse,
    }


def amounts(actual, predicted, convention="predicted - actual"):
    errors = np.subtract(predicted, actual)
    found = of_errors(-errors if convention.startswith("actual") else errors)
    r_squared = sk.r2_score(actual, predicted)
    with np.errstate(divide="ignore", invalid="ignore"):
        in_logs = np.sqrt(np.mean(np.log(np.divide(predicted, actual)) ** 2))
        correlation = np.corrcoef(actual, predicted)[0, 1]
    mape = sk.mean_absolute_percentage_error(actual, predicted)
    return found | {
        "mae": found["mae"].also(gives_mape=mape),
        "rmse": found["rmse"].also(stays_on_log_scale=in_logs),
        "sst": len(actual) * np.var(actual),
        "r_squared": Worked(
            r_squared, squared_correlation=correlation**2, gives_unexplained_share=1 - r_squared
        ),
    }


def rmse_in_dollars(mse, unit):
    return Worked(
        np.sqrt(mse * unit**2),
        unit_not_converted=np.sqrt(mse),
        converts_before_the_root=np.sqrt(mse * unit),
        no_square_root=mse * unit,
    )


def pooled(sizes, rmses):
    cases = np.repeat(rmses, sizes)
    right, unweighted = of_errors(cases), of_errors(rmses)
    return {
        "mse": right["mse"].also(ignores_group_sizes=unweighted["mse"]),
        "rmse": right["rmse"].also(
            ignores_group_sizes=unweighted["rmse"], averages_rmses=[np.mean(rmses), cases.mean()]
        ),
    }


def prepared(training, test):
    """The value that fills a gap, and the first test value once scaled."""

    def learned(step, value):
        right, *leaky = (
            step.fit(np.reshape(among, (-1, 1)).astype(float)).transform([[value]]).item()
            for among in (training, [*training, *test], test)
        )
        return Worked(right, learns_from_test_data=leaky)

    return {
        "fill": learned(impute.SimpleImputer(), np.nan),
        "scaled": learned(preprocessing.MinMaxScaler(), test[0]),
    }


# Differences between two models


def mean_difference(a, b):
    total = np.sum(a) - np.sum(b)
    return Worked(
        np.mean(a) - np.mean(b),
        opposite_sign=np.mean(b) - np.mean(a),
        sum_not_mean=total,
        divides_by_n_minus_1=total / (len(a) - 1),
    )


def difference_in_mse(a, b):
    gap = mean_difference(np.square(a), np.square(b))
    return gap.also(subtracts_before_squaring=sk.mean_squared_error(a, b))


def standard_error(a, b):
    differences = np.subtract(a, b)
    return Worked(
        stats.sem(differences),
        gives_standard_deviation=stats.tstd(differences),
        forgets_the_root_of_n=stats.tstd(differences) / len(a),
        population_deviation=stats.sem(differences, ddof=0),
        ignores_the_pairing=np.sqrt(stats.sem(a) ** 2 + stats.sem(b) ** 2),
    )


def interval(gap, error, multiplier=1.96):
    """The questions give a rounded multiplier, so the level is a shade off 95%."""
    (low, high), (near_low, near_high) = (
        stats.norm.interval(1 - 2 * stats.norm.sf(reach), gap, error) for reach in (multiplier, 1)
    )
    return {
        "low": Worked(low, one_standard_error=near_low),
        "high": Worked(high, one_standard_error=near_high),
    }


def rank_correlation(aucs, rmses):
    right, upside_down = (
        stats.rankdata(aucs) - stats.rankdata(merits) for merits in (np.negative(rmses), rmses)
    )
    return {
        "squares": Worked(
            np.square(right).sum(),
            ranked_worst_first=np.square(upside_down).sum(),
            rank_gaps_not_squared=np.abs(right).sum(),
        ),
        "correlation": Worked(
            stats.spearmanr(aucs, np.negative(rmses)).statistic,
            ranked_worst_first=stats.spearmanr(aucs, rmses).statistic,
            correlates_the_values=stats.pearsonr(aucs, rmses).statistic,
        ),
    }


# Orderings, and what acting on them earns


def auc_by_pairs(actual, scores):
    cases = list(zip(actual, scores, strict=True))
    leads = np.array([high - low for y, high in cases for z, low in cases if y > z])
    every_pair, auc = len(list(combinations(cases, 2))), sk.roc_auc_score(actual, scores)
    at_a_half = [rule(scores, 0.5).astype(int) for rule in (np.greater, np.greater_equal)]
    return {
        "pairs": Worked(len(leads), divides_by_all_pairs=every_pair),
        "auc": Worked(
            auc,
            auc_reversed=sk.roc_auc_score(actual, np.negative(scores)),
            auc_from_classes=[sk.roc_auc_score(actual, flags) for flags in at_a_half],
            tie_as_loss=np.mean(leads > 0),
            tie_as_win=np.mean(leads >= 0),
            divides_by_all_pairs=np.heaviside(leads, 0.5).sum() / every_pair,
            gives_gini=np.sign(leads).mean(),
            gives_accuracy=[np.mean(flags == actual) for flags in at_a_half],
        ),
    }


def lift_of(found, selected, total, cases):
    """Lift as a ratio of means, which is not how the bank works it out."""
    top, overall = found / selected, total / cases
    return Worked(
        top / overall,
        gives_gain=found / total,
        gives_response_rate=top,
        lift_minus_one=(top - overall) / overall,
        ratio_inverted=over(overall, top),
    )


def top_bands(bands, size, taken):
    """Gain and lift, from the total of each band of `size` cases, best band first."""
    top, bottom, total, mean = bands[:taken], bands[::-1][:taken], sum(bands), np.mean(bands)
    lift = lift_of(sum(top), taken * size, total, len(bands) * size)
    return {
        "gain": Worked(
            sum(top) / total,
            divides_by_all_cases=sum(top) / (len(bands) * size),
            gives_response_rate=np.mean(top) / size,
            gives_lift=lift,
            not_cumulative=top[-1] / total,
            sorted_ascending=sum(bottom) / total,
        ),
        "lift": lift.also(
            not_cumulative=top[-1] / mean,
            sorted_ascending=np.mean(bottom) / mean,
            adds_band_lifts=sum(band / mean for band in top),
        ),
    }


def campaign(income, on_successes, on_failures, fixed=0):
    """Net revenue and ROI, from what comes in and from what is spent on each kind of case."""
    spent = on_successes + on_failures + fixed
    return {
        "net": Worked(
            income - spent,
            forgets_the_cost=income,
            forgets_the_fixed_cost=income - on_successes - on_failures,
            charges_only_successes=income - on_successes - fixed,
        ),
        "roi": Worked(
            income / spent - 1,
            gross_return=income / spent,
            divides_by_revenue=1 - over(spent, income),
            percent_sign_missing=100 * income / spent - 100,
        ),
    }


def mailing(selected, found, cost, value, fixed=0):
    return campaign(found * value, found * cost, (selected - found) * cost, fixed)
