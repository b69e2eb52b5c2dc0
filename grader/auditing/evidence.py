"""The facts behind one reported score."""

import re
from collections.abc import Callable, Collection, Hashable, Sequence
from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True)
class Metric:
    """Which facts a metric uses. Metrics of one `family` convert, by `merit`, into one another.

    A `penalized` metric charges for each parameter, and so belongs on the training rows.
    """

    family: str
    merit: Callable[[float], float] = float  # higher is better
    uses: tuple[str, ...] = ()
    penalized: bool = False


CLASSES = ("threshold",)
ONE_CLASS = ("threshold", "positive")
AMOUNTS = ("unit", "scale")
LIKELIHOOD = ("scale", "constants")
METRICS = {
    "accuracy": Metric("accuracy", uses=CLASSES),
    "error rate": Metric("accuracy", lambda rate: 1 - rate, CLASSES),
    "sensitivity": Metric("sensitivity", uses=ONE_CLASS),
    "miss rate": Metric("sensitivity", lambda rate: 1 - rate, ONE_CLASS),
    "specificity": Metric("specificity", uses=ONE_CLASS),
    "false positive rate": Metric("specificity", lambda rate: 1 - rate, ONE_CLASS),
    "precision": Metric("precision", uses=ONE_CLASS),
    "f1": Metric("f1", uses=ONE_CLASS),
    "auc": Metric("auc"),
    "gini": Metric("auc", lambda gini: (gini + 1) / 2),
    "lift": Metric("lift", uses=("depth", "positive")),
    "gain": Metric("lift", uses=("depth", "positive")),
    "mae": Metric("mae", lambda error: -error, AMOUNTS),
    "rmse": Metric("rmse", lambda error: -error, AMOUNTS),
    "mse": Metric("rmse", lambda error: -(error**0.5), AMOUNTS),
    "r squared": Metric("r squared", uses=("scale",)),
    "loglikelihood": Metric("loglikelihood", uses=(*LIKELIHOOD, "aggregate")),
    "aic": Metric("aic", lambda aic: -aic, LIKELIHOOD, penalized=True),
    "bic": Metric("bic", lambda bic: -bic, LIKELIHOOD, penalized=True),
    "deviance": Metric("deviance", lambda total: -total, ("scale", "distribution", "aggregate")),
    "log loss": Metric("deviance", lambda loss: -2 * loss, ("distribution", "aggregate")),
    "pearson": Metric("pearson", lambda total: -total, ("scale", "aggregate")),
}
SYNONYMS = {
    "recall": "sensitivity",
    "pcc": "accuracy",
    "misclassification rate": "error rate",
    "r2": "r squared",
    "r²": "r squared",
    "log likelihood": "loglikelihood",
    "logloss": "log loss",
    "residual deviance": "deviance",
}
DISTRIBUTION_NAMES = {
    "gaussian": "normal",
    "bernoulli": "binomial",
    "poisson": "Poisson",
    "inverse gaussian": "inverse Gaussian",
    "inverse.gaussian": "inverse Gaussian",
    "tweedie": "Tweedie",
}
DATA = ("training", "validation", "evaluation", "all")


def plain(text: str) -> str:
    """Text without its letter case, hyphens and extra spaces."""
    return re.sub(r"[\s_-]+", " ", text.casefold()).strip()


@dataclass(frozen=True)
class Step:
    """A preparation step that learns from data, and the data that it learned from."""

    name: str
    fitted_on: Literal["training", "validation", "evaluation", "all"] | None = None

    def __post_init__(self) -> None:
        _one_of("fitted_on", self.fitted_on, DATA)


@dataclass(frozen=True, kw_only=True)
class Evidence:
    """Facts, never verdicts. None means unstated; an empty tuple means "there were none".

    Texts are names for things: two match when they are equal apart from letter case and spacing.
    """

    model: str | None = None  # the algorithm, predictors and training: these may differ
    value: float | None = None  # the reported score

    cases: str | Collection[Hashable] | None = None  # a name, or the ids in any order
    period: str | None = None  # implied, if the cases are the same
    split: Literal["holdout", "training", "cross-validation"] | None = None
    folds: str | None = None  # a name for the way that cross-validation dealt out the cases
    tuned_on: Literal["training", "validation", "evaluation", "all"] | None = None  # or picked on
    exclusions: Sequence[str] | None = None  # rows left out of the evaluation
    resampling: Sequence[str] | None = None  # of the evaluation rows, not the training rows
    matched_to: str | None = None  # other cases that these were shown to be comparable with

    target: str | None = None
    horizon: str | None = None
    unit: str | None = None  # such as "dollars" or "thousands of dollars"
    scale: str | None = None  # of the scored values: "original", "log", "capped at 50,000"

    steps: Sequence[Step] | None = None
    evaluation_rules: Sequence[str] | None = None  # edits made to the evaluation data
    late_predictors: Sequence[str] | None = None  # known only after the outcome

    metric: str | None = None
    depth: float | None = None  # a share of the cases, for gain, lift and partial AUC
    distribution: str | None = None  # of a deviance or a likelihood, such as "Poisson"
    aggregate: Literal["sum", "mean"] | None = None  # over the cases
    constants: Literal["included", "omitted"] | None = None  # R's drop1 omits them for an lm

    threshold: float | None = None
    threshold_rule: str | None = None  # the procedure that picked it
    threshold_chosen_on: Literal["training", "validation", "evaluation", "all"] | None = None
    positive: str | None = None

    def __post_init__(self) -> None:
        _one_of("split", self.split, ("holdout", "training", "cross-validation"))
        _one_of("tuned_on", self.tuned_on, DATA)
        _one_of("aggregate", self.aggregate, ("sum", "mean"))
        _one_of("constants", self.constants, ("included", "omitted"))
        _one_of("threshold_chosen_on", self.threshold_chosen_on, DATA)
        _one_of("metric", self.metric_name, tuple(METRICS))
        for name in ("exclusions", "resampling", "steps", "evaluation_rules", "late_predictors"):
            if isinstance(getattr(self, name), str | Step):
                raise ValueError(f"{name} must be a list. Use an empty list if there were none.")
        if self.depth is not None and not 0 < self.depth <= 1:
            raise ValueError(
                "depth must be a proportion of the cases, such as 0.1 for the top 10%."
            )
        if self.unit and "log" in plain(self.unit):
            raise ValueError('A log is a scale, not a unit: give unit="dollars", scale="log".')

    @property
    def metric_name(self) -> str | None:
        if self.metric is None:
            return None
        return SYNONYMS.get(plain(self.metric), plain(self.metric))

    @property
    def distribution_name(self) -> str | None:
        if self.metric_name == "log loss":
            return "binomial"
        name = self.distribution and plain(self.distribution)
        return name and DISTRIBUTION_NAMES.get(name, name)

    @property
    def penalized(self) -> bool:
        return self.metric_name is not None and METRICS[self.metric_name].penalized

    def uses(self, fact: str) -> bool:
        """Whether the metric depends on this fact."""
        return self.metric_name is not None and fact in METRICS[self.metric_name].uses


def _one_of(name: str, value: str | None, allowed: tuple[str, ...]) -> None:
    if value is not None and value not in allowed:
        raise ValueError(f'{name} cannot be "{value}". Use one of: {", ".join(allowed)}.')
