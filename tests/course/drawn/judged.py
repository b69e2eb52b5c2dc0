"""The answers to judgments, model-labelled from the syllabus's rules. No grader code."""

import math

CANNOT, UNSTATED, CONVERT, CAN = "cannot rank", "not enough stated", "convert first", "can rank"
USES_A_THRESHOLD = ("accuracy", "sensitivity")
# For each dimension, the situations that lead to each verdict. A new one must be added here.
SITUATIONS = {
    "sample": {
        CAN: "same other-order other-training training-oversampled training-size-unstated",
        CANNOT: "other-period other-region training-cases dropped-rows test-oversampled",
        UNSTATED: "cases-unstated split-unstated",
    },
    "target": {
        CAN: "same reworded fitted-on-logs",
        CANNOT: "other-horizon other-outcome capped",
        CONVERT: "other-unit",
        UNSTATED: "horizon-unstated",
    },
    "preprocessing": {
        CAN: "same own-steps applied-to-all software-unstated",
        CANNOT: "selection-leak shared-leak late-predictor",
        UNSTATED: "source-unstated",
    },
    "measure": {
        CAN: "same recall",
        CANNOT: "auc accuracy precision mae rmse other-depth",
        CONVERT: "error-rate miss-rate gain mse",
        UNSTATED: "unnamed",
    },
    "decision_rule": {
        CAN: "same none one-procedure other-referral",
        CANNOT: "other-threshold other-positive",
        UNSTATED: "threshold-unstated",
    },
}
MEASURES = {
    "lift": "retention-calls premium-audits",
    "accuracy": "web-pages post-room",
    "ROC curve": "honest-claims medical-checks",
    "total cost": "nurse-visits frozen-payments",
    "MAE": "repair-quotes cash-offers",
    "RMSE": "case-reserves large-risks",
    "mean error": "annual-budget portfolio-sale",
}


class Says(str):
    """Words that only the right option holds."""


def higher(a, b):
    return "tie" if math.isclose(a, b) else "A" if a > b else "B"


def lower(a, b):
    return higher(b, a)


def label(table, name):
    (found,) = (key for key, names in table.items() if name in names.split())
    return found


def effect(dimension, name, metric):
    if dimension == "decision_rule" and metric not in USES_A_THRESHOLD:
        return CAN
    return label(SITUATIONS[dimension], name)


def reports(g):
    effects = {
        dimension: effect(dimension, vars(g)[dimension], g.metric) for dimension in SITUATIONS
    }
    verdict = next(each for each in (CANNOT, UNSTATED, CONVERT, CAN) if each in effects.values())
    named = {
        name.replace("measure", "metric") for name in effects if effects[name] == verdict != CAN
    }
    return {"verdict": verdict, "mismatches": named}


def supported_conclusion(g):
    if reports(g)["verdict"] in (CANNOT, UNSTATED):
        return {"conclusion": Says("cannot rank")}
    better = (lower if g.metric in ("MAE", "RMSE") else higher)(*g.values)
    return {"conclusion": Says("models tied" if better == "tie" else f"{better} did better")}


def letters(items, test):
    return {letter for letter, item in zip("abcde", items, strict=True) if test(*item.split("/"))}


def what_must_match(g):
    return {"obstacles": letters(g.differences, lambda *each: effect(*each, g.metric) == CANNOT)}


def comparable_samples(g):
    by_chance_alone = ["random-halves", "random-samples", "random-ids", "stratified", "other-sizes"]
    return {"comparable": letters(g.designs, lambda name: name in by_chance_alone)}


def spot_the_leak(g):
    sound = ("training", "remainder", "history", "opening-note")
    return {"leaks": letters(g.practices, lambda _, source: source not in sound)}


def choose_a_measure(g):
    return {"first": label(MEASURES, g.goals[0]), "second": label(MEASURES, g.goals[1])}
