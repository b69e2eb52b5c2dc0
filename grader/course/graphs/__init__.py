"""Graphs in the look of R's base graphics, as Markdown that any prompt can hold.

A graph is an SVG inside the question's own text, so a key that stores the text keeps the graph.
It is plain Python, since the web edition has no matplotlib.
"""

from grader.course.graphs.axis import Axis, reading
from grader.course.graphs.graph import Graph, side_by_side
from grader.course.graphs.layers import Bars, Curve, Diagonal, ErrorBars, Rule, Scatter

__all__ = [
    "Axis",
    "Bars",
    "Diagonal",
    "ErrorBars",
    "Graph",
    "Curve",
    "Scatter",
    "Rule",
    "reading",
    "side_by_side",
]
