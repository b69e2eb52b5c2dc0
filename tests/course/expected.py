"""The answer to every automatic part of every chapter's question, worked out apart from the bank.

Figures are read from a question's table by position, or repeated here if its story gives them.
Judgments are model-labelled. A choice with several right options, or a set, lists them with commas.
"""

import numpy as np
from sklearn import metrics as sk

from grader import course, data
from tests.course import worked
from tests.course import worked_likelihood as likelihood
from tests.course import worked_validation as validation
from tests.course import worked_writing as writing
from tests.course.worked import Worked, amounts, classes, matrix, of_errors, only

CELLS = ("tp", "fn", "fp", "tn")
# Judged from each story's words: verdict, mismatches, better.
STORIES = {
    "lapse-memo": ("can rank", "none", "B"),
    "severity-slide": ("cannot rank", "metric", "cannot say"),
    "vendor-notes": ("not enough stated, cannot rank", "sample", "cannot say"),
    "triage-tools": ("convert first", "metric", "B"),
    "spring-review": ("cannot rank", "sample", "cannot say"),
    "claims-extract": ("can rank", "none", "A"),
    "referral-desk": ("can rank", "none", "A"),
    "storm-alerts": ("cannot rank", "decision_rule", "cannot say"),
    "retention-calls": ("can rank", "none", "B"),
    "marine-cargo": ("convert first", "target", "A"),
    "house-fires": ("cannot rank", "target", "cannot say"),
    "burst-pipes": ("can rank", "none", "B"),
    "dental-plans": ("convert first", "metric", "A"),
    "new-challenger": ("can rank", "none", "B"),
    "workers-comp": ("cannot rank", "preprocessing", "cannot say"),
    "credit-files": ("not enough stated, cannot rank", "preprocessing", "cannot say"),
    "board-paper": ("cannot rank", "sample, target", "cannot say"),
    "pet-cover": ("not enough stated, cannot rank", "decision_rule", "cannot say"),
    "income-field": ("cannot rank", "sample", "cannot say"),
    "crop-losses": ("convert first", "target, metric", "B"),
    "pricing-committee": ("can rank", "none", "A"),
}


def rows(question):
    """The numbers of each row of the table that the student sees, without the row's label."""
    (table,) = course.question(question).tables
    return [[float(cell.replace(",", "")) for cell in row[1:]] for row in table.rows]


def by_labels(question, event):
    """A confusion matrix, read by its labels."""
    (table,) = course.question(question).tables
    cases = {"Actual": [], "Predicted": []}
    for down, *cells in table.rows:
        for across, count in zip(table.header[1:], cells, strict=True):
            for side, label in (down.split(": "), across.split(": ")):
                cases[side] += [int(label == event)] * int(count)
    return classes(cases["Actual"], cases["Predicted"])


def for_both(question, calculation, *names):
    """Parts for A and B, from a table whose rows hold the outcomes, then A, then B."""
    actual, a, b = rows(question)
    of_a = only(calculation(actual, a), *names, suffix="_a")
    return of_a | only(calculation(actual, b), *names, suffix="_b")


def ten_scores():
    scores, actual = rows("ten-scores")
    found = only(worked.at_cutoff(actual, scores, 0.5), *CELLS, "sensitivity", "precision")
    top = worked.at_cutoff(actual, scores, 0.95)["precision"]
    return found | {"precision_top": top, "found": "falls", "auc": "unchanged"}


def hail_damage():
    found = only(amounts(*rows("hail-damage")), "mae", "mse", "rmse")
    return found | {"dollars": worked.rmse_in_dollars(found["mse"], 1000)}


def hand_interval():
    pair = rows("hand-interval")
    gap, error = worked.mean_difference(*pair), worked.standard_error(*pair)
    ends = worked.interval(gap, error, 2.571)
    return ends | {"gap": gap, "standard_error": error, "noise": "more than noise"}


