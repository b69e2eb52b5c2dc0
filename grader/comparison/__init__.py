"""Compare two models on the same cases: check the data, test the difference, and conclude."""

from grader.comparison.difference import Difference
from grader.comparison.paired import paired_difference

__all__ = ["Difference", "paired_difference"]
