"""Log loss and deviance. Each is the mean of a loss on each case."""

from collections.abc import Callable
from functools import partial

from grader import metrics
from grader.comparison import baseline
from grader.comparison.difference import Difference, from_losses
from grader.comparison.metric import PairedMetric, PairedSample
from grader.metrics.deviance import gamma_deviances, log_losses, poisson_deviances
from grader.metrics.inputs import Floats


def loss_difference(sample: PairedSample, losses: Callable[[Floats, Floats], Floats]) -> Difference:
    """Compare the means of a loss."""
    a, b = losses(sample.actual, sample.a), losses(sample.actual, sample.b)
    return from_losses(a, b, sample.groups)


_loss = partial(
    PairedMetric, judges="estimates", higher_is_better=False, baseline=baseline.predict_mean
)

LOG_LOSS = _loss(
    id="logloss",
    name="log loss",
    meaning="the average of -ln(the probability given to what happened)",
    figure=metrics.logloss,
    paired=partial(loss_difference, losses=log_losses),
)
POISSON_DEVIANCE = _loss(
    id="poisson-deviance",
    name="Poisson deviance",
    meaning="the average deviance per case, for counts",
    figure=metrics.poisson_deviance,
    paired=partial(loss_difference, losses=poisson_deviances),
    takes_amounts=True,
)
GAMMA_DEVIANCE = _loss(
    id="gamma-deviance",
    name="gamma deviance",
    meaning="the average deviance per case, for positive amounts",
    figure=metrics.gamma_deviance,
    paired=partial(loss_difference, losses=gamma_deviances),
    takes_amounts=True,
)