def recurring_members():
    by_member, by_row = worked.interval(5, 3.25), worked.interval(5, 1.85)
    ends = {end: by_member[end].also(counts_rows_not_people=by_row[end]) for end in by_member}
    return ends | {"noise": "could be noise"}


def alarm_cap():
    tp, fp = zip(*rows("alarm-cap"), strict=True)
    there = matrix(tp[1], 100 - tp[1], fp[1], 900 - fp[1])
    best = worked.cutoff_under_a_cap((0.8, 0.6, 0.4, 0.3, 0.2), tp, fp, 90)
    return only(there, "false_positive_rate", "sensitivity") | {"threshold": best}


def residual_slope():
    predicted, residuals = rows("residual-slope")
    last = Worked(predicted[3] + residuals[3], bias_read_backwards=predicted[3] - residuals[3])
    return {"overall": of_errors(residuals)["mean_error"], "actual": last, "pattern": "d"}


def priced_errors():
    counts = by_labels("priced-errors", "invalid")
    cost = worked.total_cost(counts, flag=2, miss=25)
    return {"type_one": counts["fp"], "pcc": counts["accuracy"], "cost": cost}


def net_gain(gained, lost):
    return Worked(gained - lost, forgets_the_cost=gained, opposite_sign=lost - gained)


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


def flagged(part, model, cutoff):
    stored = data.predictions(part)
    flags = stored[f"{model}_admission"] >= cutoff
    (tn, fp), (fn, tp) = sk.confusion_matrix(stored["admitted"], flags)
    return matrix(tp, fn, fp, tn)


def lost(counts):
    return worked.total_cost(counts, miss=900, false_alarm=100)


def task_threshold():
    at = {cutoff: flagged("validation", "glm", cutoff) for cutoff in (0.05, 0.1, 0.2, 0.5)}
    best = Worked(
        min(at, key=lambda cutoff: lost(at[cutoff])),
        weighs_errors_alike=max(at, key=lambda cutoff: at[cutoff]["accuracy"]),
        ignores_false_alarms=min(at, key=lambda cutoff: at[cutoff]["fn"]),
    )
    return {"cost": lost(at[0.2]), "threshold": best, "validation": "a"}


def task_savings():
    glm = flagged("test", "glm", 0.1)
    return {
        "cost_glm": lost(glm),
        "cost_forest": lost(flagged("test", "forest", 0.1)),
        "saving": net_gain(900 * glm["tp"], 100 * glm["fp"]),
        "precision_glm": glm["precision"],
        "noise": "could be noise",
    }


