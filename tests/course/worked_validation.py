"""The calculations of validation and oversampling, done right and wrong. No grader code."""

import re

import numpy as np
from scipy.special import expit, logit
from sklearn.model_selection import KFold

from tests.course.drawn.judged import letters, lower
from tests.course.worked import Worked, matrix

# Model-labelled from the syllabus's rules.
FAIR_DESIGNS = {
    "selected-in-each-fold": True,
    "picked-on-validation": True,
    "tuned-by-folds": True,
    "other-sizes": True,
    "split-by-time": True,
    "training-oversampled": True,
    "training-against-test": False,
    "both-on-training": False,
    "picked-on-test": False,
    "selected-before-the-folds": False,
    "folds-against-test": False,
    "other-folds": False,
    "test-oversampled": False,
}


def fair_designs(names):
    return {"fair": letters(names, FAIR_DESIGNS.__getitem__)}


def complexity(sizes, training, validation, favored):
    best, theirs = np.argmin(validation), list(sizes).index(favored)
    return {
        "predictors": Worked(
            sizes[best],
            picks_by_training_error=sizes[np.argmin(training)],
            picks_the_closest_errors=sizes[np.argmin(np.abs(np.subtract(validation, training)))],
        ),
        "problem": "overfitting" if training[theirs] < training[best] else "underfitting",
    }


def folds(a, b):
    def averaged(scores):
        return Worked(
            np.mean(scores),
            adds_up_the_folds=np.sum(scores),
            divides_by_the_training_folds=np.sum(scores) / len(scores[1:]),
            reports_the_best_fold=np.min(scores),
        )

    return {"mse_a": averaged(a), "mse_b": averaged(b), "better": lower(sum(a), sum(b))}


def search(cases, test, k, candidates):
    splits = list(KFold(k).split(np.arange(cases - test)))
    fitted, held_out = map(len, splits[0])
    return {
        "records": Worked(
            fitted,
            gives_the_held_out_fold=held_out,
            fits_on_every_fold=fitted + held_out,
            folds_include_the_test_set=len(next(KFold(k).split(np.arange(cases)))[0]),
        ),
        "fits": Worked(
            len(splits * candidates),
            one_fit_per_candidate=candidates,
            skips_a_fold=len(splits[1:] * candidates),
        ),
    }


def cp_table(errors, cases, splits, rel_error, xerror, xstd):
    best = np.argmin(xerror)
    limit = xerror[best] + xstd[best]
    smallest = np.min(np.array(splits)[np.array(xerror) <= limit])
    return {
        "splits": Worked(splits[best], picks_by_training_error=splits[np.argmin(rel_error)]),
        "error_rate": Worked(
            xerror[best] * errors / cases,
            leaves_the_error_relative=xerror[best],
            reads_rel_error=rel_error[best] * errors / cases,
        ),
        "limit": Worked(
            limit,
            subtracts_the_standard_error=xerror[best] - xstd[best],
            reads_rel_error=rel_error[best] + xstd[best],
        ),
        "leaves": Worked(
            smallest + 1, gives_splits_for_leaves=smallest, stops_at_the_minimum=splits[best] + 1
        ),
    }


def printed_cp_table(text):
    """Read from the output that the student sees."""
    errors, cases = map(int, re.search(r"Root node error: (\d+)/(\d+)", text).groups())
    rows = [line.split()[2:] for line in text.splitlines() if re.match(r"\d+ +0\.", line)]
    return cp_table(errors, cases, *np.array(rows, dtype=float).T)


def oversampled(cases, events, copies, predicted):
    """Oversampling adds ln(copies) to a logistic regression's intercept."""
    rows = np.repeat([1, 0], [events * copies, cases - events])
    corrected = logit(predicted) - np.log(copies)
    return {
        "share": Worked(rows.mean(), forgets_the_added_rows=rows.sum() / cases),
        "probability": Worked(
            expit(corrected),
            ignores_the_oversampling=predicted,
            scales_the_probability=predicted / copies,
            corrects_the_wrong_way=expit(logit(predicted) + np.log(copies)),
            stops_at_the_odds=np.exp(corrected),
        ),
    }


def caret(tp, fn, fp, tn):
    event, other = matrix(tp, fn, fp, tn), matrix(tn, fp, fn, tp)
    precision = event["precision"].also(other_class_positive=float(other["precision"]))
    return {"sensitivity": event["sensitivity"], "precision": precision}
