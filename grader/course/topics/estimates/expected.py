"""This topic's answers, worked out apart from its code. Only the tests read them."""

from tests.course.drawn.judged import higher
from tests.course.reading import rows
from tests.course.worked import Worked, amounts, of_errors, only


def residual_slope():
    predicted, residuals = rows("residual-slope")
    last = Worked(predicted[3] + residuals[3], bias_read_backwards=predicted[3] - residuals[3])
    return {"overall": of_errors(residuals)["mean_error"], "actual": last, "pattern": "d"}


def bias(g):
    direction = {"A": "too high", "B": "too low"}[higher(sum(g.predicted), sum(g.actual))]
    found = amounts(g.actual, g.predicted, g.convention)
    return {"mean_error": found["mean_error"], "direction": direction}


def medians(g):
    found = amounts(g.actual, g.predicted, g.convention)
    return only(found, "median_error", "median_absolute_error", "mae")


QUESTIONS = {
    "roof-repairs": (
        only(
            amounts(*rows("roof-repairs"), "actual - predicted"),
            *("mean_error", "median_error", "median_absolute_error"),
        )
        | {"direction": "too low"}
    ),
    "variation-explained": only(amounts(*rows("variation-explained")), "sse", "sst", "r_squared"),
    "sign-conventions": (
        {
            "direction_a": "too low",
            "direction_b": "too low",
            "restated": Worked(80, opposite_sign=-80),
            "mae": "unchanged",
        }
    ),
    "perfect-correlation": only(amounts(*rows("perfect-correlation")), "mean_error", "r_squared"),
    "residual-slope": residual_slope(),
    "mistyped-estimate": (
        only(of_errors([2, -1, 49, -3, 5]), "mae", "median_absolute_error") | {"measure": "b"}
    ),
}
TYPES = {
    "bias": bias,
    "medians": medians,
    "r-squared": lambda g: only(amounts(g.actual, g.predicted), "sse", "sst", "r_squared"),
}
OF_ONE_STORY = {"median-hides-the-tail", "no-bias-read-as-no-error"}
