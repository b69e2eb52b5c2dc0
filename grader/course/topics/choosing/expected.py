"""The answers, worked out apart from the course. The judgments are model-labelled."""

import numpy as np
from scipy import stats
from scipy.special import expit, logit

from grader.course.topics.choosing.questions import SURRENDERS
from tests.course.drawn.judged import Says
from tests.course.worked import Worked

MODELS = ("GLM", "lasso", "tree", "forest", "boosting")
RULED_OUT = {
    "formula": {"tree", "forest", "boosting"},
    "flowchart": {"GLM", "lasso", "forest", "boosting"},
    "by-hand": {"forest", "boosting"},
    "accuracy": set(),
    "little-tuning": {"boosting"},
}
ADDITIONS = {"A": "BCD", "B": "EF", "C": "EG", "D": "FG", "E": "H", "F": "H", "G": "H", "H": ""}
REMOVALS = {model: [each for each in ADDITIONS if model in ADDITIONS[each]] for model in ADDITIONS}


def searches(g):
    aic = dict(zip("ABCDEFGH", g.aics, strict=True))

    def end(model, moves):
        better = [each for each in moves[model] if aic[each] < aic[model]]
        return end(min(better, key=aic.get), moves) if better else model

    return {"forward": end("A", ADDITIONS), "backward": end("H", REMOVALS)}


def step(g):
    k, other = (2, np.log(g.cases)) if g.criterion == "AIC" else (np.log(g.cases), 2)
    now, count = g.deviances[0], g.region_df + 3
    counts = count + np.array([0, -1, -1, -g.region_df, 1, 2])
    moves = ("stops", "drops age", "drops income", "drops region", "adds tenure", "adds channel")
    return {
        "move": Says(moves[np.argmin(g.deviances + k * counts)]),
        "criterion": g.criterion,
        "other": Worked(
            now + other * count,
            keeps_the_printed_criterion=now + k * count,
            counts_variables_as_parameters=now + other * 4,
            forgets_the_intercept=now + other * (count - 1),
        ),
    }


def anova(smaller, larger, deviances):
    aics = np.add(deviances, [2 * (len(smaller) + 1), 2 * (len(larger) + 1)])
    fall = deviances[0] - deviances[1]
    significant = fall > stats.chi2.ppf(0.95, len(larger) - len(smaller))
    return {
        "favors": f"Model {1 + significant}" if set(smaller) < set(larger) else "test not valid",
        "aic_change": Worked(
            aics[1] - aics[0],
            compares_deviance_alone=-fall,
            subtracts_the_aics_backward=aics[0] - aics[1],
        ),
    }


def one_more_term(g):
    """From the two residual sums of squares that the F statistic implies, with a total of 1."""
    n, left, before = g.cases, g.cases - g.predictors - 1, 1 - g.r_squared
    after = before / (1 + g.f / (left - 1))
    by_adjusted, by_aic = after / (left - 1) < before / left, n * np.log(after / before) + 2 < 0
    verdicts = {(0, 0): "Neither", (1, 0): "Only adjusted", (1, 1): "Both", (0, 1): "Only AIC"}
    return {
        "adjusted": Worked(
            1 - (before / left) / (1 / (n - 1)),
            leaves_r_squared_unadjusted=g.r_squared,
            adjusts_the_explained_share=g.r_squared * left / (n - 1),
        ),
        "favors": Says(verdicts[by_adjusted, by_aic]),
    }


def coefficients(column, numeric, dummies):
    return {
        "lasso": column,
        "variables": Worked(
            numeric + 1, counts_each_dummy=numeric + dummies, drops_the_whole_factor=numeric
        ),
        "groups": Worked(dummies + 1, forgets_the_base_level=dummies, keeps_every_level=6),
    }


def alphas(g):
    return {
        "best": "ABC"[np.argmin(g.errors)] if g.folds == "same" else "cannot say",
        "drops": "no" if g.favored == 0 else "yes",
    }


def refitted(predictions, truth, noise):
    errors = np.subtract(predictions, truth)
    bias, mse = abs(errors.mean()), np.mean(errors**2)
    return {
        "squared_bias": Worked(
            mse - errors.var(), leaves_the_bias_unsquared=bias, mixes_bias_with_variance=mse
        ),
        "variance": Worked(
            errors.var(), uses_the_sample_variance=errors.var(ddof=1), mixes_bias_with_variance=mse
        ),
        "expected": Worked(
            mse + noise,
            forgets_the_irreducible_error=mse,
            leaves_the_bias_unsquared=bias + errors.var() + noise,
        ),
        "remedy": "more flexible" if bias > errors.std() else "less flexible",
    }


def resampled(g):
    shift, score = logit(g.after) - logit(g.before), logit(g.predicted)
    return {
        "factor": Worked(np.exp(shift), divides_the_rates=g.after / g.before),
        "probability": Worked(
            expit(score - shift),
            trusts_the_resampled_probability=g.predicted,
            divides_the_rates=g.predicted / (g.after / g.before),
            raises_the_odds_again=expit(score + shift),
            gives_the_corrected_odds=np.exp(score - shift),
        ),
    }


def contest(g):
    ranked = (MODELS[at] for at in np.argsort(g.validation)[::-1])
    return {
        "best_auc": Worked(max(g.validation), chooses_by_training_score=max(g.training)),
        "model": next(model for model in ranked if model not in RULED_OUT[g.need]),
    }


QUESTIONS = {
    "four-refits": refitted([17, 27, 19, 25], 20, 30),
    "dots-in-a-column": coefficients("B", numeric=2, dummies=3),
    "step-by-step": step(SURRENDERS) | {"move": "d"},
    "two-stars": anova(["age", "income"], ["age", "tenure", "balance"], [2310.4, 2303.1]),
    "five-candidates": {"best_auc": Worked(0.8, chooses_by_training_score=0.95), "model": "lasso"},
}

TYPES = {
    "forward-and-backward": searches,
    "reading-step": step,
    "likelihood-ratio-test": lambda g: anova(g.smaller, g.larger, g.deviances),
    "adjusted-r-squared": one_more_term,
    "lasso-or-ridge": lambda g: coefficients(
        g.column, np.count_nonzero(g.lasso[1:6]), np.count_nonzero(g.lasso[6:])
    ),
    "comparing-alphas": alphas,
    "bias-and-variance": lambda g: refitted(g.predictions, g.truth, g.noise),
    "undo-resampling": resampled,
    "which-model": contest,
}

NOT_SHOWN = {"which-model": ("training", "validation"), "undo-resampling": ("before", "after")}
