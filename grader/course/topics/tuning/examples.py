"""The graphs of the chapter's worked examples."""

from grader.course.topics.tuning.lambdas import LambdaPlot, deviances
from grader.course.topics.tuning.trees import plotcp

# The complexity table of the chapter on cross-validation.
TREE = plotcp(
    cp=(0.2, 0.12, 0.03, 0.01, 0.005),
    leaves=(1, 2, 3, 7, 12),
    xerror=(1, 0.83, 0.76, 0.73, 0.78),
    xstd=(0.063, 0.059, 0.057, 0.056, 0.057),
)

LASSO = LambdaPlot(
    start=-2.2,
    errors=deviances(null=1.3, signal=0.22, pace=5, noise=0.07, turn=21),
    standard_error=0.025,
    nonzero=(0, 1, 2, 2, 3, 3, 4, 5, 6, 6, 6, 9, 12, 14, 14, 14, *range(17, 31)),
    axis="log",
    end="left",
).graph
