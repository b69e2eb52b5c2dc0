"""The answers, worked out apart from the course. Those for the chapter were read off its graphs."""

import numpy as np
from scipy import stats

from tests.course.drawn.judged import Says
from tests.course.worked import Worked


def fit(too_flexible):
    return "overfitting" if too_flexible else "underfitting"


def plotcp(g):
    best = np.argmin(g.xerror)
    simple = np.flatnonzero(np.less_equal(g.xerror, g.xerror[best] + g.xstd[best]))[0]
    return {
        "leaves": Worked(
            g.splits[best] + 1, picks_the_largest_tree=max(g.splits) + 1, counts_the_points=best + 1
        ),
        "splits": Worked(
            g.splits[simple],
            gives_leaves_for_splits=g.splits[simple] + 1,
            ignores_the_dotted_line=g.splits[best],
        ),
        "problem": fit(g.splits[g.row - 1] > g.splits[best]),
    }


def pruning(g):
    """By rpart's own rule: keep the first row whose CP is no more than the penalty."""
    at = np.flatnonzero(np.less_equal(g.cp, g.penalty))[0]
    error, splits = 1 - np.dot(g.cp[:at], np.diff(g.splits)[:at]), g.splits[at]
    pair = g.cp[at - 1 : at + 1]
    return {
        "leaves": Worked(
            splits + 1, gives_splits_for_leaves=splits, prunes_one_row_too_far=g.splits[at - 1] + 1
        ),
        "penalized": Worked(
            error + g.penalty * (splits + 1),
            charges_for_splits=error + g.penalty * splits,
            charges_no_penalty=error,
        ),
        "plotted_cp": Worked(
            stats.gmean(pair), reads_cp_from_the_table=g.cp[at], averages_the_cps=np.mean(pair)
        ),
    }


def lambdas(many, few, log_min, log_1se, too_flexible):
    return {
        "at_minimum": Worked(many, swaps_the_two_lambdas=few),
        "by_default": Worked(few, assumes_lambda_min=many),
        "log_lambda": Worked(
            log_1se, overlooks_the_negative_axis=-log_1se, swaps_the_two_lambdas=log_min
        ),
        "problem": fit(too_flexible),
    }


def cv_glmnet(g):
    logs, best = g.start - 0.188 * np.arange(len(g.errors)), np.argmin(g.errors)
    close = np.less_equal(g.errors, g.errors[best] + g.standard_error)
    simple = np.where(close, logs, -np.inf).argmax()
    x = logs if g.axis == "log" else -logs
    end = x.argmin() if g.end == "left" else x.argmax()
    return lambdas(g.nonzero[best], g.nonzero[simple], logs[best], logs[simple], end > best)


def boosting(g):
    at = np.argmin(g.validation)
    return {
        "trees": Worked(25 * at, reads_the_training_curve=25 * np.argmin(g.training)),
        "deviance": Worked(g.validation[at], reads_the_training_curve=g.training[at]),
        "problem": fit(g.favored > 25 * at),
        "new_rate": Says("multiplied" if g.new_rate < g.rate else "divided"),
    }


def grid(g):
    rmses, rates = np.reshape(g.rmses, (3, 5)), np.array(g.rates)
    slope = np.polyfit(range(5), rmses[list(rates).index(g.favored)], 1)[0]
    return {
        "shrinkage": Worked(
            rates[rmses.min(axis=1).argmin()],
            picks_the_highest_error=rates[rmses.max(axis=1).argmax()],
            reads_one_end=rates[rmses[:, [0, -1]].argmin(axis=0)],
        ),
        "advice": Says("more trees" if slope < 0 else "fewer trees"),
    }


def forest(error, training, predictors, numeric):
    third, root = np.floor([predictors / 3, predictors**0.5])
    mtry, other = (third, root) if numeric else (root, third)
    return {
        "rmse": Worked(
            error**0.5,
            scores_the_forest_on_its_own_rows=training**0.5,
            no_square_root=error,
        ),
        "tried": Worked(mtry, swaps_the_mtry_defaults=other, tries_every_predictor=predictors),
    }


def folds(rmses):
    averaged, pooled = np.mean(rmses), stats.pmean(rmses, 2)
    return {
        "caret": Worked(averaged, swaps_pooling_and_averaging=pooled),
        "glmnet": Worked(pooled, swaps_pooling_and_averaging=averaged, no_square_root=pooled**2),
    }


QUESTIONS = {
    "triage-tree": {
        "leaves": Worked(9, picks_the_largest_tree=20, counts_the_points=5),
        "splits": Worked(5, gives_leaves_for_splits=6, ignores_the_dotted_line=8),
        "problem": "overfitting",
    },
    "application-lasso": lambdas(21, 9, -2.6 - 15 * 0.188, -2.6 - 9 * 0.188, too_flexible=True),
    "thousand-trees": {
        "trees": Worked(300, reads_the_training_curve=1000),
        "deviance": Worked(1.0663, reads_the_training_curve=0.9202),
        "problem": "overfitting",
        "new_rate": "c",
    },
    "hail-forest": forest(12.0871, 3.61, 36, numeric=False) | {"more_trees": "c"},
    "two-packages": folds([300, 400, 300, 800]),
}

TYPES = {
    "reading-plotcp": plotcp,
    "pruning-penalty": pruning,
    "reading-cv-glmnet": cv_glmnet,
    "reading-a-boosting-curve": boosting,
    "reading-a-tuning-grid": grid,
    "reading-a-forest": lambda g: (
        forest(g.errors[-1], g.training, g.predictors, g.target == "numeric")
        | {"more_trees": Says("barely" if g.trees[-1] > 100 else "fall")}
    ),
    "averaged-or-pooled": lambda g: folds(g.rmses),
}

NOT_SHOWN = {
    "reading-plotcp": ("cp", "splits", "xerror", "xstd", "row"),
    "reading-cv-glmnet": ("start", "errors", "nonzero"),
    "reading-a-boosting-curve": ("training", "validation"),
    "reading-a-tuning-grid": ("rmses",),
    "reading-a-forest": ("trees", "errors"),
}
