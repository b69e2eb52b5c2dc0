"""The steps of each calculation, and the other ways to take them. Keys store these names."""

from collections.abc import Callable
from functools import partial

from grader.course.slips.calculations import (
    classes,
    errors,
    gaps,
    likelihood,
    money,
    pooling,
    preparation,
    r_squared,
    ranking,
    validation,
)
from grader.course.slips.steps import Variants

CALCULATIONS: dict[str, Callable[..., Variants]] = {
    **{name: partial(classes.rate, name) for name in classes.RATES},
    **{name: partial(errors.measure, name) for name in errors.MEASURES},
    "f1": classes.f1,
    "cost": classes.cost,
    "sst": r_squared.sst,
    "r_squared": r_squared.r_squared,
    "pooled_mse": partial(pooling.pooled, "mse"),
    "pooled_rmse": partial(pooling.pooled, "rmse"),
    "dollars": money.dollars,
    "net": money.net,
    "roi": money.roi,
    "break_even": money.break_even,
    "auc": ranking.auc,
    "gain": ranking.gain,
    "lift": ranking.lift,
    "rank_correlation": ranking.rank_correlation,
    "paired_gap": gaps.paired_gap,
    "standard_error": gaps.standard_error,
    "interval_end": gaps.interval_end,
    "scaled": preparation.scaled,
    "fill": preparation.fill,
    "fold_mean": validation.fold_mean,
    "one_standard_error": validation.one_standard_error,
    "aic": partial(likelihood.criterion, "AIC"),
    "bic": partial(likelihood.criterion, "BIC"),
    "log_loss": likelihood.log_loss,
    "pearson": likelihood.pearson,
}
