"""The steps of each calculation, and the other ways to take them.

From these the marker explains a wrong number that no question lists. Keys store a calculation's
name and its givens, so neither may change.
"""

from collections.abc import Iterable
from importlib import import_module

from grader.marking.derived import Argument, Calculation, Variant

_RATES = "accuracy error_rate sensitivity specificity precision npv false_positive_rate prevalence"
_ERRORS = "mae mse rmse sse mean_error median_error median_absolute_error"
# Each name's module, its function, and any first argument. A module loads when it is needed.
CALCULATIONS: dict[str, tuple[str, ...]] = {
    **{name: ("classes", "rate", name) for name in (*_RATES.split(), "baseline")},
    **{name: ("errors", "measure", name) for name in _ERRORS.split()},
    **{name: ("classes", name) for name in ("f1", "cost")},
    **{name: ("r_squared", name) for name in ("sst", "r_squared")},
    **{f"pooled_{name}": ("pooling", "pooled", name) for name in ("mse", "rmse")},
    **{name: ("money", name) for name in ("dollars", "net", "roi", "break_even")},
    **{name: ("ranking", name) for name in ("auc", "gain", "lift", "rank_correlation")},
    **{name: ("gaps", name) for name in ("paired_gap", "standard_error", "interval_end")},
    **{name: ("preparation", name) for name in ("scaled", "fill")},
    **{name: ("validation", name) for name in ("fold_mean", "one_standard_error")},
    **{name: ("likelihood", "criterion", name.upper()) for name in ("aic", "bic")},
    **{name: ("likelihood", name) for name in ("log_loss", "pearson")},
}


def calculation(name: str, *givens: Argument) -> Calculation:
    """One that only a later release knows has no steps, and so explains nothing."""
    return Calculation(name, givens, work_out if name in CALCULATIONS else None)


def work_out(name: str, givens: tuple[Argument, ...]) -> Iterable[Variant]:
    module, function, *first = CALCULATIONS[name]
    steps = getattr(import_module(f"{__name__}.{module}"), function)
    found: Iterable[Variant] = steps(*first, *givens)
    return found
