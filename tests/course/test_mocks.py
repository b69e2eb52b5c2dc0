"""The written exams on fitted models. Each key is worked out again from what the student sees."""

import math
import re

import pytest

from grader import course
from grader.apps.page.graphs import GRAPH
from grader.course import mocks
from grader.marking import Number
from grader.marking.soundness import faults

FITTED = {name: exam for name, exam in mocks.EXAMS.items() if name != "case"}


def after(task, label):
    """The numbers on the first line that starts with `label`, in R's output or in a table."""
    line = re.search(rf"^[ |]*{re.escape(label)}(.*)", mocks.task(task, 0).givens, re.MULTILINE)[1]
    return [float(each) for each in re.findall(r"-?\d+\.?\d*", line.replace(",", ""))]


def bic(row):
    df, aic = after("water-region", row)
    return aic - 2 * df + df * math.log(3000)


def leaves():
    rows = [after("lapses-pruning", f"{row} 0.")[1:] for row in range(1, 6)]
    limit = sum(min(rows, key=lambda row: row[2])[2:])
    return 1 + min(splits for splits, _, xerror, _ in rows if xerror <= limit)


def expected():
    stayed, lapsed = after("lapses-value", "1 ")
    odds = 0.6 / 0.4 * 732 / 4268
    return {
        ("water-factors", "factor"): math.exp(after("water-factors", "basement")[0]),
        ("water-region", "bic"): bic("regional") - bic("gamma"),
        ("water-metrics", "shortfall"): 3000 * (9036 - after("water-metrics", "Linear model")[-1]),
        ("lapses-pruning", "leaves"): leaves(),
        ("lapses-value", "precision"): lapsed / (stayed + lapsed),
        ("lapses-value", "net"): 150 * lapsed - 40 * (stayed + lapsed),
        ("lapses-calibration", "probability"): odds / (1 + odds),
        ("absence-lambda", "limit"): sum(after("absence-lambda", "min")[2:4]),
        ("absence-ridge", "difference"): sum(
            after("absence-ridge", row)[0] for row in ("surgery", "joblaborer")
        ),
        ("absence-forest", "rmse"): after("absence-forest", "Mean of squared")[0] ** 0.5,
        ("absence-summary", "savings"): (9.85 - 8.93) * 180 * 2000,
        # A model read these off pictures of the graphs.
        ("water-double-lift", "shortfall"): 3.3,
        ("lapses-roc", "sensitivity"): 0.18,
        ("absence-boosting", "rounds"): 120,
        ("absence-dependence", "rise"): 11,
    }


def test_every_number_can_be_worked_out_from_the_page():
    answers = expected()
    tasks = [mocks.task(name, 0) for exam in FITTED.values() for name in exam.tasks]
    numbers = {(q.id, part.id) for q in tasks for part in q.parts if isinstance(part, Number)}
    assert answers.keys() == numbers
    for (name, part), value in answers.items():
        assert mocks.task(name, 0).check(**{part: value}).parts[part].status == "correct", name


@pytest.mark.parametrize("exam", FITTED.values(), ids=FITTED)
def test_an_exam_has_graphs_and_r_output_and_is_mostly_written(exam):
    tasks = [mocks.task(name, 0) for name in exam.tasks]
    assert sum(bool(GRAPH.search(task.prompt)) for task in tasks) >= 2
    assert sum("```" in task.prompt for task in tasks) >= 2
    written = sum(part.points for task in tasks for part in task.parts if part.kind == "written")
    assert written >= 0.7 * sum(task.points for task in tasks)
    for task in tasks:
        assert list(faults(task)) == []
        assert task.topic in {chapter.topic for chapter in course.CHAPTERS}
        assert course.find_question(task.id) is None


def test_no_two_exams_share_a_task():
    assert len(mocks.TASKS) == sum(len(exam.tasks) for exam in mocks.EXAMS.values())
