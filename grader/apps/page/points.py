"""The one rounding of points: to hundredths, with halves going up, as people do it by hand."""

from collections.abc import Sequence
from functools import lru_cache

from grader.marking.names import count
from grader.marking.parts import Written
from grader.marking.rounding import fixed


@lru_cache(maxsize=4096)
def points_text(points: float) -> str:
    """As every card, page and sheet shows them: `18.08`, `7.5`, `3`."""
    # Thirds are stored to 6 decimals, and their sum must not fall short of a half.
    return fixed(round(points, 5), 2, commas=False).rstrip("0").rstrip(".")


def with_unit(points: float) -> str:
    return count(rounded(points), "point")


def line_worth(part: Written, line: int) -> str:
    """What follows a line of a rubric: its points, unless all the lines are worth the same."""
    return f" ({with_unit(part.line_points[line])})" if part.weights else ""


def rounded(points: float) -> float:
    return float(points_text(points))


def rounded_shares(shares: Sequence[float]) -> list[float]:
    """Shares in hundredths that add up to their rounded total. The largest remainders go up."""
    cents = [int(share * 100 + 1e-6) for share in shares]
    by_remainder = sorted(range(len(shares)), key=lambda n: round(cents[n] - shares[n] * 100, 3))
    for index in by_remainder[: round(rounded(sum(shares)) * 100) - sum(cents)]:
        cents[index] += 1
    return [each / 100 for each in cents]
