"""Compare two models on the same cases: audit the data, measure the gap, and say what follows."""

from grader.comparison.difference import Difference
from grader.comparison.paired import paired_difference

__all__ = ["Difference", "paired_difference"]
