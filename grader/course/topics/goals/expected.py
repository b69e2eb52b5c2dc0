"""This topic's answers, worked out apart from its code. Only the tests read them."""

import numpy as np

from tests.course import worked
from tests.course.drawn import judged
from tests.course.drawn.judged import lower
from tests.course.reading import by_labels, net_gain, rows, two_models
from tests.course.worked import Worked, matrix


def priced_errors():
    counts = by_labels("priced-errors", "invalid")
    cost = worked.total_cost(counts, flag=2, miss=25)
    return {"type_one": counts["fp"], "pcc": counts["accuracy"], "cost": cost}


def dear_false_alarms():
    a, b = (net_gain(200 * true, 2000 * false) for true, false in rows("dear-false-alarms"))
    return {"net_a": a, "net_b": b, "better": "B", "break_even": worked.break_even(200, 2000)}


def mailing_depth():
    (buyers,) = rows("mailing-depth")
    depths = {1000 * n: worked.mailing(1000 * n, sum(buyers[:n]), 2, 50) for n in range(1, 6)}
    best = max(depths, key=lambda letters: depths[letters]["net"])
    letters = Worked(
        best,
        best_roi_for_best_profit=max(depths, key=lambda letters: depths[letters]["roi"]),
        past_the_peak=[letters for letters in depths if letters > best],
    )
    return depths[2000] | {"letters": letters}


def three_inquiries():
    _, costs, recovered = np.transpose(sorted(zip(*rows("three-inquiries"), strict=True))[-3:])
    spent = costs[recovered > 0].sum(), costs[recovered == 0].sum()
    return worked.campaign(recovered.sum(), *spent) | {"squared": "unchanged"}


def cost_of_errors(g):
    a, b = (worked.total_cost(model, flag=g.flag, miss=g.miss) for model in two_models(g))
    return {"cost_a": a, "cost_b": b, "cheaper": lower(a, b)}


def break_even(g):
    decision = "flag" if g.chance * g.miss > (1 - g.chance) * g.false_alarm else "leave"
    return {"break_even": worked.break_even(g.miss, g.false_alarm), "decision": decision}


def how_deep(g):
    depths = {
        taken: worked.mailing(taken * g.size, sum(g.events[:taken]), g.cost, g.value)
        for taken in range(1, len(g.events) + 1)
    }
    best = max(depths, key=lambda taken: depths[taken]["net"])
    bands = Worked(
        best,
        best_roi_for_best_profit=max(depths, key=lambda taken: depths[taken]["roi"]),
        past_the_peak=max(taken for taken in depths if depths[taken]["net"] >= 0),
    )
    return {"bands": bands, "net": depths[best]["net"]}


QUESTIONS = {
    "priced-errors": priced_errors(),
    "hundred-invoices": (
        {
            "baseline": matrix(0, 250, 0, 99_750)["baseline"],
            "precision_b": matrix(41, 250 - 41, 100 - 41, 99_750 - 59)["precision"],
            "better": "B",
        }
    ),
    "dear-false-alarms": dear_false_alarms(),
    "mailing-depth": mailing_depth(),
    "three-inquiries": three_inquiries(),
    "four-departments": (
        {
            "marketing": "lift",
            "website": "PCC, AUC",
            "claims": "ROC curve",
            "reserving": "RMSE",
        }
    ),
    "explain-or-predict": {"advice": "b"},
}
TYPES = {
    "cost-of-errors": cost_of_errors,
    "break-even": break_even,
    "profit-and-roi": lambda g: worked.mailing(g.selected, g.found, g.cost, g.value, g.fixed),
    "how-deep": how_deep,
    "choose-a-measure": judged.choose_a_measure,
}
WORDS_ONLY = ("choose-a-measure",)
# These are shown as the sums of a table's cells.
NOT_SHOWN = {"cost-of-errors": ("cases", "events")}
OF_ONE_STORY = {"ignores-transparency", "transparency-at-any-price"}