EXPECTED = {
    **{
        name: dict(zip(("verdict", "mismatches", "better"), judged, strict=True))
        for name, judged in STORIES.items()
    },
    "warm-up": {"accuracy": Worked(17 / 20, gives_error_rate=3 / 20, gives_a_count=17)},
    # The test claims, their cleaning and the target must match. The models may differ.
    "six-differences": {"obstacles": "b, c, e"},
    "example1": for_both("example1", classes, *CELLS, "accuracy")
    | {"verdict": "cannot rank", "mismatches": "sample"},
    "fraud-matrix": only(
        by_labels("fraud-matrix", "fraud"),
        *(*CELLS, "accuracy", "sensitivity", "specificity", "precision"),
    ),
    "hospital-grid": only(
        by_labels("hospital-grid", "readmitted"), *CELLS, "sensitivity", "precision", "prevalence"
    ),
    "north-and-south": {
        "accuracy_north": worked.from_rates(0.6, 0.95, 2000, 100)["accuracy"],
        "accuracy_south": worked.from_rates(0.6, 0.95, 2000, 600)["accuracy"],
        "auc": "d",
    },
    "practice1": {
        "verdict": "cannot rank, not enough stated",
        "evidence": "sample, target, preprocessing, metric, decision_rule",
    },
    "ten-scores": ten_scores(),
    "renewal-view": {
        "sensitivity_lapse": by_labels("renewal-view", "lapse")["sensitivity"],
        "sensitivity_renewal": by_labels("renewal-view", "renewal")["sensitivity"],
        "accuracy": "unchanged",
    },
    "practice2": only(matrix(0, 50, 0, 950), "accuracy", "sensitivity") | {"hides": "a"},
    "example2": for_both("example2", amounts, "mse", "rmse")
    | {"verdict": "cannot rank", "mismatches": "target", "lower_rmse": "B"},
    "claim-by-claim": {
        "gap": worked.difference_in_mse(*rows("claim-by-claim")),
        "lower_rmse": "A",
        "hard_case": "d",
    },
    "practice5": {"verdict": "cannot rank", "mismatches": "target"},
    "example3": for_both("example3", amounts, "mae", "rmse")
    | {"lower_mae": "A", "lower_rmse": "B"},
    "practice3": only(of_errors([0, 0, 0, 5]), "mae", "rmse", suffix="_a")
    | only(of_errors([2, 2, 2, 2]), "mae", "rmse", suffix="_b")
    | {"lower_mae": "A", "lower_rmse": "B"},
    "hail-damage": hail_damage(),
    "branch-offices": worked.pooled([10, 30], [2, 6]),
    "fleet-budget": {"metric": "MAE", "model": "B", "pattern": "b"},
    "practice4": {"concern": "c", "remedy": "a"},
    "unknown-ages": dict.fromkeys(
        ("training", "test"), worked.prepared([28, 35, 41, 48], [60, 70])["fill"]
    ),
    # Legal fees and days to close are not known on the first day; `d` selects on test outcomes.
    "first-notice": {"leaks": "a, d, f"},
    # AUCs from different patients may be quoted, but show neither a winner nor a tie.
    "journal-article": {"report": "b"},
    "hand-interval": hand_interval(),
    "early-lead": {"verdict": "can rank", "better": "B", "noise": "could be noise", "reading": "c"},
    "overlapping-intervals": {"better": "A", "noise": "more than noise", "reason": "a"},
    "how-many-cases": {
        "standard_error": Worked(30 * np.sqrt(100 / 400), forgets_the_root_of_n=30 * 100 / 400),
        "claims": Worked(100 * (30 / 10) ** 2, forgets_the_root_of_n=100 * 30 / 10),
    },
    "tiny-p-value": {"verdict": "cannot rank", "mismatches": "sample"},
    "recurring-members": recurring_members(),
    "lapse-pairs": worked.auc_by_pairs(*rows("lapse-pairs")[::-1]),
    "decile-table": worked.top_bands(*rows("decile-table"), size=100, taken=2),
    "alarm-cap": alarm_cap(),
    "points-or-probabilities": {
        "verdict": "can rank",
        "halved": "unchanged",
        "moved": "unchanged",
        "sensitivity": "rises",
    },
    "vendor-lifts": {
        "verdict": "cannot rank, not enough stated",
        "gain_b": Worked(3.1 * 0.2, gives_lift=3.1, ratio_inverted=0.2 / 3.1),
    },
    "costly-fifths": worked.top_bands(*rows("costly-fifths"), size=200, taken=2),
    "roof-repairs": only(
        amounts(*rows("roof-repairs"), "actual - predicted"),
        *("mean_error", "median_error", "median_absolute_error"),
    )
    | {"direction": "too low"},
    "variation-explained": only(amounts(*rows("variation-explained")), "sse", "sst", "r_squared"),
    "sign-conventions": {
        "direction_a": "too low",
        "direction_b": "too low",
        "restated": Worked(80, opposite_sign=-80),
        "mae": "unchanged",
    },
    "perfect-correlation": only(amounts(*rows("perfect-correlation")), "mean_error", "r_squared"),
    "residual-slope": residual_slope(),
    "mistyped-estimate": only(of_errors([2, -1, 49, -3, 5]), "mae", "median_absolute_error")
    | {"measure": "b"},
    "priced-errors": priced_errors(),
    "hundred-invoices": {
        "baseline": matrix(0, 250, 0, 99_750)["baseline"],
        "precision_b": matrix(41, 250 - 41, 100 - 41, 99_750 - 59)["precision"],
        "better": "B",
    },
    "dear-false-alarms": dear_false_alarms(),
    "mailing-depth": mailing_depth(),
    "three-inquiries": three_inquiries(),
    "four-departments": {
        "marketing": "lift",
        "website": "PCC, AUC",
        "claims": "ROC curve",
        "reserving": "RMSE",
    },
    "explain-or-predict": {"advice": "b"},
    "split-decision": {"better": "depends", "in_proportion": "A", "squared": "B"},
    "five-finalists": worked.rank_correlation(*rows("five-finalists")),
    "order-and-size": for_both("order-and-size", worked.auc_by_pairs, "auc")
    | for_both("order-and-size", amounts, "rmse")
    | {"order": "A", "price": "B"},
    "never-at-odds": {"pairs": "b, e"},
    "abbott-and-ours": {"lesson": "c"},
    "metric-shopping": {"remedy": "a"},
    "task-data": {"predictors": "b, c, f", "split": "d"},
    "task-colleague": {
        "row_1": "sample",
        "row_2": "target",
        "row_3": "none",
        "row_4": "decision_rule",
        "row_5": "preprocessing",
    },
    "task-results": {"clear": "MAE", "admission": "b"},
    "task-metric": {
        "accuracy": flagged("validation", "glm", 1)["accuracy"],
        "measure": "c",
        "break_even": worked.break_even(900, 100),
    },
    "task-threshold": task_threshold(),
    "task-savings": task_savings(),
    "task-recommend": {"headline": "d"},
    "five-sizes": validation.complexity([3, 6, 12, 24, 48], *np.transpose(rows("five-sizes")), 48),
    "best-of-forty": {
        "verdict": "cannot rank",
        "mismatches": "sample",
        "better": "cannot say",
        "remedy": "c",
    },
    "five-folds": validation.folds(*rows("five-folds")) | {"t_test": "b"},
    "pruning-table": validation.printed_cp_table(course.question("pruning-table").task),
    "three-splits": {"auto": "by time", "dental": "by person", "life": "stratified"},
    "staged-accidents": validation.oversampled(5000, 200, 6, 0.4) | {"when": "d"},
    "caret-printout": validation.caret(tp=30, fn=10, fp=20, tn=140),
    "two-criteria": likelihood.criteria(*np.transpose(rows("two-criteria")), 800),
    "drop-one": likelihood.printed_deletions(course.question("drop-one").task, 2853, "female")
    | {"deviance": "b"},
    "health-index": {
        "verdict": "cannot rank",
        "mismatches": "sample",
        "rows": likelihood.rows_used(14966, 14964, 5223),
    },
    "log-target": {
        "verdict": "cannot rank, convert first",
        "mismatches": "target",
        "aic_b": Worked(185_798.31, forgets_to_double=121_129.90),
    },
    "same-order": {
        "log_loss_a": likelihood.log_loss(*rows("same-order")[:2]),
        "log_loss_b": likelihood.log_loss(*rows("same-order")[::2]),
        "better": "A",
    },
    "four-fleets": likelihood.claim_counts(*np.transpose(rows("four-fleets"))),
    "two-families": {"verdict": "cannot rank", "mismatches": "metric", "better": "cannot say"},
    "one-prediction": likelihood.constants(*rows("one-prediction")),
    "describe-or-explain": {"response": "c"},
    "grade-an-answer": {"met": "a, c, e"},
    **writing.exam(course.question("visits-tree").task),
}
EXPECTED["pricing-committee"]["scope"] = "c"
