"""Drawn audits cover the ground, and only their facts give the verdict."""

import re
from collections import Counter
from functools import cache
from types import SimpleNamespace

import pytest
from sklearn.model_selection import cross_val_score
from sklearn.tree import DecisionTreeClassifier

from grader.course import drawing
from grader.course.drawing.reports import SITUATIONS
from tests.course.drawn import draws, judged
from tests.course.drawn.judged import CAN, CANNOT, CONVERT, UNSTATED

AUDITS = ("two-reports", "full-audit")
DIMENSIONS = {"sample", "target", "preprocessing", "metric", "decision_rule"}
VERDICTS = {CAN, CANNOT, CONVERT, UNSTATED}


@cache
def audits():
    return [pair for name in AUDITS for pair in draws.with_givens(name, max(draws.DRAWS, 200))]


def named_under(verdict):
    keys = (question.key for question, _ in audits())
    return [key["mismatches"].split(", ") for key in keys if key["verdict"] == verdict]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("verdict", "dimensions"),
    [
        (CANNOT, DIMENSIONS),
        (UNSTATED, DIMENSIONS),
        (CONVERT, {"target", "metric"}),
        (CAN, {"none"}),
    ],
)
def test_each_dimension_decides_each_verdict_that_it_can(verdict, dimensions):
    assert {name for names in named_under(verdict) for name in names} == dimensions


@pytest.mark.slow
def test_several_things_can_be_amiss_at_once():
    assert {len(names) for names in named_under(CANNOT)} == {1, 2, 3}
    assert {len(names) for names in named_under(UNSTATED)} == {1, 2}


@pytest.mark.slow
def test_most_fair_comparisons_have_a_decoy():
    fair = [givens for question, givens in audits() if question.key["verdict"] == CAN]
    decoys = [{g[name] for name in SITUATIONS} - {"same", "none"} for g in fair]
    assert sum(map(bool, decoys)) > 0.9 * len(fair)
    assert {"other-training", "own-steps", "other-order", "reworded"} <= set().union(*decoys)


@pytest.mark.parametrize(
    ("dimension", "name", "metric"),
    [
        (dimension, name, metric)
        for dimension, known in SITUATIONS.items()
        for name, situation in known.items()
        for metric in situation.metrics
    ],
)
def test_each_situation_alone_gets_its_verdict(dimension, name, metric):
    givens = dict.fromkeys(SITUATIONS, "same") | {"metric": metric, "values": [0.8, 0.7]}
    givens["decision_rule"] = "same" if metric in judged.USES_A_THRESHOLD else "none"
    if metric == "AUC":
        givens["decision_rule"] = "same"
    givens[dimension] = name
    result = drawing.build("two-reports", givens).check(**judged.reports(SimpleNamespace(**givens)))
    assert result.score == result.out_of


@pytest.mark.slow
def test_length_does_not_give_the_verdict_away():
    lengths = [[len(question.givens)] for question, _ in audits()]
    verdicts = [question.key["verdict"] for question, _ in audits()]
    tree = DecisionTreeClassifier(max_depth=2, random_state=0)
    commonest = max(Counter(verdicts).values()) / len(verdicts)
    assert cross_val_score(tree, lengths, verdicts, cv=5).mean() < commonest + 0.04


@pytest.mark.slow
@pytest.mark.parametrize(
    "cue",
    [
        "does not (say|give|name)|leaves open",
        "[Bb]oth were evaluated on the same",
        "all the records",
        r"\b[Oo]nly\b",
        "threshold",
        "thousands",
        r"\b(but|though)\b",
    ],
)
def test_no_turn_of_phrase_gives_the_verdict_away(cue):
    facts = [(q.task.split("Unless stated above")[0], q.key["verdict"]) for q, _ in audits()]
    for present in (True, False):
        seen = Counter(verdict for text, verdict in facts if bool(re.search(cue, text)) == present)
        assert len(seen) >= 3
        assert max(seen.values()) < 0.6 * seen.total()


@pytest.mark.slow
def test_the_figures_shown_convert_back_to_the_givens():
    back = {
        "error rate": lambda rate: 1 - rate,
        "miss rate": lambda rate: 1 - rate,
        "gain": lambda gain: gain / 0.1,
        "MSE": lambda mse: mse**0.5,
    }
    figure = re.compile(r"reports an? ([\w ]+?) of (\$?)([\d,]+(?:\.\d+)?)( in squared dollars)?")
    for question, givens in audits():
        values = [
            back.get(metric, float)(float(value.replace(",", "")))
            / (1000 if sign or squared else 1)
            for metric, sign, value, squared in figure.findall(question.task)
        ]
        assert values == pytest.approx(givens["values"])


@pytest.mark.parametrize(
    ("situation", "typed"),
    [
        ({"sample": "dropped-rows"}, "preprocessing"),
        ({"measure": "other-depth"}, "decision_rule"),
        ({"sample": "training-cases"}, "sample, leakage"),
        ({"sample": "other-period", "target": "horizon-unstated"}, "sample, target"),
    ],
)
def test_another_fair_name_for_the_fault_is_accepted(situation, typed):
    question = drawing.build("full-audit", {"metric": "lift", "values": [3, 2], **situation})
    assert question.check(mismatches=typed).parts["mismatches"].status == "correct"


def test_every_situation_that_can_do_harm_says_why():
    for dimension, known in SITUATIONS.items():
        for name, situation in known.items():
            effects = {judged.effect(dimension, name, metric) for metric in situation.metrics}
            assert bool(situation.harm) == (effects != {CAN}), name


def test_a_model_answer_gives_both_results_each_problem_and_its_fix():
    givens = {"metric": "AUC", "values": [0.84, 0.9], "setting": "lapse"}
    givens |= {"sample": "split-unstated", "target": "other-horizon"}
    answer = drawing.build("full-audit", givens).discussion.model_answer
    for fact in ("0.84", "0.9", "held out", "90 days", "We should ask", "same time horizon"):
        assert fact in answer
    assert ":" not in answer
