"""The metrics of `grader compare`: every `PairedMetric` that a module in this folder declares."""

from importlib import import_module
from pkgutil import iter_modules

from grader.comparison.metric import PairedMetric
from grader.files.errors import UserError

METRICS = {
    metric.id: metric
    for module in iter_modules(__path__)
    for metric in vars(import_module(f"{__name__}.{module.name}")).values()
    if isinstance(metric, PairedMetric)
}


def find_metric(name: str) -> PairedMetric:
    """The metric with this id or name, whatever the letter case, spaces and hyphens."""
    for metric in METRICS.values():
        if _letters(name) in (_letters(metric.id), _letters(metric.name)):
            return metric
    raise UserError(f"there is no metric {name!r}; choose from {', '.join(METRICS)}")


def _letters(name: str) -> str:
    return "".join(filter(str.isalnum, name.lower()))
