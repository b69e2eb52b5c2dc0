"""This topic's answers, worked out apart from its code. Only the tests read them."""

from tests.course import worked
from tests.course.drawn.judged import lower
from tests.course.reading import for_both, rows, story
from tests.course.worked import amounts, of_errors, only


def hail_damage():
    found = only(amounts(*rows("hail-damage")), "mae", "mse", "rmse")
    return found | {"dollars": worked.rmse_in_dollars(found["mse"], 1000)}


def mae_against_rmse(g):
    a, b = of_errors(g.errors_a), of_errors(g.errors_b)
    picks = {f"lower_{name}": lower(a[name], b[name]) for name in ("mae", "rmse")}
    return only(a, "mae", "rmse", suffix="_a") | only(b, "mae", "rmse", suffix="_b") | picks


def one_large_miss(g):
    before = only(of_errors(g.errors), "mae", "rmse", suffix="_before")
    return before | only(of_errors([*g.errors, g.extra]), "mae", "rmse", suffix="_after")


QUESTIONS = {
    "dental-plans": story("convert first", "metric", "A"),
    "example3": (
        for_both("example3", amounts, "mae", "rmse") | {"lower_mae": "A", "lower_rmse": "B"}
    ),
    "practice3": (
        only(of_errors([0, 0, 0, 5]), "mae", "rmse", suffix="_a")
        | only(of_errors([2, 2, 2, 2]), "mae", "rmse", suffix="_b")
        | {"lower_mae": "A", "lower_rmse": "B"}
    ),
    "hail-damage": hail_damage(),
    "branch-offices": worked.pooled([10, 30], [2, 6]),
    "fleet-budget": {"metric": "MAE", "model": "B", "pattern": "b"},
}
TYPES = {
    "mae-and-rmse": lambda g: only(amounts(g.actual, g.predicted), "mae", "rmse"),
    "mae-against-rmse": mae_against_rmse,
    "one-large-miss": one_large_miss,
}
