"""Write grader/data/figures.py: the figures that questions quote from the stored results.

    python scripts/summarise_case_study.py

The bank reads that small module, so that marking never has to open the data.
"""

from collections.abc import Mapping
from dataclasses import astuple

import numpy as np
from scipy.stats import spearmanr

from grader import data, metrics
from grader.comparison import paired_difference

TARGET = data.PREDICTIONS.with_name("figures.py")
HEADING = '"""Figures from the stored results, written by scripts/summarise_case_study.py."""\n'
THRESHOLDS = (0.05, 0.1, 0.2, 0.5)
CHOSEN = 0.1
MISSED, FALSE_ALARM = 900, 100
COMPARED = {
    "auc": ("admitted", "glm_admission", "forest_admission"),
    "rmse": ("cost", "glm_cost", "forest_cost"),
    "mae": ("cost", "glm_cost", "forest_cost"),
}


def rounded(*values: float | None) -> tuple[float, ...]:
    return tuple(round(float(value), 4) for value in values)


def counts(part: data.Columns, scores: str, threshold: float) -> tuple[int, ...]:
    return astuple(metrics.confusion_at(part["admitted"], part[scores], threshold))


def colleague(training: data.Columns, test: data.Columns) -> dict[str, float]:
    flagged = metrics.confusion_at(test["admitted"], test["forest_admission"], CHOSEN)
    reported = {
        "forest_training_auc": metrics.auc(training["admitted"], training["forest_admission"]),
        "forest_outpatient_rmse": metrics.rmse(test["outpatient"], test["forest_outpatient"]),
        "leaky_auc": metrics.auc(test["admitted"], test["leaky_admission"]),
        "forest_sensitivity": flagged.sensitivity,
        "glm_sensitivity": metrics.confusion_at(
            test["admitted"], test["glm_admission"], 0.2
        ).sensitivity,
        "glm_gain": metrics.gain(test["cost"], test["glm_cost"], 0.1),
        "forest_gain": metrics.gain(test["cost"], test["forest_cost"], 0.1),
    }
    return dict(zip(reported, rounded(*reported.values()), strict=True))


def like_for_like(test: data.Columns, metric: str) -> tuple[float, ...]:
    columns = [test[name] for name in COMPARED[metric]]
    gap = paired_difference(*columns, metric, groups=test["person"])
    return rounded(gap.a, gap.b, *gap.interval)


def cost_interval(test: data.Columns) -> tuple[int, ...]:
    """A case's cost is the size of its error in dollars, so the MAE of costs is their mean."""
    at_stake = np.where(test["admitted"], MISSED, FALSE_ALARM)
    glm, forest = (
        at_stake * ((test[scores] >= CHOSEN) != test["admitted"])
        for scores in ("glm_admission", "forest_admission")
    )
    gap = paired_difference(np.zeros(len(glm)), glm, forest, "mae", groups=test["person"])
    return tuple(int(round(end * len(glm), -2)) for end in gap.interval)


def constant(comment: str, name: str, values: Mapping[object, object]) -> str:
    lines = [f"    {key!r}: {value!r},".replace("'", '"') for key, value in values.items()]
    return "\n".join(["", f"# {comment}", f"{name} = {{", *lines, "}", ""])


def summary() -> str:
    parts = {name: data.predictions(name) for name in ("training", "validation", "test")}
    training, validation, test = parts.values()
    sizes = {
        name: (len(part["person"]), len(set(part["person"])), int(part["admitted"].sum()))
        for name, part in parts.items()
    }
    models = data.models()
    (correlation,) = rounded(spearmanr(models["auc_70"], -models["rmse"]).statistic)
    constants = [
        ("Person-years, people, and person-years with an admission.", "SIZES", sizes),
        ("Further scores, for the colleague's table.", "COLLEAGUE", colleague(training, test)),
        (
            "On the test people: GLM, forest, and the 95% interval of GLM - forest, by person.",
            "LIKE_FOR_LIKE",
            {metric: like_for_like(test, metric) for metric in COMPARED},
        ),
        (
            "The GLM's TP, FN, FP and TN on the validation people, by threshold.",
            "VALIDATION_COUNTS",
            {each: counts(validation, "glm_admission", each) for each in THRESHOLDS},
        ),
        (
            f"TP, FN, FP and TN on the test people, at a threshold of {CHOSEN:.2f}.",
            "TEST_COUNTS",
            {model: counts(test, f"{model}_admission", CHOSEN) for model in ("glm", "forest")},
        ),
    ]
    return (
        HEADING
        + "".join(constant(*each) for each in constants)
        + "\n# At that threshold, the 95% interval of GLM - forest in total cost, to $100.\n"
        + f"COST_INTERVAL = {cost_interval(test)}\n"
        + "\n# Of the 200 models' ranks by AUC to 70% depth and by RMSE, with 1 the best in both.\n"
        + f"RANK_CORRELATION = {correlation}\n"
    )


if __name__ == "__main__":
    TARGET.write_text(summary(), encoding="utf-8", newline="\n")
