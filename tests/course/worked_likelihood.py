"""The calculations of AIC, BIC and deviance, done right and wrong. No grader code."""

import re

import numpy as np
from scipy import optimize, stats
from scipy.special import xlogy
from sklearn import metrics as sk

from tests.course.drawn.judged import letters, lower
from tests.course.worked import Worked

# Model-labelled from the syllabus's rules.
FAIR_REPORTS = {
    "not-nested": True,
    "log-link": True,
    "aic-across-distributions": True,
    "rows-dropped-from-both": True,
    "bic-of-two-sizes": True,
    "one-deviance-for-both": True,
    "fewer-rows": False,
    "log-target": False,
    "aic-against-bic": False,
    "aic-against-drop1": False,
    "deviance-across-distributions": False,
    "training-deviance": False,
}


def fair_reports(names):
    return {"fair": letters(names, FAIR_REPORTS.__getitem__)}


def criteria(loglikelihoods, parameters, n):
    found = {}
    for name, k, other in (("aic", 2, np.log(n)), ("bic", np.log(n), 2)):
        for model, fit, p in zip("ab", loglikelihoods, parameters, strict=True):
            found[f"{name}_{model}"] = Worked(
                k * p - 2 * fit,
                loses_the_loglikelihoods_sign=k * p - 2 * abs(fit),
                forgets_to_double=k * p - fit,
                subtracts_the_penalty=-k * p - 2 * fit,
                leaves_out_the_penalty=-2 * fit,
                swaps_the_penalties=other * p - 2 * fit,
                uses_base_ten_logs=np.log10(n) * p - 2 * fit,
            )
        found[f"by_{name}"] = lower(found[f"{name}_a"], found[f"{name}_b"])
    return found


def deletions(dfs, deviances, n, term):
    """`dfs` and `deviances` are by row, starting with none."""
    rise, df = deviances[term] - deviances["none"], dfs[term]
    return {
        "drop": min(dfs, key=lambda row: deviances[row] - 2 * dfs[row]),
        "bic_change": Worked(
            rise - df * np.log(n),
            opposite_sign=df * np.log(n) - rise,
            swaps_the_penalties=rise - df * 2,
            leaves_out_the_penalty=rise,
            counts_a_factor_once=rise - np.log(n),
            uses_base_ten_logs=rise - df * np.log10(n),
        ),
    }


def printed_deletions(text, n, term):
    """Read from the output that the student sees."""
    rows = re.findall(r"^<?(\w+)>? +(\d*) +([\d.]+) ([\d.]+)$", text, re.MULTILINE)
    dfs, deviances = {r[0]: int(r[1] or 0) for r in rows}, {r[0]: float(r[2]) for r in rows}
    return deletions(dfs, deviances, n, term) | {"drop": min(rows, key=lambda r: float(r[3]))[0]}


def drawn_deletions(g):
    dfs = {"none": 0, "age": 1, "income": 1, "region": g.region_df, "tenure": 1}
    return deletions(dfs, dict(zip(dfs, g.deviances, strict=True)), g.cases, "region")


def rows_used(null_df, residual_df, missing):
    rows = null_df + 1
    return Worked(
        rows, reads_df_as_rows=[null_df, residual_df], overlooks_the_deleted_rows=rows + missing
    )


def summaries(g):
    aics = np.subtract(g.deviances, 2 * np.array(g.residual_df))  # up to one constant
    return {
        "rows": rows_used(g.null_df[1], g.residual_df[1], g.missing[1]),
        "better": lower(*aics) if g.null_df[0] == g.null_df[1] else "cannot say",
    }


def log_loss(actual, predicted):
    y, p = np.array(actual), np.array(predicted)
    loglikelihood = stats.bernoulli.logpmf(y, p)
    return Worked(
        sk.log_loss(y, p),
        sum_not_mean=sk.log_loss(y, p, normalize=False),
        loses_the_loglikelihoods_sign=loglikelihood.mean(),
        uses_base_ten_logs=-np.log10(stats.bernoulli.pmf(y, p)).mean(),
        scores_every_case_as_an_event=-np.log(p).mean(),
        scores_only_the_events=-xlogy(y, p).mean(),
    )


def claim_counts(exposures, rates, actual):
    y, mu = np.array(actual), np.multiply(exposures, rates)

    def pearson(expected):
        return stats.chisquare(y, expected, sum_check=False).statistic

    def deviance(y, expected):
        return 2 * np.sum(stats.poisson.logpmf(y, y) - stats.poisson.logpmf(y, expected))

    return {
        "pearson": Worked(
            pearson(mu),
            ignores_the_exposure=pearson(rates),
            mean_not_sum=pearson(mu) / len(y),
            divides_by_the_actual_count=np.sum((y - mu) ** 2 / np.where(y, y, np.nan)),
            leaves_the_squares_unscaled=np.sum((y - mu) ** 2),
        ),
        "deviance": Worked(
            deviance(y, mu),
            ignores_the_exposure=deviance(y, rates),
            mean_not_sum=sk.mean_poisson_deviance(y, mu),
            forgets_to_double=deviance(y, mu) / 2,
            drops_the_second_term=2 * xlogy(y, y / mu).sum(),
            skips_the_zero_counts=deviance(y[y > 0], mu[y > 0]),
        ),
    }


def constants(costs):
    """The best constants are searched for, so that the claims about them are tested too."""
    y = np.array(costs)
    for_mae = min(y, key=lambda each: np.abs(y - each).sum())
    for score in (sk.mean_squared_error, sk.mean_gamma_deviance):
        best = optimize.minimize_scalar(
            lambda each, score=score: score(y, np.full(len(y), each)), bounds=(y.min(), y.max())
        )
        assert abs(best.x - y.mean()) < 0.01
    return {
        "for_mae": Worked(for_mae, mean_for_mae=y.mean(), middle_of_unsorted=y[len(y) // 2]),
        "for_rmse": Worked(y.mean(), median_for_rmse=for_mae, sum_not_mean=y.sum()),
        "from_logs": Worked(
            stats.gmean(y),
            expects_logs_to_give_the_mean=y.mean(),
            forgets_to_exponentiate=np.log(y).mean(),
        ),
    }
