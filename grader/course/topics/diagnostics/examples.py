"""The graphs of the chapter's worked examples: two models of the same made-up claims."""

import numpy as np

from grader.course.graphs import side_by_side
from grader.course.topics.diagnostics.glm import Glm, QuantilePairs
from grader.course.topics.diagnostics.plots import ResidualPlot, qq_plot
from grader.course.topics.diagnostics.samples import Sampler

_DATA = Sampler(20, 200)
_COSTS = _DATA.gamma(600 * np.exp(3 * _DATA.x), shape=8)
LINEAR, GAMMA = Glm(_DATA.x, _COSTS), Glm(_DATA.x, _COSTS, "gamma", "log")

LINEAR_GRAPHS = side_by_side(
    ResidualPlot(LINEAR, is_lm=True).graph("lm(cost ~ .)"),
    qq_plot(QuantilePairs.of(LINEAR.standardized), "Standardized residuals", "lm(cost ~ .)"),
)
GAMMA_GRAPHS = side_by_side(
    ResidualPlot(GAMMA).graph("glm(cost ~ .)"),
    qq_plot(
        QuantilePairs.of(GAMMA.standardized),
        "Sample Quantiles",
        "Standardized deviance residuals",
        "Normal Q-Q Plot",
    ),
)
