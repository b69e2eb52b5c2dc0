"""Chapter 17: its stored results against scikit-learn, the exam's shape, and `be-the-grader`."""

import re
from dataclasses import replace
from itertools import product
from statistics import correlation, fmean

import numpy as np
import pytest
from sklearn import metrics as sk

from grader import course
from grader.comparison import paired_difference
from grader.course import drawing
from grader.course.topics.writing.drawn import SUBTASKS
from grader.data import visits
from grader.marking import Written
from tests.apps.lab.reading import figures, look
from tests.course import worked_writing as worked
from tests.course.drawn import draws
from tests.course.worked_writing import PREDICTORS, TEST, TRAINING


def test_the_practice_exam_has_30_points_and_80_percent_are_written():
    tasks = [each for each in course.chapter("writing").questions if each.title.startswith("Task")]
    parts = [part for task in tasks for part in task.parts]
    assert sum(part.points for part in parts) == 30
    assert sum(part.points for part in parts if isinstance(part, Written)) == 24


@pytest.mark.parametrize(
    ("summary", "extra"), [(visits.GLM, ()), (visits.LEAKY_GLM, ("log_cost",))]
)
def test_a_printed_glm_agrees_with_scikit_learn(summary, extra):
    model = worked.glm(*extra)
    printed = [float(each) for each in re.findall(r"^\S.*? (-?\d\.\d{7}) ", summary, re.MULTILINE)]
    assert printed == pytest.approx([model.intercept_, *model.coef_], abs=1e-6)
    assert f"AIC: {worked.aic(model):.0f}\n" in summary


def test_the_printed_tree_starts_as_scikit_learns_does():
    for splits in (1, 2):
        unexplained = 1 - worked.tree(splits + 1).score(TRAINING[PREDICTORS], TRAINING.mdvis)
        assert f" {splits}   {unexplained:.5f} " in visits.TREE
    used = np.array(PREDICTORS)[worked.tree(3).feature_importances_ > 0]
    assert list(used) == ["disea", "physlm"]  # as the last task says


def test_the_test_results_agree_with_scikit_learn():
    actual, predicted = TEST.mdvis.to_numpy(), worked.predictions()
    for name, each in predicted.items():
        expected = (
            sk.mean_squared_error(actual, each) ** 0.5,
            sk.mean_absolute_error(actual, each),
            sk.mean_poisson_deviance(actual, each),
            each.mean(),
        )
        assert visits.SCORES[name] == pytest.approx(expected, abs=0.0005)
    # R worked the interval out apart from `grader compare`.
    ours = paired_difference(actual, predicted["glm"], predicted["tree"], "rmse", groups=TEST.zper)
    assert pytest.approx(ours.interval, abs=0.001) == visits.RMSE_INTERVAL


def table_of(picture):
    """The right half. The bars on the left have the same labels."""
    return replace(picture, shapes=[shape for shape in picture.shapes if np.min(shape.x) > 400])


@pytest.mark.parametrize(
    ("grouping", "label", "rows"),
    [
        ("Coinsurance", "95% or more", TEST.coins >= 95),
        ("Chronic disease score", "10 to 15", (TEST.disea >= 10) & (TEST.disea < 15)),
        ("Age", "Under 6", TEST.xage < 6),
    ],
)
def test_the_lab_agrees_with_scikit_learn(grouping, label, rows):
    actual = TEST.mdvis[rows].mean()
    for model, name in {"GLM": "glm", "Tree": "tree", "1 visit for everyone": "median"}.items():
        predicted = worked.predictions()[name][rows].mean()
        picture = table_of(look("visits", model=model, grouping=grouping))
        *means, error = figures(picture, label, 4)
        assert means == pytest.approx([rows.sum(), actual, predicted], abs=0.005)
        assert error == pytest.approx(100 * (predicted / actual - 1), abs=0.5)


def test_the_lab_shows_what_a_sample_answer_says_of_young_children():
    assert figures(table_of(look("visits", grouping="Age")), "Under 6", 4)[-1] < -25


@pytest.mark.slow
@pytest.mark.parametrize("subtask", SUBTASKS)
def test_an_answer_built_of_any_sentences_has_the_key_that_its_words_earn(subtask):
    built = 0
    for sentences in list(product(*SUBTASKS[subtask].rubric.values()))[::7]:
        givens = {"subtask": subtask, "aucs": [0.7, 0.8], "sentences": sentences}
        try:
            question = drawing.build("be-the-grader", givens)
        except ValueError as error:
            assert "from one to three lines" in str(error)
            continue
        built += 1
        assert set(question.key["met"].split(", ")) == worked.lines_met(question, [0.7, 0.8])["met"]
        assert question.check(met="all").score == question.check(met="none").score == 0
    assert built > 100


@pytest.mark.slow
def test_length_does_not_tell_a_good_answer_from_a_poor_one():
    questions = draws.questions("be-the-grader", max(draws.MANY, 400))
    answers = [re.search(r"^> (.*)", each.task, re.MULTILINE)[1] for each in questions]
    keys = [each.key["met"].split(", ") for each in questions]
    assert abs(correlation([len(each) for each in answers], [len(key) for key in keys])) < 0.15
    for step in (1, -1):
        shares = []
        for question, answer, key in zip(questions, answers, keys, strict=True):
            sentences = dict(zip("abcde", re.split(r"(?<=\.) ", answer), strict=True))
            by_length = sorted(sentences, key=lambda letter: len(sentences[letter]))[::step]
            shares.append(question.check(met=", ".join(by_length[: len(key)])).score)
        # Knowing only how many lines are met, a guess at random earns about 0.27.
        assert fmean(shares) < 0.35
