"""The metrics of `grader compare`: every `PairedMetric` that a module in this folder declares."""

from importlib import import_module
from pkgutil import iter_modules

from grader.comparison.metric import PairedMetric

METRICS = {
    metric.id: metric
    for module in iter_modules(__path__)
    for metric in vars(import_module(f"{__name__}.{module.name}")).values()
    if isinstance(metric, PairedMetric)
}


def find_metric(name: str) -> PairedMetric:
    """The metric of this name, in any letter case."""
    try:
        return METRICS[name.strip().lower()]
    except KeyError:
        raise ValueError(f"no metric {name!r}; choose from {', '.join(METRICS)}") from None
