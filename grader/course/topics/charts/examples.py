"""The graphs of the chapter's worked examples."""

from grader.course.graphs import Axis, Curve, Graph
from grader.course.topics.charts.tracking import DoubleLift

DOUBLE_LIFT = DoubleLift(
    actual=(0.82, 0.91, 0.99, 1.08, 1.2), a=(0.8, 0.9, 1.0, 1.08, 1.22), b=(1.0, 1.0, 1.0, 1.0, 1.0)
).graph

AGES = (20, 40, 60)
CITY, RURAL = (900, 700, 500), (300, 500, 700)
INTERACTION = Graph(
    Axis.over("age", AGES),
    Axis("Predicted cost, in dollars", 0, 1000),
    [
        Curve(AGES, CITY, "City drivers", color="red", dash="dashed"),
        Curve(AGES, RURAL, "Rural drivers", color="blue", dash="dotted"),
        Curve(AGES, [(a + b) / 2 for a, b in zip(CITY, RURAL, strict=True)], "Partial dependence"),
    ],
    legend="bottomright",
)
