"""This topic's answers, worked out apart from its code. Only the tests read them."""

from sklearn import metrics as sk

from grader import data
from tests.course import worked
from tests.course.reading import lost, net_gain
from tests.course.worked import Worked, matrix


def flagged(part, model, cutoff):
    stored = data.predictions(part)
    flags = stored[f"{model}_admission"] >= cutoff
    (tn, fp), (fn, tp) = sk.confusion_matrix(stored["admitted"], flags)
    return matrix(tp, fn, fp, tn)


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


QUESTIONS = {
    "task-data": {"predictors": "b, c, f", "split": "d"},
    "task-colleague": (
        {
            "row_1": "sample",
            "row_2": "target",
            "row_3": "none",
            "row_4": "decision_rule",
            "row_5": "preprocessing",
        }
    ),
    "task-results": {"clear": "MAE", "admission": "b"},
    "task-metric": (
        {
            "accuracy": flagged("validation", "glm", 1)["accuracy"],
            "measure": "c",
            "break_even": worked.break_even(900, 100),
        }
    ),
    "task-threshold": task_threshold(),
    "task-savings": task_savings(),
    "task-recommend": {"headline": "d"},
}
OF_ONE_STORY = {"no-threshold-for-a-decision", "splits-by-row"}
