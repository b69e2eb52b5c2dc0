"""This topic's answers, worked out apart from its code. Only the tests read them."""

from tests.course import worked
from tests.course.drawn.judged import lower
from tests.course.reading import for_both, rows, story
from tests.course.worked import amounts, only


def rmse_in_dollars(g):
    found = only(amounts(g.actual, g.predicted), "mse", "rmse")
    return found | {"dollars": worked.rmse_in_dollars(found["mse"], g.unit)}


def convert_and_compare(g):
    a, b = (
        worked.rmse_in_dollars(value if metric == "MSE" else value**2, unit)
        for metric, value, unit in zip(g.metrics, g.values, g.units, strict=True)
    )
    return {"dollars_a": a, "dollars_b": b, "better": lower(a, b)}


QUESTIONS = {
    "marine-cargo": story("convert first", "target", "A"),
    "house-fires": story("cannot rank", "target", "cannot say"),
    "burst-pipes": story("can rank", "none", "B"),
    "example2": (
        for_both("example2", amounts, "mse", "rmse")
        | {"verdict": "cannot rank", "mismatches": "target", "lower_rmse": "B"}
    ),
    "claim-by-claim": (
        {
            "gap": worked.difference_in_mse(*rows("claim-by-claim")),
            "lower_rmse": "A",
            "hard_case": "d",
        }
    ),
    "practice5": {"verdict": "cannot rank", "mismatches": "target"},
}
TYPES = {
    "rmse-in-dollars": rmse_in_dollars,
    "convert-and-compare": convert_and_compare,
    "pooled-rmse": lambda g: worked.pooled(g.sizes, g.rmses),
    "off-the-log-scale": lambda g: only(amounts(g.actual, g.predicted), "rmse"),
}
